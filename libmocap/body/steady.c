#include "libmocap/body/steady.h"

#include "common/error.h"
#include "common/memory.h"
#include "libmocap/body/series.h"

/* Seconds. */
#define HINGE_SMOOTHING 0.07f
#define END_SMOOTHING 0.12f
/* Radians a second, and a frame, that a limb may roll. The trunk gets two thirds of it. */
#define FASTEST_ROLL 12.0f
#define LONGEST_ROLL 0.42f

static const role LIMBS[STEADY_LIMBS] = {ROLE_LEFT_SHOULDER, ROLE_RIGHT_SHOULDER, ROLE_LEFT_HIP,
                                         ROLE_RIGHT_HIP};

/* The bone from each of these to the next role, where it lies in a T-pose, and the radians that it
 * can turn from there. */
static const struct {
    role joint;
    vec3 axis;
    float range;
} ENDS[STEADY_ENDS] = {{ROLE_LEFT_WRIST, {1, 0, 0}, 0.8f},
                       {ROLE_RIGHT_WRIST, {-1, 0, 0}, 0.8f},
                       {ROLE_LEFT_ANKLE, {0, -0.42f, 0.91f}, 0.6f},
                       {ROLE_RIGHT_ANKLE, {0, -0.42f, 0.91f}, 0.6f},
                       {ROLE_NECK, {0, 1, 0}, 0.9f}};

static quat parent_of_limb(const body_parts *parts, size_t limb) {
    return parts->of[limb < 2 ? ROLE_CHEST : ROLE_HIPS];
}

/* Keeps `wanted`'s direction, and as much of its roll from the last frame as is allowed. */
static quat limit_roll(const steadier *self, role which, quat wanted, vec3 axis, float most) {
    if (!self->has_begun)
        return wanted;
    const vec3 pointer = {0, 0, 1};
    quat carried = aim(self->last.of[which], axis, quat_rotate(wanted, axis));
    float roll = twist_angle(carried, axis, pointer, quat_rotate(wanted, pointer));
    return fabsf(roll) <= most
               ? wanted
               : quat_mul(carried, quat_from_axis_angle(axis, copysignf(most, roll)));
}

static float roll_allowed(float seconds) {
    return fminf(FASTEST_ROLL * seconds, LONGEST_ROLL);
}

static void orient_trunk(const steadier *self, const stance *pose, float seconds,
                         body_parts *parts) {
    forget_orientations(parts->of);
    stance_orient_trunk(pose, self->upright, parts->of);
    for (int i = 0; self->is_rough && i < 2; i++) {
        role which = i == 0 ? ROLE_HIPS : ROLE_CHEST;
        quat *part = &parts->of[which];
        float most = roll_allowed(seconds);
        *part = limit_roll(self, which, *part, (vec3){0, 1, 0}, most * 2 / 3);
        /* No limb could keep from rolling on a trunk that tips over in one frame. */
        if (self->has_begun)
            *part = quat_toward(self->last.of[which], *part, 2 * most);
    }
}

static void see_hinges(const stance *pose, const body_parts *parts, steady_signs *signs) {
    for (size_t limb = 0; limb < STEADY_LIMBS; limb++)
        signs->hinges[limb] = limb_hinge(
            pose, LIMBS[limb], limb_untwisted(pose, LIMBS[limb], parent_of_limb(parts, limb)));
}

/* Swings the knee round the line from hip to ankle, into the plane that the thigh's twist gives. */
static void fold_knee(const steadier *self, role hip, vec3 thigh, vec3 shin, float most,
                      body_parts *parts) {
    limb_axes axes = limb_axes_of(hip);
    float bend = acosf(clampf(vec3_dot(vec3_normalize(thigh), vec3_normalize(shin)), -1, 1));
    quat knee = quat_from_axis_angle(axes.hinge, bend);
    vec3 line =
        vec3_normalize(vec3_add(vec3_scale(axes.along, vec3_length(thigh)),
                                vec3_scale(quat_rotate(knee, axes.along), vec3_length(shin))));
    quat whole = aim(parts->of[hip], line, vec3_add(thigh, shin));
    /* Turning about that line rolls neither bone by more than itself. */
    if (self->has_begun) {
        quat carried = aim(self->last.of[hip], line, vec3_add(thigh, shin));
        float roll = twist_angle(carried, line, axes.hinge, quat_rotate(whole, axes.hinge));
        whole = quat_mul(carried, quat_from_axis_angle(line, clampf(roll, -most, most)));
    }
    parts->of[hip] = whole;
    parts->of[hip + 1] = quat_mul(whole, knee);
}

