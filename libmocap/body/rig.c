#include "libmocap/body/rig.h"

#include "common/error.h"
#include "common/math/quantile.h"
#include "common/memory.h"
#include "libmocap/body/branching.h"
#include "libmocap/body/limb.h"
#include "libmocap/body/standing.h"
#include "libmocap/clip/axes.h"

#include <string.h>

enum { FRAMES_SAMPLED = 64 };
/* Enough for legs spread by 20 degrees, and too little for one that points the wrong way. */
#define MOST_STRAY_AT_REST 0.6f
/* The sines of the slopes that a foot's bone has when it stands, from bare to on high heels. */
#define LEAST_SLOPE 0.14f
#define MOST_SLOPE 0.92f

static const vec3 UP = {0, 1, 0}, FORWARD = {0, 0, 1};

bool clip_is_from_scene(const mocap_clip *clip) {
    const char *format = clip->format;
    return strcmp(format, "glb") == 0 || strcmp(format, "gltf") == 0 || strcmp(format, "fbx") == 0;
}

static float shortfall(const stance *pose, role from, vec3 wanted, float enough) {
    vec3 bone = vec3_normalize(vec3_sub(pose->at[from + 1], pose->at[from]));
    return fmaxf(0, enough - vec3_dot(bone, wanted)); /* 0 for a missing bone */
}

/* How far a pose is from standing on straight legs, with feet forward and arms not raised. */
static float stray(const stance *pose) {
    vec3 down = vec3_scale(vec3_normalize(stance_spine(pose)), -1);
    vec3 across = vec3_sub(pose->at[ROLE_LEFT_SHOULDER], pose->at[ROLE_RIGHT_SHOULDER]);
    vec3 forward = vec3_normalize(vec3_cross(down, across));
    float sum = vec3_length(across) > 0 ? 0 : INFINITY;
    for (int side = 0; side < 2; side++) {
        role first = side == 0 ? 0 : ROLE_RIGHT_COLLAR - ROLE_LEFT_COLLAR;
        sum += shortfall(pose, first + ROLE_LEFT_HIP, down, 1) +
               shortfall(pose, first + ROLE_LEFT_KNEE, down, 1) +
               shortfall(pose, first + ROLE_LEFT_ANKLE, forward, 0.25f) +
               shortfall(pose, first + ROLE_LEFT_SHOULDER, down, -0.3f);
    }
    return sum;
}

static float leg_length(const stance *pose) {
    float lengths[2];
    for (int side = 0; side < 2; side++) {
        const vec3 *leg = &pose->at[side == 0 ? ROLE_LEFT_HIP : ROLE_RIGHT_HIP];
        lengths[side] = vec3_distance(leg[0], leg[1]) + vec3_distance(leg[1], leg[2]);
    }
    float mean = (lengths[0] + lengths[1]) / 2;
    return isnan(mean) ? fmaxf(lengths[0], lengths[1]) : mean;
}

static float usual_leg_length(rig *self, const mocap_clip *clip) {
    float legs[FRAMES_SAMPLED];
    size_t count = 0, step = clip->frame_count / FRAMES_SAMPLED + 1;
    for (size_t frame = 0; frame < clip->frame_count; frame += step) {
        mocap_clip_positions(clip, frame, self->positions);
        stance pose = stance_of(&self->joints, self->positions);
        legs[count++] = leg_length(&pose);
    }
    return fmaxf(quantile_of_finite(legs, count, 0.5f), 0);
}

static stance place_reference(rig *self) {
    mocap_clip_pose(self->reference, 0, self->positions, self->rotations);
    mocap_clip_pose_to_world(self->reference, self->positions, self->rotations);
    return stance_of(&self->joints, self->positions);
}

vec3 rig_bone_end(const rig *self, int32_t joint) {
    const mocap_clip *clip = self->reference;
    for (size_t child = (size_t)joint + 1; child < clip->joint_count; child++)
        if (clip->parents[child] == joint)
            return vec3_sub(self->positions[child], self->positions[joint]);
    return quat_rotate(self->rotations[joint], clip->end_sites[joint]);
}

vec3 rig_toe_tip(const rig *self, role ankle, quat flat) {
    int32_t toes = self->joints.of[ankle + 1];
    vec3 tip = toes == NO_JOINT ? VEC3_NAN : rig_bone_end(self, toes);
    return vec3_dot(vec3_normalize(tip), quat_rotate(flat, FORWARD)) > 0.7f ? tip : VEC3_NAN;
}

