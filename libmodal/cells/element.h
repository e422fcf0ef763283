/* The polynomials that describe displacement in a cell, and a piece's stiffness and mass. They are
 * the serendipity family in hierarchical form: 20 functions at degree 2, 32 at 3 and 50 at 4. */
#ifndef LIBMODAL_CELLS_ELEMENT_H
#define LIBMODAL_CELLS_ELEMENT_H

#include "libmodal/algebra/dense.h"
#include "libmodal/cells/piece.h"

enum {
    MOST_FUNCTIONS = 50,
    FACTORS = 2 * (MOST_DEGREE + 1), /* the functions of one variable, and their slopes */
    FACTOR_PAIRS = (FACTORS * (FACTORS + 1) / 2 + DENSE_PAD - 1) / DENSE_PAD * DENSE_PAD
};

typedef struct element_family {
    const dense_kernels *kernels;
    /* Each function is a product of one factor per axis: 0 and 1 are straight, and are 1 at the low
     * and the high face; the others have that degree, and vanish at both. Lower degrees come first,
     * starting with the eight corners. */
    uint8_t factors[MOST_FUNCTIONS][3];
    uint8_t across[MOST_FUNCTIONS][3]; /* the same function in the next cell, if its factor is 1 */
    size_t counts[MOST_DEGREE + 1];    /* of functions, by degree */
    double products[TERMS][FACTOR_PAIRS]; /* of two factors, as sums of Legendre's polynomials */
} element_family;

void element_family_init(element_family *self);

/* Lamé's constants, for a Young's modulus and a density of 1. */
typedef struct elasticity {
    double lambda, mu;
} elasticity;

enum { ELEMENT_SCRATCH = (TERMS + FACTOR_PAIRS) * TERMS * FACTOR_PAIRS };

/* Writes the upper triangle of stiffness + shift * mass, with three rows for each function, and all
 * of `mass`, with one. The matrices' sizes choose the degree. */
void element_matrices(const element_family *self, const piece *of, elasticity material,
                      double shift, matrix stiffness, matrix mass, double *scratch);

/* The first `count` functions at a point in the piece's own coordinates: values[0], and then their
 * slopes per metre along each axis. */
void element_evaluate(const element_family *self, const piece *of, point3 at, size_t count,
                      double values[4][MOST_FUNCTIONS]);

#endif
