#include "libmodal/cells/shards.h"

#include "libmodal/mesh/groups.h"

#include <string.h>

enum { MOST_CORNERS = 12 };

/* Cuts a convex polygon, or a segment of two corners, down to the box. */
static int clip(const box3 *box, point3 corners[MOST_CORNERS], int count) {
    for (int wall = 0; wall < 6 && count > 0; wall++) {
        int axis = wall / 2, kept = 0;
        double level = wall % 2 ? box->high.at[axis] : box->low.at[axis], side = wall % 2 ? -1 : 1;
        point3 inside[MOST_CORNERS];
        for (int i = 0; i < count && kept + 2 <= MOST_CORNERS; i++) {
            point3 from = corners[i], to = corners[i + 1 < count ? i + 1 : 0];
            double a = side * (from.at[axis] - level), b = side * (to.at[axis] - level);
            if (a >= 0)
                inside[kept++] = from;
            if ((a < 0) != (b < 0)) {
                inside[kept] = point3_lerp(from, to, a / (a - b));
                inside[kept++].at[axis] = level;
            }
        }
        memcpy(corners, inside, (size_t)kept * sizeof *corners);
        count = kept;
    }
    return count;
}

typedef struct shard_search {
    const solid *of;
    box3 box;
    shard_list *found;
    bool any, failed;
} shard_search;

static void add_shards(void *context, uint32_t triangle) {
    shard_search *self = context;
    shard_list *list = self->found;
    if (self->failed || (self->any && !list))
        return;
    point3 corners[MOST_CORNERS];
    for (int i = 0; i < 3; i++)
        corners[i] = solid_corner(self->of, triangle, i);
    int count = clip(&self->box, corners, 3);
    self->any |= count > 2;
    for (int i = 2; list && i < count && !self->failed; i++) {
        self->failed = !RESERVE(list->at, list->capacity, list->count + 1);
        if (!self->failed) /* Until the pieces are known, `piece` keeps the order. */
            list->at[list->count++] =
                (shard){{corners[0], corners[i - 1], corners[i]}, triangle, (uint32_t)i};
    }
}

bool shards_exist(const solid *of, box3 box) {
    shard_search search = {of, box, NULL, false, false};
    solid_visit(of, box, add_shards, &search);
    return search.any;
}

static int shard_order(const void *first, const void *second) {
    const shard *a = first, *b = second;
    return keyed_order(&(keyed){a->triangle, a->piece}, &(keyed){b->triangle, b->piece});
}

/* Joins the shards of one triangle, and those of triangles whose shared edge is in the box. */
static void join_along_surface(const shard_search *self, uint32_t *groups, keyed *edges) {
    const shard_list *list = self->found;
    size_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t triangle = list->at[i].triangle;
        if (i > 0 && list->at[i - 1].triangle == triangle) {
            groups_join(groups, i - 1, i);
            continue;
        }
        for (size_t corner = 0; corner < 3; corner++) {
            uint32_t a = self->of->corners[3 * triangle + corner],
                     b = self->of->corners[3 * triangle + (corner + 1) % 3];
            point3 ends[MOST_CORNERS] = {self->of->points[a], self->of->points[b]};
            if (box3_holds(&self->box, ends[0]) || clip(&self->box, ends, 2) > 0)
                edges[count++] = (keyed){edge_key(a, b), i};
        }
    }
    keyed_sort(edges, count);
    for (size_t i = 1; i < count; i++)
        if (edges[i].key == edges[i - 1].key)
            groups_join(groups, edges[i - 1].index, edges[i].index);
}

static point3 shard_area_vector(const shard *self) {
    return triangle_area_vector(self->corners[0], self->corners[1], self->corners[2]);
}

/* Whether a point of the shard's plane is on it. */
static bool is_over(const shard *self, point3 normal, point3 point) {
    for (int i = 0; i < 3; i++)
        if (point3_dot(normal, triangle_area_vector(self->corners[i], self->corners[(i + 1) % 3],
                                                    point)) < 0)
            return false;
    return true;
}

static double distance_to(const shard *self, point3 point) {
    point3 normal = point3_unit(shard_area_vector(self));
    if (point3_dot(normal, normal) > 0 && is_over(self, normal, point))
        return fabs(point3_dot(normal, point3_sub(point, self->corners[0])));
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        point3 from = self->corners[i], way = point3_sub(self->corners[(i + 1) % 3], from);
        double along = point3_dot(point3_sub(point, from), way) / point3_dot(way, way);
        double distance =
            point3_distance(point, point3_step(from, way, along > 0 ? MIN(along, 1) : 0));
        least = MIN(least, distance);
    }
    return least;
}

static int triangle_order(const void *wanted, const void *item) {
    uint32_t a = *(const uint32_t *)wanted, b = ((const shard *)item)->triangle;
    return (a > b) - (a < b);
}

/* Whether an edge of one shard passes through the other, or ends that near it. */
static bool reaches(const shard *self, const shard *other, double near) {
    point3 normal = shard_area_vector(other);
    for (int i = 0; i < 3; i++) {
        point3 from = self->corners[i], way = point3_sub(self->corners[(i + 1) % 3], from);
        double along =
            point3_dot(normal, point3_sub(other->corners[0], from)) / point3_dot(normal, way);
        if (distance_to(other, point3_step(from, way, along > 0 ? MIN(along, 1) : 0)) < near)
            return true;
    }
    return false;
}

typedef struct meeting_search {
    const shard_list *list;
    uint32_t *groups, index;
    double near;
} meeting_search;

