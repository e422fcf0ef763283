#include "libmodal/cells/element.h"

#include <string.h>

/* The empty part of a cell is this stiff and this heavy, so that a sliver's matrix has an inverse.
 * Its own modes are then far too high to be found. */
#define VOID_STIFFNESS 1e-10
#define VOID_MASS 1e-15

/* Factor k is at 2k, and its slope at 2k + 1. */
static void evaluate_factors(double x, double factors[FACTORS]) {
    double p[MOST_DEGREE + 1];
    legendre_values(x, MOST_DEGREE + 1, p);
    memcpy(factors, (double[]){(1 - x) / 2, -0.5, (1 + x) / 2, 0.5}, 4 * sizeof *factors);
    for (int k = 2; k <= MOST_DEGREE; k++) {
        factors[2 * k] = (p[k] - p[k - 2]) / (2 * k - 1);
        factors[2 * k + 1] = p[k - 1];
    }
}

static int pair_of(int a, int b) {
    return MAX(a, b) * (MAX(a, b) + 1) / 2 + MIN(a, b);
}

static void list_functions(element_family *self) {
    enum { KINDS = MOST_DEGREE + 1 };
    size_t count = 0;
    for (int degree = 0; degree <= MOST_DEGREE; degree++) {
        for (int i = 0; i < KINDS * KINDS * KINDS; i++) {
            uint8_t factors[3] = {(uint8_t)(i % KINDS), (uint8_t)(i / KINDS % KINDS),
                                  (uint8_t)(i / KINDS / KINDS)};
            int sum = 0;
            for (int axis = 0; axis < 3; axis++)
                sum += factors[axis] > 1 ? factors[axis] : 0;
            if (sum == degree)
                memcpy(self->factors[count++], factors, sizeof factors);
        }
        self->counts[degree] = count;
    }
    for (size_t i = 0; i < 3 * count; i++) {
        uint8_t wanted[3];
        memcpy(wanted, self->factors[i / 3], sizeof wanted);
        wanted[i % 3] = 0;
        for (size_t j = 0; j < count; j++)
            if (memcmp(self->factors[j], wanted, sizeof wanted) == 0)
                self->across[i / 3][i % 3] = (uint8_t)j;
    }
}

void element_family_init(element_family *self) {
    memset(self, 0, sizeof *self);
    self->kernels = dense_best();
    list_functions(self);
    gauss_rules rules;
    gauss_rules_init(&rules);
    for (int i = 0; i < TERMS; i++) {
        double factors[FACTORS], p[TERMS];
        evaluate_factors(rules.points[TERMS][i], factors);
        legendre_values(rules.points[TERMS][i], TERMS, p);
        for (int k = 0; k < TERMS; k++)
            for (int a = 0; a < FACTORS; a++)
                for (int b = 0; b <= a; b++)
                    self->products[k][pair_of(a, b)] +=
                        (k + 0.5) * rules.weights[TERMS][i] * p[k] * factors[a] * factors[b];
    }
}

/* Sums the moments over y and z for every pair of factors, as [term in x][pair in y][pair in z]. */
static const double *sum_over_two_axes(const element_family *self, const piece *of,
                                       double *scratch) {
    memset(scratch, 0, ELEMENT_SCRATCH * sizeof *scratch);
    matrix products = {(double *)self->products, TERMS, FACTOR_PAIRS, FACTOR_PAIRS};
    matrix over_z = {scratch, TERMS * TERMS, FACTOR_PAIRS, FACTOR_PAIRS};
    matrix over_y = {matrix_row(over_z, over_z.rows), TERMS * FACTOR_PAIRS, FACTOR_PAIRS,
                     FACTOR_PAIRS};
    matrix_add_product(self->kernels, over_z, 1,
                       (dense_view){(const double *)of->moments, TERMS, 1}, products);
    matrix_add_product(self->kernels, matrix_rows(over_z, 0, 1), 8 * VOID_STIFFNESS,
                       (dense_view){&(double){1}, 1, 1}, matrix_rows(products, 0, 1));
    for (size_t x = 0; x < TERMS; x++)
        matrix_add_product(self->kernels, matrix_rows(over_y, x * FACTOR_PAIRS, FACTOR_PAIRS), 1,
                           transposed(products), matrix_rows(over_z, x * TERMS, TERMS));
    return over_y.at;
}

/* The integral of function i's slope along axis a, times function j's along b. Axis 3 is none. */
static double integral(const element_family *self, const double *sums, size_t i, int a, size_t j,
                       int b) {
    int pairs[3];
    for (int axis = 0; axis < 3; axis++)
        pairs[axis] = pair_of(2 * self->factors[i][axis] + (a == axis),
                              2 * self->factors[j][axis] + (b == axis));
    sums += pairs[1] * FACTOR_PAIRS + pairs[2];
    double sum = 0;
    for (int x = 0; x < TERMS; x++)
        sum += self->products[x][pairs[0]] * sums[x * FACTOR_PAIRS * FACTOR_PAIRS];
    return sum;
}

void element_matrices(const element_family *self, const piece *of, elasticity material,
                      double shift, matrix stiffness, matrix mass, double *scratch) {
    const double *sums = sum_over_two_axes(self, of, scratch);
    point3 half = piece_half_size(of);
    double scale = piece_scale(of), scales[3][3];
    for (int a = 0; a < 9; a++)
        scales[a / 3][a % 3] = scale / (half.at[a / 3] * half.at[a % 3]);
    for (size_t i = 0; i < mass.rows; i++)
        for (size_t j = i; j < mass.rows; j++) {
            double slopes[3][3], whole = 8;
            for (int a = 0; a < 3; a++) {
                whole *=
                    self->products[0][pair_of(2 * self->factors[i][a], 2 * self->factors[j][a])];
                for (int b = 0; b < 3; b++)
                    slopes[a][b] = scales[a][b] * integral(self, sums, i, a, j, b);
            }
            double weight =
                scale * (integral(self, sums, i, 3, j, 3) - (VOID_STIFFNESS - VOID_MASS) * whole);
            matrix_row(mass, i)[j] = matrix_row(mass, j)[i] = weight;
            double shared =
                material.mu * (slopes[0][0] + slopes[1][1] + slopes[2][2]) + shift * weight;
            for (int a = 0; a < 3; a++)
                for (int b = 0; b < 3; b++)
                    matrix_row(stiffness, 3 * i + a)[3 * j + b] = material.lambda * slopes[a][b] +
                                                                  material.mu * slopes[b][a] +
                                                                  (a == b ? shared : 0);
        }
}

void element_evaluate(const element_family *self, const piece *of, point3 at, size_t count,
                      double values[4][MOST_FUNCTIONS]) {
    double factors[3][FACTORS];
    point3 half = piece_half_size(of);
    for (int axis = 0; axis < 3; axis++) {
        evaluate_factors(at.at[axis], factors[axis]);
        for (int k = 1; k < FACTORS; k += 2)
            factors[axis][k] /= half.at[axis];
    }
    for (size_t i = 0; i < count; i++) {
        const double *x = &factors[0][2 * self->factors[i][0]],
                     *y = &factors[1][2 * self->factors[i][1]],
                     *z = &factors[2][2 * self->factors[i][2]];
        values[0][i] = x[0] * y[0] * z[0];
        values[1][i] = x[1] * y[0] * z[0];
        values[2][i] = x[0] * y[1] * z[0];
        values[3][i] = x[0] * y[0] * z[1];
    }
}
