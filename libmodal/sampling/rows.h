/* Points and spheres that move with a model's coordinates.
 *
 * A row is a list of vectors of four: one at rest, and then one per shape. Each holds X, Y, Z and a
 * radius. Weighed by (1, 1, 1, 1) and then by (q, q, q, |q|), they add up to the deformed sphere.
 * Four lanes suit that on any processor, so this code has no CPU paths. */
#ifndef LIBMODAL_SAMPLING_ROWS_H
#define LIBMODAL_SAMPLING_ROWS_H

#include "common/math/simd.h"
#include "common/memory.h"
#include "libmodal/model/model.h"

typedef struct row_set {
    size_t length; /* of a row: the shapes, and one */
    vf *values;
} row_set;

static inline bool rows_init(row_set *self, size_t count, size_t length) {
    *self = (row_set){length, alloc_aligned(count, length * sizeof(vf))};
    return self->values;
}

static inline vf *row_at(const row_set *self, size_t index) {
    return self->values + index * self->length;
}

/* The rows that a tick reads don't fit a core's own cache. */
static inline void rows_prefetch(const row_set *self, size_t first, size_t count) {
    const vf *row = row_at(self, first);
    for (size_t i = 0; i < count * self->length; i += 4)
        __builtin_prefetch(row + i);
}

static inline vf lanes_of(vec3 v) {
    return (vf){v.x, v.y, v.z, 0};
}

static inline vec3 lanes_point(vf lanes) {
    return (vec3){lanes[0], lanes[1], lanes[2]};
}

static inline vf row_weigh(const row_set *self, size_t index, const vf *weights) {
    const vf *row = row_at(self, index);
    vf even = {0}, odd = {0};
    size_t i = self->length;
    for (; i >= 2; i -= 2) {
        even += row[i - 1] * weights[i - 1];
        odd += row[i - 2] * weights[i - 2];
    }
    return i ? even + odd + row[0] * weights[0] : even + odd;
}

/* Adds a share of a vertex's row. */
static inline void row_add_vertex(vf *row, const vec3 *vertices, const shape_set *shapes,
                                  size_t vertex, float share) {
    row[0] += lanes_of(vertices[vertex]) * share;
    for (size_t shape = 0; shape < shapes->count; shape++)
        row[1 + shape] += lanes_of(shape_at(shapes, vertex, shape)) * share;
}

/* NULL coordinates are the rest shape, and one that is not finite counts as 0. */
static inline void row_set_weights(vf *weights, size_t length, const double *coordinates) {
    weights[0] = vf_set(1);
    for (size_t i = 1; i < length; i++) {
        float q = coordinates && fabs(coordinates[i - 1]) < 1e30 ? (float)coordinates[i - 1] : 0;
        weights[i] = (vf){q, q, q, fabsf(q)};
    }
}

#endif
