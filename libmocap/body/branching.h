/* Roles that a skeleton's shape gives away, whatever its joints are called. */
#ifndef MOCAP_BODY_BRANCHING_H
#define MOCAP_BODY_BRANCHING_H

#include "libmocap/body/stance.h"

/* Fills in missing hips, chest, neck, head, wrists, ankles and toes. Both shoulders are known. */
void roles_from_branching(const mocap_clip *skeleton, role_joints *joints);

#endif
