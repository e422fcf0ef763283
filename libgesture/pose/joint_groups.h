/* Parts of a body by name, such as "legs" or "left_arm", for training and searching. */
#ifndef GESTURE_POSE_JOINT_GROUPS_H
#define GESTURE_POSE_JOINT_GROUPS_H

#include "common/roles.h"

#include <stdbool.h>

/* False too if the name, in any case and punctuation, is no group's. */
bool is_in_group(role which, const char *group);

#endif
