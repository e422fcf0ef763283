#include "libmocap/body/retargeter.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libmocap/body/bone_map.h"
#include "libmocap/clip/axes.h"

#include <string.h>

static const mocap_retarget_options default_options = {.struct_size = sizeof default_options};

void mocap_retarget_options_init(mocap_retarget_options *options, size_t size) {
    sized_export(options, size, &default_options, sizeof default_options);
}

void mocap_retargeter_free(mocap_retargeter *retargeter) {
    if (!retargeter)
        return;
    rig_release(&retargeter->source);
    rig_release(&retargeter->target);
    free(retargeter->plan.joints);
    free(retargeter->positions);
    free(retargeter->rotations);
    free(retargeter);
}

static float thigh_share(const rig *body) {
    stance pose = stance_of(&body->joints, body->positions);
    const vec3 *leg = &pose.at[ROLE_LEFT_HIP];
    float thigh = vec3_distance(leg[0], leg[1]), shin = vec3_distance(leg[1], leg[2]);
    return thigh > 0 && shin > 0 ? thigh / (thigh + shin) : 0.5f;
}

/* The nearest joint at or above the hips that may have a translation, or else the root. */
static int32_t find_carrier(const rig *target) {
    const mocap_clip *clip = target->reference;
    int32_t joint = target->joints.of[ROLE_LEFT_SHOULDER], leg = target->joints.of[ROLE_LEFT_HIP];
    for (bool past_hips = false; clip->parents[joint] != NO_JOINT; joint = clip->parents[joint]) {
        past_hips |= joint == target->joints.of[ROLE_HIPS];
        /* In some rigs the legs branch off above the joint that is called the hips. */
        if (past_hips && (clip->slots[joint] != NO_SLOT || clip_is_from_scene(clip)) &&
            (leg == NO_JOINT || joint_carries(clip, joint, leg)))
            break;
    }
    return joint;
}

/* Knees and feet are posed as a right-handed body's, so a left-handed one's image is measured. */
static airbend_status measure_rig(rig *body, int *axis, const mocap_clip *clip,
                                  const mocap_clip *pose, const char *which, airbend_error *error) {
    *axis = -1;
    if (mocap_clip_guess_handedness(clip) != MOCAP_HANDED_LEFT)
        return rig_measure_posed(body, clip, pose, which, error);
    *axis = reflection_axis(clip->up_axis);
    mocap_clip *image = NULL, *pose_image = NULL;
    airbend_status status = clip_copy_frames(clip, 0, clip->frame_count, &image, error);
    if (status == AIRBEND_OK && pose)
        status = clip_copy_frames(pose, 0, 1, &pose_image, error);
    if (status == AIRBEND_OK) {
        clip_reflect_joints(image, *axis);
        if (pose_image)
            clip_reflect_joints(pose_image, *axis);
        status = rig_measure_posed(body, image, pose_image, which, error);
    }
    mocap_clip_free(image);
    mocap_clip_free(pose_image);
    return status;
}

static airbend_status measure(mocap_retargeter *self, const bone_map *map, const mocap_clip *pose,
                              airbend_error *error) {
    const mocap_clip *source = &map->source, *target = &map->target;
    bool poses_source = pose && source->kind == MOCAP_SKELETON && clip_same_joints(pose, source);
    bool poses_target = pose && clip_same_joints(pose, target);
    if (pose && !poses_source && !poses_target)
        return fail(error, AIRBEND_EINVAL,
                    "the reference pose has the joints of neither the target nor the source");
    TRY(measure_rig(&self->source, &self->reflected_axis, source, poses_source ? pose : NULL,
                    "source", error));
    TRY(measure_rig(&self->target, &self->target_axis, target, poses_target ? pose : NULL, "target",
                    error));
    TRY(rig_plan_make(&self->plan, &self->source, &self->target, map->twins, error));
    size_t most = MAX(source->joint_count, target->joint_count);
    self->positions = alloc_array(most, sizeof *self->positions);
    self->rotations = alloc_array(most, sizeof *self->rotations);
    return self->positions && self->rotations ? AIRBEND_OK : fail_memory(error);
}

static airbend_status read_map(bone_map *map, const char *path, airbend_error *error) {
    input *from;
    TRY(input_open(path, &from, error));
    airbend_status status = bone_map_read(map, from, error);
    input_close(from);
    return status;
}

