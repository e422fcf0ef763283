/* libairbend: what joins libmocap, libgesture, libsmoke and libmodal. Each of those works alone. */
#ifndef AIRBEND_AIRBEND_H
#define AIRBEND_AIRBEND_H

#include <airbend/author.h>
#include <airbend/avatar.h>
#include <airbend/blend.h>
#include <airbend/clips.h>
#include <airbend/dataset.h>
#include <airbend/graph.h>
#include <airbend/motion.h>
#include <airbend/player.h>
#include <airbend/props.h>
#include <airbend/rotations.h>
#include <airbend/search.h>
#include <airbend/shot.h>
#include <airbend/teacher.h>
#include <airbend/version.h>
#include <airbend/watcher.h>

#include <gesture/gesture.h>
#include <mocap/mocap.h>
#include <modal/modal.h>
#include <smoke/smoke.h>

#endif
