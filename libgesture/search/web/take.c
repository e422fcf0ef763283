#include "libgesture/search/web/take.h"

#include "common/error.h"
#include "common/memory.h"
#include "libgesture/input/gaps.h"
#include "libgesture/pose/axes.h"
#include "libgesture/pose/pairing.h"
#include "libgesture/pose/posture.h"

#include <gesture/web.h>

#include <string.h>

#define RESTING_SPEED 0.02f

/* Each side's points, then the other's. */
enum { SHOULDER, ELBOW, WRIST, HIP, KNEE, ANKLE, SIDE_POINTS };

/* The left side's role for each point, and one that may stand in for it. */
static const role LEFT_ROLES[SIDE_POINTS][2] = {
    {ROLE_LEFT_SHOULDER, ROLE_LEFT_SHOULDER}, {ROLE_LEFT_ELBOW, ROLE_LEFT_ELBOW},
    {ROLE_LEFT_WRIST, ROLE_LEFT_HAND},        {ROLE_LEFT_HIP, ROLE_LEFT_HIP},
    {ROLE_LEFT_KNEE, ROLE_LEFT_KNEE},         {ROLE_LEFT_ANKLE, ROLE_LEFT_FOOT}};

/* The standard body, in metres: from each point's parent, which for a shoulder or a hip is midway
 * to the other. */
static const float BONE_LENGTHS[SIDE_POINTS] = {0.18f, 0.29f, 0.25f, 0.09f, 0.43f, 0.42f};
#define TRUNK_LENGTH 0.5f
/* What other sets of points are scaled to: their points' root-mean-square distance from their
 * centre. */
#define NAMED_POINTS_RADIUS 0.5f

static role point_role(size_t point, int choice) {
    role left = LEFT_ROLES[point % SIDE_POINTS][choice];
    return point < SIDE_POINTS ? left : role_mirror(left);
}

static int find_joint(const point_set *points, size_t point, const layout *input) {
    for (int choice = 0; choice < 2; choice++)
        for (size_t joint = 0; joint < input->joint_count; joint++)
            if (points->names ? same_name(points->names[point], input->names[joint])
                              : input->roles[joint] == point_role(point, choice))
                return (int)joint;
    return -1;
}

airbend_status point_set_choose(point_set *self, const motion *first, airbend_error *error) {
    const layout *input = &first->layout;
    *self = (point_set){BODY_POINTS, NULL};
    bool is_body = true;
    for (size_t point = 0; point < BODY_POINTS; point++)
        is_body = is_body && find_joint(self, point, input) >= 0;
    if (is_body)
        return AIRBEND_OK;
    if (input->joint_count < 2)
        return fail_at(error, AIRBEND_EINVAL, first->name, 0, "a search needs at least two joints");
    self->count = round_up(MIN(input->joint_count, MAX_POINTS), POINT_GROUP);
    self->names = alloc_array(self->count, sizeof *self->names);
    if (!self->names)
        return fail_memory(error);
    for (size_t point = 0; point < self->count; point++) {
        self->names[point] = copy_text(input->names[point * input->joint_count / self->count]);
        if (!self->names[point])
            return fail_memory(error);
    }
    return AIRBEND_OK;
}

const char *point_set_name(const point_set *self, size_t point) {
    return self->names ? self->names[point] : role_name(point_role(point, 0));
}

void point_set_roles(const point_set *self, role *roles) {
    if (self->names)
        roles_detect((const char *const *)self->names, self->count, roles);
    for (size_t point = 0; point < self->count; point++) {
        if (!self->names)
            roles[point] = point_role(point, 0);
        else if (point > 0 && strcmp(self->names[point], self->names[point - 1]) == 0)
            roles[point] = roles[point - 1];
    }
}

void point_set_release(point_set *self) {
    for (size_t point = 0; self->names && point < self->count; point++)
        free(self->names[point]);
    free(self->names);
    *self = (point_set){0};
}

