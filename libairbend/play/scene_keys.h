/* Setting a scene's keys from numbers, in any locale. */
#ifndef LIBAIRBEND_PLAY_SCENE_KEYS_H
#define LIBAIRBEND_PLAY_SCENE_KEYS_H

#include "common/math/geometry.h"

#include <smoke/scene.h>

airbend_status set_number(smoke_scene *scene, const char *key, double value, airbend_error *error);
airbend_status set_vector(smoke_scene *scene, const char *key, vec3 value, airbend_error *error);
airbend_status multiply_key(smoke_scene *scene, const char *key, double factor,
                            airbend_error *error);
/* Unless the key is set. */
airbend_status set_default(smoke_scene *scene, const char *key, const char *value,
                           airbend_error *error);
/* Sets the key to the value that it has, so that other keys no longer change its default. */
airbend_status pin_key(smoke_scene *scene, const char *key, airbend_error *error);
bool gesture_key_is_set(const smoke_scene *scene, const char *gesture, const char *key);

#endif
