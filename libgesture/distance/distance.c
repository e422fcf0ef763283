/* Distances and alignments of plain arrays. */
#include "common/error.h"
#include "common/memory.h"
#include "common/sized.h"
#include "libgesture/distance/problem.h"
#include "libgesture/dtw/pair.h"
#include "libgesture/dtw/path.h"

#include <math.h>

struct gesture_alignment {
    double distance;
    size_t rows, columns, step_count;
    float *costs;
    dtw_step *steps;
    gesture_transform *transforms;
};

static double fit_pose(const float *a, const float *b, const float *weights, size_t point_count,
                       gesture_transform *transform) {
    floor_motion motion;
    double distance = pose_distance(a, b, weights, point_count, &motion);
    if (transform)
        *transform =
            (gesture_transform){atan2(motion.sine, motion.cosine), motion.shift_x, motion.shift_z};
    return distance;
}

double gesture_pose_distance(const airbend_vec3 *a, const airbend_vec3 *b, const float *weights,
                             size_t point_count, gesture_transform *transform) {
    return fit_pose((const float *)a, (const float *)b, weights, point_count, transform);
}

static airbend_status add_transforms(gesture_alignment *self, const dtw_problem *problem,
                                     airbend_error *error) {
    self->transforms = alloc_array(self->step_count, sizeof *self->transforms);
    if (!self->transforms)
        return fail_memory(error);
    size_t dimension = problem->settings.dimension;
    for (size_t i = 0; i < self->step_count; i++)
        fit_pose(problem->sequences[0].frames + self->steps[i].a * dimension,
                 problem->sequences[1].frames + self->steps[i].b * dimension,
                 problem->settings.weights, dimension / 3, &self->transforms[i]);
    return AIRBEND_OK;
}

static airbend_status align(gesture_alignment *self, const dtw_problem *problem,
                            airbend_error *error) {
    dtw_sequence a = problem->sequences[0], b = problem->sequences[1];
    size_t rows = self->rows = a.frame_count, columns = self->columns = b.frame_count;
    if (rows > GESTURE_DTW_MAX_CELLS / columns)
        return fail(error, AIRBEND_ELIMIT,
                    "aligning %zu frames with %zu needs more than %d cells; trim or resample them",
                    rows, columns, GESTURE_DTW_MAX_CELLS);
    self->costs = alloc_array(rows * columns, sizeof *self->costs);
    self->steps = alloc_array(rows + columns, sizeof *self->steps);
    if (!self->costs || !self->steps)
        return fail_memory(error);
    TRY(dtw_cost_matrix(&problem->settings, a, b, self->costs, error));
    dtw_grid grid = {self->costs, rows, columns, problem->options.skip_cost,
                     problem->options.max_slope};
    double total;
    TRY(dtw_best_path(&grid, self->steps, &self->step_count, &total, error));
    if (isinf(total) && grid.max_slope > 0)
        return fail(error, AIRBEND_EINVAL,
                    "%zu frames cannot be aligned with %zu under a slope limit of %zu", rows,
                    columns, grid.max_slope);
    self->distance = sqrt(total);
    return problem->settings.cost == DTW_KOVAR ? add_transforms(self, problem, error) : AIRBEND_OK;
}

static airbend_status create_alignment(const dtw_problem *problem, gesture_alignment **out,
                                       airbend_error *error) {
    gesture_alignment *self = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    airbend_status status = align(self, problem, error);
    if (status == AIRBEND_OK)
        *out = self;
    else
        gesture_alignment_free(self);
    return status;
}

airbend_status gesture_dtw_align(gesture_sequence a, gesture_sequence b, size_t dimension,
                                 const gesture_dtw_options *options, gesture_alignment **out,
                                 airbend_error *error) {
    *out = NULL;
    dtw_problem problem;
    airbend_status status =
        dtw_problem_init(&problem, (gesture_sequence[]){a, b}, 2, dimension, options, error);
    if (status == AIRBEND_OK)
        status = create_alignment(&problem, out, error);
    dtw_problem_release(&problem);
    return status;
}

void gesture_alignment_get_info(const gesture_alignment *alignment, gesture_alignment_info *info,
                                size_t size) {
    gesture_alignment_info ours = {.struct_size = sizeof ours,
                                   .distance = alignment->distance,
                                   .a_frame_count = alignment->rows,
                                   .b_frame_count = alignment->columns,
                                   .costs = alignment->costs,
                                   .step_count = alignment->step_count,
                                   .steps = alignment->steps,
                                   .transforms = alignment->transforms};
    sized_export(info, size, &ours, sizeof ours);
}

void gesture_alignment_free(gesture_alignment *alignment) {
    if (!alignment)
        return;
    free(alignment->costs);
    free(alignment->steps);
    free(alignment->transforms);
    free(alignment);
}

static airbend_status pair_distance(const dtw_problem *problem, double *distance,
                                    airbend_error *error) {
    if (problem->options.max_slope > 0) {
        gesture_alignment *alignment;
        TRY(create_alignment(problem, &alignment, error));
        *distance = alignment->distance;
        gesture_alignment_free(alignment);
        return AIRBEND_OK;
    }
    float total;
    TRY(dtw_distance(&problem->settings, problem->sequences[0], problem->sequences[1], &total,
                     error));
    *distance = sqrt((double)total);
    return AIRBEND_OK;
}

airbend_status gesture_dtw_distance(gesture_sequence a, gesture_sequence b, size_t dimension,
                                    const gesture_dtw_options *options, double *distance,
                                    airbend_error *error) {
    dtw_problem problem;
    airbend_status status =
        dtw_problem_init(&problem, (gesture_sequence[]){a, b}, 2, dimension, options, error);
    if (status == AIRBEND_OK)
        status = pair_distance(&problem, distance, error);
    dtw_problem_release(&problem);
    return status;
}

static airbend_status all_pairs(const dtw_problem *problem, size_t count, float *distances,
                                airbend_error *error) {
    const gesture_dtw_options *options = &problem->options;
    if (options->max_slope > 0)
        return fail(error, AIRBEND_EINVAL, "a slope limit applies to one pair only; use a band");
    pool *workers;
    TRY(pool_create(&options->threads, &workers, error));
    airbend_status status = dtw_all_pairs(&problem->settings, problem->sequences, count, workers,
                                          options->progress, options->user, distances, error);
    pool_free(workers);
    for (size_t i = 0; status == AIRBEND_OK && i < count * count; i++)
        distances[i] = sqrtf(distances[i]);
    return status;
}

airbend_status gesture_dtw_all_pairs(const gesture_sequence *sequences, size_t count,
                                     size_t dimension, const gesture_dtw_options *options,
                                     float *distances, airbend_error *error) {
    dtw_problem problem;
    airbend_status status = dtw_problem_init(&problem, sequences, count, dimension, options, error);
    if (status == AIRBEND_OK)
        status = all_pairs(&problem, count, distances, error);
    dtw_problem_release(&problem);
    return status;
}
