/* A foot that is low and slow is held where it landed, until it lifts or the leg has left it too
 * far behind. It then catches up with a step. Lengths are in legs. */
#include "libmocap/body/planter.h"

#include "libmocap/body/series.h"

typedef struct planter_limits {
    float low, slow; /* to land; half as much again to lift */
    float farthest;
} planter_limits;

static const planter_limits STUDIO = {0.04f, 0.5f, 0.08f}, TRACKER = {0.08f, 0.7f, 0.18f};

#define STEP_HEIGHT 0.06f
#define DEEPEST_CROUCH 0.05f
#define LONE_STRAIN 2.5f /* times as far: a foot cannot catch up while the other is in the air */
#define LEAP 0.7f        /* in one pose, which makes it the start of another take */
#define MOST_ANKLE_TWIST 1.0f /* radians */
/* Seconds. */
#define SETTLING 0.1f
#define SHORTEST_STEP 0.17f
#define SINKING 0.25f
#define CATCHING_UP 0.06f

static const planter_limits *limits_of(const planter *self) {
    return self->is_rough ? &TRACKER : &STUDIO;
}

/* The floor comes up at once to a foot that sinks, and goes down slowly through a jump. */
static void follow_floor(planter *self, float lowest, float seconds) {
    bool stands = self->feet[0].is_down || self->feet[1].is_down;
    float time_constant = lowest + self->lift < 0 ? 0.08f : stands ? 0.15f : 1.5f;
    if (self->finds_floor)
        self->lift -=
            (lowest + self->lift) * (self->has_begun ? share_after(seconds, time_constant) : 1);
}

static void judge_contact(const planter *self, held_foot *foot, const vec3 points[2], float height,
                          float seconds) {
    float leg = self->model->leg_length, speed = INFINITY;
    for (int end = 0; end < 2; end++) {
        vec3 velocity = vec3_scale(vec3_sub(points[end], foot->points[end]), 1 / seconds);
        foot->velocities[end] = vec3_lerp(foot->velocities[end], velocity,
                                          share_after(seconds, self->is_rough ? 0.05f : 0.02f));
        foot->points[end] = points[end];
        speed = fminf(speed, vec3_length(foot->velocities[end]) / leg);
    }
    const planter_limits *limits = limits_of(self);
    bool is_alone = !self->is_rough && !self->feet[foot == self->feet].is_down;
    if (foot->is_down)
        foot->is_down =
            height < 1.5f * limits->low * leg && speed < 2.5f * limits->slow &&
            vec3_length(foot->offset) < limits->farthest * leg * (is_alone ? LONE_STRAIN : 1);
    else
        foot->is_down =
            height < limits->low * leg && speed < limits->slow && foot->seconds_up >= SHORTEST_STEP;
    foot->seconds_up = foot->is_down ? 0 : foot->seconds_up + seconds;
    foot->settled = clampf(foot->settled + (foot->is_down ? seconds : -seconds) / SETTLING, 0, 1);
    if (!self->has_begun)
        foot->settled = foot->is_down;
}

/* A foot that is flat keeps its heading. A tracker's is made flat. */
static void hold_sole(const planter *self, held_foot *foot, const foot_shape *shape,
                      foot_pose *pose) {
    float heading = foot_heading(pose), heights[2];
    foot_heights(shape, pose, heights);
    bool is_flat = self->is_rough || fabsf(heights[0] - heights[1]) < 0.04f * shape->length;
    float twist = remainderf(foot->heading - heading, 2 * PI_F), ease = smoothstep(foot->settled);
    float most = MOST_ANKLE_TWIST * (self->is_rough ? 1 : 0.2f) * (foot->is_down ? 1 : ease);
    /* Trackers point a swinging foot down, and its toes would drag. */
    float low = 0.85f * (1 - smoothstep(pose->ankle.y / (0.3f * shape->length) - 0.7f));
    twist = self->has_begun ? clampf(is_flat ? twist : 0.8f * twist, -most, most) : 0;
    foot->heading = heading + twist;
    pose->sole = quat_mul(turn_about_y(twist), pose->sole);
    if (self->is_rough)
        pose->sole = quat_slerp(pose->sole, turn_about_y(foot->heading),
                                fmaxf(ease, low) * foot_flatness(pose));
}

/* A tracker's foot is on the floor or well clear of it. */
static float height_of_step(planter *self, size_t side, const foot_pose *pose, float height) {
    const foot_shape *shape = &self->model->of[side];
    held_foot *foot = &self->feet[side];
    float way = vec3_length(foot->offset), aloft = 1 - smoothstep(foot->settled);
    if (self->feet[1 - side].is_down)
        way += SHORTEST_STEP * hypotf(foot->velocities[0].x, foot->velocities[0].z);
    if (!foot->is_down)
        foot->step = fminf(way, STEP_HEIGHT * shape->length) +
                     fmaxf(height - foot_tip_height(shape, pose), 0);
    float least = foot->step * (foot->is_down ? aloft : fminf(1, 2 * (1 - foot->settled)));
    return fmaxf(height * aloft, least);
}

