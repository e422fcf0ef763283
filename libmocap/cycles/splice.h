/* Takes with their travel held apart from their poses, so that any moment can be played anywhere.
 */
#ifndef MOCAP_CYCLES_SPLICE_H
#define MOCAP_CYCLES_SPLICE_H

#include "libmocap/cycles/ground.h"

/* Its times start at 0. */
typedef struct loose_take {
    mocap_clip *poses; /* each seen from its place */
    placement *places; /* per frame */
    float *contacts;   /* [frame][CONTACT_COUNT] */
} loose_take;

/* Its places are the root's, smoothed, or for a loop evened out. Release it either way. */
airbend_status loose_take_init(loose_take *self, const ground *on, const mocap_clip *skeleton,
                               bool is_loop, airbend_error *error);
void loose_take_release(loose_take *self);

placement loose_take_place(const loose_take *self, double time);

typedef struct take_moment {
    const loose_take *take;
    double time;
} take_moment;

/* A clip that is made a frame at a time. It starts zeroed. */
typedef struct splicer {
    ground on;
    mocap_clip *clip;
    float *contacts;
    vec3 *translations; /* room for two poses */
    quat *rotations;
} splicer;

/* The clip is like the model, which has no channels. Call splicer_finish either way. */
airbend_status splicer_start(splicer *self, const ground *on, const mocap_clip *model,
                             size_t frame_count, airbend_error *error);
/* Poses a frame `weight` of the way from one moment to another. */
void splicer_put(splicer *self, size_t frame, take_moment from, take_moment to, float weight,
                 placement at);
/* If `status` is good, plants the feet and hands the clip to *out. */
airbend_status splicer_finish(splicer *self, airbend_status status, mocap_clip **out,
                              airbend_error *error);

#endif
