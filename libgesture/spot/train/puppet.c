#include "libgesture/spot/train/puppet.h"

#include "common/memory.h"
#include "libgesture/pose/posture.h"

#include <string.h>

/* An adult at ease, in arm lengths from between the hips. The right side mirrors the left. */
static const vec3 USUAL[ROLE_RIGHT_COLLAR] = {
    [ROLE_HIPS] = {0, 0.05f, 0},
    [ROLE_SPINE] = {0, 0.3f, 0},
    [ROLE_CHEST] = {0, 0.65f, 0},
    [ROLE_NECK] = {0, 1, 0},
    [ROLE_HEAD] = {0, 1.25f, -0.05f},
    [ROLE_LEFT_COLLAR] = {-0.1f, 0.9f, 0},
    [ROLE_LEFT_SHOULDER] = {-0.33f, 0.88f, 0},
    [ROLE_LEFT_ELBOW] = {-0.4f, 0.36f, 0.03f},
    [ROLE_LEFT_WRIST] = {-0.43f, -0.09f, -0.1f},
    [ROLE_LEFT_HAND] = {-0.43f, -0.22f, -0.14f},
    [ROLE_LEFT_HIP] = {-0.17f, 0, 0},
    [ROLE_LEFT_KNEE] = {-0.19f, -0.82f, -0.03f},
    [ROLE_LEFT_ANKLE] = {-0.2f, -1.56f, 0.03f},
    [ROLE_LEFT_FOOT] = {-0.22f, -1.66f, -0.2f},
};

/* On the left, from its base to its end. */
static const role ARM[] = {ROLE_LEFT_SHOULDER, ROLE_LEFT_ELBOW, ROLE_LEFT_WRIST, ROLE_LEFT_HAND};
static const role LEG[] = {ROLE_LEFT_HIP, ROLE_LEFT_KNEE, ROLE_LEFT_ANKLE, ROLE_LEFT_FOOT};
enum { BASE, MIDDLE, TIP, END, LIMB_JOINTS };

static const vec3 X_AXIS = {1, 0, 0}, Z_AXIS = {0, 0, 1};

/* Between a side's own axes, where +X is outwards, and the performer's. */
static vec3 sided(vec3 value, int side) {
    return (vec3){side == LEFT ? -value.x : value.x, value.y, value.z};
}

static vec3 usual_place(role which) {
    vec3 place = USUAL[role_on_left(which)];
    place.x = which == role_on_left(which) ? place.x : -place.x;
    return place;
}

bool puppet_fits(const body *shape) {
    size_t headset[3];
    return body_has_torso(shape) || body_is_headset(shape, headset);
}

/* The role of the joint that stays nearest to this one, over all of the examples. */
static role closest_role(const body *shape, size_t joint) {
    const float *covariance = shape->covariance;
    size_t count = shape->joint_count;
    role best = ROLE_HIPS;
    float least = INFINITY;
    for (size_t other = 0; other < count; other++) {
        vec3 apart = vec3_sub(shape->rest[joint], shape->rest[other]);
        float squared = vec3_dot(apart, apart) + covariance[joint * count + joint] +
                        covariance[other * count + other] - 2 * covariance[joint * count + other];
        if (shape->roles[other] != ROLE_NONE && squared < least) {
            least = squared;
            best = shape->roles[other];
        }
    }
    return best;
}

bool puppet_init(puppet *self, const body *shape) {
    *self = (puppet){.shape = shape,
                     .follows = alloc_array(shape->joint_count, sizeof *self->follows),
                     .start = alloc_array(shape->frame_width, sizeof *self->start)};
    for (size_t joint = 0; self->follows && joint < shape->joint_count; joint++)
        self->follows[joint] =
            shape->roles[joint] != ROLE_NONE ? shape->roles[joint] : closest_role(shape, joint);
    return self->follows && self->start;
}

void puppet_release(puppet *self) {
    free(self->follows);
    free(self->start);
}

/* Moves the joints that follow a role along with it. */
static void move_role(puppet *self, role which, vec3 place) {
    vec3 step = vec3_sub(place, self->joints[which]);
    self->joints[which] = place;
    for (size_t joint = 0; joint < self->shape->joint_count; joint++)
        if (self->follows[joint] == which)
            set_joint(self->start, joint, vec3_add(joint_at(self->start, joint), step));
}

