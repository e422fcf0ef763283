/* What gestures do to the air.
 *
 * Each action is a function of time that is turned into sources for one step at a time, so it emits
 * the same smoke on any grid and at any frame rate. */
#ifndef LIBSMOKE_SIMULATION_ACTIONS_H
#define LIBSMOKE_SIMULATION_ACTIONS_H

#include "libsmoke/simulation/action_queue.h"

/* Before and after the solver's step. */
airbend_status actions_apply(action_queue *self, const substep *step, airbend_error *error);
void actions_advance(action_queue *self, const substep *step);

#endif
