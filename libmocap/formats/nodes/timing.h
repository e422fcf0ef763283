/* The frames at which keyed animation is sampled. */
#ifndef MOCAP_FORMATS_NODES_TIMING_H
#define MOCAP_FORMATS_NODES_TIMING_H

#include "common/math/key_times.h"

/* Starts zeroed. Free `curves`. */
typedef struct take_timing {
    key_times *curves;
    size_t curve_count, capacity, key_count;
    double first_key, last_key;
} take_timing;

/* Checks a curve's times, and borrows them. */
airbend_status timing_add(take_timing *self, key_times curve, airbend_error *error);

/* The rate on whose frames the keys lie. The file's own is preferred, and `asked` serves for sparse
 * keys. Either may be 0. */
double timing_rate(const take_timing *self, double stated, double asked);

#endif
