#include "libmocap/body/feet.h"

#include "libmocap/clip/axes.h"

/* In leg lengths. */
static const vec3 USUAL_BALL = {0, -0.08f, 0.16f}; /* for a rig that ends at its ankles */
#define USUAL_TOES 0.1f
#define SOLE_GIVE 0.01f
#define KNEE_GIVE 0.01f
#define STRAIGHTEST 0.99f /* the rest of the way takes a knee from 16 degrees to 0 */

static bool measure_foot(const foot_rig *self, const rig *body, role hip, foot_shape *shape) {
    const int32_t *joints = &body->joints.of[hip];
    const mocap_clip *clip = body->reference;
    int32_t ankle = joints[2];
    if (joints[0] == NO_JOINT || !joint_carries(clip, joints[0], joints[1]) ||
        !joint_carries(clip, joints[1], ankle) || !joint_carries(clip, self->carrier, joints[0]))
        return false;
    const vec3 *at = body->positions;
    *shape = (foot_shape){
        .leg = {joints[0], joints[1], ankle, quat_rotate(body->joint_to_part[hip + 1], (vec3){1})},
        .length =
            vec3_distance(at[joints[0]], at[joints[1]]) + vec3_distance(at[joints[1]], at[ankle]),
        .toes = joint_carries(clip, ankle, joints[3]) ? joints[3] : NO_JOINT,
        .to_sole = body->joint_to_part[hip + 2]};
    quat flat = quat_mul(body->rotations[ankle], shape->to_sole), inward = quat_conjugate(flat);
    vec3 ball =
        shape->toes != NO_JOINT ? vec3_sub(at[shape->toes], at[ankle]) : rig_bone_end(body, ankle);
    bool has_ball = vec3_length(ball) > 0;
    shape->ball = has_ball ? quat_rotate(inward, ball) : vec3_scale(USUAL_BALL, shape->length);
    bool is_as_made = body->has_soles || (body->stands_on_floor && !has_ball);
    shape->ankle_height = is_as_made ? quat_rotate(self->upright, at[ankle]).y
                          : has_ball ? rig_foot_depth(body, hip + 2, flat)
                                     : -shape->ball.y;
    if (!has_ball)
        shape->ball.y = -shape->ankle_height;
    vec3 tip = shape->toes != NO_JOINT ? rig_toe_tip(body, hip + 2, flat) : VEC3_NAN;
    /* glTF gives its last bones no ends, though the mesh goes on. */
    if (shape->toes != NO_JOINT && !vec3_is_finite(tip) && clip_is_from_scene(clip))
        tip = quat_rotate(flat, (vec3){0, 0, USUAL_TOES * shape->length});
    if (vec3_is_finite(tip)) {
        shape->tip = quat_rotate(quat_conjugate(body->rotations[shape->toes]), tip);
        shape->tip_reach = quat_rotate(inward, tip).z;
        shape->tip_height = shape->ankle_height + shape->ball.y + quat_rotate(inward, tip).y;
    }
    return shape->length > 0 && isfinite(shape->length);
}

void feet_measure(foot_rig *self, const rig *body, int32_t carrier) {
    *self =
        (foot_rig){.upright = turn_between_axes(body->up_axis, MOCAP_AXIS_Y), .carrier = carrier};
    if (!measure_foot(self, body, ROLE_LEFT_HIP, &self->of[0]) ||
        !measure_foot(self, body, ROLE_RIGHT_HIP, &self->of[1]))
        return;
    self->skeleton = body->reference;
    self->leg_length = (self->of[0].length + self->of[1].length) / 2;
}

static joint_pose locate(const foot_rig *self, int32_t joint, const vec3 *translations,
                         const quat *rotations) {
    joint_pose pose = joint_in_world(self->skeleton, joint, translations, rotations);
    return (joint_pose){quat_rotate(self->upright, pose.position),
                        quat_mul(self->upright, pose.rotation)};
}

foot_pose feet_locate(const foot_rig *self, size_t side, const vec3 *translations,
                      const quat *rotations) {
    const foot_shape *shape = &self->of[side];
    joint_pose ankle = locate(self, shape->leg.end, translations, rotations);
    return (foot_pose){locate(self, shape->leg.upper, translations, rotations).position,
                       locate(self, shape->leg.middle, translations, rotations).position,
                       ankle.position, quat_normalize(quat_mul(ankle.rotation, shape->to_sole))};
}

void foot_heights(const foot_shape *shape, const foot_pose *pose, float heights[2]) {
    /* A foot on its side or its back still has some thickness. */
    float level = fmaxf(quat_rotate(pose->sole, (vec3){0, 1, 0}).y, 0.5f);
    heights[0] = pose->ankle.y - level * shape->ankle_height;
    heights[1] = foot_ball(shape, pose).y - (shape->ankle_height + shape->ball.y);
}

float foot_height(const foot_shape *shape, const foot_pose *pose) {
    float heights[2];
    foot_heights(shape, pose, heights);
    return fminf(heights[0], heights[1]);
}

float foot_tip_height(const foot_shape *shape, const foot_pose *pose) {
    vec3 tip =
        vec3_add(foot_ball(shape, pose), quat_rotate(pose->sole, (vec3){0, 0, shape->tip_reach}));
    return tip.y - (shape->ankle_height + shape->ball.y);
}

