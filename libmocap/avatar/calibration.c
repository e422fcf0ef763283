#include "libmocap/avatar/calibration.h"

#include "common/error.h"
#include "common/math/quantile.h"
#include "common/memory.h"
#include "libmocap/body/trail.h"
#include "libmocap/clip/axes.h"

#include <string.h>

/* Frames are looked at in runs, spread over the sample, so that noise can be told from motion. */
enum { RUN_LENGTH = 4, MOST_RUNS = 256, MOST_POSES = RUN_LENGTH * MOST_RUNS };
#define LEAST_TRACKED 0.1f  /* of the frames */
#define LEAST_MEASURED 0.5f /* metres of bone that tell a body's size */
#define UPRIGHT 0.75f       /* the quantile of heights at which a performer stands */
#define NEAR_FLOOR 0.15f
#define FARTHEST 1e6f /* metres; beyond it a value is a tracker's fault */

typedef struct pose_samples {
    stance poses[MOST_POSES];
    size_t count;
    float values[MOST_POSES * ROLE_COUNT];
    vec3 positions[]; /* per joint of the sample */
} pose_samples;

void calibration_release(calibration *self) {
    for (role which = 0; which < ROLE_COUNT; which++)
        free(self->names[which]);
}

static void gather(pose_samples *seen, const mocap_clip *sample, const role_joints *joints) {
    vec3 *positions = seen->positions;
    size_t step = MAX(RUN_LENGTH, sample->frame_count / MOST_RUNS + 1);
    for (size_t first = 0; first < sample->frame_count; first += step)
        for (size_t frame = first; frame < MIN(first + RUN_LENGTH, sample->frame_count); frame++) {
            mocap_clip_positions(sample, frame, positions);
            seen->poses[seen->count++] = stance_of(joints, positions);
        }
}

static airbend_status find_tracked(calibration *self, pose_samples *seen, const mocap_clip *sample,
                                   airbend_error *error) {
    size_t counts[ROLE_COUNT] = {0}, most = 0;
    for (role which = 0; which < ROLE_COUNT; which++) {
        for (size_t i = 0; i < seen->count; i++) {
            vec3 at = seen->poses[i].at[which];
            /* Exporters leave a joint that they never saw at the origin. */
            counts[which] += vec3_is_finite(at) && (which == ROLE_HIPS || vec3_length(at) > 0);
        }
        most = MAX(most, counts[which]);
    }
    for (role which = 0; which < ROLE_COUNT; which++) {
        self->tracked.has[which] = (float)counts[which] > LEAST_TRACKED * (float)most;
        if (!self->tracked.has[which])
            continue;
        self->names[which] = copy_text(sample->joint_names[self->joints.of[which]]);
        if (!self->names[which])
            return fail_memory(error);
    }
    for (size_t i = 0; i < seen->count; i++)
        seen->poses[i] = stance_masked(&seen->poses[i], &self->tracked);
    return AIRBEND_OK;
}

static void add_if_known(vec3 *sum, vec3 v) {
    if (vec3_is_finite(v))
        *sum = vec3_add(*sum, v);
}

/* How far hands get from the head: against a direction, or with a zero one in any. */
static float reach_along(pose_samples *seen, vec3 up, float part) {
    for (size_t i = 0; i < 2 * seen->count; i++) {
        const stance *pose = &seen->poses[i / 2];
        vec3 arm = vec3_sub(stance_top(pose), pose->at[on_side(ROLE_LEFT_WRIST, (int)(i % 2))]);
        seen->values[i] = vec3_length(up) > 0 ? vec3_dot(arm, up) : vec3_length(arm);
    }
    return quantile_of_finite(seen->values, 2 * seen->count, part);
}

static float upright_height(pose_samples *seen, vec3 up) {
    for (size_t i = 0; i < seen->count; i++)
        seen->values[i] = vec3_dot(stance_top(&seen->poses[i]), up);
    return quantile_of_finite(seen->values, seen->count, UPRIGHT);
}

