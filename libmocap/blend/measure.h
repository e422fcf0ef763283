/* What a blend does, as numbers. */
#ifndef MOCAP_BLEND_MEASURE_H
#define MOCAP_BLEND_MEASURE_H

#include "libmocap/blend/shared_skeleton.h"

#include <mocap/blend_space.h>

enum { PARAMETER_COUNT = MOCAP_PARAMETER_DURATION + 1 };

static inline bool is_reach(mocap_parameter parameter) {
    return parameter == MOCAP_PARAMETER_REACH || parameter == MOCAP_PARAMETER_OWN_REACH;
}

static inline bool has_joint(mocap_parameter parameter) {
    return parameter >= MOCAP_PARAMETER_REACH && parameter <= MOCAP_PARAMETER_PEAK_SPEED;
}

/* Its dimensions' names, ending in NULL. */
const char *const *parameter_labels(mocap_parameter parameter);

/* Whether there are enough roles to place a centre of mass. */
bool has_mass(const shared_skeleton *body);

/* How much a joint does of what a parameter measures: how much farther or higher it gets than it
 * starts, or how fast. */
float measure_effort(const shared_skeleton *body, const mocap_clip *clip, mocap_parameter parameter,
                     int32_t joint);

/* Writes the parameter's values, and returns how many. */
size_t measure_parameter(const shared_skeleton *body, const mocap_clip *clip,
                         mocap_parameter parameter, int32_t reach_joint, float *values);

#endif
