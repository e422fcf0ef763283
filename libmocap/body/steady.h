/* Rotations from points, over time. One pose cannot show a straight limb's twist, and a tracker's
 * hands, feet and head are too short for their noise, so both go by neighbouring frames. */
#ifndef MOCAP_BODY_STEADY_H
#define MOCAP_BODY_STEADY_H

#include "libmocap/body/stance.h"

enum { STEADY_LIMBS = 4, STEADY_ENDS = 5 };

typedef struct body_parts {
    quat of[ROLE_COUNT]; /* as from stance_orient */
} body_parts;

/* What is filtered: limbs' hinges in the world, and the ends' directions from their parents. */
typedef struct steady_signs {
    vec3 hinges[STEADY_LIMBS], ends[STEADY_ENDS];
} steady_signs;

/* Set the first three members, and zero the rest. */
typedef struct steadier {
    quat upright;
    bool is_rough;
    /* The thigh's part of the leg that will be posed. Knees then move so as to bend about their
     * hinges alone, and that leg's ankle stays where it would be. With 0, they stay. */
    float thigh_share;
    bool has_begun;
    body_parts last;
    steady_signs signs;
} steadier;

/* For live input: the next pose, `seconds` after the last. */
body_parts steadier_next(steadier *self, const stance *pose, float seconds);

/* For a whole take, with no delay. */
airbend_status steadier_run(steadier *self, const stance *poses, size_t count, float fps,
                            body_parts *parts, airbend_error *error);

#endif
