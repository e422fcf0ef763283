/* A folder of takes and their manifest, to which each lesson adds one take. Calls that return false
 * have printed why. */
#ifndef CLI_AIRBEND_TAKES_H
#define CLI_AIRBEND_TAKES_H

#include "cli/support/file.h"

#include <gesture/segment.h>
#include <mocap/stream.h>

#include <limits.h>

typedef struct takes {
    char manifest_path[PATH_MAX], take_name[32];
    const char *subject;
    mocap_recorder *recorder;
    cli_file manifest;
    size_t marked;
} takes;

/* Close them either way. The subject is borrowed. */
bool takes_open(takes *self, const char *folder, const char *subject);
bool takes_add_frame(takes *self, const mocap_frame *frame);
void takes_mark(takes *self, const char *label, gesture_span span);
/* Until this, the folder's files are as they were. */
bool takes_save(takes *self);
void takes_close(takes *self);

#endif
