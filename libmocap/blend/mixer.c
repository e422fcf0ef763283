/* Plays a blend: advances the shared clock, moves the root by the blended strides, sums the poses
 * and pins the feet. */
#include "libmocap/blend/mixer.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "libmocap/body/feet.h"

#include <string.h>

static const float LEAST_WEIGHT_SUM = 0.1f; /* as a part of the sum of their sizes */
/* A lifted foot returns to the blend's path with this time constant. */
static const float RELEASE_SECONDS = 0.1f;
static const float FARTHEST_PIN = 0.4f; /* leg lengths */

typedef struct ingredient {
    size_t example;
    float weight;
    float share; /* of the positive weights: times and contacts cannot be extrapolated */
} ingredient;

struct mocap_mixer {
    const mocap_registration *registration;
    ingredient *mix;
    size_t mix_count;
    bool started;
    double row;
    placement place;
    stride since; /* the last pose: seconds, and contacts times seconds, and slips in the world */
    vec3 points[CONTACT_COUNT], pins[FOOT_COUNT]; /* a pin is a foot's offset from its blend */
    float *sum, *key;                             /* room for a row, and for a weight per example */
    vec3 *translations;
};

/* The sum of the weights, or 0 if they are not valid. */
static float weight_sum(const float *weights, size_t count) {
    float sum = 0, size = 0;
    for (size_t i = 0; i < count; i++) {
        sum += weights[i];
        size += fabsf(weights[i]);
    }
    return isnormal(sum) && sum >= LEAST_WEIGHT_SUM * size ? sum : 0;
}

static void set_weights(mocap_mixer *self, const float *weights) {
    size_t count = self->registration->example_count;
    float sum = weight_sum(weights, count), positive = 0;
    if (sum == 0)
        return;
    for (size_t i = 0; i < count; i++)
        positive += fmaxf(weights[i], 0);
    self->mix_count = 0;
    for (size_t i = 0; i < count; i++)
        if (weights[i] != 0)
            self->mix[self->mix_count++] =
                (ingredient){i, weights[i] / sum, fmaxf(weights[i], 0) / positive};
}

static extent mixed_extent(const mocap_mixer *self) {
    extent sum = {0};
    for (const ingredient *part = self->mix; part < self->mix + self->mix_count; part++) {
        const extent *own = &self->registration->extents[part->example];
        sum.begin += part->share * own->begin;
        sum.end += part->share * own->end;
        sum.start.x += part->weight * own->start.x;
        sum.start.z += part->weight * own->start.z;
        sum.start.yaw += part->weight * own->start.yaw;
    }
    sum.end = fmin(sum.end, (double)self->registration->row_count - 1);
    return sum;
}

static void start(mocap_mixer *self) {
    extent whole = mixed_extent(self);
    self->row = whole.begin;
    self->place = whole.start;
    self->since = (stride){0};
    memset(self->pins, 0, sizeof self->pins);
}

static stride mixed_stride(const mocap_mixer *self, size_t row) {
    stride sum = {0};
    for (const ingredient *part = self->mix; part < self->mix + self->mix_count; part++) {
        const stride *own =
            (const stride *)registration_row(self->registration, part->example, row);
        sum.seconds += part->share * own->seconds;
        sum.x += part->weight * own->x;
        sum.z += part->weight * own->z;
        sum.yaw += part->weight * own->yaw;
        for (size_t point = 0; point < CONTACT_COUNT; point++) {
            sum.contacts[point] += part->share * own->contacts[point];
            sum.slips[point][0] += part->share * own->slips[point][0];
            sum.slips[point][1] += part->share * own->slips[point][1];
        }
    }
    return sum;
}

static void take_stride(mocap_mixer *self, const stride *onward, float part) {
    double yaw = self->place.yaw + onward->yaw * part / 2;
    float cosine = (float)cos(yaw) * part, sine = (float)sin(yaw) * part;
    self->place.x += cosine * onward->x + sine * onward->z;
    self->place.z += cosine * onward->z - sine * onward->x;
    self->place.yaw += onward->yaw * part;
    self->since.seconds += onward->seconds * part;
    for (size_t point = 0; point < CONTACT_COUNT; point++) {
        const float *slip = onward->slips[point];
        self->since.contacts[point] += onward->contacts[point] * onward->seconds * part;
        self->since.slips[point][0] += cosine * slip[0] + sine * slip[1];
        self->since.slips[point][1] += cosine * slip[1] - sine * slip[0];
    }
}

