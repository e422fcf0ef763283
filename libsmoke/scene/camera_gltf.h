/* The cameras of a glTF file, as a table of keyframes. A scene keeps that table in place of the
 * file, which may be large and have others beside it. */
#ifndef LIBSMOKE_SCENE_CAMERA_GLTF_H
#define LIBSMOKE_SCENE_CAMERA_GLTF_H

#include "libsmoke/scene/settings.h"

enum { CAMERA_MAX_ROWS = 1000000 };

/* If the file is glTF or GLB, replaces its bytes. With `is_alone`, nothing is read from the disk.
 */
airbend_status camera_table_from_gltf(scene_file *file, bool is_alone, airbend_error *error);

#endif
