/* Where each joint of a target rig gets its rotation from. */
#ifndef MOCAP_BODY_JOINT_PLAN_H
#define MOCAP_BODY_JOINT_PLAN_H

#include "libmocap/body/rig.h"

typedef enum joint_way {
    JOINT_RESTS,
    JOINT_FOLLOWS_PARTS, /* it turns from its reference as parts of the body do from theirs */
    JOINT_FOLLOWS_TWIN   /* it turns on its parent as a joint of the source does */
} joint_way;

typedef struct joint_plan {
    joint_way way;
    role from, to; /* it lies `share` of the way between these */
    float share;
    int32_t twin;
    quat before, after; /* its rotation is before * the twin's * after */
} joint_plan;

typedef struct rig_plan {
    joint_plan *joints;          /* per joint of the target; for the owner to free */
    quat from_parts[ROLE_COUNT]; /* undoes each part's rotation in the target's reference */
    /* The source's joints that bend its wrists, if apart from those; or NO_JOINT. */
    int32_t palms[2];
    quat palm_to_part[2];
} rig_plan;

/* `twins` has a source joint or NO_JOINT for each of the target's, as the user paired them. */
airbend_status rig_plan_make(rig_plan *self, const rig *source, const rig *target,
                             const int32_t *twins, airbend_error *error);

#endif
