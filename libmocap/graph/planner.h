/* Finds the way through a graph that best follows a course. */
#ifndef MOCAP_GRAPH_PLANNER_H
#define MOCAP_GRAPH_PLANNER_H

#include "libmocap/graph/course.h"
#include "libmocap/graph/gait.h"

/* What plays from one tick to the next. Outside a transition, both nodes are the same. */
typedef struct planned_tick {
    uint32_t from, to;
    uint32_t blended; /* ticks of the transition so far */
    placement at;     /* where it starts, in the course's terms */
} planned_tick;

typedef struct travel_plan {
    planned_tick *ticks; /* for the owner to free; one more than tick_count, for where it ends */
    size_t tick_count, transition_count;
} travel_plan;

/* If nothing keeps to the course until its end, the plan stops short. */
airbend_status plan_travel(const mocap_graph *graph, const gait_choice *gait, const course *path,
                           travel_plan *out, airbend_error *error);

#endif
