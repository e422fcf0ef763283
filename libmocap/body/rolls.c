#include "libmocap/body/rolls.h"

#include "libmocap/body/limb.h"
#include "libmocap/clip/axes.h"

enum { MOST_TRIES = 4 };
#define MOST_ROLL 0.6f /* radians, both in the world and on the parent */

/* Toward the next joint of the limb, or else along all that hangs from this one. */
static vec3 axis_of(const mocap_clip *skeleton, int32_t joint, int32_t next) {
    vec3 sum = vec3_is_finite(skeleton->end_sites[joint]) ? skeleton->end_sites[joint] : (vec3){0};
    for (int32_t child = joint + 1; (size_t)child < skeleton->joint_count; child++)
        if (skeleton->parents[child] == joint) {
            if (joint_carries(skeleton, child, next))
                return vec3_normalize(skeleton->offsets[child]);
            sum = vec3_add(sum, skeleton->offsets[child]);
        }
    return vec3_normalize(vec3_length(sum) > 0 ? sum : skeleton->offsets[joint]);
}

void roll_limiter_init(roll_limiter *self, const mocap_clip *skeleton, const role_joints *joints) {
    static const role limbs[] = {ROLE_LEFT_SHOULDER, ROLE_RIGHT_SHOULDER, ROLE_LEFT_HIP,
                                 ROLE_RIGHT_HIP};
    *self = (roll_limiter){skeleton};
    for (int i = 0; i < ROLLED_BONES; i++) {
        const int32_t *joint = &joints->of[limbs[i / 3] + i % 3];
        self->bones[i].joint = joint[0];
        if (joint[0] != NO_JOINT)
            self->bones[i].axis = axis_of(skeleton, joint[0], i % 3 < 2 ? joint[1] : NO_JOINT);
    }
}

static quat world_of(const mocap_clip *skeleton, int32_t joint, const quat *rotations) {
    quat world = QUAT_IDENTITY;
    for (; joint != NO_JOINT; joint = skeleton->parents[joint])
        world = quat_mul(rotations[joint], world);
    return world;
}

static float roll_between(quat from, quat to, vec3 axis) {
    quat change = quat_nearest_sign(quat_mul(quat_conjugate(from), to), QUAT_IDENTITY);
    return 2 * atan2f(vec3_dot((vec3){change.x, change.y, change.z}, axis), change.w);
}

/* The least turn that brings both rolls within the limit. Where none does, for this bone or
 * the next, the tracker has flipped it, and it is given more than one frame to get there. */
static float correction(const rolled_bone *bone, const rolled_bone *next, quat above, quat *local) {
    for (int tries = 0;; tries++) {
        float in_world = roll_between(bone->world, quat_mul(above, *local), bone->axis);
        float on_parent = roll_between(bone->local, *local, bone->axis);
        on_parent = in_world + remainderf(on_parent - in_world, 2 * PI_F);
        float low = -MOST_ROLL - fminf(in_world, on_parent);
        float high = MOST_ROLL - fmaxf(in_world, on_parent);
        float angle = low <= high ? clampf(0, low, high) : (low + high) / 2, passed_on = 0;
        if (next) {
            quat world = quat_mul(quat_mul(above, *local), quat_from_axis_angle(bone->axis, angle));
            passed_on = roll_between(next->world, quat_mul(world, next->local), next->axis);
        }
        if ((low <= high + MOST_ROLL / 3 && fabsf(passed_on) <= 2 * MOST_ROLL) ||
            tries == MOST_TRIES)
            return angle;
        *local = quat_slerp(bone->local, *local, 0.7f);
    }
}

void roll_limiter_apply(roll_limiter *self, quat *rotations) {
    const mocap_clip *skeleton = self->skeleton;
    for (int i = 0; i < ROLLED_BONES; i++) {
        rolled_bone *bone = &self->bones[i];
        if (bone->joint == NO_JOINT)
            continue;
        quat *local = &rotations[bone->joint];
        quat above = world_of(skeleton, skeleton->parents[bone->joint], rotations);
        bool carries_next = i % 3 < 2 && bone[1].joint != NO_JOINT &&
                            skeleton->parents[bone[1].joint] == bone->joint;
        float angle =
            self->has_begun ? correction(bone, carries_next ? bone + 1 : NULL, above, local) : 0;
        if (angle != 0) {
            quat turn = quat_from_axis_angle(bone->axis, angle);
            *local = quat_normalize(quat_mul(*local, turn));
            for (size_t child = 0; i % 3 < 2 && child < skeleton->joint_count; child++)
                if (skeleton->parents[child] == bone->joint)
                    rotations[child] = quat_mul(quat_conjugate(turn), rotations[child]);
        }
        bone->world = quat_mul(above, *local);
        bone->local = *local;
    }
    self->has_begun = true;
}

void clip_limit_rolls(mocap_clip *clip, const role_joints *joints) {
    roll_limiter limiter;
    roll_limiter_init(&limiter, clip, joints);
    for (size_t frame = 0; frame < clip->frame_count; frame++)
        roll_limiter_apply(&limiter, clip_frame_rotations(clip, frame));
}
