/* The scenes of release 1.0's runs, which leave out keys whose defaults have changed since. */
#ifndef LIBSMOKE_SCENE_SCENE_V1_H
#define LIBSMOKE_SCENE_SCENE_V1_H

#include <smoke/scene.h>

/* Gives those keys the values that they had. */
airbend_status upgrade_scene_v1(smoke_scene *scene, airbend_error *error);

#endif
