/* Retargeting a whole clip: read every pose, level them, pose the target, and plant its feet. */
#include "libmocap/body/retarget.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "libmocap/body/calm.h"
#include "libmocap/body/plant.h"
#include "libmocap/body/retargeter.h"
#include "libmocap/clip/axes.h"

#include <mocap/edit.h>

typedef struct retargeting {
    mocap_retargeter *rigs;
    const mocap_clip *source;
    mocap_clip *filled, *even, *made;
    stance *poses;     /* per frame */
    body_parts *parts; /* per frame */
    trail path;
    vec3 *translations; /* room for a pose of either rig */
    airbend_error *error;
} retargeting;

static const quat *source_rotations(const retargeting *self, size_t frame) {
    return self->source->kind == MOCAP_SKELETON ? clip_frame_rotations(self->source, frame) : NULL;
}

/* The leg that a camera never sees, from the side, does as the other. */
static void copy_hidden_leg(stance *pose) {
    for (int side = 0; side < 2; side++) {
        role hip = side == 0 ? ROLE_LEFT_HIP : ROLE_RIGHT_HIP;
        vec3 *own = &pose->at[hip], *other = &pose->at[role_mirror(hip)];
        for (int joint = 1; joint < 4; joint++)
            if (!vec3_is_finite(own[joint]))
                own[joint] = vec3_add(own[joint - 1], vec3_sub(other[joint], other[joint - 1]));
    }
}

static airbend_status read_poses(retargeting *self) {
    mocap_retargeter *rigs = self->rigs;
    size_t count = self->source->frame_count;
    for (size_t frame = 0; frame < count; frame++) {
        mocap_clip_pose(self->source, frame, self->translations, NULL);
        self->poses[frame] = retargeter_read(rigs, self->translations,
                                             source_rotations(self, frame), &self->parts[frame]);
    }
    if (self->source->kind == MOCAP_SKELETON)
        return AIRBEND_OK;
    for (size_t frame = 0; frame < count; frame++)
        copy_hidden_leg(&self->poses[frame]);
    if (rigs->steady.is_rough && rigs->target.leg_length > 0)
        TRY(calm_points(self->poses, count, 1 / rigs->seconds,
                        rigs->target.leg_length / rigs->scale, self->error));
    return steadier_run(&rigs->steady, self->poses, count, 1 / rigs->seconds, self->parts,
                        self->error);
}

static airbend_status level(retargeting *self) {
    mocap_retargeter *rigs = self->rigs;
    TRY(trail_create(&self->path, self->source, rigs->is_rough, self->error));
    for (size_t frame = 0; frame < self->path.count; frame++)
        retargeter_trace(rigs, &self->path, frame, &self->poses[frame]);
    retargeter_level(rigs, &self->path);
    return AIRBEND_OK;
}

static airbend_status pose_frames(retargeting *self) {
    const mocap_clip *target = self->rigs->target.reference;
    TRY(clip_new(MOCAP_SKELETON, self->source->format, &self->made, self->error));
    mocap_clip *to = self->made;
    TRY(clip_add_joints_of(to, target, self->error));
    TRY(clip_inherit(to, self->source, self->error));
    to->metres_per_unit = target->metres_per_unit;
    to->up_axis = target->up_axis;
    to->is_right_handed = target->is_right_handed;
    clip_let_move(to, (size_t)self->rigs->carrier);
    TRY(clip_follow(to, self->source, self->error));
    for (size_t frame = 0; frame < to->frame_count; frame++) {
        retargeter_pose(self->rigs, &self->parts[frame], stance_pelvis(&self->poses[frame]),
                        source_rotations(self, frame), self->translations,
                        clip_frame_rotations(to, frame));
        for (size_t joint = 0; joint < to->joint_count; joint++)
            if (to->slots[joint] != NO_SLOT)
                clip_frame_positions(to, frame)[to->slots[joint]] = self->translations[joint];
    }
    return AIRBEND_OK;
}

/* A source with no legs has no steps to go by but those that the target makes of it. */
static airbend_status plant(retargeting *self, float floor) {
    const mocap_retargeter *rigs = self->rigs;
    if (!trail_is_whole(&self->path)) {
        self->path.is_rough = true;
        for (size_t frame = 0; frame < self->path.count; frame++) {
            mocap_clip_positions(self->made, frame, self->translations);
            stance pose = stance_of(&rigs->target.joints, self->translations);
            trail_set(&self->path, frame, &pose, rigs->model.upright, rigs->model.leg_length);
        }
    }
    return trail_is_whole(&self->path)
               ? plant_like(self->made, &rigs->model, &self->path, floor, self->error)
               : AIRBEND_OK;
}

/* With a `sign` of -1, makes the lower joints of each limb relative to the ones above, and with 1
 * puts them back. */