static airbend_status prepare(mocap_retargeter *self, bone_map *map,
                              const mocap_retarget_options *options, airbend_error *error) {
    if (map->target.kind != MOCAP_SKELETON)
        return fail(error, AIRBEND_EINVAL, "cannot retarget: the target has no skeleton");
    if (options->feet < MOCAP_FEET_PLANT || options->feet > MOCAP_FEET_FREE)
        return fail(error, AIRBEND_EINVAL, "feet is not a mocap_feet");
    if (options->bone_map)
        TRY(read_map(map, options->bone_map, error));
    TRY(measure(self, map, options->reference_pose, error));
    const rig *source = &self->source, *target = &self->target;
    self->turn = turn_between_axes(source->up_axis, target->up_axis);
    self->scale = source->leg_length > 0 && target->leg_length > 0
                      ? target->leg_length / source->leg_length
                      : (float)(source->metres_per_unit / target->metres_per_unit);
    self->carrier = find_carrier(target);
    feet_measure(&self->model, target, self->carrier);
    self->plants = options->feet != MOCAP_FEET_FREE && self->model.skeleton;
    self->is_rough = clip_is_rough(&map->source);
    self->steady = (steadier){turn_between_axes(MOCAP_AXIS_Y, source->up_axis), self->is_rough,
                              self->is_rough ? thigh_share(target) : 0};
    self->is_rough |= options->feet == MOCAP_FEET_LOCK;
    self->feet =
        (planter){&self->model, self->is_rough, self->is_rough || map->source.kind == MOCAP_POINTS};
    roll_limiter_init(&self->rolls, target->reference, &target->joints);
    self->seconds = 1 / series_rate(map->source.fps);
    self->pelvis = VEC3_NAN;
    for (role which = 0; which < ROLE_COUNT; which++)
        self->held.at[which] = VEC3_NAN;
    return AIRBEND_OK;
}

airbend_status retargeter_create(const mocap_clip *source, const mocap_clip *target,
                                 const mocap_retarget_options *options, mocap_retargeter **out,
                                 airbend_error *error) {
    *out = NULL;
    mocap_retarget_options ours = default_options;
    TRY(sized_import(&ours, sizeof ours, options, "mocap_retarget_options", error));
    mocap_retargeter *self = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    bone_map map;
    airbend_status status = bone_map_init(&map, source, target, error);
    if (status == AIRBEND_OK)
        status = prepare(self, &map, &ours, error);
    bone_map_release(&map);
    if (status == AIRBEND_OK)
        *out = self;
    else
        mocap_retargeter_free(self);
    return status;
}

/* By way of the target's axes, so that the two face alike. */
void retargeter_trace(const mocap_retargeter *self, trail *path, size_t frame, const stance *pose) {
    trail_set(path, frame, pose, quat_mul(self->model.upright, self->turn),
              self->model.leg_length / self->scale);
}

void retargeter_level(mocap_retargeter *self, trail *path) {
    quat upright = self->model.upright;
    self->turn = quat_mul(quat_mul(quat_conjugate(upright), trail_level(path)),
                          quat_mul(upright, self->turn));
}

static quat source_rotation(const mocap_retargeter *self, quat given) {
    return self->reflected_axis < 0 ? given : reflect_rotation(given, self->reflected_axis);
}

/* A hand's few markers often say that it bends further than a wrist can. */
static void bend_wrist(const mocap_retargeter *self, int side, quat *part) {
    const float most = 1.1f; /* radians */
    if (self->plan.palms[side] == NO_JOINT)
        return;
    quat palm = quat_mul(self->rotations[self->plan.palms[side]], self->plan.palm_to_part[side]);
    float bend = 2 * acosf(fminf(fabsf(quat_dot(*part, palm)), 1));
    *part = quat_slerp(*part, palm, most / fmaxf(bend, most));
}

stance retargeter_read(mocap_retargeter *self, const vec3 *translations, const quat *rotations,
                       body_parts *parts) {
    const rig *source = &self->source;
    size_t count = source->reference->joint_count;
    memcpy(self->positions, translations, count * sizeof *translations);
    for (size_t joint = 0; self->reflected_axis >= 0 && joint < count; joint++)
        self->positions[joint] = reflect(translations[joint], self->reflected_axis);
    if (source->reference->kind != MOCAP_SKELETON)
        return stance_of(&source->joints, self->positions);

    for (size_t joint = 0; joint < count; joint++)
        self->rotations[joint] = source_rotation(self, rotations[joint]);
    mocap_clip_pose_to_world(source->reference, self->positions, self->rotations);
    forget_orientations(parts->of);
    for (role which = 0; which < ROLE_COUNT; which++)
        if (source->joints.of[which] != NO_JOINT)
            parts->of[which] =
                quat_mul(self->rotations[source->joints.of[which]], source->joint_to_part[which]);
    bend_wrist(self, 0, &parts->of[ROLE_LEFT_WRIST]);
    bend_wrist(self, 1, &parts->of[ROLE_RIGHT_WRIST]);
    stance pose = stance_of(&source->joints, self->positions);
    stance_orient(&pose, self->steady.upright, parts->of);
    return pose;
}

static void carry(const mocap_retargeter *self, vec3 pelvis, vec3 *translations) {
    stance pose = stance_of(&self->target.joints, self->positions);
    vec3 shift =
        vec3_sub(vec3_scale(quat_rotate(self->turn, pelvis), self->scale), stance_pelvis(&pose));
    int32_t parent = self->target.reference->parents[self->carrier];
    if (parent != NO_JOINT)
        shift = quat_rotate(quat_conjugate(self->rotations[parent]), shift);
    if (vec3_is_finite(shift))
        translations[self->carrier] = vec3_add(translations[self->carrier], shift);
}

