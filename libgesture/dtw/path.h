/* The cheapest path from corner to corner of a grid of costs. */
#ifndef GESTURE_DTW_PATH_H
#define GESTURE_DTW_PATH_H

#include "libgesture/dtw/dtw.h"

typedef struct dtw_grid {
    const float *costs; /* [rows][columns]; an infinite cell is never entered */
    size_t rows, columns;
    float skip_cost;  /* as in dtw_settings */
    size_t max_slope; /* the most frames that one frame may pair with; 0: any. Not with skips. */
} dtw_grid;

/* `path` has room for rows + columns steps. With no path, the total is infinite. */
airbend_status dtw_best_path(const dtw_grid *grid, dtw_step *path, size_t *step_count,
                             double *total, airbend_error *error);

#endif
