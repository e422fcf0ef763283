/* Synthetic performances as libgesture takes them. */
#ifndef TESTS_GESTURE_PERFORMER_H
#define TESTS_GESTURE_PERFORMER_H

#include <gesture/gesture.h>
#include <mocap/synthetic.h>

/* It points into itself, so it must not move. */
typedef struct staged_take {
    mocap_performance *performance;
    mocap_performance_info marks;
    gesture_layout layout;
    gesture_motion motion;
    float *values;
    size_t width;
} staged_take;

/* `moves` ends in NULL. */
void stage_take(staged_take *self, uint64_t seed, const char *const *moves, double fps);
void staged_take_free(staged_take *self);

/* Adds the take and its marks. */
void add_staged_take(gesture_set *set, const staged_take *take, const char *subject);

#endif
