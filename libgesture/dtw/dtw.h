/* Dynamic time warping of sequences of frames. A sequence is frame_count x dimension finite floats.
 * Every result is the plain sum of frame costs along the best path: no root, no division. */
#ifndef GESTURE_DTW_DTW_H
#define GESTURE_DTW_DTW_H

#include "common/os/pool.h"

#include <gesture/distance.h>

typedef enum dtw_cost {
    DTW_SQUARED, /* the weighted sum of squared differences */
    DTW_KOVAR    /* DTW_SQUARED of x,y,z points after the best yaw and shift along the floor */
} dtw_cost;

typedef struct dtw_settings {
    size_t dimension; /* floats in a frame; a multiple of 3 for DTW_KOVAR */
    dtw_cost cost;
    const float *weights; /* per value, or per point for DTW_KOVAR; NULL is all 1. Copied. */
    size_t band;          /* the most that |i - j| may exceed the lengths' difference; 0: any */
    float skip_cost;      /* above 0: pair frames one to one, and pay this for each left out */
    bool has_band;        /* a band of 0 is then a limit too. Not with a skip cost. */
} dtw_settings;

typedef struct dtw_sequence {
    const float *frames;
    size_t frame_count; /* at least 1 */
} dtw_sequence;

/* ---- One query against many sequences ---- */

/* A packed copy of sequences, one per vector lane. Frame costs come from dot products, so they err
 * by about 1e-7 of the frames' squared distance from the bank's mean frame. */
typedef struct dtw_bank dtw_bank;

airbend_status dtw_bank_create(const dtw_settings *settings, const dtw_sequence *sequences,
                               size_t count, dtw_bank **out, airbend_error *error);
/* The same for `count` sequences of one length that lie end to end. */
airbend_status dtw_bank_create_uniform(const dtw_settings *settings, const float *frames,
                                       size_t count, size_t frame_count, dtw_bank **out,
                                       airbend_error *error);
void dtw_bank_free(dtw_bank *self);

/* Fills distances[query_count][the bank's sequences]. A bank does not keep the frames that it
 * was packed from, so close pairs are not redone. workers may be NULL. */
airbend_status dtw_bank_matrix(const dtw_bank *self, const dtw_sequence *queries,
                               size_t query_count, pool *workers, float *distances,
                               airbend_error *error);

/* Fills the symmetric distances[count][count]. Pairs too close for dot products are redone from
 * differences, so equal sequences give 0. workers and progress may be NULL. */
airbend_status dtw_all_pairs(const dtw_settings *settings, const dtw_sequence *sequences,
                             size_t count, pool *workers, airbend_progress_fn *progress, void *user,
                             float *distances, airbend_error *error);
/* The same for distances[row_count][column_count]. NULL rows are the columns again. */
airbend_status dtw_cross_pairs(const dtw_settings *settings, const dtw_sequence *rows,
                               size_t row_count, const dtw_sequence *columns, size_t column_count,
                               pool *workers, airbend_progress_fn *progress, void *user,
                               float *distances, airbend_error *error);

/* ---- One pair, from differences ---- */

typedef gesture_step dtw_step; /* .a and .b: a frame of each sequence */

airbend_status dtw_distance(const dtw_settings *settings, dtw_sequence a, dtw_sequence b,
                            double *distance, airbend_error *error);

/* The same with the path, first frames first; `steps` has room for the two lengths' sum. With a
 * skip cost it holds only the frames that were paired. distance may be NULL. */
airbend_status dtw_align(const dtw_settings *settings, dtw_sequence a, dtw_sequence b,
                         dtw_step *steps, size_t *step_count, float *distance,
                         airbend_error *error);

/* ---- Poses ---- */

/* p' = (x cos + z sin + shift_x, y, z cos - x sin + shift_z) */
typedef struct floor_motion {
    double cosine, sine, shift_x, shift_z;
} floor_motion;

/* DTW_KOVAR in double precision, and the motion that lays b's x,y,z points on a's. weights and
 * motion may be NULL. */
double pose_distance(const float *a, const float *b, const float *weights, size_t point_count,
                     floor_motion *motion);
/* `moved` may be `points`. */
void pose_move(const floor_motion *motion, const float *points, size_t point_count, float *moved);

#endif
