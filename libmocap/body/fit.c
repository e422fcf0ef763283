/* Positions to rotations. Every joint aims at one child. Its other children hang from links of no
 * length, which aim for them, so that only bone lengths keep the fit from being exact. */
#include "libmocap/body/fit.h"

#include "common/error.h"
#include "common/math/quantile.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "libmocap/body/links.h"
#include "libmocap/body/rolls.h"
#include "libmocap/body/steady.h"
#include "libmocap/body/trail.h"
#include "libmocap/clip/axes.h"

#include <mocap/body.h>
#include <mocap/edit.h>

#include <stdio.h>
#include <string.h>

enum { FRAMES_MEASURED = 255, RELAXING_PASSES = 12, NAME_SIZE = 256 };

typedef struct fitted_joint {
    int32_t point; /* the point that it sits at */
    int32_t child; /* the joint that it aims at, or NO_JOINT */
    role part;     /* the part of the body whose twist it takes */
    vec3 position; /* in the world, for the current frame */
    quat rotation;
} fitted_joint;

typedef struct fitter {
    const mocap_clip *points; /* complete, and with a root */
    role_joints roles;
    bool is_rough;
    body_parts *parts; /* per frame */
    mocap_clip *skeleton;
    mocap_bone *links;   /* per point */
    mocap_bone *waiting; /* from a joint to a point that is yet to be added */
    vec3 *targets;       /* per point, for the current frame */
    fitted_joint *joints;
    airbend_error *error;
} fitter;

static bool is_ever_tracked(const mocap_clip *points, int32_t point) {
    for (size_t frame = 0; point != NO_JOINT && frame < points->frame_count; frame++)
        if (vec3_is_finite(clip_frame_positions(points, frame)[point]))
            return true;
    return false;
}

bool points_form_body(const mocap_clip *points) {
    return points->kind == MOCAP_POINTS &&
           is_ever_tracked(points, clip_find_role(points, ROLE_LEFT_SHOULDER)) &&
           is_ever_tracked(points, clip_find_role(points, ROLE_RIGHT_SHOULDER));
}

/* Adds the points that are ever tracked, and the channels. `sources` says which they were. */
static airbend_status add_tracked(const mocap_clip *from, mocap_clip *to, int32_t parent,
                                  int32_t *sources, airbend_error *error) {
    for (size_t point = 0; point < from->joint_count; point++) {
        if (!is_ever_tracked(from, (int32_t)point))
            continue;
        size_t joint = to->joint_count;
        TRY(clip_add_joint(to, from->joint_names[point], parent, error));
        clip_let_move(to, joint);
        to->roles[joint] = from->roles[point];
        sources[joint] = (int32_t)point;
    }
    to->scheme = from->scheme;
    return clip_inherit(to, from, error);
}

static airbend_status add_missing(mocap_clip *clip, role which, airbend_error *error) {
    if (clip_find_role(clip, which) != NO_JOINT)
        return AIRBEND_OK;
    TRY(clip_add_joint(clip, role_name(which), NO_JOINT, error));
    clip->roles[clip->joint_count - 1] = which;
    return AIRBEND_OK;
}

/* The tracked points, plus hips and a neck where the tracker has none. `sources` is room for a
 * number per point. */
static airbend_status complete_body(const mocap_clip *from, int32_t *sources, mocap_clip **out,
                                    airbend_error *error) {
    TRY(clip_new(MOCAP_POINTS, from->format, out, error));
    mocap_clip *to = *out;
    TRY(add_tracked(from, to, NO_JOINT, sources, error));
    size_t tracked = to->joint_count;
    TRY(add_missing(to, ROLE_HIPS, error));
    TRY(add_missing(to, ROLE_NECK, error));
    TRY(clip_follow(to, from, error));

    role_joints joints = role_joints_of(from);
    bool has_pelvis = false;
    for (size_t frame = 0; frame < from->frame_count && !has_pelvis; frame++) {
        stance pose = stance_of(&joints, clip_frame_positions(from, frame));
        has_pelvis = vec3_is_finite(stance_pelvis(&pose));
    }
    for (size_t frame = 0; frame < from->frame_count; frame++) {
        const vec3 *given = clip_frame_positions(from, frame);
        vec3 *made = clip_frame_positions(to, frame);
        stance pose = stance_of(&joints, given);
        for (size_t joint = 0; joint < tracked; joint++)
            made[joint] = given[sources[joint]];
        /* A body seen only from the waist up is rooted between its shoulders. */
        for (size_t joint = tracked; joint < to->joint_count; joint++)
            made[joint] = to->roles[joint] == ROLE_HIPS && has_pelvis ? stance_pelvis(&pose)
                                                                      : stance_shoulders(&pose);
    }
    return AIRBEND_OK;
}

