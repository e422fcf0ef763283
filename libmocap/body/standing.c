#include "libmocap/body/standing.h"

#include "common/error.h"
#include "common/memory.h"
#include "libmocap/body/limb.h"
#include "libmocap/clip/axes.h"

enum { FRAMES_SAMPLED = 64 };
#define ALONG_AXIS 0.99f /* a cosine */

static bool is_along(vec3 first, vec3 second) {
    return vec3_dot(vec3_normalize(first), vec3_normalize(second)) > ALONG_AXIS;
}

bool has_bones_along_axes(const mocap_clip *clip, const role_joints *joints) {
    static const role ends[] = {ROLE_LEFT_ELBOW, ROLE_LEFT_WRIST, ROLE_LEFT_KNEE, ROLE_LEFT_ANKLE};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        int32_t joint = joints->of[ends[i]];
        if (joint != NO_JOINT &&
            !is_along(clip->offsets[joint], axis_direction(nearest_axis(clip->offsets[joint]))))
            return false;
    }
    return true;
}

/* The nearest of the 24 rotations that take axes to axes. */
static quat nearest_right_angles(quat rotation) {
    quat best = QUAT_IDENTITY;
    for (mocap_axis axis = -MOCAP_AXIS_Z; axis <= MOCAP_AXIS_Z; axis++)
        for (int quarters = 0; axis != MOCAP_AXIS_UNKNOWN && quarters < 4; quarters++) {
            quat one = quat_mul(turn_between_axes(MOCAP_AXIS_Y, axis),
                                turn_about_y((float)quarters * PI_F / 2));
            if (fabsf(quat_dot(one, rotation)) > fabsf(quat_dot(best, rotation)))
                best = one;
        }
    return best;
}

static void add_rotation(quat *sum, quat rotation, float weight) {
    *sum = quat_add_scaled(*sum, quat_nearest_sign(rotation, *sum), weight);
}

/* An upper arm's or thigh's twist shows as far as the limb is bent. */
static float weight_of(const stance *pose, role which) {
    role left = role_on_left(which);
    if (left != ROLE_LEFT_SHOULDER && left != ROLE_LEFT_HIP)
        return 1;
    const vec3 *at = &pose->at[which];
    vec3 bend =
        vec3_cross(vec3_normalize(vec3_sub(at[1], at[0])), vec3_normalize(vec3_sub(at[2], at[1])));
    return fmaxf(vec3_dot(bend, bend), 0.01f);
}

/* Sums each role's joint_to_part, as in rig.h, and each joint's own rotation. `positions` and
 * `world` are room for a pose. */
static void survey(const mocap_clip *clip, const role_joints *joints, quat upright, vec3 *positions,
                   quat *world, quat to_parts[ROLE_COUNT], quat *rotations) {
    for (size_t joint = 0; joint < clip->joint_count; joint++)
        rotations[joint] = (quat){0};
    size_t step = clip->frame_count / FRAMES_SAMPLED + 1;
    for (size_t frame = 0; frame < clip->frame_count; frame += step) {
        mocap_clip_pose(clip, frame, positions, world);
        for (size_t joint = 0; joint < clip->joint_count; joint++)
            add_rotation(&rotations[joint], world[joint], 1);
        mocap_clip_pose_to_world(clip, positions, world);
        stance pose = stance_of(joints, positions);
        quat parts[ROLE_COUNT];
        forget_orientations(parts);
        stance_orient(&pose, upright, parts);
        for (role which = 0; which < ROLE_COUNT; which++)
            if (joints->of[which] != NO_JOINT)
                add_rotation(&to_parts[which],
                             quat_mul(quat_conjugate(world[joints->of[which]]), parts[which]),
                             weight_of(&pose, which));
    }
}

/* Whether a forearm, hand or shin goes on in line with the bone above it, at rest. */
static bool rests_straight(const mocap_clip *clip, int32_t joint, role which) {
    role left = role_on_left(which);
    if (left != ROLE_LEFT_ELBOW && left != ROLE_LEFT_WRIST && left != ROLE_LEFT_KNEE)
        return false;
    vec3 onward = vec3_is_finite(clip->end_sites[joint]) ? clip->end_sites[joint] : (vec3){0};
    for (size_t child = (size_t)joint + 1; child < clip->joint_count; child++)
        if (clip->parents[child] == joint)
            onward = vec3_add(onward, clip->offsets[child]);
    return vec3_length(onward) == 0 ||
           vec3_dot(vec3_normalize(onward), vec3_normalize(clip->offsets[joint])) > 0.8f;
}

static bool is_in_hand(const mocap_clip *clip, const role_joints *joints, int32_t joint) {
    int32_t left = joints->of[ROLE_LEFT_WRIST], right = joints->of[ROLE_RIGHT_WRIST];
    return (left != NO_JOINT && joint_carries(clip, left, clip->parents[joint])) ||
           (right != NO_JOINT && joint_carries(clip, right, clip->parents[joint]));
}

airbend_status stand_up(const mocap_clip *clip, const role_joints *joints, mocap_axis up_axis,
                        quat *rotations, airbend_error *error) {
    vec3 *positions = alloc_array(clip->joint_count, sizeof *positions);
    quat *world = alloc_array(clip->joint_count, sizeof *world);
    bool allocated = positions && world, is_square = has_bones_along_axes(clip, joints);
    quat upright = turn_between_axes(MOCAP_AXIS_Y, up_axis), to_parts[ROLE_COUNT] = {0};
    if (allocated)
        survey(clip, joints, upright, positions, world, to_parts, rotations);
    for (int32_t joint = 0; allocated && (size_t)joint < clip->joint_count; joint++) {
        role which = role_of_joint(joints, joint);
        quat above = clip->parents[joint] == NO_JOINT ? QUAT_IDENTITY : world[clip->parents[joint]];
        quat mean = quat_normalize(which == ROLE_NONE ? rotations[joint] : to_parts[which]);
        mean = is_square ? nearest_right_angles(mean) : mean;
        if (is_square && (is_in_hand(clip, joints, joint) || rests_straight(clip, joint, which)))
            rotations[joint] = QUAT_IDENTITY;
        else if (which == ROLE_NONE)
            rotations[joint] = mean;
        else
            rotations[joint] =
                quat_mul(quat_conjugate(above), quat_mul(upright, quat_conjugate(mean)));
        world[joint] = quat_mul(above, rotations[joint]);
    }
    free(positions);
    free(world);
    return allocated ? AIRBEND_OK : fail_memory(error);
}
