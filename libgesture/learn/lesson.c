#include "libgesture/learn/lesson.h"

#include "common/memory.h"
#include "common/random.h"
#include "libgesture/learn/algebra.h"

#include <string.h>

airbend_status lesson_progress(const lesson *self, size_t done, size_t total, airbend_error *error) {
    const gesture_train_options *options = self->options;
    if (options->progress && options->progress(options->user, done, total))
        return fail_canceled(error);
    return AIRBEND_OK;
}

typedef struct turn {
    size_t round, index;
} turn;

static int compare_turns(const void *first, const void *second) {
    const turn *a = first, *b = second;
    if (a->round != b->round)
        return a->round < b->round ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

size_t *lesson_fair_order(const lesson *self) {
    size_t count = self->clip_count;
    size_t *ordered = alloc_array(count, sizeof *ordered);
    turn *turns = alloc_array(count, sizeof *turns);
    size_t *rounds = alloc_array(self->class_count, sizeof *rounds);
    if (ordered && turns && rounds) {
        rng random = {self->options->seed};
        for (size_t i = 0; i < count; i++) {
            size_t other = rng_below(&random, i + 1);
            turns[i] = turns[other];
            turns[other].index = i;
        }
        for (size_t i = 0; i < count; i++)
            turns[i].round = rounds[self->clips[turns[i].index].class_index]++;
        qsort(turns, count, sizeof *turns, compare_turns);
        for (size_t i = 0; i < count; i++)
            ordered[i] = turns[i].index;
    } else {
        free(ordered);
        ordered = NULL;
    }
    free(turns);
    free(rounds);
    return ordered;
}

clip *lesson_pick(const lesson *self, const size_t *listed, size_t count) {
    clip *picked = alloc_array(count, sizeof *picked);
    for (size_t i = 0; picked && i < count; i++)
        picked[i] = self->clips[listed[i]];
    return picked;
}

airbend_status lesson_shared_length(const lesson *self, size_t *length, airbend_error *error) {
    float *durations = alloc_array(self->clip_count, sizeof *durations);
    if (!durations)
        return fail_memory(error);
    for (size_t i = 0; i < self->clip_count; i++)
        durations[i] = (float)clip_duration(&self->clips[i]);
    *length = (size_t)clampf(30 * quantile(durations, self->clip_count, 0.5) + 1.5f, 16, 64);
    free(durations);
    return AIRBEND_OK;
}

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

/* Adds the frames' value at a time, which may lie past either end. *cursor is a frame near it. */
static void add_sample(const float *frames, const double *times, size_t count, size_t width,
                       double time, float weight, size_t *cursor, float *sum) {
    while (*cursor > 0 && times[*cursor] > time)
        --*cursor;
    while (*cursor + 2 < count && times[*cursor + 1] < time)
        ++*cursor;
    double span = times[*cursor + 1] - times[*cursor];
    float share = span > 0 ? clampf((float)((time - times[*cursor]) / span), 0, 1) : 0;
    const float *before = frames + *cursor * width, *after = before + width;
    /* Measured from the first frame, so that what never moves stays exactly still. */
    for (size_t i = 0; i < width; i++)
        sum[i] += weight * (before[i] - frames[i] + share * (after[i] - before[i]));
}

void resample(const float *frames, const double *times, size_t count, size_t width, sampling how,
              float *resampled) {
    enum { SIGMAS = 3, LEAST_TAPS = 2 * SIGMAS, MOST_TAPS = 4096 };
    double duration = times[count - 1] - times[0], step = duration / (double)(how.length - 1);
    double sigma = duration > 0 ? how.sigma_seconds + how.sigma_steps * step : 0;
    double frames_in_radius = sigma > 0 ? SIGMAS * sigma * (double)count / duration : 0;
    int taps = sigma > 0 ? (int)fmin(fmax(frames_in_radius + 1, LEAST_TAPS), MOST_TAPS) : 0;
    size_t cursor = 0;
    for (size_t k = 0; k < how.length; k++) {
        float *sum = memset(resampled + k * width, 0, width * sizeof *sum), total = 0;
        for (int tap = -taps; tap <= taps; tap++) {
            double offset = taps > 0 ? (double)(SIGMAS * tap) / taps : 0;
            float weight = expf((float)(-0.5 * offset * offset));
            add_sample(frames, times, count, width, times[0] + (double)k * step + offset * sigma,
                       weight, &cursor, sum);
            total += weight;
        }
        for (size_t i = 0; i < width; i++)
            sum[i] = frames[i] + sum[i] / total;
    }
}

typedef struct posing {
    const body *body;
    const clip *clips;
    sampling how;
    float *scratch, *poses;
} posing;

static void pose_clip(void *context, size_t index, size_t worker) {
    const posing *job = context;
    const clip *from = &job->clips[index];
    size_t length = job->how.length, width = job->body->frame_width;
    float *frames = job->scratch + worker * length * width;
    resample(from->frames, from->times, from->frame_count, width, job->how, frames);
    body_normalise_clip(job->body, frames, length,
                        job->poses + index * length * job->body->pose_width);
}

float *clip_poses(const body *target, const clip *clips, size_t count, sampling how, pool *workers) {
    size_t worker_count = workers ? pool_workers(workers) : 1;
    posing job = {target, clips, how,
                  alloc_array(worker_count * how.length, target->frame_width * sizeof(float)),
                  alloc_array(count * how.length, target->pose_width * sizeof(float))};
    if (job.scratch && job.poses) {
        pool_run(workers, count, pose_clip, &job);
    } else {
        free(job.poses);
        job.poses = NULL;
    }
    free(job.scratch);
    return job.poses;
}

void differentiate(const float *frames, size_t length, size_t width, float *velocities) {
    for (size_t k = 0; k < length; k++) {
        size_t before = k > 0 ? k - 1 : k, after = k + 1 < length ? k + 1 : k;
        float scale = 1 / (float)(after - before);
        for (size_t i = 0; i < width; i++)
            velocities[k * width + i] = (frames[after * width + i] - frames[before * width + i]) * scale;
    }
}
