/* Retargeting goes through the parts of a neutral body (stance.h), so the two rigs may differ in
 * names, rest pose, joint axes, size and number of joints. */
#ifndef MOCAP_BODY_RETARGETER_H
#define MOCAP_BODY_RETARGETER_H

#include "libmocap/body/joint_plan.h"
#include "libmocap/body/planter.h"
#include "libmocap/body/rolls.h"
#include "libmocap/body/steady.h"

#include <mocap/body.h>

struct mocap_retargeter {
    rig source, target;
    rig_plan plan;
    foot_rig model;
    bool plants, is_rough;
    quat turn;          /* from the source's axes to the target's */
    int reflected_axis; /* negated first in a left-handed source; otherwise -1 */
    int target_axis;    /* likewise, negated last */
    float scale;
    int32_t carrier; /* the target's joint that travels */
    vec3 *positions; /* room for a pose of either rig in the world */
    quat *rotations;

    /* For live input. */
    float seconds; /* between poses */
    steadier steady;
    planter feet;
    roll_limiter rolls;
    vec3 pelvis; /* where points were last seen: this in the world, and the rest from there */
    stance held;
};

/* A pose of the source by role, and for a skeleton its parts too. */
stance retargeter_read(mocap_retargeter *self, const vec3 *translations, const quat *rotations,
                       body_parts *parts);

/* Poses the target, with its pelvis where the source's is, to scale. */
void retargeter_pose(mocap_retargeter *self, const body_parts *parts, vec3 pelvis,
                     const quat *source_rotations, vec3 *translations, quat *rotations);

/* Adds a pose of the source to its trail. */
void retargeter_trace(const mocap_retargeter *self, trail *path, size_t frame, const stance *pose);
/* Levels that trail, and the poses to come. */
void retargeter_level(mocap_retargeter *self, trail *path);

/* As mocap_retargeter_create_with, but the source is not yet levelled. */
airbend_status retargeter_create(const mocap_clip *source, const mocap_clip *target,
                                 const mocap_retarget_options *options, mocap_retargeter **out,
                                 airbend_error *error);

#endif
