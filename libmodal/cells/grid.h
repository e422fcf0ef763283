/* The planes that cut space into cells. They need not be evenly spaced, so they can lie on the
 * clamps and on the object's flat faces, and crowd where the stress does. */
#ifndef LIBMODAL_CELLS_GRID_H
#define LIBMODAL_CELLS_GRID_H

#include "libmodal/mesh/groups.h"
#include "libmodal/mesh/solid.h"

/* Distances below this share of the object's diagonal are taken as rounding. */
#define GRID_TOLERANCE 1e-5

typedef struct cell_grid {
    double *planes[3];
    uint32_t counts[3]; /* of cells: one less than the planes */
    double tolerance;
    double thickness; /* the object's: twice its volume over its area */
    box3 *clamps;     /* moved onto the planes */
    size_t clamp_count;
} cell_grid;

/* Lays out about `cells` cells that hold material. Release it even if memory runs out. */
bool grid_init(cell_grid *self, const solid *of, const box3 *clamps, size_t clamp_count,
               size_t cells);
void grid_release(cell_grid *self);

/* Halves the layers of cells along an axis that are marked. False if memory runs out. */
bool grid_split(cell_grid *self, int axis, const bool *marked);
bool grid_can_split(const cell_grid *self, int axis, uint32_t layer);

static inline uint64_t grid_key(const uint32_t place[3]) {
    return (uint64_t)place[0] << 42 | (uint64_t)place[1] << 21 | place[2];
}

static inline uint32_t grid_place(uint64_t key, int axis) {
    return (uint32_t)(key >> 21 * (2 - axis)) & ((1u << 21) - 1);
}

box3 grid_box(const cell_grid *self, const uint32_t place[3]);
/* The layer that holds a coordinate, or else the nearest. */
uint32_t grid_layer(const cell_grid *self, int axis, double at);
bool grid_is_clamped(const cell_grid *self, point3 point);

/* The keys of the cells that hold material, rising, or NULL if memory runs out. */
keyed *grid_find_cells(const cell_grid *self, const solid *of, size_t *count);

#endif
