/* A frame's way through the spotter: tracker, resampler, pose, point; then, every few frames, a
 * scan of the latest windows, and the peak picker. A model that reads strokes has their chooser
 * in place of the last two. */
#include "libgesture/spot/spotter.h"

#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libgesture/pose/input_watch.h"
#include "libgesture/spot/resampler.h"
#include "libgesture/spot/scanner.h"
#include "libgesture/spot/strokes/chooser.h"

/* Sensitivity 0 multiplies the threshold by this, and 1 divides it. */
static const double SENSITIVITY_RANGE = 2;
/* The odds of being right grow by a factor of e with this much score. */
static const float CONFIDENCE_SLOPE = 0.1f;
static const float LEAST_STRENGTH = 0.25f, MOST_STRENGTH = 3;
/* In arm lengths a second: the top speed of a stroke of strength 1. */
static const float USUAL_STROKE_SPEED = 4;
/* A sensor that was slow in training may pause for this many of its intervals. */
static const double GAP_INTERVALS = 3;
/* In seconds. Whoever appears sooner after a gap is probably still busy with the same thing. */
static const double LONGEST_DROPOUT = 10;
/* In arm lengths. A root that moves further from one frame to the next is another person's. */
static const float LONGEST_JUMP = 1.5f;

/* SLOWEST_TEMPO, as people type it. */
static const double LEAST_SLOWEST = 0.33;

enum { QUEUE_SIZE = 64, MAX_GAP_SECONDS = 3600 };
/* Frames that are kept beyond the longest window, for the time that a peak waits. */
enum { HISTORY_MARGIN = 32 };
/* Frames that must follow a peak, to show that it is one. */
enum { FRAMES_PAST_PEAK = 2 };

typedef struct follower {
    size_t label, joint;
    bool active;
    vec3 start; /* the joint when it was switched on, for bodies without a chest */
} follower;

struct gesture_spotter {
    const spot_model *spotting;
    const body *body;
    const names *labels;
    gesture_check_fn *check; /* may be NULL */
    void *check_user;
    float strictness; /* multiplies the threshold */
    double max_gap;
    bool is_early;

    body_tracker *tracker;
    input_watch watch;
    float *frame; /* the latest one that was tracked */
    resampler steady;
    history recent;
    scanner scanning;
    peak_picker picker;
    stroke_chooser strokes;

    double now, last_tracked; /* meaningful once the resampler has started */
    double take_start;        /* NaN until a frame is pushed */
    follower followers[GESTURE_MAX_FOLLOWERS];
    size_t follower_count;
    gesture_event queue[QUEUE_SIZE];
    size_t queue_first, queue_count;
};

static const gesture_spot_options default_options = {.struct_size = sizeof default_options,
                                                     .sensitivity = 0.5,
                                                     .max_gap = 0.5,
                                                     .slowest = 1.0 / 3,
                                                     .fastest = FASTEST_TEMPO};

void gesture_spot_options_init(gesture_spot_options *options, size_t size) {
    sized_export(options, size, &default_options, sizeof default_options);
}

static airbend_status import_options(gesture_spot_options *ours, const gesture_spot_options *theirs,
                                     airbend_error *error) {
    *ours = default_options;
    TRY(sized_import(ours, sizeof *ours, theirs, "gesture_spot_options", error));
    if (!(ours->sensitivity >= 0 && ours->sensitivity <= 1))
        return fail(error, AIRBEND_EINVAL, "sensitivity must be from 0 to 1");
    if (!(ours->max_gap > 0 && ours->max_gap <= MAX_GAP_SECONDS))
        return fail(error, AIRBEND_EINVAL, "max_gap must be over 0 and at most %d seconds",
                    MAX_GAP_SECONDS);
    if (!(ours->slowest >= LEAST_SLOWEST && ours->slowest <= 1))
        return fail(error, AIRBEND_EINVAL, "the slowest tempo must be from 0.33 to 1");
    if (!(ours->fastest >= 1 && ours->fastest <= FASTEST_TEMPO))
        return fail(error, AIRBEND_EINVAL, "the fastest tempo must be from 1 to 2");
    return AIRBEND_OK;
}

