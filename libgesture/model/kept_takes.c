#include "libgesture/model/kept_takes.h"

#include "common/memory.h"
#include "libgesture/input/stored.h"

#include <string.h>

/* Of frames and their times. */
enum { MOST_BYTES = 64 << 20 };

/* These three are stored as they are, as runs of 32-bit numbers. */
typedef struct kept_take {
    uint32_t frame_count;
    uint32_t subject; /* in the list of names */
    uint32_t is_added;
} kept_take;

typedef struct kept_clip {
    uint32_t take, first, frame_count;
    uint32_t label; /* or NO_LABEL */
} kept_clip;

/* A value is `low` plus a whole number of steps. */
typedef struct value_steps {
    float low, step;
} value_steps;

#define NO_LABEL UINT32_MAX

struct kept_takes {
    gesture_train_options options;
    bool is_partial;
    size_t width, take_count, clip_count, frame_count;
    names subjects; /* "" among them, if a take names nobody */
    kept_take *takes;
    kept_clip *clips;
    value_steps *ranges; /* [take][width] */
    double *times;       /* of every take's frames, end to end */
    uint16_t *values;    /* [frame][width], likewise */
};

void kept_takes_free(kept_takes *self) {
    if (!self)
        return;
    names_release(&self->subjects);
    free(self->takes);
    free(self->clips);
    free(self->ranges);
    free(self->times);
    free(self->values);
    free(self);
}

bool kept_takes_are_partial(const kept_takes *self) {
    return self->is_partial;
}

static void copy_options(const gesture_train_options *from, gesture_train_options *to) {
    to->method = from->method;
    to->templates = from->templates;
    to->recurrence = from->recurrence;
    to->big_set = from->big_set;
    to->mirror = from->mirror;
    to->spotting = from->spotting;
    to->everyday = from->everyday;
    to->templates_per_gesture = from->templates_per_gesture;
    to->skip_cost = from->skip_cost;
    to->smoothing = from->smoothing;
    to->svm_cost = from->svm_cost;
    to->svm_gamma = from->svm_gamma;
    to->svm_levels = from->svm_levels;
    to->seed = from->seed;
}

void kept_takes_get_options(const kept_takes *self, gesture_train_options *options) {
    copy_options(&self->options, options);
}

static void pack_column(const float *column, size_t count, size_t width, value_steps *range,
                        uint16_t *packed) {
    float low = column[0], high = low;
    for (size_t i = 0; i < count * width; i += width) {
        low = MIN(low, column[i]);
        high = MAX(high, column[i]);
    }
    *range = (value_steps){low, (high - low) / UINT16_MAX};
    double per_unit = range->step > 0 ? 1 / (double)range->step : 0;
    for (size_t i = 0; i < count * width; i += width)
        packed[i] = (uint16_t)MIN((column[i] - low) * per_unit + 0.5, UINT16_MAX);
}

static bool keep_frames(kept_takes *self, const training_take *take, size_t first, size_t count) {
    size_t subject = 0, width = self->width;
    if (!names_add_exactly(&self->subjects, take->subject_name, &subject))
        return false;
    for (size_t column = 0; column < width; column++)
        pack_column(take->frames + first * width + column, count, width,
                    &self->ranges[self->take_count * width + column],
                    self->values + self->frame_count * width + column);
    memcpy(self->times + self->frame_count, take->times + first, count * sizeof *self->times);
    self->takes[self->take_count++] =
        (kept_take){(uint32_t)count, (uint32_t)subject, take->is_added};
    self->frame_count += count;
    return true;
}

static void keep_clip(kept_takes *self, const training_set *from, const clip *example, size_t take,
                      size_t first) {
    bool has_label = example->class_index < from->labels.count;
    self->clips[self->clip_count++] =
        (kept_clip){(uint32_t)take, (uint32_t)first, (uint32_t)example->frame_count,
                    has_label ? (uint32_t)example->class_index : NO_LABEL};
}

static bool make_room(kept_takes *self, size_t takes, size_t clips, size_t frames) {
    self->takes = alloc_array(takes, sizeof *self->takes);
    self->clips = alloc_array(clips, sizeof *self->clips);
    self->ranges = alloc_array(takes, self->width * sizeof *self->ranges);
    self->times = alloc_array(frames, sizeof *self->times);
    self->values = alloc_array(frames, self->width * sizeof *self->values);
    return self->takes && self->clips && self->ranges && self->times && self->values;
}

