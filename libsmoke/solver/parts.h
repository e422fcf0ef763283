/* Cutting a step into parts while obstacles move fast. Each part is a whole step of the method. */
#ifndef LIBSMOKE_SOLVER_PARTS_H
#define LIBSMOKE_SOLVER_PARTS_H

#include "libsmoke/solver/solver.h"

/* Chooses the length and the pace of the step's next part. */
void parts_choose_next(smoke_solver *self);

/* Between these two, sources and obstacles are headed only for where they are when the part ends.
 */
void parts_hold_back(smoke_solver *self);
void parts_let_go(smoke_solver *self);

static inline bool parts_is_last(const step_progress *step) {
    return step->dt == step->left;
}

/* When the part began. */
static inline double parts_time(const smoke_solver *self) {
    return self->history.time + (self->step.whole_dt - self->step.left);
}

/* It rises from part to part and from step to step, for what takes turns. */
static inline uint64_t parts_turn(const smoke_solver *self) {
    return self->history.steps + (uint64_t)self->step.parts_done;
}

#endif
