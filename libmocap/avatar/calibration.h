/* The performer, as a sample of the input shows them, and the way from their space to ours: metres
 * on a body of standard size, right-handed, with Y up from the floor. */
#ifndef MOCAP_AVATAR_CALIBRATION_H
#define MOCAP_AVATAR_CALIBRATION_H

#include "libmocap/avatar/anatomy.h"

typedef struct calibration {
    role_set tracked;
    char *names[ROLE_COUNT]; /* of the tracked joints */
    role_joints joints;      /* where frames hold them */

    quat turn;           /* to Y up, and level */
    float handedness;    /* -1 negates Z after that */
    float metre;         /* our unit, in theirs */
    float floor;         /* its height in their space, in our unit */
    bool has_true_feet;  /* they are tracked on a studio's rig, and are followed as they are */
    bool has_rough_feet; /* they are tracked, but see clip_is_rough */
    bool has_floor;      /* their origin is on it, or nearly */

    float spans[SPAN_COUNT]; /* NaN where unknown */
    float leg_scale;         /* for legs that are not tracked */
    float noise;             /* its standard deviation along each axis */
    double interval;         /* the usual seconds between frames */
} calibration;

/* `standard` is the avatar standing, before it is sized. `is_studio_rig` says that the sample has
 * the joints of a studio's takes, and so is no camera's. Call calibration_release either way. */
airbend_status calibration_measure(calibration *self, const mocap_clip *sample,
                                   const stance *standard, bool is_studio_rig,
                                   airbend_error *error);
void calibration_release(calibration *self);

/* Finds the joints by name. */
void calibration_bind(calibration *self, const mocap_frame *frame);
/* A frame in our space. */
stance calibration_read(const calibration *self, const mocap_frame *frame);

#endif
