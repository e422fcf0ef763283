#include "libgesture/classify/summary.h"

#include "common/math/quantile.h"
#include "common/memory.h"
#include "libgesture/classify/convolutions.h"

#include <string.h>

/* A sensor's values at a frame. Each block is centred and scaled by itself. */
enum { UPRIGHT = 7, PRODUCTS = 10, LEVEL_VALUES = UPRIGHT + PRODUCTS };
enum { WORN_VECTORS = 4, WORN_VALUES = 3 * WORN_VECTORS + UPRIGHT };
enum { SENSOR_VALUES = LEVEL_VALUES + WORN_VALUES };
static const size_t block_widths[] = {UPRIGHT, PRODUCTS, UPRIGHT, 3, 3, 3, 3};

/* Any more are folded onto these. */
enum { MOST_SEPARATE_SENSORS = 3 };
enum { MOST_SERIES_VALUES = 8192 };

/* A block of a sensor's values that is smaller than this is noise, and is not scaled up. */
#define LEAST_BLOCK 0.05f

static const sampling pose_sampling = {.length = VIEW_FRAMES, .sigma_steps = 0.5, .trims = true};

static size_t count_compared_channels(const body *shape) {
    size_t count = 0;
    for (size_t channel = 0; channel < shape->channel_count; channel++)
        count += shape->weights[shape->joint_count + channel] > 0;
    return count;
}

summary_layout summary_layout_for(const body *shape, size_t series_length) {
    size_t separate = MIN(shape->sensors.count, MOST_SEPARATE_SENSORS);
    summary_layout self = {
        .body = shape,
        .level_columns = separate * LEVEL_VALUES,
        .worn_columns = shape->sensors.any_orientation ? 0 : separate * WORN_VALUES,
        .series_channels = series_length > 0 ? count_compared_channels(shape) : 0,
        .series_length = series_length,
        .level_at = VIEW_FRAMES * shape->pose_width};
    self.worn_at = self.level_at + VIEW_FRAMES * self.level_columns;
    self.series_at = self.worn_at + VIEW_FRAMES * self.worn_columns;
    self.width = self.series_at + self.series_channels * series_length;
    return self;
}

bool choose_series_length(const body *shape, const clip *clips, size_t count, size_t *length) {
    size_t channels = count_compared_channels(shape);
    *length = 0;
    if (shape->joint_count > 0 || channels == 0 || channels > MOST_SERIES_CHANNELS)
        return true;
    float *frame_counts = alloc_array(count, sizeof *frame_counts);
    if (!frame_counts)
        return false;
    for (size_t i = 0; i < count; i++)
        frame_counts[i] = (float)clips[i].frame_count;
    size_t most = MIN(LONGEST_SERIES, MOST_SERIES_VALUES / channels);
    *length = (size_t)clampf(quantile(frame_counts, count, 0.5), SHORTEST_SERIES, (float)most);
    free(frame_counts);
    return true;
}

static float *put_vector(float *to, vec3 value, float factor) {
    set_joint(to, 0, vec3_scale(value, factor));
    return to + 3;
}

/* The factors bring acceleration, velocity, rate and position to about one size. */
static void describe_point(const sensor *described, const float *channels, const path_point *at,
                           vec3 up, float *values) {
    vec3 push = vec3_scale(at->push, 0.2f), rate = vec3_scale(at->reading.rate, 0.5f);
    const vec3 parts[] = {push, at->velocity, rate};
    float *next = values;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        *next++ = vec3_dot(parts[i], up);
        *next++ = vec3_length(vec3_cross(parts[i], up));
    }
    *next++ = 3 * vec3_dot(at->position, up);

    const vec3 pairs[PRODUCTS / 2][2] = {{at->velocity, rate},
                                         {push, at->velocity},
                                         {push, rate},
                                         {rate, at->angle},
                                         {at->velocity, at->angle}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++, next += 2)
        level_product(pairs[i][0], pairs[i][1], up, next);

    memcpy(next, values, UPRIGHT * sizeof *next);
    sensor_reading felt = sensor_read(described, channels);
    quat back = quat_conjugate(at->attitude);
    next = put_vector(next + UPRIGHT, felt.acceleration, 1 / USUAL_ACCELERATION);
    next = put_vector(next, felt.rate, 1 / USUAL_RATE_OF_TURN);
    next = put_vector(next, quat_rotate(back, up), 1);
    put_vector(next, quat_rotate(back, at->velocity), 1);
}

/* One worker's. */
typedef struct summary_space {
    clip_space clip;
    float *sensed; /* [the longest clip's frames][SENSOR_VALUES] */
    float *frames; /* resampled: of the series, or of every sensor's level and worn values */
} summary_space;

typedef struct summary_job {
    const summary_layout *parts;
    const clip *clips;
    summary_space *spaces;
    float *summaries;
} summary_job;

static void copy_columns(const float *from, size_t from_width, size_t count, float *to,
                         size_t to_width) {
    for (size_t k = 0; k < VIEW_FRAMES; k++)
        memcpy(to + k * to_width, from + k * from_width, count * sizeof *to);
}

