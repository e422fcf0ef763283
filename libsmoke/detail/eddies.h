/* Vortex particles (Yoon et al. 2009): small swirls that ride the coarse flow. Each fades in,
 * lives for a moment, fades out and is reborn elsewhere. Lengths are in cells, with the centre of
 * cell i at i. */
#ifndef LIBSMOKE_DETAIL_EDDIES_H
#define LIBSMOKE_DETAIL_EDDIES_H

#include "common/math/geometry.h"
#include "common/os/pool.h"
#include "libsmoke/detail/layer.h"

/* Work is split into tiles of this many cells along Y and Z. No eddy's radius is larger. */
enum { TILE_CELLS = 4 };

typedef struct eddy {
    vec3 position;
    vec3 axis; /* of unit length */
    float radius;
    float age;    /* 0 to 1 */
    float ageing; /* per second */
} eddy;

/* What an eddy does in this step: it moves the air at r from its centre by
 * turn x r * (1 - |r|^2 / radius^2)^2, which has no divergence. */
typedef struct swirl {
    vec3 position;
    vec3 turn;    /* radians */
    float radius; /* 0 when it does nothing */
} swirl;

typedef struct eddy_set {
    int cells[3];
    uint64_t seed, steps;
    size_t count;
    eddy *eddies;
    swirl *swirls;
    int tiles[2];         /* along Y and Z */
    swirl *sorted;        /* the active swirls, by tile, Y fastest */
    uint32_t *tile_first; /* where each tile starts in sorted, and one more for the end */
} eddy_set;

typedef struct eddy_step {
    const cell_grid *motion;  /* three, in cells per step */
    const smoky_cells *smoky; /* eddies rest outside them */
    float seconds;
    float strength;
    float least_radius; /* smaller eddies can't be resolved */
} eddy_step;

bool eddy_set_create(eddy_set *self, const int cells[3], uint64_t seed);
void eddy_set_release(eddy_set *self);
/* Back to how it was created. */
void eddy_set_reset(eddy_set *self);
bool eddy_is_valid(const eddy_set *set, const eddy *self);

/* Moves the eddies and sorts their swirls. */
void eddy_set_advance(eddy_set *self, const eddy_step *step, pool *workers);

#endif
