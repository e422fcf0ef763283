#include "libgesture/classify/views.h"

#include "common/memory.h"
#include "common/os/cpu.h"

#include <string.h>

enum { MOST_COLUMNS = 81, EXTENT_ROWS = 4 };

/* Below this, in body units, a clip is still and its noise is not scaled up. */
#define LEAST_MOVEMENT 1e-4f

/* The heights of the cosines that stand for time in covariances. */
#define POSE_TIME 0.5f
#define LEVEL_TIME 0.7f
#define WORN_TIME 1.0f

static const struct {
    role from, to, stand_in;
} limbs[] = {
    {ROLE_HIPS, ROLE_NECK, ROLE_NONE},
    {ROLE_NECK, ROLE_HEAD, ROLE_NONE},
    {ROLE_LEFT_SHOULDER, ROLE_RIGHT_SHOULDER, ROLE_NONE},
    {ROLE_LEFT_SHOULDER, ROLE_LEFT_ELBOW, ROLE_NONE},
    {ROLE_RIGHT_SHOULDER, ROLE_RIGHT_ELBOW, ROLE_NONE},
    {ROLE_LEFT_ELBOW, ROLE_LEFT_WRIST, ROLE_LEFT_HAND},
    {ROLE_RIGHT_ELBOW, ROLE_RIGHT_WRIST, ROLE_RIGHT_HAND},
    {ROLE_LEFT_SHOULDER, ROLE_LEFT_WRIST, ROLE_LEFT_HAND},
    {ROLE_RIGHT_SHOULDER, ROLE_RIGHT_WRIST, ROLE_RIGHT_HAND},
    {ROLE_LEFT_HIP, ROLE_LEFT_KNEE, ROLE_NONE},
    {ROLE_RIGHT_HIP, ROLE_RIGHT_KNEE, ROLE_NONE},
    {ROLE_LEFT_KNEE, ROLE_LEFT_ANKLE, ROLE_NONE},
    {ROLE_RIGHT_KNEE, ROLE_RIGHT_ANKLE, ROLE_NONE},
};

typedef struct view_job {
    const body *body;
    const view_plan *plan;
    const float *summaries;
    views *result;
    size_t limb_count, limb_ends[COUNT_OF(limbs)][2];
    size_t *vector_ends, vector_count; /* the column after each joint or vector of channels */
    size_t magnitude_count;            /* vectors of several channels */
    size_t columns;                    /* of a view: the poses', up to MOST_COLUMNS */
    float *scratch;
    size_t scratch_size; /* per worker */
} view_job;

static void find_limbs(view_job *job) {
    const body *shape = job->body;
    for (size_t i = 0; i < COUNT_OF(limbs); i++) {
        int from = shape->joint_of_role[limbs[i].from], to = shape->joint_of_role[limbs[i].to];
        if (to < 0 && limbs[i].stand_in != ROLE_NONE)
            to = shape->joint_of_role[limbs[i].stand_in];
        if (from < 0 || to < 0 || shape->weights[from] == 0 || shape->weights[to] == 0)
            continue;
        job->limb_ends[job->limb_count][0] = (size_t)from;
        job->limb_ends[job->limb_count++][1] = (size_t)to;
    }
}

static void find_vectors(view_job *job) {
    const body *shape = job->body;
    size_t first_channel = shape->pose_width - shape->channel_count;
    for (size_t column = 0; column < shape->pose_width;) {
        bool is_joint = column < first_channel;
        size_t length = is_joint ? 3 : body_vector_length(shape, column - first_channel);
        job->magnitude_count += !is_joint && length > 1 && 2 * job->magnitude_count < MOST_COLUMNS;
        column += length;
        job->vector_ends[job->vector_count++] = column;
    }
}

/* Divides each vector by its length plus half the mean length, or by the root of that. Large
 * movements then drown small ones less, while noise is not blown up. */
static void soften(float *frames, size_t width, const size_t *ends, size_t count, bool by_root) {
    float mean = 0;
    for (size_t k = 0; k < VIEW_FRAMES; k++)
        for (size_t i = 0, start = 0; i < count; start = ends[i++])
            mean += length_of(frames + k * width + start, ends[i] - start);
    float floor = fmaxf(0.5f * mean / (float)(VIEW_FRAMES * count), LEAST_MOVEMENT);
    for (size_t k = 0; k < VIEW_FRAMES; k++) {
        for (size_t i = 0, start = 0; i < count; start = ends[i++]) {
            float *vector = frames + k * width + start;
            float divisor = length_of(vector, ends[i] - start) + floor;
            scale_values(vector, ends[i] - start, 1 / (by_root ? sqrtf(divisor) : divisor));
        }
    }
}

/* Copies rows as wide as a pose into a view. */
static void narrow(const view_job *job, const float *rows, size_t row_count, float *narrowed) {
    fold_columns((vectors){rows, row_count, job->body->pose_width}, job->columns, narrowed);
}

static void standardise(float *frames, size_t width) {
    centre_frames(frames, width);
    scale_to_unit(frames, width, LEAST_MOVEMENT);
}

