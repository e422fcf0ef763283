/* Cholesky's factor of stiffness + shift * mass, by the multifrontal method. */
#ifndef LIBMODAL_SOLVE_FACTOR_H
#define LIBMODAL_SOLVE_FACTOR_H

#include "libmodal/solve/fronts.h"
#include "libmodal/solve/progress.h"

typedef struct sparse_factor {
    const fe_system *system;
    front_tree tree;
    matrix *rows; /* per front, those of its own nodes */
} sparse_factor;

/* Set the system and plan the tree first. Also fills in the system's masses. Release it even on
 * failure. */
airbend_status factor_compute(sparse_factor *self, progress_span progress, airbend_error *error);
void factor_release(sparse_factor *self);

/* Replaces loads with the displacements that they cause. False if memory runs out. */
bool factor_solve(const sparse_factor *self, matrix fields);

#endif
