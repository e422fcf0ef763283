/* The sharp advection: conservative and semi-Lagrangian, for the channels and momentum.
 *
 * Lentine, Aanjaneya and Fedkiw (2011) make every donor cell give exactly what it has, and track a
 * fill field so that no receiver gets more air than it holds, which is what makes smoke clump.
 * Here both hold by construction. The air is moved along one axis at a time; each face passes the
 * air that its velocity says, drawn from as many cells upwind as that takes, along with what that
 * air carries. A sweep leaves cells over- or under-filled, the next measures its distances in that
 * fill, and after all three a divergence-free flow has put it back to 1.
 *
 * Speed alone sets no limit on the step, but no sweep may empty a cell, so the step is divided
 * where the flow stretches hard. Substeps take turns to sweep along Y first and last, which cancels
 * the splitting error and lets neighbours share the sweeps at which they meet. Only spreading
 * empties a cell, so the two kinds have their own limits: air that rises into a ceiling shortens
 * just the substeps that sweep along Y last. */
#ifndef LIBSMOKE_SOLVER_ADVECT_SPLITTING_H
#define LIBSMOKE_SOLVER_ADVECT_SPLITTING_H

#include "libsmoke/solver/air/air.h"

/* For the fields of one placement. */
typedef struct substep_plan {
    int substeps;
    bool starts_vertically, is_slowed;
    /* How far 1 m/s goes, in cells, in a substep that sweeps along Y first, and in one that
     * doesn't. */
    float y_ahead, y_behind;
    float most_drain;
} substep_plan;

typedef struct splitting {
    float *scratch;
    air_stretch (*face_stretches)[AXIS_COUNT]; /* scratch */
    /* For the step in progress. */
    substep_plan plans[AXIS_COUNT + 1]; /* by placement */
    bool is_odd_step;
} splitting;

airbend_status splitting_init(splitting *self, const air *fluid, airbend_error *error);
void splitting_release(splitting *self);

/* Plans a step from the air's extremes, and returns how many passes it takes. */
int splitting_plan(splitting *self, const air *fluid, float dt, uint64_t step_number);

/* Runs the passes in order, from 0; nothing else may touch the air until the last is done.
 * Returns the smoke that left through open sides, in cells of density 1. */
double splitting_run_pass(const splitting *self, air *fluid, int pass_number, vec3 wind);

#endif