static void view_limbs(const view_job *job, const float *poses, float *directions) {
    const float *weights = job->body->weights;
    for (size_t k = 0; k < VIEW_FRAMES; k++, poses += job->body->pose_width) {
        for (size_t i = 0; i < job->limb_count; i++) {
            size_t from = job->limb_ends[i][0], to = job->limb_ends[i][1];
            vec3 along = vec3_sub(vec3_scale(joint_at(poses, to), 1 / weights[to]),
                                  vec3_scale(joint_at(poses, from), 1 / weights[from]));
            set_joint(directions, k * job->limb_count + i,
                      vec3_scale(vec3_normalize(along), weights[to]));
        }
    }
}

/* For each vector of channels, its length as recorded and the root of its speed. */
static void view_magnitude(const view_job *job, const float *poses, const float *velocities,
                           float *magnitudes) {
    const body *shape = job->body;
    size_t width = shape->pose_width, first_channel = width - shape->channel_count;
    size_t columns = 2 * job->magnitude_count, column = 0;
    for (size_t i = 0, start = 0; column < columns; start = job->vector_ends[i++]) {
        size_t end = job->vector_ends[i];
        if (start < first_channel || end - start == 1)
            continue;
        for (size_t k = 0; k < VIEW_FRAMES; k++) {
            float square = 0;
            for (size_t channel = start - first_channel; channel < end - first_channel; channel++) {
                float value = poses[k * width + first_channel + channel] +
                              shape->channel_means[channel] / shape->channel_scales[channel] *
                                  shape->weights[shape->joint_count + channel];
                square += value * value;
            }
            magnitudes[k * columns + column] = sqrtf(square);
            magnitudes[k * columns + column + 1] =
                sqrtf(length_of(velocities + k * width + start, end - start));
        }
        column += 2;
    }
    standardise(magnitudes, columns);
}

static void view_extent(const float *poses, size_t width, float *rows) {
    for (size_t i = 0; i < width; i++) {
        float mean = column_mean(poses + i, width), least = mean, most = mean, variance = 0;
        for (size_t k = 0; k < VIEW_FRAMES; k++) {
            float value = poses[k * width + i];
            least = MIN(least, value);
            most = MAX(most, value);
            variance += (value - mean) * (value - mean) / VIEW_FRAMES;
        }
        rows[i] = mean;
        rows[width + i] = 2 * sqrtf(variance);
        rows[2 * width + i] = least;
        rows[3 * width + i] = most;
    }
}

static void view_integral(const float *shape, size_t columns, float *integral) {
    for (size_t i = 0; i < VIEW_FRAMES * columns; i++)
        integral[i] = shape[i] + (i >= columns ? integral[i - columns] : 0);
    standardise(integral, columns);
}

static void view_poses(const view_job *job, const float *poses, float *work, float *const *to) {
    size_t width = job->body->pose_width, bytes = VIEW_FRAMES * width * sizeof(float);
    if (job->limb_count > 0) {
        view_limbs(job, poses, to[VIEW_POSTURE]);
    } else {
        soften(memcpy(work, poses, bytes), width, job->vector_ends, job->vector_count, true);
        narrow(job, work, VIEW_FRAMES, to[VIEW_POSTURE]);
    }

    narrow(job, poses, VIEW_FRAMES, to[VIEW_SHAPE]);
    standardise(to[VIEW_SHAPE], job->columns);
    view_integral(to[VIEW_SHAPE], job->columns, to[VIEW_INTEGRAL]);

    differentiate(poses, VIEW_FRAMES, width, work);
    view_magnitude(job, poses, work, to[VIEW_MAGNITUDE]);
    narrow(job, work, VIEW_FRAMES, to[VIEW_DIRECTION]);
    soften(to[VIEW_DIRECTION], job->columns, &job->columns, 1, false);
    soften(work, width, job->vector_ends, job->vector_count, true);
    narrow(job, work, VIEW_FRAMES, to[VIEW_VELOCITY]);
    scale_to_unit(to[VIEW_VELOCITY], job->columns, LEAST_MOVEMENT);

    view_extent(poses, width, work);
    narrow(job, work, EXTENT_ROWS, to[VIEW_EXTENT]);
    timed_frames moving = {{to[VIEW_SHAPE], to[VIEW_VELOCITY]}, job->columns, POSE_TIME};
    covariance_root(moving, work, to[VIEW_COVARIANCE]);
    if (to[VIEW_WINDOWS])
        window_roots(moving, work, to[VIEW_WINDOWS]);
}