/* Hands get farthest from the head by hanging. As they may be held up throughout, the usual axis
 * is favoured, and so is one along which the head is a person's height from the origin. */
static mocap_axis guess_up_from_hands(pose_samples *seen) {
    float reach = reach_along(seen, (vec3){0}, 0.95f), most = -INFINITY;
    mocap_axis best = MOCAP_AXIS_Y;
    for (mocap_axis axis = -MOCAP_AXIS_Z; axis <= MOCAP_AXIS_Z; axis++) {
        if (axis == MOCAP_AXIS_UNKNOWN)
            continue;
        float height = upright_height(seen, axis_direction(axis)) / reach;
        float score = reach_along(seen, axis_direction(axis), 0.9f) / reach +
                      (axis == MOCAP_AXIS_Y ? 0.5f : 0) +
                      (axis >= MOCAP_AXIS_Y && height > 1.6f && height < 3 ? 0.4f : 0);
        best = score > most ? axis : best;
        most = fmaxf(most, score);
    }
    return best;
}

static mocap_axis guess_up(pose_samples *seen) {
    vec3 trunk = {0};
    for (const stance *pose = seen->poses; pose < seen->poses + seen->count; pose++) {
        add_if_known(&trunk, vec3_sub(stance_top(pose), stance_pelvis(pose)));
        add_if_known(&trunk, vec3_sub(stance_top(pose), pose->at[ROLE_LEFT_ANKLE]));
    }
    return vec3_length(trunk) > 0 ? nearest_axis(trunk) : guess_up_from_hands(seen);
}

static float standing_height(const stance *standard, const calibration *self) {
    stance seen = stance_masked(standard, &self->tracked);
    return STANDARD_ANKLE_HEIGHT +
           0.97f * (STANDARD_LEG + vec3_distance(stance_pelvis(standard), stance_top(&seen)));
}

/* With no bones to measure, the farthest reach and the height each give a size that the performer
 * has at least. */
static float size_from_reach(pose_samples *seen, const calibration *self, const stance *standard) {
    stance masked = stance_masked(standard, &self->tracked);
    float arm = span_length(standard, SPAN_UPPER_ARM) + span_length(standard, SPAN_FOREARM);
    float drop = vec3_distance(stance_top(&masked), stance_shoulders(standard)) + arm;
    float by_reach = reach_along(seen, (vec3){0}, 0.95f) /
                     hypotf(drop, span_length(standard, SPAN_SHOULDER_WIDTH) / 2);
    float by_height = upright_height(seen, unit_vector(1)) / standing_height(standard, self);
    bool is_on_floor = by_height > 0.7f * by_reach && by_height < 1.8f * by_reach;
    return is_on_floor ? fmaxf(by_height, 0.9f * by_reach) : by_reach;
}

static void measure_size(calibration *self, pose_samples *seen, const stance *standard) {
    stance masked = stance_masked(standard, &self->tracked);
    float measured = 0, expected = 0;
    for (span which = 0; which < SPAN_COUNT; which++) {
        for (size_t i = 0; i < seen->count; i++)
            seen->values[i] = span_length(&seen->poses[i], which);
        self->spans[which] = quantile_of_finite(seen->values, seen->count, 0.5f);
        if (self->spans[which] > 0 && which <= SPAN_TORSO) {
            measured += self->spans[which];
            expected += span_length(&masked, which);
        }
    }
    self->metre =
        expected >= LEAST_MEASURED ? measured / expected : size_from_reach(seen, self, standard);
    for (span which = 0; which < SPAN_COUNT; which++)
        self->spans[which] /= self->metre;
}

static void find_floor(calibration *self, pose_samples *seen, const stance *standard) {
    for (size_t i = 0; i < seen->count; i++)
        seen->values[i] = stance_ankle_level(&seen->poses[i]);
    self->floor = quantile_of_finite(seen->values, seen->count, 0.2f) - STANDARD_ANKLE_HEIGHT;
    self->has_floor = fabsf(self->floor) < NEAR_FLOOR;
    self->leg_scale = 1;
    if (isfinite(self->floor))
        return;
    /* A performer may crouch throughout, but cannot stay taller than they are. */
    float excess = upright_height(seen, unit_vector(1)) - standing_height(standard, self);
    self->has_floor = excess > -3 * NEAR_FLOOR && excess < 2 * NEAR_FLOOR;
    self->floor = self->has_floor ? 0 : excess;
    if (self->has_floor)
        self->leg_scale = clampf(1 + excess / STANDARD_LEG, 1, 1.15f);
}

