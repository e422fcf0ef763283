/* How a scene gives a rotation. */
#ifndef LIBSMOKE_SCENE_ROTATION_H
#define LIBSMOKE_SCENE_ROTATION_H

#include "common/math/vectors.h"

/* Degrees about X, then Y, then Z. */
static inline quat quat_from_degrees(vec3 degrees) {
    vec3 radians = vec3_scale(degrees, PI_F / 180);
    return quat_mul(quat_from_axis_angle((vec3){0, 0, 1}, radians.z),
                    quat_mul(quat_from_axis_angle((vec3){0, 1, 0}, radians.y),
                             quat_from_axis_angle((vec3){1, 0, 0}, radians.x)));
}

#endif
