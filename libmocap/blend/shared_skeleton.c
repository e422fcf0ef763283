#include "libmocap/blend/shared_skeleton.h"

#include "common/error.h"
#include "libmocap/clip/axes.h"
#include "libmocap/cycles/ground.h"

enum { FRAMES_SAMPLED = 32 };

static quat pelvis_rotation(const shared_skeleton *self, const quat *rotations) {
    return shared_skeleton_locate(self, self->pelvis, self->skeleton->offsets, rotations).rotation;
}

static mocap_axis find_pelvis_up(const shared_skeleton *self, const mocap_clip *clip) {
    vec3 sum = {0, 0, 0};
    size_t stride = clip->frame_count / FRAMES_SAMPLED + 1;
    for (size_t frame = 0; frame < clip->frame_count; frame += stride) {
        quat pelvis = pelvis_rotation(self, clip_frame_rotations(clip, frame));
        sum = vec3_add(sum, quat_rotate(quat_conjugate(pelvis), (vec3){0, 1, 0}));
    }
    return nearest_axis(sum);
}

void shared_skeleton_complete(shared_skeleton *self) {
    int32_t hips = clip_find_role(self->skeleton, ROLE_HIPS);
    self->pelvis = hips == NO_JOINT ? 0 : hips;
    self->upright = turn_between_axes(self->up_axis, MOCAP_AXIS_Y);
    for (size_t point = 0; point < CONTACT_COUNT; point++)
        self->points[point] = clip_find_role(self->skeleton, CONTACT_ROLES[point]);
    for (size_t foot = 0; foot < FOOT_COUNT; foot++) {
        limb *leg = &self->legs[foot];
        vec3 hinge = leg->hinge;
        if (!limb_find(self->skeleton, foot ? ROLE_RIGHT_HIP : ROLE_LEFT_HIP, leg))
            leg->end = NO_JOINT;
        leg->hinge = hinge;
    }
}

airbend_status shared_skeleton_measure(shared_skeleton *self, const mocap_clip *const *clips,
                                       size_t count, airbend_error *error) {
    const mocap_clip *first = clips[0];
    *self = (shared_skeleton){.leg_length = leg_length_of(first)};
    TRY(clip_new(MOCAP_SKELETON, "", &self->skeleton, error));
    mocap_clip *skeleton = self->skeleton;
    TRY(clip_add_joints_of(skeleton, first, error));
    skeleton->up_axis = first->up_axis;
    skeleton->metres_per_unit = first->metres_per_unit;
    skeleton->fps = first->fps;
    double unit;
    mocap_clip_guess_space(first, &unit, &self->up_axis);
    shared_skeleton_complete(self);
    self->root = find_carrier(clips, count, self->leg_length);
    self->pelvis_up = find_pelvis_up(self, first);
    for (size_t foot = 0; foot < FOOT_COUNT; foot++)
        if (self->legs[foot].end != NO_JOINT)
            limb_learn_hinge(&self->legs[foot], first);

    clip_let_move(skeleton, (size_t)self->root);
    for (size_t i = 1; i < count; i++)
        for (size_t joint = 0; joint < skeleton->joint_count; joint++)
            if (clips[i]->slots[joint] != NO_SLOT)
                clip_let_move(skeleton, joint);
    TRY(clip_hold_rest_pose(skeleton, error));
    return clip_finish(skeleton, error);
}

joint_pose shared_skeleton_locate(const shared_skeleton *self, int32_t joint,
                                  const vec3 *translations, const quat *rotations) {
    joint_pose pose = joint_in_world(self->skeleton, joint, translations, rotations);
    return (joint_pose){quat_rotate(self->upright, pose.position),
                        quat_mul(self->upright, pose.rotation)};
}

/* The twist about Y, which favours neither the line of the hips nor the way that they point. */
vec3 shared_skeleton_facing(const shared_skeleton *self, const quat *rotations) {
    quat q = quat_mul(pelvis_rotation(self, rotations),
                      turn_between_axes(MOCAP_AXIS_Y, self->pelvis_up));
    return (vec3){2 * q.w * q.y, 0, q.w * q.w - q.y * q.y};
}

double yaw_near(vec3 facing, double near) {
    return near + remainder(atan2f(facing.x, facing.z) - near, 2 * PI);
}
