/* The elastic forces on a basis's coordinates, and their slopes. */
#ifndef LIBMODAL_BEND_FORCES_H
#define LIBMODAL_BEND_FORCES_H

#include "libmodal/algebra/dense.h"
#include "libmodal/model/model.h"

typedef struct force_finder {
    const modal_model *model;
    const dense_kernels *kernels;
    matrix tangent; /* the result, in both triangles */
    matrix force;   /* the result, in one row */
    matrix inputs, sums, roots, carried;
} force_finder;

/* For a model with a basis. Release it even if memory runs out. */
bool forces_init(force_finder *self, const modal_model *model);
void forces_release(force_finder *self);

void forces_find(const force_finder *self, const double *coordinates);

#endif
