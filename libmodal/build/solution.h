/* The modes on cells that are refined until two degrees of element agree about them. */
#ifndef LIBMODAL_BUILD_SOLUTION_H
#define LIBMODAL_BUILD_SOLUTION_H

#include "libmodal/solve/factor.h"

#include <modal/build.h>

/* For a Young's modulus and a density of 1. It points into itself, so it cannot be moved. */
typedef struct modal_solution {
    element_family family;
    cell_grid grid;
    cell_set cells;
    fe_system system;
    sparse_factor factor;
    matrix shapes;
    double *squares;    /* of the angular frequencies */
    double worst_error; /* of any frequency, as a share of it */
} modal_solution;

/* It starts zeroed. The clamps are in the solid's units. Release it even on failure. */
airbend_status solution_find(modal_solution *self, const solid *of, const box3 *clamps,
                             const modal_build_options *options, pool *threads,
                             progress_span progress, airbend_error *error);
void solution_release(modal_solution *self);

#endif
