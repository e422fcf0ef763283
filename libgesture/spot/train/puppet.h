/* Poses a model's own joints, whichever they are, from a few angles and targets.
 *
 * It starts from a frame of one of the user's performers, so that it has their proportions and
 * their tracker's habits, and only its movement sets it apart from them. */
#ifndef GESTURE_SPOT_TRAIN_PUPPET_H
#define GESTURE_SPOT_TRAIN_PUPPET_H

#include "libgesture/pose/body.h"

enum { LEFT, RIGHT, SIDES };

/* Angles are in radians. Both sides have +X outwards. */
typedef struct puppet_side {
    vec3 wrist;                /* from the shoulder, in lengths of that arm; -Z is in front */
    float swivel;              /* of the elbow, outwards */
    float thigh, spread, knee; /* forwards from upright; outwards from its start; its bend */
} puppet_side;

typedef struct puppet_pose {
    /* Of the trunk from its start: forwards, to the left, and turned to the left. */
    float lean, tilt, twist;
    float nod, look; /* of the head, likewise */
    float jump;      /* the lower foot's height, in arm lengths */
    puppet_side sides[SIDES];
} puppet_pose;

typedef struct puppet {
    const body *shape;
    role *follows;           /* per joint: its own role, or that of the joint that it moves with */
    float *start;            /* the frame, about its root, in arm lengths */
    vec3 joints[ROLE_COUNT]; /* the same by role, with a usual place for those that it lacks */
} puppet;

/* Whether the joints are a person's: with a torso, or a head and two hands. */
bool puppet_fits(const body *shape);

/* False when memory runs out; release it either way. */
bool puppet_init(puppet *self, const body *shape);
void puppet_release(puppet *self);

/* Starts from this frame, and returns the pose that is nearest to it. */
puppet_pose puppet_start(puppet *self, const float *frame);

/* Fills a frame of the body, standing at a place on the floor. Channels stay as they started. */
void puppet_frame(const puppet *self, const puppet_pose *pose, vec3 place, float heading,
                  float *frame);

#endif
