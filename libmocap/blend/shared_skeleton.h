/* The skeleton that a set of examples share, and how it stands on the floor. Blends are worked out
 * with Y up, whatever the clips' axes. */
#ifndef MOCAP_BLEND_SHARED_SKELETON_H
#define MOCAP_BLEND_SHARED_SKELETON_H

#include "libmocap/body/contacts.h"
#include "libmocap/body/limb.h"
#include "libmocap/cycles/placement.h"

typedef struct shared_skeleton {
    mocap_clip *skeleton; /* one frame; a joint has a slot if it has one in any example */
    int32_t root;         /* the joint that carries the body about */
    mocap_axis up_axis;
    mocap_axis pelvis_up; /* the pelvis's own axis that points up */
    float leg_length;
    limb legs[FOOT_COUNT]; /* `end` is NO_JOINT where there is none */
    /* The rest follows from the above, by shared_skeleton_complete. */
    int32_t pelvis, points[CONTACT_COUNT]; /* a missing point is NO_JOINT */
    quat upright;                          /* from the clips' axes to Y up */
} shared_skeleton;

/* The clips have the same joints. Free self->skeleton either way. */
airbend_status shared_skeleton_measure(shared_skeleton *self, const mocap_clip *const *clips,
                                       size_t count, airbend_error *error);
/* Also finds the legs' joints, and keeps their hinges. */
void shared_skeleton_complete(shared_skeleton *self);

/* A joint of a parent-relative pose in the world, with Y up. */
joint_pose shared_skeleton_locate(const shared_skeleton *self, int32_t joint,
                                  const vec3 *translations, const quat *rotations);

/* The way that the pelvis faces, as (sin yaw, 0, cos yaw). It shrinks to 0 upside down. */
vec3 shared_skeleton_facing(const shared_skeleton *self, const quat *rotations);

/* The yaw of a facing that is within half a turn of `near`. */
double yaw_near(vec3 facing, double near);

#endif
