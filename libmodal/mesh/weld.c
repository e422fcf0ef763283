#include "libmodal/mesh/weld.h"

#include "libmodal/mesh/groups.h"
#include "libmodal/mesh/solid.h"

#include <string.h>

typedef struct triple {
    double at[3];
    uint32_t index;
} triple;

static bool is_same_triple(const triple *a, const triple *b) {
    return a->at[0] == b->at[0] && a->at[1] == b->at[1] && a->at[2] == b->at[2];
}

static int triple_order(const void *first, const void *second) {
    const triple *a = first, *b = second;
    for (int i = 0; i < 3; i++)
        if (a->at[i] != b->at[i])
            return a->at[i] < b->at[i] ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* Gives each corner its twin, and drops the triangles that collapse. */
static void use_twins(triangle_list *triangles, uint32_t *twins) {
    size_t kept = 0;
    for (size_t i = 0; i < triangles->count; i++) {
        uint32_t *to = triangles->at[kept];
        for (int corner = 0; corner < 3; corner++)
            to[corner] = groups_find(twins, triangles->at[i][corner]);
        kept += to[0] != to[1] && to[1] != to[2] && to[2] != to[0];
    }
    triangles->count = kept;
}

bool weld_equal_points(const point_list *points, triangle_list *triangles, uint32_t *twins) {
    size_t count = 0;
    triple *sorted = alloc_array(points->count, sizeof *sorted);
    bool *used = alloc_array(points->count, sizeof *used), made = sorted && used;
    for (size_t i = 0; made && i < 3 * triangles->count; i++) {
        uint32_t index = triangles->at[i / 3][i % 3];
        const double *at = points->at[index].at;
        if (!used[index])
            sorted[count++] = (triple){{at[0], at[1], at[2]}, index};
        used[index] = true;
    }
    if (made) {
        qsort(sorted, count, sizeof *sorted, triple_order);
        for (size_t i = 1; i < count; i++)
            if (is_same_triple(&sorted[i - 1], &sorted[i]))
                groups_join(twins, sorted[i - 1].index, sorted[i].index);
        use_twins(triangles, twins);
    }
    free(sorted);
    free(used);
    return made;
}

bool weld_equal_triangles(triangle_list *triangles) {
    triple *sorted = alloc_array(triangles->count, sizeof *sorted);
    if (!sorted)
        return false;
    for (uint32_t i = 0; i < triangles->count; i++) {
        double a = triangles->at[i][0], b = triangles->at[i][1], c = triangles->at[i][2];
        sorted[i] = (triple){{fmin(a, fmin(b, c)), a + b + c, fmax(a, fmax(b, c))}, i};
    }
    qsort(sorted, triangles->count, sizeof *sorted, triple_order);
    for (size_t i = 1; i < triangles->count; i++)
        if (is_same_triple(&sorted[i - 1], &sorted[i]))
            triangles->at[sorted[i].index][0] = UINT32_MAX;
    free(sorted);
    size_t kept = 0;
    for (size_t i = 0; i < triangles->count; i++)
        if (triangles->at[i][0] != UINT32_MAX)
            memmove(triangles->at[kept++], triangles->at[i], sizeof *triangles->at);
    triangles->count = kept;
    return true;
}

/* The search round one end of an open edge for other open edges. */
typedef struct crack_search {
    const solid *near;
    const uint8_t *open;
    uint32_t point, *twins;
    double reach; /* for points that become one */
    double distance, along;
    uint32_t edge; /* the nearest that it lies beside */
} crack_search;

static void look_at_edges(void *context, uint32_t triangle) {
    crack_search *self = context;
    const uint32_t *corners = self->near->corners + 3 * (size_t)triangle;
    if (corners[0] == self->point || corners[1] == self->point || corners[2] == self->point)
        return;
    point3 at = self->near->points[self->point];
    for (int i = 0; i < 3; i++) {
        if (!(self->open[triangle] >> i & 1))
            continue;
        point3 from = solid_corner(self->near, triangle, i),
               to = solid_corner(self->near, triangle, (i + 1) % 3);
        double length = point3_distance(from, to), reach = fmin(self->reach, length / 8);
        if (self->twins && point3_distance(from, at) < reach)
            groups_join(self->twins, self->point, corners[i]);
        if (self->twins && point3_distance(to, at) < reach)
            groups_join(self->twins, self->point, corners[(i + 1) % 3]);
        double along = point3_dot(point3_sub(at, from), point3_sub(to, from)) / (length * length);
        double distance = point3_distance(at, point3_lerp(from, to, along));
        if (along > 0 && along < 1 &&
            distance < fmin(self->distance, length / 8 * fmin(along, 1 - along))) {
            self->distance = distance;
            self->along = along;
            self->edge = 3 * triangle + (uint32_t)i;
        }
    }
}

/* Slivers between each edge and the points beside it, which are sorted along it. */
static void add_slivers(triangle_list *triangles, const keyed *beside, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t edge = (uint32_t)(beside[i].key >> 32);
        uint32_t from = triangles->at[edge / 3][edge % 3],
                 to = triangles->at[edge / 3][(edge + 1) % 3];
        uint32_t next = i + 1 < count && beside[i + 1].key >> 32 == edge ? beside[i + 1].index : to;
        if (next != beside[i].index)
            triangles_add(triangles, from, next, beside[i].index);
    }
}

/* With twins it joins points that are near one another, and without it fills in slivers. */
static bool search_cracks(const point_list *points, triangle_list *triangles, double gap,
                          uint32_t *twins) {
    if (triangles->count == 0)
        return true;
    soup_parts parts;
    solid near = {0};
    keyed *beside = NULL;
    size_t count = 0, capacity = 0;
    bool made = soup_find_parts(points, triangles, &parts) &&
                solid_init(&near, points->at, points->count, triangles->at[0], triangles->count);
    for (size_t end = 0; made && end < 6 * triangles->count; end++) {
        const uint32_t *corners = triangles->at[end / 6];
        size_t edge = end % 6 / 2;
        if (!(parts.open[end / 6] >> edge & 1))
            continue;
        double length =
            point3_distance(points->at[corners[edge]], points->at[corners[(edge + 1) % 3]]);
        crack_search search = {
            &near, parts.open, corners[(edge + end % 2) % 3], twins, fmin(gap, length / 8), gap,
            0,     UINT32_MAX};
        point3 at = points->at[search.point];
        solid_visit(&near, box3_grown((box3){at, at}, gap), look_at_edges, &search);
        if (!twins && search.edge != UINT32_MAX && (made = RESERVE(beside, capacity, count + 1)))
            beside[count++] = (keyed){
                (uint64_t)search.edge << 32 | (uint32_t)(search.along * UINT32_MAX), search.point};
    }
    if (made && twins)
        use_twins(triangles, twins);
    keyed_sort(beside, count);
    add_slivers(triangles, beside, count);
    free(beside);
    solid_release(&near);
    soup_parts_release(&parts);
    return made && !triangles->failed;
}

bool weld_cracks(const point_list *points, triangle_list *triangles, double gap, uint32_t *twins) {
    return search_cracks(points, triangles, gap, twins) &&
           search_cracks(points, triangles, gap, NULL);
}
