/* Each stance gives its foot an offset that holds it, and the offsets fade over the steps between.
 * The body rises or sinks smoothly to stand on its feet, and the legs take up the rest. */
#include "libmocap/body/plant.h"

#include "common/error.h"
#include "common/math/quantile.h"
#include "common/memory.h"
#include "libmocap/body/footfalls.h"

/* Seconds. */
#define FADE 0.22f
#define PEEL 0.1f /* in which a tracker's foot gets clear of the floor */
#define BODY_SMOOTHING 0.12f
#define SOLE_SMOOTHING 0.3f
/* Leg lengths. */
#define STEP_HEIGHT 0.06f
#define FARTHEST_OFFSET 0.35f
#define DEEPEST_CROUCH 0.2f
#define MOST_HEEL_TRAVEL 0.015f /* along the floor, as it rises */
/* Radians. */
#define MOST_ANKLE_TWIST 1.2f
#define MOST_HEEL_RISE 0.45f
#define MOST_SOLE_ERROR 0.35f

typedef struct plant_frame {
    foot_pose feet[FOOT_COUNT]; /* as posed, though their soles get turned */
    vec3 offsets[FOOT_COUNT];   /* from there to where they go */
    float lift, lift_weight;    /* of the body */
    float shortfall, relief;    /* of the legs' reach, and what smoothly makes up for it */
} plant_frame;

typedef struct planting {
    mocap_clip *clip;
    const foot_rig *model;
    size_t count;
    float fps, leg, floor;
    const trail *slips; /* what planted feet may still do, or NULL */
    bool is_rough;
    footing_frame *footings;
    plant_frame *frames;
    vec3 *translations;
    float *values; /* room for two per frame */
} planting;

static void planting_release(planting *self) {
    free(self->footings);
    free(self->frames);
    free(self->translations);
    free(self->values);
}

static airbend_status planting_begin(planting *self, const mocap_clip *clip, const foot_rig *model,
                                     airbend_error *error) {
    size_t count = clip->frame_count;
    *self = (planting){.model = model,
                       .count = count,
                       .fps = series_rate(clip->fps),
                       .leg = model->leg_length,
                       .footings = alloc_array(count, sizeof *self->footings),
                       .frames = alloc_array(count, sizeof *self->frames),
                       .translations = alloc_array(clip->joint_count, sizeof *self->translations),
                       .values = alloc_array(count, 2 * sizeof *self->values)};
    if (!self->footings || !self->frames || !self->translations || !self->values)
        return fail_memory(error);
    for (size_t frame = 0; frame < count; frame++) {
        mocap_clip_pose(clip, frame, self->translations, NULL);
        for (size_t side = 0; side < FOOT_COUNT; side++)
            self->frames[frame].feet[side] =
                feet_locate(model, side, self->translations, clip_frame_rotations(clip, frame));
    }
    return AIRBEND_OK;
}

static bool next_run(const planting *self, size_t side, bool touches, frame_run *run) {
    return footing_next_run(self->footings, self->count, side, touches, run);
}

/* The seconds from a frame of a step to the stances on either side of it, or infinity. */
typedef struct step_place {
    size_t edges[2];
    float seconds[2], length;
} step_place;

static step_place place_in(const planting *self, frame_run step, size_t frame) {
    bool has_before = step.first > 0, has_after = step.end < self->count;
    step_place place = {{has_before ? step.first - 1 : frame, has_after ? step.end : frame},
                        {has_before ? (float)(frame + 1 - step.first) / self->fps : INFINITY,
                         has_after ? (float)(step.end - frame) / self->fps : INFINITY}};
    place.length = place.seconds[0] + place.seconds[1];
    return place;
}

/* From 1 at that stance to 0 after `seconds`. */
static float hold_of(const step_place *place, int edge, float seconds) {
    return 1 - smoothstep(place->seconds[edge] / seconds);
}