static airbend_status add_joint(fitter *self, const char *name, int32_t parent, int32_t point,
                                role part) {
    int32_t joint = (int32_t)self->skeleton->joint_count;
    TRY(clip_add_joint(self->skeleton, name, parent, self->error));
    self->joints[joint] = (fitted_joint){point, NO_JOINT, part};
    return AIRBEND_OK;
}

static airbend_status add_point(fitter *self, int32_t point, int32_t parent) {
    const char *name = self->points->joint_names[point];
    role part = role_of_joint(&self->roles, point);
    if (parent != NO_JOINT) {
        fitted_joint above = self->joints[parent];
        if (above.child != NO_JOINT) {
            char link_name[NAME_SIZE];
            snprintf(link_name, sizeof link_name, "%.240s_link", name);
            TRY(add_joint(self, link_name, parent, above.point,
                          above.part == ROLE_NECK ? ROLE_CHEST : above.part));
            parent = (int32_t)self->skeleton->joint_count - 1;
        }
        self->joints[parent].child = (int32_t)self->skeleton->joint_count;
        part = part == ROLE_NONE ? above.part : part;
    }
    TRY(add_joint(self, name, parent, point, part));
    self->skeleton->roles[self->skeleton->joint_count - 1] = self->points->roles[point];
    return AIRBEND_OK;
}

/* Depth first. Children with roles come first, in the roles' order, so that the spine is aimed at
 * before the limbs. They wait on a stack, and so are put there backwards. */
static airbend_status add_points(fitter *self) {
    size_t count = 0;
    self->waiting[count++] = (mocap_bone){NO_JOINT, self->roles.of[ROLE_HIPS]};
    while (count > 0) {
        mocap_bone next = self->waiting[--count];
        TRY(add_point(self, next.to, next.from));
        int32_t joint = (int32_t)self->skeleton->joint_count - 1;
        for (int32_t child = (int32_t)self->points->joint_count; child-- > 0;)
            if (self->links[child].from == next.to &&
                role_of_joint(&self->roles, child) == ROLE_NONE)
                self->waiting[count++] = (mocap_bone){joint, child};
        for (role which = ROLE_COUNT; which-- > 0;) {
            int32_t child = self->roles.of[which];
            if (child != NO_JOINT && self->links[child].from == next.to)
                self->waiting[count++] = (mocap_bone){joint, child};
        }
    }
    return AIRBEND_OK;
}

/* Rotations from a rest pose that stands along the clip's own up axis. */
static airbend_status orient_parts(fitter *self, quat upright) {
    size_t count = self->points->frame_count;
    stance *poses = alloc_array(count, sizeof *poses);
    self->parts = alloc_array(count, sizeof *self->parts);
    airbend_status status = poses && self->parts ? AIRBEND_OK : fail_memory(self->error);
    for (size_t frame = 0; status == AIRBEND_OK && frame < count; frame++)
        poses[frame] = stance_of(&self->roles, clip_frame_positions(self->points, frame));
    if (status == AIRBEND_OK)
        status = steadier_run(&(steadier){upright, self->is_rough}, poses, count,
                              series_rate(self->points->fps), self->parts, self->error);
    for (size_t i = 0; status == AIRBEND_OK && i < count * ROLE_COUNT; i++) {
        quat *part = &self->parts[i / ROLE_COUNT].of[i % ROLE_COUNT];
        *part = quat_mul(*part, quat_conjugate(upright));
    }
    free(poses);
    return status;
}

/* A tracker's hands and feet go by their steadied parts, and not by each frame's points. */
static bool is_steadied(const fitter *self, role part) {
    role left = role_on_left(part);
    return self->is_rough && (left == ROLE_LEFT_WRIST || left == ROLE_LEFT_HAND ||
                              left == ROLE_LEFT_ANKLE || left == ROLE_LEFT_FOOT);
}

