/* Cleaning a tracker's points before rotations are found from them. */
#ifndef MOCAP_BODY_CALM_H
#define MOCAP_BODY_CALM_H

#include "libmocap/body/stance.h"

/* Takes one-frame spikes out of a tracker's points, and smooths each while it stays about where it
 * is, so that strikes keep their speed and reach. `size` is a leg's length. */
airbend_status calm_points(stance *poses, size_t count, float fps, float size,
                           airbend_error *error);

#endif
