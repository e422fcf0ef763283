#include "libgesture/learn/training_set.h"

#include "common/math/quantile.h"
#include "common/memory.h"
#include "libgesture/dtw/order.h"
#include "libgesture/input/take_log.h"
#include "libgesture/learn/sensor_fit.h"
#include "libgesture/learn/shuffle.h"
#include "libgesture/pose/fit.h"

#include <string.h>

#define UNUSED SIZE_MAX

void training_set_release(training_set *self) {
    for (size_t i = 0; i < self->take_count; i++)
        free(self->takes[i].frames);
    free(self->takes);
    free(self->clips);
    free(self->opposites);
    names_release(&self->labels);
}

airbend_status add_label(names *labels, const char *label, size_t *number, airbend_error *error) {
    if (!names_add(labels, label, number))
        return fail_memory(error);
    if (labels->count > MOST_LABELS)
        return fail(error, AIRBEND_ELIMIT, "a model may hold %d gestures", MOST_LABELS);
    return AIRBEND_OK;
}

/* Sets the classes of the clips that are to be cut next. */
static airbend_status number_classes(training_set *self, subset examples, const char *default_label,
                                     airbend_error *error) {
    for (size_t i = 0; i < examples.count; i++) {
        const set_example *example = subset_example(examples, i);
        const char *label = example->label[0] || !default_label ? example->label : default_label;
        size_t *class_index = &self->clips[self->clip_count + i].class_index;
        if (!label[0])
            return fail_at(error, AIRBEND_EINVAL,
                           motion_file(example_motion(examples.set, example)), 0,
                           "the example has no label; give it one, or ask for clusters");
        if (is_none_label(label))
            *class_index = NONE_CLASS;
        else
            TRY(add_label(&self->labels, label, class_index, error));
    }
    return AIRBEND_OK;
}

/* Tracks every take of the set whose place is not UNUSED, and sets that place. */
static airbend_status track_takes(training_set *self, const gesture_set *set, size_t *places,
                                  airbend_error *error) {
    take_log problems = {training_warnings(self->options)};
    for (size_t i = 0; i < set->take_count; i++) {
        if (places[i] == UNUSED)
            continue;
        const motion *recording = &set->takes[i]->motion;
        training_take *take = &self->takes[places[i] = self->take_count++];
        *take = (training_take){.times = recording->times,
                                .frame_count = recording->frame_count,
                                .subject_name = set->takes[i]->subject};
        airbend_error latest;
        airbend_status status = body_track(self->body, recording, 0, take->frame_count,
                                           take_log_warnings(&problems), &take->frames, &latest);
        if (!take_log_note(&problems, status, &latest))
            break;
    }
    return take_log_finish(&problems, error);
}

/* Named subjects come first, and then one for each take that names none. */
static bool number_subjects(training_set *self) {
    spellings people = {SPELLING_OF_PERSON};
    names subjects = {0};
    bool fits = true;
    for (training_take *take = self->takes; fits && take < self->takes + self->take_count; take++) {
        if (!take->subject_name[0])
            continue;
        const spelling *person = spellings_add(&people, take->subject_name);
        fits = person && names_add_exactly(&subjects, person->first, &take->subject);
    }
    self->subject_count = subjects.count;
    for (size_t i = 0; i < self->take_count; i++)
        if (!self->takes[i].subject_name[0])
            self->takes[i].subject = self->subject_count++;
    names_release(&subjects);
    spellings_release(&people);
    return fits;
}

bool training_set_number(training_set *self) {
    self->class_count = self->options->clusters > 0 ? 1 : self->labels.count;
    for (clip *next = self->clips; next < self->clips + self->clip_count; next++) {
        if (next->class_index == NONE_CLASS) {
            next->class_index = self->labels.count;
            self->class_count = self->labels.count + 1;
        }
    }
    return number_subjects(self);
}

/* There is room for mirror images too. */
bool training_set_reserve(training_set *self, size_t take_count, size_t clip_count) {
    self->takes = alloc_array(2 * take_count, sizeof *self->takes);
    self->clips = alloc_array(2 * clip_count, sizeof *self->clips);
    return self->takes && self->clips;
}

void training_set_cut(training_set *self, size_t take, size_t first, size_t frame_count,
                      size_t class_index, size_t slot) {
    const training_take *from = &self->takes[take];
    self->clips[self->clip_count++] = (clip){from->frames + first * self->body->frame_width,
                                             from->times + first,
                                             frame_count,
                                             slot,
                                             class_index,
                                             .take = take,
                                             .first = first};
}

