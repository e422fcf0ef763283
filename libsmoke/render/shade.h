/* Turning lit smoke into pixels. */
#ifndef LIBSMOKE_RENDER_SHADE_H
#define LIBSMOKE_RENDER_SHADE_H

#include "libsmoke/render/depths.h"
#include "libsmoke/render/glow.h"
#include "libsmoke/render/light.h"
#include "libsmoke/render/optics.h"

/* Pictures are drawn in bands of this many rows. */
enum { BAND_ROWS = 4 };
enum { HUE_STEPS = 16 };

typedef struct canvas {
    uint8_t *rgba;
    int width, height;
    size_t stride;
} canvas;

typedef enum ray_sampling {
    SAMPLE_EVENLY,
    /* In every other slice of voxels across Z. This takes half the fetching, but in a large picture
     * the steps would show. */
    SAMPLE_IN_SLICES,
    SAMPLE_FLAMES_FINELY
} ray_sampling;

typedef struct shading {
    canvas picture;             /* its bytes may be NULL if there are passes */
    const smoke_passes *passes; /* may be NULL */
    const cell_grid *velocity;  /* three, in cells a second; NULL unless motion is wanted */
    float cell_size;
    camera camera;
    palette colors;
    const medium *medium;
    const lighting *light;
    const glow *glow;
    const depth_map *depths;
    phase_function octaves[OCTAVE_COUNT];
    float flame_hues[3][HUE_STEPS + 2]; /* red, green and blue, for flames from 0 to just past 1 */
    ray_sampling sampling;
    bool floor, transparent, tone_map;
} shading;

typedef struct shade_kernels {
    void (*shade_band)(const shading *self, int band);
} shade_kernels;

typedef struct enlarge_kernels {
    /* `from` is packed, and has `scale` pixels for each of `to`. */
    void (*enlarge_band)(const canvas *to, const canvas *from, float scale, int band);
} enlarge_kernels;

CPU_DECLARE(shade_kernels, shade_kernels);
CPU_DECLARE(enlarge_kernels, enlarge_kernels);

#endif
