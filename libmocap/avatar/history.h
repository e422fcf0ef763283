/* The latest frames of input, to be read smoothly at any moment among them. */
#ifndef MOCAP_AVATAR_HISTORY_H
#define MOCAP_AVATAR_HISTORY_H

#include "libmocap/body/stance.h"

/* Frames closer together are dropped, so the ring always spans two seconds. */
#define HISTORY_LEAST_INTERVAL 0.004
enum { HISTORY_CAPACITY = 512 };

typedef struct history {
    double times[HISTORY_CAPACITY];
    stance poses[HISTORY_CAPACITY];
    uint64_t count;
    float radius;    /* seconds that smoothing reaches to either side */
    float interval;  /* the usual seconds between frames */
    float tolerance; /* metres off the curve at which a value counts half */
} history;

/* The more noise, in metres, the wider the smoothing. */
void history_init(history *self, double interval, float noise);
void history_add(history *self, double time, const stance *pose);

/* A parabola through each joint's nearby values, which discounts spikes and bridges short gaps.
 * Unlike an average, it does not cut the corners of fast motion. NaN where there are too few. */
stance history_at(const history *self, double time);

#endif
