/* Finds the shell's points that lie in solids, level by level and within a budget of nodes. */
#ifndef LIBMODAL_CONTACT_SEARCH_H
#define LIBMODAL_CONTACT_SEARCH_H

#include "libmodal/contact/field.h"
#include "libmodal/sampling/ranking.h"
#include "libmodal/sampling/sphere_tree.h"

typedef struct shell_hit {
    uint32_t node, solid;
    uint32_t anchor; /* a node just above, which its neighbours share */
    vec3 position;
    vec3 push; /* the way out of the solid; a unit vector once the search is over */
    float depth;
    /* These are for whoever works out the forces. */
    float strength;
    uint32_t next; /* of the same solid, counting from 1 */
} shell_hit;

typedef struct shell_search {
    size_t budget; /* each array has this room */
    placed_solid *solids;
    shell_hit *hits, *open, *opened;
    ranked *ranks;
    size_t hit_count, open_count, visited;
    bool degraded;
} shell_search;

/* Release it even if memory runs out. */
bool shell_search_init(shell_search *self, size_t budget);
void shell_search_release(shell_search *self);

/* Points less than `margin` outside count too, with depths below 0. */
void shell_search_run(shell_search *self, const sphere_tree *tree, const vf *weights,
                      size_t solid_count, float margin);

#endif
