#include "common/mesh/polygon.h"

#include <math.h>
#include <string.h>

/* A face as seen along the axis that it most nearly faces, from where it runs anticlockwise. */
typedef struct flat_face {
    const exact_point *points;
    int u, v;
    uint32_t *corners;
    size_t count;
} flat_face;

static const double *corner_at(const flat_face *self, size_t index) {
    return self->points[self->corners[index % self->count]].at;
}

/* Twice the triangle's area: positive where it turns left. */
static double turn(const flat_face *self, const double *a, const double *b, const double *c) {
    int u = self->u, v = self->v;
    return (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
}

static double turn_after(const flat_face *self, size_t index) {
    return turn(self, corner_at(self, index), corner_at(self, index + 1),
                corner_at(self, index + 2));
}

static flat_face flatten(flat_face face) {
    flat_face best = face;
    double largest = 0;
    for (face.u = 0; face.u < 3; face.u++) {
        double area = 0;
        face.v = (face.u + 1) % 3;
        for (size_t i = 1; i + 1 < face.count; i++)
            area += turn(&face, corner_at(&face, 0), corner_at(&face, i), corner_at(&face, i + 1));
        if (fabs(area) > largest) {
            largest = fabs(area);
            best.u = area > 0 ? face.u : face.v;
            best.v = area > 0 ? face.v : face.u;
        }
    }
    return best;
}

static bool is_convex(const flat_face *self) {
    for (size_t i = 0; i < self->count; i++)
        if (turn_after(self, i) < 0)
            return false;
    return true;
}

static bool is_same_place(const flat_face *self, const double *a, const double *b) {
    return a[self->u] == b[self->u] && a[self->v] == b[self->v];
}

/* Whether the corner after `index` can be cut off. The bridge to a hole repeats its corners. */
static bool is_ear(const flat_face *self, size_t index) {
    const double *a = corner_at(self, index), *b = corner_at(self, index + 1),
                 *c = corner_at(self, index + 2);
    double area = turn(self, a, b, c);
    for (size_t i = 3; i < self->count && area > 0; i++) {
        const double *other = corner_at(self, index + i);
        if (turn(self, c, a, other) >= 0 && turn(self, a, b, other) >= 0 &&
            turn(self, b, c, other) >= 0 && !is_same_place(self, other, a) &&
            !is_same_place(self, other, b) && !is_same_place(self, other, c))
            return false;
    }
    return area >= 0;
}

/* Stops early at a face that crosses itself. */
static uint32_t *cut_ears(flat_face *self, uint32_t *triangles) {
    for (size_t index = 0, misses = 0; self->count > 3 && misses < self->count;) {
        if (!is_ear(self, index)) {
            index = (index + 1) % self->count;
            misses++;
            continue;
        }
        for (size_t i = 0; i < 3; i++)
            *triangles++ = self->corners[(index + i) % self->count];
        size_t tip = (index + 1) % self->count;
        memmove(self->corners + tip, self->corners + tip + 1,
                (--self->count - tip) * sizeof *self->corners);
        index = (tip + self->count - 2) % self->count;
        misses = 0;
    }
    return triangles;
}

bool polygon_cut(const exact_point *points, uint32_t *face, size_t count, uint32_t *triangles) {
    flat_face flat = {points, 0, 1, face, count};
    if (count > 3)
        flat = flatten(flat);
    if (count > 3 && !is_convex(&flat)) {
        if (count > POLYGON_MAX_CONCAVE_CORNERS)
            return false;
        triangles = cut_ears(&flat, triangles);
    }
    for (size_t i = 1; i + 1 < flat.count; i++) {
        *triangles++ = face[0];
        *triangles++ = face[i];
        *triangles++ = face[i + 1];
    }
    return true;
}
