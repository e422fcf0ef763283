/* The inside of a motion graph. A node is a tick of a take, and lengths are in legs. */
#ifndef MOCAP_GRAPH_INSIDE_H
#define MOCAP_GRAPH_INSIDE_H

#include "libmocap/cycles/splice.h"

#include <mocap/graph.h>

#define TICK_RATE 30.0
enum {
    BLEND_TICKS = 8, /* in a transition */
    LOOK_TICKS = 16  /* how far ahead steering looks */
};

/* A placement's worth of movement, in the axes of where it starts. */
typedef struct graph_move {
    float x, z, yaw, length;
} graph_move;

typedef struct graph_node {
    uint32_t take, tick;
    uint32_t ticks_left; /* in its take */
    uint32_t first_link, link_count;
    mocap_gait gait;  /* MOCAP_GAIT_ANY where it goes nowhere */
    graph_move step;  /* to the next tick */
    graph_move ahead; /* in LOOK_TICKS */
    float height;     /* of the hips, over where its take's ankles stand */
} graph_node;

/* A transition: its node and the BLEND_TICKS after it fade into `to` and those after that. */
typedef struct graph_link {
    uint32_t to;
    float distance;
    graph_move move;
} graph_link;

struct mocap_graph {
    ground on;
    double metres_per_unit;
    mocap_clip *skeleton; /* one frame */
    loose_take *takes;    /* with mirrors, each is followed by its image */
    size_t take_count, images_per_take;
    graph_node *nodes;
    size_t node_count;
    graph_link *links;
};

static inline double graph_metres_per_leg(const mocap_graph *self) {
    return self->metres_per_unit * self->on.leg;
}

static inline placement move_as_placement(graph_move move) {
    return (placement){move.x, move.z, move.yaw};
}

/* How far a transition has faded after so many ticks. */
static inline float blend_weight(double ticks) {
    return smoothstep((float)(ticks / BLEND_TICKS));
}

/* The movement in one tick of a transition. */
static inline placement blended_step(const graph_node *from, const graph_node *to, size_t tick) {
    return placement_lerp(move_as_placement(from[tick].step), move_as_placement(to[tick].step),
                          blend_weight((double)tick + 0.5));
}

#endif
