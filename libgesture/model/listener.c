#include <gesture/listen.h>

#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libgesture/model/model.h"
#include "libgesture/spot/spotter.h"

#include <math.h>
#include <string.h>

/* Longer than any gesture. The older frames are dropped once there are twice as many. */
static const double KEPT_SECONDS = 30;
/* The classifier sees a rougher cut than it learnt from, so it needs these odds to overrule the
 * spotter, and more as the spotter is surer. */
static const float LEAST_ODDS = 2;
/* A spotter may take a gesture for a quicker one and cut it short, which misleads a classifier that
 * does not warp time. So it must say the same with this share more on each side. */
static const double WIDER = 0.125;

struct gesture_listener {
    const gesture_model *model;
    gesture_spotter *spotter;
    layout input;
    double max_gap;

    double *times;
    float *values;
    size_t count, time_capacity, value_capacity;
    airbend_error failure; /* of the classifier, until gesture_listener_next reports it */
};

static size_t frames_before(const gesture_listener *self, double time) {
    return times_before(self->times, self->count, time);
}

typedef struct second_opinion {
    size_t label;
    float confidence;
    bool overrules;
} second_opinion;

/* Classifies the event's span, with `margin` seconds more on each side. */
static airbend_status ask_classifier(const gesture_listener *self, const gesture_event *event,
                                     double margin, second_opinion *opinion, airbend_error *error) {
    size_t first = frames_before(self, event->start - margin);
    gesture_motion cut;
    gesture_motion_init(&cut, sizeof cut);
    cut.layout = &self->input.exported;
    cut.frame_count = frames_before(self, event->end + margin) - first;
    if (cut.frame_count < 2)
        return AIRBEND_EINVAL;
    cut.times = self->times + first;
    cut.values = self->values + first * self->input.width;
    float chances[MOST_LABELS];
    TRY(gesture_model_classify(self->model, &cut, NULL, &opinion->label, &opinion->confidence,
                               chances, error));
    opinion->overrules = chances[opinion->label] * (1 - event->confidence) >
                         LEAST_ODDS * chances[event->label] * event->confidence;
    return AIRBEND_OK;
}

static void check_gesture(void *user, gesture_event *event) {
    gesture_listener *self = user;
    second_opinion close = {0}, wide = {0};
    airbend_error error;
    airbend_status status = ask_classifier(self, event, 0, &close, &error);
    if (status == AIRBEND_OK && close.overrules)
        status = ask_classifier(self, event, WIDER * (event->end - event->start), &wide, &error);
    if (status == AIRBEND_EINVAL) { /* the sensor dropped out, which must not end the stream */
        event->confidence = 0;
    } else if (status != AIRBEND_OK) {
        self->failure = error;
    } else if (wide.overrules && wide.label == close.label) {
        event->label = close.label;
        event->confidence *= close.confidence;
    }
}

airbend_status gesture_listener_create(const gesture_model *model, const gesture_layout *input,
                                       const gesture_spot_options *options, gesture_listener **out,
                                       airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    gesture_spot_options settings;
    gesture_spot_options_init(&settings, sizeof settings);
    TRY(sized_import(&settings, sizeof settings, options, "gesture_spot_options", error));
    gesture_listener *self = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    self->model = model;
    self->max_gap = settings.max_gap;
    airbend_status status = gesture_spotter_create(model, input, options, &self->spotter, error);
    if (status == AIRBEND_OK)
        status = layout_import(&self->input, input, error);
    if (status != AIRBEND_OK) {
        gesture_listener_free(self);
        return status;
    }
    spotter_set_check(self->spotter, check_gesture, self);
    *out = self;
    return AIRBEND_OK;
}

void gesture_listener_free(gesture_listener *listener) {
    if (!listener)
        return;
    gesture_spotter_free(listener->spotter);
    layout_release(&listener->input);
    free(listener->times);
    free(listener->values);
    free(listener);
}

static airbend_status keep(gesture_listener *self, double time, const float *values,
                           airbend_error *error) {
    size_t width = self->input.width;
    if (self->count > 0 && time - self->times[0] > 2 * KEPT_SECONDS) {
        size_t old = frames_before(self, self->times[self->count - 1] - KEPT_SECONDS);
        self->count -= old;
        memmove(self->times, self->times + old, self->count * sizeof *self->times);
        memmove(self->values, self->values + old * width, self->count * width * sizeof *values);
    }
    if (!RESERVE(self->times, self->time_capacity, self->count + 1) ||
        !RESERVE(self->values, self->value_capacity, (self->count + 1) * width))
        return fail_memory(error);
    memcpy(self->values + self->count * width, values, width * sizeof *values);
    self->times[self->count++] = time;
    return AIRBEND_OK;
}

airbend_status gesture_listener_push(gesture_listener *listener, double time, const float *values,
                                     airbend_error *error) {
    USE_DEFAULT_FLOATS;
    TRY(gesture_spotter_push(listener->spotter, time, values, error));

    double elapsed = listener->count > 0 ? time - listener->times[listener->count - 1] : INFINITY;
    if (elapsed < -listener->max_gap)
        listener->count = 0;
    return values && elapsed > 0 ? keep(listener, time, values, error) : AIRBEND_OK;
}

void gesture_listener_finish(gesture_listener *listener) {
    USE_DEFAULT_FLOATS;
    gesture_spotter_finish(listener->spotter);
    listener->count = 0;
}

void gesture_listener_reset(gesture_listener *listener) {
    USE_DEFAULT_FLOATS;
    gesture_spotter_reset(listener->spotter);
    listener->count = 0;
    listener->failure.status = AIRBEND_OK;
}

airbend_status gesture_listener_follow(gesture_listener *listener, const char *label,
                                       const char *joint, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return gesture_spotter_follow(listener->spotter, label, joint, error);
}

void gesture_listener_get_scores(const gesture_listener *listener, float *scores, float *progress) {
    gesture_spotter_get_scores(listener->spotter, scores, progress);
}

airbend_status gesture_listener_next(gesture_listener *listener, gesture_event *event, size_t size,
                                     bool *found, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    airbend_status status = listener->failure.status;
    if (status != AIRBEND_OK && error)
        *error = listener->failure;
    listener->failure.status = AIRBEND_OK;
    *found = status == AIRBEND_OK && gesture_spotter_next(listener->spotter, event, size);
    return status;
}
