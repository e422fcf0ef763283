#include "libmodal/reduce/projection.h"

#include <string.h>

enum { DEGREE = 3, POLYNOMIALS = (DEGREE + 1) * (DEGREE + 2) * (DEGREE + 3) / 6 };

/* Products of Legendre's polynomials up to that degree in all. Each degree is held back far more
 * than the one below, so a few samples get the simplest fit. */
static void evaluate_polynomials(point3 at, double *values, double *restraints) {
    double along[3][DEGREE + 1];
    for (int axis = 0; axis < 3; axis++)
        legendre_values(at.at[axis], DEGREE + 1, along[axis]);
    for (int i = 0, count = 0; i <= DEGREE; i++)
        for (int j = 0; i + j <= DEGREE; j++)
            for (int k = 0; i + j + k <= DEGREE; k++, count++) {
                values[count] = along[0][i] * along[1][j] * along[2][k];
                if (restraints)
                    restraints[count] = 1e-12 * pow(100, i + j + k);
            }
}

/* Weights for Gauss's points in the whole cell that integrate over the material alone. */
static void find_weights(const gauss_rules *rules, const piece *of, double *weights) {
    double share[TERMS][TERMS], line[TERMS];
    for (int i = 0; i < TERMS; i++) {
        legendre_values(rules->points[TERMS][i], TERMS, share[i]);
        for (int k = 0; k < TERMS; k++)
            share[i][k] *= (k + 0.5) * rules->weights[TERMS][i];
    }
    memcpy(weights, of->moments, sizeof of->moments);
    for (size_t step = 1; step < TERMS * TERMS * TERMS; step *= TERMS)
        for (size_t other = 0; other < TERMS * TERMS; other++) {
            double *first = weights + other / step * step * TERMS + other % step;
            for (size_t k = 0; k < TERMS; k++)
                line[k] = first[k * step];
            for (size_t i = 0; i < TERMS; i++) {
                first[i * step] = 0;
                for (size_t k = 0; k < TERMS; k++)
                    first[i * step] += share[i][k] * line[k];
            }
        }
}

static matrix take(double **scratch, size_t rows, size_t columns) {
    matrix taken = {*scratch, rows, columns, round_up(columns, DENSE_PAD)};
    *scratch += rows * taken.stride;
    matrix_clear(taken);
    return taken;
}

/* The integrals of each polynomial times each function's slopes, a line of points at a time. */
static void integrate(const element_family *family, const gauss_rules *rules, const piece *of,
                      matrix integrals, double *scratch) {
    double *weights = take(&scratch, 1, TERMS * TERMS * TERMS).at;
    matrix polynomials = take(&scratch, TERMS, POLYNOMIALS),
           slopes = take(&scratch, 3 * TERMS, integrals.columns);
    const double *places = rules->points[TERMS];
    find_weights(rules, of, weights);
    for (size_t line = 0; line < TERMS * TERMS; line++) {
        for (size_t k = 0; k < TERMS; k++) {
            double values[4][MOST_FUNCTIONS];
            point3 at = {{places[line / TERMS], places[line % TERMS], places[k]}};
            evaluate_polynomials(at, matrix_row(polynomials, k), NULL);
            family->kernels->scale(matrix_row(polynomials, k), polynomials.stride,
                                   weights[line * TERMS + k]);
            element_evaluate(family, of, at, slopes.columns, values);
            for (size_t axis = 0; axis < 3; axis++)
                memcpy(matrix_row(slopes, 3 * k + axis), values[1 + axis],
                       slopes.columns * sizeof(double));
        }
        matrix_add_product(family->kernels, matrix_in_threes(integrals), 1, transposed(polynomials),
                           matrix_in_threes(slopes));
    }
}

void projection_find(const element_family *family, const gauss_rules *rules, const piece *of,
                     const piece_sample *samples, matrix slopes, double *scratch) {
    matrix integrals = take(&scratch, 3 * POLYNOMIALS, slopes.columns),
           normal = take(&scratch, POLYNOMIALS, POLYNOMIALS),
           polynomials = take(&scratch, slopes.rows / 3, POLYNOMIALS);
    integrate(family, rules, of, integrals, scratch);
    double restraints[POLYNOMIALS];
    evaluate_polynomials((point3){{0}}, normal.at, restraints);
    matrix_clear(normal);
    for (size_t i = 0; i < POLYNOMIALS; i++)
        matrix_row(normal, i)[i] = restraints[i] *= of->moments[0][0][0];
    for (size_t i = 0; i < polynomials.rows; i++) {
        evaluate_polynomials(samples[i].at, matrix_row(polynomials, i), NULL);
        matrix_add_square(family->kernels, NULL, normal, 0, 0, samples[i].volume / piece_scale(of),
                          matrix_rows(polynomials, i, 1));
    }
    matrix_factor_rows(family->kernels, NULL, normal, restraints);
    matrix_solve_forward(family->kernels, normal, matrix_in_threes(integrals));
    matrix_solve_backward(family->kernels, normal, matrix_in_threes(integrals));
    matrix_clear(slopes);
    matrix_add_product(family->kernels, matrix_in_threes(slopes), 1, as_it_is(polynomials),
                       matrix_in_threes(integrals));
}
