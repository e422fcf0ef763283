#include "libmocap/body/trail.h"

#include "common/error.h"
#include "common/math/solve.h"
#include "common/memory.h"
#include "common/strings.h"
#include "libmocap/clip/axes.h"

#include <string.h>

enum { FRAMES_SAMPLED = 64, FITTING_ROUNDS = 6, MOST_FRAMES_FITTED = 4096 };
#define MOST_STUDIO_STRETCH 0.003f /* of a bone's length, from one sampled frame to the next */
#define STILL_SPEED 0.4f           /* legs a second */
#define WALKING_SPEED 2.0f

/* Slopes, which are nearly radians. */
#define USUAL_LEAN 0.05f /* of a person who stands, from the true vertical */
#define MOST_TILT 0.6f
#define MOST_DISAGREEMENT 0.17f /* between the floor and the body, unless it is a stair */
#define LEAST_TILT 0.02f

const role CONTACT_ROLES[CONTACT_COUNT] = {ROLE_LEFT_ANKLE, ROLE_LEFT_FOOT, ROLE_RIGHT_ANKLE,
                                           ROLE_RIGHT_FOOT};

static bool bones_stretch(const mocap_clip *points) {
    static const role bones[] = {ROLE_LEFT_SHOULDER,  ROLE_LEFT_HIP,  ROLE_LEFT_KNEE,
                                 ROLE_RIGHT_SHOULDER, ROLE_RIGHT_HIP, ROLE_RIGHT_KNEE};
    role_joints joints = role_joints_of(points);
    float change = 0, length = 0, last[COUNT_OF(bones)] = {0};
    size_t step = points->frame_count / FRAMES_SAMPLED + 1;
    for (size_t frame = 0; frame < points->frame_count; frame += step) {
        stance pose = stance_of(&joints, clip_frame_positions(points, frame));
        for (size_t i = 0; i < COUNT_OF(bones); i++) {
            float now = vec3_distance(pose.at[bones[i]], pose.at[bones[i] + 1]);
            if (now > 0 && last[i] > 0) {
                change += fabsf(now - last[i]);
                length += now;
            }
            last[i] = now > 0 ? now : last[i];
        }
    }
    return !(change < MOST_STUDIO_STRETCH * length);
}

bool clip_is_rough(const mocap_clip *clip) {
    const char *scheme = clip->scheme;
    if (clip->kind == MOCAP_SKELETON) {
        /* Only a skeleton that was fitted to points has these. */
        for (size_t joint = 0; joint < clip->joint_count; joint++)
            if (text_ends_with(clip->joint_names[joint], "_link") &&
                vec3_length(clip->offsets[joint]) == 0)
                return true;
        return false;
    }
    /* Markers on the skin stretch, though they are exact. These two trackers' bones never do. */
    if (strcmp(scheme, "plug-in-gait") == 0 || strcmp(scheme, "qualisys") == 0)
        return false;
    return strcmp(scheme, "azure-kinect") == 0 || strcmp(scheme, "nite") == 0 ||
           bones_stretch(clip);
}

airbend_status trail_create(trail *self, const mocap_clip *clip, bool is_rough,
                            airbend_error *error) {
    *self = (trail){alloc_array(clip->frame_count, sizeof *self->frames), clip->frame_count,
                    series_rate(clip->fps), is_rough, clip->kind == MOCAP_SKELETON};
    return self->frames ? AIRBEND_OK : fail_memory(error);
}

void trail_set(trail *self, size_t frame, const stance *pose, quat upright, float leg_length) {
    trail_frame *to = &self->frames[frame];
    float scale = 1 / leg_length;
    for (size_t point = 0; point < CONTACT_COUNT; point++) {
        vec3 at = pose->at[CONTACT_ROLES[point]];
        at = vec3_is_finite(at) ? at : pose->at[CONTACT_ROLES[point ^ 1]];
        to->points[point] = vec3_scale(quat_rotate(upright, at), scale);
    }
    for (size_t side = 0; side < FOOT_COUNT; side++)
        to->knees[side] =
            vec3_scale(quat_rotate(upright, pose->at[CONTACT_ROLES[2 * side] - 1]), scale);
    to->pelvis = vec3_scale(quat_rotate(upright, stance_pelvis(pose)), scale);
    to->shoulders = vec3_scale(quat_rotate(upright, stance_shoulders(pose)), scale);
}

airbend_status trail_of_clip(trail *self, const mocap_clip *clip, mocap_axis up_axis,
                             float leg_length, airbend_error *error) {
    TRY(trail_create(self, clip, clip_is_rough(clip), error));
    quat upright = turn_between_axes(up_axis, MOCAP_AXIS_Y);
    for (size_t frame = 0; frame < clip->frame_count; frame++) {
        stance pose;
        clip_locate_roles(clip, frame, pose.at, NULL);
        trail_set(self, frame, &pose, upright, leg_length);
    }
    return AIRBEND_OK;
}

bool trail_is_whole(const trail *self) {
    for (const trail_frame *at = self->frames; at < self->frames + self->count; at++) {
        float size = vec3_length(at->pelvis);
        for (size_t point = 0; point < CONTACT_COUNT; point++)
            size += vec3_length(at->points[point]);
        if (!isfinite(size))
            return false;
    }
    return true;
}

vec3 trail_velocity(const trail *self, size_t frame, size_t point, float seconds) {
    size_t reach = frames_in(seconds, self->fps);
    size_t before = frame - MIN(frame, reach), after = MIN(frame + reach, self->count - 1);
    vec3 moved = vec3_sub(self->frames[after].points[point], self->frames[before].points[point]);
    return vec3_scale(moved, self->fps / (float)MAX(after - before, 1));
}

