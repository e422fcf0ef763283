/* Where a clip's pose comes round again. */
#ifndef MOCAP_CYCLES_RECURRENCE_H
#define MOCAP_CYCLES_RECURRENCE_H

#include "libmocap/cycles/ground.h"

typedef struct cycle_span {
    size_t first, last; /* frames */
    /* The seam, as a part of how far the pose gets from its start. Above 1 if there is no cycle. */
    float mismatch;
} cycle_span;

#define WORST_MISMATCH 0.7f

/* The best cycle of at least `shortest` seconds in a clip with even frames, or else all of it.
 * `places` are from ground_trace. */
airbend_status find_cycle(const ground *on, const mocap_clip *clip, const placement *places,
                          double shortest, cycle_span *out, airbend_error *error);

#endif
