/* The loop of `airbend play`: frames in, gestures to the stage, pictures out. Calls that return
 * false have printed why. */
#ifndef CLI_AIRBEND_SHOW_H
#define CLI_AIRBEND_SHOW_H

#include "cli/airbend/live/overlay.h"
#include "cli/airbend/live/stage.h"
#include "cli/airbend/live/watcher.h"
#include "cli/airbend/live/window.h"
#include "cli/support/file.h"
#include "cli/support/source.h"

typedef struct show {
    cli_source *source;
    watcher watcher;
    stage stage;
    window *window;         /* or NULL */
    movie *movie;           /* or NULL */
    cli_file events, stats; /* either may be unopened */
    int64_t frame_limit;    /* or 0 */
    double tail;            /* seconds to go on after a recording's last gesture */

    int64_t frames;
    double now; /* on the source's clock, which a pause stops for a recording */
    double last_action, last_followed;
    overlay words;
    bool has_performer, is_paused, follows_pointer, is_over;
} show;

/* The callbacks of the source and the watcher, whose user is the show. */
cli_source_fn show_take_frame;
watcher_fn show_take_event;

/* Starts an action by name, logs it and shows it. */
bool show_act(show *self, const char *name, const gesture_event *event);

/* Runs until the recording ends, the frame limit, the window closes or Ctrl-C. */
bool show_run(show *self);

#endif
