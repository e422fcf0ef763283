/* How a skeleton travels. With its place on the ground and its heading taken out, a pose can be
 * faded into any other, wherever each was recorded. */
#ifndef MOCAP_AUTHOR_ROOT_MOTION_H
#define MOCAP_AUTHOR_ROOT_MOTION_H

#include "libmocap/clip/clip.h"

typedef struct root_motion {
    int32_t pelvis;  /* the last joint that carries both legs */
    int32_t carrier; /* the one at or above it whose translation moves the body */
    vec3 up;
    quat level; /* the pelvis in the world, at heading 0 */
} root_motion;

/* A place on the ground and a heading in radians; or a change in them, in the axes of the first. */
typedef struct ground_pose {
    vec3 place;
    float heading;
} ground_pose;

/* Parent-relative, per joint. */
typedef struct local_pose {
    vec3 *translations;
    quat *rotations;
} local_pose;

/* False when memory runs out. Release it either way. */
bool local_pose_init(local_pose *self, size_t joint_count);
void local_pose_release(local_pose *self);

root_motion root_motion_of(const mocap_clip *skeleton);

/* Returns the pose's place and heading, and leaves the carrier relative to that instead of to its
 * parent. */
ground_pose root_motion_extract(const root_motion *self, const mocap_clip *skeleton,
                                local_pose pose);
/* The reverse. */
void root_motion_apply(const root_motion *self, const mocap_clip *skeleton, ground_pose at,
                       local_pose pose);

ground_pose ground_pose_between(const root_motion *self, ground_pose from, ground_pose to);
ground_pose ground_pose_after(const root_motion *self, ground_pose from, ground_pose change);

#endif
