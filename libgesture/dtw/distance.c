/* Distances and alignments of plain arrays. */
#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libgesture/dtw/path.h"
#include "libgesture/dtw/problem.h"

#include <math.h>
#include <string.h>

struct gesture_alignment {
    size_t rows, columns;
    dtw_path path;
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
    USE_DEFAULT_FLOATS;
    return fit_pose((const float *)a, (const float *)b, weights, point_count, transform);
}

static airbend_status add_transforms(gesture_alignment *self, const dtw_problem *problem,
                                     airbend_error *error) {
    const dtw_path *path = &self->path;
    self->transforms = alloc_array(path->step_count, sizeof *self->transforms);
    if (!self->transforms)
        return fail_memory(error);
    size_t dimension = problem->settings.dimension;
    for (size_t i = 0; i < path->step_count; i++)
        fit_pose(problem->sequences[0].frames + path->steps[i].a * dimension,
                 problem->sequences[1].frames + path->steps[i].b * dimension,
                 problem->settings.weights, dimension / 3, &self->transforms[i]);
    return AIRBEND_OK;
}

static airbend_status find_path(const dtw_problem *problem, dtw_path *path, airbend_error *error) {
    dtw_sequence a = problem->sequences[0], b = problem->sequences[1];
    path->max_slope = problem->options.max_slope;
    TRY(dtw_best_path(&problem->settings, a, b, path, error));
    if (isinf(path->total) && path->max_slope > 0)
        return fail(error, AIRBEND_EINVAL,
                    "%zu frames cannot be aligned with %zu under a slope limit of %zu",
                    a.frame_count, b.frame_count, path->max_slope);
    return AIRBEND_OK;
}

static airbend_status align(gesture_alignment *self, const dtw_problem *problem,
                            airbend_error *error) {
    size_t rows = self->rows = problem->sequences[0].frame_count;
    size_t columns = self->columns = problem->sequences[1].frame_count;
    dtw_path *path = &self->path;
    path->cost_rows = problem->options.cost_rows ? problem->options.cost_rows : rows;
    path->cost_columns = problem->options.cost_columns ? problem->options.cost_columns : columns;
    if (path->cost_rows > GESTURE_DTW_MAX_CELLS / path->cost_columns)
        return fail(error, AIRBEND_ELIMIT,
                    "%zu by %zu costs are more than %d; keep fewer with cost_rows and cost_columns",
                    path->cost_rows, path->cost_columns, GESTURE_DTW_MAX_CELLS);
    path->costs = alloc_array(path->cost_rows * path->cost_columns, sizeof *path->costs);
    path->steps = alloc_array(rows + columns, sizeof *path->steps);
    path->step_costs = alloc_array(rows + columns, sizeof *path->step_costs);
    if (!path->costs || !path->steps || !path->step_costs)
        return fail_memory(error);
    TRY(find_path(problem, path, error));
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
    USE_DEFAULT_FLOATS;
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
    USE_DEFAULT_FLOATS;
    const dtw_path *path = &alignment->path;
    gesture_alignment_info ours = {.struct_size = sizeof ours,
                                   .distance = sqrt(path->total),
                                   .a_frame_count = alignment->rows,
                                   .b_frame_count = alignment->columns,
                                   .costs = path->costs,
                                   .step_count = path->step_count,
                                   .steps = path->steps,
                                   .transforms = alignment->transforms,
                                   .cost_rows = path->cost_rows,
                                   .cost_columns = path->cost_columns,
                                   .step_costs = path->step_costs};
    sized_export(info, size, &ours, sizeof ours);
}

void gesture_alignment_free(gesture_alignment *alignment) {
    if (!alignment)
        return;
    free(alignment->path.costs);
    free(alignment->path.steps);
    free(alignment->path.step_costs);
    free(alignment->transforms);
    free(alignment);
}