/* Takes one coordinate to the web's rate, and smooths away a tracker's jitter. */
static void resample(const motion *input, const float *values, size_t count, size_t stride,
                     float *to) {
    const double *times = input->times;
    for (size_t frame = 0, next = 1; frame < count; frame++) {
        double time = times[0] + (double)frame / WEB_FPS;
        while (next + 1 < input->frame_count && times[next] < time)
            next++;
        double gap = times[next] - times[next - 1];
        float weight = gap > 0 ? clampf((float)((time - times[next - 1]) / gap), 0, 1) : 1;
        to[frame * stride] = values[next - 1] + (values[next] - values[next - 1]) * weight;
    }
    float before = to[0];
    for (size_t frame = 1; frame + 1 < count; frame++) {
        float current = to[frame * stride];
        to[frame * stride] = (before + 2 * current + to[(frame + 1) * stride]) / 4;
        before = current;
    }
}

static airbend_status gather_points(const point_set *points, const motion *input, size_t count,
                                    float *column, vec3 *frames, airbend_error *error) {
    const layout *given = &input->layout;
    for (size_t point = 0; point < points->count; point++) {
        const char *name = point_set_name(points, point);
        int joint = find_joint(points, point, given);
        if (joint < 0)
            return fail_at(
                error, AIRBEND_EINVAL, input->name, 0,
                "it has no joint '%s', which the index's other takes have%s", name,
                points->names ? "; the first is no whole body, so joints are paired by name" : "");
        for (size_t axis = 0; axis < given->dimensions; axis++) {
            for (size_t frame = 0; frame < input->frame_count; frame++)
                column[frame] =
                    input->values[frame * given->width + (size_t)joint * given->dimensions + axis];
            if (!fill_gaps(column, input->frame_count, 1))
                return fail_at(error, AIRBEND_EINVAL, input->name, 0, "'%s' is never tracked",
                               name);
            resample(input, column, count, 3 * points->count, (float *)(frames + point) + axis);
        }
    }
    return AIRBEND_OK;
}

static vec3 midway(const vec3 *body_points, size_t point) {
    return vec3_lerp(body_points[point], body_points[point + SIDE_POINTS], 0.5f);
}

static vec3 centre_of(const vec3 *points, size_t count) {
    vec3 sum = {0, 0, 0};
    for (size_t point = 0; point < count; point++)
        sum = vec3_add(sum, points[point]);
    return vec3_scale(sum, 1 / (float)count);
}

/* Metres per unit: for a body, what gives its legs the standard length. */
static float find_scale(const point_set *points, const vec3 *frames, size_t count) {
    double sum = 0;
    for (const vec3 *frame = frames; frame < frames + count * points->count;
         frame += points->count) {
        vec3 centre = centre_of(frame, points->count);
        for (size_t point = 0; point < points->count; point++) {
            if (points->names)
                sum += pow(vec3_distance(frame[point], centre), 2) / (double)points->count;
            else if (point % SIDE_POINTS >= KNEE)
                sum += vec3_distance(frame[point], frame[point - 1]) / 2;
        }
    }
    double mean = sum / (double)count;
    return (float)(points->names ? NAMED_POINTS_RADIUS / sqrt(mean)
                                 : (BONE_LENGTHS[KNEE] + BONE_LENGTHS[ANKLE]) / mean);
}

static vec3 extend(vec3 start, vec3 from, vec3 toward, float length) {
    return vec3_add(start, vec3_scale(vec3_normalize(vec3_sub(toward, from)), length));
}

/* Keeps each bone's direction and gives it the standard length, so that build doesn't count. */
static void standardise_body(vec3 *frame) {
    vec3 given[BODY_POINTS];
    memcpy(given, frame, sizeof given);
    vec3 pelvis = midway(given, HIP), neck = midway(given, SHOULDER);
    for (size_t point = 0; point < BODY_POINTS; point++) {
        size_t part = point % SIDE_POINTS;
        vec3 from = part == HIP ? pelvis : part == SHOULDER ? neck : given[point - 1];
        vec3 start = part == HIP        ? pelvis
                     : part == SHOULDER ? extend(pelvis, pelvis, neck, TRUNK_LENGTH)
                                        : frame[point - 1];
        frame[point] = extend(start, from, given[point], BONE_LENGTHS[part]);
    }
}

