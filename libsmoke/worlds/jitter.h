/* Varying a timeline's gestures one by one. */
#ifndef LIBSMOKE_WORLDS_JITTER_H
#define LIBSMOKE_WORLDS_JITTER_H

#include "libsmoke/scene/scene.h"

typedef enum jitter_kind {
    JITTER_TIME,
    JITTER_STRENGTH,
    JITTER_DIRECTION,
    JITTER_X,
    JITTER_Y,
    JITTER_Z,
    JITTER_KIND_COUNT
} jitter_kind;

typedef struct jitter {
    jitter_kind kind;
    double low, high;
    uint64_t seed;
    double from; /* gestures that begin before this are left alone, and none is moved before it */
} jitter;

/* Draws an amount for each gesture; a tracked hand's unbroken rows count as one. *mean is of those
 * amounts, and NaN if there were none. */
airbend_status jitter_apply(const jitter *self, const smoke_scene *scene, smoke_timeline *timeline,
                            double *mean, airbend_error *error);

/* Evenly from low to high, rounded to about a ten-thousandth of the way, so that it reads well. */
double draw_between(double unit, double low, double high);

#endif
