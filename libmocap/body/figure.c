#include <mocap/figure.h>

#include "common/body_plan.h"
#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libmocap/body/estimate.h"

/* A joint that moves less than this many heights in a frame is steadied, as that is mostly the
 * sensor's noise. A faster one gets no delay. */
static const float JITTER = 0.02f, LEAST_FOLLOWING = 0.15f;
/* A body that is this many times too large or small for the room is in another unit. */
static const float OTHER_UNIT = 2.5f;
enum { MEASURED_FRAMES = 30 };

struct mocap_figure {
    mocap_figure_options options;
    mocap_room own_room, *room;
    bool sets_scale; /* it measured the room, and refines that over its first frames */
    size_t joint_count;
    role_joints joints;
    bool is_body;
    body_estimate body_estimate;
    double time;
    size_t point_count;
    vec3 points[MOCAP_MAX_LIMBS]; /* in the room: a body's points, or loose joints */
};

static const mocap_figure_options DEFAULTS = {.struct_size = sizeof DEFAULTS, .height = 1.7f};

void mocap_figure_options_init(mocap_figure_options *options, size_t size) {
    sized_export(options, size, &DEFAULTS, sizeof DEFAULTS);
}

static void forget_performer(mocap_figure *self) {
    self->body_estimate = (body_estimate){0};
    self->sets_scale = false;
    for (size_t i = 0; i < COUNT_OF(self->points); i++)
        self->points[i] = VEC3_NAN;
}

static void bind_joints(mocap_figure *self, const char *const *names, size_t count) {
    role roles[ROLES_MOST_JOINTS];
    size_t named = names ? MIN(count, COUNT_OF(roles)) : 0;
    for (role which = 0; which < ROLE_COUNT; which++)
        self->joints.of[which] = NO_JOINT;
    if (named > 0 && roles_detect(names, named, roles))
        for (size_t joint = 0; joint < named; joint++)
            if (roles[joint] != ROLE_NONE)
                self->joints.of[roles[joint]] = (int32_t)joint;
    self->is_body = is_body(&self->joints);
    self->joint_count = count;
    self->point_count = self->is_body ? BODY_POINTS : MIN(count, COUNT_OF(self->points));
    forget_performer(self);
}

airbend_status mocap_figure_create(const mocap_figure_options *options, mocap_figure **out,
                                   airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    mocap_figure_options chosen = DEFAULTS;
    TRY(sized_import(&chosen, sizeof chosen, options, "mocap_figure_options", error));
    if (!(chosen.height > 0 && isfinite(chosen.height)) || !vec3_is_finite(chosen.place))
        return fail(error, AIRBEND_EINVAL, "a figure needs a finite place and a height above 0");
    mocap_figure *self = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    self->options = chosen;
    self->own_room.place = chosen.place;
    self->room = &self->own_room;
    bind_joints(self, NULL, 0);
    *out = self;
    return AIRBEND_OK;
}

void mocap_figure_free(mocap_figure *figure) {
    free(figure);
}

/* ---- The room ---- */

void mocap_figure_use_room(mocap_figure *figure, mocap_room *room) {
    figure->room = room;
    figure->sets_scale = false;
}

static bool is_measured(const mocap_figure *self) {
    return self->body_estimate.frames_seen > 0;
}

static float height_in_room(const mocap_figure *self) {
    return self->body_estimate.height *
           (self->room->fit == MOCAP_ROOM_EXACT ? 1 : self->room->scale);
}

/* The room's X and Z in the frames' upright axes. */
static void find_axes(const mocap_figure *self, vec3 *right, vec3 *back) {
    float turn = self->room->turn * (PI_F / 180);
    *right = (vec3){cosf(turn), 0, -sinf(turn)};
    *back = vec3_cross(*right, (vec3){0, self->body_estimate.handedness.is_left ? -1.0f : 1.0f, 0});
}

