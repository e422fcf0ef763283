/* Quantised patterns of an inertial sensor's channels, after Chintalapalli and Chai. */
#ifndef GESTURE_PRIVATE_PATTERN_H
#define GESTURE_PRIVATE_PATTERN_H

#include "libgesture/body/body.h"

enum { PATTERN_MOST_LEVELS = 256 };

/* Rounds the channels of `count` poses to 2 or more even levels, which span three standard
 * deviations either side of the mean. Doing it again changes nothing. */
void pattern_quantise(const body *shape, uint32_t levels, float *poses, size_t count);

#endif
