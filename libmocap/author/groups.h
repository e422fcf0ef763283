/* Which of a skeleton's joints belong to a group. */
#ifndef MOCAP_AUTHOR_GROUPS_H
#define MOCAP_AUTHOR_GROUPS_H

#include "libmocap/clip/clip.h"

/* "Right Arm" matches "right_arm". */
bool group_names_match(const char *a, const char *b);
bool group_is_legs_or_body(const char *name);

/* These set the flags of the group's joints, and leave the others. */
airbend_status group_built_in(const mocap_clip *skeleton, const char *name, bool *members,
                              airbend_error *error);
/* From built-in groups and joints, each with all that hangs from it, between commas. The list is
 * cut up in place. */
airbend_status group_from_list(const mocap_clip *skeleton, char *list, bool *members,
                               airbend_error *error);

#endif
