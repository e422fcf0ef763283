/* The pieces of material in all of a grid's cells, and how they are joined and held. */
#ifndef LIBMODAL_CELLS_CELLS_H
#define LIBMODAL_CELLS_CELLS_H

#include "common/os/pool.h"
#include "libmodal/cells/grid.h"
#include "libmodal/cells/piece.h"

typedef struct cut_cell {
    uint64_t key;
    shard_list shards; /* kept only where they tell pieces apart */
    piece *pieces;     /* shards.piece_count of them */
    double held_area;
    box3 held_bounds;
} cut_cell;

typedef struct cell_set {
    const cell_grid *grid;
    cut_cell *cells;
    size_t cell_count;
    piece **moving; /* by their numbers */
    size_t moving_count;
    bool is_held;       /* by a clamp, over an area */
    size_t loose_count; /* bodies that are left out: those not held, or all but the largest */
    double loose_share; /* of the volume */
} cell_set;

/* It borrows the grid. Release it even if memory runs out. */
bool cells_cut(cell_set *self, const cell_grid *grid, const solid *of, pool *threads);
void cells_release(cell_set *self);

/* The cell after a piece's along an axis, or NULL. */
const cut_cell *cells_next(const cell_set *self, const piece *from, int axis);

/* The piece that a point in or on the material belongs to, which may be a clamped one. NULL for a
 * point elsewhere. */
const piece *cells_locate(const cell_set *self, point3 point);

#endif
