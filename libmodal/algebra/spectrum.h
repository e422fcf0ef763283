/* The eigenvalues and eigenvectors of a dense symmetric matrix. */
#ifndef LIBMODAL_ALGEBRA_SPECTRUM_H
#define LIBMODAL_ALGEBRA_SPECTRUM_H

#include "libmodal/algebra/dense.h"

/* Replaces the rows with unit eigenvectors, by falling value. Both triangles must be filled in.
 * `values` has room for three times as many numbers as there are rows. */
void spectrum_find(matrix self, double *values);

#endif