static airbend_status store_frames(web_take *self, const point_set *points, const motion *input,
                                   vec3 *frames, airbend_error *error) {
    size_t count = points->count;
    up_axis up = motion_up(input);
    float z_sign = motion_is_left_handed(input) ? -1 : 1;
    float scale = find_scale(points, frames, self->frame_count);
    vec3 origin = frames[0];
    for (size_t index = 0; index < self->frame_count; index++) {
        vec3 *frame = frames + index * count;
        for (size_t point = 0; point < count; point++) {
            frame[point] = stand_up(vec3_scale(vec3_sub(frame[point], origin), scale), up);
            frame[point].z *= z_sign;
        }
        if (!points->names)
            standardise_body(frame);
        self->centres[index] = centre_of(frame, count);
        if (!vec3_is_finite(self->centres[index]) || scale == 0)
            return fail_at(error, AIRBEND_EINVAL, self->name, 0,
                           "its joints coincide, or are too far apart to measure");
        for (size_t point = 0; point < count; point++) {
            vec3 offset = vec3_sub(frame[point], self->centres[index]);
            const float parts[] = {offset.x, offset.y, offset.z};
            for (int axis = 0; axis < 3; axis++)
                self->offsets[(3 * index + (size_t)axis) * count + point] =
                    (int16_t)lrintf(clampf(parts[axis] / METRES_PER_STEP, INT16_MIN, INT16_MAX));
        }
    }
    return AIRBEND_OK;
}

airbend_status web_take_import(web_take *self, const point_set *points, const motion *input,
                               airbend_error *error) {
    *self = (web_take){.start = input->times[0], .end = input->times[input->frame_count - 1]};
    if (!(self->end - self->start <= GESTURE_WEB_MAX_SECONDS))
        return fail_at(error, AIRBEND_ELIMIT, input->name, 0, "it lasts more than %d seconds",
                       GESTURE_WEB_MAX_SECONDS);
    self->frame_count = (size_t)lround((self->end - self->start) * WEB_FPS - 0.25) + 1;
    self->name = copy_text(input->name);
    self->centres = alloc_array(self->frame_count, sizeof *self->centres);
    self->offsets = alloc_array(self->frame_count * points->count, 3 * sizeof *self->offsets);
    vec3 *frames = alloc_array(self->frame_count * points->count, sizeof *frames);
    float *column = alloc_array(input->frame_count, sizeof *column);
    airbend_status status =
        self->name && self->centres && self->offsets && frames && column
            ? gather_points(points, input, self->frame_count, column, frames, error)
            : fail_memory(error);
    if (status == AIRBEND_OK)
        status = store_frames(self, points, input, frames, error);
    free(frames);
    free(column);
    return status;
}

void web_take_release(web_take *self) {
    free(self->name);
    free(self->source.path);
    free(self->centres);
    free(self->offsets);
}

float web_take_activity(const web_take *self, size_t point_count, size_t frame) {
    size_t before = MAX(frame, 1) - 1, after = MIN(frame + 1, self->frame_count - 1);
    vec3 travel = vec3_sub(self->centres[after], self->centres[before]);
    float sum = 0;
    for (size_t point = 0; point < point_count; point++) {
        vec3 step = vec3_add(travel, vec3_sub(web_take_offset(self, point_count, after, point),
                                              web_take_offset(self, point_count, before, point)));
        sum += vec3_dot(step, step);
    }
    float speed = sqrtf(sum / (float)point_count) * WEB_FPS / (float)MAX(after - before, 1);
    return speed + RESTING_SPEED;
}
