/* Planting feet a pose at a time, for live motion. Nothing here allocates or looks ahead. */
#ifndef MOCAP_BODY_PLANTER_H
#define MOCAP_BODY_PLANTER_H

#include "libmocap/body/feet.h"

typedef struct held_foot {
    bool is_down;
    float settled; /* eases to 1 while it is down, and to 0 while it is up */
    float seconds_up;
    vec3 points[2];     /* its ankle and ball in the last pose, as they were given */
    vec3 velocities[2]; /* of those, smoothed */
    vec3 placed[2];     /* and as they were put */
    vec3 offset;        /* along the floor */
    float step;         /* the height that it is kept at while it moves */
    float sink;         /* that settles a studio's foot on the floor */
    float heading;      /* that it is held at */
} held_foot;

/* Set the first three members, and zero the rest. */
typedef struct planter {
    const foot_rig *model;
    bool is_rough;    /* the poses come from a tracker: see clip_is_rough */
    bool finds_floor; /* the body is raised or lowered to it, however far off it is */
    bool has_begun;
    float support; /* may be set for each pose: 1 if it must have a foot low enough to land */
    float lift, crouch;
    held_foot feet[FOOT_COUNT];
} planter;

/* Stands the pose on a floor at height 0. It comes `seconds` after the last. */
void planter_apply(planter *self, float seconds, vec3 *translations, quat *rotations);

#endif
