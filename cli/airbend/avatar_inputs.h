/* What an avatar is made from: a library of takes, and the first frames of its input. Calls that
 * return false or NULL have printed why. */
#ifndef CLI_AIRBEND_AVATAR_INPUTS_H
#define CLI_AIRBEND_AVATAR_INPUTS_H

#include <mocap/mocap.h>

typedef struct avatar_library {
    mocap_manifest *manifest;
    mocap_clip **takes;
    const char **names; /* as the folder or manifest has them */
    double *starts;     /* what trimming took off each one's clock */
    size_t count;
} avatar_library;

/* Free it either way. */
bool avatar_library_read(avatar_library *self, const char *path, airbend_threads threads);
void avatar_library_free(avatar_library *self);

/* It starts zeroed. */
typedef struct avatar_sample {
    char **names;
    size_t joint_count, frame_count, capacity;
    double *times;
    airbend_vec3 *positions;
    double first_seen, seconds_seen; /* since somebody was first in view */
    bool has_seen;
} avatar_sample;

/* New names start it afresh. */
bool avatar_sample_add(avatar_sample *self, const mocap_frame *frame);
bool avatar_sample_is_full(const avatar_sample *self, double seconds);
mocap_frame avatar_sample_frame(const avatar_sample *self, size_t index);
/* For the caller to free. */
mocap_clip *avatar_sample_clip(const avatar_sample *self, const mocap_read_options *read);
void avatar_sample_clear(avatar_sample *self);

#endif
