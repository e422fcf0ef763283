/* The skeleton that an avatar moves, in metres with Y up. Only its top joint travels. */
#ifndef MOCAP_AVATAR_BODY_H
#define MOCAP_AVATAR_BODY_H

#include "libmocap/avatar/calibration.h"
#include "libmocap/body/planter.h"

typedef struct avatar_body {
    mocap_clip *skeleton; /* one frame, standing */
    size_t joint_count;
    role_joints joints;
    int32_t top;
    quat joint_to_part[ROLE_COUNT]; /* as in rig.h */
    mocap_section *sections;        /* per joint */
    role *leads_to;                 /* per joint: its own role, or the first below it */
    vec3 *positions; /* the pose that avatar_body_place was last given, in the world */
    quat *rotations;
    foot_rig feet; /* with soles that put its ankles at the standard height */
    float insole;  /* how far that leaves its lowest joints above the floor */
} avatar_body;

/* Takes the skeleton of a whole body, at the standard size. Call avatar_body_release either way. */
airbend_status avatar_body_init(avatar_body *self, const mocap_clip *take, airbend_error *error);
void avatar_body_release(avatar_body *self);

/* Gives it the performer's proportions. */
airbend_status avatar_body_fit(avatar_body *self, const calibration *performer,
                               airbend_error *error);

/* Forward kinematics, from parent-relative rotations and the top joint's position. */
stance avatar_body_place(avatar_body *self, const quat *rotations, vec3 top);
stance avatar_body_standing(avatar_body *self);

/* Plants a pose's feet, and returns the top joint's new position. */
vec3 avatar_body_plant(avatar_body *self, planter *holder, float seconds, quat *rotations,
                       vec3 top);

/* A copy of the skeleton in another unit. You own *out. */
airbend_status avatar_body_export(const avatar_body *self, float scale, mocap_clip **out,
                                  airbend_error *error);

#endif
