/* A running estimate of where a performer stands, how tall they are and which way they face. */
#ifndef MOCAP_BODY_FOOTING_H
#define MOCAP_BODY_FOOTING_H

#include "libmocap/body/stance.h"

/* Start from zero. Lengths are in the input's unit. */
typedef struct footing {
    float frames_seen;
    vec3 upward;  /* in the input's axes */
    quat upright; /* from those to Y up, in which the rest are */
    float height;
    vec3 right;  /* level, of any length */
    vec3 ground; /* the floor under the body */
} footing;

/* Each takes a frame that came dt seconds after the last, and ignores one that shows too little. */
void footing_follow_body(footing *self, const stance *pose, float dt);
void footing_follow_points(footing *self, const vec3 *points, size_t count, float dt);

/* An input position in heights from the ground, with the performer facing -Z. NaN until a frame has
 * been taken. */
vec3 footing_place(const footing *self, vec3 position);

#endif
