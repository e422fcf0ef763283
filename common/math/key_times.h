/* The times of an animated curve's keys. */
#ifndef COMMON_MATH_KEY_TIMES_H
#define COMMON_MATH_KEY_TIMES_H

#include "common/error.h"

#include <math.h>

/* The most keys that a take may have, in all its curves. */
enum { MAX_KEYS = 200000000 };

typedef struct key_times {
    const double *seconds; /* at least one, finite and in order */
    size_t count;
    bool is_linear;
} key_times;

/* That they are finite and in order. */
airbend_status key_times_check(key_times keys, airbend_error *error);

/* A frame that rounding puts this much before its key must not miss a step. */
static inline double key_slack(double seconds) {
    return 1e-5 + 2e-7 * fabs(seconds);
}

/* The last key at or before a time, or the first key. *cursor starts at 0, and keeps the answer
 * for the next call, which is quick if its time is near. */
size_t key_before(const key_times *keys, double seconds, size_t *cursor);

#endif
