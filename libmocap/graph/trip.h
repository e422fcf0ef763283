/* Where a result's root goes beside its course, as figures and as a picture. */
#ifndef MOCAP_GRAPH_TRIP_H
#define MOCAP_GRAPH_TRIP_H

#include "libmocap/graph/course.h"

typedef struct trip_frame {
    course_point root;
    uint32_t progress;
    bool is_blended;
} trip_frame;

/* Lengths are in legs. */
typedef struct trip {
    const course *path;
    trip_frame *frames;
    size_t count;
    double fps, metres_per_leg;
    float worst, mean;
    uint32_t first_miss; /* the first point of the course that it is too far from, or its count */
} trip;

/* Given the roots, fills in the rest, and drops any frames that overshoot the end. */
void trip_measure(trip *self, float tolerance);

airbend_status trip_plot(const trip *self, airbend_picture *out, airbend_error *error);

#endif
