/* Tracking a video takes one core for seconds, so a set's are read side by side,
 * ahead of their turns. */
#ifndef LIBAIRBEND_GESTURES_VIDEOS_H
#define LIBAIRBEND_GESTURES_VIDEOS_H

#include <mocap/manifest.h>

enum { MOST_VIDEOS_AHEAD = 64 };

/* Starts zeroed. */
typedef struct video_batch {
    const char *paths[MOST_VIDEOS_AHEAD];
    mocap_clip *clips[MOST_VIDEOS_AHEAD];
    size_t count;
} video_batch;

/* mocap_clip_read for the entry at `index`, which may read later entries too. */
airbend_status video_batch_read(video_batch *self, const mocap_manifest *manifest, size_t index,
                                const mocap_read_options *options, mocap_clip **out,
                                airbend_error *error);
void video_batch_clear(video_batch *self);

#endif