static bool allocate_buffers(gesture_spotter *self, const gesture_spot_options *options) {
    const body *shape = self->body;
    const spot_model *spotting = self->spotting;
    self->frame = alloc_array(shape->frame_width, sizeof(float));
    if (!self->frame || !resampler_init(&self->steady, shape->frame_width, spotting->rate))
        return false;
    if (spotting->reads_strokes)
        return history_init(&self->recent, shape, NULL, spotting->rate, (size_t)2 * ARMS_MEMORY);
    size_t kept = outline_reach(spotting->scales[spotting->scale_count - 1]) + HISTORY_MARGIN;
    return history_init(&self->recent, shape, &spotting->projection, spotting->rate, kept) &&
           scanner_init(&self->scanning, spotting, (float)options->slowest,
                        (float)options->fastest);
}

static airbend_status create_tracker(gesture_spotter *self, const gesture_layout *theirs,
                                     const gesture_spot_options *options, airbend_error *error) {
    layout input;
    TRY(layout_import(&input, theirs, error));
    warning_sink warnings = {options->warn, options->user};
    self->watch = (input_watch){self->body, warnings, self->max_gap};
    airbend_status status =
        body_tracker_create(self->body, &input, options->name, warnings, &self->tracker, error);
    layout_release(&input);
    return status;
}

airbend_status spotter_create(const spot_model *spotting, const body *shape, const names *labels,
                              const gesture_layout *input, const gesture_spot_options *options,
                              gesture_spotter **out, airbend_error *error) {
    *out = NULL;
    TRY(cpu_check_cap(error));
    gesture_spot_options settings;
    TRY(import_options(&settings, options, error));
    if (!spotting)
        return fail(error, AIRBEND_EINVAL, "the model was trained without spotting");
    gesture_spotter *self = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    self->spotting = spotting;
    self->body = shape;
    self->labels = labels;
    self->is_early = settings.early != 0;
    self->strictness = (float)pow(SENSITIVITY_RANGE, 1 - 2 * settings.sensitivity);
    self->max_gap = fmax(settings.max_gap, GAP_INTERVALS * spotting->input_interval);
    airbend_status status = allocate_buffers(self, &settings)
                                ? create_tracker(self, input, &settings, error)
                                : fail_memory(error);
    if (status != AIRBEND_OK) {
        gesture_spotter_free(self);
        return status;
    }
    gesture_spotter_reset(self);
    *out = self;
    return AIRBEND_OK;
}

void spotter_set_check(gesture_spotter *self, gesture_check_fn *check, void *user) {
    self->check = check;
    self->check_user = user;
}

void gesture_spotter_free(gesture_spotter *spotter) {
    if (!spotter)
        return;
    body_tracker_free(spotter->tracker);
    resampler_release(&spotter->steady);
    free(spotter->frame);
    history_release(&spotter->recent);
    scanner_release(&spotter->scanning);
    free(spotter);
}

airbend_status gesture_spotter_follow(gesture_spotter *spotter, const char *label,
                                      const char *joint, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    size_t index = names_find(spotter->labels, label);
    if (index == SIZE_MAX)
        return fail(error, AIRBEND_EINVAL, "the model has no gesture called \"%s\"", label);
    int found = body_find_joint(spotter->body, joint);
    if (found < 0)
        return fail(error, AIRBEND_EINVAL, "the model has no joint called \"%s\"", joint);
    if (spotter->follower_count == GESTURE_MAX_FOLLOWERS)
        return fail(error, AIRBEND_ELIMIT, "at most %d joints can be followed",
                    GESTURE_MAX_FOLLOWERS);
    spotter->followers[spotter->follower_count++] = (follower){index, (size_t)found};
    return AIRBEND_OK;
}

