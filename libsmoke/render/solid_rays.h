/* Where packets of rays meet solids, for *.simd.c files. */
#ifndef LIBSMOKE_RENDER_SOLID_RAYS_H
#define LIBSMOKE_RENDER_SOLID_RAYS_H

#include "libsmoke/render/rays.h"
#include "libsmoke/render/solids.h"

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

SIMD_INLINE bool may_meet_solids(const solid_set *solids, const rays *packet, float spread,
                                 vf far) {
    vf near = {0};
    return solids->count > 0 && vi_any(clip_to_ball(solids->bounds, packet, spread, &near, &far));
}

typedef struct contact {
    vf coverage; /* 0 to 1: how much of the widening ray is blocked */
    vf distance;
} contact;

/* For rays that come near it, between `near` and `far`. Elsewhere far is not beyond near. */
contact SIMD_NAME(trace_near_solid)(const solid *self, const rays *packet, float spread, vf near,
                                    vf far, vf3 *normal);

/* The normal may be NULL. It is set only if some ray is covered. */
SIMD_INLINE contact trace_solid(const solid *self, const rays *packet, float spread, vf far,
                                vf3 *normal) {
    vf near = {0};
    vi meets = clip_to_ball(self->bounds, packet, spread, &near, &far);
    if (!vi_any(meets))
        return (contact){vf_set(0), vf_set(RAY_FAR)};
    return SIMD_NAME(trace_near_solid)(self, packet, spread, vf_keep(meets, near),
                                       vf_keep(meets, far), normal);
}

#endif
