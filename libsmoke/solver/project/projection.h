/* Makes the flow incompressible, by whichever solver the options and the obstacles call for. */
#ifndef LIBSMOKE_SOLVER_PROJECT_PROJECTION_H
#define LIBSMOKE_SOLVER_PROJECT_PROJECTION_H

#include "libsmoke/solver/blocks/pockets.h"
#include "libsmoke/solver/project/coarse.h"
#include "libsmoke/solver/project/cosine.h"

/* Parts that this world has no use for stay uninitialised. */
typedef struct projection {
    smoke_projection method;
    int block_size;
    cosine_solver direct;
    multigrid iterative;
    block_grid blocks;
    pieces pieces;
    pockets pockets;
    coarse_solver coarse;
} projection;

airbend_status projection_init(projection *self, air *fluid, const smoke_solver_options *options,
                               bool has_tiles, airbend_error *error);
void projection_release(projection *self);

/* Call before the air has solids. */
airbend_status projection_expect_solids(projection *self, air *fluid, airbend_error *error);
/* The pockets that the air's solids now make. */
const pockets *projection_find_pockets(projection *self, const air *fluid);

/* Takes the velocity as air_close_layer leaves it. Leaves it bounded, and the air's extremes
 * measured. The divergence is small for a step of judged_dt. Returns the iterations taken. */
int projection_run(projection *self, air *fluid, float dt, float judged_dt);

#endif
