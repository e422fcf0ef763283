#include "libmodal/bend/forces.h"

#include "libmodal/bend/strain.h"

#include <string.h>

/* Points whose rows stay in the cache together. */
enum { POINT_BATCH = 10 };

bool forces_init(force_finder *self, const modal_model *model) {
    size_t count = model->basis.count;
    bool has_points = model->elastic.point_count > 0;
    *self = (force_finder){model,
                           dense_best(),
                           matrix_make(count, count),
                           matrix_make(1, count),
                           has_points ? matrix_make(count, 1) : matrix_make(1, pairs_of(count)),
                           has_points ? matrix_make(9 * POINT_BATCH, 1)
                                      : matrix_make(3, pairs_of(count)),
                           matrix_make(6 * POINT_BATCH, count),
                           matrix_make(9 * POINT_BATCH, count)};
    return self->tangent.at && self->force.at && self->inputs.at && self->sums.at &&
           self->roots.at && self->carried.at;
}

void forces_release(force_finder *self) {
    free(self->tangent.at);
    free(self->force.at);
    free(self->inputs.at);
    free(self->sums.at);
    free(self->roots.at);
    free(self->carried.at);
}

/* The tangent's parts of degree 0, 1 and 2 give the force too, by Euler's rule. */
static void find_by_table(const force_finder *self, const double *q) {
    size_t count = self->tangent.rows;
    matrix table = self->model->elastic.numbers;
    double *products = self->inputs.at, *force = self->force.at;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j <= i; j++)
            *products++ = q[i] * q[j];
    matrix_clear(self->sums);
    matrix_add_product(self->kernels, matrix_rows(self->sums, 0, 1), 1, (dense_view){q, 1, 1},
                       matrix_rows(table, 1, count));
    matrix_add_product(self->kernels, matrix_rows(self->sums, 1, 1), 1, as_it_is(self->inputs),
                       matrix_rows(table, 1 + count, pairs_of(count)));
    const double *rest = table.at, *linear = self->sums.at, *square = matrix_row(self->sums, 1);
    for (size_t i = 0, pair = 0; i < count; i++) {
        double own = 0;
        for (size_t j = 0; j <= i; j++, pair++) {
            double secant = rest[pair] + linear[pair] * 0.5 + square[pair] * (1.0 / 3);
            matrix_row(self->tangent, i)[j] = matrix_row(self->tangent, j)[i] =
                rest[pair] + linear[pair] + square[pair];
            own += secant * q[j];
            force[j] += secant * q[i];
        }
        force[i] = own;
    }
}

/* Adds one point's force, and fills in its rows of the tangent's two products. */
static void add_point(const force_finder *self, matrix gradients, double volume, size_t slot) {
    moduli stiffness =
               moduli_of(self->model->material.young, self->model->material.poisson, volume),
           roots = moduli_root(stiffness);
    tensor gradient = tensor_at(self->sums, 9 * slot, 0),
           deformed = tensor_step(TENSOR_IDENTITY, &gradient, 1);
    tensor stress = stress_of(strain_of(&gradient), stiffness),
           carried = stress_carried(&stress, &deformed);
    double slopes[6 * 9];
    for (size_t i = 0; i < 9; i++) {
        tensor unit = {{{0}}};
        unit.at[i / 3][i % 3] = 1;
        strain_roots(strain_between(&deformed, &unit), roots, slopes + i, 9);
    }
    matrix_add_product(self->kernels, self->force, 1,
                       (dense_view){(const double *)carried.at, 1, 1}, gradients);
    matrix_add_product(self->kernels, matrix_rows(self->roots, 6 * slot, 6), 1,
                       (dense_view){slopes, 9, 1}, gradients);
    matrix_add_product(self->kernels, matrix_in_threes(matrix_rows(self->carried, 9 * slot, 9)), 1,
                       (dense_view){(const double *)stress.at, 3, 1}, matrix_in_threes(gradients));
}

static void find_by_cubature(const force_finder *self, const double *q) {
    const elastic_forces *elastic = &self->model->elastic;
    for (size_t i = 0; i < self->inputs.rows; i++)
        *matrix_row(self->inputs, i) = q[i];
    matrix_clear(self->tangent);
    for (size_t first = 0; first < elastic->point_count; first += POINT_BATCH) {
        size_t count = MIN((size_t)POINT_BATCH, elastic->point_count - first);
        matrix gradients = matrix_rows(elastic->numbers, 9 * first, 9 * count);
        matrix_clear(self->sums);
        matrix_clear(self->roots);
        matrix_clear(self->carried);
        matrix_add_product(self->kernels, matrix_rows(self->sums, 0, 9 * count), 1,
                           as_it_is(gradients), self->inputs);
        for (size_t i = 0; i < count; i++)
            add_point(self, matrix_rows(gradients, 9 * i, 9), elastic->volumes[first + i], i);
        matrix_add_square(self->kernels, NULL, self->tangent, 0, 0, 1,
                          matrix_rows(self->roots, 0, 6 * count));
        matrix_add_product(self->kernels, self->tangent, 1, transposed(gradients),
                           matrix_rows(self->carried, 0, 9 * count));
    }
    matrix_mirror(self->tangent);
}

void forces_find(const force_finder *self, const double *coordinates) {
    matrix_clear(self->force);
    if (self->model->elastic.point_count > 0)
        find_by_cubature(self, coordinates);
    else
        find_by_table(self, coordinates);
}
