/* Settings in the form that the kernels use, and the frames that they read. */
#ifndef GESTURE_DTW_METRIC_H
#define GESTURE_DTW_METRIC_H

#include "libgesture/dtw/dtw.h"

typedef struct floor_point {
    double x, z;
} floor_point;

/* The weighted mean of x,y,z points, on the floor. weights may be NULL. */
floor_point pose_centre(const float *points, const float *weights, size_t point_count);

#define DTW_NO_BAND SIZE_MAX

typedef struct dtw_metric {
    dtw_cost cost;
    size_t dimension;
    size_t weight_count; /* points for DTW_KOVAR, otherwise values */
    size_t width;        /* floats in a dot frame, less its norm */
    size_t band;         /* DTW_NO_BAND if there is none */
    float skip_cost;
    float *weights, *roots; /* roots[i] is the square root of weights[i] */
    float *origin;          /* a frame that dot frames are measured from */
} dtw_metric;

/* Release the metric whether or not this succeeds. */
airbend_status dtw_metric_init(dtw_metric *self, const dtw_settings *settings,
                               airbend_error *error);
void dtw_metric_release(dtw_metric *self);

/* Moves the origin to the sequences' mean frame, which keeps dot products small. */
airbend_status dtw_metric_centre(dtw_metric *self, const dtw_sequence *sequences, size_t count,
                                 airbend_error *error);

typedef enum dot_side { DOT_BANK, DOT_QUERY } dot_side;

/* Writes a dot frame: `width` weighted values, then their squared norm, `stride` floats apart. A
 * query's values are multiplied by -2, so that a cost is two norms plus a dot product.
 *
 * For DTW_KOVAR the values are four runs: y, x, z, and x + z in a bank or x - z in a query. The
 * last gives the cross term of the yaw with one multiplication per point instead of two. */
void dtw_dot_frame(const dtw_metric *self, const float *frame, dot_side side, float *to,
                   size_t stride);

/* Writes a frame for the kernels that take differences: as it is, but for DTW_KOVAR centred on the
 * floor. Weights are not applied. */
void dtw_plain_frame(const dtw_metric *self, const float *frame, float *to, size_t stride);

/* The values of j - i that the band allows, for frame i of a and frame j of b. */
typedef struct dtw_band {
    ptrdiff_t low, high;
} dtw_band;

static inline dtw_band dtw_band_for(size_t band, size_t a_count, size_t b_count) {
    ptrdiff_t rows = (ptrdiff_t)a_count, columns = (ptrdiff_t)b_count;
    if (band >= a_count || band >= b_count)
        return (dtw_band){-rows, columns};
    return (dtw_band){-(ptrdiff_t)band - (rows > columns ? rows - columns : 0),
                      (ptrdiff_t)band + (columns > rows ? columns - rows : 0)};
}

#endif