/* Studios' skeletons often stand a little on their heels, toes or edges throughout. */
static void level_soles(planting *self, size_t side) {
    const vec3 up = {0, 1, 0};
    size_t count = 0;
    for (size_t frame = 0; frame < self->count; frame++) {
        const float *contacts = self->footings[frame].feet[side].contacts;
        vec3 own = quat_rotate(quat_conjugate(self->frames[frame].feet[side].sole), up);
        if (contacts[0] == 1 && contacts[1] == 1 && own.y > cosf(MOST_SOLE_ERROR)) {
            self->values[count] = own.x;
            self->values[self->count + count++] = own.z;
        }
    }
    if (count == 0)
        return;
    vec3 usual = {quantile(self->values, count, 0.5), 0,
                  quantile(self->values + self->count, count, 0.5)};
    usual.y = sqrtf(1 - vec3_dot(usual, usual));
    quat turn = quat_between(up, usual);
    for (size_t frame = 0; frame < self->count; frame++)
        self->frames[frame].feet[side].sole = quat_mul(self->frames[frame].feet[side].sole, turn);
}

/* A tracker's foot lies flat and faces one way, unless the leg turns too far for that. */
static void flatten_stance(planting *self, size_t side, frame_run run) {
    size_t count = run.end - run.first;
    float *headings = self->values, *flatness = self->values + count, heading = 0;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        float seen = foot_heading(&self->frames[run.first + i].feet[side]);
        headings[i] = heading += remainderf(seen - heading, 2 * PI_F);
        sum += heading;
        flatness[i] = foot_flatness(&self->frames[run.first + i].feet[side]);
    }
    float mean = (float)(sum / (double)count);
    /* A knee that is lost for a moment must not wrench the foot round or over. */
    series_smooth((frame_series){headings, 1, count, self->fps}, 1, SOLE_SMOOTHING);
    series_smooth((frame_series){flatness, 1, count, self->fps}, 1, SOLE_SMOOTHING);
    float low = -INFINITY, high = INFINITY;
    for (size_t i = 0; i < count; i++) {
        low = fmaxf(low, headings[i] - MOST_ANKLE_TWIST);
        high = fminf(high, headings[i] + MOST_ANKLE_TWIST);
    }
    float held = low <= high ? clampf(mean, low, high) : mean;
    for (size_t i = 0; i < count; i++) {
        foot_pose *pose = &self->frames[run.first + i].feet[side];
        float twist = clampf(headings[i] - held, -MOST_ANKLE_TWIST, MOST_ANKLE_TWIST);
        pose->sole = quat_slerp(pose->sole, turn_about_y(headings[i] - twist),
                                smoothstep(2 * flatness[i] - 0.5f));
    }
}

static void flatten_soles(planting *self, size_t side) {
    for (frame_run run = {0}; next_run(self, side, true, &run);)
        flatten_stance(self, side, run);
    for (frame_run step = {0}; next_run(self, side, false, &step);)
        for (size_t frame = step.first; frame < step.end; frame++) {
            step_place place = place_in(self, step, frame);
            float fade = fminf(FADE, place.length);
            float before = hold_of(&place, 0, fade), after = hold_of(&place, 1, fade);
            quat held = quat_slerp(self->frames[place.edges[0]].feet[side].sole,
                                   self->frames[place.edges[1]].feet[side].sole,
                                   after / (before + after + 1e-9f));
            /* Trackers point a swinging foot down, and its toes would drag. */
            foot_pose *pose = &self->frames[frame].feet[side];
            float height = (pose->ankle.y - self->frames[frame].feet[1 - side].ankle.y) / self->leg;
            float level = 0.85f * foot_flatness(pose) * (1 - smoothstep(height / 0.3f - 0.4f));
            pose->sole = quat_slerp(pose->sole, turn_about_y(foot_heading(pose)), level);
            pose->sole = quat_slerp(pose->sole, held, fminf(before + after, 1));
        }
}

/* How far the foot is under where it belongs. */
static float depth_at(const planting *self, size_t frame, size_t side) {
    return self->floor + self->leg * self->footings[frame].feet[side].height -
           foot_height(&self->model->of[side], &self->frames[frame].feet[side]);
}

