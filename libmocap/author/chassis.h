/* How a skeleton travels. With its place on the ground and its heading taken out, a pose can be
 * faded into any other, wherever each was recorded. */
#ifndef MOCAP_AUTHOR_CHASSIS_H
#define MOCAP_AUTHOR_CHASSIS_H

#include "libmocap/clip/clip.h"

typedef struct chassis {
    int32_t pelvis;  /* the last joint that carries both legs */
    int32_t carrier; /* the one at or above it whose translation moves the body */
    vec3 up;
    quat level; /* the pelvis in the world, at heading 0 */
} chassis;

/* A place on the ground and a heading in radians; or a change in them, in the axes of the first. */
typedef struct footing {
    vec3 place;
    float heading;
} footing;

/* Parent-relative, per joint. */
typedef struct joint_pose {
    vec3 *translations;
    quat *rotations;
} joint_pose;

/* False when memory runs out. Release it either way. */
bool joint_pose_init(joint_pose *self, size_t joint_count);
void joint_pose_release(joint_pose *self);

/* Whether `below`, which may be NO_JOINT, is the joint or hangs from it. */
bool joint_carries(const mocap_clip *skeleton, int32_t joint, int32_t below);

chassis chassis_of(const mocap_clip *skeleton);

/* Returns the pose's footing, and leaves the carrier relative to that instead of to its parent. */
footing chassis_lift(const chassis *self, const mocap_clip *skeleton, joint_pose pose);
/* The reverse. */
void chassis_set_down(const chassis *self, const mocap_clip *skeleton, footing at, joint_pose pose);

footing footing_between(const chassis *self, footing from, footing to);
footing footing_after(const chassis *self, footing from, footing change);

#endif
