#include "libmocap/synthetic/performer.h"

static vec3 random_offset(rng *random, float size) {
    vec3 offset; /* in statements, as an initialiser's order of evaluation is not defined */
    offset.x = size * rng_normal(random);
    offset.y = size * rng_normal(random);
    offset.z = size * rng_normal(random);
    return offset;
}

static move vary(move original, float amount, rng *random) {
    original.seconds *= 1 + amount * rng_range(random, -2, 2);
    for (int key = 0; key < original.key_count; key++)
        original.keys[key] = vec3_add(original.keys[key], random_offset(random, amount));
    return original;
}

performer performer_invent(rng *random) {
    performer self;
    self.height = rng_range(random, 1.5f, 1.95f);
    self.arm = rng_range(random, 0.31f, 0.345f);
    self.width = rng_range(random, 0.1f, 0.12f);
    self.speed = rng_range(random, 0.8f, 1.25f);
    self.noise = rng_range(random, 0.001f, 0.006f);
    self.sway_phase = rng_range(random, 0, 2 * PI_F);
    self.yaw = rng_range(random, -0.9f, 0.9f);
    self.place = random_offset(random, 0.3f);
    self.place.y = 0;
    /* The strikes draw from a copy, so that a seed gives the takes that it always has. */
    rng copy = *random;
    for (size_t index = 0; index < MOVE_COUNT; index++)
        self.moves[index] = vary(MOVES[index], 0.055f, index < USUAL_MOVE_COUNT ? random : &copy);
    return self;
}

move performer_attempt(const performer *self, size_t move_index, rng *random) {
    const move *habit = &self->moves[move_index];
    move attempt = vary(*habit, habit->is_gesture ? 0.035f : 0.09f, random);
    attempt.seconds /= self->speed;
    return attempt;
}

/* The middle joint of a limb with equal bones, bent towards `hint`. Pulls *end within reach. */
static vec3 bend_limb(vec3 root, vec3 *end, float length, vec3 hint) {
    vec3 direction = vec3_normalize(vec3_sub(*end, root));
    float span = fminf(vec3_distance(*end, root), 0.99f * length);
    *end = vec3_add(root, vec3_scale(direction, span));
    vec3 outward = vec3_normalize(vec3_sub(hint, vec3_scale(direction, vec3_dot(hint, direction))));
    float bulge = sqrtf(length * length - span * span) / 2;
    return vec3_add(vec3_lerp(root, *end, 0.5f), vec3_scale(outward, bulge));
}

static vec3 *joint_on(vec3 *joints, body_side side, role left_role) {
    return &joints[side == SIDE_LEFT ? left_role : role_mirror(left_role)];
}

static vec3 on_torso(const vec3 *joints, quat torso, vec3 from_hips) {
    return vec3_add(joints[ROLE_HIPS], quat_rotate(torso, from_hips));
}

static void pose_arm(const performer *self, body_side side, quat torso, vec3 reach, vec3 *joints) {
    float out = side == SIDE_LEFT ? -1 : 1, shrug = 0.012f * fmaxf(reach.y, 0);
    vec3 shoulder = on_torso(joints, torso, (vec3){out * self->width, 0.285f + shrug, 0});
    vec3 wrist =
        vec3_add(shoulder, vec3_scale((vec3){out * reach.x, reach.y, -reach.z}, self->arm));
    vec3 elbow = bend_limb(shoulder, &wrist, self->arm, (vec3){out * 0.6f, -0.7f, 0.6f});
    *joint_on(joints, side, ROLE_LEFT_COLLAR) =
        on_torso(joints, torso, (vec3){out * 0.02f, 0.285f, 0});
    *joint_on(joints, side, ROLE_LEFT_SHOULDER) = shoulder;
    *joint_on(joints, side, ROLE_LEFT_ELBOW) = elbow;
    *joint_on(joints, side, ROLE_LEFT_WRIST) = wrist;
    *joint_on(joints, side, ROLE_LEFT_HAND) = vec3_lerp(elbow, wrist, 1.3f);
}

