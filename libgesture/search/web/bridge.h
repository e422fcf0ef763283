/* Bridges: the ways on from the end of a chain. */
#ifndef GESTURE_SEARCH_WEB_BRIDGE_H
#define GESTURE_SEARCH_WEB_BRIDGE_H

#include "libgesture/search/web/grid.h"

/* Frames of either take that a bridge may span: a second. */
enum { BRIDGE_REACH = 30 };

typedef struct bridge {
    uint32_t cells[2 * BRIDGE_REACH]; /* the furthest first, without the chain's own end */
    uint32_t count;
    uint32_t target; /* the strand that it lands on, or NO_STRAND */
} bridge;

/* Goes forward (1) or backward (-1) through the valid region, at a slope from 1/2 to 2, to the
 * chain that can be reached at the lowest mean distance. If none can, it goes as far as the region
 * does, since a match often begins or ends in a pause, which has no minima to follow. */
void find_bridge(const grid *on, uint32_t from, ptrdiff_t direction, bridge *out);

#endif
