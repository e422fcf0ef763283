/* Legendre's polynomials, and Gauss's rules for integrating from -1 to 1. */
#ifndef LIBMODAL_CELLS_LEGENDRE_H
#define LIBMODAL_CELLS_LEGENDRE_H

/* The highest degree of an element, and the polynomials that products of two such need. */
enum { MOST_DEGREE = 4, TERMS = 2 * MOST_DEGREE + 1 };

/* Writes P0(x) to P(count - 1)(x). */
static inline void legendre_values(double x, int count, double *values) {
    values[0] = 1;
    values[1] = x;
    for (int k = 2; k < count; k++)
        values[k] = (2 - 1.0 / k) * x * values[k - 1] - (1 - 1.0 / k) * values[k - 2];
}

/* Row n is the rule of n points. */
typedef struct gauss_rules {
    double points[TERMS + 1][TERMS], weights[TERMS + 1][TERMS];
} gauss_rules;

void gauss_rules_init(gauss_rules *self);

#endif
