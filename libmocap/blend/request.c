/* Answers requests: interpolates the nearest samples' weights, then measures and corrects. */
#include "common/error.h"
#include "common/math/solve.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "libmocap/blend/space.h"

#include <string.h>

enum { NEIGHBOURS = 10 };
/* In ranges: near enough to stop correcting, and far enough to warn of. */
static const float CLOSE_ENOUGH = 0.002f, MISSED = 0.02f;
/* The most that a corrected blend's negative weights may add up to. */
static const float MOST_NEGATIVE = 2 * EXTRAPOLATION;
static const double RIDGE = 1e-5; /* keeps a step finite where no example has any effect */

typedef struct neighbours {
    size_t count, samples[NEIGHBOURS];
    float distances[NEIGHBOURS]; /* squared, rising */
} neighbours;

/* No blend is known to go beyond the samples. */
static point within_reach(const mocap_blend_space *self, const float *target) {
    point goal = {0};
    for (size_t d = 0; d < self->dimensions; d++)
        goal.at[d] = clampf(target[d], self->lowest.at[d], self->highest.at[d]);
    return goal;
}

static neighbours find_neighbours(const mocap_blend_space *self, const point *goal) {
    neighbours found = {0};
    for (size_t sample = 0; sample < self->sample_count; sample++) {
        float distance = space_distance(self, goal->at, space_sample(self, sample));
        if (found.count == NEIGHBOURS && distance >= found.distances[NEIGHBOURS - 1])
            continue;
        size_t place = found.count < NEIGHBOURS ? found.count++ : NEIGHBOURS - 1;
        for (; place > 0 && found.distances[place - 1] > distance; place--) {
            found.distances[place] = found.distances[place - 1];
            found.samples[place] = found.samples[place - 1];
        }
        found.distances[place] = distance;
        found.samples[place] = sample;
    }
    return found;
}

/* Each counts by 1/D - 1/Dk, which fades it out before another takes its place. */
static void interpolate(const mocap_blend_space *self, const neighbours *near, float *weights) {
    float parts[NEIGHBOURS], sum = 0;
    float fade = near->count < NEIGHBOURS ? 0 : 1 / sqrtf(near->distances[NEIGHBOURS - 1]);
    for (size_t i = 0; i < near->count; i++)
        sum += parts[i] = 1 / sqrtf(near->distances[i]) - fade;
    memset(weights, 0, self->registration->example_count * sizeof *weights);
    if (!isnormal(sum)) { /* an exact hit, or a tie */
        space_add_weights(self, near->samples[0], 1, weights);
        return;
    }
    for (size_t i = 0; i < near->count; i++)
        space_add_weights(self, near->samples[i], parts[i] / sum, weights);
}

void mocap_blend_space_weights(const mocap_blend_space *space, const float *target,
                               float *weights) {
    USE_DEFAULT_FLOATS;
    point goal = within_reach(space, target);
    neighbours near = find_neighbours(space, &goal);
    interpolate(space, &near, weights);
}

typedef struct attempt {
    float weights[MOCAP_MAX_BLEND_CLIPS];
    point values;
    float miss; /* squared, in ranges */
    mocap_clip *blend;
} attempt;

/* Examples that are already in the blend are the first to be moved. */
static double mobility(float weight, size_t count) {
    return (weight > 0 ? weight : 0) + 0.02 / (double)count;
}

/* A linear model of the parameters, in ranges: each example's effect per unit of its weight. */
typedef struct model {
    size_t count, size;
    point *effects;
} model;

/* What a search works in, which is too large for a host's stack. */
typedef struct workspace {
    attempt best, next, from;
    float change[MOCAP_MAX_BLEND_CLIPS];
    point effects[]; /* per example */
} workspace;

static void model_start(model *self, const mocap_blend_space *space) {
    self->count = space->registration->example_count;
    self->size = space->dimensions;
    for (size_t i = 0; i < self->count; i++)
        for (size_t d = 0; d < self->size; d++)
            self->effects[i].at[d] =
                (space_sample(space, i)[d] - space->low.at[d]) * space->scale.at[d];
}

/* Broyden's update: the least change to the model that explains the step between two attempts. */
static void model_learn(model *self, const point *scale, const attempt *from, const attempt *to) {
    float length = 1e-8f;
    for (size_t i = 0; i < self->count; i++)
        length += (to->weights[i] - from->weights[i]) * (to->weights[i] - from->weights[i]);
    for (size_t d = 0; d < self->size; d++) {
        float surprise = (to->values.at[d] - from->values.at[d]) * scale->at[d];
        for (size_t i = 0; i < self->count; i++)
            surprise -= self->effects[i].at[d] * (to->weights[i] - from->weights[i]);
        for (size_t i = 0; i < self->count; i++)
            self->effects[i].at[d] += surprise * (to->weights[i] - from->weights[i]) / length;
    }
}

