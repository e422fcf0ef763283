/* Quaternions to Euler angles that run smoothly from frame to frame. */
#ifndef MOCAP_FORMATS_BVH_EULER_H
#define MOCAP_FORMATS_BVH_EULER_H

#include <airbend/base.h>

/* Replaces `radians`, the previous frame's angles, with the nearest ones that give this rotation
 * as a product of turns about the three different `axes`, in that order. */
void euler_follow(airbend_quat rotation, const int axes[3], double radians[3]);

#endif
