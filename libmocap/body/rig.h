/* What retargeting needs to know of one body. */
#ifndef MOCAP_BODY_RIG_H
#define MOCAP_BODY_RIG_H

#include "libmocap/body/stance.h"

typedef struct rig {
    mocap_clip *reference; /* one frame; a skeleton stands in it, with flat feet */
    bool stands_at_rest;   /* so that the reference is all but its rest pose */
    bool stands_on_floor;  /* of height 0, in the reference */
    bool has_soles;        /* there, which may be well under its lowest joints */
    role_joints joints;    /* with those that a skeleton's branching shows */
    /* Skeletons only: a role joint's world rotation times this is its part's (see stance.h). */
    quat joint_to_part[ROLE_COUNT];
    float leg_length; /* 0 if unknown */
    double metres_per_unit;
    mocap_axis up_axis;
    vec3 *positions; /* the reference in the world */
    quat *rotations;
} rig;

/* `which` names the clip in messages. Call rig_release whether or not it succeeds. */
airbend_status rig_measure(rig *self, const mocap_clip *clip, const char *which,
                           airbend_error *error);
/* The same, where the first frame of `pose`, with the same joints, stands. It may be NULL. */
airbend_status rig_measure_posed(rig *self, const mocap_clip *clip, const mocap_clip *pose,
                                 const char *which, airbend_error *error);
void rig_release(rig *self);

/* These three are of the reference pose, in the world. `flat` is the rotation of the ankle's part.
 * The first two go from a joint to the end of its bone, or are NaN if nothing likely shows that. */
vec3 rig_bone_end(const rig *self, int32_t joint);
vec3 rig_toe_tip(const rig *self, role ankle, quat flat);
/* How far the lowest of a foot's joints and ends is under its ankle. */
float rig_foot_depth(const rig *self, role ankle, quat flat);

/* Whether it was read from a scene of nodes, where any joint may move and the floor is at 0. */
bool clip_is_from_scene(const mocap_clip *clip);

#endif
