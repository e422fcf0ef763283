#include "libgesture/spot/spot_model.h"

#include "common/memory.h"
#include "libgesture/input/stored.h"

#include <string.h>

static const float FIRST_RELEASE_TAPER = 1 / 1.1f;

enum { MAX_RATE = 1000 };

spot_model *spot_model_for_strokes(size_t label_count, const uint32_t action_labels[ACTION_COUNT]) {
    spot_model *self = alloc_array(1, sizeof *self);
    if (!self)
        return NULL;
    self->rate = ARMS_RATE;
    self->input_interval = 1.0 / ARMS_RATE;
    self->label_count = label_count;
    self->reads_strokes = true;
    memcpy(self->action_labels, action_labels, sizeof self->action_labels);
    return self;
}

void spot_model_free(spot_model *self) {
    if (!self)
        return;
    free(self->projection.axes);
    anchors_release(&self->anchors);
    free(self->weights);
    free(self->typical);
    free(self);
}

void spot_model_note_limbs(spot_model *self, const body *shape, average_performances averages) {
    size_t size = averages.length * shape->frame_width;
    for (size_t label = 0; label < self->label_count; label++)
        self->typical[label].limbs =
            limb_use_of(shape, averages.frames + label * size, averages.length);
}

static void put_points(archive_writer *writer, const point *points, size_t count) {
    for (size_t i = 0; i < count; i++)
        put_floats(writer, points[i].values, POINT_SIZE);
}

void spot_model_save(const spot_model *self, archive_writer *writer) {
    archive_put_double(writer, self->rate);
    archive_put_double(writer, self->input_interval);
    archive_put_float(writer, self->threshold);
    archive_put_float(writer, self->typical_speed);
    for (size_t label = 0; label < self->label_count; label++) {
        archive_put_float(writer, self->typical[label].spread);
        archive_put_float(writer, self->typical[label].active_speed);
    }
    put_points(writer, &self->projection.origin, 1);
    put_points(writer, self->projection.axes, self->projection.feature_count);
    archive_put_u64(writer, self->scale_count);
    put_floats(writer, self->scales, self->scale_count);
    archive_put_float(writer, self->anchors.sharpness);
    archive_put_u64(writer, self->anchors.count);
    for (size_t i = 0; i < self->anchors.count; i++) {
        archive_put_float(writer, self->anchors.outlines[i].length);
        put_points(writer, self->anchors.outlines[i].bins, WINDOW_BINS);
    }
    size_t per_output = self->label_count * self->anchors.count;
    put_floats(writer, self->weights, per_output);
    if (self->is_from_first_release)
        return;
    archive_begin(writer, "TIME");
    for (size_t label = 0; label < self->label_count; label++) {
        archive_put_float(writer, self->typical[label].shortest);
        archive_put_float(writer, self->typical[label].longest);
        archive_put_float(writer, self->typical[label].boost);
    }
    put_floats(writer, self->weights + per_output, (OUTPUT_COUNT - 1) * per_output);
    archive_end(writer);
}

static void get_points(archive_reader *reader, point *points, size_t count) {
    for (size_t i = 0; i < count; i++)
        get_floats_into(reader, points[i].values, POINT_SIZE);
}

static float get_positive(archive_reader *reader) {
    float value = get_finite(reader);
    archive_require(reader, value > 0);
    return value;
}

static float get_length(archive_reader *reader, float least) {
    float length = archive_get_float(reader);
    archive_require(reader, length >= least && length <= LONGEST_WINDOW);
    return length;
}

static bool load_scales(spot_model *self, archive_reader *reader) {
    self->scale_count = archive_get_count(reader, sizeof(float));
    if (!archive_require(reader, self->scale_count > 0 && self->scale_count <= MAX_SCALES))
        return false;
    for (size_t i = 0; i < self->scale_count; i++)
        self->scales[i] = get_length(reader, i > 0 ? self->scales[i - 1] : SHORTEST_WINDOW);
    return archive_require(reader, true);
}

static bool load_anchors(anchors *self, archive_reader *reader) {
    self->sharpness = get_positive(reader);
    self->count = archive_get_count(reader, sizeof(outline));
    if (!archive_require(reader, self->count > 0 && self->count % BLOCK_ANCHORS == 0))
        return false;
    self->outlines = alloc_array(self->count, sizeof *self->outlines);
    if (!self->outlines)
        return false;
    for (size_t i = 0; i < self->count; i++) {
        self->outlines[i].length = get_length(reader, SHORTEST_WINDOW);
        get_points(reader, self->outlines[i].bins, WINDOW_BINS);
    }
    return archive_require(reader, true) && anchors_prepare(self);
}

/* Leaves the first output's weights at the start of a longer array. */
static bool load_timing(spot_model *self, archive_reader *reader) {
    self->is_from_first_release = !archive_enter(reader, "TIME");
    self->anchors.taper = self->is_from_first_release ? FIRST_RELEASE_TAPER : 0;
    for (typical_gesture *next = self->typical; next < self->typical + self->label_count; next++) {
        next->shortest =
            self->is_from_first_release ? self->scales[0] : get_length(reader, SHORTEST_WINDOW);
        next->longest = self->is_from_first_release ? self->scales[self->scale_count - 1]
                                                    : get_length(reader, next->shortest);
        next->boost = self->is_from_first_release ? 1 : get_positive(reader);
    }
    if (self->is_from_first_release)
        return true;
    size_t per_output = self->label_count * self->anchors.count;
    float *weights = alloc_aligned(OUTPUT_COUNT * per_output, sizeof *weights);
    if (!weights)
        return false;
    memcpy(weights, self->weights, per_output * sizeof *weights);
    free(self->weights);
    self->weights = weights;
    get_floats_into(reader, weights + per_output, (OUTPUT_COUNT - 1) * per_output);
    archive_leave(reader);
    return archive_require(reader, true);
}

static bool load(spot_model *self, archive_reader *reader) {
    self->rate = archive_get_double(reader);
    self->input_interval = archive_get_double(reader);
    archive_require(reader, self->rate > 0 && self->rate <= MAX_RATE && self->input_interval > 0 &&
                                self->input_interval * self->rate <= LONGEST_WINDOW);
    self->threshold = get_positive(reader);
    self->typical_speed = get_positive(reader);
    self->typical = alloc_array(self->label_count, sizeof *self->typical);
    self->projection.axes = alloc_array(self->projection.feature_count, sizeof(point));
    if (!self->typical || !self->projection.axes)
        return false;
    for (size_t label = 0; label < self->label_count; label++) {
        self->typical[label].spread = get_positive(reader);
        self->typical[label].active_speed = get_positive(reader);
    }
    get_points(reader, &self->projection.origin, 1);
    get_points(reader, self->projection.axes, self->projection.feature_count);
    if (!load_scales(self, reader) || !load_anchors(&self->anchors, reader))
        return false;
    self->weights = get_floats(reader, self->label_count * self->anchors.count);
    return archive_require(reader, true) && self->weights && load_timing(self, reader);
}

bool spot_model_load(archive_reader *reader, const body *shape, size_t label_count,
                     average_performances averages, spot_model **out) {
    *out = NULL;
    spot_model *self = alloc_array(1, sizeof *self);
    if (!self)
        return false;
    self->label_count = label_count;
    self->projection.feature_count = feature_count(shape);
    if (!load(self, reader)) {
        spot_model_free(self);
        return false;
    }
    spot_model_note_limbs(self, shape, averages);
    *out = self;
    return true;
}
