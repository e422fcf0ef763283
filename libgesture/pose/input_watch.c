#include "libgesture/pose/input_watch.h"

/* A value this many times the examples' largest is loud. */
static const float LOUD = 20;
/* A stream is judged once it has run this long. */
static const double PATIENCE_SECONDS = 1;
/* A clock is judged after this many dense steps, or a quarter as many sparse ones. */
enum { ODD_STEPS = 48 };

static void correct(const body *shape, unit_factors factors, float *frame) {
    float *channels = frame + 3 * shape->joint_count;
    for (size_t i = 0; (factors.accel != 1 || factors.gyro != 1) && i < shape->channel_count; i++) {
        channel_kind kind = shape->ranges.channels[i].kind;
        if (kind != CHANNEL_PLAIN && channels[i] != shape->channel_means[i]) /* not a stand-in */
            channels[i] *= kind == CHANNEL_ACCEL ? factors.accel : factors.gyro;
    }
}

/* One plain channel may be far louder than it ever was, but not most of them. */
static bool is_loud(const body *shape, const float *frame) {
    const float *channels = frame + 3 * shape->joint_count;
    size_t compared = 0, loud = 0;
    for (size_t i = 0; i < shape->channel_count; i++) {
        channel_range range = shape->ranges.channels[i];
        if (shape->weights[shape->joint_count + i] == 0)
            continue;
        float limit = LOUD * range.peak;
        if (range.kind == CHANNEL_GYRO && fabsf(channels[i]) > fmaxf(limit, FASTEST_TURN))
            return true;
        compared++;
        loud += fabsf(channels[i]) > limit;
    }
    return 2 * loud > compared;
}

static airbend_status check_scale(const input_watch *self, unit_factors factors, const char *file,
                                  airbend_error *error) {
    static const char ADVICE[] = "give its unit with --sensor-units";
    const input_ranges *ranges = &self->shape->ranges;
    const sensor_sums *sums = &self->sums;
    if (ranges->is_guessed)
        return AIRBEND_OK;
    double force = sums->frames > 0 ? factors.accel * sums->force / sums->frames : NAN;
    if (force < ranges->least_force)
        return fail_at(error, AIRBEND_EINVAL, file, 0,
                       "the accelerometer reads about %.3g, where gravity alone gave the model's "
                       "examples %.3g; record it with gravity, or %s",
                       force, ranges->gravity, ADVICE);
    if (force > ranges->most_force)
        return fail_at(
            error, AIRBEND_EINVAL, file, 0,
            "the accelerometer reads about %.0f, where gravity gave the model's examples "
            "%.3g; %s",
            force, ranges->gravity, ADVICE);
    if (5 * self->loud_frames > self->frames)
        return fail_at(error, AIRBEND_EINVAL, file, 0,
                       "its values are over %g times the largest in the model's examples; convert "
                       "them to the examples' unit or, for an IMU, %s",
                       LOUD, ADVICE);
    return AIRBEND_OK;
}

static void tell_of_units(input_watch *self, unit_factors factors, const char *file) {
    float gravity = self->shape->ranges.gravity;
    if (factors.accel != 1 && !self->told_of_accel)
        warn_at(self->warnings, file, 0,
                "the accelerometer is in %s, and is converted to the model's %s",
                gravity_unit(sensor_gravity(&self->sums)), gravity_unit(gravity));
    if (factors.gyro != 1 && factors.is_sure && !self->told_of_gyro)
        warn_at(self->warnings, file, 0,
                "the gyroscope is in %s, and is converted to the model's %s",
                factors.gyro < 1 ? "deg/s" : "rad/s", factors.gyro < 1 ? "rad/s" : "deg/s");
    self->told_of_accel |= factors.accel != 1;
    self->told_of_gyro |= factors.gyro != 1 && factors.is_sure;
}

static void add_readings(input_watch *self, const float *frame, double step) {
    const body *shape = self->shape;
    sensor_sums_add(&self->sums, &shape->ranges, frame + 3 * shape->joint_count,
                    shape->channel_means, step);
}

airbend_status input_watch_run(const body *shape, float *frames, const double *times, size_t count,
                               const char *file, warning_sink warnings, airbend_error *error) {
    if (!shape->ranges.channels || shape->channel_count == 0)
        return AIRBEND_OK;
    input_watch self = {shape, warnings, .frames = count};
    double clock = clip_clock_factor(shape, times, count);
    for (size_t i = 0; i < count; i++)
        add_readings(&self, frames + i * shape->frame_width,
                     i > 0 ? clock * (times[i] - times[i - 1]) : 0);
    unit_factors factors = sensor_factors(&self.sums, &shape->ranges);
    for (size_t i = 0; i < count; i++) {
        correct(shape, factors, frames + i * shape->frame_width);
        self.loud_frames += is_loud(shape, frames + i * shape->frame_width);
    }
    TRY(check_scale(&self, factors, file, error));
    factors.is_sure = true;
    tell_of_units(&self, factors, file);
    return AIRBEND_OK;
}