/* The least change in weights that the model says would close the gap. */
static void model_plan(const model *self, const point *scale, const attempt *from,
                       const point *goal, float *change) {
    size_t count = self->count, size = self->size;
    double mean[MOST_DIMENSIONS] = {0}, total = 0;
    double system[MOST_DIMENSIONS][MOST_DIMENSIONS] = {0}, gaps[MOST_DIMENSIONS];
    for (size_t i = 0; i < count; i++)
        total += mobility(from->weights[i], count);
    for (size_t i = 0; i < count; i++)
        for (size_t d = 0; d < size; d++)
            mean[d] += mobility(from->weights[i], count) / total * self->effects[i].at[d];
    for (size_t a = 0; a < size; a++) {
        for (size_t i = 0; i < count; i++)
            for (size_t b = 0; b <= a; b++)
                system[a][b] += mobility(from->weights[i], count) *
                                (self->effects[i].at[a] - mean[a]) *
                                (self->effects[i].at[b] - mean[b]);
        system[a][a] += RIDGE;
        gaps[a] = (goal->at[a] - from->values.at[a]) * scale->at[a];
    }
    cholesky_factor((double *)system, size, MOST_DIMENSIONS, RIDGE / 2);
    cholesky_solve((double *)system, size, MOST_DIMENSIONS, gaps);
    for (size_t i = 0; i < count; i++) {
        double along = 0;
        for (size_t d = 0; d < size; d++)
            along += (self->effects[i].at[d] - mean[d]) * gaps[d];
        change[i] = (float)(along * mobility(from->weights[i], count));
    }
}

/* Takes as much of the change, up to `part`, as keeps the weights nearly convex. */
static void apply_change(size_t count, const float *from, const float *change, float part,
                         float *to) {
    for (int tries = 0; tries < 32; tries++) {
        float negative = 0;
        for (size_t i = 0; i < count; i++) {
            to[i] = from[i] + part * change[i];
            negative -= to[i] >= 0 ? 0 : to[i];
        }
        if (negative <= MOST_NEGATIVE)
            return;
        part *= 0.7f;
    }
    memcpy(to, from, count * sizeof *to);
}

/* Blends and measures `next`, and keeps it as the best if it is. */
static airbend_status try_weights(const mocap_blend_space *self, const point *goal, attempt *next,
                                  attempt *best, airbend_error *error) {
    TRY(mocap_registration_blend(self->registration, next->weights, 1, &next->blend, error));
    airbend_status status = space_measure(self, next->blend, next->values.at, error);
    next->miss = space_distance(self, goal->at, next->values.at);
    bool better = !best->blend || next->miss < best->miss;
    mocap_clip_free(better ? best->blend : next->blend);
    if (better)
        *best = *next;
    return status;
}

static airbend_status search(const mocap_blend_space *self, const point *goal, workspace *work,
                             airbend_error *error) {
    neighbours near = find_neighbours(self, goal);
    attempt *best = &work->best, *next = &work->next, *from = &work->from;
    interpolate(self, &near, next->weights);
    TRY(try_weights(self, goal, next, best, error));
    size_t tries = self->options.corrections;
    /* A mix of distant weights can do quite another thing than any of them did alone. */
    if (tries > 0 && best->miss > MISSED * MISSED && near.distances[0] < best->miss) {
        memset(next->weights, 0, sizeof next->weights);
        space_add_weights(self, near.samples[0], 1, next->weights);
        TRY(try_weights(self, goal, next, best, error));
        tries--;
    }
    model linear = {.effects = work->effects};
    model_start(&linear, self);
    for (float part = 1; tries > 0 && best->miss > CLOSE_ENOUGH * CLOSE_ENOUGH; tries--) {
        *from = *best;
        model_plan(&linear, &self->scale, from, goal, work->change);
        apply_change(linear.count, from->weights, work->change, part, next->weights);
        TRY(try_weights(self, goal, next, best, error));
        model_learn(&linear, &self->scale, from, next);
        part = next->miss < from->miss ? 1 : part * 0.7f;
    }
    return AIRBEND_OK;
}

static void warn_of_range(const mocap_blend_space *self, const float *target, const point *got) {
    warning_sink sink = {self->options.warn, self->options.user};
    bool warned = false;
    for (size_t d = 0; d < self->dimensions; d++) {
        float slack = MISSED / 4 / self->scale.at[d];
        if (target[d] >= self->low.at[d] - slack && target[d] <= self->high.at[d] + slack)
            continue;
        warn_at(
            sink, NULL, 0,
            "%s %.5g is outside the examples' range of %.5g to %.5g; the nearest blend gives %.5g",
            self->labels[d], target[d], self->low.at[d], self->high.at[d], got->at[d]);
        warned = true;
    }
    for (size_t d = 0; !warned && d < self->dimensions; d++)
        if (fabsf(target[d] - got->at[d]) * self->scale.at[d] > MISSED)
            warn_at(sink, NULL, 0,
                    "%s %.5g is outside the range that blends were found to reach%s; the nearest "
                    "gives %.5g",
                    self->labels[d], target[d],
                    self->dimensions > 1 ? " with the other values" : "", got->at[d]);
}

airbend_status mocap_blend_space_request(const mocap_blend_space *space, const float *target,
                                         float *reached, float *weights, mocap_clip **out,
                                         airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    for (size_t d = 0; d < space->dimensions; d++)
        if (!isfinite(target[d]))
            return fail(error, AIRBEND_EINVAL, "the target for %s is not finite", space->labels[d]);
    point goal = within_reach(space, target);
    size_t count = space->registration->example_count;
    workspace *work = alloc_array(1, sizeof *work + count * sizeof *work->effects);
    if (!work)
        return fail_memory(error);
    const attempt *best = &work->best;
    airbend_status status = search(space, &goal, work, error);
    if (status == AIRBEND_OK) {
        warn_of_range(space, target, &best->values);
        if (reached)
            memcpy(reached, best->values.at, space->dimensions * sizeof *reached);
        if (weights)
            memcpy(weights, best->weights, count * sizeof *weights);
        *out = best->blend;
    } else {
        mocap_clip_free(best->blend);
    }
    free(work);
    return status;
}