/* Returns the seconds that were left when the clock came to `end`. */
static double advance(mocap_mixer *self, double seconds, double end) {
    while (seconds > 0 && self->row < end) {
        stride onward = mixed_stride(self, (size_t)self->row);
        double stop = fmin(floor(self->row) + 1, end), needed = (stop - self->row) * onward.seconds;
        double next = needed > seconds ? self->row + seconds / onward.seconds : stop;
        take_stride(self, &onward, (float)(next - self->row));
        self->row = next;
        seconds -= needed;
    }
    return fmax(seconds, 0);
}

static void add_rows(float *restrict sum, const float *restrict first, const float *restrict second,
                     float first_weight, float second_weight, size_t size) {
    for (size_t block = 0; block < size; block += ROW_BLOCK)
        for (size_t i = 0; i < ROW_BLOCK; i++)
            sum[block + i] += first[block + i] * first_weight + second[block + i] * second_weight;
}

static void sum_rows(mocap_mixer *self) {
    const mocap_registration *table = self->registration;
    size_t row = MIN((size_t)self->row, table->row_count - 2);
    float onward = (float)(self->row - (double)row);
    memset(self->sum, 0, table->row_size * sizeof *self->sum);
    for (const ingredient *part = self->mix; part < self->mix + self->mix_count; part++) {
        const float *first = registration_row(table, part->example, row);
        add_rows(self->sum, first, first + table->row_size, part->weight * (1 - onward),
                 part->weight * onward, table->row_size);
    }
}

/* While a foot is down, it may only move as the examples' planted feet do. */
static void update_pin(mocap_mixer *self, size_t foot, const vec3 *points) {
    const stride *since = &self->since;
    if (!(since->seconds > 0))
        return;
    float contacts[2];
    vec3 slides[2];
    for (size_t end = 0, point = 2 * foot; end < 2; end++, point++) {
        contacts[end] = since->contacts[point] / since->seconds;
        slides[end] =
            vec3_sub(vec3_scale(vec3_sub(points[point], self->points[point]), contacts[end]),
                     (vec3){since->slips[point][0], 0, since->slips[point][1]});
    }
    float grip = smoothstep(fmaxf(contacts[0], contacts[1]));
    vec3 pin = vec3_add(self->pins[foot], foot_counter_slide(contacts, slides));
    float farthest = FARTHEST_PIN * self->registration->body.leg_length;
    float released = expf((grip - 1) * since->seconds / RELEASE_SECONDS);
    self->pins[foot] = vec3_scale(pin, released * farthest / fmaxf(vec3_length(pin), farthest));
}

static void pose(mocap_mixer *self, vec3 *translations, quat *rotations) {
    const shared_skeleton *body = &self->registration->body;
    const mocap_clip *skeleton = body->skeleton;
    sum_rows(self);
    for (size_t joint = 0; joint < skeleton->joint_count; joint++) {
        int32_t slot = skeleton->slots[joint];
        rotations[joint] = quat_normalize(row_rotations(self->sum)[joint]);
        translations[joint] =
            slot == NO_SLOT ? skeleton->offsets[joint] : row_slots(self->sum, skeleton)[slot];
    }
    quat heading = yaw_rotation(self->place.yaw);
    vec3 spot = {(float)self->place.x, 0, (float)self->place.z};
    joint_pose above =
        shared_skeleton_locate(body, skeleton->parents[body->root], translations, rotations);
    quat inward = quat_conjugate(above.rotation);
    translations[body->root] =
        quat_rotate(inward, vec3_sub(vec3_add(spot, translations[body->root]), above.position));
    rotations[body->root] = quat_mul(inward, quat_mul(heading, rotations[body->root]));

    vec3 points[CONTACT_COUNT];
    for (size_t point = 0; point < CONTACT_COUNT; point++)
        points[point] =
            vec3_add(spot, quat_rotate(heading, ((row_head *)self->sum)->points[point]));
    for (size_t foot = 0; foot < FOOT_COUNT; foot++) {
        if (body->legs[foot].end == NO_JOINT)
            continue;
        update_pin(self, foot, points);
        vec3 ankle = vec3_add(points[2 * foot], self->pins[foot]);
        limb_reach(&body->legs[foot], skeleton, quat_rotate(quat_conjugate(body->upright), ankle),
                   translations, rotations);
    }
    memcpy(self->points, points, sizeof points);
    self->since = (stride){0};
}