double clip_clock_factor(const body *shape, const double *times, size_t count) {
    const double far = 8; /* well beyond any tempo */
    const input_ranges *ranges = &shape->ranges;
    double seconds = times[count - 1] - times[0];
    if (!ranges->channels || count < 2 || seconds <= 0 || ranges->interval == 0)
        return 1;
    double factor = ranges->interval * (double)(count - 1) / seconds;
    bool is_off = (factor < 1 / far && seconds > far / 2 * ranges->longest) ||
                  (factor > far && seconds < ranges->shortest / far);
    if (!is_off)
        return 1;
    /* A unit of time is exact, whatever the sensor's rate. */
    double thousands = pow(1000, round(log10(factor) / 3));
    return fabs(log(factor / thousands)) < log(4) ? thousands : factor;
}

static bool has_changed(input_watch *self, const float *frame) {
    float before = self->frame_sum;
    self->frame_sum = 0;
    for (size_t i = 0; i < self->shape->frame_width; i++)
        self->frame_sum += frame[i];
    return self->frame_sum != before;
}

/* A clock is wrong if it has only ever taken steps that no gesture could be seen at. One ordinary
 * step clears it, so a sender may pause, repeat itself or bunch its frames. frame may be NULL. */
static void follow_clock(input_watch *self, double time, const float *frame) {
    const double dense = 300; /* times the examples' rate */
    double step = self->has_begun ? time - self->time : 0;
    self->has_begun = true;
    self->time = time;
    if (self->clock_is_sound || step <= 0 || self->shape->ranges.is_guessed)
        return;
    bool is_sparse = step > self->max_gap, is_dense = step < self->shape->ranges.interval / dense;
    if (is_dense && fabs(step - self->step) > 0.25 * step && self->odd_steps < ODD_STEPS)
        self->odd_steps = 0;
    else if (frame && has_changed(self, frame))
        self->odd_steps += is_sparse ? 4 : 1;
    self->clock_is_sound = !is_sparse && !is_dense;
    self->step = step;
}

static airbend_status check_clock(const input_watch *self, airbend_error *error) {
    if (self->clock_is_sound || self->odd_steps < ODD_STEPS)
        return AIRBEND_OK;
    return fail(error, AIRBEND_EINVAL,
                "frames come %.3g s apart, where the model's examples had %.3g s; give the clock's "
                "unit with --time-unit, such as frames, ms or s, or else the rate with --input-fps",
                self->step, self->shape->ranges.interval);
}

airbend_status input_watch_push(input_watch *self, double time, float *frame, bool *is_usable,
                                airbend_error *error) {
    enum { REMEMBERED_FRAMES = 1024 };
    const body *shape = self->shape;
    if (!shape->ranges.channels)
        return AIRBEND_OK;
    follow_clock(self, time, *is_usable ? frame : NULL);
    if (!*is_usable)
        return AIRBEND_OK;
    double step = self->frames > 0 ? time - self->frame_time : 0;
    self->frame_time = time;
    airbend_error *report = self->has_refused ? NULL : error;
    airbend_status status = check_clock(self, report);
    if (fabs(step) > self->max_gap) { /* perhaps another sender */
        self->sums = (sensor_sums){0};
        self->seconds = step = 0;
        self->frames = self->loud_frames = 0;
    } else if (self->frames == REMEMBERED_FRAMES) {
        self->frames /= 2;
        self->loud_frames /= 2;
    }
    add_readings(self, frame, step);
    unit_factors factors = sensor_factors(&self->sums, &shape->ranges);
    correct(shape, factors, frame);
    self->frames++;
    self->loud_frames += is_loud(shape, frame);
    self->seconds += step;
    if (status == AIRBEND_OK && self->seconds >= PATIENCE_SECONDS) {
        status = check_scale(self, factors, NULL, report);
        if (status == AIRBEND_OK)
            tell_of_units(self, factors, NULL);
    }
    *is_usable = status == AIRBEND_OK;
    if (self->has_refused)
        return AIRBEND_OK;
    self->has_refused = !*is_usable;
    return status;
}