/* Ends of bones count where they are the ankle's or a likely tip, since exporters invent others. */
float rig_foot_depth(const rig *self, role ankle, quat flat) {
    const mocap_clip *clip = self->reference;
    int32_t top = self->joints.of[ankle], toes = self->joints.of[ankle + 1];
    vec3 down = vec3_scale(quat_rotate(flat, UP), -1);
    float depth = fmaxf(vec3_dot(quat_rotate(self->rotations[top], clip->end_sites[top]), down), 0);
    for (int32_t joint = top; joint < (int32_t)clip->joint_count; joint++) {
        if (!joint_carries(clip, top, joint))
            continue;
        float own = vec3_dot(vec3_sub(self->positions[joint], self->positions[top]), down);
        float tip = joint == toes ? vec3_dot(rig_toe_tip(self, ankle, flat), down) : 0;
        depth = fmaxf(depth, own + fmaxf(tip, 0));
    }
    return depth;
}

/* A character's toes are a little above its soles, and more so in heels. A BVH file's root may rest
 * anywhere, so that is believed only if it is plainly meant. */
static bool is_on_floor(const rig *self, const stance *pose) {
    const mocap_clip *clip = self->reference;
    vec3 up = axis_direction(self->up_axis), pelvis = stance_pelvis(pose);
    int32_t ankle = self->joints.of[ROLE_LEFT_ANKLE];
    if (ankle == NO_JOINT || vec3_dot(vec3_normalize(stance_spine(pose)), up) < 0.9f)
        return false;
    quat parts[ROLE_COUNT];
    forget_orientations(parts);
    stance_orient_trunk(pose, turn_between_axes(MOCAP_AXIS_Y, self->up_axis), parts);
    float depth = rig_foot_depth(self, ROLE_LEFT_ANKLE, aim(parts[ROLE_HIPS], UP, up));
    float lowest = vec3_dot(self->positions[ankle], up) - depth;
    float leg = leg_length(pose);
    bool is_centred = vec3_length(vec3_cross(pelvis, up)) < 0.08f * leg;
    float most = clip_is_from_scene(clip) ? 0.3f : !is_centred ? -1 : depth == 0 ? 0.2f : 0.06f;
    return lowest > -0.02f * leg && lowest < most * leg;
}

/* The head is trusted to be level, wherever its joint is, and the feet to be flat. */
static void orient_reference(const rig *self, stance pose, quat parts[ROLE_COUNT]) {
    pose.at[ROLE_HEAD] = pose.at[ROLE_LEFT_FOOT] = pose.at[ROLE_RIGHT_FOOT] = VEC3_NAN;
    forget_orientations(parts);
    stance_orient(&pose, turn_between_axes(MOCAP_AXIS_Y, self->up_axis), parts);
    for (int side = 0; self->stands_on_floor && side < 2; side++) {
        role ankle = side == 0 ? ROLE_LEFT_ANKLE : ROLE_RIGHT_ANKLE;
        parts[ankle] = parts[ankle + 1] = aim(parts[ROLE_HIPS], UP, axis_direction(self->up_axis));
    }
}

static void turn_in_world(rig *self, int32_t joint, quat turn) {
    quat *local = &self->reference->rotations[joint], world = self->rotations[joint];
    *local = quat_mul(*local, quat_mul(quat_conjugate(world), quat_mul(turn, world)));
}

/* Some rigs rest with the foot's bone level, or in line with the shin. */
static void slope_foot(rig *self, role which, quat flat) {
    int32_t ankle = self->joints.of[which], toes = self->joints.of[which + 1];
    if (ankle == NO_JOINT)
        return;
    vec3 foot = toes != NO_JOINT
                    ? vec3_sub(self->positions[toes], self->positions[ankle])
                    : quat_rotate(self->rotations[ankle], self->reference->end_sites[ankle]);
    float slope = -vec3_dot(vec3_normalize(foot), quat_rotate(flat, UP));
    /* Others have the toes' joint right under the ankle, and the toes level from there. */
    bool has_tip = vec3_is_finite(rig_toe_tip(self, which, flat));
    if (!(vec3_length(foot) > 0) || (slope > LEAST_SLOPE && (slope < MOST_SLOPE || has_tip)))
        return;
    quat turn = quat_between(foot, quat_rotate(flat, FLAT_FOOT));
    turn_in_world(self, ankle, turn);
    if (toes != NO_JOINT && slope <= LEAST_SLOPE)
        turn_in_world(self, toes, quat_conjugate(turn));
}

