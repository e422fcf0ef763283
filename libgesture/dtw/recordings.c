/* Distances and alignments of recordings: their columns are paired up and their gaps filled. */
#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/strings.h"
#include "libgesture/dtw/problem.h"
#include "libgesture/input/gaps.h"
#include "libgesture/input/set.h"
#include "libgesture/pose/axes.h"
#include "libgesture/pose/posture.h"

#include <math.h>

typedef struct motion_span {
    const motion *source;
    size_t first, count;
} motion_span;

/* Recordings as sequences with the first one's columns. A part is a joint or a channel. */
typedef struct recording_table {
    gesture_dtw_options options;
    const motion *reference;
    size_t dimension;
    size_t part_count;
    size_t *parts; /* for each of the reference's, the current recording's */
    bool *taken;
    float *values, *weights;
    gesture_sequence *sequences;
    size_t unpaired_count, gap_count;
} recording_table;

static bool is_same_part(const layout *a, size_t a_part, const layout *b, size_t b_part,
                         bool by_role) {
    bool is_joint = a_part < a->joint_count;
    if (is_joint != (b_part < b->joint_count))
        return false;
    if (by_role && is_joint && a->roles[a_part] != ROLE_NONE)
        return a->roles[a_part] == b->roles[b_part];
    return text_equal(a->names[a_part], b->names[b_part]);
}

static bool pair_parts(recording_table *self, const layout *theirs, bool by_role) {
    for (size_t part = 0; part < self->part_count; part++)
        self->taken[part] = false;
    for (size_t part = 0; part < self->part_count; part++) {
        size_t tried = 0, other = part;
        while (self->taken[other] ||
               !is_same_part(&self->reference->layout, part, theirs, other, by_role)) {
            if (++tried == self->part_count)
                return false;
            other = (other + 1) % self->part_count;
        }
        self->parts[part] = other;
        self->taken[other] = true;
    }
    return true;
}

static airbend_status pair_columns(recording_table *self, const motion *source,
                                   airbend_error *error) {
    const layout *ours = &self->reference->layout, *theirs = &source->layout;
    bool joints_only = self->options.metric == GESTURE_METRIC_KOVAR;
    if (theirs->joint_count != ours->joint_count ||
        (ours->joint_count > 0 && theirs->dimensions != ours->dimensions) ||
        (!joints_only && theirs->channel_count != ours->channel_count))
        return fail_at(error, AIRBEND_EINVAL, source->name, 0,
                       "it has %zu joints and %zu values a frame, but %s has %zu and %zu",
                       theirs->joint_count, theirs->width,
                       *self->reference->name ? self->reference->name : "the first recording",
                       ours->joint_count, ours->width);
    if (pair_parts(self, theirs, false) || pair_parts(self, theirs, true))
        return AIRBEND_OK;
    self->unpaired_count++;
    for (size_t part = 0; part < self->part_count; part++)
        self->parts[part] = part;
    return AIRBEND_OK;
}

/* Copies one column. One that is never tracked loses its weight, for every recording. */
static airbend_status copy_column(recording_table *self, motion_span from, size_t their_column,
                                  size_t column, float *to, airbend_error *error) {
    const motion *source = from.source;
    const float *values = source->values + from.first * source->layout.width + their_column;
    size_t gaps = 0;
    for (size_t frame = 0; frame < from.count; frame++) {
        float value = to[frame * self->dimension + column] = values[frame * source->layout.width];
        gaps += isnan(value) != 0;
        if (fabsf(value) > dtw_value_limit(self->options.metric))
            return fail_at(error, AIRBEND_ELIMIT, source->name, 0,
                           "frame %zu holds a value too large to compare", from.first + frame);
    }
    if (gaps > 0 && fill_gaps(to + column, from.count, self->dimension))
        self->gap_count += gaps;
    else if (gaps > 0)
        self->weights[self->options.metric == GESTURE_METRIC_KOVAR ? column / 3 : column] = NAN;
    return AIRBEND_OK;
}

/* Kovar's metric turns frames about Y, and can't undo a reflection. */
static void stand_points_up(const motion *source, float *points, size_t count) {
    up_axis up = motion_up(source);
    float z_sign = motion_is_left_handed(source) ? -1 : 1;
    for (size_t i = 0; i < count && (up != UP_Y || z_sign < 0); i++) {
        vec3 point = stand_up(joint_at(points, i), up);
        set_joint(points, i, (vec3){point.x, point.y, z_sign * point.z});
    }
}

static airbend_status copy_span(recording_table *self, motion_span from, float *to,
                                airbend_error *error) {
    const layout *ours = &self->reference->layout;
    TRY(pair_columns(self, from.source, error));
    for (size_t part = 0; part < self->part_count; part++) {
        size_t their_column = layout_column(&from.source->layout, self->parts[part]);
        for (size_t axis = 0; axis < (part < ours->joint_count ? ours->dimensions : 1); axis++)
            TRY(copy_column(self, from, their_column + axis, layout_column(ours, part) + axis, to,
                            error));
    }
    if (self->options.metric == GESTURE_METRIC_KOVAR)
        stand_points_up(from.source, to, from.count * self->part_count);
    return AIRBEND_OK;
}

