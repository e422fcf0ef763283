#include "libairbend/props/skin.h"

#include "common/memory.h"

/* A part whose normals sum to this share of its area is too open to have an inside. */
#define OPEN_SHARE 0.25f
/* In radii: how far a capsule sinks under a patch of a solid, so that it stands out less. */
#define SINKING 0.75f

vec3 skin_blend(const skin_point *point, const modal_mesh *surface, const vec3 *values) {
    const uint32_t *corners = surface->triangles + 3 * (size_t)point->triangle;
    vec3 sum = values[corners[0]];
    for (int i = 0; i < 2; i++)
        sum = vec3_add(sum, vec3_scale(vec3_sub(values[corners[i + 1]], values[corners[0]]),
                                       point->shares[i]));
    return sum;
}

vec3 skin_facing(const modal_mesh *surface, const vec3 *vertices, size_t triangle) {
    const uint32_t *corners = surface->triangles + 3 * triangle;
    return vec3_cross(vec3_sub(vertices[corners[1]], vertices[corners[0]]),
                      vec3_sub(vertices[corners[2]], vertices[corners[0]]));
}

/* ---- Points ---- */

/* One for each vertex. Those of a connected part lead to the one that has its sums. */
typedef struct skin_part {
    uint32_t parent;
    vec3 facing;
    float area;
} skin_part;

static skin_part *part_of(skin_part *parts, uint32_t vertex) {
    while (parts[vertex].parent != vertex)
        vertex = parts[vertex].parent = parts[parts[vertex].parent].parent;
    return &parts[vertex];
}

/* Returns twice the whole area. */
static double measure_parts(const modal_mesh *surface, skin_part *parts) {
    const uint32_t *corners = surface->triangles;
    for (uint32_t i = 0; i < surface->vertex_count; i++)
        parts[i].parent = i;
    for (size_t i = 0; i < 3 * surface->triangle_count; i++) {
        uint32_t root = part_of(parts, corners[i - i % 3])->parent;
        part_of(parts, corners[i])->parent = root;
    }
    double total = 0;
    for (size_t i = 0; i < surface->triangle_count; i++) {
        vec3 facing = skin_facing(surface, surface->vertices, i);
        skin_part *part = part_of(parts, corners[3 * i]);
        part->facing = vec3_add(part->facing, facing);
        part->area += vec3_length(facing);
        total += vec3_length(facing);
    }
    return total;
}

static bool spread_points(prop_skin *self, const modal_mesh *surface) {
    skin_part *parts = alloc_array(surface->vertex_count, sizeof *parts);
    if (!parts)
        return false;
    double total = measure_parts(surface, parts), passed = 0;
    self->area = (float)(total / 2);
    for (size_t i = 0, next = 0; i < SKIN_POINTS; i++) {
        /* Irrational strides fall in step with no mesh's order. */
        double wanted = ((double)i + fmod((double)i * 0.618033989, 1)) / SKIN_POINTS * total;
        while (next < surface->triangle_count && (next == 0 || passed <= wanted))
            passed += vec3_length(skin_facing(surface, surface->vertices, next++));
        float u = (float)fmod((double)i * 0.754877666, 1),
              v = (float)fmod((double)i * 0.569840291, 1);
        skin_point *point = &self->points[i];
        *point = (skin_point){(uint32_t)next - 1, {u + v > 1 ? 1 - u : u, u + v > 1 ? 1 - v : v}};
        point->at = skin_blend(point, surface, surface->vertices);
        point->normal = vec3_normalize(skin_facing(surface, surface->vertices, point->triangle));
        const skin_part *part = part_of(parts, surface->triangles[3 * (size_t)point->triangle]);
        point->is_sheet = vec3_length(part->facing) > OPEN_SHARE * part->area;
    }
    free(parts);
    return true;
}

/* ---- Capsules ---- */

static int compare_keys(const void *left, const void *right) {
    const skin_point *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    if (a->triangle != b->triangle)
        return a->triangle < b->triangle ? -1 : 1;
    return (a->shares[0] > b->shares[0]) - (a->shares[0] < b->shares[0]);
}

