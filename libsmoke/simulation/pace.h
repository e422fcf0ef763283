/* Cutting a substep into parts that follow the scene's obstacles through their keyframes. */
#ifndef LIBSMOKE_SIMULATION_PACE_H
#define LIBSMOKE_SIMULATION_PACE_H

#include "libsmoke/simulation/objects.h"
#include "libsmoke/solver/strides.h"

typedef struct paced_part {
    double seconds;
    double pace;             /* strides a second of its fastest obstacle */
    const section *too_fast; /* an obstacle that the shortest part is too long for, or NULL */
} paced_part;

/* The first part of `rest`. The air still moves at the last part's pace. */
paced_part pace_next_part(const object_set *objects, const substep *rest, double last_pace,
                          double shortest);

#endif
