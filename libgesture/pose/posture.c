#include "libgesture/pose/posture.h"

#include "common/memory.h"

vec3 stand_up(vec3 p, up_axis up) {
    switch (up) {
    case UP_MINUS_Y:
        return (vec3){p.x, -p.y, -p.z};
    case UP_X:
        return (vec3){-p.y, p.x, p.z};
    case UP_MINUS_X:
        return (vec3){p.y, -p.x, p.z};
    case UP_Z:
        return (vec3){p.x, p.z, -p.y};
    case UP_MINUS_Z:
        return (vec3){p.x, -p.z, p.y};
    default:
        return p;
    }
}

bool body_has_torso(const body *self) {
    bool shoulders = body_has(self, ROLE_LEFT_SHOULDER) && body_has(self, ROLE_RIGHT_SHOULDER);
    bool hips = body_has(self, ROLE_LEFT_HIP) && body_has(self, ROLE_RIGHT_HIP);
    return shoulders || hips;
}

bool body_is_headset(const body *self, size_t joints[3]) {
    role left = body_has(self, ROLE_LEFT_HAND) ? ROLE_LEFT_HAND : ROLE_LEFT_WRIST;
    const role wanted[] = {ROLE_HEAD, left, role_mirror(left)};
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        if (!body_has(self, wanted[i]))
            return false;
        joints[i] = (size_t)self->joint_of_role[wanted[i]];
    }
    return !body_has_torso(self);
}

bool find_pair(const body *self, const float *frame, role first, role second, vec3 pair[2]) {
    if (second == ROLE_NONE || !body_has(self, first) || !body_has(self, second))
        return false;
    pair[0] = joint_at(frame, (size_t)self->joint_of_role[first]);
    pair[1] = joint_at(frame, (size_t)self->joint_of_role[second]);
    return !isnan(pair[0].x) && !isnan(pair[1].x);
}

bool shows_only_upper_body(const body *self, const float *frame) {
    vec3 pair[2];
    return find_pair(self, frame, ROLE_LEFT_SHOULDER, ROLE_RIGHT_SHOULDER, pair) &&
           !find_pair(self, frame, ROLE_LEFT_HIP, ROLE_RIGHT_HIP, pair);
}

/* From one joint to another, or zero unless both are there. */
static vec3 between(const body *self, const float *frame, role from, role to) {
    vec3 pair[2];
    return find_pair(self, frame, from, to, pair) ? vec3_sub(pair[1], pair[0]) : (vec3){0, 0, 0};
}

vec3 rightward(const body *self, const float *frame) {
    vec3 across = vec3_add(between(self, frame, ROLE_LEFT_HIP, ROLE_RIGHT_HIP),
                           between(self, frame, ROLE_LEFT_SHOULDER, ROLE_RIGHT_SHOULDER));
    size_t headset[3];
    if (self->upright)
        across = fit_rest_pose(self, frame, UP_Y).right;
    else if (body_is_headset(self, headset))
        across = vec3_sub(joint_at(frame, headset[2]), joint_at(frame, headset[1]));
    return (vec3){across.x, 0, across.z};
}

