/* Chooses what each section plays, from the matches that the host finds for the latest cues. */
#ifndef MOCAP_AVATAR_SELECTOR_H
#define MOCAP_AVATAR_SELECTOR_H

#include "libmocap/avatar/blend_tree.h"

enum { MATCH_WINDOW = 20, KICK_WINDOW = 8, MOST_MATCHES = 16, MOST_SEARCHES = KICKS + 1 };

typedef struct selector {
    const motion_library *library;
    const avatar_body *body;
    mocap_avatar_match_fn *match;
    void *user;

    /* Only sections with cues are searched. The whole body always is; then KICKS, if legs have
     * none. */
    size_t search_count, match_count;
    int sections[MOST_SEARCHES];
    float weights[MOST_SEARCHES][CUE_COUNT];
    size_t windows[MOST_SEARCHES];

    cue_reader reader;
    quat recent[MATCH_WINDOW][CUE_COUNT]; /* a ring */
    uint64_t step_count;
    uint64_t steps_sent[MOST_SEARCHES]; /* a search rests while it is not needed */
    blend_tree tree;
} selector;

void selector_init(selector *self, const motion_library *library, const avatar_body *body,
                   float noise, const mocap_avatar_options *options);

/* Takes the next stance, at CUE_RATE. It is `lead` seconds ahead of what the tree plays. Before
 * the first pose is shown, a better match replaces the last outright. */
airbend_status selector_step(selector *self, const stance *pose, float lead, bool is_shown,
                             airbend_error *error);

#endif
