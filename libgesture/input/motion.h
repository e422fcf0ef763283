/* Checked, owned copies of the caller's layouts and frames. */
#ifndef GESTURE_INPUT_MOTION_H
#define GESTURE_INPUT_MOTION_H

#include "common/roles.h"

#include <gesture/input.h>

enum { LAYOUT_MAX_JOINTS = 1024, LAYOUT_MAX_CHANNELS = 4096 };

/* Larger values would overflow a float when squared and summed, so they count as untracked. */
#define LARGEST_VALUE 1e15f

typedef struct layout {
    size_t joint_count, dimensions, channel_count;
    size_t width; /* values in a frame */
    char **names; /* the joints', then the channels' */
    role *roles;  /* one per joint */
    const char **role_names;
    gesture_layout exported; /* the same, for public calls */
} layout;

/* The layout is zeroed on failure, and a zeroed one may be released. */
airbend_status layout_import(layout *self, const gesture_layout *theirs, airbend_error *error);
void layout_release(layout *self);

/* Where an item, that is a joint or one of the channels that follow, starts in a frame. */
static inline size_t layout_column(const layout *self, size_t item) {
    size_t joints_before = item < self->joint_count ? item : self->joint_count;
    return item + joints_before * (self->dimensions - 1);
}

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

/* Frames [first, first + count), for public calls. It borrows them. */
gesture_motion motion_export(const motion *self, size_t first, size_t count);

/* Whether the item has a value in any of these frames. */
bool motion_tracks(const motion *self, size_t item, size_t first, size_t count);

/* How many of the times, which never fall, are before this one. */
size_t times_before(const double *times, size_t count, double time);

/* For messages: its name, or NULL. */
static inline const char *motion_file(const motion *self) {
    return self->name[0] ? self->name : NULL;
}

#endif
