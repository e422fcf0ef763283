/* What retargeting needs to know of one body. */
#ifndef MOCAP_BODY_RIG_H
#define MOCAP_BODY_RIG_H

#include "libmocap/body/stance.h"

typedef struct rig {
    mocap_clip *reference; /* one frame: the rest pose if it stands properly, or else the best */
    bool stands_at_rest;
    role_joints joints;
    /* Skeletons only: a role joint's world rotation times this is its part's (see stance.h). */
    quat joint_to_part[ROLE_COUNT];
    float leg_length;  /* 0 if unknown */
    float ankle_level; /* the usual height of the lower ankle; NaN if unknown */
    double metres_per_unit;
    mocap_axis up_axis;
    vec3 *positions; /* room for one pose in the world */
    quat *rotations;
} rig;

/* `which` names the clip in messages. Call rig_release whether or not it succeeds. */
airbend_status rig_measure(rig *self, const mocap_clip *clip, const char *which,
                           airbend_error *error);
void rig_release(rig *self);

#endif