/* A full queue loses its oldest event. */
static gesture_event *add_event(gesture_spotter *self, int32_t kind, size_t label) {
    gesture_event *event = &self->queue[(self->queue_first + self->queue_count) % QUEUE_SIZE];
    if (self->queue_count < QUEUE_SIZE)
        self->queue_count++;
    else
        self->queue_first = (self->queue_first + 1) % QUEUE_SIZE;
    *event = (gesture_event){.struct_size = sizeof *event,
                             .kind = kind,
                             .label = label,
                             .time = self->now,
                             .start = self->now,
                             .end = self->now,
                             .confidence = 1,
                             .strength = 1,
                             .peak = self->now,
                             .take_start = self->take_start};
    return event;
}

bool gesture_spotter_next(gesture_spotter *spotter, gesture_event *event, size_t size) {
    USE_DEFAULT_FLOATS;
    if (spotter->queue_count == 0)
        return false;
    sized_export(event, size, &spotter->queue[spotter->queue_first], sizeof *event);
    spotter->queue_first = (spotter->queue_first + 1) % QUEUE_SIZE;
    spotter->queue_count--;
    return true;
}

static const char *joint_name(const body *shape, size_t joint) {
    const char *name = role_name(shape->roles[joint]);
    return name ? name : shape->names[joint];
}

static void locate_follower(const gesture_spotter *self, size_t index, gesture_event *event) {
    const follower *which = &self->followers[index];
    vec3 centre = which->start;
    find_chest(self->body, self->frame, &centre);
    vec3 offset = vec3_sub(joint_at(self->frame, which->joint), centre);
    event->follower = (int32_t)index + 1;
    event->position = within_reach(body_turn(&self->recent.placing.place, offset));
}

static void report_follower(gesture_spotter *self, size_t index) {
    const follower *which = &self->followers[index];
    gesture_event *event = add_event(self, GESTURE_EVENT_TRACK, which->label);
    locate_follower(self, index, event);
    event->joint = joint_name(self->body, which->joint);
    event->world_position =
        body_tracker_restore(self->tracker, joint_at(self->frame, which->joint));
}

static void switch_followers(gesture_spotter *self, gesture_event *gesture) {
    for (size_t i = self->follower_count; i-- > 0;) {
        follower *next = &self->followers[i];
        if (next->label != gesture->label)
            continue;
        next->active = !next->active;
        if (next->active)
            next->start = joint_at(self->frame, next->joint);
        locate_follower(self, i, gesture);
    }
}

/* The gesture is in entries [first, end) of the history. */
static void describe_strike(const gesture_spotter *self, const limb_use *limbs, size_t first,
                            size_t end, gesture_event *event) {
    const history *recent = &self->recent;
    const resampler *clock = &self->steady;
    strike found = find_strike(self->body, limbs, history_pose(recent, first), end - first);
    size_t peak = first + found.peak;
    double frames = (double)recent->total - (double)(recent->count - peak) + 0.5;
    event->peak = fmin(clock->origin + frames / clock->rate, event->end);
    event->direction = found.direction;
    event->position = within_reach(found.offset);
    if (found.joint < 0)
        return;
    size_t joint = (size_t)found.joint;
    vec3 direction = vec3_normalize(history_unturn(recent, peak, found.direction));
    event->joint = joint_name(self->body, joint);
    event->world_position = body_tracker_restore(self->tracker, history_joint(recent, peak, joint));
    event->world_direction = body_tracker_restore(self->tracker, direction);
    event->world_speed = history_top_speed(recent, first, peak, joint) * (float)clock->rate;
    event->speed = event->world_speed / recent->places[peak].size;
}

static void report(gesture_spotter *self, const candidate *found, bool is_whole) {
    const history *recent = &self->recent;
    const resampler *clock = &self->steady;
    const spot_model *spotting = self->spotting;
    size_t end = recent->count - (size_t)(recent->total - found->end);
    float margin = found->score - spotting->threshold;
    float strength = points_active_speed(recent->points, end, found->length) /
                     spotting->typical[found->label].active_speed;
    gesture_event *event = add_event(self, GESTURE_EVENT_GESTURE, found->label);
    event->start = clock->origin + fmax((double)found->end - found->length, 0) / clock->rate;
    event->end = fmin(clock->origin + (double)found->end / clock->rate, self->last_tracked);
    event->confidence = 1 / (1 + expf(-margin / CONFIDENCE_SLOPE));
    event->strength = clampf(strength, LEAST_STRENGTH, MOST_STRENGTH);
    if (self->check && is_whole)
        self->check(self->check_user, event);
    describe_strike(self, &spotting->typical[event->label].limbs,
                    end - MIN((size_t)found->length, end), end, event);
    switch_followers(self, event);
}

