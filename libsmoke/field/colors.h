/* The smoke's colour, divided by its density and packed for sampling: see color_vectors.h. */
#ifndef LIBSMOKE_FIELD_COLORS_H
#define LIBSMOKE_FIELD_COLORS_H

#include "libsmoke/field/coarse.h"

enum { COLOR_BITS = 10, COLOR_MOST = (1 << COLOR_BITS) - 1 };

/* Linear red, green and blue in a code, from its low bits up. The colour goes on a little beyond
 * the smoke. Every sample has neighbours above it that can be read, and a vector can start at any.
 */
typedef struct color_grid {
    uint32_t *codes;
    int size[3];
    int32_t row, slice;
    /* A point that is p cells from the domain's lowest corner is at sample p * per_cell + shift. */
    float per_cell, shift;
} color_grid;

bool color_grid_create(color_grid *self, const int size[3], float per_cell, float shift);
void color_grid_release(color_grid *self);

static inline uint32_t *color_grid_row(const color_grid *self, int y, int z) {
    return self->codes + (ptrdiff_t)y * self->row + (ptrdiff_t)z * self->slice;
}

/* A colour for each cell of a flow. */
typedef struct coarse_colors {
    const struct color_kernels *kernels;
    color_grid grid;
    cell_grid amount, blurred, spare;
} coarse_colors;

bool coarse_colors_create(coarse_colors *self, const int cells[3]);
void coarse_colors_release(coarse_colors *self);
/* `smoke` has imported the same flow's density, and blurred it. */
void coarse_colors_import(coarse_colors *self, const coarse_smoke *smoke,
                          const smoke_field amounts[3]);

/* One channel of the colour, for each slice of cells. */
typedef struct color_job {
    const coarse_colors *colors;
    const coarse_smoke *smoke;
    int part;   /* 0 is red */
    float mean; /* over all the smoke, for cells that are far from any */
} color_job;

typedef struct color_kernels {
    pool_task_fn *divide; /* of a color_job */
} color_kernels;

CPU_DECLARE(color_kernels, color_kernels);

#endif
