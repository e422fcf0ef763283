/* The examples of `airbend blend`: files, or spans of them that a list names. */
#ifndef CLI_AIRBEND_BLEND_CLIPS_H
#define CLI_AIRBEND_BLEND_CLIPS_H

#include "cli/support/motion.h"

#include <mocap/blend.h>

typedef struct blend_clips {
    size_t count;
    mocap_clip *clips[MOCAP_MAX_BLEND_CLIPS];
    char *names[MOCAP_MAX_BLEND_CLIPS];
    bool listed; /* some came from a list */
} blend_clips;

/* Takes the first `most_listed` rows of each list. Prints its own message. Free them either way. */
bool blend_clips_read(blend_clips *self, cli_list paths, size_t most_listed,
                      const mocap_read_options *reading);
void blend_clips_free(blend_clips *self);

/* A mocap_compare_fn, by libgesture. */
mocap_compare_fn blend_compare;

#endif