airbend_status mocap_mixer_create(const mocap_registration *registration, mocap_mixer **out,
                                  airbend_error *error) {
    USE_DEFAULT_FLOATS;
    size_t count = registration->example_count;
    mocap_mixer *self = *out = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    self->registration = registration;
    self->mix = alloc_array(count, sizeof *self->mix);
    self->key = alloc_array(count, sizeof *self->key);
    self->sum = alloc_aligned(registration->row_size, sizeof *self->sum);
    self->translations =
        alloc_array(registration->body.skeleton->joint_count, sizeof *self->translations);
    if (!self->mix || !self->key || !self->sum || !self->translations) {
        mocap_mixer_free(self);
        *out = NULL;
        return fail_memory(error);
    }
    for (size_t i = 0; i < count; i++)
        self->key[i] = 1;
    set_weights(self, self->key);
    return AIRBEND_OK;
}

bool mocap_mixer_step(mocap_mixer *mixer, const float *weights, double seconds, vec3 *translations,
                      quat *rotations) {
    USE_DEFAULT_FLOATS;
    set_weights(mixer, weights);
    double end = mixed_extent(mixer).end;
    if (mixer->started)
        advance(mixer, seconds, end);
    else
        start(mixer);
    mixer->started = true;
    pose(mixer, translations, rotations);
    return mixer->row < end;
}

void mocap_mixer_rewind(mocap_mixer *mixer) {
    USE_DEFAULT_FLOATS;
    mixer->started = false;
}

void mocap_mixer_free(mocap_mixer *mixer) {
    if (!mixer)
        return;
    free(mixer->mix);
    free(mixer->key);
    free(mixer->sum);
    free(mixer->translations);
    free(mixer);
}

static void follow_keys(mocap_mixer *self, const weight_keys *keys) {
    if (keys->count == 1)
        return;
    size_t count = self->registration->example_count;
    float progress =
        clampf((float)((self->row - keys->from_row) / (keys->to_row - keys->from_row)), 0, 1);
    float position = progress * (float)(keys->count - 1);
    size_t key = MIN((size_t)position, keys->count - 2);
    const float *before = keys->weights + key * count, *after = before + count;
    float eased = smoothstep(position - (float)key);
    float from = (1 - eased) / weight_sum(before, count), to = eased / weight_sum(after, count);
    for (size_t i = 0; i < count; i++)
        self->key[i] = before[i] * from + after[i] * to;
    set_weights(self, self->key);
}

airbend_status mixer_record(mocap_mixer *self, const weight_keys *keys, mocap_clip *to,
                            size_t first_frame, airbend_error *error) {
    set_weights(self, keys->weights + (keys->count - 1) * self->registration->example_count);
    double end = mixed_extent(self).end, duration = 0;
    set_weights(self, keys->weights);
    start(self);
    weight_keys spread = *keys;
    if (!(spread.to_row > spread.from_row))
        spread = (weight_keys){keys->weights, keys->count, self->row, end};

    /* A rehearsal finds the length, so that the last frame can fall on the very end. */
    double tick = keys->count == 1 ? 1 : 1 / to->fps;
    for (; self->row < end; follow_keys(self, &spread))
        duration += tick - advance(self, tick, end);
    size_t last = (size_t)fmin(fmax(round(duration * to->fps), 1), MOCAP_MAX_FRAMES);
    TRY(clip_resize(to, first_frame + last + 1, error));
    clip_set_rate(to, 0, to->fps);

    set_weights(self, keys->weights);
    start(self);
    for (size_t frame = first_frame; frame < to->frame_count; frame++) {
        follow_keys(self, &spread);
        pose(self, self->translations, clip_frame_rotations(to, frame));
        for (size_t joint = 0; joint < to->joint_count; joint++)
            if (to->slots[joint] != NO_SLOT)
                clip_frame_positions(to, frame)[to->slots[joint]] = self->translations[joint];
        advance(self, duration / (double)last, end);
    }
    return AIRBEND_OK;
}

airbend_status mocap_registration_blend(const mocap_registration *registration,
                                        const float *weights, size_t key_count, mocap_clip **out,
                                        airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    size_t count = registration->example_count;
    if (key_count == 0)
        return fail(error, AIRBEND_EINVAL, "a blend needs weights");
    for (size_t key = 0; key < key_count; key++)
        if (weight_sum(weights + key * count, count) == 0)
            return fail(error, AIRBEND_EINVAL,
                        "weights must be finite, and add up to more than 0 and to at least a tenth "
                        "of their sizes");
    mocap_mixer *mixer;
    TRY(mocap_mixer_create(registration, &mixer, error));
    mocap_clip *clip = NULL;
    airbend_status status = clip_new_like(registration->body.skeleton, &clip, error);
    if (status == AIRBEND_OK)
        status = mixer_record(mixer, &(weight_keys){weights, key_count, 0, 0}, clip, 0, error);
    mocap_mixer_free(mixer);
    return clip_deliver(clip, status, out, error);
}
