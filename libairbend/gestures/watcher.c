#include <airbend/watcher.h>

#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"

#include <airbend/motion.h>
#include <gesture/listen.h>

#include <string.h>

struct airbend_watcher {
    const gesture_model *model;
    gesture_spot_options spotting;
    char *name; /* of the input */
    bool listens;
    char *follows[GESTURE_MAX_FOLLOWERS]; /* LABEL=JOINT */
    size_t follow_count;

    /* At most one of these two; neither while the model can't read the frames. */
    gesture_spotter *spotter;
    gesture_listener *listener;
    gesture_layout layout; /* its names may be gone, and are only compared by address */
    float *values;
    bool has_begun;
    double take_start;
    double shift; /* from the frames' clock to the caller's */

    gesture_event *events;
    size_t event_count, event_capacity, events_taken;
};

static const airbend_watcher_options defaults = {.struct_size = sizeof defaults};

void airbend_watcher_options_init(airbend_watcher_options *options, size_t size) {
    sized_export(options, size, &defaults, sizeof defaults);
}

static void unbind(airbend_watcher *self) {
    gesture_spotter_free(self->spotter);
    gesture_listener_free(self->listener);
    free(self->values);
    self->spotter = NULL;
    self->listener = NULL;
    self->values = NULL;
}

static airbend_status follow(airbend_watcher *self, const char *request, airbend_error *error) {
    /* A label may hold "=", so the joint follows the last one. */
    const char *equals = strrchr(request, '=');
    if (!equals)
        return fail(error, AIRBEND_EINVAL, "expected LABEL=JOINT to follow, not '%s'", request);
    char *label = copy_text(request);
    if (!label)
        return fail_memory(error);
    label[equals - request] = '\0';
    airbend_status status = self->listens
                                ? gesture_listener_follow(self->listener, label, equals + 1, error)
                                : gesture_spotter_follow(self->spotter, label, equals + 1, error);
    free(label);
    return status;
}

/* The spotter refuses more than there is room for. */
static airbend_status add_follow(airbend_watcher *self, const char *request, airbend_error *error) {
    TRY(follow(self, request, error));
    char *kept = self->follows[self->follow_count++] = copy_text(request);
    return kept ? AIRBEND_OK : fail_memory(error);
}

static airbend_status add_follows(airbend_watcher *self, const airbend_watcher_options *options,
                                  airbend_error *error) {
    for (size_t i = 0; i < options->follow_count; i++)
        TRY(add_follow(self, options->follows[i], error));
    /* A model may have no such gesture, or neither joint. */
    static const char *const hands[] = {"track=right_hand", "track=right_wrist"};
    for (size_t i = 0; options->follows_hand && self->follow_count == 0 && i < COUNT_OF(hands); i++)
        if (add_follow(self, hands[i], NULL) == AIRBEND_ENOMEM)
            return fail_memory(error);
    return AIRBEND_OK;
}

static airbend_status bind(airbend_watcher *self, const gesture_layout *layout,
                           const gesture_spot_options *spotting, airbend_error *error) {
    unbind(self);
    self->values = alloc_array(3 * layout->joint_count + layout->channel_count, sizeof(float));
    if (!self->values)
        return fail_memory(error);
    TRY(self->listens
            ? gesture_listener_create(self->model, layout, spotting, &self->listener, error)
            : gesture_spotter_create(self->model, layout, spotting, &self->spotter, error));
    for (size_t i = 0; i < self->follow_count; i++)
        TRY(follow(self, self->follows[i], error));
    return AIRBEND_OK;
}

static airbend_status bind_frame(airbend_watcher *self, const mocap_frame *frame,
                                 airbend_error *error) {
    airbend_frame_get_layout(frame, &self->layout, sizeof self->layout);
    return bind(self, &self->layout, &self->spotting, error);
}

static airbend_status start(airbend_watcher *self, const airbend_watcher_options *options,
                            airbend_error *error) {
    self->listens = options->listens;
    gesture_spot_options_init(&self->spotting, sizeof self->spotting);
    TRY(sized_import(&self->spotting, sizeof self->spotting, options->spotting,
                     "gesture_spot_options", error));
    if (self->spotting.name) {
        self->spotting.name = self->name = copy_text(self->spotting.name);
        if (!self->name)
            return fail_memory(error);
    }
    if (options->expected)
        return bind_frame(self, options->expected, error);
    /* Until a frame comes, the model's own layout shows faults in it and in what is followed. */
    gesture_model_info info;
    gesture_model_get_info(self->model, &info, sizeof info);
    gesture_spot_options quiet = self->spotting;
    quiet.warn = NULL;
    quiet.name = NULL;
    return bind(self, info.layout, &quiet, error);
}

