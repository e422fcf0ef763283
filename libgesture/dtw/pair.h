/* One pair of sequences at a time, with frame costs taken from differences. */
#ifndef GESTURE_DTW_PAIR_H
#define GESTURE_DTW_PAIR_H

#include "libgesture/dtw/kernels.h"

/* Room to compare pairs without allocating. */
typedef struct dtw_pair {
    const dtw_metric *metric;
    const dtw_kernels *kernels;
    size_t stride;
    float *columns; /* b's plain frames, as [value][stride] */
    float *frame;   /* one of a's */
    float *costs;   /* one row */
    double *totals; /* one row, after the border */
} dtw_pair;

/* For b of up to `longest` frames. The metric is borrowed. Release it even after a failure. */
airbend_status dtw_pair_init(dtw_pair *self, const dtw_metric *metric, size_t longest,
                             airbend_error *error);
void dtw_pair_release(dtw_pair *self);

double dtw_pair_distance(dtw_pair *self, dtw_sequence a, dtw_sequence b);

/* Fills costs[a's frame][b's frame]; cells outside the band are infinite. */
airbend_status dtw_cost_matrix(const dtw_settings *settings, dtw_sequence a, dtw_sequence b,
                               float *costs, airbend_error *error);

#endif
