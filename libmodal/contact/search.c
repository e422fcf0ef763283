#include "libmodal/contact/search.h"

enum { LEAST_ANCHORED = 6 };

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
static void visit_nodes(shell_search *self, const sphere_tree *tree, const vf *weights,
                        const shell_hit *parent, uint32_t first, uint32_t count, float margin) {
    const placed_solid *solid = self->solids + parent->solid;
    vf spheres[SPHERE_TREE_BRANCHES];
    for (uint32_t i = 0; i < count; i++)
        spheres[i] = row_weigh(&tree->spheres, first + i, weights);
    self->visited += count;
    for (uint32_t i = 0; i < count; i++) {
        const sphere_node *node = tree->nodes + first + i;
        size_t *kept = node->child_count ? &self->open_count : &self->hit_count;
        shell_hit *hit = (node->child_count ? self->open : self->hits) + *kept;
        float depth = -placed_distance(solid, lanes_point(spheres[i]), &hit->push);
        hit->node = first + i;
        hit->solid = parent->solid;
        hit->anchor = node->count >= LEAST_ANCHORED ? first + i : parent->anchor;
        hit->position = lanes_point(spheres[i]);
        hit->depth = depth;
        hit->strength = depth + spheres[i][3] / 2;
        *kept += depth + margin + placed_change(solid, spheres[i][3]) > 0;
    }
}

/* Gives a strength of NaN to the open nodes that can't be refined. The levels that are left share
 * the budget, so that the finest is always reached. */
static void choose_open(shell_search *self, const sphere_tree *tree, size_t levels_left) {
    size_t needed = 0, branches = 1, allowed = (self->budget - self->visited) / levels_left;
    for (size_t i = 0; i < self->open_count; i++) {
        size_t children = tree->nodes[self->open[i].node].child_count;
        needed += children;
        branches = MAX(branches, children);
        self->ranks[i] = (ranked){-self->open[i].strength, (uint32_t)i};
    }
    if (needed <= allowed)
        return;
    self->degraded = true;
    rank_least(self->ranks, self->open_count, allowed / branches);
    for (size_t i = allowed / branches; i < self->open_count; i++)
        self->open[self->ranks[i].index].strength = NAN;
}

void shell_search_run(shell_search *self, const sphere_tree *tree, const vf *weights,
                      size_t solid_count, float margin) {
    self->hit_count = self->open_count = self->visited = 0;
    self->degraded = false;
    for (size_t solid = 0; solid < solid_count; solid++)
        if (!self->solids[solid].is_lost)
            visit_nodes(self, tree, weights, &(shell_hit){.solid = (uint32_t)solid}, 0, 1, margin);
    for (size_t level = 1; self->open_count; level++) {
        size_t count = self->open_count;
        choose_open(self, tree, tree->level_count - level);
        shell_hit *parents = self->open;
        self->open = self->opened;
        self->opened = parents;
        self->open_count = 0;
        for (size_t i = 0; i < count; i++) {
            const sphere_node *node = tree->nodes + parents[i].node;
            if (i + 2 < count && !isnan(parents[i + 2].strength)) {
                const sphere_node *later = tree->nodes + parents[i + 2].node;
                rows_prefetch(&tree->spheres, later->first_child, later->child_count);
            }
            if (!isnan(parents[i].strength))
                visit_nodes(self, tree, weights, parents + i, node->first_child, node->child_count,
                            margin);
            else if (parents[i].depth + margin > 0)
                self->hits[self->hit_count++] = parents[i];
        }
    }
    for (shell_hit *hit = self->hits; hit < self->hits + self->hit_count; hit++)
        hit->push = placed_direction(self->solids + hit->solid, hit->push);
}