/* A limb that lacks a joint shows neither its lengths nor its bend, so it gets the usual ones. */
static void complete_limb(puppet *self, const role *limb, int side) {
    if (body_has(self->shape, on_side(limb[MIDDLE], side)) &&
        body_has(self->shape, on_side(limb[TIP], side)))
        return;
    role base = on_side(limb[BASE], side);
    vec3 shift = vec3_sub(self->joints[base], usual_place(base));
    for (int i = MIDDLE; i < LIMB_JOINTS; i++)
        move_role(self, on_side(limb[i], side),
                  vec3_add(usual_place(on_side(limb[i], side)), shift));
}

static float bone_length(const puppet *self, const role *limb, int from, int side) {
    return fmaxf(vec3_distance(self->joints[on_side(limb[from], side)],
                               self->joints[on_side(limb[from + 1], side)]),
                 0.1f);
}

/* How far a bone of the leg starts forwards of upright. */
static float leg_pitch(const puppet *self, int from, int side) {
    vec3 up = vec3_sub(self->joints[on_side(LEG[from], side)],
                       self->joints[on_side(LEG[from + 1], side)]);
    return atan2f(up.z, up.y);
}

puppet_pose puppet_start(puppet *self, const float *frame) {
    const body *shape = self->shape;
    body_placement place = body_place(shape, frame, 1);
    bool has_hips = body_has(self->shape, ROLE_LEFT_HIP) && body_has(self->shape, ROLE_RIGHT_HIP);
    vec3 root = {0, has_hips ? 0 : USUAL[ROLE_LEFT_SHOULDER].y, 0};
    memcpy(self->start, frame, shape->frame_width * sizeof *frame);
    for (size_t joint = 0; joint < shape->joint_count; joint++) {
        vec3 offset = body_turn(&place, vec3_sub(joint_at(frame, joint), place.origin));
        set_joint(self->start, joint, vec3_add(root, offset));
    }
    for (role which = 0; which < ROLE_COUNT; which++) {
        int joint = shape->joint_of_role[which];
        self->joints[which] =
            joint >= 0 ? joint_at(self->start, (size_t)joint) : usual_place(which);
        if (!body_has_torso(shape)) /* nothing gives the frame's size */
            move_role(self, which, usual_place(which));
    }
    puppet_pose pose = {0};
    for (int side = 0; side < SIDES; side++) {
        complete_limb(self, ARM, side);
        complete_limb(self, LEG, side);
        vec3 arm =
            vec3_sub(self->joints[on_side(ARM[TIP], side)], self->joints[on_side(ARM[BASE], side)]);
        float length = bone_length(self, ARM, BASE, side) + bone_length(self, ARM, MIDDLE, side);
        pose.sides[side].wrist = sided(vec3_scale(arm, 1 / length), side);
        pose.sides[side].thigh = leg_pitch(self, BASE, side);
        pose.sides[side].knee = pose.sides[side].thigh - leg_pitch(self, MIDDLE, side);
    }
    return pose;
}

/* Where a role is now, and how what it carries has turned. */
typedef struct posed_role {
    vec3 place;
    quat turn;
} posed_role;

static void hang_from(const puppet *self, posed_role *posed, role parent, role child, quat turn) {
    vec3 offset = vec3_sub(self->joints[child], self->joints[parent]);
    posed[child] =
        (posed_role){vec3_add(posed[parent].place, quat_rotate(posed[parent].turn, offset)), turn};
}

static void pose_limb(const puppet *self, posed_role *posed, const role *limb, int side, quat upper,
                      quat lower) {
    posed[on_side(limb[BASE], side)].turn = upper;
    for (int i = MIDDLE; i < LIMB_JOINTS; i++)
        hang_from(self, posed, on_side(limb[i - 1], side), on_side(limb[i], side), lower);
}

static quat aim_bone(const puppet *self, int from, int side, vec3 along) {
    return quat_between(vec3_sub(self->joints[on_side(ARM[from + 1], side)],
                                 self->joints[on_side(ARM[from], side)]),
                        along);
}