static vec3 from_upright(const mocap_figure *self, vec3 upright) {
    const body_estimate *body = &self->body_estimate;
    vec3 right, back, offset = vec3_sub(upright, quat_rotate(body->upright, self->room->home));
    find_axes(self, &right, &back);
    vec3 turned = {vec3_dot(offset, right), upright.y - body->ground.y, vec3_dot(offset, back)};
    return vec3_add(self->room->place, vec3_scale(turned, self->room->scale));
}

airbend_vec3 mocap_figure_locate(const mocap_figure *figure, airbend_vec3 point) {
    USE_DEFAULT_FLOATS;
    if (!is_measured(figure))
        return VEC3_NAN;
    return figure->room->fit == MOCAP_ROOM_EXACT
               ? point
               : from_upright(figure, quat_rotate(figure->body_estimate.upright, point));
}

static void measure_room(mocap_figure *self) {
    const body_estimate *body = &self->body_estimate;
    self->room->home = quat_rotate(quat_conjugate(body->upright), body->ground);
    self->room->turn = atan2f(-body->right.z, body->right.x) * (180 / PI_F);
    self->room->scale = self->options.height / body->height;
}

bool mocap_figure_calibrate(mocap_figure *figure, airbend_vec3 place) {
    USE_DEFAULT_FLOATS;
    if (!is_measured(figure) || figure->room->fit == MOCAP_ROOM_EXACT)
        return false;
    measure_room(figure);
    figure->room->place = place;
    figure->room->fit = MOCAP_ROOM_FIXED;
    return true;
}

static void slide_room(mocap_figure *self) {
    mocap_room *room = self->room;
    vec3 right, back, at = from_upright(self, self->body_estimate.ground);
    find_axes(self, &right, &back);
    vec3 beyond = vec3_add(vec3_scale(right, at.x - clampf(at.x, room->low.x, room->high.x)),
                           vec3_scale(back, at.z - clampf(at.z, room->low.z, room->high.z)));
    beyond = quat_rotate(quat_conjugate(self->body_estimate.upright), beyond);
    if (vec3_is_finite(beyond))
        room->home = vec3_add(room->home, vec3_scale(beyond, 1 / room->scale));
}

/* `frames_before` is the estimate's count before this frame. A new up axis has started it again. */
static void follow_room(mocap_figure *self, float frames_before) {
    mocap_room *room = self->room;
    const body_estimate *body = &self->body_estimate;
    if (!is_measured(self) || room->fit == MOCAP_ROOM_EXACT)
        return;
    bool is_automatic = room->fit == MOCAP_ROOM_AUTOMATIC;
    float size = height_in_room(self) / self->options.height;
    bool is_unfit = !(size > 1 / OTHER_UNIT && size < OTHER_UNIT) && frames_before == 0;
    if (is_automatic && (is_unfit || room->scale == 0 || body->frames_seen < frames_before)) {
        measure_room(self);
        /* People face a screen or a sensor, which the tracker's axes usually follow. */
        room->turn = 90 * roundf(room->turn / 90);
        self->sets_scale = true;
    }
    self->sets_scale |= room->scale == 0;
    /* Loose points have no known size, so the largest pose so far sets it. */
    if (self->sets_scale && (body->frames_seen <= MEASURED_FRAMES || !self->is_body))
        room->scale = self->options.height / body->height;
    if (is_automatic && (room->low.x < room->high.x || room->low.z < room->high.z))
        slide_room(self);
}

/* ---- The pose ---- */

static void move_point(mocap_figure *self, size_t index, vec3 position) {
    vec3 *point = &self->points[index], goal = mocap_figure_locate(self, position);
    float step = vec3_distance(*point, goal) / height_in_room(self);
    if (!vec3_is_finite(goal))
        *point = VEC3_NAN;
    else if (step < JITTER)
        *point = vec3_lerp(*point, goal, fmaxf(step / JITTER, LEAST_FOLLOWING));
    else
        *point = goal;
}