/* A bone rests in its mean direction on its part of the body, at its median length. Lengths come
 * from the frames in which both ends were tracked, if there are any. */
static vec3 measure_bone(const fitter *self, const mocap_clip *seen, const fitted_joint *from,
                         const fitted_joint *to) {
    float lengths[FRAMES_MEASURED + 1];
    size_t count = 0, step = seen->frame_count / FRAMES_MEASURED + 1;
    vec3 direction = {0, 0, 0};
    for (size_t frame = 0; frame < seen->frame_count; frame += step) {
        const vec3 *at = clip_frame_positions(seen, frame);
        vec3 bone = vec3_sub(at[to->point], at[from->point]);
        if (!vec3_is_finite(bone))
            continue;
        const quat *parts = self->parts[frame].of;
        direction = vec3_add(direction, quat_rotate(quat_conjugate(parts[from->part]), bone));
        lengths[count++] = vec3_length(bone);
    }
    if (count == 0)
        return seen == self->points ? direction : measure_bone(self, self->points, from, to);
    return vec3_scale(vec3_normalize(direction), quantile(lengths, count, 0.5));
}

/* Moves the frame's points until the bones nearly have their lengths. A tracker's error is then
 * shared by both ends of a bone, instead of falling on everything beyond it. */
static void relax_targets(fitter *self, size_t frame) {
    const mocap_clip *skeleton = self->skeleton;
    memcpy(self->targets, clip_frame_positions(self->points, frame),
           self->points->joint_count * sizeof *self->targets);
    for (int pass = 0; pass < RELAXING_PASSES; pass++)
        for (size_t index = skeleton->joint_count - 1; index > 0; index--) {
            if (is_steadied(self, self->joints[skeleton->parents[index]].part))
                continue;
            vec3 *from = &self->targets[self->joints[skeleton->parents[index]].point];
            vec3 *to = &self->targets[self->joints[index].point];
            vec3 bone = vec3_sub(*to, *from);
            float excess = vec3_length(bone) - vec3_length(skeleton->offsets[index]);
            vec3 half = vec3_scale(vec3_normalize(bone), excess / 2);
            *from = vec3_add(*from, half);
            *to = vec3_sub(*to, half);
        }
}

static void pose_frame(fitter *self, size_t frame) {
    const mocap_clip *skeleton = self->skeleton;
    const vec3 *targets = self->targets;
    relax_targets(self, frame);
    const quat *parts = self->parts[frame].of;
    clip_frame_positions(skeleton, frame)[0] = targets[self->joints[0].point];

    for (size_t index = 0; index < skeleton->joint_count; index++) {
        fitted_joint *joint = &self->joints[index];
        quat above = QUAT_IDENTITY;
        joint->position = targets[joint->point];
        if (skeleton->parents[index] != NO_JOINT) {
            const fitted_joint *parent = &self->joints[skeleton->parents[index]];
            above = parent->rotation;
            joint->position =
                vec3_add(parent->position, quat_rotate(above, skeleton->offsets[index]));
        }
        /* Aiming from where the joint really ended up keeps errors from adding up along a limb. */
        joint->rotation =
            joint->child == NO_JOINT ? above
            : is_steadied(self, joint->part)
                ? parts[joint->part]
                : aim(parts[joint->part], skeleton->offsets[joint->child],
                      vec3_sub(targets[self->joints[joint->child].point], joint->position));
        clip_frame_rotations(skeleton, frame)[index] =
            quat_normalize(quat_mul(quat_conjugate(above), joint->rotation));
    }
}