static void report_stroke(gesture_spotter *self, const action_reading *found) {
    const history *recent = &self->recent;
    const resampler *clock = &self->steady;
    const stroke *made = &found->made;
    gesture_event *event =
        add_event(self, GESTURE_EVENT_GESTURE, self->spotting->action_labels[found->action]);
    event->start = clock->origin + (double)made->start / clock->rate;
    event->end = fmin(clock->origin + (double)made->end / clock->rate, self->last_tracked);
    event->confidence = 1 / (1 + powf(found->merit * self->strictness, -4));
    event->strength = clampf(made->speed / USUAL_STROKE_SPEED, LEAST_STRENGTH, MOST_STRENGTH);
    limb_use limbs = {{0}};
    for (int side = 0; side < ARM_COUNT; side++)
        limbs.travel[side] = found->has_both_hands || side == made->side ? 1 : 0;
    size_t end = recent->count - (size_t)(recent->total - made->end);
    describe_strike(self, &limbs, end - MIN((size_t)(made->end - made->start), end), end, event);
    switch_followers(self, event);
}

static bool follows_hand(const gesture_spotter *self, role wrist) {
    for (const follower *next = self->followers; next < self->followers + self->follower_count;
         next++) {
        role followed = self->body->roles[next->joint];
        if (next->active && (followed == wrist || followed == wrist + 1))
            return true;
    }
    return false;
}

static void read_strokes(gesture_spotter *self, const float *frame, const float *values) {
    bool is_seen[ROLE_COUNT];
    body_tracker_list_seen(self->tracker, values, is_seen);
    self->strokes.hands[0].is_followed = follows_hand(self, ROLE_LEFT_WRIST);
    self->strokes.hands[1].is_followed = follows_hand(self, ROLE_RIGHT_WRIST);
    action_reading found;
    if (chooser_push(&self->strokes, self->body, frame, is_seen, &found))
        report_stroke(self, &found);
}

/* Until the limb has stopped going out, nobody can say where it will strike. */
static bool has_peaked(const gesture_spotter *self, const candidate *struck) {
    const history *recent = &self->recent;
    size_t count = MIN((size_t)struck->length, recent->count);
    strike found = find_strike(self->body, &self->spotting->typical[struck->label].limbs,
                               history_pose(recent, recent->count - count), count);
    return found.peak + FRAMES_PAST_PEAK < count;
}

static void scan(gesture_spotter *self, bool ends) {
    scan_result seen;
    scanner_scan(&self->scanning, &self->recent, ends, &seen);
    candidate found;
    if (peaks_step(&self->picker, &seen, &found))
        report(self, &found, true);
    if (self->is_early && peaks_is_sure(&self->picker, &seen.struck) &&
        has_peaked(self, &seen.struck)) {
        peaks_accept(&self->picker, &seen.struck);
        report(self, &seen.struck, false);
    }
}

static float stroke_progress(const gesture_spotter *self, size_t label) {
    for (stroke_action action = 0; action < ACTION_COUNT; action++)
        if (self->spotting->action_labels[action] == label)
            return chooser_progress(&self->strokes, action);
    return 0;
}

void gesture_spotter_get_scores(const gesture_spotter *spotter, float *scores, float *progress) {
    USE_DEFAULT_FLOATS;
    for (size_t label = 0; label < spotter->spotting->label_count; label++) {
        float unwanted;
        float *score = scores ? &scores[label] : &unwanted;
        float *done = progress ? &progress[label] : &unwanted;
        if (spotter->spotting->reads_strokes)
            *score = *done = stroke_progress(spotter, label);
        else
            scanner_progress(&spotter->scanning, label, spotter->recent.total, score, done);
    }
}

