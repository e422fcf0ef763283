/* Distances from the samples of a lattice to triangles, and which samples lie outside them. What
 * can't be reached without crossing a triangle is inside, so winding, overlaps and small cracks
 * don't matter. */
#ifndef COMMON_MATH_MESH_LATTICE_H
#define COMMON_MATH_MESH_LATTICE_H

#include "common/math/vectors.h"

typedef struct triangle_soup {
    const vec3 *vertices;
    size_t vertex_count;
    const uint32_t *corners; /* three for each triangle */
    size_t triangle_count;
} triangle_soup;

/* In samples. Farther from the triangles, a distance is too large or infinite. */
#define LATTICE_EXACT_BAND 2.0f

/* Its first sample must lie outside the mesh. */
typedef struct mesh_lattice {
    vec3 low; /* where sample (0, 0, 0) is */
    float spacing;
    int32_t size[3];
    float *distances; /* in samples; X fastest and then Y */
} mesh_lattice;

static inline size_t lattice_count(const mesh_lattice *self) {
    return (size_t)self->size[0] * (size_t)self->size[1] * (size_t)self->size[2];
}

static inline ptrdiff_t lattice_index(const mesh_lattice *self, int x, int y, int z) {
    return ((ptrdiff_t)z * self->size[1] + y) * self->size[0] + x;
}

static inline ptrdiff_t lattice_stride(const mesh_lattice *self, int axis) {
    return lattice_index(self, axis == 0, axis == 1, axis == 2);
}

/* Sets the distances, which have no sign. Returns whether each sample is outside, for the caller
 * to free, or NULL without memory. */
uint8_t *lattice_draw_mesh(const mesh_lattice *self, triangle_soup mesh);

#endif
