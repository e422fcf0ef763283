/* From frames at any times to frames at a steady rate. Each output is the mean of the linearly
 * interpolated input over its own interval, so fast sensors do not alias. */
#ifndef GESTURE_SPOT_RESAMPLER_H
#define GESTURE_SPOT_RESAMPLER_H

#include <airbend/base.h>

typedef struct resampler {
    size_t width;
    double rate;
    float *previous, *latest, *mean;
    bool started;
    double origin; /* the first input's time; output k covers k to k + 1 intervals after it */
    /* The rest are in intervals since the origin. */
    double previous_at, latest_at, summed_to;
    int64_t produced;
} resampler;

/* False when memory runs out. Release it either way. */
bool resampler_init(resampler *self, size_t width, double rate);
void resampler_release(resampler *self);
void resampler_restart(resampler *self);

/* Times must not fall. Call resampler_next until it gives NULL before feeding again. */
void resampler_feed(resampler *self, double time, const float *frame);
/* The frame is valid until the next call. */
const float *resampler_next(resampler *self);

#endif