airbend_status airbend_watcher_create(const gesture_model *model,
                                      const airbend_watcher_options *theirs, airbend_watcher **out,
                                      airbend_error *error) {
    *out = NULL;
    airbend_watcher_options options = defaults;
    TRY(sized_import(&options, sizeof options, theirs, "airbend_watcher_options", error));
    airbend_watcher *self = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    self->model = model;
    airbend_status status = start(self, &options, error);
    if (status == AIRBEND_OK)
        status = add_follows(self, &options, error);
    if (status == AIRBEND_OK)
        *out = self;
    else
        airbend_watcher_free(self);
    return status;
}

void airbend_watcher_free(airbend_watcher *watcher) {
    if (!watcher)
        return;
    unbind(watcher);
    for (size_t i = 0; i < watcher->follow_count; i++)
        free(watcher->follows[i]);
    free(watcher->name);
    free(watcher->events);
    free(watcher);
}

airbend_status airbend_watcher_create_like(const airbend_watcher *other, airbend_watcher **out,
                                           airbend_error *error) {
    airbend_watcher_options options = defaults;
    options.spotting = &other->spotting;
    options.follows = (const char *const *)other->follows;
    options.follow_count = other->follow_count;
    options.listens = other->listens;
    return airbend_watcher_create(other->model, &options, out, error);
}

const char *airbend_watcher_followed_joint(const airbend_watcher *watcher, int32_t follower) {
    bool is_known = follower > 0 && (size_t)follower <= watcher->follow_count;
    return is_known ? strrchr(watcher->follows[follower - 1], '=') + 1 : NULL;
}

/* Events are moved out at once, since new names replace the spotter and may restart the clock. */
static airbend_status collect_events(airbend_watcher *self, airbend_error *error) {
    if (self->events_taken == self->event_count)
        self->events_taken = self->event_count = 0;
    for (;;) {
        if (!RESERVE(self->events, self->event_capacity, self->event_count + 1))
            return fail_memory(error);
        gesture_event *event = &self->events[self->event_count];
        bool found = self->spotter && gesture_spotter_next(self->spotter, event, sizeof *event);
        if (self->listener)
            TRY(gesture_listener_next(self->listener, event, sizeof *event, &found, error));
        if (!found)
            return AIRBEND_OK;
        event->time += self->shift;
        event->start += self->shift;
        event->end += self->shift;
        event->peak += self->shift;
        event->take_start = self->take_start;
        self->event_count++;
    }
}

airbend_status airbend_watcher_finish(airbend_watcher *watcher, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (watcher->spotter)
        gesture_spotter_finish(watcher->spotter);
    if (watcher->listener)
        gesture_listener_finish(watcher->listener);
    return collect_events(watcher, error);
}

static bool has_new_names(const airbend_watcher *self, const mocap_frame *frame) {
    const gesture_layout *bound = &self->layout;
    if (frame->joint_count != bound->joint_count || frame->channel_count != bound->channel_count)
        return true;
    if (self->has_begun)
        return frame->flags & MOCAP_FRAME_NEW_NAMES;
    /* Binding the expected names again would repeat their warnings. */
    return bound->struct_size == 0 || frame->joint_names != bound->joint_names ||
           frame->channel_names != bound->channel_names;
}

airbend_status airbend_watcher_push(airbend_watcher *watcher, const mocap_frame *frame, double now,
                                    airbend_error *error) {
    USE_DEFAULT_FLOATS;
    bool rebinds = has_new_names(watcher, frame);
    if (watcher->has_begun && (rebinds || (frame->flags & MOCAP_FRAME_BREAK)))
        TRY(airbend_watcher_finish(watcher, error));
    if (!watcher->has_begun)
        watcher->take_start = now;
    watcher->has_begun = true;
    if (rebinds)
        TRY(bind_frame(watcher, frame, error));
    if ((!watcher->spotter && !watcher->listener) || (frame->flags & MOCAP_FRAME_GONE))
        return AIRBEND_OK;
    airbend_frame_get_values(frame, watcher->values);
    TRY(watcher->spotter
            ? gesture_spotter_push(watcher->spotter, frame->time, watcher->values, error)
            : gesture_listener_push(watcher->listener, frame->time, watcher->values, error));
    watcher->shift = now - frame->time;
    return collect_events(watcher, error);
}

void airbend_watcher_get_scores(const airbend_watcher *watcher, float *scores, float *progress) {
    for (size_t label = 0; label < gesture_model_label_count(watcher->model); label++) {
        if (scores)
            scores[label] = 0;
        if (progress)
            progress[label] = 0;
    }
    if (watcher->spotter)
        gesture_spotter_get_scores(watcher->spotter, scores, progress);
    if (watcher->listener)
        gesture_listener_get_scores(watcher->listener, scores, progress);
}

bool airbend_watcher_next(airbend_watcher *watcher, gesture_event *event, size_t size) {
    if (watcher->events_taken == watcher->event_count)
        return false;
    sized_export(event, size, &watcher->events[watcher->events_taken++], sizeof(gesture_event));
    return true;
}
