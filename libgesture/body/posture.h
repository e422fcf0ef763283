/* What one frame says about which way is up and which way the performer faces. */
#ifndef GESTURE_PRIVATE_POSTURE_H
#define GESTURE_PRIVATE_POSTURE_H

#include "libgesture/body/body.h"

/* The input's axis that points up. */
typedef enum up_axis { UP_Y, UP_MINUS_Y, UP_X, UP_MINUS_X, UP_Z, UP_MINUS_Z, UP_AXIS_COUNT } up_axis;

/* Rotates the input's axes so that `up` becomes +Y. */
vec3 stand_up(vec3 position, up_axis up);

/* Whether the body has joints enough to tell up from down and left from right. */
bool body_has_torso(const body *self);

/* The rest pose, turned about Y, scaled and moved onto a frame's joints. */
typedef struct rest_fit {
    vec3 centre, rest_centre;
    vec3 right;    /* where the rest pose's +X ends up */
    float size;    /* frame units per body unit */
    float quality; /* from -1 to 1 */
} rest_fit;

/* Uses the joints that are not NaN, of which there must be one, after standing them up. */
rest_fit fit_rest_pose(const body *self, const float *frame, up_axis up);
/* An offset within the rest pose, as it is in the frame. */
vec3 rest_fit_offset(const rest_fit *fit, vec3 offset);

/* Adds a frame's evidence to one score per axis. The frame may hold NaN. */
void vote_for_up(const body *self, const float *frame, float votes[UP_AXIS_COUNT]);
up_axis most_voted_up(const float votes[UP_AXIS_COUNT]);

#endif