/* The wrist's target turns with the trunk but does not lean with it, as arms hang. */
static void pose_arm(const puppet *self, posed_role *posed, const puppet_pose *pose, int side) {
    const puppet_side *wanted = &pose->sides[side];
    float upper = bone_length(self, ARM, BASE, side), lower = bone_length(self, ARM, MIDDLE, side);
    float span = clampf(vec3_length(wanted->wrist), 0.25f, 0.995f) * (upper + lower);
    vec3 way = vec3_normalize(wanted->wrist);
    vec3 pole = {0.3f + sinf(wanted->swivel), -cosf(wanted->swivel), -0.6f * way.y};
    pole = vec3_normalize(vec3_sub(pole, vec3_scale(way, vec3_dot(pole, way))));
    float along = clampf((span * span + upper * upper - lower * lower) / (2 * span), -upper, upper);
    vec3 elbow =
        vec3_add(vec3_scale(way, along), vec3_scale(pole, sqrtf(upper * upper - along * along)));
    vec3 forearm = vec3_sub(vec3_scale(way, span), elbow);
    quat twist = turn_about_y(pose->twist);
    pose_limb(self, posed, ARM, side,
              aim_bone(self, BASE, side, quat_rotate(twist, sided(elbow, side))),
              aim_bone(self, MIDDLE, side, quat_rotate(twist, sided(forearm, side))));
}

static void pose_leg(const puppet *self, posed_role *posed, const puppet_side *wanted, int side) {
    quat spread = quat_from_axis_angle(Z_AXIS, side == LEFT ? -wanted->spread : wanted->spread);
    float thigh = wanted->thigh - leg_pitch(self, BASE, side);
    float shin = wanted->thigh - wanted->knee - leg_pitch(self, MIDDLE, side);
    pose_limb(self, posed, LEG, side, quat_mul(spread, quat_from_axis_angle(X_AXIS, thigh)),
              quat_mul(spread, quat_from_axis_angle(X_AXIS, shin)));
}

static void pose_roles(const puppet *self, const puppet_pose *pose, posed_role *posed) {
    quat trunk = quat_mul(quat_mul(quat_from_axis_angle(X_AXIS, -pose->lean),
                                   quat_from_axis_angle(Z_AXIS, pose->tilt)),
                          turn_about_y(pose->twist));
    quat pelvis = turn_about_y(pose->twist / 2);
    for (role which = 0; which < ROLE_COUNT; which++) {
        quat turn = role_on_left(which) == ROLE_LEFT_HIP ? pelvis : trunk;
        posed[which] = (posed_role){quat_rotate(turn, self->joints[which]), turn};
    }
    quat head = quat_mul(
        trunk, quat_mul(turn_about_y(pose->look), quat_from_axis_angle(X_AXIS, -pose->nod)));
    posed[ROLE_NECK].turn = head;
    hang_from(self, posed, ROLE_NECK, ROLE_HEAD, head);
    for (int side = 0; side < SIDES; side++) {
        pose_arm(self, posed, pose, side);
        pose_leg(self, posed, &pose->sides[side], side);
    }
}

void puppet_frame(const puppet *self, const puppet_pose *pose, vec3 place, float heading,
                  float *frame) {
    const body *shape = self->shape;
    posed_role posed[ROLE_COUNT];
    pose_roles(self, pose, posed);
    place.y += pose->jump - fminf(posed[ROLE_LEFT_ANKLE].place.y, posed[ROLE_RIGHT_ANKLE].place.y);
    quat facing = turn_about_y(heading);
    memcpy(frame, self->start, shape->frame_width * sizeof *frame);
    for (size_t joint = 0; joint < shape->joint_count; joint++) {
        role leader = self->follows[joint];
        vec3 offset = vec3_sub(joint_at(self->start, joint), self->joints[leader]);
        vec3 local = vec3_add(posed[leader].place, quat_rotate(posed[leader].turn, offset));
        vec3 world = vec3_add(place, quat_rotate(facing, local));
        world.z = shape->dimensions == 3 ? world.z : 0;
        set_joint(frame, joint, world);
    }
}