/* Toes, knees and hands are mostly in front. In left-handed axes they seem to be behind. */
static float guess_handedness(const pose_samples *seen, const calibration *self) {
    bool has_shoulders =
        self->tracked.has[ROLE_LEFT_SHOULDER] && self->tracked.has[ROLE_RIGHT_SHOULDER];
    role wide = has_shoulders ? ROLE_LEFT_SHOULDER : ROLE_LEFT_WRIST;
    float ahead = 0;
    for (const stance *pose = seen->poses; pose < seen->poses + seen->count; pose++) {
        vec3 across = vec3_sub(pose->at[wide], pose->at[role_mirror(wide)]), lead = {0};
        for (int side = 0; side < 2; side++) {
            const vec3 *arm = &pose->at[on_side(ROLE_LEFT_ELBOW, side)];
            const vec3 *leg = &pose->at[on_side(ROLE_LEFT_HIP, side)];
            add_if_known(&lead, vec3_sub(arm[1], has_shoulders ? arm[0] : stance_top(pose)));
            add_if_known(&lead, vec3_sub(leg[1], vec3_lerp(leg[0], leg[2], 0.5f)));
            add_if_known(&lead, vec3_sub(leg[3], leg[2]));
        }
        if (vec3_is_finite(across))
            ahead += vec3_dot(lead, vec3_normalize((vec3){-across.z, 0, across.x}));
    }
    return ahead / (float)seen->count < (has_shoulders ? -0.05f : -0.2f) ? -1 : 1;
}

/* Third differences cancel steady motion, and white noise comes out sqrt(20) times larger. */
static float measure_noise(pose_samples *seen) {
    const float median_length = 1.538f; /* of a normal vector in three dimensions */
    size_t count = 0;
    for (size_t i = 0; i + RUN_LENGTH <= seen->count; i += RUN_LENGTH)
        for (role which = 0; which < ROLE_COUNT; which++) {
            const stance *run = &seen->poses[i];
            vec3 inner = vec3_sub(run[2].at[which], run[1].at[which]);
            seen->values[count++] =
                vec3_distance(vec3_sub(run[3].at[which], run[0].at[which]), vec3_scale(inner, 3));
        }
    return fmaxf(quantile_of_finite(seen->values, count, 0.5f) / (median_length * sqrtf(20)), 0);
}

/* The mean, leaving out pauses. */
static double measure_interval(pose_samples *seen, const mocap_clip *sample) {
    size_t count = MIN(sample->frame_count - 1, COUNT_OF(seen->values)), kept = 0;
    if (clip_is_regular(sample) && sample->fps > 0)
        return 1 / sample->fps;
    for (size_t i = 0; i < count; i++)
        seen->values[i] = (float)(sample->times[i + 1] - sample->times[i]);
    float usual = quantile_of_finite(seen->values, count, 0.6f);
    double sum = 0;
    for (; kept < count && seen->values[kept] <= 1.75f * usual; kept++)
        sum += seen->values[kept];
    return sum > 0 ? 1 / fmax(round((double)kept / sum), 1) : 1.0 / 30;
}

static vec3 to_our_space(const calibration *self, vec3 at) {
    at = vec3_scale(quat_rotate(self->turn, at), 1 / self->metre);
    at = (vec3){at.x, at.y - self->floor, at.z * self->handedness};
    return vec3_length(at) < FARTHEST ? at : VEC3_NAN;
}

