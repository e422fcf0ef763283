/* A place and a heading on the floor, with Y up. It also serves as a move. */
#ifndef MOCAP_CYCLES_PLACEMENT_H
#define MOCAP_CYCLES_PLACEMENT_H

#include "common/math/geometry.h"

typedef struct placement {
    double x, z, yaw;
} placement;

static inline quat yaw_rotation(double yaw) {
    return (quat){0, (float)sin(yaw / 2), 0, (float)cos(yaw / 2)};
}

/* Where a move leads that is given in the start's own axes. */
static inline placement placement_then(placement start, placement move) {
    double cosine = cos(start.yaw), sine = sin(start.yaw);
    return (placement){start.x + cosine * move.x + sine * move.z,
                       start.z + cosine * move.z - sine * move.x, start.yaw + move.yaw};
}

/* The move from one to the other. */
static inline placement placement_between(placement from, placement to) {
    return placement_then((placement){0, 0, -from.yaw},
                          (placement){to.x - from.x, to.z - from.z, to.yaw});
}

static inline placement placement_inverse(placement self) {
    return placement_between(self, (placement){0});
}

static inline placement placement_lerp(placement from, placement to, double weight) {
    return (placement){from.x + (to.x - from.x) * weight, from.z + (to.z - from.z) * weight,
                       from.yaw + (to.yaw - from.yaw) * weight};
}

static inline double placement_distance(placement a, placement b) {
    return hypot(a.x - b.x, a.z - b.z);
}

/* Part of the way along the even arc of a move that turns by less than a full circle. */
static inline placement placement_along_arc(placement move, double part) {
    double scale = fabs(move.yaw) > 1e-6 ? sin(part * move.yaw / 2) / sin(move.yaw / 2) : part;
    double lag = (part - 1) * move.yaw / 2;
    return placement_then((placement){0, 0, lag},
                          (placement){move.x * scale, move.z * scale, part * move.yaw - lag});
}

#endif
