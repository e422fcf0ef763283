/* Skeletons for the formats that cannot hold loose points. */
#ifndef MOCAP_BODY_FIT_H
#define MOCAP_BODY_FIT_H

#include "libmocap/clip/clip.h"

/* Whether mocap_clip_fit_skeleton can make a body of the points. */
bool points_form_body(const mocap_clip *points);

/* For markers that do not: a still root that carries each one by translation. Gaps are filled. */
airbend_status carry_points(const mocap_clip *points, mocap_clip **out, airbend_error *error);

#endif
