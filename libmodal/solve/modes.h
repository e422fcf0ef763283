/* The lowest modes, by Lanczos's method on the factor's inverse. It works on blocks of fields,
 * since a single one would miss the twin of a symmetric object's mode. */
#ifndef LIBMODAL_SOLVE_MODES_H
#define LIBMODAL_SOLVE_MODES_H

#include "libmodal/solve/factor.h"

/* Writes `count` rising squares of angular frequencies, without the rigid motions. Unless it is
 * NULL, *shapes gets their fields, which are orthonormal under the mass. */
airbend_status modes_find(const sparse_factor *factor, size_t count, double *squares,
                          matrix *shapes, progress_span progress, airbend_error *error);

#endif
