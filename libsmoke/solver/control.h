/* What the rest of libsmoke needs from the solver, beyond its public header. */
#ifndef LIBSMOKE_SOLVER_CONTROL_H
#define LIBSMOKE_SOLVER_CONTROL_H

#include "common/os/pool.h"
#include "libsmoke/shapes/form.h"

#include <smoke/solver.h>

/* In seconds. */
#define SOLVER_SHORTEST_STEP 1e-6
#define SOLVER_LONGEST_STEP 1000.0

/* The checks of smoke_solver_create, without allocating. */
airbend_status solver_check_options(const smoke_solver_options *options, airbend_error *error);

/* Fails while a cancelled step has left the fields half changed. `action` completes "cannot ...".
 */
airbend_status solver_require_whole_step(const smoke_solver *self, const char *action,
                                         airbend_error *error);

/* Puts the channels that a source emits into use, so that adding it allocates none. */
airbend_status solver_expect_source(smoke_solver *self, const smoke_source *source,
                                    airbend_error *error);

bool solver_has_channel(const smoke_solver *self, int row);

/* Adds a source that ends within the next step, and sweeps from `from` to its shape as it lives. */
airbend_status solver_add_sweep(smoke_solver *solver, const smoke_source *source,
                                const smoke_shape *from, airbend_error *error);
const form_list *solver_forms(const smoke_solver *solver);

/* For a step that is part of a longer one. */
typedef struct enclosing_step {
    double shortest_part; /* that it may be cut into */
    double judged_dt;     /* it must leave no more divergence than a step this long may */
} enclosing_step;

/* It holds for the next step. */
void solver_enclose_step(smoke_solver *self, enclosing_step enclosing);
/* As in the statistics. */
uint64_t solver_slowed_steps(const smoke_solver *self);

/* The latest id that it has given, or 0. Ids only rise. */
smoke_id solver_last_id(const smoke_solver *solver);
/* Removes the sources whose ids are above `after` and at most `last`. */
void solver_remove_sources(smoke_solver *solver, smoke_id after, smoke_id last);
/* Removes whichever ids are obstacles', for the cost of removing one. Returns whether any was. */
bool solver_remove_obstacles(smoke_solver *solver, const smoke_id *ids, size_t count);
/* As smoke_solver_set_field would with zeros, but a field that is not in use stays so. */
void solver_zero_field(smoke_solver *solver, smoke_field_id id);

/* Makes all the smoke white, as it is before any has a colour. */
void solver_whiten(smoke_solver *self);

/* As smoke_solver_get_field. Where only tiles are fine, `is_near_only` saves the cost of the rest
 * of the domain, whose pressure may then be 0, and its velocity too in bricks without smoke. */
smoke_field solver_view_field(const smoke_solver *self, smoke_field_id id, bool is_near_only);

/* The solver's threads, for other work between steps. */
pool *solver_pool(const smoke_solver *solver);

#endif
