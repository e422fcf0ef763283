/* Which of a graph's nodes serve a request, and how well. */
#ifndef MOCAP_GRAPH_GAIT_H
#define MOCAP_GRAPH_GAIT_H

#include "libmocap/graph/graph.h"

typedef struct gait_choice {
    mocap_gait gait;
    float speed; /* legs a second */
    /* Per node, for the owner to free: what a tick of it costs. INFINITY if it is of another gait,
     * or leads only to the end of a take. */
    float *costs;
} gait_choice;

/* A speed of 0 is the gait's usual one. */
airbend_status gait_choose(gait_choice *self, const mocap_graph *graph, mocap_gait gait,
                           float speed, airbend_error *error);

#endif
