/* Dense copies of the fields of an air that uses only some tiles, made when they are asked for.
 * They take memory only where they are written. */
#ifndef LIBSMOKE_SOLVER_TILES_VIEWS_H
#define LIBSMOKE_SOLVER_TILES_VIEWS_H

#include "libsmoke/field/fields.h"
#include "libsmoke/solver/tiles/tiling.h"

typedef struct dense_views dense_views;

/* NULL when memory runs out. */
dense_views *views_create(const tiling *tiles);
void views_free(dense_views *self);

/* Says that the air has changed. NULL is ignored. */
void views_forget(dense_views *self);

typedef struct view_request {
    smoke_field_id id;
    float *values;     /* the air's own */
    bool is_near_only; /* pressure may be 0 outside the tiles, and velocity outside their bricks */
    float pressure_per_guess;
} view_request;

/* Laid out as a dense field of the grid. Any number of threads may call it at once. */
const float *views_get(dense_views *self, view_request request);

#endif