static vec3 longest_way(const skin_point *points, size_t count, vec3 centre) {
    vec3 axis = vec3_normalize((vec3){0.5f, 0.7f, 0.4f});
    for (int round = 0; round < 12; round++) {
        vec3 sum = {0, 0, 0};
        for (size_t i = 0; i < count; i++) {
            vec3 away = vec3_sub(points[i].at, centre);
            sum = vec3_add(sum, vec3_scale(away, vec3_dot(away, axis)));
        }
        axis = vec3_length(sum) > 0 ? vec3_normalize(sum) : axis;
    }
    return axis;
}

/* Leaves each point's key as its place along the axis. */
static float farthest_from_line(skin_point *points, size_t count, vec3 centre, vec3 axis) {
    float farthest = 0;
    for (size_t i = 0; i < count; i++) {
        vec3 away = vec3_sub(points[i].at, centre);
        points[i].key = vec3_dot(away, axis);
        farthest = fmaxf(farthest, vec3_distance(away, vec3_scale(axis, points[i].key)));
    }
    return farthest;
}

/* It holds all those points, which it sorts along its length. */
static skin_capsule fit_capsule(prop_skin *self, size_t first, size_t count) {
    skin_point *points = self->points + first;
    vec3 centre = {0, 0, 0}, normal = {0, 0, 0};
    for (size_t i = 0; i < count; i++) {
        centre = vec3_add(centre, vec3_scale(points[i].at, 1 / (float)count));
        if (!points[i].is_sheet)
            normal = vec3_add(normal, vec3_scale(points[i].normal, 1 / (float)count));
    }
    vec3 axis = longest_way(points, count, centre);
    float depth = SINKING * farthest_from_line(points, count, centre, axis);
    centre = vec3_sub(centre, vec3_scale(normal, depth));
    float radius = farthest_from_line(points, count, centre, axis);
    qsort(points, count, sizeof *points, compare_keys);

    float low = INFINITY, high = -INFINITY, height = 0;
    for (size_t i = 0; i < count; i++) {
        vec3 aside = vec3_sub(vec3_sub(points[i].at, centre), vec3_scale(axis, points[i].key));
        float cap = sqrtf(fmaxf(radius * radius - vec3_dot(aside, aside), 0));
        low = fminf(low, points[i].key + cap);
        high = fmaxf(high, points[i].key - cap);
        height += fabsf(vec3_dot(aside, points[i].normal)) / (float)count;
    }
    return (skin_capsule){
        {vec3_add(centre, vec3_scale(axis, low)), vec3_add(centre, vec3_scale(axis, high))},
        radius,
        radius - height,
        first,
        count};
}

static void split_capsule(prop_skin *self, skin_capsule *whole) {
    const skin_point *points = self->points + whole->first;
    float middle = (points[0].key + points[whole->count - 1].key) / 2;
    size_t half = 1;
    while (half + 1 < whole->count && points[half].key < middle)
        half++;
    self->capsules[self->capsule_count++] =
        fit_capsule(self, whole->first + half, whole->count - half);
    *whole = fit_capsule(self, whole->first, half);
}

static skin_capsule *find_worst(prop_skin *self, float cell_size, float longest) {
    skin_capsule *worst = NULL;
    float most = 1;
    for (skin_capsule *each = self->capsules; each < self->capsules + self->capsule_count; each++) {
        float excess = fmaxf(each->bulge / (0.4f * cell_size),
                             vec3_distance(each->ends[0], each->ends[1]) / longest);
        if (each->count > 1 && excess > most) {
            most = excess;
            worst = each;
        }
    }
    return worst;
}

bool skin_make(prop_skin *self, const modal_mesh *surface, float cell_size, float longest) {
    if (!spread_points(self, surface))
        return false;
    self->capsules[0] = fit_capsule(self, 0, SKIN_POINTS);
    self->capsule_count = 1;
    for (skin_capsule *worst; self->capsule_count < SKIN_MOST_CAPSULES &&
                              (worst = find_worst(self, cell_size, longest));)
        split_capsule(self, worst);

    for (skin_capsule *each = self->capsules; each < self->capsules + self->capsule_count; each++) {
        skin_point *points = self->points + each->first;
        for (size_t i = 0; i < each->count; i++) {
            vec3 way = points[i].normal;
            float side = 9 * roundf(way.x) + 3 * roundf(way.y) + roundf(way.z);
            points[i].key = side + (float)i / (float)each->count;
        }
        qsort(points, each->count, sizeof *points, compare_keys);
    }
    return true;
}
