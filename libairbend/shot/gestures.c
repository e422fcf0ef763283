/* A model's gestures in a take. */
#include "common/memory.h"
#include "common/sized.h"
#include "libairbend/shot/cues.h"

#include <airbend/watcher.h>

/* Seconds without a followed joint that end its line. */
#define LINE_GAP 0.5

typedef struct take_watch {
    const gesture_model *model;
    airbend_watcher *watcher;
    cue_list *cues;
    size_t lines[GESTURE_MAX_FOLLOWERS + 1]; /* each follower's latest cue, from 1 */
} take_watch;

static shot_cue cue_of(const take_watch *self, const gesture_event *seen) {
    shot_cue cue = {.start = seen->start, .end = seen->end};
    smoke_event *event = &cue.event;
    smoke_event_init(event, sizeof *event);
    event->time = event->peak = fmax(seen->peak, 0);
    event->joint = seen->joint ? seen->joint : "";
    if (seen->kind == GESTURE_EVENT_TRACK) {
        event->gesture = "track";
        cue.start = cue.end = event->time;
        return cue;
    }
    event->gesture = gesture_model_label(self->model, seen->label);
    event->strength = seen->strength;
    if (seen->joint) {
        event->world_position = seen->world_position;
        event->world_direction = seen->world_direction;
    }
    return cue;
}

static airbend_status collect(take_watch *self, airbend_error *error) {
    cue_list *cues = self->cues;
    for (gesture_event seen; airbend_watcher_next(self->watcher, &seen, sizeof seen);) {
        bool is_track = seen.kind == GESTURE_EVENT_TRACK;
        if (!is_track && (seen.kind != GESTURE_EVENT_GESTURE || seen.follower > 0)) {
            self->lines[seen.follower] = 0;
            continue;
        }
        size_t line = self->lines[seen.follower];
        if (is_track && line && seen.peak - cues->items[line - 1].end < LINE_GAP) {
            shot_cue *drawn = &cues->items[line - 1];
            drawn->event.duration = seen.peak - drawn->event.time;
            drawn->end = seen.peak;
            continue;
        }
        if (!RESERVE(cues->items, cues->capacity, cues->count + 1))
            return fail_memory(error);
        cues->items[cues->count++] = cue_of(self, &seen);
        self->lines[seen.follower] = is_track ? cues->count : 0;
    }
    return AIRBEND_OK;
}

static airbend_status watch(take_watch *self, const shot_take *take, mocap_frame frame,
                            airbend_error *error) {
    const float *channels = frame.channels;
    for (size_t i = 0; i < take->frame_count; i++) {
        frame.time = take->times[i];
        frame.positions = take->positions + i * take->joint_count;
        frame.channels = channels ? channels + i * frame.channel_count : NULL;
        TRY(airbend_watcher_push(self->watcher, &frame, frame.time, error));
        TRY(collect(self, error));
    }
    TRY(airbend_watcher_finish(self->watcher, error));
    return collect(self, error);
}

airbend_status find_gestures(const shot_take *take, const gesture_model *model,
                             const airbend_shot_options *options, warning_sink warnings,
                             cue_list *cues, airbend_error *error) {
    gesture_spot_options spotting;
    gesture_spot_options_init(&spotting, sizeof spotting);
    TRY(sized_import(&spotting, sizeof spotting, options->spotting, "gesture_spot_options", error));
    spotting.name = take->name;
    spotting.warn = warnings.warn;
    spotting.user = warnings.user;

    mocap_clip_info info;
    mocap_clip_get_info(take->converted, &info, sizeof info);
    const mocap_frame names = {.struct_size = sizeof names,
                               .flags = MOCAP_FRAME_RIGHT_HANDED,
                               .joint_count = take->joint_count,
                               .joint_names = take->joint_names,
                               .channel_count = info.channel_count,
                               .channel_names = info.channel_names,
                               .channels = info.channels};
    const airbend_watcher_options watching = {
        sizeof watching,       &spotting,           &names, options->follows,
        options->follow_count, .follows_hand = true};
    take_watch self = {model, .cues = cues};
    airbend_status status = airbend_watcher_create(model, &watching, &self.watcher, error);
    if (status == AIRBEND_OK)
        status = watch(&self, take, names, error);
    airbend_watcher_free(self.watcher);
    if (status == AIRBEND_EINVAL)
        error_locate(error, take->name, 0);
    return status;
}
