/* Turns triangles into a form. */
#ifndef LIBSMOKE_SHAPES_MESH_FORM_H
#define LIBSMOKE_SHAPES_MESH_FORM_H

#include "common/math/mesh_lattice.h"
#include "libsmoke/shapes/form.h"

airbend_status form_from_mesh(form *self, triangle_soup mesh, float spacing, airbend_error *error);

#endif
