/* libmocap: motion from files, videos and trackers, and tools for skeletons and blending.
 * <airbend/base.h> states the conventions for units, errors, ownership and threads. */
#ifndef MOCAP_H
#define MOCAP_H

#include <mocap/attitude.h>
#include <mocap/author.h>
#include <mocap/avatar.h>
#include <mocap/blend.h>
#include <mocap/blend_space.h>
#include <mocap/body.h>
#include <mocap/clip.h>
#include <mocap/edit.h>
#include <mocap/figure.h>
#include <mocap/file.h>
#include <mocap/frame.h>
#include <mocap/graph.h>
#include <mocap/live.h>
#include <mocap/loop.h>
#include <mocap/manifest.h>
#include <mocap/pose.h>
#include <mocap/source.h>
#include <mocap/stream.h>
#include <mocap/synthetic.h>
#include <mocap/version.h>
#include <mocap/view.h>

#endif
