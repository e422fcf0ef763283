#include "libgesture/learn/clip.h"

#include "common/memory.h"
#include "libgesture/learn/algebra.h"

#include <string.h>

/* Waiting ends once the pose has gone this share of the farthest that it goes. */
#define IDLE_SHARE 0.1f
#define LEAST_DEPARTURE 1e-3f /* body units; less is rounding */
/* Of the waiting at each end, this share of the movement's length is kept. */
#define IDLE_KEPT 0.3

void sampling_save(sampling how, archive_writer *writer) {
    archive_put_u32(writer, (uint32_t)how.length);
    archive_put_double(writer, how.sigma_seconds);
}

bool sampling_load(sampling *how, archive_reader *reader) {
    enum { MOST_LENGTH = 1024 };
    *how = (sampling){.length = archive_get_u32(reader)};
    how->sigma_seconds = archive_get_double(reader);
    return archive_require(reader, how->length >= 2 && how->length <= MOST_LENGTH &&
                                       how->sigma_seconds >= 0 &&
                                       how->sigma_seconds <= MOST_SMOOTHING);
}

/* A weighted sum of frames, built from samples at rising times. Each sample's weight goes to the
 * two frames around it, and a frame is added once all of its weight is known. */
typedef struct frame_sum {
    const float *frames;
    const double *times;
    size_t count, width;
    size_t before;    /* the frame at or before the latest sample */
    float pending[2]; /* for that frame and the next */
    float *sum;
} frame_sum;

static void frame_sum_advance(frame_sum *self) {
    add_scaled(self->sum, self->frames + self->before * self->width, self->pending[0], self->width);
    self->pending[0] = self->pending[1];
    self->pending[1] = 0;
    self->before++;
}

/* Times past either end take that end's frame. */
static void frame_sum_sample(frame_sum *self, double time, float weight) {
    while (self->before + 2 < self->count && self->times[self->before + 1] < time)
        frame_sum_advance(self);
    double start = self->times[self->before], span = self->times[self->before + 1] - start;
    float share = span > 0 ? clampf((float)((time - start) / span), 0, 1) : 0;
    self->pending[0] += weight * (1 - share);
    self->pending[1] += weight * share;
}

void resample_part(const float *frames, const double *times, size_t count, size_t width,
                   interval part, sampling how, float *resampled) {
    enum { SIGMAS = 3, LEAST_TAPS = 2 * SIGMAS, MOST_TAPS = 1024 };
    double duration = times[count - 1] - times[0];
    double step = (part.end - part.start) / (double)(how.length - 1);
    double sigma = duration > 0 ? how.sigma_seconds + how.sigma_steps * step : 0;
    double frames_in_radius = sigma > 0 ? SIGMAS * sigma * (double)count / duration : 0;
    int taps = sigma > 0 ? (int)fmin(fmax(frames_in_radius + 1, LEAST_TAPS), MOST_TAPS) : 0;
    double spacing = taps > 0 ? (double)SIGMAS / taps : 0; /* in sigmas */
    float weights[MOST_TAPS + 1], total = 0;
    for (int tap = 0; tap <= taps; tap++) {
        weights[tap] = expf((float)(-0.5 * tap * spacing * tap * spacing));
        total += tap > 0 ? 2 * weights[tap] : weights[tap];
    }

    size_t first = 0;
    for (size_t k = 0; k < how.length; k++) {
        double middle = part.start + (double)k * step;
        while (first + 2 < count && times[first + 1] < middle - SIGMAS * sigma)
            first++;
        frame_sum mix = {frames, times, count, width, first, .sum = resampled + k * width};
        memset(mix.sum, 0, width * sizeof *mix.sum);
        for (int tap = -taps; tap <= taps; tap++)
            frame_sum_sample(&mix, middle + tap * spacing * sigma, weights[abs(tap)] / total);
        frame_sum_advance(&mix);
        frame_sum_advance(&mix);
    }
}

void resample(const float *frames, const double *times, size_t count, size_t width, sampling how,
              float *resampled) {
    resample_part(frames, times, count, width, (interval){times[0], times[count - 1]}, how,
                  resampled);
}

/* The steps that pass, from one end, before the pose has left where it was waiting. */
static double idle_steps(const float *end, ptrdiff_t stride, size_t width, size_t steps) {
    float farthest = 0, previous = 0;
    for (size_t k = 1; k <= steps; k++)
        farthest = fmaxf(farthest, squared_distance(end, end + (ptrdiff_t)k * stride, width));
    float limit = fmaxf(IDLE_SHARE * sqrtf(farthest), LEAST_DEPARTURE);
    for (size_t k = 1; k <= steps; k++) {
        float distance = sqrtf(squared_distance(end, end + (ptrdiff_t)k * stride, width));
        if (distance > limit)
            return (double)(k - 1) + (limit - previous) / (distance - previous);
        previous = distance;
    }
    return 0;
}