static void pose_leg(body_side side, vec3 lift, vec3 *joints) {
    const float length = 0.47f;
    float out = side == SIDE_LEFT ? -1 : 1;
    vec3 hip = vec3_add(joints[ROLE_HIPS], (vec3){out * 0.055f, -0.03f, 0});
    vec3 ankle = {out * (0.085f + length * lift.x), 0.045f + length * fmaxf(lift.y, 0),
                  0 - length * lift.z};
    /* As the leg rises, the knee and the toes turn upwards. */
    float raised = clampf(lift.y, 0, 1);
    vec3 knee_way = {0, 2 * raised * clampf(2 * lift.z, 0.2f, 1), -1};
    vec3 toes = {out * 0.02f, 0.08f * raised - 0.03f, 0.03f * raised - 0.08f};
    *joint_on(joints, side, ROLE_LEFT_HIP) = hip;
    *joint_on(joints, side, ROLE_LEFT_KNEE) = bend_limb(hip, &ankle, length, knee_way);
    *joint_on(joints, side, ROLE_LEFT_ANKLE) = ankle;
    *joint_on(joints, side, ROLE_LEFT_FOOT) = vec3_add(ankle, toes);
}

/* The body is posed one unit tall and facing -Z, and then put in its place. */
void performer_pose(const performer *self, const move *doing, float phase, double time,
                    vec3 joints[ROLE_COUNT]) {
    vec3 left = move_wrist(doing, SIDE_LEFT, phase), right = move_wrist(doing, SIDE_RIGHT, phase);
    float sway = (float)sin(0.9 * time + self->sway_phase);
    float breath = (float)sin(1.7 * time + 2 * self->sway_phase);

    /* The torso turns and leans after the hands. */
    float twist = 0.25f * (right.z - left.z) + 0.2f * (left.x - right.x) + 0.03f * sway;
    float lean = 0.06f * (right.z + left.z) - 0.02f * (right.y + left.y + 2) + 0.01f * breath;
    quat torso = quat_mul(turn_about_y(twist), quat_from_axis_angle((vec3){-1, 0, 0}, lean));
    joints[ROLE_HIPS] = (vec3){0.008f * sway, 0.535f - 0.08f * fabsf(lean), 0.05f * lean};
    const vec3 lifts[SIDE_COUNT] = {move_ankle(doing, SIDE_LEFT, phase),
                                    move_ankle(doing, SIDE_RIGHT, phase)};
    if (doing->is_kick) { /* the weight goes over the other foot, and the torso leans away */
        float out = doing->uses[SIDE_LEFT] ? -1 : 1;
        vec3 lift = vec3_add(lifts[SIDE_LEFT], lifts[SIDE_RIGHT]);
        joints[ROLE_HIPS].x -= out * 0.05f * move_stance(doing, phase);
        torso = quat_mul(
            quat_between((vec3){0, 1, 0}, (vec3){-0.4f * out * lift.x, 1, 0.3f * lift.z}), torso);
    }
    joints[ROLE_SPINE] = on_torso(joints, torso, (vec3){0, 0.09f, 0});
    joints[ROLE_CHEST] = on_torso(joints, torso, (vec3){0, 0.2f, 0});
    joints[ROLE_NECK] = on_torso(joints, torso, (vec3){0, 0.31f, 0});
    joints[ROLE_HEAD] = on_torso(joints, torso, (vec3){0, 0.4f, -0.01f});
    pose_arm(self, SIDE_LEFT, torso, left, joints);
    pose_arm(self, SIDE_RIGHT, torso, right, joints);
    pose_leg(SIDE_LEFT, lifts[SIDE_LEFT], joints);
    pose_leg(SIDE_RIGHT, lifts[SIDE_RIGHT], joints);

    quat facing = turn_about_y(self->yaw);
    for (role joint = 0; joint < ROLE_COUNT; joint++)
        joints[joint] =
            vec3_add(self->place, quat_rotate(facing, vec3_scale(joints[joint], self->height)));
}
