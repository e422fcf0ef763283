#include "libmocap/attitude/detectors.h"

#define REST_MEMORY 0.5
#define REST_AFTER 1.5
#define REST_RATE (2 * DEGREES)
#define REST_RATE_WOBBLE (1 * DEGREES)
#define REST_ACCEL_WOBBLE 0.015f /* of gravity */

#define FIELD_RECENT_MEMORY 0.2
#define FIELD_USUAL_MEMORY 30.0
#define FIELD_STRENGTH_TOLERANCE 0.1f
#define FIELD_DIP_TOLERANCE (10 * DEGREES)
#define FIELD_CALM_AFTER 0.5
#define FIELD_LONGEST_RIVALRY 20.0

bool rest_update(rest_detector *self, vec3 rate, vec3 accel, double step) {
    float weight = vec3_length(self->mean_accel) > 0 ? smoothing_weight(step, REST_MEMORY) : 1;
    self->mean_rate = vec3_lerp(self->mean_rate, rate, weight);
    self->mean_accel = vec3_lerp(self->mean_accel, accel, weight);
    bool is_still =
        vec3_length(self->mean_rate) < REST_RATE &&
        vec3_distance(rate, self->mean_rate) < REST_RATE_WOBBLE &&
        vec3_distance(accel, self->mean_accel) < REST_ACCEL_WOBBLE * vec3_length(self->mean_accel);
    self->still_for = is_still ? self->still_for + step : 0;
    return self->still_for >= REST_AFTER;
}

static bool is_like(field_shape a, field_shape b) {
    return fabsf(a.strength - b.strength) < FIELD_STRENGTH_TOLERANCE * b.strength &&
           fabsf(a.dip - b.dip) < FIELD_DIP_TOLERANCE;
}

static void blend(field_shape *mean, field_shape value, double step, double memory) {
    float weight = smoothing_weight(step, memory);
    mean->strength += weight * (value.strength - mean->strength);
    mean->dip += weight * (value.dip - mean->dip);
}

bool field_update(field_monitor *self, vec3 field, double step) {
    field_shape now = {vec3_length(field), atan2f(-field.z, hypotf(field.x, field.y))};
    if (self->usual_for == 0)
        *self = (field_monitor){.recent = now, .usual = now, .calm_for = FIELD_CALM_AFTER};
    blend(&self->recent, now, step, FIELD_RECENT_MEMORY);
    if (is_like(self->recent, self->usual)) {
        blend(&self->usual, self->recent, step, fmin(self->usual_for, FIELD_USUAL_MEMORY));
        self->usual_for += step;
        self->calm_for += step;
        self->rival_for = 0;
        return self->calm_for >= FIELD_CALM_AFTER;
    }
    self->calm_for = 0;
    if (!is_like(self->recent, self->rival))
        self->rival_for = 0;
    blend(&self->rival, self->recent, step, self->rival_for);
    self->rival_for += step;
    if (self->rival_for > fmin(self->usual_for, FIELD_LONGEST_RIVALRY)) {
        self->usual = self->rival;
        self->usual_for = self->rival_for;
    }
    return false;
}