/* A clip less the waiting at either end, given its poses from end to end. */
static interval active_part(const clip *whole, const float *poses, size_t length, size_t width) {
    size_t steps = length - 1;
    double before = idle_steps(poses, (ptrdiff_t)width, width, steps);
    double after = idle_steps(poses + steps * width, -(ptrdiff_t)width, width, steps);
    double step = clip_duration(whole) / (double)steps;
    double margin = IDLE_KEPT * ((double)steps - before - after);
    return (interval){whole->times[0] + fmax(before - margin, 0) * step,
                      whole->times[whole->frame_count - 1] - fmax(after - margin, 0) * step};
}

size_t longest_clip(const clip *clips, size_t count) {
    size_t longest = 0;
    for (size_t i = 0; i < count; i++)
        longest = MAX(longest, clips[i].frame_count);
    return longest;
}

bool clip_space_init(clip_space *self, const body *shape, const clip *clips, size_t count,
                     sampling how) {
    size_t traced = shape->sensors.count > 0 ? longest_clip(clips, count) : 0;
    size_t frame_size = shape->frame_width * sizeof(float);
    *self =
        (clip_space){alloc_array(how.length, frame_size), alloc_array(traced, sizeof *self->path),
                     alloc_array(shape->sensors.any_orientation ? traced : 0, frame_size)};
    return self->resampled && self->path && self->level_frames;
}

void clip_space_release(clip_space *self) {
    free(self->resampled);
    free(self->path);
    free(self->level_frames);
}

clip clip_as_compared(const body *shape, const clip *recorded, const clip_space *space) {
    clip compared = *recorded;
    const sensors *all = &shape->sensors;
    if (!all->any_orientation)
        return compared;
    size_t count = recorded->frame_count, width = shape->frame_width;
    compared.frames = memcpy(space->level_frames, recorded->frames, count * width * sizeof(float));
    for (const sensor *next = all->items; next < all->items + all->count; next++) {
        vec3 up = trace_sensor(shape, next, recorded->frames, recorded->times, count, space->path);
        for (size_t k = 0; k < count; k++)
            sensor_put_level(next, space->path[k].reading, up,
                             space->level_frames + k * width + 3 * shape->joint_count);
    }
    return compared;
}

static void pose_part(const body *shape, const clip *from, interval part, sampling how,
                      float *frames, float *poses) {
    resample_part(from->frames, from->times, from->frame_count, shape->frame_width, part, how,
                  frames);
    body_normalise(shape, frames, how.length, poses);
}

interval clip_pose(const body *shape, const clip *compared, sampling how, const clip_space *space,
                   float *poses) {
    interval part = clip_interval(compared);
    pose_part(shape, compared, part, how, space->resampled, poses);
    if (how.trims) {
        part = active_part(compared, poses, how.length, shape->pose_width);
        pose_part(shape, compared, part, how, space->resampled, poses);
    }
    return part;
}

typedef struct pose_job {
    const body *body;
    const clip *clips;
    sampling how;
    clip_space *spaces;
    float *poses;
} pose_job;

static void pose_clip(void *context, size_t index, size_t worker) {
    const pose_job *job = context;
    const clip_space *space = &job->spaces[worker];
    const clip *recorded = &job->clips[index];
    clip compared = job->how.as_worn ? *recorded : clip_as_compared(job->body, recorded, space);
    clip_pose(job->body, &compared, job->how, space,
              job->poses + index * job->how.length * job->body->pose_width);
}

float *clip_poses(const body *target, const clip *clips, size_t count, sampling how,
                  pool *workers) {
    size_t worker_count = pool_workers(workers);
    pose_job job = {target, clips, how, alloc_array(worker_count, sizeof *job.spaces),
                    alloc_array(count * how.length, target->pose_width * sizeof(float))};
    bool allocated = job.spaces && job.poses;
    for (size_t i = 0; allocated && i < worker_count; i++)
        allocated = clip_space_init(&job.spaces[i], target, clips, count, how);
    if (allocated)
        pool_run(workers, count, pose_clip, &job);
    for (size_t i = 0; job.spaces && i < worker_count; i++)
        clip_space_release(&job.spaces[i]);
    free(job.spaces);
    if (allocated)
        return job.poses;
    free(job.poses);
    return NULL;
}

void differentiate(const float *frames, size_t length, size_t width, float *velocities) {
    for (size_t k = 0; k < length; k++) {
        size_t before = k > 0 ? k - 1 : k, after = k + 1 < length ? k + 1 : k;
        float scale = 1 / (float)(after - before);
        for (size_t i = 0; i < width; i++)
            velocities[k * width + i] =
                (frames[after * width + i] - frames[before * width + i]) * scale;
    }
}