static void join_if_met(void *context, uint32_t triangle) {
    const meeting_search *self = context;
    const shard *first = self->list->at, *end = first + self->list->count;
    const shard *other =
        bsearch(&triangle, first, self->list->count, sizeof *first, triangle_order);
    if (!other || groups_find(self->groups, (uint32_t)(other - first)) ==
                      groups_find(self->groups, self->index))
        return;
    while (other > first && other[-1].triangle == triangle)
        other--;
    for (; other < end && other->triangle == triangle; other++)
        if (reaches(first + self->index, other, self->near))
            groups_join(self->groups, (uint32_t)(other - first), self->index);
}

/* Joins the surfaces of shells that overlap or touch. */
static void join_where_met(const shard_search *self, double tolerance, uint32_t *groups) {
    meeting_search search = {self->found, groups, 0, 3 * tolerance};
    for (; search.index < self->found->count; search.index++) {
        box3 box = BOX3_EMPTY;
        for (int i = 0; i < 3; i++)
            box3_include(&box, self->found->at[search.index].corners[i]);
        solid_visit(self->of, box3_grown(box, search.near), join_if_met, &search);
    }
}

static bool is_one_group(uint32_t *groups, size_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (groups_find(groups, i) != 0)
            return false;
    return true;
}

/* Off centre, so that a line between two of them is unlikely to meet an edge. */
static point3 just_inside(const shard *self, double depth) {
    point3 on = point3_lerp(self->corners[0],
                            point3_lerp(self->corners[1], self->corners[2], 0.4142), 0.618);
    return point3_step(on, point3_unit(shard_area_vector(self)), -depth);
}

/* Walks from one shard to another, and joins the surfaces on the way that have only material
 * between them. Walks from one surface to all of the others pass through every piece. */
static void join_along_line(const shard_search *self, double tolerance, uint32_t first,
                            uint32_t last, uint32_t *groups, keyed *passed) {
    const shard_list *list = self->found;
    const double steps = 0x1p52;
    point3 from = just_inside(&list->at[first], tolerance / 2),
           way = point3_sub(just_inside(&list->at[last], tolerance / 2), from);
    size_t count = 0;
    passed[count++] = (keyed){0, first};
    for (uint32_t i = 0; i < list->count; i++) {
        point3 normal = shard_area_vector(&list->at[i]);
        double along =
            point3_dot(normal, point3_sub(list->at[i].corners[0], from)) / point3_dot(normal, way);
        if (along > 0 && along < 1 && is_over(&list->at[i], normal, point3_step(from, way, along)))
            passed[count++] = (keyed){(uint64_t)(along * steps), i};
    }
    passed[count++] = (keyed){(uint64_t)steps, last};
    keyed_sort(passed, count);
    for (size_t i = 1; i < count; i++) {
        double start = (double)passed[i - 1].key / steps, end = (double)passed[i].key / steps;
        double gap = (end - start) * point3_length(way);
        if (gap < 3 * tolerance ||
            solid_contains(self->of, point3_step(from, way, (start + end) / 2)))
            groups_join(groups, passed[i - 1].index, passed[i].index);
    }
}

static void join_through_material(const shard_search *self, double tolerance, uint32_t *groups,
                                  uint32_t *largest, keyed *passed) {
    const shard_list *list = self->found;
    size_t patches = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t *best = &largest[groups_find(groups, i)];
        if (point3_length(shard_area_vector(&list->at[i])) >
            point3_length(shard_area_vector(&list->at[*best])))
            *best = i;
    }
    for (uint32_t i = 0; i < list->count; i++)
        if (groups[i] == i)
            largest[patches++] = largest[i];
    for (size_t from = 0; from < MIN(patches, 4); from++)
        for (size_t to = from + 1; to < patches; to++)
            if (from == 0 || groups_find(groups, largest[from]) != groups_find(groups, largest[to]))
                join_along_line(self, tolerance, largest[from], largest[to], groups, passed);
}

bool shards_find(const solid *of, box3 box, double tolerance, shard_list *out) {
    shard_search search = {of, box3_grown(box, -SHARD_MARGIN * tolerance), out, false, false};
    solid_visit(of, search.box, add_shards, &search);
    out->piece_count = 1;
    if (search.failed || out->count == 0)
        return !search.failed;
    qsort(out->at, out->count, sizeof *out->at, shard_order);
    uint32_t *groups = groups_make(out->count), *largest = groups_make(out->count);
    keyed *sorted = alloc_array(3 * out->count, sizeof *sorted);
    bool made = groups && largest && sorted;
    if (made) {
        join_along_surface(&search, groups, sorted);
        join_through_material(&search, tolerance, groups, largest, sorted);
        if (!is_one_group(groups, out->count))
            join_where_met(&search, tolerance, groups);
        uint32_t found = groups_number(groups, out->count);
        out->piece_count = MIN(found, (uint32_t)CELL_MOST_PIECES);
        for (size_t i = 0; i < out->count; i++)
            out->at[i].piece = groups[i] % CELL_MOST_PIECES;
    }
    free(groups);
    free(largest);
    free(sorted);
    return made;
}

uint32_t shards_piece_at(const shard_list *self, point3 point, uint32_t triangle) {
    if (self->piece_count < 2)
        return 0;
    const shard *nearest =
        bsearch(&triangle, self->at, self->count, sizeof *self->at, triangle_order);
    if (nearest)
        return nearest->piece;
    uint32_t piece = 0;
    double least = INFINITY;
    for (const shard *each = self->at; each < self->at + self->count; each++) {
        double distance = distance_to(each, point);
        if (distance < least) {
            least = distance;
            piece = each->piece;
        }
    }
    return piece;
}
