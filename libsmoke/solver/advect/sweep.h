/* Kernels that carry fields along one axis at a time. splitting.h explains the method. */
#ifndef LIBSMOKE_SOLVER_ADVECT_SWEEP_H
#define LIBSMOKE_SOLVER_ADVECT_SWEEP_H

#include "libsmoke/solver/air/air.h"

/* How many cells upwind a face can draw from on a periodic axis. */
enum { SWEEP_PERIODIC_REACH = 16 };

typedef struct carried_field {
    const float *from; /* may be `to` */
    float *to;
    float outside; /* the value of air that enters through open sides: 0 for channels */
    float lowest;
    bool is_smoke; /* its outflow is recorded */
} carried_field;

/* The fields of one placement, and their part in a pass. That is a sweep along Y, or sweeps along X
 * and Z within each layer. */
typedef struct carried_group {
    int placement;
    const carried_field *fields;
    int field_count;
    bool is_vertical;
    /* How far 1 m/s goes, in cells, in the substep that the last pass began and in the one that the
     * next pass will finish. Either may be 0. */
    float ending, beginning;
    float most_drain; /* of a cell's air, that may be out of it between sweeps */
    bool starts_along_x;
} carried_group;

typedef struct sweep_pass {
    const grid *grid;
    const float *carrier[AXIS_COUNT]; /* the velocity that moves everything, with ghosts */
    const air_stretch *stretches;     /* of the carrier */
    carried_group groups[AXIS_COUNT + 1];
    int group_count;
    float *scratch;          /* sweep_scratch_floats for each worker, all 1 at first */
    partial_result *outflow; /* for each part of the grid, in cells of density 1 */
} sweep_pass;

/* The walls of faces along Z, or the layers of tiles. */
static inline int sweep_part_count(const grid *cells, bool is_vertical) {
    return is_vertical ? cells->size[AXIS_Z] + 1 : grid_tile_count(cells, AXIS_Y);
}

typedef struct sweep_kernels {
    pool_task_fn *sweep_part; /* of a sweep_pass, for every group in every part, groups fastest */
} sweep_kernels;

CPU_DECLARE(sweep_kernels, sweep_kernels);

/* Room for the longest line, with its ghosts and whole vectors. */
static inline size_t sweep_line_capacity(const grid *cells) {
    return (size_t)grid_longest_side(cells) + 2 * CPU_MAX_LANES;
}

/* For each cell, two vectors' room for indices and four vectors; then profiles of four vectors,
 * with a line's room on either side. */
static inline size_t sweep_scratch_floats(const grid *cells) {
    return (6 + 3 * 4) * sweep_line_capacity(cells) * CPU_MAX_LANES;
}

#endif
