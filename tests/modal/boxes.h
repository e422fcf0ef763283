/* Meshes made of boxes, and their models. */
#ifndef TESTS_MODAL_BOXES_H
#define TESTS_MODAL_BOXES_H

#include "common/math/geometry.h"

#include <modal/modal.h>

enum { MOST_BOXES = 8 };

/* It starts zeroed. */
typedef struct box_mesh {
    vec3 vertices[8 * MOST_BOXES];
    uint32_t triangles[36 * MOST_BOXES];
    size_t count;
} box_mesh;

/* The box is turned about the origin. */
void boxes_add(box_mesh *self, vec3 low, vec3 high, quat turn);
modal_mesh boxes_mesh(const box_mesh *self);

/* Clamps all that has X up to 0, for a steel of 200 GPa, 0.3 and 7,850 kg/m3. */
modal_build_options cantilever_options(size_t mode_count, size_t basis_size);

#endif
