/* Combustion, after Feldman, O'Brien and Arikan (2003). Hot fuel burns at a steady rate into heat,
 * soot and expansion, which the projection then gives the air. field/flame.h has the units.
 *
 * All of these do nothing until the air has fuel. */
#ifndef LIBSMOKE_SOLVER_FIRE_FIRE_H
#define LIBSMOKE_SOLVER_FIRE_FIRE_H

#include "libsmoke/solver/air/air.h"
#include "libsmoke/solver/project/projection.h"

/* Advection keeps amounts, so it thins everything where the air expands. That is right for fuel and
 * smoke. Call this after it, to give the air back its temperature and its speed. */
void fire_undo_thinning(air *fluid, float dt);
/* In cells of density 1. */
typedef struct fire_effects {
    double soot, cleared;
} fire_effects;

/* Burns, cools, clears haze, and sets the flame and the expansion. */
fire_effects fire_burn(air *fluid, projection *pressure, const smoke_solver_options *options,
                       float dt);
/* Brings the flame up to date with fuel or heat that was set from outside. */
void fire_find_flame(air *fluid);

/* ---- The kernels, each run once per layer ---- */

/* In the partial results. */
enum { FIRE_BURNT, FIRE_CELLS, FIRE_CLEARED };

typedef struct burn_job {
    air *air;
    float dt;
    float burning;    /* the rate times the step */
    float most_burnt; /* in a cell in this step */
    float soot;
    float expansion; /* m/s out of a cell, per unit burnt */
    float clearing;  /* the density that warm air loses in this step */
} burn_job;

typedef struct fire_kernels {
    pool_task_fn *undo_thinning, *burn, *find_flame; /* of a burn_job */
    pool_task_fn *add_expansion;                     /* the job's, to every cell */
} fire_kernels;

CPU_DECLARE(fire_kernels, fire_kernels);

#endif