/* Through a flight, the lift goes in a straight line, which keeps the jump's arc. */
static void find_lift(planting *self) {
    plant_frame *frames = self->frames;
    size_t last = SIZE_MAX;
    for (size_t frame = 0; frame < self->count; frame++) {
        plant_frame *now = &frames[frame];
        for (size_t side = 0; side < FOOT_COUNT; side++) {
            float bearing = self->footings[frame].feet[side].bearing;
            now->lift += bearing * depth_at(self, frame, side);
            now->lift_weight += bearing;
        }
        if (now->lift_weight < 0.5f)
            continue;
        now->lift /= now->lift_weight;
        for (size_t gap = last + 1; gap < frame; gap++)
            frames[gap].lift = last == SIZE_MAX
                                   ? now->lift
                                   : now->lift + (frames[last].lift - now->lift) *
                                                     (float)(frame - gap) / (float)(frame - last);
        last = frame;
    }
    for (size_t gap = last + 1; gap < self->count; gap++)
        frames[gap].lift = last == SIZE_MAX ? 0 : frames[last].lift;
    series_smooth(SERIES_OF(frames, lift, self->count, self->fps), 1, BODY_SMOOTHING);
}

static void move_bodies(planting *self) {
    for (size_t frame = 0; frame < self->count; frame++) {
        vec3 shift = vec3_scale(self->footings[frame].shift, self->leg);
        shift.y = self->frames[frame].lift;
        for (size_t side = 0; side < FOOT_COUNT; side++) {
            foot_pose *pose = &self->frames[frame].feet[side];
            pose->hip = vec3_add(pose->hip, shift);
            pose->ankle = vec3_add(pose->ankle, shift);
        }
    }
}

static vec3 counter_slide(const planting *self, size_t frame, size_t side) {
    const foot_shape *shape = &self->model->of[side];
    const foot_pose *from = &self->frames[frame - 1].feet[side];
    const foot_pose *to = &self->frames[frame].feet[side];
    vec3 slides[2] = {vec3_sub(to->ankle, from->ankle),
                      vec3_sub(foot_ball(shape, to), foot_ball(shape, from))};
    float contacts[2];
    for (size_t end = 0; end < 2; end++) {
        contacts[end] = (self->footings[frame - 1].feet[side].contacts[end] +
                         self->footings[frame].feet[side].contacts[end]) /
                        2;
        if (self->slips) {
            vec3 slip = vec3_sub(self->slips->frames[frame].points[2 * side + end],
                                 self->slips->frames[frame - 1].points[2 * side + end]);
            slides[end] = vec3_sub(slides[end], vec3_scale(slip, self->leg));
        }
    }
    /* A heel that peels off is still slow, but the foot turns about its toes. */
    contacts[0] *= 1 - contacts[1];
    for (size_t end = 0; end < 2; end++)
        slides[end] = vec3_scale(slides[end], contacts[end]);
    return foot_counter_slide(contacts, slides);
}

static vec3 no_longer_than(vec3 v, float length) {
    return vec3_scale(v, length / fmaxf(vec3_length(v), length));
}

static void hold_stance(planting *self, size_t side, frame_run run) {
    vec3 offset = {0, 0, 0}, mean = offset;
    float farthest = (self->is_rough ? 1.5f : 1) * FARTHEST_OFFSET * self->leg;
    for (size_t frame = run.first; frame < run.end; frame++) {
        if (frame > run.first)
            offset =
                no_longer_than(vec3_add(offset, counter_slide(self, frame, side)), 2 * farthest);
        self->frames[frame].offsets[side] = offset;
        mean = vec3_lerp(mean, offset, 1 / (float)(frame - run.first + 1));
    }
    for (size_t frame = run.first; frame < run.end; frame++) {
        vec3 *own = &self->frames[frame].offsets[side];
        *own = no_longer_than(vec3_sub(*own, mean), farthest);
        own->y = depth_at(self, frame, side);
    }
}

static vec3 goal_at(const planting *self, size_t frame, size_t side) {
    return vec3_add(self->frames[frame].feet[side].ankle, self->frames[frame].offsets[side]);
}