static airbend_status report_repairs(recording_table *self, size_t weight_count,
                                     airbend_error *error) {
    warning_sink sink = {self->options.warn, self->options.user};
    size_t dropped = 0;
    for (size_t i = 0; i < weight_count; i++) {
        bool is_dropped = isnan(self->weights[i]);
        dropped += is_dropped;
        self->weights[i] = is_dropped ? 0 : self->options.weights ? self->options.weights[i] : 1;
    }
    self->options.weights = self->weights;
    if (dropped == weight_count)
        return fail(error, AIRBEND_EINVAL, "no column is tracked in every recording");
    if (dropped > 0)
        warn_at(sink, NULL, 0, "left out %zu of %zu columns, which some recording never tracks",
                dropped * self->dimension / weight_count, self->dimension);
    if (self->gap_count > 0)
        warn_at(sink, NULL, 0, "interpolated %zu untracked values", self->gap_count);
    if (self->unpaired_count > 0)
        warn_at(sink, NULL, 0,
                "the recordings' columns differ in name, so they are paired in order");
    return AIRBEND_OK;
}

static airbend_status fill_table(recording_table *self, const motion_span *spans, size_t count,
                                 const gesture_dtw_options *options, airbend_error *error) {
    TRY(dtw_options_import(&self->options, options, error));
    self->reference = spans[0].source;
    const layout *ours = &self->reference->layout;
    bool kovar = self->options.metric == GESTURE_METRIC_KOVAR;
    if (kovar && (ours->joint_count == 0 || ours->dimensions != 3))
        return fail_at(error, AIRBEND_EINVAL, self->reference->name, 0,
                       "Kovar's metric needs joints with x, y and z");
    self->part_count = ours->joint_count + (kovar ? 0 : ours->channel_count);
    self->dimension = layout_column(ours, self->part_count);
    size_t frame_count = 0, weight_count = kovar ? ours->joint_count : self->dimension;
    for (size_t i = 0; i < count; i++)
        frame_count += spans[i].count;
    self->parts = alloc_array(self->part_count, sizeof *self->parts);
    self->taken = alloc_array(self->part_count, sizeof *self->taken);
    self->values = alloc_array(frame_count, self->dimension * sizeof *self->values);
    self->weights = alloc_array(weight_count, sizeof *self->weights);
    self->sequences = alloc_array(count, sizeof *self->sequences);
    if (!self->parts || !self->taken || !self->values || !self->weights || !self->sequences)
        return fail_memory(error);
    float *to = self->values;
    for (size_t i = 0; i < count; i++) {
        TRY(copy_span(self, spans[i], to, error));
        self->sequences[i] = (gesture_sequence){to, spans[i].count};
        to += spans[i].count * self->dimension;
    }
    return report_repairs(self, weight_count, error);
}

static void release_table(recording_table *self) {
    free(self->parts);
    free(self->taken);
    free(self->values);
    free(self->weights);
    free(self->sequences);
}

/* Release the table even after a failure. */
static airbend_status fill_pair(recording_table *self, const gesture_motion *a,
                                const gesture_motion *b, const gesture_dtw_options *options,
                                airbend_error *error) {
    motion first = {0}, second = {0};
    airbend_status status = motion_import(&first, a, error);
    if (status == AIRBEND_OK)
        status = motion_import(&second, b, error);
    motion_span spans[] = {{&first, 0, first.frame_count}, {&second, 0, second.frame_count}};
    if (status == AIRBEND_OK)
        status = fill_table(self, spans, 2, options, error);
    self->reference = NULL;
    motion_release(&first);
    motion_release(&second);
    return status;
}

airbend_status gesture_motion_distance(const gesture_motion *a, const gesture_motion *b,
                                       const gesture_dtw_options *options, double *distance,
                                       airbend_error *error) {
    USE_DEFAULT_FLOATS;
    recording_table pair = {0};
    airbend_status status = fill_pair(&pair, a, b, options, error);
    if (status == AIRBEND_OK)
        status = gesture_dtw_distance(pair.sequences[0], pair.sequences[1], pair.dimension,
                                      &pair.options, distance, error);
    release_table(&pair);
    return status;
}

airbend_status gesture_motion_align(const gesture_motion *a, const gesture_motion *b,
                                    const gesture_dtw_options *options, gesture_alignment **out,
                                    airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    recording_table pair = {0};
    airbend_status status = fill_pair(&pair, a, b, options, error);
    if (status == AIRBEND_OK)
        status = gesture_dtw_align(pair.sequences[0], pair.sequences[1], pair.dimension,
                                   &pair.options, out, error);
    release_table(&pair);
    return status;
}

airbend_status gesture_set_distances(const gesture_set *set, const gesture_dtw_options *options,
                                     float *distances, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    size_t count = set->example_count;
    if (count == 0)
        return fail(error, AIRBEND_EINVAL, "there are no examples to compare");
    motion_span *spans = alloc_array(count, sizeof *spans);
    if (!spans)
        return fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        const set_example *example = &set->examples[i];
        spans[i] = (motion_span){example_motion(set, example), example->first, example->count};
    }
    recording_table all = {0};
    airbend_status status = fill_table(&all, spans, count, options, error);
    if (status == AIRBEND_OK)
        status = gesture_dtw_all_pairs(all.sequences, count, all.dimension, &all.options, distances,
                                       error);
    release_table(&all);
    free(spans);
    return status;
}
