#include "libmodal/mesh/soup.h"

#include "libmodal/mesh/groups.h"

#include <string.h>

uint32_t points_add(point_list *self, point3 point) {
    self->failed = self->failed || !RESERVE(self->at, self->capacity, self->count + 1);
    if (self->failed)
        return 0;
    self->at[self->count] = point;
    return (uint32_t)self->count++;
}

void triangles_add(triangle_list *self, uint32_t a, uint32_t b, uint32_t c) {
    self->failed = self->failed || !RESERVE(self->at, self->capacity, self->count + 1);
    if (!self->failed)
        memcpy(self->at[self->count++], (uint32_t[]){a, b, c}, sizeof *self->at);
}

double soup_volume(const point_list *points, const triangle_list *triangles, size_t first,
                   size_t count) {
    point3 apex = points->at[triangles->at[first][0]];
    double sum = 0;
    for (size_t i = first; i < first + count; i++)
        sum += point3_dot(point3_sub(points->at[triangles->at[i][0]], apex),
                          soup_area_vector(points, triangles->at[i]));
    return sum / 3;
}

/* Edge e runs from corner e % 3 of triangle e / 3. The edges are sorted by their ends. */
typedef struct edge_table {
    triangle_list *triangles;
    keyed *edges;
    size_t count;
} edge_table;

static bool edge_rises(const edge_table *self, size_t place) {
    uint32_t edge = self->edges[place].index;
    const uint32_t *corners = self->triangles->at[edge / 3];
    return corners[edge % 3] < corners[(edge + 1) % 3];
}

static size_t run_end(const edge_table *self, size_t first) {
    size_t end = first + 1;
    while (end < self->count && self->edges[end].key == self->edges[first].key)
        end++;
    return end;
}

static void sort_edges(edge_table *self) {
    for (uint32_t edge = 0; edge < self->count; edge++) {
        const uint32_t *corners = self->triangles->at[edge / 3];
        self->edges[edge] = (keyed){edge_key(corners[edge % 3], corners[(edge + 1) % 3]), edge};
    }
    keyed_sort(self->edges, self->count);
}

/* Groups the triangles' sides, 2t and 2t + 1, with those that they continue. More than two
 * triangles at an edge are joined only if they already cancel there. */
static void join_sides(const edge_table *self, uint32_t *sides) {
    for (size_t first = 0, end; first < self->count; first = end) {
        end = run_end(self, first);
        size_t rising = 0;
        for (size_t i = first; i < end; i++)
            rising += edge_rises(self, i);
        bool cancel = 2 * rising == end - first;
        for (size_t i = first + 1; i < end && (cancel || end - first == 2); i++) {
            uint32_t a = self->edges[first].index / 3 * 2,
                     b = self->edges[i].index / 3 * 2 + !cancel;
            if (groups_find(sides, a) == groups_find(sides, b ^ 1))
                continue; /* a one-sided surface is cut here */
            groups_join(sides, a, b);
            groups_join(sides, a ^ 1, b ^ 1);
        }
    }
}

/* Of each pair of opposite groups, the first is even. `order` gets the triangles with their parts.
 */
static bool gather_parts(const point_list *points, triangle_list *triangles, uint32_t *sides,
                         keyed *order, soup_parts *out) {
    size_t count = groups_number(sides, 2 * triangles->count) / 2;
    uint32_t(*sorted)[3] = alloc_array(triangles->count, sizeof *sorted);
    out->at = sorted ? alloc_array(count, sizeof *out->at) : NULL;
    if (!out->at) {
        free(sorted);
        return false;
    }
    out->count = count;
    for (uint32_t i = 0; i < triangles->count; i++) {
        soup_part *part = &out->at[sides[2 * i] / 2];
        double area = point3_length(soup_area_vector(points, triangles->at[i]));
        part->count++;
        part->area += area;
        part->turned_area += sides[2 * i] & 1 ? area : 0;
        order[i] = (keyed){sides[2 * i] / 2, i};
    }
    keyed_sort(order, triangles->count);
    for (size_t i = 0; i < triangles->count; i++) {
        const soup_part *part = &out->at[order[i].key];
        memcpy(sorted[i], triangles->at[order[i].index], sizeof *sorted);
        if ((sides[2 * order[i].index] & 1) != (part->turned_area > part->area / 2))
            triangle_flip(sorted[i]);
    }
    for (size_t i = 0, first = 0; i < count; first += out->at[i++].count) {
        out->at[i].first = first;
        out->at[i].turned_area =
            fmin(out->at[i].turned_area, out->at[i].area - out->at[i].turned_area);
    }
    free(triangles->at);
    *triangles = (triangle_list){sorted, triangles->count, triangles->count, triangles->failed};
    return true;
}

/* An edge is open unless one of the same part runs back along it. */
static void mark_open_edges(const edge_table *self, const keyed *order, soup_parts *out) {
    for (size_t first = 0, end; first < self->count; first = end) {
        uint64_t part = order[self->edges[first].index / 3].key;
        ptrdiff_t surplus = 0;
        for (end = first; end < self->count && self->edges[end].key == self->edges[first].key &&
                          order[self->edges[end].index / 3].key == part;
             end++)
            surplus += edge_rises(self, end) ? 1 : -1;
        for (size_t i = first; i < end && surplus != 0; i++) {
            if (edge_rises(self, i) != (surplus > 0))
                continue;
            surplus += surplus > 0 ? -1 : 1;
            out->open[self->edges[i].index / 3] |= (uint8_t)(1 << self->edges[i].index % 3);
            out->at[part].open_edges++;
        }
    }
}

bool soup_find_parts(const point_list *points, triangle_list *triangles, soup_parts *out) {
    *out = (soup_parts){.open = alloc_array(triangles->count, 1)};
    edge_table table = {triangles, alloc_array(triangles->count, 3 * sizeof(keyed)),
                        3 * triangles->count};
    uint32_t *sides = groups_make(2 * triangles->count);
    keyed *order = alloc_array(triangles->count, sizeof *order);
    bool made = out->open && table.edges && sides && order;
    if (made) {
        sort_edges(&table);
        join_sides(&table, sides);
        made = gather_parts(points, triangles, sides, order, out);
    }
    if (made) {
        sort_edges(&table);
        mark_open_edges(&table, order, out);
    }
    free(table.edges);
    free(sides);
    free(order);
    return made;
}

void soup_parts_release(soup_parts *self) {
    free(self->at);
    free(self->open);
    *self = (soup_parts){0};
}
