/* Steps under nonlinear forces, by the backward difference formula of second order. Newmark's rule
 * would keep the stiffest coordinates ringing until a bent rod blew up; this one calms only them.
 */
#ifndef LIBMODAL_BEND_IMPLICIT_H
#define LIBMODAL_BEND_IMPLICIT_H

#include "libmodal/bend/forces.h"

typedef struct motion_state {
    double q[MODEL_MAX_BASIS], v[MODEL_MAX_BASIS], elastic[MODEL_MAX_BASIS];
} motion_state;

typedef struct implicit_motion {
    force_finder forces;
    motion_state now, before;
    double last_step; /* 0: there is no state before */
} implicit_motion;

/* After `now.q` or `now.v` has been set from outside. */
void implicit_restart(implicit_motion *self);

/* False if no deformation bears the load. The state is then where it got to. */
bool implicit_step(implicit_motion *self, const double *load, double seconds);

#endif
