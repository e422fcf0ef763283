/* How a skeleton travels. With its place on the ground and its heading taken out, a pose can be
 * faded into any other, wherever each was recorded. */
#ifndef MOCAP_AUTHOR_CARRIAGE_H
#define MOCAP_AUTHOR_CARRIAGE_H

#include "libmocap/clip/clip.h"

typedef struct carriage {
    int32_t pelvis;  /* the last joint that carries both legs */
    int32_t carrier; /* the one at or above it whose translation moves the body */
    vec3 up;
    quat level; /* the pelvis in the world, at heading 0 */
} carriage;

/* A place on the ground and a heading in radians; or a change in them, in the axes of the first. */
typedef struct footing {
    vec3 place;
    float heading;
} footing;

/* Parent-relative, per joint. */
typedef struct local_pose {
    vec3 *translations;
    quat *rotations;
} local_pose;

/* False when memory runs out. Release it either way. */
bool local_pose_init(local_pose *self, size_t joint_count);
void local_pose_release(local_pose *self);

carriage carriage_of(const mocap_clip *skeleton);

/* Returns the pose's footing, and leaves the carrier relative to that instead of to its parent. */
footing carriage_lift(const carriage *self, const mocap_clip *skeleton, local_pose pose);
/* The reverse. */
void carriage_set_down(const carriage *self, const mocap_clip *skeleton, footing at,
                       local_pose pose);

footing footing_between(const carriage *self, footing from, footing to);
footing footing_after(const carriage *self, footing from, footing change);

#endif
