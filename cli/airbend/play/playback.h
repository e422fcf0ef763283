/* One run of `airbend play`: its input, player and outputs, and the events that pass between them.
 * Calls that return false have printed why. */
#ifndef CLI_AIRBEND_PLAYBACK_H
#define CLI_AIRBEND_PLAYBACK_H

#include "cli/airbend/play/overlay.h"
#include "cli/airbend/play/volumes.h"
#include "cli/airbend/play/window.h"
#include "cli/support/file.h"
#include "cli/support/source.h"

#include <airbend/player.h>

typedef struct playback playback;

/* A tracker, whose frames say who they are of, or one person's recording. */
typedef struct play_input {
    playback *of;
    cli_source *source;
    uint32_t index;
} play_input;

struct playback {
    play_input inputs[MOCAP_MAX_PEOPLE];
    size_t input_count;
    airbend_player *player;
    smoke_scene_info shot;
    picture canvas;
    window *window;         /* or NULL */
    movie *movie;           /* or NULL */
    volume_files volumes;   /* unopened unless -o asks */
    cli_file events, stats; /* either may be unopened */
    int64_t frame_limit;    /* or 0 */
    double tail;            /* seconds to go on after a recording's last gesture */
    float fuel;             /* in gestures while they are fire */
    bool is_live;           /* the input is a tracker */
    bool is_mirror;         /* the camera's picture is behind the smoke */
    bool is_only_heard;     /* the movie is a WAV file */
    bool is_performance;    /* it can't be run again, so its files are kept up to date */

    int64_t frames;
    bool has_begun; /* a frame or an action has come */
    double now;     /* on the source's clock, which a pause stops for a recording */
    double last_action, last_followed;
    double newest_arrival; /* of the frames for this picture, or NaN */
    double calibrates_at;  /* or 0 */
    smoke_view first_view;
    overlay words;
    bool is_paused, is_on_fire, follows_pointer, wants_screenshot, is_over;
    bool has_failed; /* to write the events or the stats, which has been reported */
};

/* The callbacks of the source and the player, whose users are an input and the playback. The second
 * logs an event and shows its name. */
cli_source_fn playback_take_frame;
airbend_event_fn playback_take_event;

/* The first input's, which is the only one if it is live. */
cli_source *playback_source(const playback *self);
bool playback_has_ended(const playback *self);
bool playback_has_performer(const playback *self);

/* A pipe gets each row at once, and so does a performance's file once there is one to keep. */
void playback_keep_up(playback *self, cli_file *file);

#endif
