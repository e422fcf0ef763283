/* A rig's feet, and putting them somewhere. Everything is in the world with Y up, in the rig's
 * unit, and poses are parent-relative. Nothing here allocates. */
#ifndef MOCAP_BODY_FEET_H
#define MOCAP_BODY_FEET_H

#include "libmocap/body/limb.h"
#include "libmocap/body/rig.h"
#include "libmocap/body/trail.h"

typedef struct foot_shape {
    limb leg;
    float length;                   /* of the straight leg */
    int32_t toes;                   /* or NO_JOINT */
    quat to_sole;                   /* as rig.h's joint_to_part */
    vec3 ball;                      /* from the ankle, when the foot is flat and faces +Z */
    vec3 tip;                       /* from the toes' joint, in its axes; 0 if unknown */
    float tip_reach;                /* its length along the floor */
    float ankle_height, tip_height; /* above the floor, when flat */
} foot_shape;

typedef struct foot_rig {
    const mocap_clip *skeleton; /* borrowed; NULL if it lacks a leg */
    foot_shape of[FOOT_COUNT];
    quat upright; /* from its axes to Y up */
    float leg_length;
    int32_t carrier;
} foot_rig;

typedef struct foot_pose {
    vec3 hip, knee, ankle;
    quat sole; /* from flat and facing +Z */
} foot_pose;

/* It borrows the rig's reference pose, and `carrier` is the joint that travels. */
void feet_measure(foot_rig *self, const rig *body, int32_t carrier);

foot_pose feet_locate(const foot_rig *self, size_t side, const vec3 *translations,
                      const quat *rotations);

static inline vec3 foot_ball(const foot_shape *shape, const foot_pose *pose) {
    return vec3_add(pose->ankle, quat_rotate(pose->sole, shape->ball));
}

/* The heights of the sole under the heel and under the ball, and the lower of them. */
void foot_heights(const foot_shape *shape, const foot_pose *pose, float heights[2]);
float foot_height(const foot_shape *shape, const foot_pose *pose);
/* The same under the tips of the toes, if they do not bend. */
float foot_tip_height(const foot_shape *shape, const foot_pose *pose);

/* The way that it faces, about Y. */
float foot_heading(const foot_pose *pose);
/* 1 where the shin is upright enough for the foot to lie flat, and 0 for someone lying down. */
float foot_flatness(const foot_pose *pose);

/* How far the hip must sink for the leg to put its ankle at `goal` without snapping straight. */
float foot_shortfall(const foot_shape *shape, const foot_pose *pose, vec3 goal);

/* What a foot's offset must change by, to keep its heel and toes from sliding as far as they are in
 * contact. `slides` are their unwanted moves, each times its contact. */
vec3 foot_counter_slide(const float contacts[2], const vec3 slides[2]);

void feet_move_body(const foot_rig *self, vec3 shift, vec3 *translations, const quat *rotations);

/* Bends the leg so that the foot has the wanted ankle and sole, but no lower than `floor`. Gently,
 * it may miss both by up to a hundredth of the leg, to spare a straight knee a jolt. */
void feet_place(const foot_rig *self, size_t side, const foot_pose *wanted, float floor,
                bool is_gentle, const vec3 *translations, quat *rotations);

#endif
