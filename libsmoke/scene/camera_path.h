/* A scene's [camera], with its keyframes read and its defaults decided. */
#ifndef LIBSMOKE_SCENE_CAMERA_PATH_H
#define LIBSMOKE_SCENE_CAMERA_PATH_H

#include "libsmoke/scene/keyframes.h"
#include "libsmoke/scene/scene.h"

/* Where each thing's columns begin in a camera's keyframes. */
typedef enum camera_column {
    CAMERA_POSITION = 0,
    CAMERA_TARGET = 3,
    CAMERA_ANGLES = 6,
    CAMERA_QUATERNION = 9,
    CAMERA_ROLL = 13,
    CAMERA_FIELD_OF_VIEW,
    CAMERA_FOCAL_LENGTH,
    CAMERA_ORTHO_HEIGHT,
    CAMERA_YAW,
    CAMERA_PITCH,
    CAMERA_DISTANCE,
    CAMERA_ZOOM,
    CAMERA_ASPECT, /* of the pictures that it was made for */
    CAMERA_COLUMNS
} camera_column;

typedef struct camera_path {
    const smoke_scene *scene;
    keyframes rows; /* there may be none */
    vec3 middle;    /* of the domain */
} camera_path;

/* Borrows the scene. Release it even on failure. */
airbend_status camera_path_load(const smoke_scene *scene, warning_sink warnings, camera_path *self,
                                airbend_error *error);
void camera_path_release(camera_path *self);

bool camera_path_has(const camera_path *self, camera_column first, size_t count);
/* Sets the camera in a view of the scene, as it is at a time. */
void camera_path_apply(const camera_path *self, double time, smoke_view *view);
/* The same without keyframes. */
void camera_apply_keys(const smoke_scene *scene, smoke_view *view);

#endif
