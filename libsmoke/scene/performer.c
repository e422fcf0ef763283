#include "libsmoke/scene/performer.h"

#include "common/math/quantile.h"
#include "common/math/vectors.h"
#include "common/strings.h"
#include "libsmoke/scene/timeline.h"

#define USUAL_HEIGHT 1.7f
#define LEAST_HEIGHT 0.15f

/* Long takes are measured at this many rows. */
enum { FLOOR_ROWS = 256, REACH_ROWS = 4096 };

performer performer_make(const take *of, const room_place *place) {
    quat rotation = quat_from_degrees(place->rotation);
    if (place->up == UP_Z)
        rotation = quat_mul(rotation, quat_from_degrees((vec3){-90, 0, 0}));
    float scale = isnan(place->scale) ? 1 : place->scale / value_or(of->unit, 1);
    return (performer){of,
                       rotation,
                       vector_or(place->position, (vec3){0}),
                       scale,
                       value_or(of->height * scale, USUAL_HEIGHT),
                       .loops = place->loop};
}

/* Metres per unit, or NaN if the body is of no size that people are. */
static float guess_scale(const take *of) {
    float height = of->height;
    return !isnan(of->unit) || isnan(height) || (height > 0.3f && height < 3.5f) ? 1
           : height > 110 && height < 250                                        ? 0.01f
           : height > 1100 && height < 2500                                      ? 0.001f
                                                                                 : NAN;
}

performer performer_of(const section *from) {
    const object_settings *settings = &from->values.object;
    const take *of = settings->keyframes.take;
    if (!of)
        return (performer){0};
    room_place place = settings->place;
    place.scale = value_or(place.scale, value_or(guess_scale(of), 1) * value_or(of->unit, 1));
    performer self = performer_make(of, &place);
    self.offset = settings->offset;
    return self;
}

/* Whether the trunk is mostly along the one axis, and hardly ever along the other. */
static bool only_stands_along(const take *of, vec3 axis, vec3 other) {
    size_t along_axis = 0, along_other = 0, count = 0;
    for (size_t row = 0; row < of->rows.count; row += 1 + of->rows.count / FLOOR_ROWS, count++) {
        vec3 trunk =
            vec3_normalize(vec3_sub(take_point(of, row, take_joint_of(of, BETWEEN_SHOULDERS)),
                                    take_point(of, row, take_joint_of(of, PELVIS))));
        along_axis += vec3_dot(trunk, axis) > 0.7f;
        along_other += vec3_dot(trunk, other) > 0.7f;
    }
    return 2 * along_axis > count && 20 * along_other < count;
}

/* A host's reader has converted the take already, so keys that describe its file would do it twice.
 */
static airbend_status check_axes_and_unit(const section *from, airbend_error *error) {
    const room_place *place = &from->values.object.place;
    const scene_file *file = &from->values.object.keyframes;
    const take *of = file->take;
    const vec3 y = {0, 1, 0}, z = {0, 0, 1};
    if (isnan(place->scale) && isnan(guess_scale(of)))
        return fail_at(error, AIRBEND_EPARSE, file->path, 0,
                       "the body is %.3g units tall, which is no height in m, cm or mm; set the "
                       "performer's scale, such as %.3g",
                       of->height, USUAL_HEIGHT / of->height);
    float height = performer_of(from).height;
    if (!isnan(place->scale) && guess_scale(of) == 1 && height < LEAST_HEIGHT)
        return fail_at(error, AIRBEND_EPARSE, file->path, 0,
                       "the take is in metres as it was read, so the performer's scale would make "
                       "the body %.2g m tall; leave scale out",
                       height);
    if (section_gives(from, "rotation"))
        return AIRBEND_OK;
    if (place->up < 0 && only_stands_along(of, z, y))
        return fail_at(error, AIRBEND_EPARSE, file->path, 0,
                       "the body lies along Z; set the performer's up = z, or up = y if it really "
                       "lies down");
    if (place->up == UP_Z && only_stands_along(of, y, z))
        return fail_at(error, AIRBEND_EPARSE, file->path, 0,
                       "the take has Y up as it was read, so the performer's up = z would lay the "
                       "body down; leave up out, or give a rotation too");
    return AIRBEND_OK;
}

airbend_status performer_check(const smoke_scene *scene, const section *from,
                               airbend_error *error) {
    const object_settings *settings = &from->values.object;
    const scene_file *file = &settings->keyframes;
    if (!file->take)
        return fail_at(error, AIRBEND_EINVAL, from->line ? scene->file : NULL, from->line,
                       "a performer needs a take, as in take = kick.csv");
    TRY(check_axes_and_unit(from, error));
    performer self = performer_of(from);
    if (performer_end(&self) > TIMELINE_MAX_SECONDS ||
        performer_start(&self) < -TIMELINE_MAX_SECONDS)
        return fail_at(error, AIRBEND_ELIMIT, file->path, 0,
                       "its times must be within %.0f seconds of 0; `mocap convert` rewrites a "
                       "clock's stamps",
                       TIMELINE_MAX_SECONDS);
    return AIRBEND_OK;
}

airbend_status performer_find(const smoke_scene *scene, const char *name, const section **out,
                              airbend_error *error) {
    *out = scene->first_performer ? &scene->sections[scene->first_performer] : NULL;
    if (!*out)
        return AIRBEND_OK;
    if (!name || !name[0]) {
        const section *unnamed = scene_find(scene, SECTION_PERFORMER, "");
        *out = unnamed ? unnamed : *out;
        return AIRBEND_OK;
    }
    *out = scene_find(scene, SECTION_PERFORMER, name);
    return *out ? AIRBEND_OK : fail(error, AIRBEND_EINVAL, "the scene has no [performer %s]", name);
}

