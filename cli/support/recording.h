/* From libmocap's files and manifests to libgesture's motions and sets. */
#ifndef CLI_RECORDING_H
#define CLI_RECORDING_H

#include "cli/support/motion.h"

#include <gesture/input.h>
#include <mocap/manifest.h>

/* A clip as libgesture takes it. It points into itself, so it must not move. */
typedef struct cli_recording {
    gesture_motion motion;
    gesture_layout layout;
    float *values;
    mocap_clip *owned;
} cli_recording;

/* Each prints its own message when it returns false. Free the recording either way. */
/* Borrows the clip and the name. */
bool cli_recording_wrap(cli_recording *self, const mocap_clip *clip, const char *name);
bool cli_recording_read(cli_recording *self, const char *path, const mocap_read_options *options);
void cli_recording_free(cli_recording *self);

/* Examples from files. Example i of the set is entry i of the manifest. */
typedef struct cli_data {
    mocap_manifest *manifest;
    gesture_set *set;
} cli_data;

typedef struct cli_data_source {
    const char *const *paths; /* manifests, folders or recordings */
    size_t path_count;
    const char *pattern; /* as in mocap_manifest_options, or NULL */
    bool unlabelled;     /* labels may be missing */
    const mocap_read_options *read;
} cli_data_source;

/* Reads each file once. It prints a line for every bad one before it returns false. Free the data
 * either way. */
bool cli_data_read(cli_data *self, const cli_data_source *source);
void cli_data_free(cli_data *self);

#endif
