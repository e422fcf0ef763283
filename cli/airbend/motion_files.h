/* The models and motion files that the commands read and write. */
#ifndef CLI_AIRBEND_MOTION_FILES_H
#define CLI_AIRBEND_MOTION_FILES_H

#include "cli/support/command.h"

#include <mocap/file.h>

/* Whether the path, which may be NULL, is "-". */
bool is_standard(const char *path);

/* Tells a MODEL argument from a recording. A model may have any name. */
bool is_model(const char *path);

/* For clips that the command's options for reading motion do not describe. */
mocap_read_options plain_reading(airbend_threads threads);

/* Exits unless the path of -o is NULL, or names a format that can be written. */
void check_motion_output(const cli_call *call, const char *path);

/* Standard output gets BVH. Prints why it returns false. */
bool write_motion(const mocap_clip *clip, const char *path);
/* The same for a clip that was retargeted to `rig`, which may be NULL. */
bool write_on_rig(const mocap_clip *clip, const char *path, const mocap_clip *rig,
                  const char *rig_path);

#endif
