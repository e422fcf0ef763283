/* Smooth noise as a sum of travelling waves, sized in metres and seconds so that it is the same on
 * any grid. Each wave pushes across its own direction, so together they are curl noise (Bridson
 * 2007): a stirring with no divergence. */
#ifndef LIBSMOKE_SOLVER_FORCES_NOISE_H
#define LIBSMOKE_SOLVER_FORCES_NOISE_H

#include "libsmoke/solver/air/air.h"

enum { NOISE_WAVES = 12 };

typedef struct noise_wave {
    float cycles[AXIS_COUNT]; /* per cell */
    float phase;              /* in cycles, at the centre of cell (0, 0, 0) */
    float height;             /* 0 when the grid is too coarse for it */
    float push[AXIS_COUNT];   /* as long as the height */
} noise_wave;

/* At one moment. Its root mean square is 1, less the waves that were left out. */
typedef struct noise {
    noise_wave waves[NOISE_WAVES];
} noise;

typedef struct noise_style {
    float size;   /* metres along the middle wave */
    float spread; /* the longest is this many times that, and the shortest as many times less */
    float hertz;  /* at the usual size. Larger noise is slower, as larger eddies are */
    float least_cells; /* along a wave that is kept */
    uint64_t seed;
} noise_style;

/* In metres, for a domain. */
float noise_usual_size(const domain_box *domain);
void noise_plan(noise *self, const air *fluid, noise_style style, double time);

#endif