static airbend_status fit(fitter *self, const mocap_clip *seen) {
    const mocap_clip *points = self->points;
    double unit;
    mocap_axis up;
    mocap_clip_guess_space(points, &unit, &up);
    self->roles = link_roles(points);
    self->is_rough = clip_is_rough(seen);
    TRY(orient_parts(self, turn_between_axes(MOCAP_AXIS_Y, up)));
    self->links = alloc_array(points->joint_count, sizeof *self->links);
    self->waiting = alloc_array(points->joint_count, sizeof *self->waiting);
    self->joints = alloc_array(2 * points->joint_count, sizeof *self->joints);
    self->targets = alloc_array(points->joint_count, sizeof *self->targets);
    if (!self->links || !self->waiting || !self->targets || !self->joints)
        return fail_memory(self->error);
    link_points(points, &self->roles, self->links);

    TRY(clip_new(MOCAP_SKELETON, points->format, &self->skeleton, self->error));
    mocap_clip *skeleton = self->skeleton;
    TRY(add_points(self));
    skeleton->scheme = points->scheme;
    clip_let_move(skeleton, 0);
    TRY(clip_inherit(skeleton, points, self->error));
    TRY(clip_follow(skeleton, points, self->error));
    for (size_t index = 0; index < skeleton->joint_count; index++) {
        const fitted_joint *joint = &self->joints[index];
        if (joint->child != NO_JOINT)
            skeleton->offsets[joint->child] =
                measure_bone(self, seen, joint, &self->joints[joint->child]);
        else
            skeleton->end_sites[index] = vec3_scale(skeleton->offsets[index], 0.25f);
    }
    for (size_t frame = 0; frame < skeleton->frame_count; frame++)
        pose_frame(self, frame);
    role_joints joints = role_joints_of(skeleton);
    if (self->is_rough)
        clip_limit_rolls(skeleton, &joints);
    return AIRBEND_OK;
}

airbend_status mocap_clip_fit_skeleton(const mocap_clip *points, mocap_clip **out,
                                       airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    if (!points_form_body(points))
        return fail(error, AIRBEND_EINVAL,
                    "fitting a skeleton needs points with known names and both shoulders tracked");
    mocap_clip *seen = NULL, *filled = NULL;
    fitter self = {.error = error};
    int32_t *sources = alloc_array(points->joint_count, sizeof *sources);
    airbend_status status =
        sources ? complete_body(points, sources, &seen, error) : fail_memory(error);
    free(sources);
    if (status == AIRBEND_OK && mocap_clip_guess_handedness(points) == MOCAP_HANDED_LEFT)
        clip_reflect_joints(seen, reflection_axis(points->up_axis));
    if (status == AIRBEND_OK)
        status = mocap_clip_fill_gaps(seen, INFINITY, &filled, error);
    self.points = filled;
    if (status == AIRBEND_OK && !vec3_is_finite(filled->positions[filled->joint_count - 1]))
        status = fail(error, AIRBEND_EINVAL, "the two shoulders are never tracked together");
    if (status == AIRBEND_OK)
        status = fit(&self, seen);
    free(self.parts);
    free(self.links);
    free(self.waiting);
    free(self.targets);
    free(self.joints);
    mocap_clip_free(seen);
    mocap_clip_free(filled);
    return clip_deliver(self.skeleton, status, out, error);
}

/* `sources` is room for a number per point, and one for the root. */
static airbend_status carry(const mocap_clip *points, int32_t *sources, mocap_clip **out,
                            airbend_error *error) {
    TRY(clip_new(MOCAP_SKELETON, points->format, out, error));
    mocap_clip *to = *out;
    TRY(clip_add_joint(to, "markers", NO_JOINT, error));
    TRY(add_tracked(points, to, 0, sources, error));
    TRY(clip_follow(to, points, error));
    for (size_t joint = 1; joint < to->joint_count; joint++)
        to->offsets[joint] = points->positions[sources[joint]];
    for (size_t frame = 0; frame < to->frame_count; frame++)
        for (size_t joint = 0; joint < to->joint_count; joint++) {
            clip_frame_rotations(to, frame)[joint] = QUAT_IDENTITY;
            if (joint > 0)
                clip_frame_positions(to, frame)[to->slots[joint]] =
                    clip_frame_positions(points, frame)[sources[joint]];
        }
    return AIRBEND_OK;
}

airbend_status carry_points(const mocap_clip *points, mocap_clip **out, airbend_error *error) {
    mocap_clip *filled, *made = NULL;
    airbend_status status = mocap_clip_fill_gaps(points, INFINITY, &filled, error);
    int32_t *sources = alloc_array(points->joint_count + 1, sizeof *sources);
    if (status == AIRBEND_OK)
        status = sources ? carry(filled, sources, &made, error) : fail_memory(error);
    free(sources);
    mocap_clip_free(filled);
    return clip_deliver(made, status, out, error);
}
