/* Finding a person, and keeping the crop on them from picture to picture. */
#ifndef MOCAP_POSE_FINDER_H
#define MOCAP_POSE_FINDER_H

#include "libmocap/pose/crop.h"
#include "libmocap/pose/network.h"
#include "libmocap/pose/room.h"

/* Somebody who has not been seen for this many seconds has left. */
#define POSE_ABSENCE 0.5

typedef struct pose_finder {
    network detector, landmarks;
    picture_crop crop;
    float score;     /* the landmark model's latest */
    unsigned doubts; /* reviews in a row at which the detector saw nobody in the crop */
    bool has_jumped; /* in the latest picture, so it may be somebody else */
    double last_seen, last_search;
    unsigned searches; /* that failed since then */
} pose_finder;

/* Starts zeroed. `models` is as in mocap_pose_tracker_options. Free it after a failure too. */
airbend_status finder_open(pose_finder *self, const char *models, airbend_error *error);
/* The picture's stride is set. */
airbend_status finder_look(pose_finder *self, const mocap_rgb *picture, double time,
                           const room_camera *camera, observation *seen, airbend_error *error);
void finder_free(pose_finder *self);

#endif
