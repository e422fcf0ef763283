/* A body's frames, one at a time, without position, facing or size.
 *
 * A STANCE holds each joint about the root, in the performer's axes and in arm lengths; then, if
 * there are joints, the root's recent travel and turn; then the standardised channels. Facing
 * follows the body slowly, so that a twist of the torso is part of a gesture but a turn is not. */
#ifndef GESTURE_SPOT_STANCE_H
#define GESTURE_SPOT_STANCE_H

#include "libgesture/body/body.h"

/* Zero it to start a stream. */
typedef struct stance_tracker {
    size_t frames_seen;
    body_placement place; /* the latest root, with the smoothed facing and size */
    vec3 travel;          /* of the root, fading; in the input's axes and units */
    float turn;           /* radians, fading */
} stance_tracker;

enum { STANCE_ROOT_VALUES = 4 };

static inline size_t stance_width(const body *shape) {
    return shape->frame_width + (shape->joint_count > 0 ? STANCE_ROOT_VALUES : 0);
}

/* Joint number joint_count is the root's travel. */
static inline vec3 stance_joint(const float *stance, size_t joint) {
    return (vec3){stance[3 * joint], stance[3 * joint + 1], stance[3 * joint + 2]};
}

/* Takes the next frame at the spotter's steady rate. */
void stance_push(stance_tracker *self, const body *shape, const float *frame, float *stance);

#endif