airbend_status performer_find_joint(const performer *self, const char *name, int *joint,
                                    airbend_error *error) {
    const take *of = self->take;
    *joint = take_find_joint(of, name);
    if (*joint != TAKE_NO_JOINT)
        return AIRBEND_OK;
    const char *known[ROLE_COUNT];
    size_t count = 0;
    for (role which = 0; which < ROLE_COUNT; which++)
        if (take_joint_of(of, which) != TAKE_NO_JOINT)
            known[count++] = role_name(which);
    const char *meant = text_suggest(name, known, count);
    meant = meant ? meant : text_suggest(name, (const char *const *)of->names, of->joint_count);
    return fail(error, AIRBEND_EINVAL, "the take has no joint '%s'; %s '%s'%s", name,
                meant ? "did you mean" : "it has ones such as",
                meant   ? meant
                : count ? known[count - 1]
                        : of->names[0],
                meant ? "?" : "");
}

double performer_start(const performer *self) {
    return self->take->rows.times[0] + self->offset;
}

double performer_end(const performer *self) {
    return self->take->rows.times[self->take->rows.count - 1] + self->offset;
}

/* ---- Poses ---- */

keyframe_span performer_at(const performer *self, double time, moment_side side) {
    return keyframes_at(&self->take->rows, time - self->offset, side, self->loops);
}

static vec3 in_room(const performer *self, vec3 own) {
    return vec3_add(self->position, quat_rotate(self->rotation, vec3_scale(own, self->scale)));
}

vec3 performer_joint(const performer *self, keyframe_span span, int joint) {
    const jump_rule rule = {self->scale, .least_speed = 3, .least_neighbours = 2};
    if (joint == TAKE_NO_JOINT)
        return vec3_all(NAN);
    if (span_is_jump(span, 3 * (size_t)joint, rule))
        span.weight = 0;
    return in_room(self, span_vector(span, 3 * (size_t)joint, vec3_all(NAN)));
}

static vec3 point_of(const performer *self, keyframe_span span, int point) {
    return performer_joint(self, span, take_joint_of(self->take, point));
}

static vec3 across(const performer *self, keyframe_span span, role left) {
    return vector_or(vec3_sub(point_of(self, span, role_mirror(left)), point_of(self, span, left)),
                     (vec3){0});
}

quat performer_heading(const performer *self, keyframe_span span) {
    vec3 right =
        vec3_add(across(self, span, ROLE_LEFT_SHOULDER), across(self, span, ROLE_LEFT_HIP));
    return turn_about_y(atan2f(-right.z, right.x));
}

vec3 performer_limb(const performer *self, keyframe_span span, int joint) {
    int root = PELVIS;
    for (role which = ROLE_LEFT_COLLAR; which < ROLE_COUNT; which++) {
        role left = role_on_left(which);
        role top = left > ROLE_LEFT_HIP ? ROLE_LEFT_HIP : ROLE_LEFT_SHOULDER;
        if (self->take->of_point[which] == joint && left > top && left != ROLE_LEFT_HIP)
            root = which == left ? top : role_mirror(top);
    }
    return vec3_sub(performer_joint(self, span, joint), point_of(self, span, root));
}

/* ---- Its reach ---- */

/* The middle of three rows, which a glitch in one doesn't move. */
static vec3 steady_point(const performer *self, size_t row, int joint) {
    const take *of = self->take;
    vec3 now = take_point(of, row, joint);
    if (row == 0 || row + 1 == of->rows.count ||
        of->rows.times[row + 1] - of->rows.times[row - 1] > 0.25)
        return in_room(self, now);
    vec3 before = take_point(of, row - 1, joint), after = take_point(of, row + 1, joint);
    if (!vec3_is_finite(vec3_add(before, vec3_add(now, after))))
        return vec3_all(NAN);
    return in_room(self, vec3_highest(vec3_lowest(before, after),
                                      vec3_lowest(vec3_highest(before, after), now)));
}

/* Feet are mostly on the floor, and noise puts some under it. A studio's floor is at 0. */
static float find_floor(const performer *self) {
    static const role feet[] = {ROLE_LEFT_ANKLE, ROLE_LEFT_FOOT, ROLE_RIGHT_ANKLE, ROLE_RIGHT_FOOT};
    const float sole = 0.02f * self->height;
    float lowest[FLOOR_ROWS];
    for (size_t i = 0; i < FLOOR_ROWS; i++) {
        size_t row = i * self->take->rows.count / FLOOR_ROWS;
        lowest[i] = NAN;
        for (size_t foot = 0; foot < COUNT_OF(feet); foot++)
            lowest[i] = fminf(
                lowest[i],
                in_room(self, take_point(self->take, row, take_joint_of(self->take, feet[foot])))
                    .y);
    }
    float level = quantile_of_finite(lowest, FLOOR_ROWS, 0.1f) - sole;
    return fabsf(level) < 2 * sole ? 0 : level;
}

performer_reach performer_measure(const performer *self) {
    const take *of = self->take;
    performer_reach reach = {vec3_all(INFINITY), vec3_all(-INFINITY), find_floor(self)};
    /* A rig's root may stay at the origin while its body is elsewhere. */
    bool is_body = !isnan(of->height);
    for (size_t row = 0; row < of->rows.count; row += 1 + of->rows.count / REACH_ROWS)
        for (int i = 0; i < (is_body ? ROLE_COUNT : (int)of->joint_count); i++) {
            vec3 point = steady_point(self, row, is_body ? of->of_point[i] : i);
            if (!vec3_is_finite(point))
                continue;
            reach.low = vec3_lowest(reach.low, point);
            reach.high = vec3_highest(reach.high, point);
        }
    return reach;
}
