/* A basis for large deformation: the lowest modes, and the main ways in which their shapes change
 * as they grow (Barbič and James 2005). */
#ifndef LIBMODAL_REDUCE_BASIS_H
#define LIBMODAL_REDUCE_BASIS_H

#include "libmodal/reduce/samples.h"
#include "libmodal/solve/factor.h"

/* For a Young's modulus and a density of 1. */
typedef struct bending_basis {
    matrix fields;   /* orthonormal under the mass, and turned so that each vibrates alone */
    double *squares; /* of their angular frequencies, rising */
    /* The coordinates of each mode that it holds, and then of the derivative of each pair of them.
     */
    matrix sources;
    size_t mode_count;
    sample_set *samples; /* of each piece */
} bending_basis;

/* How many modes a basis of this size is made from. */
size_t basis_mode_count(size_t size);

/* It starts zeroed. Release it even if memory runs out. */
bool basis_make(bending_basis *self, const sparse_factor *factor, const solid *of, matrix modes,
                const double *squares, size_t size);
void basis_release(bending_basis *self);

#endif
