/* The skeleton that an avatar moves, in metres with Y up. Only its top joint travels. */
#ifndef MOCAP_AVATAR_FIGURE_H
#define MOCAP_AVATAR_FIGURE_H

#include "libmocap/avatar/actor.h"

typedef struct figure {
    mocap_clip *skeleton; /* one frame, standing */
    size_t joint_count;
    role_joints joints;
    int32_t top;
    quat joint_to_part[ROLE_COUNT]; /* as in rig.h */
    mocap_section *sections;        /* per joint */
    role *leads_to;                 /* per joint: its own role, or the first below it */
    vec3 *positions;                /* the pose that figure_place was last given, in the world */
    quat *rotations;
} figure;

/* Takes the skeleton of a whole body, at the standard size. Call figure_release either way. */
airbend_status figure_init(figure *self, const mocap_clip *take, airbend_error *error);
void figure_release(figure *self);

/* Gives it the performer's proportions. */
void figure_fit(figure *self, const actor *performer);

/* Forward kinematics, from parent-relative rotations and the top joint's position. */
stance figure_place(figure *self, const quat *rotations, vec3 top);
stance figure_standing(figure *self);

/* A copy of the skeleton in another unit. You own *out. */
airbend_status figure_export(const figure *self, float scale, mocap_clip **out,
                             airbend_error *error);

#endif