/* How far the tips of the toes hang under the rest of the foot. */
static float droop_at(const planting *self, size_t frame, size_t side) {
    const foot_shape *shape = &self->model->of[side];
    const foot_pose *pose = &self->frames[frame].feet[side];
    return fmaxf(foot_height(shape, pose) - foot_tip_height(shape, pose), 0);
}

/* A tracker hardly shows how a foot leaves the floor, so it is lifted before it is moved. */
static void lift_step(planting *self, size_t side, const step_place *place, size_t frame) {
    float peel = fminf(PEEL, place->length / 2);
    int edge = place->seconds[1] < place->seconds[0];
    plant_frame *now = &self->frames[frame];
    vec3 goal = goal_at(self, frame, side), stood = goal_at(self, place->edges[edge], side);
    vec3 held = vec3_lerp(stood, goal, smoothstep(1.25f * place->seconds[edge] / peel - 0.25f));
    float rise = sinf(PI_F / 2 * fminf(place->seconds[edge] / peel, 1));
    /* On a treadmill, the foot that bears the body is always on the move. */
    if (self->footings[frame].feet[side].bearing > 0)
        rise = 0;
    float least = depth_at(self, frame, side) +
                  (STEP_HEIGHT * self->leg + droop_at(self, frame, side)) * rise;
    /* A kick goes where it was aimed, however soon it comes. */
    float height = (now->feet[side].ankle.y - stood.y) / self->leg;
    now->offsets[side] =
        vec3_scale(vec3_sub(held, now->feet[side].ankle), 1 - smoothstep(height / 0.2f - 0.75f));
    now->offsets[side].y = fmaxf(now->offsets[side].y, least);
}

/* A swinging foot clears the floor as the performer's did, however long its toes. */
static void clear_floor(planting *self, size_t side, const step_place *place, size_t frame) {
    plant_frame *now = &self->frames[frame];
    float above = fmaxf(self->footings[frame].feet[side].height - STEP_HEIGHT, 0) * self->leg;
    float aloft = 1 - hold_of(place, place->seconds[1] < place->seconds[0], PEEL);
    float least = depth_at(self, frame, side) - above + aloft * droop_at(self, frame, side);
    now->offsets[side].y = fmaxf(now->offsets[side].y, least);
}

static void find_offsets(planting *self, size_t side) {
    for (frame_run run = {0}; next_run(self, side, true, &run);)
        hold_stance(self, side, run);
    for (frame_run step = {0}; next_run(self, side, false, &step);)
        for (size_t frame = step.first; frame < step.end; frame++) {
            step_place place = place_in(self, step, frame);
            vec3 sum = {0, 0, 0};
            for (int edge = 0; edge < 2; edge++)
                sum = vec3_add(sum, vec3_scale(self->frames[place.edges[edge]].offsets[side],
                                               hold_of(&place, edge, fminf(FADE, place.length))));
            self->frames[frame].offsets[side] = sum;
            (self->is_rough ? lift_step : clear_floor)(self, side, &place, frame);
        }
    /* A studio's contacts come and go within frames, and its knees would show it. */
    if (!self->is_rough)
        series_smooth(SERIES_OF(self->frames, offsets[side].y, self->count, self->fps), 1, 0.05f);
}

static float shortfall_at(const planting *self, size_t frame, size_t side) {
    return footing_grip(&self->footings[frame].feet[side]) *
           foot_shortfall(&self->model->of[side], &self->frames[frame].feet[side],
                          goal_at(self, frame, side));
}

static void find_relief(planting *self) {
    frame_series relief = SERIES_OF(self->frames, relief, self->count, self->fps);
    series_least(SERIES_OF(self->frames, shortfall, self->count, self->fps), relief, 0.1f, -1);
    series_smooth(relief, 1, 0.06f);
}

