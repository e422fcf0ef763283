/* Builds a blend space: draws nearly convex weights, and measures their blends. */
#include "common/error.h"
#include "common/math/random.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/os/pool.h"
#include "libmocap/blend/mixer.h"
#include "libmocap/blend/space.h"

#include <string.h>

enum { BATCH = 128 };
static const float BOX_MARGIN = 0.1f; /* of the examples' range, on each side */

typedef struct workbench {
    mocap_mixer *mixer;
    mocap_clip *blend;
    float *weights;
    airbend_status status;
    airbend_error error;
} workbench;

typedef struct sampler {
    mocap_blend_space *space;
    pool *threads;
    workbench *benches; /* per worker */
    size_t first;       /* of the batch */
} sampler;

static airbend_status blend_sample(const mocap_blend_space *space, size_t sample, workbench *bench,
                                   airbend_error *error) {
    const mocap_registration *table = space->registration;
    if (!bench->mixer) {
        TRY(mocap_mixer_create(table, &bench->mixer, error));
        TRY(clip_new_like(table->body.skeleton, &bench->blend, error));
        bench->weights = alloc_array(table->example_count, sizeof *bench->weights);
    }
    if (!bench->weights)
        return fail_memory(error);
    memset(bench->weights, 0, table->example_count * sizeof *bench->weights);
    space_add_weights(space, sample, 1, bench->weights);
    TRY(mixer_record(bench->mixer, &(weight_keys){bench->weights, 1, 0, 0}, bench->blend, 0,
                     error));
    return clip_finish(bench->blend, error);
}

static void measure_sample(void *context, size_t index, size_t worker) {
    sampler *self = context;
    workbench *bench = &self->benches[worker];
    size_t sample = self->first + index;
    if (bench->status == AIRBEND_OK)
        bench->status = blend_sample(self->space, sample, bench, &bench->error);
    if (bench->status == AIRBEND_OK)
        bench->status = space_measure(self->space, bench->blend, space_sample(self->space, sample),
                                      &bench->error);
}

/* Measures the samples from the space's count up to `end`. */
static airbend_status measure_until(sampler *self, size_t end, size_t total, airbend_error *error) {
    mocap_blend_space *space = self->space;
    while (space->sample_count < end) {
        size_t count = MIN(end - space->sample_count, BATCH);
        self->first = space->sample_count;
        pool_run(self->threads, count, measure_sample, self);
        for (size_t i = 0; i < pool_workers(self->threads); i++)
            if (self->benches[i].status != AIRBEND_OK)
                return fail(error, self->benches[i].status, "%s", self->benches[i].error.message);
        space->sample_count += count;
        if (space->options.progress &&
            space->options.progress(space->options.user, space->sample_count, total))
            return fail_canceled(error);
    }
    space_find_ranges(space);
    return AIRBEND_OK;
}

static airbend_status choose_joint(sampler *self, mocap_parameter parameter, airbend_error *error) {
    static const role ends[] = {ROLE_RIGHT_WRIST, ROLE_LEFT_WRIST, ROLE_RIGHT_ANKLE,
                                ROLE_LEFT_ANKLE};
    mocap_blend_space *space = self->space;
    const shared_skeleton *body = &space->registration->body;
    const char *name = space->options.reach_joint;
    if (name) {
        space->reach_joint = mocap_clip_find_joint(body->skeleton, name);
        return space->reach_joint == NO_JOINT
                   ? fail(error, AIRBEND_EINVAL, "there is no joint '%.100s' to measure", name)
                   : AIRBEND_OK;
    }
    size_t count = is_reach(parameter) ? 2 : COUNT_OF(ends);
    float efforts[COUNT_OF(ends)] = {0}, most = -INFINITY;
    for (size_t example = 0; example < space->registration->example_count; example++) {
        TRY(blend_sample(space, example, self->benches, error));
        for (size_t end = 0; end < count; end++) {
            int32_t joint = clip_find_role(body->skeleton, ends[end]);
            efforts[end] += joint == NO_JOINT
                                ? -INFINITY
                                : measure_effort(body, self->benches->blend, parameter, joint);
        }
    }
    for (size_t end = 0; end < count; end++)
        if (efforts[end] > most) {
            most = efforts[end];
            space->reach_joint = clip_find_role(body->skeleton, ends[end]);
        }
    return space->reach_joint == NO_JOINT
               ? fail(error, AIRBEND_EINVAL,
                      "these joints' names show no wrists: name the joint to measure")
               : AIRBEND_OK;
}

