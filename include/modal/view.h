/* A model as pictures of its modes, and as glTF. */
#ifndef MODAL_VIEW_H
#define MODAL_VIEW_H

#include <modal/model.h>

AIRBEND_BEGIN_DECLS

/** Draws up to `count` of the lowest modes side by side, each with its frequency. The surface is
 *  bent by the mode, and is brightest where it moves most. Release the pixels with free(). */
AIRBEND_API airbend_status modal_model_draw(const modal_model *model, size_t count,
                                            airbend_picture *out, airbend_error *error);

/** Writes binary glTF: the surface, with a morph target for each coordinate. `frames` holds
 *  coordinate_count numbers for each frame, and may be NULL if there are none. The first frame is
 *  the pose, and two or more are also an animation. */
AIRBEND_API airbend_status modal_model_write_glb(const modal_model *model, const double *frames,
                                                 size_t frame_count, double fps, const char *path,
                                                 airbend_error *error);

AIRBEND_END_DECLS
#endif
