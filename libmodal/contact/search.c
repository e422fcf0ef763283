#include "libmodal/contact/search.h"

bool shell_search_init(shell_search *self, size_t budget) {
    *self = (shell_search){budget,
                           alloc_array(budget, sizeof *self->solids),
                           alloc_array(budget, sizeof *self->hits),
                           alloc_array(budget, sizeof *self->open),
                           alloc_array(budget, sizeof *self->opened),
                           alloc_array(budget, sizeof *self->ranks)};
    return self->solids && self->hits && self->open && self->opened && self->ranks;
}

void shell_search_release(shell_search *self) {
    free(self->solids);
    free(self->hits);
    free(self->open);
    free(self->opened);
    free(self->ranks);
}

/* An open node's strength is its rank: how deep its points are likely to go. */
static void visit_node(shell_search *self, const sphere_tree *tree, const vf *weights,
                       uint32_t node, uint32_t solid, float margin) {
    vf sphere = row_weigh(&tree->spheres, node, weights);
    shell_hit hit = {node, solid, lanes_point(sphere)};
    hit.depth = -placed_distance(self->solids + solid, hit.position, NULL);
    hit.strength = hit.depth + sphere[3] / 2;
    self->visited++;
    if (!(hit.depth + margin + placed_change(self->solids + solid, sphere[3]) > 0))
        return;
    if (tree->nodes[node].child_count)
        self->open[self->open_count++] = hit;
    else
        self->hits[self->hit_count++] = hit;
}

/* Ranks the open nodes, and returns how many of the first can be refined. The levels that are left
 * share the budget, so that the deepest points are always reached. */
static size_t choose_open(shell_search *self, const sphere_tree *tree, size_t levels_left) {
    size_t needed = 0, branches = 1, allowed = (self->budget - self->visited) / levels_left;
    for (size_t i = 0; i < self->open_count; i++) {
        size_t children = tree->nodes[self->open[i].node].child_count;
        needed += children;
        branches = MAX(branches, children);
        self->ranks[i] = (ranked){-self->open[i].strength, (uint32_t)i};
    }
    if (needed <= allowed)
        return self->open_count;
    self->degraded = true;
    rank_least(self->ranks, self->open_count, allowed / branches);
    return allowed / branches;
}

void shell_search_run(shell_search *self, const sphere_tree *tree, const vf *weights,
                      size_t solid_count, float margin) {
    self->hit_count = self->open_count = self->visited = 0;
    self->degraded = false;
    for (size_t solid = 0; solid < solid_count; solid++)
        if (!isnan(self->solids[solid].radius))
            visit_node(self, tree, weights, 0, (uint32_t)solid, margin);
    for (size_t level = 1; self->open_count; level++) {
        size_t count = self->open_count,
               refined = choose_open(self, tree, tree->level_count - level);
        shell_hit *parents = self->open;
        self->open = self->opened;
        self->opened = parents;
        self->open_count = 0;
        for (size_t i = 0; i < count; i++) {
            const shell_hit *parent = parents + self->ranks[i].index;
            const sphere_node *node = tree->nodes + parent->node;
            if (i < refined)
                for (uint32_t child = 0; child < node->child_count; child++)
                    visit_node(self, tree, weights, node->first_child + child, parent->solid,
                               margin);
            else if (parent->depth + margin > 0)
                self->hits[self->hit_count++] = *parent;
        }
    }
}
