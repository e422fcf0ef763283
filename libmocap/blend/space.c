/* A blend space's parameters, ranges and lifetime. */
#include "libmocap/blend/space.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/sized.h"

/* Examples that differ by less than this, in leg lengths, radians or seconds, count as differing by
 * it. */
static const float LEAST_RANGE = 0.01f;

static const mocap_blend_space_options DEFAULTS = {
    .struct_size = sizeof DEFAULTS, .samples = 1000, .corrections = 8};

void mocap_blend_space_options_init(mocap_blend_space_options *options, size_t size) {
    sized_export(options, size, &DEFAULTS, sizeof DEFAULTS);
}

airbend_status space_new(const mocap_blend_space_options *options, mocap_blend_space **out,
                         airbend_error *error) {
    mocap_blend_space *self = *out = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    self->options = DEFAULTS;
    self->reach_joint = NO_JOINT;
    TRY(sized_import(&self->options, sizeof self->options, options, "mocap_blend_space_options",
                     error));
    if (!self->options.measure != !self->options.measure_count)
        return fail(error, AIRBEND_EINVAL, "measure and measure_count go together");
    if (self->options.samples > MOCAP_MAX_SPACE_SAMPLES)
        return fail(error, AIRBEND_ELIMIT, "more than the limit of %d samples",
                    MOCAP_MAX_SPACE_SAMPLES);
    return AIRBEND_OK;
}

airbend_status space_set_parameters(mocap_blend_space *self, const mocap_parameter *parameters,
                                    size_t count, airbend_error *error) {
    bool used[PARAMETER_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        const char *name = mocap_parameter_name(parameters[i]);
        if (!name)
            return fail(error, AIRBEND_EINVAL, "%d is not a mocap_parameter", parameters[i]);
        if (used[parameters[i]])
            return fail(error, AIRBEND_EINVAL, "the parameter %s is given twice", name);
        used[parameters[i]] = true;
        self->parameters[i] = parameters[i];
        for (const char *const *label = parameter_labels(parameters[i]); *label; label++)
            self->labels[self->dimensions++] = *label;
    }
    self->options.parameters = self->parameters;
    self->options.parameter_count = count;
    if (used[MOCAP_PARAMETER_COM_HEIGHT] && !has_mass(&self->registration->body))
        return fail(error, AIRBEND_EINVAL,
                    "com-height needs a body, and these joints' names show no legs and shoulders");
    if (self->options.measure_count > MOST_DIMENSIONS - self->dimensions)
        return fail(error, AIRBEND_ELIMIT, "more than the limit of %d dimensions", MOST_DIMENSIONS);
    for (size_t i = 0; i < self->options.measure_count; i++)
        self->labels[self->dimensions++] = "custom";
    if (self->dimensions == 0)
        return fail(error, AIRBEND_EINVAL, "a blend space needs a parameter");
    self->width = MIN(self->dimensions + 1, self->registration->example_count);
    return AIRBEND_OK;
}

static void find_range(const mocap_blend_space *self, size_t count, point *low, point *high) {
    for (size_t d = 0; d < self->dimensions; d++) {
        low->at[d] = high->at[d] = self->values[d];
        for (size_t sample = 1; sample < count; sample++) {
            low->at[d] = fminf(low->at[d], space_sample(self, sample)[d]);
            high->at[d] = fmaxf(high->at[d], space_sample(self, sample)[d]);
        }
    }
}

void space_find_ranges(mocap_blend_space *self) {
    find_range(self, self->registration->example_count, &self->low, &self->high);
    find_range(self, self->sample_count, &self->lowest, &self->highest);
    for (size_t d = 0; d < self->dimensions; d++) {
        float range = self->high.at[d] - self->low.at[d];
        self->scale.at[d] = isnormal(range) ? 1 / range : 1;
    }
    /* A reach's axes share one scale, so that nearest means nearest in the room. */
    for (size_t i = 0, d = 0; i < self->options.parameter_count; i++) {
        size_t end = d + (is_reach(self->parameters[i]) ? 3 : 1), first = d;
        float range = LEAST_RANGE * (self->parameters[i] == MOCAP_PARAMETER_TURN ? 180 / PI_F
                                     : self->parameters[i] == MOCAP_PARAMETER_DURATION
                                         ? 1
                                         : self->registration->body.leg_length);
        for (; d < end; d++)
            range = fmaxf(range, self->high.at[d] - self->low.at[d]);
        for (; first < end; first++)
            self->scale.at[first] = 1 / range;
    }
}

airbend_status space_measure(const mocap_blend_space *self, const mocap_clip *blend, float *values,
                             airbend_error *error) {
    float *next = values;
    for (size_t i = 0; i < self->options.parameter_count; i++)
        next += measure_parameter(&self->registration->body, blend, self->parameters[i],
                                  self->reach_joint, next);
    if (self->options.measure)
        self->options.measure(self->options.user, blend, next);
    for (size_t d = 0; d < self->dimensions; d++)
        if (!isfinite(values[d]))
            return fail(error, AIRBEND_EINVAL, "a blend's %s parameter is not finite",
                        self->labels[d]);
    return AIRBEND_OK;
}

void mocap_blend_space_get_info(const mocap_blend_space *space, mocap_blend_space_info *info,
                                size_t size) {
    char *const *joints = space->registration->body.skeleton->joint_names;
    mocap_blend_space_info ours = {
        .struct_size = sizeof ours,
        .registration = space->registration,
        .parameters = space->parameters,
        .parameter_count = space->options.parameter_count,
        .dimensions = space->dimensions,
        .labels = space->labels,
        .reach_joint = space->reach_joint == NO_JOINT ? NULL : joints[space->reach_joint],
        .sample_count = space->sample_count,
        .samples = space->values,
        .low = space->low.at,
        .high = space->high.at,
    };
    sized_export(info, size, &ours, sizeof ours);
}

void mocap_blend_space_free(mocap_blend_space *space) {
    if (!space)
        return;
    mocap_registration_free(space->owned);
    free(space->values);
    free(space->members);
    free(space->weights);
    free(space);
}