static bool keep_whole(kept_takes *self, const training_set *from, size_t frames) {
    bool fits = make_room(self, from->take_count, from->clip_count, frames);
    for (size_t i = 0; fits && i < from->take_count; i++)
        fits = keep_frames(self, &from->takes[i], 0, from->takes[i].frame_count);
    for (const clip *next = from->clips; fits && next < from->clips + from->clip_count; next++)
        keep_clip(self, from, next, next->take, next->first);
    return fits;
}

/* Every class keeps an example, whatever that takes. */
static bool keep_cut(kept_takes *self, const training_set *from, size_t most_frames) {
    size_t *order = training_set_fair_order(from), count = 0, frames = 0;
    while (order && count < from->clip_count &&
           (count < from->class_count ||
            frames + from->clips[order[count]].frame_count <= most_frames))
        frames += from->clips[order[count++]].frame_count;
    self->is_partial = count < from->clip_count || from->options->spotting;
    bool fits = order && make_room(self, count, count, frames);
    for (size_t i = 0; fits && i < count; i++) {
        const clip *next = &from->clips[order[i]];
        fits = keep_frames(self, &from->takes[next->take], next->first, next->frame_count);
        keep_clip(self, from, next, i, 0);
    }
    free(order);
    return fits;
}

kept_takes *kept_takes_create(const training_set *from) {
    kept_takes *self = alloc_array(1, sizeof *self);
    if (!self)
        return NULL;
    copy_options(from->options, &self->options);
    self->width = from->body->frame_width;
    size_t frames = 0, most_frames = MOST_BYTES / (self->width * sizeof(uint16_t) + sizeof(double));
    for (size_t i = 0; i < from->take_count; i++)
        frames += from->takes[i].frame_count;
    if (frames <= most_frames ? keep_whole(self, from, frames) : keep_cut(self, from, most_frames))
        return self;
    kept_takes_free(self);
    return NULL;
}

static float unpack(value_steps range, uint16_t value) {
    return range.low + range.step * (float)value;
}

static bool has_frames(const kept_takes *self, size_t index, size_t first,
                       const training_take *take) {
    size_t width = self->width, count = self->takes[index].frame_count;
    if (count != take->frame_count || self->times[first + count - 1] != take->times[count - 1])
        return false;
    for (size_t i = 0; i < count * width; i++) {
        value_steps range = self->ranges[index * width + i % width];
        float off = fabsf(unpack(range, self->values[first * width + i]) - take->frames[i]);
        if (off > 2 * range.step + 1e-6f * fabsf(range.low))
            return false;
    }
    return true;
}

size_t kept_takes_find(const kept_takes *self, const training_take *take) {
    for (size_t i = 0, first = 0; i < self->take_count; first += self->takes[i++].frame_count)
        if (has_frames(self, i, first, take))
            return i;
    return SIZE_MAX;
}

static float *unpack_frames(const kept_takes *self, size_t take, size_t first) {
    size_t width = self->width, count = self->takes[take].frame_count;
    const value_steps *ranges = self->ranges + take * width;
    const uint16_t *values = self->values + first * width;
    float *frames = alloc_array(count, width * sizeof *frames);
    for (size_t k = 0; frames && k < count; k++)
        for (size_t i = 0; i < width; i++)
            frames[k * width + i] = unpack(ranges[i], values[k * width + i]);
    return frames;
}

bool kept_takes_unpack(const kept_takes *self, size_t more_takes, size_t more_clips,
                       training_set *to) {
    if (!training_set_reserve(to, self->take_count + more_takes, self->clip_count + more_clips))
        return false;
    for (size_t i = 0, first = 0; i < self->take_count; first += self->takes[i++].frame_count) {
        const kept_take *kept = &self->takes[i];
        training_take *take = &to->takes[to->take_count++];
        *take = (training_take){
            unpack_frames(self, i, first), self->times + first, kept->frame_count,
            .subject_name = self->subjects.items[kept->subject], .is_added = kept->is_added != 0};
        if (!take->frames)
            return false;
    }
    for (const kept_clip *kept = self->clips; kept < self->clips + self->clip_count; kept++)
        training_set_cut(to, kept->take, kept->first, kept->frame_count,
                         kept->label == NO_LABEL ? NONE_CLASS : kept->label, NO_SLOT);
    return true;
}

static void save_options(const gesture_train_options *options, archive_writer *writer) {
    const int32_t choices[] = {options->method,  options->templates, options->recurrence,
                               options->big_set, options->mirror,    options->spotting,
                               options->everyday};
    const double amounts[] = {options->skip_cost, options->smoothing, options->svm_cost,
                              options->svm_gamma};
    archive_put_array(writer, choices, COUNT_OF(choices), sizeof *choices);
    archive_put_array(writer, amounts, COUNT_OF(amounts), sizeof *amounts);
    archive_put_u32(writer, (uint32_t)options->templates_per_gesture);
    archive_put_u32(writer, (uint32_t)options->svm_levels);
    archive_put_u64(writer, options->seed);
}