static void stand_in(vec3 *wrist, vec3 *hand) {
    if (!vec3_is_finite(*wrist))
        *wrist = *hand;
    else if (!vec3_is_finite(*hand))
        *hand = *wrist;
}

static void pose_body(mocap_figure *self, const mocap_frame *frame, float dt) {
    stance pose = stance_of(&self->joints, frame->positions);
    if (!(frame->flags & MOCAP_FRAME_RIGHT_HANDED))
        handedness_follow(&self->body_estimate.handedness, pose.at);
    stand_in(&pose.at[ROLE_LEFT_WRIST], &pose.at[ROLE_LEFT_HAND]);
    stand_in(&pose.at[ROLE_RIGHT_WRIST], &pose.at[ROLE_RIGHT_HAND]);
    float frames_before = self->body_estimate.frames_seen;
    body_estimate_follow_body(&self->body_estimate, &pose, dt);
    follow_room(self, frames_before);
    for (role which = 0; which < ROLE_COUNT; which++)
        move_point(self, (size_t)which, pose.at[which]);
    move_point(self, BETWEEN_SHOULDERS, stance_shoulders(&pose));
    move_point(self, PELVIS, stance_pelvis(&pose));
    self->points[HEART] =
        vec3_lerp(self->points[BETWEEN_SHOULDERS], self->points[PELVIS], HEART_DEPTH);
}

void mocap_figure_update(mocap_figure *figure, const mocap_frame *frame) {
    USE_DEFAULT_FLOATS;
    if (figure->joint_count && frame->joint_count != figure->joint_count &&
        figure->room->fit == MOCAP_ROOM_AUTOMATIC)
        figure->room->scale = 0;
    if ((frame->flags & MOCAP_FRAME_NEW_NAMES) || frame->joint_count != figure->joint_count)
        bind_joints(figure, frame->joint_names, frame->joint_count);
    else if (frame->flags & MOCAP_FRAME_BREAK)
        forget_performer(figure);
    float dt = frame->time > figure->time ? (float)(frame->time - figure->time) : 0;
    figure->time = frame->time;
    if (figure->is_body) {
        pose_body(figure, frame, dt);
        return;
    }
    float frames_before = figure->body_estimate.frames_seen;
    body_estimate_follow_points(&figure->body_estimate, frame->positions, figure->point_count, dt);
    follow_room(figure, frames_before);
    for (size_t i = 0; i < figure->point_count; i++)
        move_point(figure, i, frame->positions[i]);
}

static mocap_limb limb_between(const mocap_figure *self, int from, int to, float radius) {
    float height = is_measured(self) ? height_in_room(self) : self->options.height;
    mocap_limb limb = {self->points[from], self->points[to], radius * height};
    if (!vec3_is_finite(limb.from) || !vec3_is_finite(limb.to))
        limb.from = limb.to = VEC3_NAN;
    return limb;
}

size_t mocap_figure_limbs(const mocap_figure *figure, mocap_limb limbs[MOCAP_MAX_LIMBS]) {
    USE_DEFAULT_FLOATS;
    size_t count = figure->is_body ? COUNT_OF(BODY_PLAN) : figure->point_count;
    for (int i = 0; i < (int)count; i++)
        limbs[i] = figure->is_body ? limb_between(figure, BODY_PLAN[i].from, BODY_PLAN[i].to,
                                                  BODY_PLAN[i].radius)
                                   : limb_between(figure, i, i, MARKER_RADIUS);
    return count;
}

airbend_vec3 mocap_figure_joint(const mocap_figure *figure, const char *name) {
    USE_DEFAULT_FLOATS;
    role which = role_from_name(name);
    if (which == ROLE_NONE)
        return VEC3_NAN;
    int index = figure->is_body ? which : figure->joints.of[which];
    return index >= 0 && (size_t)index < figure->point_count ? figure->points[index] : VEC3_NAN;
}
