#include "libmocap/avatar/cues.h"

/* Points that are not joints. BASE is what arms hang from. */
enum { ORIGIN = ROLE_COUNT, PELVIS, SHOULDERS, TOP, BASE, POINT_COUNT };

typedef enum cue_kind { OFFSET, VELOCITY, HEIGHT, RISE, CURL } cue_kind;

// clang-format off
static const struct {
    int section, from, to;
    cue_kind kind;
    float weight;
} CUES[CUE_COUNT] = {
    {WHOLE_BODY, ORIGIN, TOP, VELOCITY, 3},
    {WHOLE_BODY, ORIGIN, TOP, HEIGHT, 2},
    {MOCAP_SECTION_LEGS, PELVIS, ROLE_LEFT_KNEE, OFFSET, 2},
    {MOCAP_SECTION_LEGS, PELVIS, ROLE_RIGHT_KNEE, OFFSET, 2},
    {MOCAP_SECTION_LEGS, PELVIS, ROLE_LEFT_ANKLE, OFFSET, 2},
    {MOCAP_SECTION_LEGS, PELVIS, ROLE_RIGHT_ANKLE, OFFSET, 2},
    {MOCAP_SECTION_ABDOMEN, PELVIS, SHOULDERS, OFFSET, 2},
    {MOCAP_SECTION_ABDOMEN, ROLE_RIGHT_SHOULDER, ROLE_LEFT_SHOULDER, VELOCITY, 1.5f},
    {MOCAP_SECTION_ABDOMEN, PELVIS, SHOULDERS, VELOCITY, 1.5f},
    {MOCAP_SECTION_HEAD, SHOULDERS, ROLE_HEAD, OFFSET, 1},
    {MOCAP_SECTION_LEFT_ARM, BASE, ROLE_LEFT_ELBOW, OFFSET, 0.5f},
    {MOCAP_SECTION_LEFT_ARM, BASE, ROLE_LEFT_WRIST, OFFSET, 0.5f},
    {MOCAP_SECTION_LEFT_ARM, BASE, ROLE_LEFT_WRIST, VELOCITY, 0.3f},
    {MOCAP_SECTION_RIGHT_ARM, BASE, ROLE_RIGHT_ELBOW, OFFSET, 0.5f},
    {MOCAP_SECTION_RIGHT_ARM, BASE, ROLE_RIGHT_WRIST, OFFSET, 0.5f},
    {MOCAP_SECTION_RIGHT_ARM, BASE, ROLE_RIGHT_WRIST, VELOCITY, 0.3f},
    /* A raised leg lifts and tucks the pelvis, and tilts the shoulders. */
    {KICKS, ORIGIN, PELVIS, RISE, 4},
    {KICKS, PELVIS, ROLE_SPINE, CURL, 4},
    {KICKS, ROLE_RIGHT_SHOULDER, ROLE_LEFT_SHOULDER, OFFSET, 5},
};
// clang-format on

#define VELOCITY_SECONDS 0.25f /* a velocity counts as the way that it covers in this time */
#define BOB_GAIN 2.0f          /* the body's rise and fall tells most about its feet */
#define LONGEST_CUE 2.8f       /* short of the half turn, where rotations wrap around */
#define USUAL_HEIGHT 1.4f
#define CURL_GAIN 3.0f    /* forward, where a kick tucks the pelvis under */
#define CURL_NOISE 0.005f /* metres of noise at which so short a bone counts half */
#define USUAL_SECONDS 2.0f

int cue_section(size_t cue) {
    return CUES[cue].section;
}

float cue_weight(size_t cue, int section, float noise) {
    float weight = CUES[cue].weight;
    if (CUES[cue].kind == CURL)
        weight /= hypotf(1, noise / CURL_NOISE);
    /* Legs are what most often goes out of sight, so the search that fills in does without them. */
    if (section >= WHOLE_BODY && CUES[cue].section == MOCAP_SECTION_LEGS)
        return 0;
    if (section == KICKS)
        return weight * weight;
    if (section == WHOLE_BODY)
        return CUES[cue].section == KICKS ? 0 : weight;
    if (CUES[cue].section == WHOLE_BODY && CUES[cue].kind == VELOCITY)
        return weight * (section <= MOCAP_SECTION_ABDOMEN ? 0.4f : 0.05f);
    return CUES[cue].section == section ? weight : 0;
}

