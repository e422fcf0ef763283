/* Points and boxes in double precision. */
#ifndef LIBMODAL_MESH_POINT_H
#define LIBMODAL_MESH_POINT_H

#include "common/math/geometry.h"
#include "common/memory.h"
#include "common/mesh/polygon.h"

typedef exact_point point3;

typedef struct box3 {
    point3 low, high;
} box3;

#define BOX3_EMPTY ((box3){{{INFINITY, INFINITY, INFINITY}}, {{-INFINITY, -INFINITY, -INFINITY}}})

static inline point3 point3_of(vec3 v) {
    return (point3){{v.x, v.y, v.z}};
}

static inline vec3 point3_rounded(point3 p) {
    return (vec3){(float)p.at[0], (float)p.at[1], (float)p.at[2]};
}

/* a + b * factor */
static inline point3 point3_step(point3 a, point3 b, double factor) {
    return (point3){
        {a.at[0] + b.at[0] * factor, a.at[1] + b.at[1] * factor, a.at[2] + b.at[2] * factor}};
}

static inline point3 point3_sub(point3 a, point3 b) {
    return point3_step(a, b, -1);
}

static inline point3 point3_scale(point3 p, double factor) {
    return (point3){{p.at[0] * factor, p.at[1] * factor, p.at[2] * factor}};
}

static inline point3 point3_lerp(point3 from, point3 to, double weight) {
    return point3_step(from, point3_sub(to, from), weight);
}

static inline double point3_dot(point3 a, point3 b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline point3 point3_cross(point3 a, point3 b) {
    return (point3){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                     a.at[0] * b.at[1] - a.at[1] * b.at[0]}};
}

static inline double point3_length(point3 p) {
    return sqrt(point3_dot(p, p));
}

static inline double point3_distance(point3 a, point3 b) {
    return point3_length(point3_sub(a, b));
}

/* A zero vector stays zero. */
static inline point3 point3_unit(point3 p) {
    double length = point3_length(p);
    return length > 0 ? point3_scale(p, 1 / length) : p;
}

/* The triangle's normal times its area. */
static inline point3 triangle_area_vector(point3 a, point3 b, point3 c) {
    return point3_scale(point3_cross(point3_sub(b, a), point3_sub(c, a)), 0.5);
}

static inline point3 triangle_middle(point3 a, point3 b, point3 c) {
    return point3_lerp(a, point3_lerp(b, c, 0.5), 2.0 / 3);
}

static inline void box3_include(box3 *box, point3 p) {
    for (int axis = 0; axis < 3; axis++) {
        box->low.at[axis] = MIN(box->low.at[axis], p.at[axis]);
        box->high.at[axis] = MAX(box->high.at[axis], p.at[axis]);
    }
}

static inline box3 box3_grown(box3 box, double margin) {
    point3 ones = {{1, 1, 1}};
    return (box3){point3_step(box.low, ones, -margin), point3_step(box.high, ones, margin)};
}

/* Touching counts. */
static inline bool box3_meets(const box3 *a, const box3 *b) {
    for (int axis = 0; axis < 3; axis++)
        if (a->low.at[axis] > b->high.at[axis] || a->high.at[axis] < b->low.at[axis])
            return false;
    return true;
}

static inline bool box3_holds(const box3 *box, point3 p) {
    return box3_meets(box, &(box3){p, p});
}

static inline double box3_diagonal(box3 box) {
    return point3_distance(box.low, box.high);
}

#endif
