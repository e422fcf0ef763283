/* A model's surface as points of equal area, in groups that each fit a capsule. */
#ifndef LIBAIRBEND_PROPS_SKIN_H
#define LIBAIRBEND_PROPS_SKIN_H

#include "common/math/geometry.h"

#include <modal/mesh.h>

enum { SKIN_POINTS = 4096, SKIN_MOST_CAPSULES = 64 };

typedef struct skin_point {
    uint32_t triangle;
    float shares[2]; /* of its second and third corners */
    vec3 at, normal; /* at rest */
    float key;       /* for sorting */
    bool is_sheet;   /* so it has air on both sides */
} skin_point;

typedef struct skin_capsule {
    vec3 ends[2];
    float radius;
    float bulge;         /* how far it stands out from the surface */
    size_t first, count; /* its points */
} skin_capsule;

typedef struct prop_skin {
    skin_point points[SKIN_POINTS];
    skin_capsule capsules[SKIN_MOST_CAPSULES];
    size_t capsule_count;
    float area;
} prop_skin;

/* As far as their number allows, capsules are no longer than `longest`, and bulge by under a cell.
 * Each one's points are in order of the way that they face. False without memory. */
bool skin_make(prop_skin *self, const modal_mesh *surface, float cell_size, float longest);

/* Blends any values at the surface's vertices. */
vec3 skin_blend(const skin_point *point, const modal_mesh *surface, const vec3 *values);
/* Twice the triangle's area, along its normal. */
vec3 skin_facing(const modal_mesh *surface, const vec3 *vertices, size_t triangle);

#endif