/* A flat foot that is left far behind goes up on its ball. */
static void raise_heel(planting *self, size_t side) {
    const foot_shape *shape = &self->model->of[side];
    for (size_t frame = 0; frame < self->count; frame++) {
        const foot_pose *pose = &self->frames[frame].feet[side];
        vec3 leg = vec3_sub(pose->hip, goal_at(self, frame, side));
        float behind = quat_rotate(quat_conjugate(pose->sole), leg).z / self->leg;
        self->frames[frame].shortfall =
            smoothstep(behind / 0.2f - 1) *
            fmaxf(shortfall_at(self, frame, side) - 0.02f * self->leg, 0);
    }
    find_relief(self);
    float radius = vec3_length(shape->ball), slope = atan2f(-shape->ball.y, shape->ball.z);
    float nearest = clampf((shape->ball.z - MOST_HEEL_TRAVEL * self->leg) / radius, -1, 1);
    float most = clampf(acosf(nearest) - slope, 0, MOST_HEEL_RISE);
    for (size_t frame = 0; frame < self->count; frame++) {
        plant_frame *now = &self->frames[frame];
        foot_pose *pose = &now->feet[side];
        float angle = fminf(now->relief / radius, most);
        vec3 ball = foot_ball(shape, pose);
        pose->sole = quat_mul(pose->sole, quat_from_axis_angle((vec3){1, 0, 0}, angle));
        now->offsets[side] = vec3_add(now->offsets[side], vec3_sub(ball, foot_ball(shape, pose)));
        /* In the air, its toes do not bend. */
        if (footing_grip(&self->footings[frame].feet[side]) == 0)
            now->offsets[side].y += shape->tip_reach * sinf(angle);
    }
}

/* The body sinks ahead of time for a planted foot that its leg would not reach. */
static void find_crouch(planting *self) {
    for (size_t frame = 0; frame < self->count; frame++)
        self->frames[frame].shortfall =
            fminf(fmaxf(shortfall_at(self, frame, 0), shortfall_at(self, frame, 1)),
                  DEEPEST_CROUCH * self->leg);
    find_relief(self);
}

static void pose_frame(planting *self, size_t frame) {
    const plant_frame *now = &self->frames[frame];
    const foot_rig *model = self->model;
    mocap_clip *clip = self->clip;
    quat *rotations = clip_frame_rotations(clip, frame);
    mocap_clip_pose(clip, frame, self->translations, NULL);
    vec3 shift = vec3_scale(self->footings[frame].shift, self->leg);
    shift.y = now->lift - now->relief;
    if (!vec3_is_finite(shift))
        return;
    feet_move_body(model, shift, self->translations, rotations);
    clip_frame_positions(clip, frame)[clip->slots[model->carrier]] =
        self->translations[model->carrier];
    for (size_t side = 0; side < FOOT_COUNT; side++) {
        foot_pose goal = now->feet[side];
        goal.ankle = goal_at(self, frame, side);
        /* A kick sinks with the body, and so keeps its shape. */
        float clear = (now->offsets[side].y - depth_at(self, frame, side)) / self->leg;
        goal.ankle.y -= now->relief * smoothstep((clear - 2 * STEP_HEIGHT) / 0.3f);
        feet_place(model, side, &goal, self->floor + self->leg * self->footings[frame].lowest,
                   !self->is_rough, self->translations, rotations);
    }
}

static void plant(planting *self) {
    find_lift(self);
    move_bodies(self);
    for (size_t side = 0; side < FOOT_COUNT; side++)
        find_offsets(self, side);
    for (size_t side = 0; self->is_rough && side < FOOT_COUNT; side++)
        raise_heel(self, side);
    find_crouch(self);
    for (size_t frame = 0; frame < self->count; frame++)
        pose_frame(self, frame);
}

/* For feet that never rest, as in a run on the spot: the lowest that they go is the floor. One that
 * is far from the source's own floor is flying or swimming, and is left there. */
static bool stand_restless(planting *self, const trail *path) {
    for (size_t frame = 0; frame < self->count; frame++) {
        const vec3 *points = path->frames[frame].points;
        for (size_t side = 0; side < FOOT_COUNT; side++)
            self->footings[frame].feet[side].height =
                fminf(points[2 * side].y, points[2 * side + 1].y);
        self->values[frame] =
            fminf(self->footings[frame].feet[0].height, self->footings[frame].feet[1].height);
    }
    float floor = quantile(self->values, self->count, 0.1);
    for (size_t i = 0; i < FOOT_COUNT * self->count; i++) {
        footing *foot = &self->footings[i / FOOT_COUNT].feet[i % FOOT_COUNT];
        foot->height -= floor;
        foot->bearing = foot->height < STEP_HEIGHT / 2;
    }
    return !path->has_own_floor || fabsf(floor) < 0.25f;
}