/* The twist about Y, which still has a meaning when the toes point straight down. */
float foot_heading(const foot_pose *pose) {
    return 2 * atan2f(pose->sole.y, pose->sole.w);
}

float foot_flatness(const foot_pose *pose) {
    return smoothstep((vec3_normalize(vec3_sub(pose->knee, pose->ankle)).y - 0.2f) / 0.3f);
}

float foot_shortfall(const foot_shape *shape, const foot_pose *pose, vec3 goal) {
    float reach = fmaxf(STRAIGHTEST * shape->length, vec3_distance(pose->hip, pose->ankle));
    vec3 leg = vec3_sub(pose->hip, goal);
    float room = reach * reach - leg.x * leg.x - leg.z * leg.z;
    /* Sinking is no help to a leg that is nearly level. */
    return fmaxf(leg.y - sqrtf(fmaxf(room, 0)), 0) * smoothstep(4 * leg.y / reach - 1);
}

vec3 foot_counter_slide(const float contacts[2], const vec3 slides[2]) {
    float share = smoothstep(fmaxf(contacts[0], contacts[1])) / (contacts[0] + contacts[1] + 1e-6f);
    return (vec3){-share * (slides[0].x + slides[1].x), 0, -share * (slides[0].z + slides[1].z)};
}

void feet_move_body(const foot_rig *self, vec3 shift, vec3 *translations, const quat *rotations) {
    quat above =
        locate(self, self->skeleton->parents[self->carrier], translations, rotations).rotation;
    translations[self->carrier] =
        vec3_add(translations[self->carrier], quat_rotate(quat_conjugate(above), shift));
}

static void turn_joint_to(const foot_rig *self, int32_t joint, quat world, const vec3 *translations,
                          quat *rotations) {
    quat above = locate(self, self->skeleton->parents[joint], translations, rotations).rotation;
    rotations[joint] = quat_normalize(quat_mul(quat_conjugate(above), world));
}

/* Toes lie on the floor while the ball is on it, and never go into it. */
static void bend_toes(const foot_rig *self, const foot_shape *shape, float floor,
                      const vec3 *translations, quat *rotations) {
    float length = vec3_length(shape->tip);
    if (length == 0)
        return;
    joint_pose toes = locate(self, shape->toes, translations, rotations);
    vec3 tip = quat_rotate(toes.rotation, shape->tip);
    float least = fminf(floor + shape->tip_height - toes.position.y, 0.5f * length);
    float ball_height = shape->ankle_height + shape->ball.y, flat = shape->tip_height - ball_height;
    float above = toes.position.y - floor - ball_height;
    float pressed = 1 - smoothstep(above / (0.06f * shape->length) - 0.3f);
    least = fmaxf(least, tip.y + (flat - tip.y) * pressed);
    if (least == tip.y || fabsf(least) > length)
        return;
    quat ankle = locate(self, shape->leg.end, translations, rotations).rotation;
    vec3 across = quat_rotate(quat_mul(ankle, shape->to_sole), (vec3){1, 0, 0});
    vec3 ahead = vec3_add((vec3){tip.x, 0, tip.z},
                          vec3_scale((vec3){-across.z, 0, across.x}, fabsf(least - tip.y)));
    vec3 wanted =
        vec3_scale(vec3_normalize(ahead), sqrtf(fmaxf(length * length - least * least, 0)));
    wanted.y = least;
    turn_joint_to(self, shape->toes, quat_mul(quat_between(tip, wanted), toes.rotation),
                  translations, rotations);
}

/* A straight knee leaps forward for the least shortening of its leg, so the foot gives way instead.
 */
static vec3 spare_knee(const foot_shape *shape, const foot_pose *pose, vec3 goal) {
    vec3 leg = vec3_sub(goal, pose->hip);
    float span = vec3_distance(pose->hip, pose->ankle), shortening = span - vec3_length(leg);
    float give = KNEE_GIVE * shape->length * smoothstep((span / shape->length - 0.97f) / 0.025f);
    if (!(shortening > 0))
        return goal;
    return vec3_add(goal, vec3_scale(vec3_normalize(leg), shortening * give / (shortening + give)));
}

void feet_place(const foot_rig *self, size_t side, const foot_pose *wanted, float floor,
                bool is_gentle, const vec3 *translations, quat *rotations) {
    const foot_shape *shape = &self->of[side];
    foot_pose goal = *wanted;
    if (is_gentle) {
        foot_pose now = feet_locate(self, side, translations, rotations);
        goal.ankle = spare_knee(shape, &now, goal.ankle);
    }
    float depth = floor - foot_height(shape, &goal), give = SOLE_GIVE * shape->length;
    if (depth > 0)
        goal.ankle.y += is_gentle ? depth * depth / (depth + give) : depth;
    if (!vec3_is_finite(goal.ankle))
        return;
    vec3 ankle = quat_rotate(quat_conjugate(self->upright), goal.ankle);
    /* Twice, since a knee that starts bent backwards only gets part of the way. */
    for (int pass = 0; pass < 2; pass++)
        limb_reach(&shape->leg, self->skeleton, ankle, translations, rotations);
    turn_joint_to(self, shape->leg.end, quat_mul(goal.sole, quat_conjugate(shape->to_sole)),
                  translations, rotations);
    bend_toes(self, shape, floor, translations, rotations);
}
