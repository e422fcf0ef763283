/* Filters over a value per frame, which may be a member of an array of structs. */
#ifndef MOCAP_BODY_SERIES_H
#define MOCAP_BODY_SERIES_H

#include "common/math/geometry.h"

#include <stddef.h>

typedef struct frame_series {
    float *first;
    size_t stride; /* in floats */
    size_t count;
    float fps;
} frame_series;

/* One float member of an array of structs that hold only 4-byte members. */
#define SERIES_OF(items, member, count, fps) \
    ((frame_series){&(items)->member, sizeof *(items) / sizeof(float), count, (float)(fps)})

static inline float *series_at(frame_series self, size_t frame) {
    return self.first + frame * self.stride;
}

/* A clip's rate, kept where it and its square are ordinary floats. */
static inline float series_rate(double fps) {
    return clampf((float)fps, 1e-3f, 1e6f);
}

/* The nearest whole number of frames, and at least 1. */
static inline size_t frames_in(float seconds, float fps) {
    return (size_t)clampf(roundf(seconds * fps), 1, 1e6f);
}

/* The share of the way that a live filter with this time constant goes in one step. */
static inline float share_after(float seconds, float time_constant) {
    return 1 - expf(-seconds / time_constant);
}

/* Nearly a Gaussian of this deviation, with no delay. It filters `width` neighbouring floats. */
void series_smooth(frame_series self, size_t width, float seconds);

/* Sets `to` to the least or, with a `sign` of -1, the greatest of `from` this near each frame. */
void series_least(frame_series from, frame_series to, float seconds, float sign);

#endif
