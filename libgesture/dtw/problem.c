#include "libgesture/dtw/problem.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/os/cpu.h"
#include "common/sized.h"

#include <math.h>
#include <string.h>

enum { MAX_DIMENSION = 1 << 20 };

static const gesture_dtw_options default_options = {.struct_size = sizeof default_options};

void gesture_dtw_options_init(gesture_dtw_options *options, size_t size) {
    sized_export(options, size, &default_options, sizeof default_options);
}

airbend_status dtw_options_import(gesture_dtw_options *ours, const gesture_dtw_options *theirs,
                                  airbend_error *error) {
    *ours = default_options;
    TRY(sized_import(ours, sizeof *ours, theirs, "gesture_dtw_options", error));
    if (ours->metric != GESTURE_METRIC_EUCLIDEAN && ours->metric != GESTURE_METRIC_KOVAR)
        return fail(error, AIRBEND_EINVAL, "unknown metric %d", ours->metric);
    if (!(ours->skip_cost >= 0) || isinf(ours->skip_cost))
        return fail(error, AIRBEND_EINVAL, "the skip cost must be finite and not negative");
    if (ours->skip_cost > 0 && ours->max_slope > 0)
        return fail(error, AIRBEND_EINVAL, "a skip cost and a slope limit cannot be combined");
    if (ours->skip_cost > 0 && ours->has_band && ours->band == 0)
        return fail(error, AIRBEND_EINVAL, "a skip cost needs a band of at least 1");
    if (ours->max_slope > GESTURE_DTW_MAX_SLOPE)
        return fail(error, AIRBEND_ELIMIT, "the slope limit is above %d", GESTURE_DTW_MAX_SLOPE);
    if (ours->window > GESTURE_DTW_MAX_WINDOW)
        return fail(error, AIRBEND_ELIMIT, "the window is above %d frames", GESTURE_DTW_MAX_WINDOW);
    return AIRBEND_OK;
}

static size_t weight_count(const dtw_settings *settings) {
    return settings->cost == DTW_KOVAR ? settings->dimension / 3 : settings->dimension;
}

static airbend_status check_settings(const dtw_settings *settings, airbend_error *error) {
    if (settings->dimension == 0 || settings->dimension > MAX_DIMENSION)
        return fail(error, AIRBEND_EINVAL, "a frame must have from 1 to %d values", MAX_DIMENSION);
    if (settings->cost == DTW_KOVAR && settings->dimension % 3 != 0)
        return fail(error, AIRBEND_EINVAL,
                    "Kovar's metric needs x,y,z points, but a frame has %zu values",
                    settings->dimension);
    for (size_t i = 0; settings->weights && i < weight_count(settings); i++)
        if (!(settings->weights[i] >= 0) || isinf(settings->weights[i]))
            return fail(error, AIRBEND_EINVAL, "weight %zu is negative or not finite", i);
    return AIRBEND_OK;
}

static airbend_status check_sequence(const dtw_problem *self, gesture_sequence sequence,
                                     size_t index, airbend_error *error) {
    if (!sequence.values || sequence.frame_count == 0)
        return fail(error, AIRBEND_EINVAL, "sequence %zu has no frames", index);
    if (sequence.frame_count > GESTURE_DTW_MAX_FRAMES)
        return fail(error, AIRBEND_ELIMIT, "sequence %zu has more than %d frames", index,
                    GESTURE_DTW_MAX_FRAMES);
    size_t dimension = self->settings.dimension;
    float limit = dtw_value_limit(self->options.metric);
    for (size_t i = 0; i < sequence.frame_count * dimension; i++)
        if (!(fabsf(sequence.values[i]) <= limit))
            return fail(error, AIRBEND_EINVAL, "sequence %zu, frame %zu: value %zu is %s", index,
                        i / dimension, i % dimension,
                        isfinite(sequence.values[i]) ? "too large" : "not finite");
    return AIRBEND_OK;
}

/* A window's cost is that of one wide frame, with the weights shared out. */
static airbend_status stack_windows(dtw_problem *self, size_t count, airbend_error *error) {
    size_t radius = self->options.window, span = 2 * radius + 1, frame_count = 0;
    size_t dimension = self->settings.dimension, weights = weight_count(&self->settings);
    for (size_t i = 0; i < count; i++)
        frame_count += self->sequences[i].frame_count;
    self->windows = alloc_array(frame_count, span * dimension * sizeof(float));
    self->window_weights = alloc_array(span * weights, sizeof(float));
    if (!self->windows || !self->window_weights)
        return fail_memory(error);
    for (size_t i = 0; i < span * weights; i++)
        self->window_weights[i] =
            (self->settings.weights ? self->settings.weights[i % weights] : 1) / (float)span;

    float *to = self->windows;
    for (size_t i = 0; i < count; i++) {
        dtw_sequence narrow = self->sequences[i];
        self->sequences[i].frames = to;
        for (size_t frame = 0; frame < narrow.frame_count; frame++) {
            for (size_t offset = 0; offset < span; offset++, to += dimension) {
                size_t source = MIN(MAX(frame + offset, radius) - radius, narrow.frame_count - 1);
                memcpy(to, narrow.frames + source * dimension, dimension * sizeof *to);
            }
        }
    }
    self->settings.dimension *= span;
    self->settings.weights = self->window_weights;
    return AIRBEND_OK;
}

airbend_status dtw_problem_init(dtw_problem *self, const gesture_sequence *sequences, size_t count,
                                size_t dimension, const gesture_dtw_options *options,
                                airbend_error *error) {
    *self = (dtw_problem){0};
    TRY(cpu_check_cap(error));
    TRY(dtw_options_import(&self->options, options, error));
    self->settings = (dtw_settings){
        .dimension = dimension,
        .cost = self->options.metric == GESTURE_METRIC_KOVAR ? DTW_KOVAR : DTW_SQUARED,
        .weights = self->options.weights,
        .band = self->options.band,
        .skip_cost = self->options.skip_cost,
        .has_band = self->options.has_band != 0};
    TRY(check_settings(&self->settings, error));
    self->sequences = alloc_array(count, sizeof *self->sequences);
    if (!self->sequences)
        return fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        TRY(check_sequence(self, sequences[i], i, error));
        self->sequences[i] = (dtw_sequence){sequences[i].values, sequences[i].frame_count};
    }
    return self->options.window ? stack_windows(self, count, error) : AIRBEND_OK;
}

void dtw_problem_release(dtw_problem *self) {
    free(self->sequences);
    free(self->windows);
    free(self->window_weights);
}