static void calibrate(rig *self, bool may_be_on_floor) {
    quat parts[ROLE_COUNT];
    stance pose = place_reference(self);
    self->stands_on_floor = may_be_on_floor && is_on_floor(self, &pose);
    orient_reference(self, pose, parts);
    if (!self->stands_on_floor) {
        slope_foot(self, ROLE_LEFT_ANKLE, parts[ROLE_LEFT_ANKLE]);
        slope_foot(self, ROLE_RIGHT_ANKLE, parts[ROLE_RIGHT_ANKLE]);
        place_reference(self);
    }
    for (role which = 0; which < ROLE_COUNT; which++)
        if (self->joints.of[which] != NO_JOINT)
            self->joint_to_part[which] =
                quat_mul(quat_conjugate(self->rotations[self->joints.of[which]]), parts[which]);
}

airbend_status rig_measure_posed(rig *self, const mocap_clip *clip, const mocap_clip *pose,
                                 const char *which, airbend_error *error) {
    *self = (rig){.joints = role_joints_of(clip)};
    if (!is_body(&self->joints))
        return fail(error, AIRBEND_EINVAL,
                    "cannot retarget: the %s's joint names are not those of a known body; name its "
                    "bones with --bone-map",
                    which);
    self->positions = alloc_array(clip->joint_count, sizeof *self->positions);
    self->rotations = alloc_array(clip->joint_count, sizeof *self->rotations);
    if (!self->positions || !self->rotations)
        return fail_memory(error);
    mocap_clip_guess_space(clip, &self->metres_per_unit, &self->up_axis);
    TRY(clip_copy_frames(clip, 0, 1, &self->reference, error));
    if (clip->kind == MOCAP_SKELETON)
        roles_from_branching(clip, &self->joints);
    self->leg_length = usual_leg_length(self, clip);
    if (clip->kind != MOCAP_SKELETON)
        return AIRBEND_OK;

    mocap_clip *reference = self->reference;
    TRY(clip_hold_rest_pose(reference, error));
    /* Where the offsets are all 0, the frames hold the bones. */
    for (size_t joint = 1; joint < clip->joint_count; joint++)
        if (clip->slots[joint] != NO_SLOT && vec3_length(clip->offsets[joint]) == 0 &&
            !joint_carries(clip, (int32_t)joint, self->joints.of[ROLE_HIPS]))
            reference->positions[clip->slots[joint]] = clip_translation(clip, 0, joint);
    stance rest = place_reference(self);
    float strays = stray(&rest);
    /* A scene rests in some real pose, unless it was made from a BVH file that does not. */
    bool is_posed =
        clip_is_from_scene(clip) && isfinite(strays) && !has_bones_along_axes(clip, &self->joints);
    self->stands_at_rest = !pose && (strays < MOST_STRAY_AT_REST || is_posed);
    if (pose) {
        memcpy(reference->rotations, pose->rotations, clip->joint_count * sizeof(quat));
        for (size_t joint = 0; joint < clip->joint_count; joint++)
            if (clip->slots[joint] != NO_SLOT)
                reference->positions[clip->slots[joint]] = clip_translation(pose, 0, joint);
    } else if (!self->stands_at_rest) {
        TRY(stand_up(clip, &self->joints, self->up_axis, reference->rotations, error));
    }
    calibrate(self, pose || strays < MOST_STRAY_AT_REST);
    /* A BVH file shows nothing but bones, which would seem to hover. */
    self->has_soles = self->stands_on_floor && (pose || strcmp(clip->format, "bvh") != 0);
    return AIRBEND_OK;
}

airbend_status rig_measure(rig *self, const mocap_clip *clip, const char *which,
                           airbend_error *error) {
    return rig_measure_posed(self, clip, NULL, which, error);
}

void rig_release(rig *self) {
    mocap_clip_free(self->reference);
    free(self->positions);
    free(self->rotations);
}