/* They are checked when they are used. */
static void load_options(gesture_train_options *options, archive_reader *reader) {
    int32_t *choices[] = {&options->method,  &options->templates, &options->recurrence,
                          &options->big_set, &options->mirror,    &options->spotting,
                          &options->everyday};
    double *amounts[] = {&options->skip_cost, &options->smoothing, &options->svm_cost,
                         &options->svm_gamma};
    for (size_t i = 0; i < COUNT_OF(choices); i++)
        *choices[i] = (int32_t)archive_get_u32(reader);
    for (size_t i = 0; i < COUNT_OF(amounts); i++)
        *amounts[i] = archive_get_double(reader);
    options->templates_per_gesture = archive_get_u32(reader);
    options->svm_levels = archive_get_u32(reader);
    options->seed = archive_get_u64(reader);
}

void kept_takes_save(const kept_takes *self, archive_writer *writer) {
    save_options(&self->options, writer);
    archive_put_u32(writer, self->is_partial);
    archive_put_u64(writer, self->subjects.count);
    for (size_t i = 0; i < self->subjects.count; i++)
        archive_put_text(writer, self->subjects.items[i]);
    archive_put_u64(writer, self->take_count);
    archive_put_u64(writer, self->clip_count);
    archive_put_u64(writer, self->frame_count);
    archive_put_array(writer, self->takes, self->take_count * sizeof *self->takes / 4, 4);
    archive_put_array(writer, self->clips, self->clip_count * sizeof *self->clips / 4, 4);
    archive_put_array(writer, self->ranges, 2 * self->take_count * self->width, sizeof(float));
    archive_put_array(writer, self->times, self->frame_count, sizeof *self->times);
    archive_put_array(writer, self->values, self->frame_count * self->width, sizeof *self->values);
}

static bool takes_are_sound(const kept_takes *self) {
    size_t first = 0;
    for (const kept_take *take = self->takes; take < self->takes + self->take_count; take++) {
        if (take->frame_count < 2 || take->frame_count > self->frame_count - first ||
            take->subject >= self->subjects.count)
            return false;
        for (size_t k = first; k < first + take->frame_count; k++)
            if (!isfinite(self->times[k]) || (k > first && self->times[k] < self->times[k - 1]))
                return false;
        first += take->frame_count;
    }
    /* Predicted joints may lie a little past the largest value that is tracked. */
    const float most = 1e3f * LARGEST_VALUE;
    for (size_t i = 0; i < self->take_count * self->width; i++)
        if (!(fabsf(self->ranges[i].low) + fabsf(self->ranges[i].step) * UINT16_MAX <= most))
            return false;
    return first == self->frame_count;
}

static bool clips_are_sound(const kept_takes *self, size_t label_count) {
    for (const kept_clip *next = self->clips; next < self->clips + self->clip_count; next++)
        if (next->take >= self->take_count || next->frame_count < 2 ||
            (uint64_t)next->first + next->frame_count > self->takes[next->take].frame_count ||
            (next->label >= label_count && next->label != NO_LABEL))
            return false;
    return self->clip_count > 0;
}

bool kept_takes_load(archive_reader *reader, const body *shape, size_t label_count,
                     kept_takes **out) {
    kept_takes *self = *out = alloc_array(1, sizeof *self);
    if (!self)
        return false;
    load_options(&self->options, reader);
    self->is_partial = archive_get_u32(reader) != 0;
    if (!names_load(&self->subjects, reader))
        return false;
    size_t width = self->width = shape->frame_width;
    self->take_count = archive_get_count(reader, width * sizeof *self->ranges);
    self->clip_count = archive_get_count(reader, sizeof *self->clips);
    self->frame_count = archive_get_count(reader, width * sizeof *self->values);
    self->takes = archive_get_array(reader, self->take_count * sizeof *self->takes / 4, 4);
    self->clips = archive_get_array(reader, self->clip_count * sizeof *self->clips / 4, 4);
    self->ranges = archive_get_array(reader, 2 * self->take_count * width, sizeof(float));
    self->times = archive_get_array(reader, self->frame_count, sizeof *self->times);
    self->values = archive_get_array(reader, self->frame_count * width, sizeof *self->values);
    return self->takes && self->clips && self->ranges && self->times && self->values &&
           archive_require(reader, takes_are_sound(self) && clips_are_sound(self, label_count));
}
