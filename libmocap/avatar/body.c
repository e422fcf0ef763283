#include "libmocap/avatar/body.h"

#include "common/error.h"
#include "common/memory.h"

#include <mocap/body.h>
#include <mocap/edit.h>

#include <string.h>

/* Spans share bones, so sizing one disturbs another. */
enum { SIZING_ROUNDS = 8 };
#define MOST_STRETCH 1.6f

void avatar_body_release(avatar_body *self) {
    mocap_clip_free(self->skeleton);
    free(self->sections);
    free(self->leads_to);
    free(self->positions);
    free(self->rotations);
}

stance avatar_body_place(avatar_body *self, const quat *rotations, vec3 top) {
    memcpy(self->positions, self->skeleton->offsets, self->joint_count * sizeof(vec3));
    memcpy(self->rotations, rotations, self->joint_count * sizeof(quat));
    self->positions[self->top] = top;
    mocap_clip_pose_to_world(self->skeleton, self->positions, self->rotations);
    return stance_of(&self->joints, self->positions);
}

stance avatar_body_standing(avatar_body *self) {
    return avatar_body_place(self, self->skeleton->rotations, (vec3){0});
}

vec3 avatar_body_plant(avatar_body *self, planter *holder, float seconds, quat *rotations,
                       vec3 top) {
    memcpy(self->positions, self->skeleton->offsets, self->joint_count * sizeof(vec3));
    self->positions[self->top] = top;
    planter_apply(holder, seconds, self->positions, rotations);
    return self->positions[self->top];
}

static void scale_bones(mocap_clip *skeleton, float scale) {
    for (size_t joint = 0; joint < skeleton->joint_count; joint++) {
        skeleton->offsets[joint] = vec3_scale(skeleton->offsets[joint], scale);
        skeleton->end_sites[joint] = vec3_scale(skeleton->end_sites[joint], scale);
    }
}

/* Turns whatever translations the pose has into offsets. */
static airbend_status adopt(avatar_body *self, const mocap_clip *pose, airbend_error *error) {
    TRY(clip_new(MOCAP_SKELETON, "", &self->skeleton, error));
    mocap_clip *skeleton = self->skeleton;
    TRY(clip_add_joints_of(skeleton, pose, error));
    self->joint_count = pose->joint_count;
    self->joints = anatomy_joints(pose);
    skeleton->slot_count = 0;
    for (size_t joint = 0; joint < self->joint_count; joint++) {
        skeleton->offsets[joint] = clip_translation(pose, 0, joint);
        skeleton->slots[joint] = NO_SLOT;
        skeleton->orders[joint].known &= pose->slots[joint] == NO_SLOT || pose->parents[joint] < 0;
    }
    for (self->top = self->joints.of[ROLE_HEAD]; pose->parents[self->top] != NO_JOINT;)
        self->top = pose->parents[self->top];
    /* A rig's own root may lie on the floor, far from the hips. */
    for (int32_t joint = self->joints.of[ROLE_HIPS]; joint != NO_JOINT;
         joint = pose->parents[joint])
        if (pose->slots[joint] != NO_SLOT)
            skeleton->offsets[joint] = (vec3){0};
    skeleton->offsets[self->top] = (vec3){0};
    clip_let_move(skeleton, (size_t)self->top);
    skeleton->metres_per_unit = 1;
    skeleton->up_axis = MOCAP_AXIS_Y;
    TRY(clip_hold_rest_pose(skeleton, error));
    memcpy(skeleton->rotations, pose->rotations, self->joint_count * sizeof(quat));
    clip_set_rate(skeleton, 0, 1);
    return clip_finish(skeleton, error);
}

static void divide(avatar_body *self) {
    const mocap_clip *skeleton = self->skeleton;
    memcpy(self->leads_to, skeleton->roles, self->joint_count * sizeof(role));
    for (size_t joint = self->joint_count; joint-- > 0;) {
        int32_t parent = skeleton->parents[joint];
        if (parent != NO_JOINT && skeleton->roles[parent] == ROLE_NONE &&
            self->leads_to[joint] != ROLE_NONE)
            self->leads_to[parent] = self->leads_to[joint];
    }
    for (size_t joint = 0; joint < self->joint_count; joint++) {
        int32_t parent = skeleton->parents[joint];
        if (parent == NO_JOINT)
            self->sections[joint] = MOCAP_SECTION_LEGS;
        else if (self->leads_to[joint] == ROLE_NONE)
            self->sections[joint] = self->sections[parent];
        else
            self->sections[joint] = section_of_role(self->leads_to[joint]);
    }
}