static void move_poses(pose_samples *seen, quat turn, float scale) {
    for (size_t i = 0; i < seen->count; i++)
        for (role which = 0; which < ROLE_COUNT; which++)
            seen->poses[i].at[which] =
                vec3_scale(quat_rotate(turn, seen->poses[i].at[which]), scale);
}

static airbend_status level(calibration *self, pose_samples *seen, const mocap_clip *sample,
                            airbend_error *error) {
    trail path;
    mocap_axis up = nearest_axis(quat_rotate(quat_conjugate(self->turn), unit_vector(1)));
    TRY(trail_of_clip(&path, sample, up, STANDARD_LEG * self->metre, error));
    path.is_rough = self->has_rough_feet;
    quat turn = trail_level(&path);
    free(path.frames);
    move_poses(seen, turn, 1);
    self->turn = quat_mul(turn, self->turn);
    return AIRBEND_OK;
}

static airbend_status measure(calibration *self, pose_samples *seen, const mocap_clip *sample,
                              const stance *standard, airbend_error *error) {
    gather(seen, sample, &self->joints);
    TRY(find_tracked(self, seen, sample, error));
    stance masked = stance_masked(standard, &self->tracked);
    const bool *has = self->tracked.has;
    if (!(has[ROLE_LEFT_SHOULDER] && has[ROLE_RIGHT_SHOULDER]) &&
        !(vec3_is_finite(stance_top(&masked)) && has[ROLE_LEFT_WRIST] && has[ROLE_RIGHT_WRIST]))
        return fail(error, AIRBEND_EINVAL,
                    "too little of the performer is tracked: it takes both shoulders, or joints "
                    "such as head, left_hand and right_hand");
    self->turn =
        turn_between_axes(sample->up_axis ? sample->up_axis : guess_up(seen), MOCAP_AXIS_Y);
    move_poses(seen, self->turn, 1);
    measure_size(self, seen, standard);
    if (!(self->metre > 1e-12f && self->metre < 1e12f))
        return fail(error, AIRBEND_EINVAL,
                    "the performer's size cannot be told: the joints coincide, or there are "
                    "neither arms nor legs");
    move_poses(seen, QUAT_IDENTITY, 1 / self->metre);
    bool has_feet = has[ROLE_LEFT_ANKLE] && has[ROLE_RIGHT_ANKLE];
    self->has_true_feet &= has_feet;
    self->has_rough_feet &= has_feet;
    if (has_feet && !self->has_true_feet)
        TRY(level(self, seen, sample, error));
    find_floor(self, seen, standard);
    self->handedness = guess_handedness(seen, self);
    self->noise = measure_noise(seen);
    self->interval = measure_interval(seen, sample);
    return AIRBEND_OK;
}

airbend_status calibration_measure(calibration *self, const mocap_clip *sample,
                                   const stance *standard, bool is_studio_rig,
                                   airbend_error *error) {
    *self = (calibration){.joints = anatomy_joints(sample),
                          .has_true_feet = is_studio_rig,
                          .has_rough_feet = !is_studio_rig && clip_is_rough(sample)};
    pose_samples *seen =
        alloc_array(1, sizeof *seen + sample->joint_count * sizeof *seen->positions);
    airbend_status status =
        seen ? measure(self, seen, sample, standard, error) : fail_memory(error);
    free(seen);
    return status;
}

void calibration_bind(calibration *self, const mocap_frame *frame) {
    for (role which = 0; which < ROLE_COUNT; which++) {
        self->joints.of[which] = NO_JOINT;
        for (size_t joint = frame->joint_count; self->names[which] && joint-- > 0;)
            if (strcmp(frame->joint_names[joint], self->names[which]) == 0)
                self->joints.of[which] = (int32_t)joint;
    }
}

stance calibration_read(const calibration *self, const mocap_frame *frame) {
    stance pose;
    for (role which = 0; which < ROLE_COUNT; which++) {
        int32_t joint = self->joints.of[which];
        bool is_there = joint != NO_JOINT && (uint64_t)joint < frame->joint_count;
        pose.at[which] = is_there ? to_our_space(self, frame->positions[joint]) : VEC3_NAN;
    }
    return pose;
}
