/* Measuring a body: its mean pose, how its joints vary together, and its channels' ranges. */
#include "libgesture/pose/fit.h"

#include "common/memory.h"
#include "libgesture/pose/fit_ranges.h"
#include "libgesture/pose/pairing.h"
#include "libgesture/pose/posture.h"

enum { MOST_EXAMPLES = 512, POSES_PER_EXAMPLE = 8, LEAST_CLOUD_JOINTS = 8 };

/* A point cloud is upright if this share of the examples stand the same way up as the first. */
#define UPRIGHT_SHARE 0.9
/* Of a lone point's typical path. A smaller path in a stream is a tremor, and is not scaled up. */
#define LEAST_PATH_SHARE 0.4

typedef struct body_sums {
    size_t examples, standing, poses, frames;
    double path_size;
    double *positions, *products; /* per coordinate, and per pair of joints */
    double *values, *squares;     /* per channel */
    vec3 *pose;
    int *sources;
} body_sums;

static void add_poses(const body *self, const float *frames, size_t count, body_sums *sums) {
    size_t joints = self->joint_count;
    body_placement place = body_place(self, frames, count);
    sums->path_size += place.size;
    for (size_t i = 0; i < count; i += count / POSES_PER_EXAMPLE + 1) {
        const float *frame = frames + i * self->frame_width;
        vec3 root = body_root(self, frame);
        for (size_t a = 0; a < joints; a++) {
            vec3 position = sums->pose[a] = body_turn(&place, vec3_sub(joint_at(frame, a), root));
            sums->positions[3 * a] += position.x;
            sums->positions[3 * a + 1] += position.y;
            sums->positions[3 * a + 2] += position.z;
            for (size_t b = 0; b <= a; b++)
                sums->products[a * joints + b] += vec3_dot(position, sums->pose[b]);
        }
        sums->poses++;
    }
}

static void add_channels(const body *self, const float *frames, size_t count, body_sums *sums) {
    for (size_t i = 0; i < count; i++) {
        const float *channels = frames + i * self->frame_width + 3 * self->joint_count;
        for (size_t channel = 0; channel < self->channel_count; channel++) {
            sums->values[channel] += channels[channel];
            sums->squares[channel] += (double)channels[channel] * channels[channel];
        }
    }
    sums->frames += count;
}

/* Whether a point cloud, as it was recorded, fits the rest pose best without being tipped over. */
static bool stands_like_rest(const body *self, const float *frame) {
    float as_it_is = fit_rest_pose(self, frame, UP_Y).quality;
    for (up_axis up = UP_MINUS_Y; up < UP_AXIS_COUNT; up++)
        if (fit_rest_pose(self, frame, up).quality > as_it_is)
            return false;
    return true;
}

static bool has_everything(const body *self, const motion *recording, const set_example *example,
                           int *sources) {
    pair_items(self, &recording->layout, sources);
    for (size_t i = 0; i < self->joint_count + self->channel_count; i++)
        if (sources[i] < 0 ||
            !motion_tracks(recording, (size_t)sources[i], example->first, example->count))
            return false;
    return true;
}

static airbend_status add_example(const body *self, const gesture_set *set,
                                  const set_example *example, body_sums *sums,
                                  airbend_error *error) {
    const motion *recording = example_motion(set, example);
    if (!has_everything(self, recording, example, sums->sources))
        return AIRBEND_OK;
    float *frames = NULL;
    TRY(body_track(self, recording, example->first, example->count, (warning_sink){0}, &frames,
                   error));
    if (self->joint_count > 0)
        add_poses(self, frames, example->count, sums);
    add_channels(self, frames, example->count, sums);
    if (self->joint_count >= LEAST_CLOUD_JOINTS && !body_has_torso(self)) {
        const float *middle = frames + example->count / 2 * self->frame_width;
        sums->standing += stands_like_rest(self, middle);
    }
    sums->examples++;
    free(frames);
    return AIRBEND_OK;
}

static void finish_joints(body *self, const body_sums *sums) {
    size_t joints = self->joint_count;
    double poses = (double)sums->poses;
    for (size_t a = 0; a < joints; a++) {
        const double *sum = sums->positions + 3 * a;
        self->rest[a] =
            (vec3){(float)(sum[0] / poses), (float)(sum[1] / poses), (float)(sum[2] / poses)};
        for (size_t b = 0; b <= a; b++) {
            double product =
                sums->products[a * joints + b] / poses - vec3_dot(self->rest[a], self->rest[b]);
            self->covariance[a * joints + b] = self->covariance[b * joints + a] =
                (float)product / 3;
        }
    }
}

/* The axes of one vector share a scale, so that a quiet axis's noise is not magnified. */
static void finish_channels(body *self, const body_sums *sums) {
    double frames = (double)sums->frames;
    for (size_t first = 0, count; first < self->channel_count; first += count) {
        count = body_vector_length(self, first);
        double variance = 0, square = 0;
        for (size_t i = first; i < first + count; i++) {
            double mean = sums->values[i] / frames;
            self->channel_means[i] = (float)mean;
            variance += sums->squares[i] / frames - mean * mean;
            square += mean * mean;
        }
        bool varies = variance > 1e-12 * square && variance > 1e-30;
        for (size_t i = first; i < first + count; i++) {
            self->channel_scales[i] = varies ? (float)sqrt(variance / (double)count) : 1;
            if (!varies)
                self->weights[self->joint_count + i] = 0;
        }
    }
}

