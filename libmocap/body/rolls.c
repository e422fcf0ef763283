#include "libmocap/body/rolls.h"

#include "libmocap/body/limb.h"
#include "libmocap/clip/axes.h"

enum { MOST_TRIES = 8, SWIVELS = 16 };
/* Radians in a frame. */
#define MOST_SWIVEL 1.6f
#define MOST_END_TURN 0.72f /* of a wrist or an ankle, about any axis */
#define MOST_ROLL 0.6f      /* both in the world and on the parent */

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

/* The least turn that brings both rolls within the limit. Returns false where none does, for this
 * bone or the next. */
static bool find_correction(const rolled_bone *bone, const rolled_bone *next, quat above,
                            quat local, float *angle) {
    float in_world = roll_between(bone->world, quat_mul(above, local), bone->axis);
    float on_parent = roll_between(bone->local, local, bone->axis), passed_on = 0;
    on_parent = in_world + remainderf(on_parent - in_world, 2 * PI_F);
    float low = -MOST_ROLL - fminf(in_world, on_parent);
    float high = MOST_ROLL - fmaxf(in_world, on_parent);
    *angle = low <= high ? clampf(0, low, high) : (low + high) / 2;
    if (next) {
        quat world = quat_mul(quat_mul(above, local), quat_from_axis_angle(bone->axis, *angle));
        passed_on = roll_between(next->world, quat_mul(world, next->local), next->axis);
    }
    return low <= high + MOST_ROLL / 3 && fabsf(passed_on) <= 2 * MOST_ROLL;
}

/* A bone that no turn will mend was flipped by the tracker, and gets more than one frame for it. */
static float correction(const rolled_bone *bone, const rolled_bone *next, quat above, quat *local) {
    float angle;
    for (int tries = 0; !find_correction(bone, next, above, *local, &angle) && tries < MOST_TRIES;
         tries++)
        *local = quat_slerp(bone->local, *local, 0.7f);
    return angle;
}

static bool limb_keeps_up(const rolled_bone bones[3], quat above, const quat locals[3]) {
    quat turn = QUAT_IDENTITY;
    for (int i = 0; i < 3; i++) {
        quat local = quat_mul(quat_conjugate(turn), locals[i]);
        local = i == 2 ? quat_toward(bones[i].local, local, MOST_END_TURN) : local;
        float angle;
        if (!find_correction(&bones[i], NULL, above, local, &angle))
            return false;
        turn = quat_from_axis_angle(bones[i].axis, angle);
        above = quat_mul(above, quat_mul(local, turn));
    }
    return true;
}

/* Slowing a bone would pull a kick short or drag a planted foot. So the elbow or knee first swings
 * round the line of the limb, which leaves its end as it is. Returns whether that was enough. */
static bool swivel(const mocap_clip *skeleton, const rolled_bone bones[3], quat *rotations) {
    int32_t upper = bones[0].joint, middle = bones[1].joint, end = bones[2].joint;
    if (upper == NO_JOINT || middle == NO_JOINT || end == NO_JOINT ||
        skeleton->parents[middle] != upper || skeleton->parents[end] != middle)
        return false;
    quat above = world_of(skeleton, skeleton->parents[upper], rotations);
    quat lower = quat_mul(rotations[upper], rotations[middle]);
    vec3 line = vec3_normalize(vec3_add(quat_rotate(rotations[upper], skeleton->offsets[middle]),
                                        quat_rotate(lower, skeleton->offsets[end])));
    if (limb_keeps_up(bones, above, (quat[]){rotations[upper], rotations[middle], rotations[end]}))
        return true;
    for (int tries = 2; vec3_length(line) > 0 && tries < 2 * (SWIVELS + 1); tries++) {
        int steps = tries % 2 ? tries / 2 : -tries / 2;
        quat turn = quat_from_axis_angle(line, MOST_SWIVEL * (float)steps / SWIVELS);
        quat undo = quat_mul(quat_conjugate(quat_mul(turn, lower)), lower);
        quat locals[3] = {quat_normalize(quat_mul(turn, rotations[upper])), rotations[middle],
                          quat_normalize(quat_mul(undo, rotations[end]))};
        if (limb_keeps_up(bones, above, locals)) {
            rotations[upper] = locals[0];
            rotations[end] = locals[2];
            return true;
        }
    }
    return false;
}

void roll_limiter_apply(roll_limiter *self, quat *rotations) {
    const mocap_clip *skeleton = self->skeleton;
    bool keeps_up = false;
    for (int i = 0; i < ROLLED_BONES; i++) {
        rolled_bone *bone = &self->bones[i];
        if (i % 3 == 0 && self->has_begun)
            keeps_up = swivel(skeleton, bone, rotations);
        if (bone->joint == NO_JOINT)
            continue;
        quat *local = &rotations[bone->joint];
        quat above = world_of(skeleton, skeleton->parents[bone->joint], rotations);
        bool carries_next = !keeps_up && i % 3 < 2 && bone[1].joint != NO_JOINT &&
                            skeleton->parents[bone[1].joint] == bone->joint;
        if (i % 3 == 2 && self->has_begun)
            *local = quat_toward(bone->local, *local, MOST_END_TURN);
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