rest_fit fit_rest_pose(const body *self, const float *frame, up_axis up) {
    rest_fit fit = {.right = {1, 0, 0}, .size = 1};
    float count = 0;
    for (size_t joint = 0; joint < self->joint_count; joint++) {
        if (isnan(frame[3 * joint]))
            continue;
        fit.centre = vec3_add(fit.centre, stand_up(joint_at(frame, joint), up));
        fit.rest_centre = vec3_add(fit.rest_centre, self->rest[joint]);
        count++;
    }
    fit.centre = vec3_scale(fit.centre, 1 / count);
    fit.rest_centre = vec3_scale(fit.rest_centre, 1 / count);

    float cosine = 0, sine = 0, height = 0, spread = 0, rest_spread = 0;
    for (size_t joint = 0; joint < self->joint_count; joint++) {
        if (isnan(frame[3 * joint]))
            continue;
        vec3 seen = vec3_sub(stand_up(joint_at(frame, joint), up), fit.centre);
        vec3 rest = vec3_sub(self->rest[joint], fit.rest_centre);
        cosine += seen.x * rest.x + seen.z * rest.z;
        sine += seen.z * rest.x - seen.x * rest.z;
        height += seen.y * rest.y;
        spread += vec3_dot(seen, seen);
        rest_spread += vec3_dot(rest, rest);
    }
    float level = hypotf(cosine, sine);
    if (level > 0)
        fit.right = (vec3){cosine / level, 0, sine / level};
    if (spread > 0 && rest_spread > 0) {
        fit.size = sqrtf(spread / rest_spread);
        fit.quality = (height + level) / (fit.size * rest_spread);
    }
    return fit;
}

vec3 rest_fit_offset(const rest_fit *fit, vec3 offset) {
    vec3 turned = {offset.x * fit->right.x - offset.z * fit->right.z, offset.y,
                   offset.x * fit->right.z + offset.z * fit->right.x};
    return vec3_scale(turned, fit->size);
}

/* Joints that keep their order from the ground up, whatever the arms do. */
static const struct {
    role which;
    float height;
} standing[] = {
    {ROLE_LEFT_ANKLE, 0.05f},    {ROLE_RIGHT_ANKLE, 0.05f},    {ROLE_LEFT_KNEE, 0.28f},
    {ROLE_RIGHT_KNEE, 0.28f},    {ROLE_LEFT_HIP, 0.52f},       {ROLE_RIGHT_HIP, 0.52f},
    {ROLE_HIPS, 0.55f},          {ROLE_SPINE, 0.63f},          {ROLE_CHEST, 0.73f},
    {ROLE_LEFT_SHOULDER, 0.81f}, {ROLE_RIGHT_SHOULDER, 0.81f}, {ROLE_NECK, 0.86f},
    {ROLE_HEAD, 0.94f},
};

/* The direction in which those joints rise, or zero when those that are tracked are all level. */
static vec3 rising_direction(const body *self, const float *frame) {
    vec3 direction = {0, 0, 0};
    for (size_t a = 0; a < COUNT_OF(standing); a++) {
        int low = self->joint_of_role[standing[a].which];
        if (low < 0 || isnan(frame[3 * (size_t)low]))
            continue;
        for (size_t b = a + 1; b < COUNT_OF(standing); b++) {
            int high = self->joint_of_role[standing[b].which];
            if (high < 0 || isnan(frame[3 * (size_t)high]))
                continue;
            vec3 step = vec3_sub(joint_at(frame, (size_t)high), joint_at(frame, (size_t)low));
            direction =
                vec3_add(direction, vec3_scale(step, standing[b].height - standing[a].height));
        }
    }
    return vec3_normalize(direction);
}

void vote_for_up(const body *self, const float *frame, float votes[UP_AXIS_COUNT]) {
    vec3 rising = rising_direction(self, frame);
    /* A face is about as far in front of the shoulders as above them, so Y gets the doubt. */
    if (shows_only_upper_body(self, frame))
        rising.y *= 2;
    bool by_anatomy = vec3_dot(rising, rising) > 0;
    for (up_axis up = UP_Y; up < UP_AXIS_COUNT; up++) {
        if (by_anatomy)
            votes[up] += stand_up(rising, up).y;
        else if (self->upright)
            votes[up] += fit_rest_pose(self, frame, up).quality;
        else if (up == self->usual_up)
            votes[up] += 1e-3f;
    }
}

up_axis most_voted_up(const float votes[UP_AXIS_COUNT]) {
    up_axis best = UP_Y;
    for (up_axis up = UP_Y; up < UP_AXIS_COUNT; up++)
        if (votes[up] > votes[best])
            best = up;
    return best;
}
