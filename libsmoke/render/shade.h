/* Turning lit smoke into pixels. */
#ifndef LIBSMOKE_RENDER_SHADE_H
#define LIBSMOKE_RENDER_SHADE_H

#include "libsmoke/render/depths.h"

/* Pictures are drawn in bands of this many rows. */
enum { BAND_ROWS = 4 };

typedef struct canvas {
    uint8_t *rgba;
    int width, height;
    size_t stride;
} canvas;

typedef struct shading {
    canvas picture;             /* its bytes may be NULL if there are passes */
    const smoke_passes *passes; /* may be NULL */
    const cell_grid *velocity;  /* three, in cells a second; NULL unless motion is wanted */
    float cell_size;
    camera camera;
    palette colors;
    const lighting *light;
    const depth_map *depths;
    float extinction; /* per cell, at level 1 */
    float stride;     /* cells that a ray goes between lookups of the light */
    bool floor, transparent;
} shading;

typedef struct shade_kernels {
    void (*shade_band)(const shading *self, int band);
    /* `from` is packed, and has `scale` pixels for each of `to`. */
    void (*enlarge_band)(const canvas *to, const canvas *from, float scale, int band);
} shade_kernels;

CPU_DECLARE(shade_kernels, shade_kernels);

#endif
