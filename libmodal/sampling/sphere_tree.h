/* A Bounded Deformation Tree (James and Pai 2004): spheres that hold their points whatever the
 * coordinates are, and that cost nothing until they are visited. */
#ifndef LIBMODAL_SAMPLING_SPHERE_TREE_H
#define LIBMODAL_SAMPLING_SPHERE_TREE_H

#include "libmodal/sampling/rows.h"

enum { SPHERE_TREE_BRANCHES = 4 };

typedef struct sphere_node {
    uint32_t first_child, child_count;
    uint32_t first, count; /* its items, in `order` */
    uint32_t point;        /* in a tree of points, the one at its centre */
} sphere_node;

typedef struct sphere_tree {
    sphere_node *nodes; /* level by level, from the root */
    size_t node_count, level_count;
    uint32_t *order;
    row_set spheres;
} sphere_tree;

/* The items are triangles of the points or, without corners, the points themselves. Then each node
 * is centred on a point that one of its children also has, so that the levels are nested point
 * shells (Barbic and James 2007). Release it even if memory runs out. */
bool sphere_tree_init(sphere_tree *self, const row_set *points, const uint32_t *corners,
                      size_t item_count);
void sphere_tree_release(sphere_tree *self);

#endif
