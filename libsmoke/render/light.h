/* How much of the distant light and of the ambient light reaches each part of the smoke. */
#ifndef LIBSMOKE_RENDER_LIGHT_H
#define LIBSMOKE_RENDER_LIGHT_H

#include "libsmoke/render/medium.h"
#include "libsmoke/render/solids.h"

enum {
    LIGHT_DEPTH_CODES = 16384, /* in an optical depth of 1 */
    SWEEP_BORDER = 3
};

/* Light that comes from one direction, carried through the samples a layer at a time. */
typedef struct light_sweep {
    int axes[3];      /* along a layer's rows, across them, and through the layers */
    bool is_reversed; /* it starts at the last layer */
    /* A sample is lit through three by three in the layer before, of which this is the first. */
    int first_tap[2];
    float weights[2][3];
    float depth_scale;
    float *shade; /* two layers, with borders, of the share that is missing */
    ptrdiff_t shade_row, shade_layer;
    /* Across X, a vector's worth of layers as integers, with rows like the shade's. */
    float *turned;
    uint8_t *arrived; /* the share for each sample, from 0 to 255 */
} light_sweep;

/* How far the distant light gets before it meets a solid, for each ray of a square lattice. */
typedef struct solid_shadows {
    float *distances; /* cells, from the plane through the origin */
    size_t capacity;
    int width, height;
    vec3 origin, across[2]; /* the last are one sample long */
} solid_shadows;

typedef struct lighting {
    const medium *medium;
    const solid_set *solids;
    vec3 to_light, inverse; /* the second is 1 over each part of the first */
    float depth_per_level;  /* of one sample, as light meets it */

    /* A sample at every other voxel of the medium's box. A code is first its optical depth. Then
     * the low byte is the fourth root of the distant light's share, which is its deepest octave,
     * and the high byte is the ambient light's share. */
    voxel_grid samples;
    int first[3];   /* in the whole domain's samples */
    float per_cell; /* samples */
    vec3 shift;     /* a point is at sample point * per_cell + shift */

    light_sweep sun, sky; /* these know only of the smoke */
    solid_shadows blocked;

    uint8_t *bytes;
    float *floats;
    size_t byte_capacity, float_capacity;
} lighting;

typedef struct light_kernels {
    void (*find_depths)(const lighting *self, int z);
    void (*sweep)(const lighting *self, const light_sweep *sweep);
    void (*trace_solids)(const lighting *self, int row);
    void (*combine)(const lighting *self, int z);
} light_kernels;

CPU_DECLARE(light_kernels, light_kernels);

bool lighting_compute(lighting *self, const medium *smoke, const solid_set *solids,
                      const smoke_view *view, pool *workers, const light_kernels *kernels);
void lighting_release(lighting *self);

#endif