/* Everything but the tracker, whose latest frame may belong to the next stream, and the wariness,
 * which a tracker that jumps or drops out must not keep clearing. */
static void forget_stream(gesture_spotter *self) {
    resampler_restart(&self->steady);
    history_restart(&self->recent);
    if (self->spotting->reads_strokes) {
        chooser_start(&self->strokes, self->strictness, self->is_early);
    } else {
        scanner_restart(&self->scanning);
        peaks_restart(&self->picker);
    }
    for (size_t i = 0; i < self->follower_count; i++)
        self->followers[i].active = false;
}

static void end_stream(gesture_spotter *self) {
    if (self->spotting->reads_strokes) {
        action_reading found;
        if (chooser_flush(&self->strokes, &found))
            report_stroke(self, &found);
    } else {
        if (self->recent.total % TICK_FRAMES != 0)
            scan(self, true);
        candidate found;
        if (peaks_flush(&self->picker, &found))
            report(self, &found, true);
    }
    forget_stream(self);
}

static void forget_performer(gesture_spotter *self) {
    const spot_model *spotting = self->spotting;
    peaks_start(&self->picker, spotting->threshold, self->strictness,
                spotting->is_from_first_release);
    body_tracker_reset(self->tracker);
}

void gesture_spotter_finish(gesture_spotter *spotter) {
    USE_DEFAULT_FLOATS;
    end_stream(spotter);
    forget_performer(spotter);
}

void gesture_spotter_reset(gesture_spotter *spotter) {
    USE_DEFAULT_FLOATS;
    forget_stream(spotter);
    forget_performer(spotter);
    spotter->queue_count = 0;
    spotter->take_start = NAN;
}

/* Only a torso gives a size to measure the jump by. */
static bool is_someone_else(const gesture_spotter *self) {
    const body *shape = self->body;
    vec3 chest;
    if (self->recent.total == 0 || !find_chest(shape, self->frame, &chest))
        return false;
    vec3 root = body_place(shape, self->frame, 1).origin;
    vec3 last_root = body_place(shape, self->steady.latest, 1).origin;
    return vec3_distance(root, last_root) > LONGEST_JUMP * self->recent.placing.place.size;
}

static void take_frame(gesture_spotter *self, const float *values) {
    if (body_tracker_has_changed_hands(self->tracker))
        forget_stream(self);
    if (is_someone_else(self))
        end_stream(self);
    self->last_tracked = self->now;
    resampler_feed(&self->steady, self->now, self->frame);
    for (const float *frame; (frame = resampler_next(&self->steady));) {
        history_add(&self->recent, frame);
        if (self->spotting->reads_strokes)
            read_strokes(self, frame, values);
        else if (self->recent.total % TICK_FRAMES == 0)
            scan(self, false);
    }
    for (size_t i = 0; i < self->follower_count; i++)
        if (self->followers[i].active)
            report_follower(self, i);
}

airbend_status gesture_spotter_push(gesture_spotter *spotter, double time, const float *values,
                                    airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (!isfinite(time))
        return fail(error, AIRBEND_EINVAL, "a frame's time must be a finite number");
    if (spotter->steady.started) {
        double elapsed = time - spotter->last_tracked;
        if (elapsed <= 0 && elapsed >= -spotter->max_gap)
            return AIRBEND_OK;
        if (fabs(elapsed) > spotter->max_gap) {
            end_stream(spotter);
            body_tracker_reset(spotter->tracker);
        }
    }
    double absent = time - spotter->last_tracked;
    if (!spotter->steady.started && (absent < 0 || absent > LONGEST_DROPOUT))
        forget_performer(spotter);
    spotter->now = time;
    if (isnan(spotter->take_start))
        spotter->take_start = time;
    bool is_usable = values && body_tracker_push(spotter->tracker, values, spotter->frame);
    TRY(input_watch_push(&spotter->watch, time, spotter->frame, &is_usable, error));
    if (is_usable)
        take_frame(spotter, values);
    return AIRBEND_OK;
}
