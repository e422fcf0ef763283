/* Exact questions about a deforming surface's triangles. */
#ifndef LIBMODAL_SAMPLING_TRIANGLE_TREE_H
#define LIBMODAL_SAMPLING_TRIANGLE_TREE_H

#include "common/math/mesh_lattice.h"
#include "libmodal/sampling/sphere_tree.h"

#include <modal/tree.h>

struct modal_tree {
    const uint32_t *corners; /* borrowed */
    row_set vertices;
    sphere_tree bounds;
    vf *weights;
};

/* shapes may be NULL, for a rigid surface. Returns NULL if memory runs out. */
modal_tree *triangle_tree_make(triangle_soup mesh, const shape_set *shapes);

/* The triangles that the air touches. */
static inline triangle_soup exposed_soup(const model_surface *surface) {
    return (triangle_soup){surface->vertices, surface->vertex_count, surface->corners,
                           surface->triangle_count};
}

/* Adds each shape's displacement at a point of the surface, dotted with a vector. */
void shapes_project(const shape_set *shapes, const uint32_t *corners, const modal_surface_point *at,
                    vec3 vector, double *sums);

#endif
