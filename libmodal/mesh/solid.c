#include "libmodal/mesh/solid.h"

enum { LEAF_TRIANGLES = 4 };

/* A node's first child follows it, and `next` is the node after all of its descendants. */
typedef struct solid_node {
    box3 box;
    uint32_t next, first, count; /* count is 0 unless it is a leaf */
} solid_node;

static box3 triangle_box(const solid *self, uint32_t triangle) {
    box3 box = BOX3_EMPTY;
    for (int corner = 0; corner < 3; corner++)
        box3_include(&box, solid_corner(self, triangle, corner));
    return box;
}

/* Moves the triangles whose middles are lowest along the axis to the first half. */
static void halve(uint32_t *order, size_t count, const point3 *middles, int axis) {
    ptrdiff_t low = 0, high = (ptrdiff_t)count - 1, half = (ptrdiff_t)count / 2;
    while (low < high) {
        double pivot = middles[order[(low + high) / 2]].at[axis];
        ptrdiff_t i = low, j = high;
        while (i <= j) {
            while (middles[order[i]].at[axis] < pivot)
                i++;
            while (middles[order[j]].at[axis] > pivot)
                j--;
            if (i <= j) {
                uint32_t held = order[i];
                order[i++] = order[j];
                order[j--] = held;
            }
        }
        low = j < half ? i : low;
        high = half < i ? j : high;
    }
}

static uint32_t grow(solid *self, const point3 *middles, uint32_t index, uint32_t first,
                     uint32_t count) {
    solid_node *node = &self->nodes[index];
    *node = (solid_node){BOX3_EMPTY, index + 1, first, count};
    if (count <= LEAF_TRIANGLES) {
        for (uint32_t i = 0; i < 3 * count; i++)
            box3_include(&node->box, solid_corner(self, self->order[first + i / 3], (int)(i % 3)));
        return node->next;
    }
    box3 spread = BOX3_EMPTY;
    for (uint32_t i = 0; i < count; i++)
        box3_include(&spread, middles[self->order[first + i]]);
    point3 size = point3_sub(spread.high, spread.low);
    int axis = size.at[1] > size.at[0];
    halve(self->order + first, count, middles, size.at[2] > size.at[axis] ? 2 : axis);
    uint32_t second = grow(self, middles, index + 1, first, count / 2);
    node->next = grow(self, middles, second, first + count / 2, count - count / 2);
    node->count = 0;
    node->box = node[1].box;
    box3_include(&node->box, self->nodes[second].box.low);
    box3_include(&node->box, self->nodes[second].box.high);
    return node->next;
}

bool solid_init(solid *self, const point3 *points, size_t point_count, const uint32_t *corners,
                size_t triangle_count) {
    *self = (solid){.points = copy_array(points, point_count, sizeof *points),
                    .corners = copy_array(corners, triangle_count, 3 * sizeof *corners),
                    .triangle_count = triangle_count,
                    .nodes = alloc_array(triangle_count + 1, sizeof *self->nodes),
                    .order = alloc_array(triangle_count, sizeof *self->order)};
    point3 *middles = alloc_array(triangle_count, sizeof *middles);
    bool made = self->points && self->corners && self->nodes && self->order && middles;
    for (uint32_t i = 0; made && i < triangle_count; i++) {
        box3 box = triangle_box(self, i);
        middles[i] = point3_lerp(box.low, box.high, 0.5);
        self->order[i] = i;
    }
    if (made) {
        grow(self, middles, 0, 0, (uint32_t)triangle_count);
        self->bounds = self->nodes[0].box;
    }
    free(middles);
    return made;
}

void solid_release(solid *self) {
    free(self->points);
    free(self->corners);
    free(self->nodes);
    free(self->order);
    *self = (solid){0};
}

void solid_visit(const solid *self, box3 box, solid_visit_fn *visit, void *context) {
    for (uint32_t index = 0; index < self->nodes[0].next;) {
        const solid_node *node = &self->nodes[index];
        if (!box3_meets(&node->box, &box)) {
            index = node->next;
            continue;
        }
        for (uint32_t i = 0; i < node->count; i++) {
            box3 bounds = triangle_box(self, self->order[node->first + i]);
            if (box3_meets(&bounds, &box))
                visit(context, self->order[node->first + i]);
        }
        index++;
    }
}

bool solid_cut(const solid *self, uint32_t triangle, int v, double level, point3 ends[2]) {
    bool crosses = false;
    for (int corner = 0; corner < 3; corner++) {
        point3 from = solid_corner(self, triangle, corner),
               to = solid_corner(self, triangle, (corner + 1) % 3);
        bool rises = to.at[v] > level;
        if ((from.at[v] > level) == rises)
            continue;
        point3 low = rises ? from : to, high = rises ? to : from;
        ends[rises] = point3_lerp(low, high, (level - low.at[v]) / (high.at[v] - low.at[v]));
        crosses = true;
    }
    return crosses;
}

typedef struct winding_count {
    const solid *of;
    point3 point;
    int count;
} winding_count;

/* Counts the cuts through the point's plane of Z that pass it on the side of lower X. */
static void count_crossing(void *context, uint32_t triangle) {
    winding_count *self = context;
    const double *at = self->point.at;
    point3 ends[2] = {{{0}}};
    if (!solid_cut(self->of, triangle, 2, at[2], ends))
        return;
    const double *from = ends[0].at, *to = ends[1].at;
    if ((from[1] > at[1]) != (to[1] > at[1]) &&
        from[0] + (to[0] - from[0]) * (at[1] - from[1]) / (to[1] - from[1]) < at[0])
        self->count += to[1] < from[1] ? 1 : -1;
}

bool solid_contains(const solid *self, point3 point) {
    winding_count crossings = {self, point, 0};
    /* The margin takes in triangles whose cuts reach the ray only through rounding. */
    box3 ray =
        box3_grown((box3){point, point},
                   1e-12 * (fabs(point.at[1]) + self->bounds.high.at[1] - self->bounds.low.at[1]));
    ray.low.at[0] = -INFINITY;
    solid_visit(self, ray, count_crossing, &crossings);
    return crossings.count > 0;
}
