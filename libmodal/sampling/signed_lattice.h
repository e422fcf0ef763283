/* Signed distances to any triangles. Whatever is thinner than a sample and a half, open sheets
 * included, is made that thick, so that the lattice holds a closed solid. */
#ifndef LIBMODAL_SAMPLING_SIGNED_LATTICE_H
#define LIBMODAL_SAMPLING_SIGNED_LATTICE_H

#include "common/math/mesh_lattice.h"

#include <modal/mesh.h>

/* The least number of samples between the solid and the edge of the lattice. */
#define SIGNED_LATTICE_CLEARANCE 3.5f

static inline triangle_soup soup_of_mesh(const modal_mesh *mesh) {
    return (triangle_soup){mesh->vertices, mesh->vertex_count, mesh->triangles,
                           mesh->triangle_count};
}

static inline vec3 soup_corner(triangle_soup mesh, size_t triangle, int corner) {
    return mesh.vertices[mesh.corners[3 * triangle + corner]];
}

/* The normal times the area. */
static inline vec3 area_vector(vec3 a, vec3 b, vec3 c) {
    return vec3_scale(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), 0.5f);
}

static inline float soup_triangle_area(triangle_soup mesh, size_t triangle) {
    return vec3_length(area_vector(soup_corner(mesh, triangle, 0), soup_corner(mesh, triangle, 1),
                                   soup_corner(mesh, triangle, 2)));
}

typedef struct soup_extent {
    vec3 low, high;
    double area;
} soup_extent;

/* Refuses a mesh that is empty, has no area, or has a wrong index or an absurd vertex. */
airbend_status soup_measure(triangle_soup mesh, soup_extent *extent, airbend_error *error);

/* Distances are negative inside, and right only near the surface. The spacing grows if there would
 * be more than `most_samples`. Free the distances even if memory runs out. */
bool signed_lattice_init(mesh_lattice *self, triangle_soup mesh, soup_extent extent, float spacing,
                         size_t most_samples);

/* Makes them right everywhere, to within a few percent. */
bool signed_lattice_extend(const mesh_lattice *self);

#endif
