/* Packets of rays, for *.simd.c files. */
#ifndef LIBSMOKE_RENDER_RAYS_H
#define LIBSMOKE_RENDER_RAYS_H

#include "libsmoke/field/sample_vectors.h"
#include "libsmoke/render/camera.h"

#define RAY_FAR 1e12f

SIMD_INLINE vf3 vf3_set(vec3 v) {
    return (vf3){vf_set(v.x), vf_set(v.y), vf_set(v.z)};
}

SIMD_INLINE vf3 vf3_sub(vf3 a, vf3 b) {
    return (vf3){a.x - b.x, a.y - b.y, a.z - b.z};
}

SIMD_INLINE vf3 vf3_mul(vf3 a, vf3 b) {
    return (vf3){a.x * b.x, a.y * b.y, a.z * b.z};
}

SIMD_INLINE vf3 vf3_scale(vf3 v, vf factor) {
    return (vf3){v.x * factor, v.y * factor, v.z * factor};
}

/* from + direction * distance */
SIMD_INLINE vf3 vf3_along(vf3 from, vf3 direction, vf distance) {
    return (vf3){vf_fma(direction.x, distance, from.x), vf_fma(direction.y, distance, from.y),
                 vf_fma(direction.z, distance, from.z)};
}

SIMD_INLINE vf vf3_dot(vf3 a, vf3 b) {
    return vf_fma(a.x, b.x, vf_fma(a.y, b.y, a.z * b.z));
}

SIMD_INLINE vf3 vf3_cross(vf3 a, vf3 b) {
    return (vf3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

SIMD_INLINE vf3 vf3_normalize(vf3 v) {
    return vf3_scale(v, 1 / vf_sqrt(vf3_dot(v, v) + 1e-30f));
}

SIMD_INLINE vf3 vf3_select(vi mask, vf3 yes, vf3 no) {
    return (vf3){vf_select(mask, yes.x, no.x), vf_select(mask, yes.y, no.y),
                 vf_select(mask, yes.z, no.z)};
}

/* 1 / sqrt(value) to 0.2%, and the same on every processor. */
SIMD_INLINE vf rough_inverse_root(vf value) {
    vf guess = (vf)(0x5F375A86 - ((vi)value >> 1));
    return guess * vf_fma(value * guess * guess, vf_set(-0.5f), vf_set(1.5f));
}

/* Where a point is in a grid with `factor` samples along a cell. */
SIMD_INLINE vf3 in_samples(vf3 point, float factor) {
    return vf3_along(vf3_set((vec3){-0.5f, -0.5f, -0.5f}), point, vf_set(factor));
}

typedef struct rays {
    vf3 origin, direction; /* of unit length */
} rays;

SIMD_INLINE vf3 rays_at(const rays *self, vf distance) {
    return vf3_along(self->origin, self->direction, distance);
}

/* Through these points of the picture, in pixels from its top left corner. */
SIMD_INLINE rays camera_rays(const camera *view, vf x, vf y) {
    vf3 across = vf3_along(vf3_set(view->top_left), vf3_set(view->right), x);
    across = vf3_along(across, vf3_set(view->down), y);
    if (view->is_parallel)
        return (rays){vf3_along(vf3_set(view->eye), across, vf_set(1)), vf3_set(view->forward)};
    return (rays){vf3_set(view->eye), vf3_normalize(across)};
}

SIMD_INLINE vf inverse_of_slopes(vf slopes) {
    const float parallel = 1e-12f;
    return 1 / vf_select(vf_abs(slopes) < parallel, vf_set(parallel), slopes);
}

SIMD_INLINE vf3 inverse_of(vf3 direction) {
    return (vf3){inverse_of_slopes(direction.x), inverse_of_slopes(direction.y),
                 inverse_of_slopes(direction.z)};
}

SIMD_INLINE void clip_to_slab(float low, float high, vf origin, vf inverse, vf *near, vf *far) {
    vf first = (low - origin) * inverse, second = (high - origin) * inverse;
    *near = vf_max(*near, vf_min(first, second));
    *far = vf_min(*far, vf_max(first, second));
}

/* Narrows near and far to a box, for rays whose directions have this inverse_of. */
SIMD_INLINE void clip_to_box(vec3 low, vec3 high, vf3 origin, vf3 inverse, vf *near, vf *far) {
    clip_to_slab(low.x, high.x, origin.x, inverse.x, near, far);
    clip_to_slab(low.y, high.y, origin.y, inverse.y, near, far);
    clip_to_slab(low.z, high.z, origin.z, inverse.z, near, far);
}

#endif