static airbend_status build(avatar_body *self, const rig *model, airbend_error *error) {
    TRY(adopt(self, model->reference, error));
    memcpy(self->joint_to_part, model->joint_to_part, sizeof self->joint_to_part);
    self->sections = alloc_array(self->joint_count, sizeof *self->sections);
    self->leads_to = alloc_array(self->joint_count, sizeof *self->leads_to);
    self->positions = alloc_array(self->joint_count, sizeof *self->positions);
    self->rotations = alloc_array(self->joint_count, sizeof *self->rotations);
    if (!self->sections || !self->leads_to || !self->positions || !self->rotations)
        return fail_memory(error);
    divide(self);
    stance pose = avatar_body_standing(self);
    float scale = STANDARD_LEG / (span_length(&pose, SPAN_THIGH) + span_length(&pose, SPAN_SHIN));
    if (!isfinite(scale))
        return fail(error, AIRBEND_EINVAL, "the legs of the library's first take have no length");
    scale_bones(self->skeleton, scale);
    return AIRBEND_OK;
}

airbend_status avatar_body_init(avatar_body *self, const mocap_clip *take, airbend_error *error) {
    *self = (avatar_body){0};
    mocap_clip *fitted = NULL, *upright = NULL;
    rig model = {0};
    airbend_status status = AIRBEND_OK;
    if (take->kind != MOCAP_SKELETON)
        status = mocap_clip_fit_skeleton(take, &fitted, error);
    if (status == AIRBEND_OK)
        status = mocap_clip_change_space(fitted ? fitted : take, 0, MOCAP_AXIS_Y, &upright, error);
    if (status == AIRBEND_OK)
        status = rig_measure(&model, upright, "library", error);
    if (status == AIRBEND_OK)
        status = build(self, &model, error);
    rig_release(&model);
    mocap_clip_free(upright);
    mocap_clip_free(fitted);
    return status;
}

static void stretch(avatar_body *self, span which, float scale) {
    for (size_t joint = 0; joint < self->joint_count; joint++)
        if (self->leads_to[joint] != ROLE_NONE && span_above(self->leads_to[joint]) == which)
            self->skeleton->offsets[joint] = vec3_scale(self->skeleton->offsets[joint], scale);
}

static airbend_status measure_feet(avatar_body *self, airbend_error *error) {
    rig model;
    airbend_status status =
        rig_measure_posed(&model, self->skeleton, self->skeleton, "library", error);
    if (status == AIRBEND_OK)
        feet_measure(&self->feet, &model, self->top);
    rig_release(&model);
    if (!self->feet.skeleton)
        return status;
    self->feet.skeleton = self->skeleton;
    self->insole = STANDARD_ANKLE_HEIGHT - self->feet.of[0].ankle_height;
    for (size_t side = 0; side < FOOT_COUNT; side++) {
        self->feet.of[side].ankle_height += self->insole;
        self->feet.of[side].tip_height += self->insole;
    }
    return status;
}

airbend_status avatar_body_fit(avatar_body *self, const calibration *performer,
                               airbend_error *error) {
    float scales[SPAN_COUNT];
    for (span which = 0; which < SPAN_COUNT; which++) {
        scales[which] = 1;
        if (which <= SPAN_SHIN && isnan(performer->spans[which]))
            stretch(self, which, performer->leg_scale);
    }
    for (int round = 0; round < SIZING_ROUNDS; round++)
        for (span which = 0; which < SPAN_COUNT; which++) {
            stance whole = avatar_body_standing(self),
                   seen = stance_masked(&whole, &performer->tracked);
            float ratio = performer->spans[which] / span_length(&seen, which);
            if (!isfinite(ratio))
                continue;
            float scale = clampf(scales[which] * ratio, 1 / MOST_STRETCH, MOST_STRETCH);
            stretch(self, which, scale / scales[which]);
            scales[which] = scale;
        }
    return measure_feet(self, error);
}

airbend_status avatar_body_export(const avatar_body *self, float scale, mocap_clip **out,
                                  airbend_error *error) {
    mocap_clip *copy = NULL;
    airbend_status status = clip_copy_frames(self->skeleton, 0, 1, &copy, error);
    if (status == AIRBEND_OK) {
        scale_bones(copy, scale);
        copy->metres_per_unit = 0;
    }
    return clip_deliver(copy, status, out, error);
}
