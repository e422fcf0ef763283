/* libsmoke: simulating, detailing and rendering smoke.
 * <airbend/base.h> states the conventions for units, errors, ownership and threads. */
#ifndef SMOKE_H
#define SMOKE_H

#include <smoke/budget.h>
#include <smoke/detail.h>
#include <smoke/render.h>
#include <smoke/solver.h>
#include <smoke/version.h>

#endif