void retargeter_pose(mocap_retargeter *self, const body_parts *parts, vec3 pelvis,
                     const quat *source_rotations, vec3 *translations, quat *rotations) {
    const mocap_clip *clip = self->target.reference;
    quat turns[ROLE_COUNT]; /* of the parts, from the target's reference */
    for (role which = 0; which < ROLE_COUNT; which++)
        turns[which] =
            quat_mul(quat_mul(self->turn, parts->of[which]), self->plan.from_parts[which]);
    mocap_clip_pose(clip, 0, translations, rotations);
    for (size_t joint = 0; joint < clip->joint_count; joint++) {
        const joint_plan *plan = &self->plan.joints[joint];
        int32_t parent = clip->parents[joint];
        quat above = parent == NO_JOINT ? QUAT_IDENTITY : self->rotations[parent];
        vec3 origin = parent == NO_JOINT ? (vec3){0, 0, 0} : self->positions[parent];
        if (plan->way == JOINT_FOLLOWS_PARTS) {
            quat turn = plan->from == plan->to
                            ? turns[plan->to]
                            : quat_slerp(turns[plan->from], turns[plan->to], plan->share);
            rotations[joint] = quat_normalize(
                quat_mul(quat_conjugate(above), quat_mul(turn, self->target.rotations[joint])));
        } else if (plan->way == JOINT_FOLLOWS_TWIN) {
            quat twin = source_rotation(self, source_rotations[plan->twin]);
            rotations[joint] = quat_mul(plan->before, quat_mul(twin, plan->after));
        }
        self->positions[joint] = vec3_add(origin, quat_rotate(above, translations[joint]));
        self->rotations[joint] = quat_mul(above, rotations[joint]);
    }
    carry(self, pelvis, translations);
}

/* A sample of a second or more shows the sensor's tilt. */
static airbend_status level_by_sample(mocap_retargeter *self, const mocap_clip *sample,
                                      airbend_error *error) {
    if (!self->plants || !(self->source.leg_length > 0) || clip_duration(sample) < 1)
        return AIRBEND_OK;
    trail path;
    TRY(trail_create(&path, sample, self->is_rough, error));
    for (size_t frame = 0; frame < sample->frame_count; frame++) {
        mocap_clip_positions(sample, frame, self->positions);
        for (size_t joint = 0; self->reflected_axis >= 0 && joint < sample->joint_count; joint++)
            self->positions[joint] = reflect(self->positions[joint], self->reflected_axis);
        stance pose = stance_of(&self->source.joints, self->positions);
        retargeter_trace(self, &path, frame, &pose);
    }
    retargeter_level(self, &path);
    free(path.frames);
    return AIRBEND_OK;
}

airbend_status mocap_retargeter_create_with(const mocap_clip *source, const mocap_clip *target,
                                            const mocap_retarget_options *options,
                                            mocap_retargeter **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    TRY(retargeter_create(source, target, options, out, error));
    airbend_status status = level_by_sample(*out, source, error);
    if (status != AIRBEND_OK) {
        mocap_retargeter_free(*out);
        *out = NULL;
    }
    return status;
}

airbend_status mocap_retargeter_create(const mocap_clip *source, const mocap_clip *target,
                                       mocap_retargeter **out, airbend_error *error) {
    return mocap_retargeter_create_with(source, target, NULL, out, error);
}

static void hold_untracked(mocap_retargeter *self, stance *pose) {
    if (vec3_is_finite(stance_pelvis(pose)))
        self->pelvis = stance_pelvis(pose);
    vec3 origin = vec3_is_finite(self->pelvis) ? self->pelvis : (vec3){0, 0, 0};
    for (role which = 0; which < ROLE_COUNT; which++) {
        if (vec3_is_finite(pose->at[which]))
            self->held.at[which] = vec3_sub(pose->at[which], origin);
        else
            pose->at[which] = vec3_add(origin, self->held.at[which]);
    }
}

void mocap_retargeter_apply(mocap_retargeter *retargeter, const vec3 *source_translations,
                            const quat *source_rotations, vec3 *translations, quat *rotations) {
    USE_DEFAULT_FLOATS;
    body_parts parts;
    stance pose = retargeter_read(retargeter, source_translations, source_rotations, &parts);
    hold_untracked(retargeter, &pose);
    if (retargeter->source.reference->kind != MOCAP_SKELETON)
        parts = steadier_next(&retargeter->steady, &pose, retargeter->seconds);
    retargeter_pose(retargeter, &parts, retargeter->pelvis, source_rotations, translations,
                    rotations);
    if (retargeter->plants)
        planter_apply(&retargeter->feet, retargeter->seconds, translations, rotations);
    if (retargeter->is_rough)
        roll_limiter_apply(&retargeter->rolls, rotations);
    int axis = retargeter->target_axis;
    for (size_t joint = 0; axis >= 0 && joint < retargeter->target.reference->joint_count;
         joint++) {
        translations[joint] = reflect(translations[joint], axis);
        rotations[joint] = reflect_rotation(rotations[joint], axis);
    }
}
