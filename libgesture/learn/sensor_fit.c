#include "libgesture/learn/sensor_fit.h"

#include "common/memory.h"

enum { SAMPLE_CLIPS = 48, SAMPLE_FRAMES = 512 };

#define DEGREE (PI_F / 180)
/* Of the readings' mean length. Gravity keeps their mean longer than this, and movement does not.
 */
#define GRAVITY_SHARE 0.45f
/* The mean rate of turn in a gesture is taken to lie between these, in rad/s. */
#define LEAST_MEAN_TURN 0.05f
#define MOST_MEAN_TURN 12.0f

/* The starts of some of the clips. */
typedef struct sensor_sample {
    const body *body;
    const clip *clips;
    size_t count, step;
} sensor_sample;

static sensor_reading reading_at(const sensor_sample *from, const sensor *read, const clip *in,
                                 size_t frame) {
    const body *shape = from->body;
    return sensor_read(read, in->frames + frame * shape->frame_width + 3 * shape->joint_count);
}

/* The mean length of an instrument's readings, and of each clip's mean reading. */
typedef struct lengths {
    float of_readings, of_means;
} lengths;

static lengths measure_lengths(const sensor_sample *from, const sensor *read, instrument which) {
    lengths mean = {0, 0};
    float clips = 0;
    for (size_t i = 0; i < from->count; i += from->step) {
        size_t frames = MIN(from->clips[i].frame_count, SAMPLE_FRAMES);
        vec3 sum = {0, 0, 0};
        for (size_t k = 0; k < frames; k++) {
            sensor_reading felt = reading_at(from, read, &from->clips[i], k);
            vec3 value = which == ACCELEROMETER ? felt.acceleration : felt.rate;
            sum = vec3_add(sum, value);
            mean.of_readings += vec3_length(value) / (float)frames;
        }
        mean.of_means += vec3_length(sum) / (float)frames;
        clips++;
    }
    return (lengths){mean.of_readings / clips, mean.of_means / clips};
}

/* The mean length of the readings in their own units, however large those are. */
static float own_length(const sensor_sample *from, sensor *read, instrument which) {
    const body *shape = from->body;
    uint32_t channel = read->channels[which][0];
    read->scales[which] =
        1 / (shape->channel_scales[channel] + fabsf(shape->channel_means[channel]));
    return fmaxf(measure_lengths(from, read, which).of_readings, 1e-6f) / read->scales[which];
}

static void fit_accelerometer(const sensor_sample *from, sensor *fitted) {
    float length = own_length(from, fitted, ACCELEROMETER);
    lengths mean = measure_lengths(from, fitted, ACCELEROMETER);
    fitted->feels_gravity = mean.of_means > GRAVITY_SHARE * mean.of_readings;
    float scale = (fitted->feels_gravity ? GRAVITY : USUAL_ACCELERATION) / length;
    static const float known[] = {1, GRAVITY, GRAVITY / 1000};
    for (size_t i = 0; fitted->feels_gravity && i < COUNT_OF(known); i++)
        if (scale > known[i] / 1.5f && scale < known[i] * 1.1f)
            scale = known[i];
    fitted->scales[ACCELEROMETER] = scale;
}

/* How far the velocity strays, if the gyroscope has this scale. With a wrong one, gravity seems to
 * swing about, and leaks into it. */
static float velocity_spread(const sensor_sample *from, sensor tried, float scale,
                             path_point *path) {
    tried.scales[GYROSCOPE] = scale;
    float total = 0;
    for (size_t i = 0; i < from->count; i += from->step) {
        const clip *next = &from->clips[i];
        size_t frames = MIN(next->frame_count, SAMPLE_FRAMES);
        trace_sensor(from->body, &tried, next->frames, next->times, frames, path);
        for (size_t k = 0; k < frames; k++)
            total += vec3_length(path[k].velocity) / (float)frames;
    }
    return total;
}

typedef struct tried_scale {
    float scale, spread;
} tried_scale;

static void try_scale(const sensor_sample *from, const sensor *tried, float scale, path_point *path,
                      tried_scale *best) {
    float spread = velocity_spread(from, *tried, scale, path);
    if (spread < best->spread)
        *best = (tried_scale){scale, spread};
}

