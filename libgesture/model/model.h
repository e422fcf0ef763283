/* What a gesture_model holds. */
#ifndef GESTURE_MODEL_MODEL_H
#define GESTURE_MODEL_MODEL_H

#include "libgesture/classify/methods.h"
#include "libgesture/model/kept_takes.h"
#include "libgesture/spot/spot_model.h"

#include <gesture/model.h>

enum { AVERAGE_FRAMES = 32 };

struct gesture_model {
    body body;
    names labels;
    size_t class_count; /* one more if it learnt from examples of no gesture */
    size_t subject_count;
    bool mirrored;

    /* Per label, for people to look at. */
    uint32_t *example_counts;
    float *durations;
    float *averages; /* [label][AVERAGE_FRAMES][body.frame_width] */
    const char **role_names;
    gesture_layout layout;

    gesture_method method;
    const classifier *classifier;
    void *classifier_state;
    calibration calibration;
    spot_model *spotting; /* NULL when trained without */
    kept_takes *kept;     /* likewise, and in a model from release 1.0 */
    /* NULL, or each label's mirror image's, which a new name may no longer show. For adding. */
    uint32_t *opposites;
};

/* Fills role_names and layout from the body. False when memory runs out. */
bool model_export_layout(gesture_model *self);

/* Gives a zeroed model the other's body. */
airbend_status model_copy_body(const gesture_model *from, gesture_model *to, airbend_error *error);

/* Checks the caller's options, which may be NULL. */
airbend_status train_options_import(gesture_train_options *ours,
                                    const gesture_train_options *theirs, airbend_error *error);

typedef struct training_job {
    const gesture_train_options *options;
    pool *workers;
    /* For an evaluation: */
    bool only_classifies; /* the model gets no averages and no spotter */
    void *cache;          /* the classifier's, or NULL */
} training_job;

airbend_status model_train(subset examples, const training_job *job, gesture_model **out,
                           airbend_error *error);

/* The rest of training, for a model that has only its body. `set` is where the examples with slots
 * came from. */
airbend_status model_learn(gesture_model *model, training_set *data, const gesture_set *set,
                           const training_job *job, airbend_error *error);

/* Fills scores[examples.count][class_count]. */
airbend_status model_score(const gesture_model *self, subset examples, pool *workers,
                           warning_sink warnings, float *scores, airbend_error *error);

#endif
