#include "libgesture/pose/sensor_units.h"

#include "common/memory.h"

static const struct {
    float gravity;
    const char *name;
} UNITS[] = {{1, "g"}, {9.80665f, "m/s^2"}, {1000, "mg"}};

static const float DEGREES = 57.29578f;
static const double TREND_SECONDS = 1, MEMORY_SECONDS = 60;
/* A reading over FASTEST_TURN may be a glitch, until there are this many. */
enum { SURELY_TOO_FAST = 4 };

static vec3 vector_at(const float *channels, size_t first) {
    return (vec3){channels[first], channels[first + 1], channels[first + 2]};
}

static double squared_gap(vec3 a, vec3 b) {
    return (double)vec3_distance(a, b) * vec3_distance(a, b);
}

void sensor_sums_add(sensor_sums *self, const input_ranges *ranges, const float *channels,
                     const float *absent, double step) {
    vec3 accel = {0}, gyro = {0};
    if (ranges->gyro_peak > 0 &&
        vec3_distance(vector_at(channels, ranges->gyro), vector_at(absent, ranges->gyro)) > 0)
        gyro = vector_at(channels, ranges->gyro);
    /* Twice the examples' tempo doubles their rates. */
    float limit = ranges->gyro_peak > FASTEST_TURN ? FASTEST_TURN
                                                   : fmaxf(FASTEST_TURN, 2.5f * ranges->gyro_peak);
    self->too_fast += vec3_length(gyro) > limit;
    if (ranges->gravity > 0 &&
        vec3_distance(vector_at(channels, ranges->accel), vector_at(absent, ranges->accel)) > 0)
        accel = vector_at(channels, ranges->accel);
    if (vec3_length(accel) == 0) /* as sensors send while they start */
        return;

    step = fmin(fmax(step, 0), TREND_SECONDS / 4);
    double kept = 1 - step / MEMORY_SECONDS;
    self->frames = self->frames * kept + 1;
    self->seconds += step;
    float rate = (float)fmax(step / TREND_SECONDS, 1 / self->frames);
    self->accel_trend = vec3_lerp(self->accel_trend, accel, rate);
    self->gyro_trend = vec3_lerp(self->gyro_trend, gyro, rate);
    self->force = self->force * kept + vec3_length(accel);
    self->squared_force = self->squared_force * kept + squared_gap(accel, (vec3){0});
    self->steady_force = self->steady_force * kept + vec3_length(self->accel_trend);
    self->accel_swing = self->accel_swing * kept + squared_gap(accel, self->accel_trend);
    self->gyro_swing = self->gyro_swing * kept + squared_gap(gyro, self->gyro_trend);
}

/* Movement adds to the force, but gravity keeps its trend near itself or, while the sensor is being
 * turned over, at least keeps its length even. */
float sensor_gravity(const sensor_sums *self) {
    bool is_even = self->squared_force * self->frames < 1.25 * self->force * self->force;
    for (size_t i = 0; self->frames > 0 && i < COUNT_OF(UNITS); i++) {
        double force = self->force / self->frames / UNITS[i].gravity;
        double steady = self->steady_force / self->frames / UNITS[i].gravity;
        if (force > 0.75 && force < 4 && steady < 2.5 &&
            (steady > fmax(0.5, 0.3 * force) || (is_even && force < 2)))
            return UNITS[i].gravity;
    }
    return 0;
}

const char *gravity_unit(float gravity) {
    for (size_t i = 0; i < COUNT_OF(UNITS); i++)
        if (gravity == UNITS[i].gravity)
            return UNITS[i].name;
    return NULL;
}

float sensor_turning(const sensor_sums *self, float gravity) {
    return self->accel_swing > 0 ? gravity * (float)sqrt(self->gyro_swing / self->accel_swing) : 0;
}

/* Whether the swing is nearer to what the other unit would give. Where the accelerometer's unit is
 * the examples', the input is probably ordinary, and so it must be much nearer. */
static bool turns_in_other_unit(const input_ranges *ranges, float turning, bool is_foreign) {
    float margin = is_foreign ? 1.5f : 4, midway = sqrtf(DEGREES) * (is_foreign ? 1 : 2);
    if (turning == 0 || ranges->usual_turning == 0)
        return false;
    if (ranges->gyro_peak > FASTEST_TURN)
        return turning < fminf(ranges->usual_turning / midway, ranges->least_turning / margin);
    return turning > fmaxf(ranges->usual_turning * midway, ranges->most_turning * margin);
}

unit_factors sensor_factors(const sensor_sums *self, const input_ranges *ranges) {
    enum { FASTEST_DEGREES = 5000 }; /* beyond which the examples were in raw counts */
    unit_factors found = {1, 1};
    float gravity = gravity_unit(ranges->gravity) ? sensor_gravity(self) : 0;
    if (gravity > 0)
        found.accel = ranges->gravity / gravity;
    if (ranges->gyro_peak == 0 || ranges->gyro_peak > FASTEST_DEGREES)
        return found;
    bool knows_degrees = ranges->gyro_peak > FASTEST_TURN;
    if (self->too_fast >= SURELY_TOO_FAST) {
        found.gyro = knows_degrees ? 1 : 1 / DEGREES;
        found.is_sure = true;
    } else if (gravity > 0) {
        if (turns_in_other_unit(ranges, sensor_turning(self, gravity), found.accel != 1))
            found.gyro = knows_degrees ? DEGREES : 1 / DEGREES;
        /* A swing of a fifth of g for a second is movement, and no longer noise. */
        found.is_sure = self->accel_swing * self->seconds > 0.04 * gravity * gravity * self->frames;
    }
    return found;
}
