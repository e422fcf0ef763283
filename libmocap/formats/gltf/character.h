/* Animating the user's own glTF character. */
#ifndef MOCAP_FORMATS_GLTF_CHARACTER_H
#define MOCAP_FORMATS_GLTF_CHARACTER_H

#include "libmocap/formats/gltf/bundle.h"

#include <mocap/clip.h>

/* Makes the clip its first animation, under a name that no other has. The clip has the character's
 * joints and a steady rate, and is in metres with Y up. */
airbend_status character_animate(gltf_bundle *character, const mocap_clip *clip, const char *name,
                                 warning_sink warnings, airbend_error *error);

#endif
