/* A set made ready to learn from: takes as frames of one body, with numbered subjects, and a clip
 * with a numbered class for each example. Classifiers read the clips, and the spotter the takes. */
#ifndef GESTURE_LEARN_TRAINING_SET_H
#define GESTURE_LEARN_TRAINING_SET_H

#include "libgesture/input/names.h"
#include "libgesture/input/set.h"
#include "libgesture/learn/clip.h"

#include <gesture/model.h>

enum { MOST_LABELS = 1000 };

/* The class of examples of no gesture, until the labels are all known. */
#define NONE_CLASS SIZE_MAX
/* The slot of a clip that is not from the caller's set, and of its mirror image. */
#define NO_SLOT (SIZE_MAX / 2)

/* What no clip covers is background, and a take may have no clip. */
typedef struct training_take {
    float *frames;
    const double *times;
    size_t frame_count;
    size_t subject;           /* a take that names none counts as a subject of its own */
    const char *subject_name; /* "" if it names none */
    bool is_added; /* to a model later, by its user, and so the last to be left out of a sample */
} training_take;

/* A copy with other clips is a way to learn from a sample. Only the original is released. */
typedef struct training_set {
    const gesture_train_options *options;
    pool *workers;

    const body *body;
    training_take *takes;
    clip *clips;
    names labels;
    uint32_t *opposites; /* NULL, or the label of each one's mirror images; see mirror.h */
    size_t take_count, clip_count, subject_count;
    size_t class_count;   /* one more than the labels if there are examples of no gesture */
    size_t example_total; /* in the whole set; mirror images' slots come after theirs */
    size_t people_count;  /* who made the clips; 0 unless they are all named */
    /* NULL, or per clip: calibration puts another class here if the clip's own is probably wrong.
     */
    size_t *likelier_classes;
} training_set;

/* Fills a training set that has only its options and workers, and fits the body, which it borrows.
 * With `background`, takes without examples come too. If the options ask for clusters, there is one
 * class and no label. Release both even after a failure. */
airbend_status training_set_read(training_set *self, body *fitted, subset examples, bool background,
                                 airbend_error *error);
void training_set_release(training_set *self);

/* The steps of reading, for a set that has its body and gets takes from elsewhere too. Those that
 * give false have run out of memory. */
bool training_set_reserve(training_set *self, size_t take_count, size_t clip_count);
void training_set_cut(training_set *self, size_t take, size_t first, size_t frame_count,
                      size_t class_index, size_t slot);
/* `label` is for examples that have none, and may be NULL. */
airbend_status training_set_append(training_set *self, subset examples, const char *label,
                                   bool background, airbend_error *error);
/* Numbers the subjects, and the class of no gesture. */
bool training_set_number(training_set *self);

/* Gives a label its number, and adds it unless it is there. */
airbend_status add_label(names *labels, const char *label, size_t *number, airbend_error *error);

/* Sets the clips' groups and people_count, once the classes are known. */
airbend_status training_set_group(training_set *self, airbend_error *error);

/* Lists the clips so that any first part of them is a fair sample: the classes take turns, and
 * each class's clips are shuffled, with added ones first. You free the result; NULL when memory
 * runs out. */
size_t *training_set_fair_order(const training_set *self);
/* A copy of the listed clips, likewise. */
clip *training_set_pick(const training_set *self, const size_t *listed, size_t count);

/* Fills counts[class_count] for the listed clips, or with no list the first `count`. Returns the
 * most that any gesture has, and at least 1. */
size_t training_set_count_classes(const training_set *self, const size_t *listed, size_t count,
                                  size_t *counts);

/* A gesture with fewer examples than this is at a disadvantage, beside one that has `most`. Once it
 * has plenty, only a great lead counts. */
static inline float enough_examples(size_t most) {
    enum { PLENTY = 16, GREAT_LEAD = 4 };
    return fmaxf(fminf((float)most, PLENTY), (float)most / GREAT_LEAD);
}

/* The paper's shared length: the median clip's frames at 30 Hz, held to 16 to 64. */
airbend_status training_set_length(const training_set *self, size_t *length, airbend_error *error);

/* Reports to the caller, and fails if that cancels. */
airbend_status training_progress(const gesture_train_options *options, size_t done, size_t total,
                                 airbend_error *error);

static inline warning_sink training_warnings(const gesture_train_options *options) {
    return (warning_sink){options->warn, options->user};
}

#endif
