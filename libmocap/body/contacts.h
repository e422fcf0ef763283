/* When feet are on the floor, and how high that is. */
#ifndef MOCAP_BODY_CONTACTS_H
#define MOCAP_BODY_CONTACTS_H

#include "libmocap/body/trail.h"

/* What one foot does in one frame. Lengths are in legs. */
typedef struct footing {
    float contacts[2]; /* of heel and toes: 1 where low and still, easing to 0 */
    float height;      /* where its sole belongs, above the floor, while it touches */
    float bearing;     /* 0 to 1: how far the body's own height goes by that */
} footing;

typedef struct footing_frame {
    footing feet[FOOT_COUNT];
    float lowest; /* what no foot may go under: 0, unless stairs lead down */
    vec3 shift;   /* undoes a tracker's drift of the whole body */
} footing_frame;

static inline float footing_grip(const footing *self) {
    return smoothstep(fmaxf(self->contacts[0], self->contacts[1]));
}

/* For a studio's trail, which is believed. Fills a zeroed frame for each of the trail's. *floor is
 * the height of the toes when they are on the floor, or NaN if they never rest. */
airbend_status footings_find(const trail *path, footing_frame *frames, float *floor,
                             airbend_error *error);

/* From hip to ankle when they are first seen, or failing that half a pose's extent. Never 0. */
float leg_length_of(const mocap_clip *clip);

/* Fills strengths[frame][CONTACT_COUNT] with the contacts alone, and 0 for a point that the clip
 * lacks. */
airbend_status contacts_detect(const mocap_clip *clip, mocap_axis up_axis, float *strengths,
                               airbend_error *error);

#endif
