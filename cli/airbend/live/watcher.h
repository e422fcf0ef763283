/* A spotter that copes with performers and senders that come and go. Calls that return false have
 * printed why. */
#ifndef CLI_AIRBEND_WATCHER_H
#define CLI_AIRBEND_WATCHER_H

#include "cli/support/command.h"
#include "cli/support/feed.h"

#include <gesture/spot.h>

/* The event's times are on the clock of the moments. `joint` is the followed one, or NULL. */
typedef bool watcher_fn(void *user, gesture_event *event, const char *joint);

/* Fill in the first group, and zero the rest. */
typedef struct watcher {
    const gesture_model *model;
    gesture_spot_options options;
    cli_list follows; /* LABEL=JOINT; with none, a gesture called "track" follows the right hand */
    bool is_live;     /* joints that the model can't read are then only a warning */
    watcher_fn *on_event;
    void *user;

    cli_feed feed;
    gesture_spotter *spotter;
    double shift; /* from the frames' clock to that of the moments */
} watcher;

/* Finds faults in the model and `follows` before any frame has come. */
bool watcher_start(watcher *self);
bool watcher_push(watcher *self, const mocap_frame *frame, double moment);
/* Reports a gesture that the last frames made. */
bool watcher_finish(watcher *self);
void watcher_release(watcher *self);

#endif
