/* St Venant-Kirchhoff's material at one point. Entry [b][a] of a gradient is the slope along axis b
 * of component a. */
#ifndef LIBMODAL_BEND_STRAIN_H
#define LIBMODAL_BEND_STRAIN_H

#include "libmodal/algebra/dense.h"

#include <modal/material.h>

#include <math.h>

typedef struct tensor {
    double at[3][3];
} tensor;

#define TENSOR_IDENTITY ((tensor){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})

/* From a column of nine rows. */
static inline tensor tensor_at(matrix rows, size_t first, size_t column) {
    tensor result;
    for (size_t i = 0; i < 9; i++)
        result.at[i / 3][i % 3] = matrix_row(rows, first + i)[column];
    return result;
}

/* a + factor * b */
static inline tensor tensor_step(tensor a, const tensor *b, double factor) {
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++)
            a.at[i][j] += factor * b->at[i][j];
    return a;
}

/* The strain that two gradients make together: a displacement's own is that of itself with the
 * identity plus half of itself. */
static inline tensor strain_between(const tensor *x, const tensor *y) {
    tensor result;
    for (int c = 0; c < 3; c++)
        for (int d = 0; d <= c; d++) {
            double sum = 0;
            for (int a = 0; a < 3; a++)
                sum += x->at[c][a] * y->at[d][a] + x->at[d][a] * y->at[c][a];
            result.at[c][d] = result.at[d][c] = sum / 2;
        }
    return result;
}

static inline tensor strain_of(const tensor *gradient) {
    tensor halfway = tensor_step(TENSOR_IDENTITY, gradient, 0.5);
    return strain_between(&halfway, gradient);
}

/* The moduli that resist a change of shape and of volume, times a volume of material. */
typedef struct moduli {
    double shear, bulk;
} moduli;

static inline moduli moduli_of(double young, double poisson, double volume) {
    return (moduli){volume * young / (1 + poisson), volume * young / (1 - 2 * poisson)};
}

static inline moduli moduli_root(moduli of) {
    return (moduli){sqrt(of.shear), sqrt(of.bulk)};
}

static inline tensor stress_of(tensor strain, moduli of) {
    double mean = (strain.at[0][0] + strain.at[1][1] + strain.at[2][2]) / 3;
    for (int c = 0; c < 3; c++)
        for (int d = 0; d < 3; d++)
            strain.at[c][d] =
                of.shear * strain.at[c][d] + (c == d ? (of.bulk - of.shear) * mean : 0);
    return strain;
}

/* What does work on a gradient, from a stress and the gradient of the deformed place. */
static inline tensor stress_carried(const tensor *stress, const tensor *by) {
    tensor result;
    for (int b = 0; b < 3; b++)
        for (int a = 0; a < 3; a++)
            result.at[b][a] = stress->at[b][0] * by->at[0][a] + stress->at[b][1] * by->at[1][a] +
                              stress->at[b][2] * by->at[2][a];
    return result;
}

/* Writes six numbers, `stride` apart, whose squares add up to twice the strain's energy. */
static inline void strain_roots(tensor strain, moduli roots, double *out, size_t stride) {
    tensor weighed = stress_of(strain, roots);
    for (size_t c = 0; c < 3; c++) {
        out[c * stride] = weighed.at[c][c];
        out[(3 + c) * stride] = 1.4142135623730951 * weighed.at[c][(c + 1) % 3];
    }
}

#endif
