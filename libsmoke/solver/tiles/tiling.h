/* Fine cells only where they are worth it. blocks/far.h says how the rest of the air is held. */
#ifndef LIBSMOKE_SOLVER_TILES_TILING_H
#define LIBSMOKE_SOLVER_TILES_TILING_H

#include "libsmoke/solver/advect/splitting.h"
#include "libsmoke/solver/blocks/far.h"
#include "libsmoke/solver/blocks/within.h"
#include "libsmoke/solver/tiles/packing.h"

typedef struct tiling {
    air *air; /* NULL in a solver that always uses every tile */
    const block_grid *blocks;
    const within_solver *within;
    air far;
    splitting far_splitting;
    survey survey;
    tile_mask *wanted; /* a set that callers add to, for tiling_adopt */
    tile_mask *chosen; /* scratch for another */
    grid last, kept;   /* scratch tables */
    float *scratch;
    air_stretch *fresh_stretches; /* scratch, for new tiles */
    double owed[CHANNEL_COUNT];   /* what tiles held when they went; part of the solver's state */
} tiling;

/* Whether a solver with these options has tiles. */
bool tiling_suits(const smoke_solver_options *options);
/* Takes air that has not been written to, and leaves it with no tile in use. */
airbend_status tiling_init(tiling *self, air *fluid, const block_grid *blocks,
                           const within_solver *within, airbend_error *error);
void tiling_release(tiling *self);

/* Stills the far air, and forgets what is owed. */
void tiling_clear(tiling *self);

/* Start the wanted set: with no tile, or with those in use. */
void tiling_want_none(tiling *self);
void tiling_want_same(tiling *self);
void tiling_want_all(tiling *self);

/* Changes to the wanted tiles, or to all if that is faster. New tiles get the far air's flow, free
 * of divergence, and nothing else. `others` are more centred fields to move, or NULL. Halos and
 * ghosts are left out of date. Returns whether anything changed. */
bool tiling_adopt(tiling *self, float *const others[2]);
/* Changes to exactly the wanted tiles, for fields that are about to be loaded. */
void tiling_restore(tiling *self);

/* Shares what a channel is owed among the rest of it, once that is enough for floats to show.
 * Returns what it writes off instead, since almost nothing else is left. */
double tiling_repay(tiling *self, int row);

/* Carries the far air through a step, and leaves it bounded. */
void tiling_move_far_air(tiling *self, const smoke_solver_options *options, float dt,
                         uint64_t step_number);

/* Removes the divergence inside the blocks of an air's tiles, with its first two spare fields. It
 * leaves the extremes measured there. */
void tiling_settle(const tiling *self, const within_solver *within, air *part);

float tiling_share_in_use(const grid *cells);

#endif
