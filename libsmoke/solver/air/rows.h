/* Rows of cells and the faces round them, for *.simd.c files. */
#ifndef LIBSMOKE_SOLVER_AIR_ROWS_H
#define LIBSMOKE_SOLVER_AIR_ROWS_H

#include "libsmoke/field/lanes.h"
#include "libsmoke/solver/air/air.h"

/* Reading it needs no ghost layer. */
typedef struct air_layer {
    grid_layer own, above;
    const float *velocity[AXIS_COUNT], *solid, *expansion;
    place_range solid_depths;
} air_layer;

SIMD_INLINE air_layer air_layer_at(const air *self, int y) {
    const grid *cells = &self->grid;
    return (air_layer){grid_layer_at(cells, y),
                       grid_layer_at(cells, grid_fold(cells, AXIS_Y, AXIS_Y, y + 1)),
                       {self->velocity[AXIS_X], self->velocity[AXIS_Y], self->velocity[AXIS_Z]},
                       air_solid_near(self, y, self->solid_bounds.low[AXIS_Z]),
                       self->expansion,
                       {self->solid_bounds.low[AXIS_Z], self->solid_bounds.high[AXIS_Z]}};
}

/* Index them with X. */
typedef struct air_row {
    ptrdiff_t start;
    const float *lower[AXIS_COUNT], *upper[AXIS_COUNT]; /* faces */
    const float *solid, *expansion;                     /* or NULL */
} air_row;

SIMD_INLINE air_row air_row_at(const air_layer *layer, int z) {
    const float *const *velocity = layer->velocity;
    ptrdiff_t start = layer->own.starts[z];
    bool has_solid = layer->solid && z >= layer->solid_depths.begin && z < layer->solid_depths.end;
    return (air_row){start,
                     {velocity[AXIS_X] + start, velocity[AXIS_Y] + start, velocity[AXIS_Z] + start},
                     {velocity[AXIS_X] + start + 1, velocity[AXIS_Y] + layer->above.starts[z],
                      velocity[AXIS_Z] + layer->own.starts[z + 1]},
                     has_solid ? layer->solid + start : NULL,
                     layer->expansion ? layer->expansion + start : NULL};
}

/* The difference in one velocity component across each of a vector of cells. */
SIMD_INLINE vf air_spread(const air_row *row, int axis, int x) {
    return vf_load(row->upper[axis] + x) - vf_load(row->lower[axis] + x);
}

/* The net flow into each cell that the projection must remove, in m/s, and 0 in solids.
 *
 * Every pressure solver, and the check of what they leave, gets it from here alone. Air that
 * fire makes counts as flowing in, and sums to 0 in a sealed pocket. */
SIMD_INLINE vf air_inflow(const air_row *row, int x) {
    vf inflow =
        -(air_spread(row, AXIS_X, x) + air_spread(row, AXIS_Z, x) + air_spread(row, AXIS_Y, x));
    if (row->expansion)
        inflow += vf_load(row->expansion + x);
    return row->solid ? vf_keep(vf_load(row->solid + x) == 0, inflow) : inflow;
}

/* A layer of faces across an axis, and the layers of cells on either side. */
typedef struct face_layer {
    grid_layer faces, above, below;
    float above_factor, below_factor;
} face_layer;

SIMD_INLINE face_layer face_layer_at(const grid *cells, int axis, int y) {
    const grid_layer own = grid_layer_at(cells, y);
    if (axis != AXIS_Y)
        return (face_layer){own, own, own, 1, 1};
    return (face_layer){own, grid_layer_at(cells, grid_fold(cells, CENTRED, AXIS_Y, y)),
                        grid_layer_at(cells, grid_fold(cells, CENTRED, AXIS_Y, y - 1)),
                        air_pressure_factor(cells, AXIS_Y, y),
                        air_pressure_factor(cells, AXIS_Y, y - 1)};
}

/* Past a side, a row of pressures is the one that it folds to, times a factor. */
typedef struct face_row {
    ptrdiff_t faces, above, below;
    float above_factor, below_factor;
    tile_mask tiles; /* of the cells on either side */
} face_row;

SIMD_INLINE face_row face_row_at(const grid *cells, const face_layer *layer, int axis, int z) {
    int above = z, below = z - (axis == AXIS_Z);
    face_row row = {layer->faces.starts[z], .above_factor = layer->above_factor,
                    .below_factor = layer->below_factor,
                    .tiles = layer->above.tiles[above] | layer->below.tiles[below]};
    if (axis == AXIS_Z && (z == 0 || z == cells->size[AXIS_Z])) {
        row.above_factor = air_pressure_factor(cells, AXIS_Z, above);
        row.below_factor = air_pressure_factor(cells, AXIS_Z, below);
        above = grid_fold(cells, CENTRED, AXIS_Z, above);
        below = grid_fold(cells, CENTRED, AXIS_Z, below);
    }
    row.above = layer->above.starts[above];
    row.below = layer->below.starts[below] - (axis == AXIS_X);
    return row;
}

#endif
