/* What is in each tile in use, and so which tiles the next step needs. */
#ifndef LIBSMOKE_SOLVER_TILES_SURVEY_H
#define LIBSMOKE_SOLVER_TILES_SURVEY_H

#include "libsmoke/solver/air/air.h"

typedef struct tile_contents {
    float amounts[CHANNEL_COUNT][BLOCKS_PER_TILE];  /* sums of magnitudes */
    float swirl[BLOCKS_PER_TILE];                   /* the most curl, in m/s across a cell */
    float slowest[AXIS_COUNT], fastest[AXIS_COUNT]; /* with their signs */
    int16_t x, z;                                   /* its first cell */
} tile_contents;

typedef struct survey {
    const air *air;
    tile_contents *tiles;         /* room for every tile of each layer of tiles */
    size_t *counts;               /* for each such layer */
    double totals[CHANNEL_COUNT]; /* of magnitudes, when last surveyed */
    /* The highest that a typical block's amount has been. It is part of the solver's state. */
    float most_typical[CHANNEL_COUNT];
} survey;

bool survey_init(survey *self, const air *fluid);
void survey_release(survey *self);

/* A set of tiles: a mask for each row of them, with Z fastest. */
static inline size_t tile_set_index(const grid *cells, int tile_y, int tile_z) {
    return (size_t)tile_y * (size_t)grid_tile_count(cells, AXIS_Z) + (size_t)tile_z;
}

static inline size_t tile_set_length(const grid *cells) {
    return tile_set_index(cells, grid_tile_count(cells, AXIS_Y), 0);
}

/* The box may reach outside the domain. */
void tile_set_add(tile_mask *set, const grid *cells, cell_box box);

/* Adds the tiles that hold a channel or strong swirl, and those that it can reach in a step. */
void survey_want_tiles(survey *self, float dt, tile_mask *set);

typedef struct survey_kernels {
    pool_task_fn *survey_layer; /* of a survey, for each layer of tiles */
} survey_kernels;

CPU_DECLARE(survey_kernels, survey_kernels);

static inline tile_contents *survey_layer_at(const survey *self, size_t tile_y) {
    const grid *cells = &self->air->grid;
    return self->tiles +
           tile_set_index(cells, (int)tile_y, 0) * (size_t)grid_tile_count(cells, AXIS_X);
}

#endif