static vec3 ahead_of(const stance *pose, role left) {
    vec3 across = vec3_sub(pose->at[left], pose->at[role_mirror(left)]);
    return (vec3){-across.z, 0, across.x};
}

void heading_filter_advance(heading_filter *self, const stance *pose, float seconds) {
    const float firm_length = 0.25f, fastest_turn = 12;
    vec3 top = stance_top(pose), ahead = ahead_of(pose, ROLE_LEFT_SHOULDER);
    float settling = 0.08f;
    if (!vec3_is_finite(ahead)) {
        /* Hands are mostly to their own sides and in front, and people mostly go forward. */
        vec3 hands = vec3_lerp(pose->at[ROLE_LEFT_WRIST], pose->at[ROLE_RIGHT_WRIST], 0.5f);
        vec3 travel = vec3_scale(vec3_sub(top, self->top), VELOCITY_SECONDS / seconds);
        ahead = vec3_add(ahead_of(pose, ROLE_LEFT_WRIST), vec3_sub(hands, top));
        if (self->is_set && vec3_is_finite(travel))
            ahead = vec3_add(ahead, travel);
        settling = 0.2f;
    }
    self->top = top;
    if (!vec3_is_finite(ahead))
        return;
    float turn = remainderf(atan2f(ahead.x, ahead.z) - self->angle, 2 * PI_F);
    float firmness = fminf(1, hypotf(ahead.x, ahead.z) / firm_length);
    if (self->is_set)
        turn = clampf(turn * firmness * (1 - expf(-seconds / settling)), -fastest_turn * seconds,
                      fastest_turn * seconds);
    self->angle = remainderf(self->angle + turn, 2 * PI_F);
    self->is_set = true;
}

static quat as_rotation(vec3 v) {
    if (!vec3_is_finite(v))
        return (quat){NAN, NAN, NAN, NAN};
    return quat_from_axis_angle(vec3_normalize(v), fminf(vec3_length(v), LONGEST_CUE));
}

/* Rigs and trackers each put the pelvis and the spine somewhere else, so only changes count. */
static vec3 less_usual(cue_reader *self, size_t cue, vec3 value) {
    if (!vec3_is_finite(value))
        return value;
    float share = self->has_usual[cue] ? 1 / (USUAL_SECONDS * (float)CUE_RATE) : 1;
    self->usual[cue] = vec3_lerp(self->usual[cue], value, share);
    self->has_usual[cue] = true;
    return vec3_sub(value, self->usual[cue]);
}

void cue_reader_next(cue_reader *self, const stance *pose, quat cues[CUE_COUNT]) {
    vec3 points[POINT_COUNT] = {
        [PELVIS] = stance_pelvis(pose), stance_shoulders(pose), stance_top(pose)};
    points[BASE] = vec3_is_finite(points[SHOULDERS]) ? points[SHOULDERS] : points[TOP];
    for (role which = 0; which < ROLE_COUNT; which++)
        points[which] = pose->at[which];
    heading_filter_advance(&self->heading, pose, (float)(1 / CUE_RATE));
    quat unturn = turn_about_y(-self->heading.angle);
    for (size_t cue = 0; cue < CUE_COUNT; cue++) {
        vec3 offset = vec3_sub(points[CUES[cue].to], points[CUES[cue].from]), value = offset;
        if (CUES[cue].kind == VELOCITY) {
            value =
                vec3_scale(vec3_sub(offset, self->has_previous ? self->previous[cue] : VEC3_NAN),
                           VELOCITY_SECONDS * (float)CUE_RATE);
            value.y *= CUES[cue].from == ORIGIN ? BOB_GAIN : 1;
        } else if (CUES[cue].kind == HEIGHT) {
            value = (vec3){0, offset.y - USUAL_HEIGHT, 0};
        } else if (CUES[cue].kind == RISE) {
            value = (vec3){0, offset.y, 0};
        } else if (CUES[cue].kind == CURL) {
            value = vec3_sub(vec3_normalize(offset),
                             vec3_normalize(vec3_sub(points[SHOULDERS], points[PELVIS])));
        }
        self->previous[cue] = offset;
        value = quat_rotate(unturn, value);
        value.z *= CUES[cue].kind == CURL ? CURL_GAIN : 1;
        cues[cue] = as_rotation(CUES[cue].kind >= RISE ? less_usual(self, cue, value) : value);
    }
    self->has_previous = true;
}
