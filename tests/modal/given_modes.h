/* Meshes, and models whose modes are formulas, so that sound and contact have known answers. */
#ifndef TESTS_MODAL_GIVEN_MODES_H
#define TESTS_MODAL_GIVEN_MODES_H

#include "common/math/vectors.h"
#include "libmodal/model/model.h"

#include <modal/modal.h>

/* About the origin, with each face cut into `cuts` by `cuts` squares. Free with release_given. */
modal_mesh given_box(vec3 size, int cuts);
modal_mesh given_ball(float radius, int cuts);
void release_given(modal_mesh mesh);

typedef vec3 given_shape_fn(vec3 at, size_t mode);

/* Takes the mesh. The frequencies rise evenly, and every mode has one damping ratio. */
modal_model *given_model(modal_mesh mesh, given_shape_fn *shape, size_t count, double lowest,
                         double step, double damping);

#endif
