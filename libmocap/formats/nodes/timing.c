#include "libmocap/formats/nodes/timing.h"

#include "common/math/quantile.h"
#include "common/memory.h"
#include "libmocap/clip/clip.h"

#define USUAL_FPS 30.0
#define FASTEST_FPS 2000.0
/* Keys this dense are frames. Sparser ones are poses to move between, unless they are evenly spaced
 * and linear, and then down to the second rate. */
#define LEAST_KEY_RATE 20.0
#define LEAST_EVEN_KEY_RATE 5.0
/* A key within this part of a frame is on it. */
#define ON_FRAME 0.1

enum { STEPS_SAMPLED = 256, LEAST_BAKED_KEYS = 8 };

airbend_status timing_add(take_timing *self, key_times curve, airbend_error *error) {
    TRY(key_times_check(curve, error));
    if (!RESERVE(self->curves, self->capacity, self->curve_count + 1))
        return fail_memory(error);
    double first = curve.seconds[0], last = curve.seconds[curve.count - 1];
    self->first_key = self->curve_count ? fmin(self->first_key, first) : first;
    self->last_key = self->curve_count ? fmax(self->last_key, last) : last;
    self->curves[self->curve_count++] = curve;
    self->key_count += curve.count;
    return AIRBEND_OK;
}

/* A few keys between frames, as exporters put before a jump, don't count against a rate. */
static bool keys_fit(const take_timing *self, const key_times *model, double fps) {
    size_t off = 0;
    for (const key_times *curve = self->curves; curve < self->curves + self->curve_count; curve++)
        for (size_t key = 0; curve->count > 1 && key < curve->count; key++) {
            double frame = (curve->seconds[key] - model->seconds[0]) * fps;
            off += fabs(frame - round(frame)) > ON_FRAME;
        }
    return off <= self->key_count / 20;
}

/* The rate at which a typical step, or the shortest for a `share` of 0, is one frame. */
static double rate_of_steps(const key_times *curve, double share) {
    float steps[STEPS_SAMPLED];
    size_t used = 0, stride = curve->count / STEPS_SAMPLED + 1;
    for (size_t key = 1; key < curve->count; key += stride)
        if (curve->seconds[key] - curve->seconds[key - 1] >= 1 / FASTEST_FPS)
            steps[used++] = (float)(curve->seconds[key] - curve->seconds[key - 1]);
    if (used == 0)
        return 0;
    /* Counting the frames of the whole curve takes out the rounding of single times. */
    double step = quantile(steps, used, share), frames = 0;
    for (size_t key = 1; key < curve->count; key++) {
        frames += round((curve->seconds[key] - curve->seconds[key - 1]) / step);
        if (frames >= LEAST_BAKED_KEYS)
            step = (curve->seconds[key] - curve->seconds[0]) / frames;
    }
    return clip_tidy_rate(frames / (curve->seconds[curve->count - 1] - curve->seconds[0]));
}

/* The rate at which the keys were made, with some perhaps left out while a pose is held; or 0. */
static double baked_rate(const take_timing *self, const key_times *longest) {
    double span = longest->seconds[longest->count - 1] - longest->seconds[0];
    const double rates[] = {rate_of_steps(longest, 0.5), rate_of_steps(longest, 0)};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        bool is_even = longest->is_linear && round(span * rates[i]) < (double)longest->count;
        if (rates[i] >= (is_even ? LEAST_EVEN_KEY_RATE : LEAST_KEY_RATE) &&
            keys_fit(self, longest, rates[i]))
            return rates[i];
    }
    return 0;
}

double timing_rate(const take_timing *self, double stated, double asked) {
    static const double common[] = {USUAL_FPS, 24, 25, 60, 50, 48, 120, 100};
    const key_times *longest = self->curves;
    if (self->curve_count == 0)
        return stated > 0 ? stated : asked > 0 ? asked : USUAL_FPS;
    for (size_t i = 1; i < self->curve_count; i++)
        longest = self->curves[i].count > longest->count ? &self->curves[i] : longest;
    if (stated > 0 && (longest->count < LEAST_BAKED_KEYS || keys_fit(self, longest, stated)))
        return stated;
    double baked = baked_rate(self, longest);
    if (baked > 0 || stated > 0 || asked > 0)
        return baked > 0 ? baked : stated > 0 ? stated : asked;
    double typical = round(rate_of_steps(longest, 0.5));
    for (size_t i = 0; i < COUNT_OF(common); i++)
        if (common[i] >= typical && keys_fit(self, longest, common[i]))
            return common[i];
    return typical > USUAL_FPS ? typical : USUAL_FPS;
}