static void orient_limbs(const steadier *self, const stance *pose, const steady_signs *signs,
                         float seconds, body_parts *parts) {
    float most = roll_allowed(seconds);
    for (size_t limb = 0; limb < STEADY_LIMBS; limb++) {
        role upper = LIMBS[limb];
        vec3 along = limb_axes_of(upper).along, second = stance_lower_bone(pose, upper);
        vec3 first = vec3_sub(pose->at[upper + 1], pose->at[upper]);
        quat rotation = limb_untwisted(pose, upper, parent_of_limb(parts, limb));
        bool is_leg = limb >= 2, is_whole = vec3_length(first) > 0 && vec3_length(second) > 0;
        /* A limb that is never seen hangs, however the body leans. */
        if (!vec3_is_finite(first))
            rotation = aim(rotation, along, quat_rotate(self->upright, (vec3){0, -1, 0}));
        parts->of[upper] = limb_twisted(rotation, upper, signs->hinges[limb]);
        if (is_leg && is_whole && self->thigh_share > 0) {
            fold_knee(self, upper, vec3_scale(vec3_normalize(first), self->thigh_share),
                      vec3_scale(vec3_normalize(second), 1 - self->thigh_share), most, parts);
            continue;
        }
        parts->of[upper] = limit_roll(self, upper, parts->of[upper], along, most);
        parts->of[upper + 1] =
            limit_roll(self, upper + 1, limb_lower(parts->of[upper], upper, second), along, most);
    }
}

static quat parent_of_end(const body_parts *parts, size_t end) {
    return parts->of[role_parent(ENDS[end].joint)];
}

/* A direction far out of range is the tracker's mistake, and counts for little. */
static void see_ends(const stance *pose, const body_parts *parts, steady_signs *signs) {
    for (size_t end = 0; end < STEADY_ENDS; end++) {
        const vec3 *at = &pose->at[ENDS[end].joint];
        vec3 axis = ENDS[end].axis, seen = vec3_normalize(vec3_sub(at[1], at[0]));
        seen = quat_rotate(quat_conjugate(parent_of_end(parts, end)), seen);
        float angle = acosf(clampf(vec3_dot(seen, axis), -1, 1)), range = ENDS[end].range;
        float kept = fminf(angle, range) * (1 - smoothstep(angle / range - 1.5f));
        vec3 about = vec3_normalize(vec3_cross(axis, seen));
        signs->ends[end] =
            vec3_is_finite(seen) ? quat_rotate(quat_from_axis_angle(about, kept), axis) : axis;
    }
}

static void orient_rest(const steadier *self, const stance *pose, const steady_signs *signs,
                        body_parts *parts) {
    for (size_t end = 0; self->is_rough && end < STEADY_ENDS; end++)
        parts->of[ENDS[end].joint] =
            quat_mul(parent_of_end(parts, end), quat_between(ENDS[end].axis, signs->ends[end]));
    stance_orient(pose, self->upright, parts->of);
}

static void remember(steadier *self, const body_parts *parts) {
    self->last = *parts;
    self->has_begun = true;
}

static void follow_signs(vec3 *signs, const vec3 *seen, size_t count, float share) {
    for (size_t i = 0; i < count; i++)
        signs[i] = vec3_lerp(signs[i], seen[i], share);
}

body_parts steadier_next(steadier *self, const stance *pose, float seconds) {
    body_parts parts;
    steady_signs seen;
    bool filters = self->has_begun && self->is_rough;
    orient_trunk(self, pose, seconds, &parts);
    see_hinges(pose, &parts, &seen);
    follow_signs(self->signs.hinges, seen.hinges, STEADY_LIMBS,
                 filters ? share_after(seconds, HINGE_SMOOTHING) : 1);
    orient_limbs(self, pose, &self->signs, seconds, &parts);
    see_ends(pose, &parts, &seen);
    follow_signs(self->signs.ends, seen.ends, STEADY_ENDS,
                 filters ? share_after(seconds, END_SMOOTHING) : 1);
    orient_rest(self, pose, &self->signs, &parts);
    remember(self, &parts);
    return parts;
}

airbend_status steadier_run(steadier *self, const stance *poses, size_t count, float fps,
                            body_parts *parts, airbend_error *error) {
    steady_signs *signs = alloc_array(count, sizeof *signs);
    if (!signs)
        return fail_memory(error);
    for (size_t frame = 0; frame < count; frame++) {
        orient_trunk(self, &poses[frame], 1 / fps, &parts[frame]);
        see_hinges(&poses[frame], &parts[frame], &signs[frame]);
        remember(self, &parts[frame]);
    }
    series_smooth(SERIES_OF(signs, hinges[0].x, count, fps), (size_t)3 * STEADY_LIMBS,
                  self->is_rough ? HINGE_SMOOTHING : HINGE_SMOOTHING / 3);
    self->has_begun = false;
    for (size_t frame = 0; frame < count; frame++) {
        orient_limbs(self, &poses[frame], &signs[frame], 1 / fps, &parts[frame]);
        see_ends(&poses[frame], &parts[frame], &signs[frame]);
        remember(self, &parts[frame]);
    }
    series_smooth(SERIES_OF(signs, ends[0].x, count, fps), (size_t)3 * STEADY_ENDS, END_SMOOTHING);
    for (size_t frame = 0; frame < count; frame++)
        orient_rest(self, &poses[frame], &signs[frame], &parts[frame]);
    free(signs);
    return AIRBEND_OK;
}