/* Fills values[VIEW_FRAMES][SENSOR_VALUES]. */
static void describe_sensor(const body *shape, const sensor *described, const clip *from,
                            interval active, const summary_space *space, float *values) {
    path_point *path = space->clip.path;
    vec3 up = trace_sensor(shape, described, from->frames, from->times, from->frame_count, path);
    for (size_t k = 0; k < from->frame_count; k++)
        describe_point(described, from->frames + k * shape->frame_width + 3 * shape->joint_count,
                       &path[k], up, space->sensed + k * SENSOR_VALUES);
    resample_part(space->sensed, from->times, from->frame_count, SENSOR_VALUES, active,
                  pose_sampling, values);
    for (size_t i = 0; i < COUNT_OF(block_widths); values += block_widths[i++]) {
        float block[VIEW_FRAMES * PRODUCTS];
        size_t width = block_widths[i];
        copy_columns(values, SENSOR_VALUES, width, block, width);
        centre_frames(block, width);
        scale_to_unit(block, width, LEAST_BLOCK);
        copy_columns(block, width, width, values, SENSOR_VALUES);
    }
}

static void put_sensors(const summary_layout *parts, const clip *from, interval active,
                        const summary_space *space, float *summary) {
    const sensors *all = &parts->body->sensors;
    size_t level_width = all->count * LEVEL_VALUES, worn_width = all->count * WORN_VALUES;
    float *level = space->frames, *worn = level + VIEW_FRAMES * level_width;
    float *values = worn + VIEW_FRAMES * worn_width;
    for (size_t i = 0; i < all->count; i++) {
        describe_sensor(parts->body, &all->items[i], from, active, space, values);
        copy_columns(values, SENSOR_VALUES, LEVEL_VALUES, level + i * LEVEL_VALUES, level_width);
        copy_columns(values + LEVEL_VALUES, SENSOR_VALUES, WORN_VALUES, worn + i * WORN_VALUES,
                     worn_width);
    }
    fold_columns((vectors){level, VIEW_FRAMES, level_width}, parts->level_columns,
                 summary + parts->level_at);
    if (parts->worn_columns > 0)
        fold_columns((vectors){worn, VIEW_FRAMES, worn_width}, parts->worn_columns,
                     summary + parts->worn_at);
}

/* It is smoothed only as far as dropping frames needs. */
static void put_series(const summary_layout *parts, const clip *from, interval part, float *frames,
                       float *series) {
    const body *shape = parts->body;
    size_t length = parts->series_length, width = shape->frame_width;
    double kept = (double)length * clip_duration(from) /
                  ((double)from->frame_count * (part.end - part.start));
    sampling how = {.length = length, .sigma_steps = kept < 1 ? 0.5 * sqrt(1 - kept * kept) : 0};
    resample_part(from->frames, from->times, from->frame_count, width, part, how, frames);
    float *poses = frames + length * width;
    body_normalise(shape, frames, length, poses);
    for (size_t channel = 0; channel < width; channel++)
        for (size_t k = 0; shape->weights[channel] > 0 && k < length; k++)
            *series++ = poses[k * width + channel];
}

/* A sensor waits for its gesture, but in a plain series the quiet ends may be the message. */
static void summarise_clip(void *context, size_t index, size_t worker) {
    const summary_job *job = context;
    const summary_layout *parts = job->parts;
    const summary_space *space = &job->spaces[worker];
    const clip *recorded = &job->clips[index];
    float *summary = job->summaries + index * parts->width;
    clip compared = clip_as_compared(parts->body, recorded, &space->clip);
    interval part = clip_pose(parts->body, &compared, pose_sampling, &space->clip, summary);
    if (parts->level_columns > 0)
        put_sensors(parts, recorded, part, space, summary);
    else
        part = clip_interval(recorded);
    if (parts->series_length > 0)
        put_series(parts, &compared, part, space->frames, summary + parts->series_at);
}

static bool make_space(summary_space *self, const summary_layout *parts, const clip *clips,
                       size_t count) {
    const body *shape = parts->body;
    size_t sensed_frames = shape->sensors.count > 0 ? longest_clip(clips, count) : 0;
    self->sensed = alloc_array(sensed_frames, SENSOR_VALUES * sizeof(float));
    self->frames = alloc_array(MAX((shape->sensors.count + 1) * VIEW_FRAMES * SENSOR_VALUES,
                                   2 * parts->series_length * shape->frame_width),
                               sizeof(float));
    return clip_space_init(&self->clip, shape, clips, count, pose_sampling) && self->sensed &&
           self->frames;
}

float *summarise(const summary_layout *parts, const clip *clips, size_t count, pool *workers) {
    size_t worker_count = pool_workers(workers);
    summary_job job = {parts, clips, alloc_array(worker_count, sizeof *job.spaces),
                       alloc_array(count, parts->width * sizeof(float))};
    bool allocated = job.spaces && job.summaries;
    for (size_t i = 0; allocated && i < worker_count; i++)
        allocated = make_space(&job.spaces[i], parts, clips, count);
    if (allocated)
        pool_run(workers, count, summarise_clip, &job);
    for (size_t i = 0; job.spaces && i < worker_count; i++) {
        clip_space_release(&job.spaces[i].clip);
        free(job.spaces[i].sensed);
        free(job.spaces[i].frames);
    }
    free(job.spaces);
    if (allocated)
        return job.summaries;
    free(job.summaries);
    return NULL;
}