static airbend_status follow(planting *self, trail *path, airbend_error *error) {
    float floor = 0;
    self->is_rough = path->is_rough;
    self->slips = path->is_rough ? NULL : path;
    TRY(path->is_rough ? footfalls_find(path, self->footings, error)
                       : footings_find(path, self->footings, &floor, error));
    if (isnan(floor) && !stand_restless(self, path))
        return AIRBEND_OK;
    for (size_t side = 0; side < FOOT_COUNT; side++)
        (path->is_rough ? flatten_soles : level_soles)(self, side);
    plant(self);
    return AIRBEND_OK;
}

airbend_status plant_like(mocap_clip *clip, const foot_rig *model, trail *path, float floor,
                          airbend_error *error) {
    planting self;
    airbend_status status = planting_begin(&self, clip, model, error);
    self.clip = clip;
    self.floor = floor;
    if (status == AIRBEND_OK)
        status = follow(&self, path, error);
    planting_release(&self);
    return status;
}

/* A clip that is its own trail, with its rig. */
typedef struct own_planting {
    rig body;
    foot_rig model;
    trail path;
    planting work;
    bool stands;
} own_planting;

static airbend_status own_begin(own_planting *self, const mocap_clip *clip, airbend_error *error) {
    *self = (own_planting){0};
    role_joints joints = role_joints_of(clip);
    if (clip->kind != MOCAP_SKELETON || !is_body(&joints))
        return AIRBEND_OK;
    TRY(rig_measure(&self->body, clip, "clip", error));
    int32_t carrier = self->body.joints.of[ROLE_HIPS];
    while (carrier != NO_JOINT && clip->slots[carrier] == NO_SLOT)
        carrier = clip->parents[carrier];
    if (carrier != NO_JOINT)
        feet_measure(&self->model, &self->body, carrier);
    if (!self->model.skeleton)
        return AIRBEND_OK;
    planting *work = &self->work;
    float level;
    TRY(trail_of_clip(&self->path, clip, self->body.up_axis, self->model.leg_length, error));
    TRY(planting_begin(work, clip, &self->model, error));
    TRY(footings_find(&self->path, work->footings, &level, error));
    size_t count = 0;
    for (size_t i = 0; i < FOOT_COUNT * work->count; i++)
        if (work->footings[i / FOOT_COUNT].feet[i % FOOT_COUNT].bearing == 1)
            work->values[count++] = -depth_at(work, i / FOOT_COUNT, i % FOOT_COUNT);
    work->floor = quantile_of_finite(work->values, count, 0.5f);
    self->stands = isfinite(work->floor) && trail_is_whole(&self->path);
    return AIRBEND_OK;
}

static void own_release(own_planting *self) {
    planting_release(&self->work);
    free(self->path.frames);
    rig_release(&self->body);
}

airbend_status clip_plant_feet(mocap_clip *clip, const float *contacts, airbend_error *error) {
    own_planting self;
    airbend_status status = own_begin(&self, clip, error);
    planting *work = &self.work;
    if (status == AIRBEND_OK && self.stands) {
        for (size_t i = 0; contacts && i < CONTACT_COUNT * work->count; i++)
            work->footings[i / CONTACT_COUNT].feet[i / 2 % FOOT_COUNT].contacts[i % 2] =
                contacts[i];
        work->clip = clip;
        plant(work);
    }
    own_release(&self);
    return status;
}

airbend_status clip_find_floor(const mocap_clip *clip, float *floor, airbend_error *error) {
    own_planting self;
    airbend_status status = own_begin(&self, clip, error);
    *floor = self.stands ? self.work.floor : 0;
    own_release(&self);
    return status;
}
