/* Vortex particles (Yoon et al. 2009): small swirls that ride the coarse flow. Each fades in,
 * lives for a moment, fades out and is reborn in its home, a box of about a tile's size. While a
 * home has no smoke, the eddies in it wait and cost nothing. Lengths are in cells, with the centre
 * of cell i at i. */
#ifndef LIBSMOKE_DETAIL_EDDIES_H
#define LIBSMOKE_DETAIL_EDDIES_H

#include "common/math/geometry.h"
#include "common/os/pool.h"
#include "libsmoke/detail/layer.h"

/* Work is split into tiles of this many cells along Y and Z. No eddy's radius is larger. */
enum { TILE_CELLS = 4 };

typedef struct eddy {
    vec3 position;
    vec3 axis;    /* of unit length */
    float radius; /* 0 until smoke first comes to its home */
    float age;    /* 0 to 1 */
    float ageing; /* per second */
} eddy;

/* What an eddy does in this step: it moves the air at r from its centre by
 * turn x r * (1 - |r|^2 / radius^2)^2, which has no divergence. */
typedef struct swirl {
    vec3 position;
    vec3 turn; /* radians */
    float radius;
} swirl;

typedef struct eddy_set {
    int cells[3];
    uint64_t seed, steps;
    size_t count;
    int homes[3];
    int tiles[2];           /* along Y and Z, as many as there are homes */
    eddy *eddies;           /* by home, X fastest */
    bool *has_wanderer;     /* for each home: one of its eddies may be elsewhere */
    swirl *swirls;          /* those of each row of homes, from the row's first slot */
    uint32_t *swirl_counts; /* for each row */
    swirl *sorted;          /* the active swirls, by tile, Y fastest */
    uint32_t *tile_first;   /* where each tile starts in sorted, and one more for the end */
} eddy_set;

typedef struct eddy_step {
    const cell_grid *motion;  /* three, in cells per step */
    const smoky_cells *smoky; /* eddies rest outside them */
    float seconds;
    float strength;
    float least_radius; /* smaller eddies can't be resolved */
} eddy_step;

static inline size_t eddy_set_tile_count(const eddy_set *self) {
    return (size_t)self->tiles[0] * (size_t)self->tiles[1];
}

bool eddy_set_create(eddy_set *self, const int cells[3], uint64_t seed);
void eddy_set_release(eddy_set *self);
/* Back to how it was created. */
void eddy_set_reset(eddy_set *self);
/* The eddy in a slot, as it will be if it is not yet born. */
eddy eddy_set_get(const eddy_set *self, size_t slot);
/* Returns false, and changes nothing, if the eddy could not be. */
bool eddy_set_put(eddy_set *self, size_t slot, eddy item);

/* Moves the eddies and sorts their swirls. */
void eddy_set_advance(eddy_set *self, const eddy_step *step, pool *workers);

#endif
