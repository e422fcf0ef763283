/* The order of elimination. The pieces are halved again and again, and a node is eliminated in the
 * smallest half that has all of its pieces. */
#ifndef LIBMODAL_SOLVE_FRONTS_H
#define LIBMODAL_SOLVE_FRONTS_H

#include "libmodal/solve/system.h"

typedef struct front {
    size_t first_piece, piece_count; /* in the tree's order */
    size_t first_front;              /* its descendants lie from here up to itself */
    size_t children[2];              /* none if it is its own first front */
    uint32_t *nodes;                 /* by rank: first its own, and then those that it shares */
    uint32_t *in_parent;             /* for each that it shares, its place among the parent's */
    size_t node_count, own_count;
    bool is_top; /* above the subtrees that are handed to threads */
} front;

typedef struct front_tree {
    front *fronts; /* children before parents */
    size_t count;
    uint32_t *pieces;  /* their numbers */
    uint32_t *ranks;   /* each node's turn to be eliminated */
    uint32_t *by_rank; /* the inverse */
    size_t *subtrees;  /* the fronts just under the top */
    size_t subtree_count;
    double entries; /* how many numbers the factor has */
} front_tree;

/* Release it even if memory runs out. */
bool fronts_plan(front_tree *self, const fe_system *system);
void fronts_release(front_tree *self);

static inline bool front_is_leaf(const front_tree *tree, size_t index) {
    return tree->fronts[index].first_front == index;
}

/* Where a rank is among a front's nodes. */
size_t front_place(const front *self, uint32_t rank);

#endif
