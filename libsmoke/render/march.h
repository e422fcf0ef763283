/* Following packets of rays through smoke and flames, for *.simd.c files. */
#ifndef LIBSMOKE_RENDER_MARCH_H
#define LIBSMOKE_RENDER_MARCH_H

#include "libsmoke/render/rays.h"
#include "libsmoke/render/shade.h"

/* What rays have gathered, front to back. Each sum is weighted by how much its parts show. */
typedef struct gathered {
    vf3 direct, ambient, glow; /* the smoke's own colour, times its share of each light */
    vf emitted, heat;          /* the second is the first times the flame */
    vf alpha;
    vf distance, motion[2]; /* only for passes */
} gathered;

typedef struct marching_rays {
    rays rays;
    depth_range range;        /* outside which they meet nothing */
    vf octaves[OCTAVE_COUNT]; /* the shares of the distant light that turn their way */
    gathered sums;
} marching_rays;

/* Adds what lies between near and far. `clear` is the share of it that shows; returns the share of
 * what is behind it that does. */
vf SIMD_NAME(march)(const shading *self, marching_rays *packet, vf near, vf far, vf clear);

#endif