/* Chooses examples round a random point. Each is the one that brings their middle nearest to it:
 * simply taking the nearest would never bridge a gap between two clusters. */
static void draw_members(const mocap_blend_space *space, rng *random, uint32_t *members) {
    point middle, aim;
    for (size_t d = 0; d < space->dimensions; d++)
        aim.at[d] = middle.at[d] =
            space->low.at[d] +
            (space->high.at[d] - space->low.at[d]) * rng_range(random, -BOX_MARGIN, 1 + BOX_MARGIN);
    bool taken[MOCAP_MAX_BLEND_CLIPS] = {0};
    for (size_t i = 0; i < space->width; i++) {
        float nearest = NAN;
        for (uint32_t example = 0; example < space->registration->example_count; example++) {
            float distance = space_distance(space, aim.at, space_sample(space, example));
            if (!taken[example] && !(distance >= nearest)) {
                nearest = distance;
                members[i] = example;
            }
        }
        taken[members[i]] = true;
        for (size_t d = 0; d < space->dimensions; d++)
            aim.at[d] += middle.at[d] - space_sample(space, members[i])[d];
    }
}

/* Evenly over the weights that add up to 1 and are each at least a little below 0. */
static void draw_weights(size_t width, rng *random, float *weights) {
    float sum = 0, below = EXTRAPOLATION / (float)(width - 1);
    for (size_t i = 0; i < width; i++)
        sum += weights[i] = 1e-6f - (float)log(1 - rng_unit(random));
    for (size_t i = 0; i < width; i++)
        weights[i] = weights[i] / sum * (1 + (float)width * below) - below;
}

static airbend_status fill(sampler *self, airbend_error *error) {
    mocap_blend_space *space = self->space;
    size_t examples = space->registration->example_count, width = space->width;
    size_t total = examples + (examples > 1 ? space->options.samples : 0);
    TRY(pool_create(&space->options.threads, &self->threads, error));
    self->benches = alloc_array(pool_workers(self->threads), sizeof *self->benches);
    space->values = alloc_array(total * space->dimensions, sizeof *space->values);
    space->members = alloc_array(total * width, sizeof *space->members);
    space->weights = alloc_array(total * width, sizeof *space->weights);
    if (!self->benches || !space->values || !space->members || !space->weights)
        return fail_memory(error);
    for (uint32_t example = 0; example < examples; example++) {
        space->members[example * width] = example;
        space->weights[example * width] = 1;
    }
    mocap_parameter chooser = PARAMETER_COUNT;
    for (size_t i = 0; i < space->options.parameter_count; i++)
        if (has_joint(space->parameters[i]))
            chooser = MIN(chooser, space->parameters[i]);
    if (chooser < PARAMETER_COUNT)
        TRY(choose_joint(self, chooser, error));
    TRY(measure_until(self, examples, total, error));
    rng random = {space->options.seed};
    for (size_t sample = examples; sample < total; sample++) {
        draw_members(space, &random, space->members + sample * width);
        draw_weights(width, &random, space->weights + sample * width);
    }
    return measure_until(self, total, total, error);
}

airbend_status mocap_blend_space_create(const mocap_registration *registration,
                                        const mocap_blend_space_options *options,
                                        mocap_blend_space **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    sampler self = {0};
    airbend_status status = space_new(options, &self.space, error);
    if (status == AIRBEND_OK) {
        const mocap_blend_space_options *chosen = &self.space->options;
        self.space->registration = registration;
        status = space_set_parameters(self.space, chosen->parameters,
                                      chosen->parameters ? chosen->parameter_count : 0, error);
    }
    if (status == AIRBEND_OK)
        status = fill(&self, error);
    for (size_t i = 0; self.benches && i < pool_workers(self.threads); i++) {
        mocap_mixer_free(self.benches[i].mixer);
        mocap_clip_free(self.benches[i].blend);
        free(self.benches[i].weights);
    }
    free(self.benches);
    pool_free(self.threads);
    *out = status == AIRBEND_OK ? self.space : NULL;
    if (status != AIRBEND_OK)
        mocap_blend_space_free(self.space);
    return status;
}
