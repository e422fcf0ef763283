#include "libmodal/sampling/sphere_tree.h"

#include "common/math/vectors.h"
#include "libmodal/sampling/ranking.h"

enum { LEAF_TRIANGLES = 4 };

typedef struct tree_builder {
    sphere_tree *tree;
    const row_set *points;
    const uint32_t *corners;
    ranked *items;
} tree_builder;

static size_t points_per_item(const tree_builder *self) {
    return self->corners ? 3 : 1;
}

static const vf *item_row(const tree_builder *self, size_t place, size_t corner) {
    size_t item = self->items[place].index;
    return row_at(self->points, self->corners ? self->corners[3 * item + corner] : item);
}

static vec3 item_place(const tree_builder *self, size_t place) {
    vf sum = {0};
    for (size_t corner = 0; corner < points_per_item(self); corner++)
        sum += item_row(self, place, corner)[0];
    return lanes_point(sum);
}

static void halve_items(const tree_builder *self, size_t first, size_t count) {
    vec3 low = vec3_all(INFINITY), high = vec3_all(-INFINITY);
    for (size_t place = first; place < first + count; place++) {
        low = vec3_lowest(low, item_place(self, place));
        high = vec3_highest(high, item_place(self, place));
    }
    vec3 span = vec3_sub(high, low);
    int axis = span.x >= span.y && span.x >= span.z ? 0 : span.y >= span.z ? 1 : 2;
    for (size_t place = first; place < first + count; place++)
        self->items[place].key = vec3_component(item_place(self, place), axis);
    rank_least(self->items + first, count, count / 2);
}

/* The parent's point if the node holds it, and else the one nearest to its middle. */
static uint32_t choose_point(const tree_builder *self, const sphere_node *node, uint32_t parents) {
    size_t end = node->first + node->count, nearest = node->first;
    vec3 middle = {0};
    for (size_t place = node->first; place < end; place++) {
        if (self->items[place].index == parents)
            return parents;
        middle = vec3_add(middle, vec3_scale(item_place(self, place), 1 / (float)node->count));
    }
    for (size_t place = node->first; place < end; place++)
        if (vec3_distance(item_place(self, place), middle) <
            vec3_distance(item_place(self, nearest), middle))
            nearest = place;
    return self->items[nearest].index;
}

static void add_node(const tree_builder *self, size_t first, size_t count, uint32_t parents) {
    sphere_node *node = self->tree->nodes + self->tree->node_count++;
    *node = (sphere_node){.first = (uint32_t)first, .count = (uint32_t)count};
    node->point = self->corners ? 0 : choose_point(self, node, parents);
}

static void add_children(const tree_builder *self, sphere_node *node) {
    size_t half = node->count / 2, rest = node->count - half;
    const size_t cuts[] = {0, half / 2, half, half + rest / 2, node->count};
    halve_items(self, node->first, node->count);
    halve_items(self, node->first, half);
    halve_items(self, node->first + half, rest);
    node->first_child = (uint32_t)self->tree->node_count;
    for (size_t i = 0; i < SPHERE_TREE_BRANCHES; i++)
        if (cuts[i + 1] > cuts[i])
            add_node(self, node->first + cuts[i], cuts[i + 1] - cuts[i], node->point);
    node->child_count = (uint32_t)self->tree->node_count - node->first_child;
}

static void fit_sphere(const tree_builder *self, const sphere_node *node, vf *sphere) {
    size_t length = self->points->length, end = node->first + node->count;
    if (self->corners) {
        float share = 1 / (3 * (float)node->count);
        for (size_t place = node->first; place < end; place++)
            for (size_t corner = 0; corner < 3; corner++)
                for (size_t i = 0; i < length; i++)
                    sphere[i] += item_row(self, place, corner)[i] * share;
    } else {
        memcpy(sphere, row_at(self->points, node->point), length * sizeof *sphere);
        if (node->count == 1)
            return;
    }
    for (size_t place = node->first; place < end; place++)
        for (size_t corner = 0; corner < points_per_item(self); corner++) {
            const vf *row = item_row(self, place, corner);
            for (size_t i = 0; i < length; i++) {
                vec3 offset = lanes_point(row[i] - sphere[i]);
                sphere[i][3] = MAX(sphere[i][3], vec3_dot(offset, offset));
            }
        }
    /* With room for rounding. */
    for (size_t i = 0; i < length; i++)
        sphere[i][3] = sqrtf(sphere[i][3]) * 1.00001f + vec3_length(lanes_point(sphere[i])) * 1e-6f;
}

static bool build_tree(const tree_builder *self, size_t item_count) {
    sphere_tree *tree = self->tree;
    for (size_t i = 0; i < item_count; i++)
        self->items[i].index = (uint32_t)i;
    add_node(self, 0, item_count, UINT32_MAX);
    for (size_t i = 0, level_end = 0; i < tree->node_count; i++) {
        if (i == level_end) {
            level_end = tree->node_count;
            tree->level_count++;
        }
        if (tree->nodes[i].count > (self->corners ? LEAF_TRIANGLES : 1))
            add_children(self, tree->nodes + i);
    }
    if (!rows_init(&tree->spheres, tree->node_count, self->points->length))
        return false;
    for (size_t i = 0; i < tree->node_count; i++)
        fit_sphere(self, tree->nodes + i, row_at(&tree->spheres, i));
    for (size_t i = 0; i < item_count; i++)
        tree->order[i] = self->items[i].index;
    return true;
}

bool sphere_tree_init(sphere_tree *self, const row_set *points, const uint32_t *corners,
                      size_t item_count) {
    *self = (sphere_tree){.nodes = alloc_array(2 * item_count, sizeof *self->nodes),
                          .order = alloc_array(item_count, sizeof *self->order)};
    tree_builder builder = {self, points, corners, alloc_array(item_count, sizeof(ranked))};
    bool built = self->nodes && self->order && builder.items && build_tree(&builder, item_count);
    free(builder.items);
    return built;
}

void sphere_tree_release(sphere_tree *self) {
    free(self->nodes);
    free(self->order);
    free(self->spheres.values);
}
