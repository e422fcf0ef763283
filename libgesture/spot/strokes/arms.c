#include "libgesture/spot/strokes/arms.h"

#include "common/memory.h"

/* An adult's, in arm lengths. */
static const float SHOULDER_WIDTH = 0.65f;
static const vec3 HANGING = {0, -1, 0};
/* How much of the way to each frame's own value these move. Facing is slow, so that a twist of the
 * trunk adds to a stroke. */
static const float SIZE_RATE = 0.01f, FACING_RATE = 0.04f, SMOOTHING_RATE = 0.5f;
/* No wrist goes further in a frame, so the rest of such a step is a tracker's jump. */
static const float LONGEST_STEP = 0.25f;
/* What someone who stays in place may do: rise or sink, travel, and twist in radians. */
static const float MOST_HEAVE = 0.45f, FREE_TRAVEL = 0.4f, FREE_TURN = 0.6f;
/* Unrest for each arm length or radian beyond that. */
static const float UNREST_SLOPE = 2;

/* In frames. */
enum { LONGEST_BLUR = 8, SETTLING = 3, HEAVE_SPAN = 60, TRAVEL_SPAN = 24 };

static vec3 joint_of(const body *shape, const float *frame, role which) {
    return joint_at(frame, (size_t)shape->joint_of_role[which]);
}

bool arms_can_follow(const body *shape) {
    for (int side = 0; side < ARM_COUNT; side++)
        for (role left = ROLE_LEFT_SHOULDER; left <= ROLE_LEFT_WRIST; left++)
            if (!body_has(shape, on_side(left, side)))
                return false;
    return true;
}

static float measure_size(const body *shape, const float *frame, const bool *is_seen, float width) {
    float measured = width, standard = SHOULDER_WIDTH;
    for (int side = 0; side < ARM_COUNT; side++) {
        role shoulder = on_side(ROLE_LEFT_SHOULDER, side), elbow = on_side(ROLE_LEFT_ELBOW, side);
        role wrist = on_side(ROLE_LEFT_WRIST, side);
        if (!is_seen[elbow] || !is_seen[wrist])
            continue;
        vec3 middle = joint_of(shape, frame, elbow);
        measured += vec3_distance(joint_of(shape, frame, shoulder), middle) +
                    vec3_distance(middle, joint_of(shape, frame, wrist));
        standard++;
    }
    return fmaxf(measured / standard, 1e-12f);
}

static void follow_trunk(arms *self, const body *shape, const float *frame, const bool *is_seen) {
    vec3 left = joint_of(shape, frame, ROLE_LEFT_SHOULDER);
    vec3 right = joint_of(shape, frame, ROLE_RIGHT_SHOULDER);
    vec3 across = vec3_sub(right, left);
    body_placement *place = &self->place;
    float first_rate = 1 / (float)self->frames;
    float size = measure_size(shape, frame, is_seen, vec3_length(across));
    place->size += (size - place->size) * fmaxf(SIZE_RATE, first_rate);

    float facing = atan2f(place->right.z, place->right.x);
    self->turning = remainderf(atan2f(across.z, across.x) - facing, 2 * PI_F);
    float turn = self->turning * fmaxf(FACING_RATE, first_rate);
    place->right = (vec3){cosf(facing + turn), 0, sinf(facing + turn)};
    self->turning -= turn;
    self->centres[self->frames % ARMS_MEMORY] = vec3_lerp(left, right, 0.5f);
}

bool arms_has_lost(const arms *self, int side) {
    return self->sides[side].settled == 0;
}

static void follow_wrist(arms *self, int side, const vec3 *seen) {
    arm_path *arm = &self->sides[side];
    vec3 before = arms_wrist(self, side, self->frames - 1);
    vec3 *now = &arm->wrists[self->frames % ARMS_MEMORY];
    if (!seen) {
        arm->unseen = MIN(arm->unseen + 1, LONGEST_BLUR + 1);
        if (arm->unseen > LONGEST_BLUR)
            arm->settled = 0;
        *now = arms_has_lost(self, side) ? HANGING : before;
        return;
    }
    if (arm->settled < SETTLING) { /* coming into view is no movement */
        arm->settled++;
        arm->step = (vec3){0, 0, 0};
        *now = *seen;
    } else {
        vec3 step = vec3_sub(*seen, arm->measured);
        float longest = LONGEST_STEP * (float)(arm->unseen + 1);
        step = vec3_scale(step, longest / fmaxf(vec3_length(step), longest));
        arm->step = vec3_lerp(arm->step, step, SMOOTHING_RATE);
        *now = vec3_lerp(before, *seen, SMOOTHING_RATE);
    }
    arm->measured = *seen;
    arm->unseen = 0;
}

void arms_push(arms *self, const body *shape, const float *frame, const bool is_seen[ROLE_COUNT]) {
    self->frames++;
    follow_trunk(self, shape, frame, is_seen);
    for (int side = 0; side < ARM_COUNT; side++) {
        role tip = on_side(ROLE_LEFT_WRIST, side);
        if (!is_seen[tip] && is_seen[on_side(ROLE_LEFT_HAND, side)])
            tip = on_side(ROLE_LEFT_HAND, side);
        vec3 shoulder = joint_of(shape, frame, on_side(ROLE_LEFT_SHOULDER, side));
        vec3 wrist = body_turn(&self->place, vec3_sub(joint_of(shape, frame, tip), shoulder));
        follow_wrist(self, side, is_seen[tip] ? &wrist : NULL);
    }
}

static vec3 centre_before(const arms *self, int frames) {
    return self->centres[MAX(self->frames - frames, 1) % ARMS_MEMORY];
}

float arms_unrest(const arms *self) {
    float lowest = INFINITY, highest = -INFINITY;
    for (int age = 0; age < HEAVE_SPAN; age++) {
        lowest = fminf(lowest, centre_before(self, age).y);
        highest = fmaxf(highest, centre_before(self, age).y);
    }
    if (highest - lowest > MOST_HEAVE * self->place.size)
        return INFINITY;
    float travel =
        vec3_distance(centre_before(self, 0), centre_before(self, TRAVEL_SPAN)) / self->place.size;
    return 1 + UNREST_SLOPE *
                   (fmaxf(travel - FREE_TRAVEL, 0) + fmaxf(fabsf(self->turning) - FREE_TURN, 0));
}
