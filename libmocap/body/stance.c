#include "libmocap/body/stance.h"

/* A limb's twist shows only when it bends. It counts from nothing to fully over these angles, in
 * radians, and later where the bend is the wrong way, which is usually noise. */
#define BEND_STARTS 0.15f
#define BEND_RANGE 0.4f
#define WRONG_WAY_DELAY 0.5f
#define UNTWISTED_PULL 0.5f /* as a hinge that is half trusted */

static const vec3 LEFT = {1, 0, 0}, UP = {0, 1, 0}, DOWN = {0, -1, 0}, FORWARD = {0, 0, 1};

role_joints role_joints_of(const mocap_clip *clip) {
    role_joints joints;
    for (role which = 0; which < ROLE_COUNT; which++)
        joints.of[which] = clip_find_role(clip, which);
    return joints;
}

role role_of_joint(const role_joints *joints, int32_t joint) {
    for (role which = 0; joint != NO_JOINT && which < ROLE_COUNT; which++)
        if (joints->of[which] == joint)
            return which;
    return ROLE_NONE;
}

bool is_body(const role_joints *joints) {
    return joints->of[ROLE_LEFT_SHOULDER] != NO_JOINT &&
           joints->of[ROLE_RIGHT_SHOULDER] != NO_JOINT;
}

stance stance_of(const role_joints *joints, const vec3 *positions) {
    stance self;
    for (role which = 0; which < ROLE_COUNT; which++)
        self.at[which] = joints->of[which] == NO_JOINT ? VEC3_NAN : positions[joints->of[which]];
    return self;
}

stance stance_at_rest(const mocap_clip *clip) {
    stance self;
    for (role which = 0; which < ROLE_COUNT; which++) {
        int32_t joint = clip->kind == MOCAP_SKELETON ? clip_find_role(clip, which) : NO_JOINT;
        self.at[which] = joint == NO_JOINT ? VEC3_NAN : (vec3){0, 0, 0};
        for (; joint != NO_JOINT; joint = clip->parents[joint])
            self.at[which] = vec3_add(self.at[which], clip->offsets[joint]);
    }
    return self;
}

static bool is_direction(vec3 v) {
    return vec3_is_finite(v) && vec3_length(v) > 0;
}

static vec3 middle_or(const stance *self, role left, role otherwise) {
    vec3 middle = vec3_lerp(self->at[left], self->at[role_mirror(left)], 0.5f);
    return vec3_is_finite(middle) ? middle : self->at[otherwise];
}

vec3 stance_pelvis(const stance *self) {
    return middle_or(self, ROLE_LEFT_HIP, ROLE_HIPS);
}

vec3 stance_shoulders(const stance *self) {
    return middle_or(self, ROLE_LEFT_SHOULDER, ROLE_NECK);
}

vec3 stance_spine(const stance *self) {
    return vec3_sub(stance_shoulders(self), stance_pelvis(self));
}

static vec3 bone(const stance *self, role from, role to) {
    return vec3_sub(self->at[to], self->at[from]);
}

quat aim(quat rotation, vec3 axis, vec3 direction) {
    if (!is_direction(direction) || !is_direction(axis))
        return rotation;
    /* Twice, since the first is rough when it is nearly a half turn. */
    for (int pass = 0; pass < 2; pass++)
        rotation = quat_mul(quat_between(quat_rotate(rotation, axis), direction), rotation);
    return quat_normalize(rotation);
}

float twist_angle(quat rotation, vec3 axis, vec3 pointer, vec3 direction) {
    if (!is_direction(direction))
        return 0;
    vec3 local = quat_rotate(quat_conjugate(rotation), direction);
    return atan2f(vec3_dot(local, vec3_cross(axis, pointer)), vec3_dot(local, pointer));
}

static quat aim_and_twist(quat rotation, vec3 axis, vec3 direction, vec3 pointer, vec3 hint) {
    rotation = aim(rotation, axis, direction);
    return quat_mul(rotation,
                    quat_from_axis_angle(axis, twist_angle(rotation, axis, pointer, hint)));
}

limb_axes limb_axes_of(role upper) {
    if (role_on_left(upper) == ROLE_LEFT_HIP)
        return (limb_axes){DOWN, DOWN, LEFT};
    vec3 outward = vec3_scale(LEFT, upper == ROLE_LEFT_SHOULDER ? 1.0f : -1.0f);
    return (limb_axes){outward, vec3_add(outward, DOWN), vec3_cross(outward, FORWARD)};
}

vec3 stance_lower_bone(const stance *self, role upper) {
    /* Some trackers have a hand and no wrist. */
    return bone(self, upper + 1, vec3_is_finite(self->at[upper + 2]) ? upper + 2 : upper + 3);
}

quat limb_untwisted(const stance *pose, role upper, quat parent) {
    limb_axes axes = limb_axes_of(upper);
    vec3 direction = bone(pose, upper, upper + 1);
    if (!is_direction(direction))
        return parent;
    return aim(quat_mul(parent, quat_between(axes.along, axes.relaxed)), axes.along, direction);
}

