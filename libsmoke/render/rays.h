/* Packets of rays and what they meet, for *.simd.c files. */
#ifndef LIBSMOKE_RENDER_RAYS_H
#define LIBSMOKE_RENDER_RAYS_H

#include "libsmoke/field/sample_vectors.h"
#include "libsmoke/render/light.h"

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

SIMD_INLINE vf3 vf3_normalize(vf3 v) {
    return vf3_scale(v, 1 / vf_sqrt(vf3_dot(v, v) + 1e-30f));
}

SIMD_INLINE vf3 vf3_select(vi mask, vf3 yes, vf3 no) {
    return (vf3){vf_select(mask, yes.x, no.x), vf_select(mask, yes.y, no.y),
                 vf_select(mask, yes.z, no.z)};
}

SIMD_INLINE vf vf_saturate(vf value) {
    return vf_clamp(value, vf_set(0), vf_set(1));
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

/* ---- Smoke ---- */

SIMD_INLINE void clip_to_slab(vf origin, vf direction, float low, float high, vf *near, vf *far) {
    const float parallel = 1e-12f;
    vf inverse = 1 / vf_select(vf_abs(direction) < parallel, vf_set(parallel), direction);
    vf first = (low - origin) * inverse, second = (high - origin) * inverse;
    *near = vf_max(*near, vf_min(first, second));
    *far = vf_min(*far, vf_max(first, second));
}

/* Narrows near and far to the box that holds the smoke, widened by a margin. */
SIMD_INLINE void clip_to_smoke(const lighting *light, float margin, const rays *packet, vf *near,
                               vf *far) {
    vec3 pad = {margin, margin, margin};
    vec3 low = vec3_sub(light->low, pad), high = vec3_add(light->high, pad);
    clip_to_slab(packet->origin.x, packet->direction.x, low.x, high.x, near, far);
    clip_to_slab(packet->origin.y, packet->direction.y, low.y, high.y, near, far);
    clip_to_slab(packet->origin.z, packet->direction.z, low.z, high.z, near, far);
}

/* The share of the smoke at a point that is shown. The product rounds the box's edges. */
SIMD_INLINE vf edge_fade(const lighting *light, vf3 point) {
    if (light->fade_per_cell == 0)
        return vf_set(1);
    vf3 rest = vf3_sub(vf3_set(light->extent), point);
    vf3 inset = vf3_scale((vf3){vf_min(point.x, rest.x), rest.y / 2, vf_min(point.z, rest.z)},
                          vf_set(light->fade_per_cell));
    vf share = vf_saturate(inset.x) * vf_saturate(inset.y) * vf_saturate(inset.z);
    return share * share;
}

/* The mean level within about half a stride of a point. */
SIMD_INLINE vf haze_at(const lighting *light, vf3 point) {
    return vf_gather(light->haze.values, locate_cells(&light->haze, point).index);
}

SIMD_INLINE vf3 in_shadow_grid(const lighting *light, vf3 point) {
    vf3 offset = vf3_sub(point, vf3_set(light->origin));
    return (vf3){vf3_dot(offset, vf3_set(light->to_grid[0])),
                 vf3_dot(offset, vf3_set(light->to_grid[1])),
                 vf3_dot(offset, vf3_set(light->to_grid[2]))};
}

/* ---- Solids ---- */

/* Signed, in cells. */
SIMD_INLINE vf solid_distance(const solid *self, vf3 point) {
    vf3 offset = vf3_sub(point, vf3_set(self->bounds.centre));
    vf squared = {0};
    for (int axis = 0; axis < 3; axis++) {
        vf outside = vf_abs(vf3_dot(offset, vf3_set(self->axes[axis]))) - self->half_size[axis];
        outside = vf_max(outside, vf_set(0));
        squared = vf_fma(outside, outside, squared);
    }
    vf distance = vf_sqrt(squared) - self->rounding;
    if (!self->fill)
        return distance;
    /* A wall one cell thick blurs to 0.5, and fill falls by about 0.5 a cell. */
    const float surface_fill = 0.36f;
    lookup found = locate_cells(self->fill, in_samples(point, 1));
    return vf_max(distance, (surface_fill - sample_cells(self->fill, &found)) * 2);
}

/* Narrows near and far to where the rays, widening by `spread` a cell, may touch the ball. */
SIMD_INLINE vi clip_to_ball(bounding_ball ball, const rays *packet, float spread, vf *near,
                            vf *far) {
    vf3 offset = vf3_sub(vf3_set(ball.centre), packet->origin);
    vf ahead = vf3_dot(offset, packet->direction);
    vf3 aside = vf3_along(offset, packet->direction, -ahead);
    vf radius = (vf_abs(ahead) + ball.radius) * spread + ball.radius;
    *near = vf_max(*near, ahead - radius);
    *far = vf_min(*far, ahead + radius);
    return (vf3_dot(aside, aside) < radius * radius) & (*near < *far);
}

typedef struct contact {
    vf coverage; /* 0 to 1: how much of the widening ray is blocked */
    vf distance;
} contact;

/* Sphere tracing. The closest approach gives soft edges, to outlines and to shadows alike. */
SIMD_INLINE contact trace_solid(const solid *self, const rays *packet, float spread, vf far) {
    enum { MOST_STEPS = 1024 };
    const float least_width = 0.01f, widest_for_cells = 0.6f;
    contact found = {vf_set(0), vf_set(RAY_FAR)};
    vf distance = {0};
    vi going = clip_to_ball(self->bounds, packet, spread, &distance, &far);
    for (int step = 0; step < MOST_STEPS && vi_any(going); step++) {
        vf clearance = solid_distance(self, rays_at(packet, distance));
        vf width = vf_fma(distance, vf_set(spread), vf_set(least_width));
        if (self->fill)
            width = vf_min(width, vf_set(widest_for_cells));
        vf coverage = vf_saturate(1.05f - 1.05f * clearance / width);
        vi closer = going & (coverage > found.coverage);
        found.coverage = vf_select(closer, coverage, found.coverage);
        found.distance = vf_select(closer, distance, found.distance);
        distance += vf_keep(going, vf_max(clearance, width * 0.25f));
        going &= (coverage < 1) & (distance < far);
    }
    return found;
}

SIMD_INLINE bool may_meet_solids(const solid_set *solids, const rays *packet, float spread,
                                 vf far) {
    vf near = {0};
    return solids->count > 0 && vi_any(clip_to_ball(solids->bounds, packet, spread, &near, &far));
}

#endif
