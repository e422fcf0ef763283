#include "libmodal/mesh/refine.h"

#include "libmodal/mesh/groups.h"

#include <string.h>

typedef struct refinement {
    point_list *points;
    triangle_list made;
    double longest;
    keyed *middles; /* a hash table of split edges */
    size_t slot_count, point_limit;
} refinement;

static bool is_full(const refinement *self) {
    return self->points->count >= self->point_limit || self->points->failed;
}

static double span(const refinement *self, uint32_t a, uint32_t b) {
    return point3_distance(self->points->at[a], self->points->at[b]);
}

static uint32_t middle(refinement *self, uint32_t a, uint32_t b) {
    uint64_t key = edge_key(a, b);
    size_t slot = (size_t)(key * 0x9E3779B97F4A7C15u >> 32) % self->slot_count;
    while (self->middles[slot].key && self->middles[slot].key != key)
        slot = (slot + 1) % self->slot_count;
    if (!self->middles[slot].key) {
        point3 at = point3_lerp(self->points->at[MIN(a, b)], self->points->at[MAX(a, b)], 0.5);
        self->middles[slot] = (keyed){key, points_add(self->points, at)};
    }
    return self->middles[slot].index;
}

/* The narrow quadrilateral a b c d, whose sides bc and da may be long. Halving a thin triangle
 * again and again would make far more points. */
static void split_strip(refinement *self, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    if (is_full(self))
        return;
    bool right = span(self, b, c) > self->longest, left = span(self, d, a) > self->longest;
    if (right || left) {
        uint32_t on_right = right ? middle(self, b, c) : b, on_left = left ? middle(self, d, a) : a;
        split_strip(self, a, b, on_right, on_left);
        split_strip(self, on_left, on_right, c, d);
        return;
    }
    if (a != b && b != c && c != a)
        triangles_add(&self->made, a, b, c);
    if (a != c && c != d && d != a)
        triangles_add(&self->made, a, c, d);
}

static void split_triangle(refinement *self, const uint32_t at[3]) {
    if (is_full(self))
        return;
    double lengths[3];
    int shortest = 0, longest = 0;
    for (int i = 0; i < 3; i++) {
        lengths[i] = span(self, at[i], at[(i + 1) % 3]);
        shortest = lengths[i] < lengths[shortest] ? i : shortest;
        longest = lengths[i] > lengths[longest] ? i : longest;
    }
    bool is_narrow = lengths[shortest] <= self->longest;
    int first = is_narrow ? shortest : longest;
    uint32_t a = at[first], b = at[(first + 1) % 3], c = at[(first + 2) % 3];
    if (is_narrow) {
        split_strip(self, a, b, c, c);
        return;
    }
    uint32_t half = middle(self, a, b);
    split_triangle(self, (uint32_t[]){a, half, c});
    split_triangle(self, (uint32_t[]){half, b, c});
}

bool mesh_refine(closed_mesh *mesh, double longest, size_t most) {
    size_t point_count = mesh->points.count, outer_count = 0;
    refinement self = {&mesh->points, {0},
                       longest,       alloc_array(2 * most, sizeof(keyed)),
                       2 * most,      point_count + most};
    while (self.middles) {
        for (size_t i = 0; i < mesh->triangles.count; i++) {
            split_triangle(&self, mesh->triangles.at[i]);
            outer_count = i < mesh->outer_count ? self.made.count : outer_count;
        }
        if (mesh->points.count < self.point_limit)
            break;
        memset(self.middles, 0, self.slot_count * sizeof *self.middles);
        mesh->points.count = point_count;
        self.made.count = 0;
        self.longest *= 1.4;
    }
    bool made = self.middles && !self.made.failed && !mesh->points.failed;
    free(self.middles);
    free(mesh->triangles.at);
    mesh->triangles = self.made;
    mesh->outer_count = outer_count;
    return made;
}
