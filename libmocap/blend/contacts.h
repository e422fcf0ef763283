/* When feet are on the floor. */
#ifndef MOCAP_BLEND_CONTACTS_H
#define MOCAP_BLEND_CONTACTS_H

#include "libmocap/clip/clip.h"

enum { FOOT_COUNT = 2, CONTACT_COUNT = 2 * FOOT_COUNT };

/* The left ankle and toes, then the right. */
extern const role CONTACT_ROLES[CONTACT_COUNT];

/* From hip to ankle at the first frame, or failing that half the pose's extent. Never 0. */
float leg_length_of(const mocap_clip *clip);

/* Fills strengths[frame][CONTACT_COUNT]: 1 where the point is low and still, easing to 0 where it
 * is not, and 0 for a point that the clip lacks. */
airbend_status contacts_detect(const mocap_clip *clip, mocap_axis up_axis, float *strengths,
                               airbend_error *error);

#endif
