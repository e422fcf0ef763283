/* The Python script that builds a shot in Blender: build_in_blender.py, and then the shot's data.
 */
#ifndef LIBSMOKE_EXPORT_BLENDER_H
#define LIBSMOKE_EXPORT_BLENDER_H

#include <smoke/scene.h>

/* `volumes` names the shot's VDB files, whose folder exists. */
airbend_status blender_script_write(const smoke_scene *scene, const smoke_scene_info *info,
                                    const char *volumes, const char *path, airbend_error *error);

#endif
