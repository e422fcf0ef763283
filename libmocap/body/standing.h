/* A standing pose for a skeleton that rests in a heap, as those do whose every bone lies along its
 * joint's own X or Y. */
#ifndef MOCAP_BODY_STANDING_H
#define MOCAP_BODY_STANDING_H

#include "libmocap/body/stance.h"

/* Whether its arms and legs do. */
bool has_bones_along_axes(const mocap_clip *clip, const role_joints *joints);

/* Gives each joint its parent-relative rotation in a T-pose. The clip's motion shows which way each
 * joint's axes lie on the body. Where bones lie along axes, that is rounded to right angles, so any
 * clip of the rig gives the same pose. */
airbend_status stand_up(const mocap_clip *clip, const role_joints *joints, mocap_axis up_axis,
                        quat *rotations, airbend_error *error);

#endif
