/* Checked, owned copies of the caller's layouts and frames. */
#ifndef GESTURE_PRIVATE_MOTION_H
#define GESTURE_PRIVATE_MOTION_H

#include "common/roles.h"

#include <gesture/input.h>

enum { LAYOUT_MAX_VALUES = 8192 };

typedef struct layout {
    size_t joint_count, dimensions, channel_count;
    size_t width;           /* values in a frame */
    char **names;           /* the joints', then the channels' */
    role *roles;            /* one per joint */
    const char **role_names;
    gesture_layout exported; /* the same, for public calls */
} layout;

/* The layout is zeroed on failure, and a zeroed one may be released. */
airbend_status layout_import(layout *self, const gesture_layout *theirs, airbend_error *error);
void layout_release(layout *self);

typedef struct motion {
    layout layout;
    char *name; /* "" when it has none */
    size_t frame_count;
    float *values; /* finite or NaN */
    double *times; /* never falling */
} motion;

/* Needs two frames and a tracked value. The motion is zeroed on failure. */
airbend_status motion_import(motion *self, const gesture_motion *theirs, airbend_error *error);
void motion_release(motion *self);

#endif
