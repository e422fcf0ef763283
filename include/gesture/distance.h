/* Distances between poses, and between sequences by dynamic time warping (DTW). Data is compared as
 * it is, in its own units. These calls keep no state, so any thread may make them. */
#ifndef GESTURE_DISTANCE_H
#define GESTURE_DISTANCE_H

#include <gesture/input.h>

AIRBEND_BEGIN_DECLS

/** A turn about +Y, then a shift along the floor. It takes (x, y, z) to
 *  (x cos yaw + z sin yaw + shift_x, y, z cos yaw - x sin yaw + shift_z). */
typedef struct gesture_transform {
    double yaw; /**< Radians, from -pi to pi. */
    double shift_x, shift_z;
} gesture_transform;

/** Kovar's pose distance: the least weighted sum of squared distances between corresponding points,
 *  over all ways of turning and shifting b. The best way goes to *transform. weights (one per
 *  point, none negative) and transform may be NULL. */
AIRBEND_API double gesture_pose_distance(const airbend_vec3 *a, const airbend_vec3 *b,
                                         const float *weights, size_t point_count,
                                         gesture_transform *transform);

/** What it costs to pair two frames. */
typedef int32_t gesture_metric;
enum {
    GESTURE_METRIC_EUCLIDEAN = 0, /**< The sum of squared differences. */
    GESTURE_METRIC_KOVAR = 1      /**< gesture_pose_distance; a frame is x,y,z points with Y up. */
};

enum {
    GESTURE_DTW_MAX_FRAMES = 1 << 24, /**< In a sequence. */
    GESTURE_DTW_MAX_CELLS = 1 << 28,  /**< Costs that an alignment keeps. */
    GESTURE_DTW_MAX_SLOPE = 100,
    GESTURE_DTW_MAX_WINDOW = 100
};

/** The defaults give classic, unconstrained DTW. */
typedef struct gesture_dtw_options {
    uint64_t struct_size;
    gesture_metric metric;
    /** Above 0: frames pair one to one, and each frame left out costs this, in squared units. */
    float skip_cost;
    /** One per value, or per point with GESTURE_METRIC_KOVAR. NULL is all 1. */
    const float *weights;
    /** Above 0: a Sakoe-Chiba band of this radius, widened by the difference in length. */
    size_t band;
    /** Above 0: no frame pairs with more than this many. Not with skip_cost, nor for all pairs. */
    size_t max_slope;
    /** A frame's cost is the mean over this many frames to each side too, with the ends repeated.
     *  Kovar's metric finds one transform for them all. */
    size_t window;
    airbend_threads threads;       /**< For all pairs. */
    airbend_progress_fn *progress; /**< For all pairs. May be NULL. */
    airbend_warning_fn *warn;      /**< May be NULL. */
    void *user;
    /** Above 0: an alignment keeps the costs of this many evenly spaced frames of a, and of b, as a
     *  picture would. By default it keeps all, at 4 bytes a pair. The path is the same. */
    size_t cost_rows, cost_columns;
    /** Nonzero: a band of 0 is a radius too, so sequences of one length pair frame by frame. That
     *  cannot be combined with skip_cost. */
    int32_t has_band;
    int32_t reserved;
} gesture_dtw_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void gesture_dtw_options_init(gesture_dtw_options *options, size_t size);

/** Frames end to end, in your memory. Values must be finite, and within 1e15 of zero, or 1e8 with
 *  GESTURE_METRIC_KOVAR. */
typedef struct gesture_sequence {
    const float *values;
    size_t frame_count;
} gesture_sequence;

/** The square root of the least total cost of any warping path, for frames of `dimension` values.
 *  Equal sequences give exactly 0. Memory is linear in the lengths. */
AIRBEND_API airbend_status gesture_dtw_distance(gesture_sequence a, gesture_sequence b,
                                                size_t dimension,
                                                const gesture_dtw_options *options,
                                                double *distance, airbend_error *error);

/** Fills your distances[count * count] with that distance for every pair. Lengths may differ. */
AIRBEND_API airbend_status gesture_dtw_all_pairs(const gesture_sequence *sequences, size_t count,
                                                 size_t dimension,
                                                 const gesture_dtw_options *options,
                                                 float *distances, airbend_error *error);

/** The same for your distances[row_count][column_count], from each of one set to each of another.
 *  Messages count the sequences through the rows and then the columns. */
AIRBEND_API airbend_status gesture_dtw_cross_pairs(const gesture_sequence *rows, size_t row_count,
                                                   const gesture_sequence *columns,
                                                   size_t column_count, size_t dimension,
                                                   const gesture_dtw_options *options,
                                                   float *distances, airbend_error *error);

/** Fills your costs[a.frame_count][b.frame_count] with the cost of pairing each two frames:
 * squared, and infinite outside the band. */
AIRBEND_API airbend_status gesture_dtw_costs(gesture_sequence a, gesture_sequence b,
                                             size_t dimension, const gesture_dtw_options *options,
                                             float *costs, airbend_error *error);

/** A frame of each sequence, counted from 0. */
typedef struct gesture_step {
    uint32_t a, b;
} gesture_step;

/** A warping path and the costs that it was chosen from. It never changes. */
typedef struct gesture_alignment gesture_alignment;

/** Its pointers belong to the alignment. */
typedef struct gesture_alignment_info {
    uint64_t struct_size;
    double distance;
    size_t a_frame_count, b_frame_count;
    /** [cost_rows][cost_columns], squared, and infinite outside the band. Row i is a's frame
     *  i * a_frame_count / cost_rows, and likewise for b: by default, [a's frame][b's frame]. */
    const float *costs;
    size_t step_count;
    const gesture_step *steps;           /**< In order. With skip_cost, only the paired frames. */
    const gesture_transform *transforms; /**< Per step, what lays b on a. NULL unless Kovar. */
    size_t cost_rows, cost_columns;
    const float *step_costs; /**< Per step, squared. */
    AIRBEND_PAD_32
} gesture_alignment_info;

/** You own *out. It fails when the lengths differ by more than max_slope allows. */
AIRBEND_API airbend_status gesture_dtw_align(gesture_sequence a, gesture_sequence b,
                                             size_t dimension, const gesture_dtw_options *options,
                                             gesture_alignment **out, airbend_error *error);
/** Pass sizeof *info. */
AIRBEND_API void gesture_alignment_get_info(const gesture_alignment *alignment,
                                            gesture_alignment_info *info, size_t size);
AIRBEND_API void gesture_alignment_free(gesture_alignment *alignment);

/* The same for recordings. Columns pair up with the first recording's by name, then by role, and
 * failing that in order; weights follow the first. Untracked values are interpolated, and columns
 * that some recording never tracks are left out. GESTURE_METRIC_KOVAR ignores plain channels. */

AIRBEND_API airbend_status gesture_motion_distance(const gesture_motion *a, const gesture_motion *b,
                                                   const gesture_dtw_options *options,
                                                   double *distance, airbend_error *error);

AIRBEND_API airbend_status gesture_motion_align(const gesture_motion *a, const gesture_motion *b,
                                                const gesture_dtw_options *options,
                                                gesture_alignment **out, airbend_error *error);

/** Fills your distances[n * n] for the set's n examples. */
AIRBEND_API airbend_status gesture_set_distances(const gesture_set *set,
                                                 const gesture_dtw_options *options,
                                                 float *distances, airbend_error *error);

AIRBEND_END_DECLS
#endif