vec3 limb_hinge(const stance *pose, role upper, quat untwisted) {
    vec3 first = bone(pose, upper, upper + 1), second = stance_lower_bone(pose, upper);
    if (!is_direction(first) || !is_direction(second))
        return (vec3){0, 0, 0};
    vec3 hinge = vec3_normalize(vec3_cross(first, second));
    float bend = acosf(clampf(vec3_dot(vec3_normalize(first), vec3_normalize(second)), -1, 1));
    float wrongness = fmaxf(0, -vec3_dot(hinge, quat_rotate(untwisted, limb_axes_of(upper).hinge)));
    float trust = smoothstep((bend - BEND_STARTS - WRONG_WAY_DELAY * wrongness) / BEND_RANGE);
    /* No hip turns a knee round to the back. */
    if (role_on_left(upper) == ROLE_LEFT_HIP)
        trust *= 1 - smoothstep((wrongness - 0.2f) / 0.6f);
    return vec3_scale(hinge, trust);
}

quat limb_twisted(quat untwisted, role upper, vec3 hinge) {
    limb_axes axes = limb_axes_of(upper);
    float doubt = fmaxf(0, 1 - vec3_length(hinge));
    hinge = vec3_add(hinge, vec3_scale(quat_rotate(untwisted, axes.hinge), UNTWISTED_PULL * doubt));
    float twist = twist_angle(untwisted, axes.along, axes.hinge, hinge);
    return quat_mul(untwisted, quat_from_axis_angle(axes.along, twist));
}

/* The least turn would twist it wildly when it is folded right back, so it bends first. */
quat limb_lower(quat rotation, role upper, vec3 direction) {
    limb_axes axes = limb_axes_of(upper);
    if (!is_direction(direction))
        return rotation;
    vec3 local = quat_rotate(quat_conjugate(rotation), vec3_normalize(direction));
    float bend = fmaxf(acosf(clampf(vec3_dot(local, axes.along), -1, 1)) - PI_F / 2, 0);
    return aim(quat_mul(rotation, quat_from_axis_angle(axes.hinge, bend)), axes.along, direction);
}

static quat orient_side(const stance *self, role which, quat parent) {
    bool is_left = which < ROLE_RIGHT_COLLAR;
    vec3 outward = vec3_scale(LEFT, is_left ? 1.0f : -1.0f);
    switch (role_on_left(which)) {
    case ROLE_LEFT_SHOULDER:
    case ROLE_LEFT_HIP: {
        quat untwisted = limb_untwisted(self, which, parent);
        return limb_twisted(untwisted, which, limb_hinge(self, which, untwisted));
    }
    case ROLE_LEFT_ELBOW:
    case ROLE_LEFT_KNEE:
        return limb_lower(parent, which - 1, stance_lower_bone(self, which - 1));
    case ROLE_LEFT_WRIST:
        return aim(parent, outward, bone(self, which, which + 1));
    case ROLE_LEFT_ANKLE:
        return aim(parent, FLAT_FOOT, bone(self, which, which + 1));
    default:
        return parent;
    }
}

static void offer(quat *part, quat rotation) {
    if (!isfinite(part->w))
        *part = rotation;
}

void stance_orient_trunk(const stance *self, quat upright, quat parts[ROLE_COUNT]) {
    vec3 spine = stance_spine(self);
    vec3 hip_line = bone(self, ROLE_RIGHT_HIP, ROLE_LEFT_HIP);
    vec3 shoulder_line = bone(self, ROLE_RIGHT_SHOULDER, ROLE_LEFT_SHOULDER);
    offer(&parts[ROLE_CHEST],
          aim_and_twist(upright, UP, spine, LEFT,
                        is_direction(shoulder_line) ? shoulder_line : hip_line));
    offer(&parts[ROLE_HIPS], aim_and_twist(parts[ROLE_CHEST], LEFT, hip_line, UP, spine));
}

void stance_orient(const stance *self, quat upright, quat parts[ROLE_COUNT]) {
    if (!isfinite(parts[ROLE_CHEST].w) || !isfinite(parts[ROLE_HIPS].w))
        stance_orient_trunk(self, upright, parts);
    offer(&parts[ROLE_SPINE], quat_slerp(parts[ROLE_HIPS], parts[ROLE_CHEST], 0.5f));
    offer(&parts[ROLE_NECK], aim(parts[ROLE_CHEST], UP, bone(self, ROLE_NECK, ROLE_HEAD)));
    offer(&parts[ROLE_HEAD], parts[ROLE_NECK]);
    for (role which = ROLE_LEFT_COLLAR; which < ROLE_COUNT; which++)
        if (!isfinite(parts[which].w))
            parts[which] = orient_side(self, which, parts[role_parent(which)]);
}

void forget_orientations(quat parts[ROLE_COUNT]) {
    for (role which = 0; which < ROLE_COUNT; which++)
        parts[which] = (quat){NAN, NAN, NAN, NAN};
}
