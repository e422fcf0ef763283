#include "libmodal/solve/fronts.h"

enum { LEAF_PIECES = 2, TOP_DEPTH = 4 };

typedef struct planning {
    front_tree *tree;
    const fe_system *system;
    keyed *sorted;        /* room for a key per piece */
    uint32_t *last_piece; /* per node, the last place in the order that has it */
    uint32_t *first_piece;
} planning;

static void sort_along(planning *self, const uint32_t *pieces, size_t count, int axis) {
    for (size_t i = 0; i < count; i++)
        self->sorted[i] = (keyed){self->system->cells->moving[pieces[i]]->place[axis], pieces[i]};
    keyed_sort(self->sorted, count);
}

/* Cuts at the plane that parts the fewest pieces for how evenly it shares them out. */
static size_t halve_pieces(planning *self, uint32_t *pieces, size_t count) {
    size_t best_first = count / 2;
    int best_axis = 0;
    double best = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        sort_along(self, pieces, count, axis);
        for (size_t i = 1, linked = 0; i < count; i++) {
            linked += self->system->cells->moving[self->sorted[i - 1].index]->links[axis] != 0;
            if (self->sorted[i].key == self->sorted[i - 1].key)
                continue;
            double cost = ((double)linked + 0.5) / ((double)i * (double)(count - i));
            if (cost < best) {
                best = cost;
                best_axis = axis;
                best_first = i;
            }
            linked = 0;
        }
    }
    sort_along(self, pieces, count, best_axis);
    for (size_t i = 0; i < count; i++)
        pieces[i] = self->sorted[i].index;
    return best_first;
}

static size_t add_fronts(planning *self, size_t first, size_t count, int depth) {
    front_tree *tree = self->tree;
    front made = {first, count, tree->count, .is_top = depth < TOP_DEPTH && count > LEAF_PIECES};
    if (count > LEAF_PIECES) {
        size_t half = halve_pieces(self, tree->pieces + first, count);
        made.children[0] = add_fronts(self, first, half, depth + 1);
        made.children[1] = add_fronts(self, first + half, count - half, depth + 1);
    }
    if (!made.is_top && depth <= TOP_DEPTH)
        tree->subtrees[tree->subtree_count++] = tree->count;
    tree->fronts[tree->count] = made;
    return tree->count++;
}

static void rank_nodes(planning *self, keyed *by_front) {
    const fe_system *system = self->system;
    front_tree *tree = self->tree;
    for (uint32_t place = 0; place < system->cells->moving_count; place++)
        for (size_t i = 0; i < system->function_count; i++) {
            uint32_t node = system_nodes(system, tree->pieces[place])[i];
            if (node == NODE_HELD)
                continue;
            if (self->last_piece[node] == 0)
                self->first_piece[node] = place;
            self->last_piece[node] = place + 1;
        }
    for (uint32_t node = 0; node < system->node_count; node++) {
        size_t index = tree->count - 1;
        while (!front_is_leaf(tree, index)) {
            const size_t *children = tree->fronts[index].children;
            size_t divide = tree->fronts[children[1]].first_piece;
            if (self->first_piece[node] < divide && self->last_piece[node] > divide)
                break;
            index = children[self->first_piece[node] >= divide];
        }
        tree->fronts[index].own_count++;
        by_front[node] = (keyed){index, node};
    }
    keyed_sort(by_front, system->node_count);
    for (uint32_t rank = 0; rank < system->node_count; rank++)
        tree->ranks[tree->by_rank[rank] = by_front[rank].index] = rank;
}

static int rank_order(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

size_t front_place(const front *self, uint32_t rank) {
    const uint32_t *found = bsearch(&rank, self->nodes, self->node_count, sizeof rank, rank_order);
    return (size_t)(found - self->nodes);
}

static bool list_nodes(front_tree *tree, const fe_system *system, size_t index) {
    front *self = &tree->fronts[index];
    front *children[2] = {&tree->fronts[self->children[0]], &tree->fronts[self->children[1]]};
    bool is_leaf = front_is_leaf(tree, index);
    size_t count = 0, most = is_leaf ? self->piece_count * system->function_count
                                     : children[0]->node_count + children[1]->node_count;
    self->nodes = alloc_array(2 * most, sizeof *self->nodes);
    if (!self->nodes)
        return false;
    self->in_parent = self->nodes + most;
    for (size_t i = 0; is_leaf && i < most; i++) {
        uint32_t node = system_nodes(
            system, tree->pieces[self->first_piece +
                                 i / system->function_count])[i % system->function_count];
        if (node != NODE_HELD)
            self->nodes[count++] = tree->ranks[node];
    }
    for (int side = 0; side < 2 && !is_leaf; side++)
        for (size_t i = children[side]->own_count; i < children[side]->node_count; i++)
            self->nodes[count++] = children[side]->nodes[i];
    qsort(self->nodes, count, sizeof *self->nodes, rank_order);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || self->nodes[i] != self->nodes[i - 1])
            self->nodes[self->node_count++] = self->nodes[i];
    for (int side = 0; side < 2 && !is_leaf; side++)
        for (size_t i = children[side]->own_count; i < children[side]->node_count; i++)
            children[side]->in_parent[i - children[side]->own_count] =
                (uint32_t)front_place(self, children[side]->nodes[i]);
    tree->entries += 9 * (double)self->own_count * (double)self->node_count;
    return true;
}

bool fronts_plan(front_tree *self, const fe_system *system) {
    size_t pieces = system->cells->moving_count, nodes = system->node_count;
    *self = (front_tree){.fronts = alloc_array(2 * pieces, sizeof(front)),
                         .pieces = groups_make(pieces),
                         .ranks = alloc_array(nodes, sizeof(uint32_t)),
                         .by_rank = alloc_array(nodes, sizeof(uint32_t)),
                         .subtrees = alloc_array(1 << TOP_DEPTH, sizeof(size_t))};
    planning plan = {self, system, alloc_array(MAX(pieces, nodes), sizeof(keyed)),
                     alloc_array(nodes, sizeof(uint32_t)), alloc_array(nodes, sizeof(uint32_t))};
    bool made = self->fronts && self->pieces && self->ranks && self->by_rank && self->subtrees &&
                plan.sorted && plan.last_piece && plan.first_piece;
    if (made) {
        add_fronts(&plan, 0, pieces, 0);
        rank_nodes(&plan, plan.sorted);
    }
    for (size_t i = 0; made && i < self->count; i++)
        made = list_nodes(self, system, i);
    free(plan.sorted);
    free(plan.last_piece);
    free(plan.first_piece);
    return made;
}

void fronts_release(front_tree *self) {
    for (size_t i = 0; i < self->count; i++)
        free(self->fronts[i].nodes);
    free(self->fronts);
    free(self->pieces);
    free(self->ranks);
    free(self->by_rank);
    free(self->subtrees);
    *self = (front_tree){0};
}
