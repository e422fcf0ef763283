/* The geometry of sources and obstacles. */
#ifndef LIBSMOKE_SHAPES_SHAPE_H
#define LIBSMOKE_SHAPES_SHAPE_H

#include "libsmoke/shapes/form.h"

/* Checks a caller's shape, and copies it with a unit rotation and zeros in what its kind ignores.
 * The other calls take only such copies. */
airbend_status shape_import(smoke_shape *out, const smoke_shape *theirs, const form_list *forms,
                            airbend_error *error);

/* A sphere is a capsule whose ends meet. */
static inline bool shape_is_round(const smoke_shape *shape) {
    return shape->kind == SMOKE_SHAPE_SPHERE || shape->kind == SMOKE_SHAPE_CAPSULE;
}

bool shape_equals(const smoke_shape *a, const smoke_shape *b);

/* `lattice` is its form, if it has one. */
float shape_volume(const smoke_shape *shape, const form *lattice);
/* On the way from one pose to another. */
float shape_mean_volume(const smoke_shape *from, const smoke_shape *to, const form *lattice);

/* Part of the way from one pose to another. Shapes of different kinds only share a position. */
smoke_shape shape_between(const smoke_shape *from, const smoke_shape *to, float weight);
/* The axis of the turn from one pose to another, times its radians. */
vec3 shape_turn(const smoke_shape *from, const smoke_shape *to);
/* How far the piece of `to` that is at a point has come since it was posed as `from`. */
vec3 shape_displacement(const smoke_shape *from, const smoke_shape *to, vec3 point);

/* A shape made thick enough for a grid to see. */
typedef struct grid_shape {
    smoke_shape shape;
    const form *form;
    float cell_size;
    float depth; /* of its deepest point */
    bool is_thickened;
    vec3 own_half_size; /* a box's, before that */
    float halo;         /* how far out a thin form reaches as a source */
    vec3 low, high;
} grid_shape;

grid_shape grid_shape_make(const smoke_shape *shape, const form_list *forms, float cell_size);
/* Negative inside. */
float grid_shape_distance(const grid_shape *self, vec3 point);
/* The way out of it, of unit length or zero. */
vec3 grid_shape_normal(const grid_shape *self, vec3 point);
/* The point of a thickened shape, as it was before, that is nearest to this one. */
vec3 grid_shape_core(const grid_shape *self, vec3 point);
/* The furthest that any part of it goes from one pose to another. */
float grid_shape_travel(const grid_shape *from, const grid_shape *to);
/* Whether the cell with this centre is solid. Solid cells leave no way through the shape. */
bool grid_shape_fills(const grid_shape *self, vec3 centre);
/* The cells that it may touch, whether or not they are in the domain. */
cell_box grid_shape_cells(const grid_shape *self, const domain_box *domain);

#endif
