/* The distances between the frames of two takes, and their valleys. */
#ifndef GESTURE_SEARCH_WEB_GRID_H
#define GESTURE_SEARCH_WEB_GRID_H

#include "common/os/cpu.h"

#include <stddef.h>
#include <stdint.h>

enum { MARK_MINIMUM = 1, MARK_VALID = 2, MARK_CHAIN = 4 };

/* Its arrays are [row][stride], with a border of one cell that is infinitely far and unmarked. */
typedef struct grid {
    ptrdiff_t rows, columns, stride;
    ptrdiff_t least_lead; /* minima count only where column - row is at least this */
    float *distances;
    uint8_t *marks;
    uint32_t *owners; /* the strand of each cell that is marked as a chain's */
} grid;

/* How a take's frames keep up with a query's: one to one, two to one, or one to two. */
enum { STEP_EVEN, STEP_SLOWER, STEP_FASTER };

/* One frame of a take against every frame of a query. The arrays can be read from index -2 on. */
typedef struct warp_row {
    float *costs;             /* squared distances, which become weighted distances */
    const float *last_costs;  /* those of the frame before */
    float *totals[3];         /* of the best paths: to this frame, and to the two before */
    float *starts[3], *steps; /* the frames where those begin, and this frame's last steps */
} warp_row;

typedef struct grid_kernels {
    /* Turns a row of squared distances into relative ones. It runs on to a whole vector. */
    void (*scale_row)(float *row, size_t count, float row_scale, const float *column_scales);

    /* Lists the columns at which the row is below the ceiling and lowest along the row or across
     * it. Returns how many there are. */
    size_t (*find_minima)(const float *row, size_t count, ptrdiff_t stride, float ceiling,
                          uint32_t *columns);

    /* A row of subsequence DTW, with slopes from a half to two. It runs on to a whole vector. */
    void (*advance_row)(const warp_row *row, const float *weights, size_t count);
} grid_kernels;

CPU_DECLARE(grid_kernels, grid_kernels);

#endif
