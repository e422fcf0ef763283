/* Files for compositors: passes and depths as OpenEXR, and the camera as glTF. A shot writes them
 * too, and flipbooks and Blender scripts: see <smoke/shot.h>.
 *
 * OpenEXR's own library is loaded when it is used. Without it, the two EXR calls are
 * AIRBEND_EUNSUPPORTED, and say what to install. */
#ifndef SMOKE_COMPOSITING_H
#define SMOKE_COMPOSITING_H

#include <smoke/scene.h>

AIRBEND_BEGIN_DECLS

/** This text is near the start of each such file, so that it can be told from a user's own. */
#define SMOKE_EXPORT_MARK "Made by libsmoke"

/** Writes the float planes that are not NULL as layers: the picture as R, G, B and A; smoke, fire,
 *  backdrop and shadow as halves; depth.Z as floats, with 1e10 for nothing; and the motion as
 *  forward.u and forward.v, in pixels a frame to the right and up, for which it needs the fps. */
AIRBEND_API airbend_status smoke_passes_write_exr(const smoke_passes *passes, const char *path,
                                                  double fps, airbend_error *error);

/** Fills width x height floats for smoke_passes.depth_in from a file's depth layer, its Z, or its
 *  only picture. A file of another size is scaled to fit, and one of another shape refused. */
AIRBEND_API airbend_status smoke_depth_read_exr(const char *path, int32_t width, int32_t height,
                                                float *depth, airbend_error *error);

/** Writes the scene's camera as GLB, or as text if the path ends in .gltf. If it moves, it has a
 *  key for each frame, at the shot's times. timeline may be NULL. */
AIRBEND_API airbend_status smoke_scene_write_camera(const smoke_scene *scene,
                                                    const smoke_timeline *timeline,
                                                    const char *path, airbend_error *error);

AIRBEND_END_DECLS
#endif