/* Measures the body on `complete` and an even sample of the examples. */
static airbend_status measure(body *self, subset examples, const set_example *complete,
                              body_sums *sums, airbend_error *error) {
    size_t joints = self->joint_count, channels = self->channel_count;
    double *numbers = alloc_array((joints + 3) * joints + 2 * channels, sizeof *numbers);
    *sums = (body_sums){.pose = alloc_array(joints, sizeof *sums->pose),
                        .sources = alloc_array(joints + channels, sizeof *sums->sources)};
    airbend_status status =
        numbers && sums->pose && sums->sources ? AIRBEND_OK : fail_memory(error);
    if (status == AIRBEND_OK) {
        sums->positions = numbers;
        sums->products = numbers + 3 * joints;
        sums->values = sums->products + joints * joints;
        sums->squares = sums->values + channels;
        status = add_example(self, examples.set, complete, sums, error);
    }
    for (size_t i = 0; status == AIRBEND_OK && i < examples.count;
         i += examples.count / MOST_EXAMPLES + 1)
        if (subset_example(examples, i) != complete)
            status = add_example(self, examples.set, subset_example(examples, i), sums, error);
    if (status == AIRBEND_OK && sums->examples == 0)
        status = fail(error, AIRBEND_EINVAL, "joints or channels have clashing names");
    if (status == AIRBEND_OK) {
        finish_joints(self, sums);
        if (examples.count > 0)
            finish_channels(self, sums);
    }
    free(numbers);
    free(sums->pose);
    free(sums->sources);
    return status;
}

/* Takes a point cloud's longest axis for its height. Which end is up does not matter. */
static void stand_rest_up(body *self) {
    static const up_axis axes[] = {UP_Y, UP_X, UP_Z};
    up_axis tallest = UP_Y;
    float most = 0;
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        float spread = 0;
        for (size_t joint = 0; joint < self->joint_count; joint++) {
            float height = stand_up(self->rest[joint], axes[i]).y;
            spread += height * height;
        }
        if (spread > most) {
            most = spread;
            tallest = axes[i];
        }
    }
    for (size_t joint = 0; joint < self->joint_count; joint++)
        self->rest[joint] = stand_up(self->rest[joint], tallest);
}

/* Joints without roles may be a body, whose facing means nothing, or a hand, whose tilt may be the
 * gesture. They are treated as a body if they nearly always stand the same way up. */
static airbend_status orient_point_cloud(body *self, subset examples, const set_example *complete,
                                         airbend_error *error) {
    body_sums sums;
    subset none = {examples.set}; /* so that the rest pose is that of `complete` alone */
    TRY(measure(self, none, complete, &sums, error));
    TRY(measure(self, examples, complete, &sums, error));
    if ((double)sums.standing < UPRIGHT_SHARE * (double)sums.examples)
        return AIRBEND_OK;
    TRY(measure(self, none, complete, &sums, error));
    stand_rest_up(self);
    self->upright = true;
    return AIRBEND_OK;
}

/* Over all examples the head is above the hands, though in any one it may not be. */
static airbend_status orient_headset(body *self, const size_t joints[3], subset examples,
                                     airbend_error *error) {
    float votes[UP_AXIS_COUNT] = {0};
    for (size_t i = 0; i < examples.count; i += examples.count / MOST_EXAMPLES + 1) {
        const set_example *example = subset_example(examples, i);
        float *frames = NULL;
        airbend_status status =
            body_track(self, example_motion(examples.set, example), example->first, example->count,
                       (warning_sink){0}, &frames, NULL);
        if (status == AIRBEND_ENOMEM)
            return fail_memory(error);
        if (status != AIRBEND_OK)
            continue; /* tracking the takes reports it */
        vec3 hands = vec3_lerp(joint_at(frames, joints[1]), joint_at(frames, joints[2]), 0.5f);
        vec3 rising = vec3_normalize(vec3_sub(joint_at(frames, joints[0]), hands));
        for (up_axis up = UP_Y; up < UP_AXIS_COUNT; up++)
            votes[up] += stand_up(rising, up).y;
        free(frames);
    }
    self->usual_up = most_voted_up(votes);
    return AIRBEND_OK;
}

airbend_status body_fit(body *self, subset examples, const gesture_train_options *options,
                        airbend_error *error) {
    const set_example *complete = NULL;
    TRY(body_choose_items(self, examples, options, &complete, error));
    size_t headset[3];
    if (body_is_headset(self, headset))
        TRY(orient_headset(self, headset, examples, error));
    else if (self->joint_count >= LEAST_CLOUD_JOINTS && !body_has_torso(self))
        TRY(orient_point_cloud(self, examples, complete, error));
    TRY(body_fit_ranges(self, examples, error));
    body_sums sums;
    TRY(measure(self, examples, complete, &sums, error));
    if (self->joint_count == 1)
        self->least_size = (float)(LEAST_PATH_SHARE * sums.path_size / (double)sums.examples);
    for (size_t i = 0; i < self->joint_count + self->channel_count; i++)
        if (self->weights[i] > 0)
            return AIRBEND_OK;
    return fail(error, AIRBEND_EINVAL, "there is nothing to learn from: no channel ever changes");
}
