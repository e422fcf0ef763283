/* The motion files that blend, avatar and author read and write. */
#ifndef CLI_AIRBEND_MOTION_FILES_H
#define CLI_AIRBEND_MOTION_FILES_H

#include <mocap/file.h>

/* Whether the path, which may be NULL, is "-". */
bool is_standard(const char *path);

/* For clips that the command's options for reading motion do not describe. */
mocap_read_options plain_reading(airbend_threads threads);

/* As BVH, unless the name asks for another format. Prints why it returns false. */
bool write_motion(const mocap_clip *clip, const char *path);
/* The same for a clip that was retargeted to `rig`, which may be NULL. */
bool write_on_rig(const mocap_clip *clip, const char *path, const mocap_clip *rig,
                  const char *rig_path);

#endif
