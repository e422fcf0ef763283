/* From a scene that assimp has imported to a clip. */
#ifndef MOCAP_FORMATS_ASSIMP_SCENE_H
#define MOCAP_FORMATS_ASSIMP_SCENE_H

#include "libmocap/clip/clip.h"

struct aiScene;

/* Samples the first animation onto the bones and the animated nodes. `fps` is for keys that imply
 * no rate, and may be 0. */
airbend_status assimp_convert(const struct aiScene *scene, double fps, mocap_clip *clip,
                              airbend_error *error);

#endif