static void view_sensors(const summary_layout *parts, const float *summary, float *work,
                         float *const *to) {
    const float *level = summary + parts->level_at, *worn = summary + parts->worn_at;
    size_t columns = parts->level_columns;
    if (to[VIEW_LEVEL])
        memcpy(to[VIEW_LEVEL], level, VIEW_FRAMES * columns * sizeof *level);
    if (to[VIEW_LEVEL_WINDOWS]) {
        differentiate(level, VIEW_FRAMES, columns, work);
        scale_to_unit(work, columns, LEAST_MOVEMENT);
        window_roots((timed_frames){{level, work}, columns, LEVEL_TIME},
                     work + VIEW_FRAMES * columns, to[VIEW_LEVEL_WINDOWS]);
    }
    if (to[VIEW_WORN_WINDOWS])
        window_roots((timed_frames){{worn}, parts->worn_columns, WORN_TIME}, work,
                     to[VIEW_WORN_WINDOWS]);
    if (to[VIEW_WORN_SIGNATURE])
        path_signature(worn, parts->worn_columns, to[VIEW_WORN_SIGNATURE]);
}

static void view_clip(void *context, size_t index, size_t worker) {
    const view_job *job = context;
    const summary_layout *parts = &job->plan->layout;
    const float *summary = job->summaries + index * parts->width;
    float *work = job->scratch + worker * job->scratch_size, *to[VIEW_COUNT];
    for (view which = 0; which < VIEW_COUNT; which++) {
        size_t width = job->result->widths[which];
        to[which] = which < FIRST_VIEW_COUNT || width > 0
                        ? job->result->values[which] + index * width
                        : NULL;
    }
    view_poses(job, summary, work, to);
    view_sensors(parts, summary, work, to);
    if (to[VIEW_CONVOLUTIONS])
        convolve(job->plan->filters, summary + parts->series_at, work, to[VIEW_CONVOLUTIONS]);
}

/* The first views build on each other, so they are made whatever their weights. */
static void set_widths(const view_job *job, size_t *widths) {
    size_t level = job->plan->layout.level_columns, worn = job->plan->layout.worn_columns;
    for (view which = 0; is_warped(which); which++)
        widths[which] = VIEW_FRAMES * job->columns;
    if (job->limb_count > 0)
        widths[VIEW_POSTURE] = job->limb_count * 3 * VIEW_FRAMES;
    widths[VIEW_MAGNITUDE] = job->magnitude_count * 2 * VIEW_FRAMES;
    widths[VIEW_COVARIANCE] = covariance_width(2 * job->columns);
    widths[VIEW_EXTENT] = EXTENT_ROWS * job->columns;
    widths[VIEW_WINDOWS] = WINDOW_COUNT * widths[VIEW_COVARIANCE];
    widths[VIEW_LEVEL] = VIEW_FRAMES * level;
    widths[VIEW_LEVEL_WINDOWS] = level > 0 ? WINDOW_COUNT * covariance_width(2 * level) : 0;
    widths[VIEW_WORN_WINDOWS] = worn > 0 ? WINDOW_COUNT * covariance_width(worn) : 0;
    widths[VIEW_WORN_SIGNATURE] = worn > 0 ? signature_width(worn) : 0;
    widths[VIEW_CONVOLUTIONS] = job->plan->filters ? CONVOLUTION_FEATURES : 0;
    for (view which = FIRST_VIEW_COUNT; which < VIEW_COUNT; which++)
        if (job->plan->weights[which] == 0)
            widths[which] = 0;
        else if (!is_warped(which)) /* zeros fill it out, so that no load straddles cache lines */
            widths[which] = round_up(widths[which], CPU_MAX_LANES);
}

static size_t scratch_size(const view_job *job) {
    size_t level = job->plan->layout.level_columns;
    size_t for_poses =
        MAX(VIEW_FRAMES * job->body->pose_width, covariance_scratch(2 * job->columns));
    size_t for_sensors = VIEW_FRAMES * level + covariance_scratch(2 * level);
    size_t for_series = job->plan->filters ? convolutions_scratch(job->plan->filters) : 0;
    return MAX(for_poses, MAX(for_sensors, for_series));
}

airbend_status views_create(views *self, const view_plan *plan, const float *summaries,
                            size_t count, pool *workers, airbend_error *error) {
    const body *shape = plan->layout.body;
    *self = (views){.count = count};
    view_job job = {shape, plan, summaries, self, .columns = MIN(shape->pose_width, MOST_COLUMNS)};
    job.vector_ends = alloc_array(shape->pose_width, sizeof *job.vector_ends);
    if (!job.vector_ends)
        return fail_memory(error);
    find_limbs(&job);
    find_vectors(&job);
    set_widths(&job, self->widths);

    job.scratch_size = scratch_size(&job);
    job.scratch = alloc_array(pool_workers(workers), job.scratch_size * sizeof(float));
    bool allocated = job.scratch != NULL;
    for (view which = 0; allocated && which < VIEW_COUNT; which++) {
        self->values[which] = alloc_aligned(count * self->widths[which], sizeof(float));
        allocated = self->values[which] != NULL;
    }
    if (allocated)
        pool_run(workers, count, view_clip, &job);
    free(job.scratch);
    free(job.vector_ends);
    return allocated ? AIRBEND_OK : fail_memory(error);
}

void views_release(views *self) {
    for (view which = 0; which < VIEW_COUNT; which++)
        free(self->values[which]);
    *self = (views){0};
}