static airbend_status cut_clips(training_set *self, subset examples, bool background,
                                airbend_error *error) {
    size_t *places = alloc_array(examples.set->take_count, sizeof *places);
    if (!places)
        return fail_memory(error);
    for (size_t i = 0; !background && i < examples.set->take_count; i++)
        places[i] = UNUSED;
    for (size_t i = 0; i < examples.count; i++)
        places[subset_example(examples, i)->take] = 0;
    airbend_status status = track_takes(self, examples.set, places, error);
    for (size_t i = 0; status == AIRBEND_OK && i < examples.count; i++) {
        const set_example *example = subset_example(examples, i);
        training_set_cut(self, places[example->take], example->first, example->count,
                         self->clips[self->clip_count].class_index, subset_index(examples, i));
    }
    self->example_total = examples.set->example_count;
    free(places);
    return status;
}

airbend_status training_set_append(training_set *self, subset examples, const char *label,
                                   bool background, airbend_error *error) {
    TRY(number_classes(self, examples, label, error));
    return cut_clips(self, examples, background, error);
}

airbend_status training_set_read(training_set *self, body *fitted, subset examples, bool background,
                                 airbend_error *error) {
    if (examples.count == 0)
        return fail(error, AIRBEND_EINVAL, "there are no examples to learn from");
    self->body = fitted;
    if (!training_set_reserve(self, examples.set->take_count, examples.count))
        return fail_memory(error);
    if (self->options->clusters == 0)
        TRY(number_classes(self, examples, NULL, error));
    TRY(body_fit(fitted, examples, self->options, error));
    TRY(cut_clips(self, examples, background, error));
    if (!training_set_number(self))
        return fail_memory(error);
    return fit_sensors(fitted, self->clips, self->clip_count, self->options->any_orientation != 0,
                       error);
}

static size_t count_people(const training_set *self, size_t *clips_by_subject) {
    size_t count = 0;
    for (size_t i = 0; i < self->clip_count; i++) {
        const training_take *take = &self->takes[self->clips[i].take];
        if (!take->subject_name[0])
            return 0;
        count += clips_by_subject[take->subject]++ == 0;
    }
    return count;
}

/* Calibration holds out whole people where it can, and otherwise deals out each class's clips. */
airbend_status training_set_group(training_set *self, airbend_error *error) {
    size_t *clips_by_class = alloc_array(self->class_count + self->subject_count, sizeof(size_t));
    if (!clips_by_class)
        return fail_memory(error);
    self->people_count = count_people(self, clips_by_class + self->class_count);
    for (clip *next = self->clips; next < self->clips + self->clip_count; next++)
        next->group = self->people_count > 1 ? self->takes[next->take].subject
                                             : clips_by_class[next->class_index]++;
    free(clips_by_class);
    return AIRBEND_OK;
}

size_t *training_set_fair_order(const training_set *self) {
    size_t count = self->clip_count;
    size_t *shuffled = shuffled_indices(count, &(rng){self->options->seed});
    size_t *clips_by_class = alloc_array(self->class_count, sizeof *clips_by_class);
    size_t *turns = shuffled && clips_by_class ? alloc_array(count, sizeof *turns) : NULL;
    for (size_t i = 0; turns && i < 2 * count; i++) {
        size_t index = shuffled[i < count ? i : i - count];
        if (self->takes[self->clips[index].take].is_added == (i < count))
            turns[index] = clips_by_class[self->clips[index].class_index]++;
    }
    free(shuffled);
    free(clips_by_class);
    if (turns && order_by_value(turns, count, NULL) == AIRBEND_OK)
        return turns;
    free(turns);
    return NULL;
}

clip *training_set_pick(const training_set *self, const size_t *listed, size_t count) {
    clip *picked = alloc_array(count, sizeof *picked);
    for (size_t i = 0; picked && i < count; i++)
        picked[i] = self->clips[listed[i]];
    return picked;
}

size_t training_set_count_classes(const training_set *self, const size_t *listed, size_t count,
                                  size_t *counts) {
    size_t most = 1;
    memset(counts, 0, self->class_count * sizeof *counts);
    for (size_t i = 0; i < count; i++) {
        size_t class_index = self->clips[listed ? listed[i] : i].class_index;
        if (++counts[class_index] > most && class_index < self->labels.count)
            most = counts[class_index];
    }
    return most;
}

airbend_status training_set_length(const training_set *self, size_t *length, airbend_error *error) {
    float *durations = alloc_array(self->clip_count, sizeof *durations);
    if (!durations)
        return fail_memory(error);
    for (size_t i = 0; i < self->clip_count; i++)
        durations[i] = (float)clip_duration(&self->clips[i]);
    *length = (size_t)clampf(30 * quantile(durations, self->clip_count, 0.5) + 1.5f, 16, 64);
    free(durations);
    return AIRBEND_OK;
}

airbend_status training_progress(const gesture_train_options *options, size_t done, size_t total,
                                 airbend_error *error) {
    if (options->progress && options->progress(options->user, done, total))
        return fail_canceled(error);
    return AIRBEND_OK;
}