/* Up is kept as (x, 1, z), so that a point's height is its dot product with it. */
static float slope_between(vec3 first, vec3 second) {
    return hypotf(first.x - second.x, first.z - second.z);
}

/* Over time, a person who stands or walks keeps their weight above their feet. NaN if they do
 * neither for a while. */
static vec3 mean_vertical(const trail *self) {
    vec3 sum = {0, 0, 0};
    size_t reach = frames_in(0.25f, self->fps);
    for (size_t frame = 0; frame < self->count; frame++) {
        const trail_frame *at = &self->frames[frame];
        size_t before = frame - MIN(frame, reach), after = MIN(frame + reach, self->count - 1);
        float moved = vec3_distance(self->frames[before].pelvis, self->frames[after].pelvis);
        vec3 ankles = vec3_lerp(at->points[0], at->points[2], 0.5f);
        vec3 toes = vec3_lerp(at->points[1], at->points[3], 0.5f);
        vec3 legs = vec3_sub(at->pelvis, vec3_lerp(ankles, toes, self->is_rough ? 0 : 0.4f));
        vec3 trunk = vec3_sub(at->shoulders, at->pelvis);
        vec3 line = vec3_normalize(vec3_add(legs, vec3_scale(trunk, 0.5f)));
        bool stands = vec3_length(legs) > 0.85f &&
                      vec3_dot(vec3_normalize(legs), vec3_normalize(trunk)) > 0.94f;
        /* Whoever speeds up or turns leans into it. */
        vec3 middle = vec3_lerp(self->frames[before].pelvis, self->frames[after].pelvis, 0.5f);
        stands &= slope_between(middle, at->pelvis) < 0.05f;
        if (stands && line.y > cosf(MOST_TILT) &&
            moved * self->fps <= WALKING_SPEED * (float)(after - before))
            sum = vec3_add(sum, line);
    }
    return sum.y > 0.15f * (float)self->count ? vec3_scale(sum, 1 / sum.y) : VEC3_NAN;
}

/* One round of a robust fit of a plane to the feet at rest, drawn toward the body's vertical. A
 * second at one spot counts as one measurement. *level is NaN at first. */
static vec3 fit_floor(const trail *self, vec3 body, vec3 up, float *level) {
    double scatter = self->is_rough ? 0.025 : 0.012, prior = 1 / (USUAL_LEAN * USUAL_LEAN);
    double matrix[3][3] = {{prior}, {0, prior}, {0, 0, 1e-6}};
    double vector[3] = {prior * body.x, prior * body.z, 0};
    size_t step = self->count / MOST_FRAMES_FITTED + 1;
    float seconds = self->is_rough ? 0.1f : 0.03f;
    vec3 origin = self->frames[0].pelvis;
    origin = vec3_is_finite(origin) ? origin : (vec3){0, 0, 0};
    for (size_t frame = 0; frame < self->count; frame += step)
        /* A studio's toes are down in every stance, and a tracker's ankles are its steadiest. */
        for (size_t point = !self->is_rough; point < CONTACT_COUNT; point += 2) {
            const vec3 *points = self->frames[frame].points;
            vec3 at = vec3_sub(points[point], origin);
            if (!(vec3_dot(vec3_sub(points[point], points[point ^ 2]), up) < 0.12f &&
                  vec3_length(trail_velocity(self, frame, point, seconds)) < STILL_SPEED))
                continue;
            double miss = isnan(*level) ? 0 : (vec3_dot(at, up) - *level) / (2 * scatter);
            double weight = (double)step / self->fps / (scatter * scatter * (1 + miss * miss));
            const double terms[3] = {at.x, at.z, -1};
            for (int row = 0; row < 3; row++) {
                vector[row] -= weight * terms[row] * at.y;
                for (int column = 0; column <= row; column++)
                    matrix[row][column] += weight * terms[row] * terms[column];
            }
        }
    cholesky_factor((double *)matrix, 3, 3, 1e-9);
    cholesky_solve((double *)matrix, 3, 3, vector);
    *level = (float)vector[2];
    return (vec3){(float)vector[0], 1, (float)vector[1]};
}

quat trail_level(trail *self) {
    const vec3 y = {0, 1, 0};
    vec3 body = mean_vertical(self);
    bool has_body = vec3_is_finite(body);
    /* A studio is level as a rule, so a slight lean there is the performer's own. */
    float trust = self->is_rough ? 1 : smoothstep(2 * (slope_between(body, y) / USUAL_LEAN - 1.5f));
    vec3 prior = has_body ? vec3_lerp(y, body, trust) : y, up = prior;
    float level = NAN;
    for (int round = 0; round < FITTING_ROUNDS; round++)
        up = fit_floor(self, prior, up, &level);
    if (slope_between(up, prior) > MOST_DISAGREEMENT * (has_body ? 1 : 2) &&
        slope_between(up, y) > slope_between(prior, y))
        up = prior;
    bool is_ramp = has_body ? slope_between(up, body) >
                                  slope_between(y, body) + (self->is_rough ? USUAL_LEAN : 0)
                            : self->has_own_floor;
    if (is_ramp || slope_between(up, y) < (self->is_rough ? 1 : 2) * LEAST_TILT)
        return QUAT_IDENTITY;
    quat turn = quat_between(up, y);
    for (trail_frame *at = self->frames; at < self->frames + self->count; at++) {
        for (size_t point = 0; point < CONTACT_COUNT; point++)
            at->points[point] = quat_rotate(turn, at->points[point]);
        for (size_t side = 0; side < FOOT_COUNT; side++)
            at->knees[side] = quat_rotate(turn, at->knees[side]);
        at->pelvis = quat_rotate(turn, at->pelvis);
        at->shoulders = quat_rotate(turn, at->shoulders);
    }
    return turn;
}