static airbend_status pair_distance(const dtw_problem *problem, double *distance,
                                    airbend_error *error) {
    dtw_path path = {0};
    if (problem->options.max_slope > 0)
        TRY(find_path(problem, &path, error));
    else
        TRY(dtw_distance(&problem->settings, problem->sequences[0], problem->sequences[1],
                         &path.total, error));
    *distance = sqrt(path.total);
    return AIRBEND_OK;
}

airbend_status gesture_dtw_distance(gesture_sequence a, gesture_sequence b, size_t dimension,
                                    const gesture_dtw_options *options, double *distance,
                                    airbend_error *error) {
    USE_DEFAULT_FLOATS;
    dtw_problem problem;
    airbend_status status =
        dtw_problem_init(&problem, (gesture_sequence[]){a, b}, 2, dimension, options, error);
    if (status == AIRBEND_OK)
        status = pair_distance(&problem, distance, error);
    dtw_problem_release(&problem);
    return status;
}

airbend_status gesture_dtw_costs(gesture_sequence a, gesture_sequence b, size_t dimension,
                                 const gesture_dtw_options *options, float *costs,
                                 airbend_error *error) {
    USE_DEFAULT_FLOATS;
    dtw_problem problem;
    dtw_path path = {.costs = costs, .cost_rows = a.frame_count, .cost_columns = b.frame_count};
    airbend_status status =
        dtw_problem_init(&problem, (gesture_sequence[]){a, b}, 2, dimension, options, error);
    if (status == AIRBEND_OK)
        status = dtw_best_path(&problem.settings, problem.sequences[0], problem.sequences[1], &path,
                               error);
    dtw_problem_release(&problem);
    return status;
}

/* The problem's sequences are the rows, if there are any, and then the columns. */
static airbend_status all_pairs(const dtw_problem *problem, size_t row_count, size_t column_count,
                                float *distances, airbend_error *error) {
    const gesture_dtw_options *options = &problem->options;
    if (options->max_slope > 0)
        return fail(error, AIRBEND_EINVAL, "a slope limit applies to one pair only; use a band");
    size_t height = row_count ? row_count : column_count;
    pool *workers;
    TRY(pool_create(&options->threads, &workers, error));
    airbend_status status =
        dtw_cross_pairs(&problem->settings, row_count ? problem->sequences : NULL, height,
                        problem->sequences + row_count, column_count, workers, options->progress,
                        options->user, distances, error);
    pool_free(workers);
    for (size_t i = 0; status == AIRBEND_OK && i < height * column_count; i++)
        distances[i] = sqrtf(distances[i]);
    return status;
}

airbend_status gesture_dtw_all_pairs(const gesture_sequence *sequences, size_t count,
                                     size_t dimension, const gesture_dtw_options *options,
                                     float *distances, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    dtw_problem problem;
    airbend_status status = dtw_problem_init(&problem, sequences, count, dimension, options, error);
    if (status == AIRBEND_OK)
        status = all_pairs(&problem, 0, count, distances, error);
    dtw_problem_release(&problem);
    return status;
}

airbend_status gesture_dtw_cross_pairs(const gesture_sequence *rows, size_t row_count,
                                       const gesture_sequence *columns, size_t column_count,
                                       size_t dimension, const gesture_dtw_options *options,
                                       float *distances, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (row_count == 0 || column_count == 0)
        return AIRBEND_OK;
    gesture_sequence *both = alloc_array(row_count + column_count, sizeof *both);
    if (!both)
        return fail_memory(error);
    memcpy(both, rows, row_count * sizeof *both);
    memcpy(both + row_count, columns, column_count * sizeof *both);
    dtw_problem problem;
    airbend_status status =
        dtw_problem_init(&problem, both, row_count + column_count, dimension, options, error);
    if (status == AIRBEND_OK)
        status = all_pairs(&problem, row_count, column_count, distances, error);
    dtw_problem_release(&problem);
    free(both);
    return status;
}
