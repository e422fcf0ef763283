/* A path on the floor as evenly spaced points, in leg lengths. */
#ifndef MOCAP_GRAPH_COURSE_H
#define MOCAP_GRAPH_COURSE_H

#include "common/math/geometry.h"

typedef struct course_point {
    float x, z;
} course_point;

typedef struct course {
    course_point *points; /* for the owner to free; after `count` of them it goes straight on */
    uint32_t count, padded_count;
    float spacing;
    double origin[2]; /* the x and z of its start, which the points are measured from */
} course;

airbend_status course_init(course *self, const vec3 *metres, size_t count, double metres_per_leg,
                           airbend_error *error);

/* A copy with its corners rounded, as anyone would walk them. Bends that are already wide stay. */
airbend_status course_round(const course *self, course *out, airbend_error *error);

static inline float course_distance(course_point a, course_point b) {
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

/* The point this much further along. */
static inline uint32_t course_onward(const course *self, uint32_t from, float length) {
    float steps = clampf(length / self->spacing + 0.5f, 0, (float)(self->padded_count - 1 - from));
    return from + (uint32_t)steps;
}

/* The nearest point that someone at `from` can have come to by going `length`. A path may cross
 * itself, so the rest doesn't count. *distance is to the line there. */
uint32_t course_locate(const course *self, uint32_t from, float length, course_point at,
                       float *distance);

#endif
