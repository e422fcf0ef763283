/* libsmoke: simulating, detailing and rendering smoke.
 * <airbend/base.h> states the conventions for units, errors, ownership and threads. */
#ifndef SMOKE_H
#define SMOKE_H

#include <smoke/batch.h>
#include <smoke/budget.h>
#include <smoke/compositing.h>
#include <smoke/detail.h>
#include <smoke/props.h>
#include <smoke/render.h>
#include <smoke/scene.h>
#include <smoke/shot.h>
#include <smoke/simulation.h>
#include <smoke/solver.h>
#include <smoke/timeline.h>
#include <smoke/version.h>
#include <smoke/volume.h>
#include <smoke/worlds.h>

#endif
