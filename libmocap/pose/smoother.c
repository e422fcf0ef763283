#include "libmocap/pose/smoother.h"

#include "common/memory.h"

#include <string.h>

#define LONGEST_GAP 0.3
#define SPEED_HERTZ 2.0f

/* The cut-off at rest, and what each metre a second adds. */
typedef struct cut_off {
    float hertz, gain;
} cut_off;

/* Depth is guessed rather than seen, and the body's distance most of all. */
static const cut_off ACROSS = {1, 25}, DEPTH = {0.7f, 8}, DISTANCE = {0.3f, 1.5f},
                     VISIBILITY = {4, 0};

static float share(float hertz, float seconds) {
    return 1 - expf(-2 * PI_F * hertz * seconds);
}

static void follow(float *value, float *speed, float seen, float seconds, cut_off how) {
    *speed += share(SPEED_HERTZ, seconds) * ((seen - *value) / seconds - *speed);
    *value += share(how.hertz + how.gain * fabsf(*speed), seconds) * (seen - *value);
}

void smoother_apply(pose_smoother *self, observation *seen, double time, float focal_length) {
    if (seen->distance == 0)
        return;
    float seconds = fmaxf((float)fabs(time - self->time), 1e-4f);
    self->time = time;
    if (self->value.distance == 0 || seconds > LONGEST_GAP) {
        self->value = *seen;
        self->speed = (observation){0};
        return;
    }
    cut_off pixels = {ACROSS.hertz, ACROSS.gain * self->value.distance / focal_length};
#define FOLLOW(member, how) \
    follow(&self->value.member, &self->speed.member, seen->member, seconds, how)
    for (size_t joint = 0; joint < MOCAP_POSE_JOINTS; joint++) {
        FOLLOW(body[joint].x, ACROSS);
        FOLLOW(body[joint].y, ACROSS);
        FOLLOW(body[joint].z, DEPTH);
        FOLLOW(marks[joint].x, pixels);
        FOLLOW(marks[joint].y, pixels);
        FOLLOW(marks[joint].visibility, VISIBILITY);
    }
    FOLLOW(distance, DISTANCE);
    *seen = self->value;
}

static void average(observation *into, const observation *other) {
    float first[OBSERVATION_FLOATS], second[OBSERVATION_FLOATS];
    memcpy(first, into, sizeof first);
    memcpy(second, other, sizeof second);
    for (size_t i = 0; i < OBSERVATION_FLOATS; i++)
        first[i] = (first[i] + second[i]) / 2;
    memcpy(into, first, sizeof first);
}

bool smooth_both_ways(observation *seen, const double *times, size_t count, float focal_length) {
    observation *backward = copy_array(seen, count, sizeof *seen);
    if (!backward)
        return false;
    pose_smoother smoother = {0};
    for (size_t i = count; i-- > 0;)
        smoother_apply(&smoother, &backward[i], times[i], focal_length);
    smoother.value.distance = 0;
    for (size_t i = 0; i < count; i++) {
        smoother_apply(&smoother, &seen[i], times[i], focal_length);
        average(&seen[i], &backward[i]);
    }
    free(backward);
    return true;
}