/* The scale, of either sign, with the least spread: by even ratios, and then by halving those. */
static tried_scale search_scales(const sensor_sample *from, const sensor *tried, float length,
                                 path_point *path) {
    enum { COARSE_STEPS = 16, FINE_STEPS = 4 };
    float ratio = powf(MOST_MEAN_TURN / LEAST_MEAN_TURN, 1.0f / COARSE_STEPS);
    tried_scale best = {0, INFINITY};
    for (int step = 0; step <= COARSE_STEPS; step++) {
        float scale = LEAST_MEAN_TURN / length * powf(ratio, (float)step);
        try_scale(from, tried, scale, path, &best);
        try_scale(from, tried, -scale, path, &best);
    }
    for (int step = 1; step <= FINE_STEPS; step++) {
        try_scale(from, tried, best.scale * powf(ratio, ldexpf(1, -step)), path, &best);
        try_scale(from, tried, best.scale * powf(ratio, ldexpf(-1, -step)), path, &best);
    }
    return best;
}

/* Rates are in rad/s or deg/s, whichever is plausible, unless gravity clearly shows another scale:
 * that of raw counts, left-handed axes or a file without its clock. */
static void fit_gyroscope(const sensor_sample *from, sensor *fitted, path_point *path) {
    const float clearly = 0.8f;
    float length = own_length(from, fitted, GYROSCOPE);
    float scale = length < MOST_MEAN_TURN            ? 1
                  : length * DEGREE < MOST_MEAN_TURN ? DEGREE
                                                     : USUAL_RATE_OF_TURN / length;
    fitted->follows_turns = true;
    if (fitted->feels_gravity) {
        float unturned = velocity_spread(from, *fitted, 0, path);
        float spread = velocity_spread(from, *fitted, scale, path);
        bool is_proven = spread < clearly * clearly * unturned && (scale == 1 || scale == DEGREE);
        tried_scale found =
            is_proven ? (tried_scale){scale, spread} : search_scales(from, fitted, length, path);
        if (found.spread < clearly * fminf(spread, unturned))
            scale = found.scale;
        else
            fitted->follows_turns = clearly * spread < unturned;
    }
    fitted->scales[GYROSCOPE] = scale;
}

static airbend_status ignore_orientation(body *self, airbend_error *error) {
    sensors *worn = &self->sensors;
    if (worn->count == 0)
        return fail(
            error, AIRBEND_EINVAL,
            "any orientation is for an inertial sensor, and there is none: name its channels "
            "accel_x, accel_y, accel_z and gyro_x, gyro_y, gyro_z");
    worn->any_orientation = true;
    float *weights = self->weights + self->joint_count;
    for (size_t channel = 0; channel < self->channel_count; channel++) {
        bool is_sensed = false;
        for (const sensor *next = worn->items; next < worn->items + worn->count; next++)
            for (instrument which = 0; which < INSTRUMENT_COUNT; which++)
                for (int axis = 0; axis < 3; axis++)
                    is_sensed |= next->has[which] && next->channels[which][axis] == channel;
        if (is_sensed)
            self->channel_means[channel] = 0; /* as level readings are at rest */
        else if (is_directional(self->names[self->joint_count + channel]))
            weights[channel] = 0;
    }
    return AIRBEND_OK;
}

airbend_status fit_sensors(body *self, const clip *clips, size_t count, bool any_orientation,
                           airbend_error *error) {
    sensors *worn = &self->sensors;
    sensors_find(worn, self->names + self->joint_count, self->weights + self->joint_count,
                 self->channel_count);
    if (any_orientation && worn->count == 0 && self->channel_count == 3)
        worn->items[worn->count++] = (sensor){{true}, .channels = {{0, 1, 2}}, .scales = {1, 1}};
    path_point *path = alloc_array(worn->count > 0 ? SAMPLE_FRAMES : 0, sizeof *path);
    if (!path)
        return fail_memory(error);
    sensor_sample sample = {self, clips, count, count / SAMPLE_CLIPS + 1};
    for (sensor *next = worn->items; next < worn->items + worn->count; next++) {
        if (next->has[ACCELEROMETER])
            fit_accelerometer(&sample, next);
        if (next->has[GYROSCOPE])
            fit_gyroscope(&sample, next, path);
    }
    free(path);
    return any_orientation ? ignore_orientation(self, error) : AIRBEND_OK;
}
