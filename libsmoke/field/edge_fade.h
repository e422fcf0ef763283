/* Smoke dissolves towards the domain's sides and top, so that no box shows. Lengths are in any one
 * unit, from the domain's lowest corner. */
#ifndef LIBSMOKE_FIELD_EDGE_FADE_H
#define LIBSMOKE_FIELD_EDGE_FADE_H

#include "common/math/vectors.h"

#define EDGE_FADE_THINNING 0.7f
#define EDGE_FADE_DOME 0.55f /* how far it has fallen at the sides, as a share of the fade */

/* From 0 on a side or the top, to 1 at `width` from the sides and twice that from the top, which is
 * a dome. The product rounds the box's edges. */
static inline float edge_presence(vec3 extent, float width, vec3 point) {
    if (width <= 0)
        return 1;
    vec3 rest = vec3_sub(extent, point);
    float x = 2 * point.x / extent.x - 1, z = 2 * point.z / extent.z - 1;
    float below = rest.y / 2 / width - EDGE_FADE_DOME * (x * x + z * z);
    return clampf(MIN(point.x, rest.x) / width, 0, 1) * smoothstep(below) *
           clampf(MIN(point.z, rest.z) / width, 0, 1);
}

/* The share of the density that is kept, for smoke that has this optical depth over the fade's
 * width. Dense smoke loses more, or it would stay opaque almost to the side, and end flat. */
static inline float edge_share(float presence, float depth) {
    float absence = 1 - presence;
    return presence * presence / (1 + EDGE_FADE_THINNING * depth * absence * absence);
}

/* The share of the flame that is kept. A weaker flame is cooler, so it ends in its own tongues. */
static inline float edge_flame_share(float presence) {
    return presence * (2 - presence);
}

#endif
