/* Vector arithmetic for boxes, grids and segments. */
#ifndef COMMON_MATH_VECTORS_H
#define COMMON_MATH_VECTORS_H

#include "common/math/geometry.h"
#include "common/memory.h"

static inline float vec3_component(vec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline bool vec3_equal(vec3 a, vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline vec3 vec3_all(float value) {
    return (vec3){value, value, value};
}

static inline vec3 vec3_times(vec3 a, vec3 b) {
    return (vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline vec3 vec3_lowest(vec3 a, vec3 b) {
    return (vec3){MIN(a.x, b.x), MIN(a.y, b.y), MIN(a.z, b.z)};
}

static inline vec3 vec3_highest(vec3 a, vec3 b) {
    return (vec3){MAX(a.x, b.x), MAX(a.y, b.y), MAX(a.z, b.z)};
}

static inline vec3 vec3_magnitudes(vec3 v) {
    return (vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

/* From 0 at `from` to 1 at `to`. */
static inline float nearest_along_segment(vec3 point, vec3 from, vec3 to) {
    vec3 span = vec3_sub(to, from);
    float squared_length = vec3_dot(span, span);
    return squared_length > 0 ? clampf(vec3_dot(vec3_sub(point, from), span) / squared_length, 0, 1)
                              : 0;
}

static inline float distance_to_segment(vec3 point, vec3 from, vec3 to) {
    return vec3_distance(point, vec3_lerp(from, to, nearest_along_segment(point, from, to)));
}

#endif
