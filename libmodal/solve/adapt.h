/* Where a grid is too coarse. A mode's error in a piece is judged by the energy of what only the
 * highest degree can describe there. */
#ifndef LIBMODAL_SOLVE_ADAPT_H
#define LIBMODAL_SOLVE_ADAPT_H

#include "libmodal/solve/system.h"

/* Halves the layers that have the most of that energy for their cost, with each of the shapes
 * weighted, until about `growth` times as many pieces are added. The system is of MOST_DEGREE, and
 * its cells must not be asked about places afterwards. *added is 0 if no layer can be halved. False
 * if memory runs out. */
bool adapt_grid(cell_grid *grid, const fe_system *system, matrix shapes, const double *weights,
                double growth, size_t *added);

#endif