static foot_pose hold_foot(planter *self, size_t side, foot_pose pose, float seconds) {
    const foot_shape *shape = &self->model->of[side];
    held_foot *foot = &self->feet[side];
    judge_contact(self, foot, (const vec3[]){pose.ankle, foot_ball(shape, &pose)},
                  foot_height(shape, &pose) + self->lift, seconds);
    pose.knee.y += self->lift;
    pose.ankle.y += self->lift;
    hold_sole(self, foot, shape, &pose);

    float heights[2], contacts[2];
    foot_heights(shape, &pose, heights);
    contacts[1] = !self->is_rough && heights[1] < heights[0] + 0.03f * shape->length;
    contacts[0] = 1 - contacts[1];
    vec3 placed[2] = {pose.ankle, foot_ball(shape, &pose)}, slides[2];
    for (int end = 0; end < 2; end++) {
        slides[end] = vec3_scale(vec3_sub(placed[end], foot->placed[end]), contacts[end]);
        foot->placed[end] = placed[end];
    }
    /* A foot is let go gradually, so that a tracker's is lifted first. */
    float grip = foot->is_down ? 1 : smoothstep(foot->settled);
    if (self->has_begun)
        foot->offset =
            vec3_add(foot->offset, vec3_scale(foot_counter_slide(contacts, slides), grip));
    foot->offset = vec3_scale(foot->offset, 1 - (1 - grip) * share_after(seconds, CATCHING_UP));

    pose.ankle = vec3_add(pose.ankle, foot->offset);
    float height = fminf(heights[0], heights[1]);
    if (self->is_rough) {
        pose.ankle.y += height_of_step(self, side, &pose, height) - height;
    } else {
        /* A studio's foot is nearly right, and its knee would show any jolt. */
        foot->sink += ((foot->is_down ? height : 0) - foot->sink) * share_after(seconds, SINKING);
        pose.ankle.y -= foot->sink;
    }
    return pose;
}

void planter_apply(planter *self, float seconds, vec3 *translations, quat *rotations) {
    const foot_rig *model = self->model;
    if (!model->skeleton)
        return;
    foot_pose poses[FOOT_COUNT], goals[FOOT_COUNT];
    float lowest = INFINITY, shortfall = 0, leap = INFINITY;
    for (size_t side = 0; side < FOOT_COUNT; side++) {
        poses[side] = feet_locate(model, side, translations, rotations);
        if (!vec3_is_finite(poses[side].ankle))
            return;
        lowest = fminf(lowest, foot_height(&model->of[side], &poses[side]));
        leap = fminf(leap, vec3_distance(poses[side].ankle, self->feet[side].points[0]));
    }
    if (!self->has_begun || leap > LEAP * model->leg_length) {
        *self = (planter){model, self->is_rough, self->finds_floor};
        for (size_t side = 0; side < FOOT_COUNT; side++)
            self->feet[side] = (held_foot){
                .seconds_up = SHORTEST_STEP,
                .points = {poses[side].ankle, foot_ball(&model->of[side], &poses[side])}};
    }
    float drop =
        self->support * fmaxf(lowest + self->lift - limits_of(self)->low * model->leg_length, 0);
    for (size_t side = 0; side < FOOT_COUNT; side++)
        poses[side].ankle.y -= drop;
    follow_floor(self, lowest - drop, seconds);
    for (size_t side = 0; side < FOOT_COUNT; side++) {
        goals[side] = hold_foot(self, side, poses[side], seconds);
        poses[side].hip.y += self->lift;
        poses[side].ankle.y += self->lift;
        shortfall =
            fmaxf(shortfall, self->feet[side].settled *
                                 foot_shortfall(&model->of[side], &poses[side], goals[side].ankle));
    }
    shortfall = fminf(shortfall, DEEPEST_CROUCH * model->leg_length);
    float time_constant = shortfall < self->crouch ? 0.2f : self->is_rough ? 0.01f : 0.06f;
    self->crouch += (shortfall - self->crouch) * share_after(seconds, time_constant);
    feet_move_body(model, (vec3){0, self->lift - self->crouch, 0}, translations, rotations);
    for (size_t side = 0; side < FOOT_COUNT; side++)
        feet_place(model, side, &goals[side], 0, !self->is_rough, translations, rotations);
    self->has_begun = true;
}
