/* The light that flames cast. */
#ifndef LIBSMOKE_RENDER_GLOW_H
#define LIBSMOKE_RENDER_GLOW_H

#include "libsmoke/render/medium.h"

enum { MOST_LAMPS = 8, GLOW_LEVELS = 64 /* in a glow of 1 */ };

/* A part of the fire. What faces it from r cells away is lit by power / (r^2 + spread). */
typedef struct lamp {
    vec3 position;
    float power, spread, radius; /* the last is the root of the spread */
} lamp;

typedef struct glowing_cell {
    vec3 position;
    float power;
} glowing_cell;

typedef struct glow {
    const medium *medium;
    vec3 hue;
    lamp lamps[MOST_LAMPS];
    int lamp_count;      /* 0 if there is no glow */
    voxel_grid in_smoke; /* for each cell of the medium's box */

    cell_grid emitted, blurred, spare;
    glowing_cell *cells;
    size_t cell_capacity;
} glow;

typedef struct glow_kernels {
    void (*light_slice)(const glow *self, int z);
} glow_kernels;

CPU_DECLARE(glow_kernels, glow_kernels);

bool glow_compute(glow *self, const medium *smoke, const smoke_view *view, filter_workers workers,
                  const glow_kernels *kernels);
void glow_release(glow *self);

#endif