static void relate_limbs(mocap_clip *points, const role_joints *joints, float sign) {
    for (role step = ROLE_LEFT_COLLAR; step < ROLE_COUNT; step++) {
        role which = sign > 0 ? step : ROLE_COUNT - 1 - step + ROLE_LEFT_COLLAR;
        int32_t joint = joints->of[which], above = joints->of[which - 1];
        role left = role_on_left(which);
        if (left <= ROLE_LEFT_SHOULDER || left == ROLE_LEFT_HIP || joint == NO_JOINT ||
            above == NO_JOINT)
            continue;
        for (size_t frame = 0; frame < points->frame_count; frame++) {
            vec3 *at = clip_frame_positions(points, frame);
            at[joint] = vec3_add(at[joint], vec3_scale(at[above], sign));
        }
    }
}

/* A limb that is lost goes along with the body, and is not left behind in the room. */
static airbend_status fill_gaps(retargeting *self) {
    const role_joints *joints = &self->rigs->source.joints;
    mocap_clip *bones = NULL;
    airbend_status status =
        clip_copy_frames(self->source, 0, self->source->frame_count, &bones, self->error);
    if (status == AIRBEND_OK) {
        relate_limbs(bones, joints, -1);
        status = mocap_clip_fill_gaps(bones, INFINITY, &self->filled, self->error);
    }
    mocap_clip_free(bones);
    TRY(status);
    relate_limbs(self->filled, joints, 1);
    self->source = self->filled;
    return AIRBEND_OK;
}

/* BVH and glTF need even frames, and a foot that was planted before they are made would slip. A
 * take that is mostly pauses is left as it is, since it could grow without bound. */
static airbend_status even_out(retargeting *self) {
    const mocap_clip *source = self->source;
    if (clip_is_regular(source) ||
        clip_duration(source) * source->fps > 2 * (double)source->frame_count)
        return AIRBEND_OK;
    TRY(mocap_clip_resample(source, source->fps, &self->even, self->error));
    self->source = self->even;
    return AIRBEND_OK;
}

static airbend_status run(retargeting *self, float floor) {
    if (self->source->kind == MOCAP_POINTS)
        TRY(fill_gaps(self));
    if (self->rigs->plants)
        TRY(even_out(self));
    const mocap_clip *source = self->source;
    self->poses = alloc_array(source->frame_count, sizeof *self->poses);
    self->parts = alloc_array(source->frame_count, sizeof *self->parts);
    self->translations =
        alloc_array(MAX(source->joint_count, self->rigs->target.reference->joint_count),
                    sizeof *self->translations);
    if (!self->poses || !self->parts || !self->translations)
        return fail_memory(self->error);
    TRY(read_poses(self));
    if (self->rigs->plants)
        TRY(level(self));
    TRY(pose_frames(self));
    if (self->rigs->plants)
        TRY(plant(self, floor));
    if (self->rigs->is_rough)
        clip_limit_rolls(self->made, &self->rigs->target.joints);
    if (self->rigs->target_axis >= 0)
        clip_reflect_joints(self->made, self->rigs->target_axis);
    return AIRBEND_OK;
}

static airbend_status retarget(const mocap_clip *source, const mocap_clip *target,
                               const mocap_retarget_options *options, float floor, mocap_clip **out,
                               airbend_error *error) {
    retargeting self = {.source = source, .error = error};
    airbend_status status = retargeter_create(source, target, options, &self.rigs, error);
    if (status == AIRBEND_OK)
        status = run(&self, floor);
    free(self.poses);
    free(self.parts);
    free(self.path.frames);
    free(self.translations);
    mocap_clip_free(self.filled);
    mocap_clip_free(self.even);
    mocap_retargeter_free(self.rigs);
    return clip_deliver(self.made, status, out, error);
}

airbend_status mocap_clip_retarget_with(const mocap_clip *source, const mocap_clip *target,
                                        const mocap_retarget_options *options, mocap_clip **out,
                                        airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return retarget(source, target, options, 0, out, error);
}

airbend_status mocap_clip_retarget(const mocap_clip *source, const mocap_clip *target,
                                   mocap_clip **out, airbend_error *error) {
    return mocap_clip_retarget_with(source, target, NULL, out, error);
}

airbend_status clip_retarget_beside(const mocap_clip *source, const mocap_clip *target,
                                    mocap_clip **out, airbend_error *error) {
    float floor;
    *out = NULL;
    TRY(clip_find_floor(target, &floor, error));
    return retarget(source, target, NULL, floor, out, error);
}

airbend_status clip_stand_alone(const mocap_clip *source, mocap_clip **out, airbend_error *error) {
    mocap_clip *fitted = NULL;
    *out = NULL;
    if (source->kind != MOCAP_SKELETON)
        TRY(mocap_clip_fit_skeleton(source, &fitted, error));
    airbend_status status = retarget(source, fitted ? fitted : source, NULL, 0, out, error);
    mocap_clip_free(fitted);
    return status;
}
