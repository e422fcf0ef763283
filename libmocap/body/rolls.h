/* A last check on limbs that a tracker drives: none rolls far in a frame, however it was posed. */
#ifndef MOCAP_BODY_ROLLS_H
#define MOCAP_BODY_ROLLS_H

#include "libmocap/body/stance.h"

enum { ROLLED_BONES = 12 }; /* the three of each arm and leg */

typedef struct rolled_bone {
    int32_t joint;     /* or NO_JOINT */
    vec3 axis;         /* in the joint's own axes */
    quat world, local; /* in the last pose */
} rolled_bone;

typedef struct roll_limiter {
    const mocap_clip *skeleton; /* borrowed */
    rolled_bone bones[ROLLED_BONES];
    bool has_begun;
} roll_limiter;

void roll_limiter_init(roll_limiter *self, const mocap_clip *skeleton, const role_joints *joints);

/* Rolls the next pose's bones back about their own lengths, so elbows, wrists, knees and ankles
 * stay where they are, unless the tracker has flipped the limb. */
void roll_limiter_apply(roll_limiter *self, quat *rotations);

/* The same for every frame. */
void clip_limit_rolls(mocap_clip *clip, const role_joints *joints);

#endif
