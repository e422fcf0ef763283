#include "cli/airbend/play/playback.h"

#include "cli/support/events.h"
#include "cli/support/message.h"

/* Seconds. A gesture that waited longer, as when the program was stopped, is only logged. */
static const double STALE_AFTER = 1;

void playback_keep_up(playback *self, cli_file *file) {
    bool is_due = !file->to.temporary || (self->is_performance && self->has_begun);
    if (file->stream && is_due && !cli_file_publish(file))
        self->is_over = self->has_failed = true;
}

cli_source *playback_source(const playback *self) {
    return self->inputs[0].source;
}

bool playback_has_ended(const playback *self) {
    for (size_t i = 0; i < self->input_count; i++)
        if (!cli_source_has_ended(self->inputs[i].source))
            return false;
    return true;
}

bool playback_has_performer(const playback *self) {
    for (uint32_t person = 0; person < MOCAP_MAX_PEOPLE; person++)
        if (airbend_player_figure(self->player, person))
            return true;
    return false;
}

bool playback_take_frame(void *user, const mocap_frame *given, double moment) {
    const play_input *from = user;
    playback *self = from->of;
    mocap_frame frame = *given;
    if (!self->is_live)
        frame.person = frame.tracker = from->index;
    self->newest_arrival = moment;
    self->has_begun |= !(frame.flags & MOCAP_FRAME_GONE);
    airbend_error error;
    return cli_ok(airbend_player_push(self->player, &frame, moment, &error), &error);
}

/* Each later player's rows have ids of their own, from 200, which keep hands and balls apart. */
static bool log_event(playback *self, uint32_t person, const char *name, gesture_event event) {
    event.follower += person > 0 ? 100 * (int32_t)(person + 1) : 0;
    return cli_put_named_event(self->events.stream, name, &event);
}

bool playback_take_event(void *user, uint32_t person, const char *name,
                         const gesture_event *event) {
    playback *self = user;
    if (self->is_paused)
        return false;
    self->has_begun = true;
    if (self->events.stream && !log_event(self, person, name, *event))
        self->is_over = self->has_failed = true;
    playback_keep_up(self, &self->events);
    if (event->kind == GESTURE_EVENT_GESTURE) {
        self->words.gesture = name;
        self->words.confidence = event->confidence;
        self->last_action = event->time;
    } else {
        self->last_followed = event->time;
    }
    return !self->is_live || cli_source_now(playback_source(self)) - event->time <= STALE_AFTER;
}
