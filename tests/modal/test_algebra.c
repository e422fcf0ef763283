/* The dense kernels against plain loops. */
#include "tests/support/testing.h"

#include "common/math/random.h"
#include "libmodal/algebra/spectrum.h"

static rng random_state = {7};

static matrix random_matrix(size_t rows, size_t columns) {
    matrix made = matrix_make(rows, columns);
    require(made.at);
    for (size_t i = 0; i < rows * columns; i++)
        matrix_row(made, i / columns)[i % columns] = rng_unit(&random_state) - 0.5;
    return made;
}

static double entry(matrix of, size_t row, size_t column) {
    return matrix_row(of, row)[column];
}

static void products_match_plain_loops(void **state) {
    (void)state;
    for (int trial = 0; trial < 30; trial++) {
        size_t rows = trial < 5 ? 1 : 1 + rng_below(&random_state, trial < 28 ? 20 : 250);
        size_t columns = 1 + rng_below(&random_state, 90),
               depth = 1 + rng_below(&random_state, 220);
        bool turned = trial % 2;
        matrix a = turned ? random_matrix(depth, rows) : random_matrix(rows, depth),
               b = random_matrix(depth, columns), c = random_matrix(rows, columns);
        double first = c.at[0];
        memset(c.at + 1, 0, (rows * c.stride - 1) * sizeof(double));
        matrix_add_product(dense_best(), c, -2, turned ? transposed(a) : as_it_is(a), b);
        for (size_t i = 0; i < rows * columns; i++) {
            double sum = i ? 0 : first;
            for (size_t k = 0; k < depth; k++)
                sum -= 2 * (turned ? entry(a, k, i / columns) : entry(a, i / columns, k)) *
                       entry(b, k, i % columns);
            assert_near(entry(c, i / columns, i % columns), sum, 1e-12);
        }
        free(a.at);
        free(b.at);
        free(c.at);
    }
}

static void a_factor_solves_its_system(void **state) {
    (void)state;
    for (size_t size = 1; size < 140; size = 2 * size + 1) {
        matrix root = random_matrix(2 * size, size), square = matrix_make(size, size),
               x = random_matrix(size, 5), b = matrix_make(size, 5);
        double least[140] = {0};
        require(square.at && b.at);
        matrix_add_square(dense_best(), NULL, square, 0, 0, 1, root);
        matrix_mirror(square);
        matrix_add_product(dense_best(), b, 1, as_it_is(square), x);
        matrix_factor_rows(dense_best(), NULL, square, least);
        matrix_solve_forward(dense_best(), square, b);
        matrix_solve_backward(dense_best(), square, b);
        for (size_t i = 0; i < 5 * size; i++)
            assert_near(entry(b, i / 5, i % 5), entry(x, i / 5, i % 5), 1e-10);
        free(root.at);
        free(square.at);
        free(x.at);
        free(b.at);
    }
}

/* A ring of springs has the eigenvalues 2 - 2 cos(2 pi k / n), nearly all in pairs. */
static void a_spectrum_has_its_twins(void **state) {
    (void)state;
    enum { SIZE = 24 };
    matrix ring = matrix_make(SIZE, SIZE);
    require(ring.at);
    for (size_t i = 0; i < SIZE; i++) {
        matrix_row(ring, i)[i] = 2;
        matrix_row(ring, i)[(i + 1) % SIZE] = matrix_row(ring, (i + 1) % SIZE)[i] = -1;
    }
    double values[3 * SIZE];
    spectrum_find(ring, values);
    for (size_t k = 0; k < SIZE; k++) {
        size_t waves = (k + 1) / 2;
        assert_near(values[k], 2 + 2 * cos(2 * 3.141592653589793 * (double)waves / SIZE), 1e-13);
        const double *v = matrix_row(ring, k);
        double with_next = 0;
        for (size_t i = 0; i < SIZE; i++) {
            assert_near(2 * v[i] - v[(i + 1) % SIZE] - v[(i + SIZE - 1) % SIZE], values[k] * v[i],
                        1e-13);
            with_next += v[i] * (v[i] + entry(ring, (k + 1) % SIZE, i));
        }
        assert_near(with_next, 1, 1e-13);
    }
    free(ring.at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        on_each_cpu_path(products_match_plain_loops),
        on_each_cpu_path(a_factor_solves_its_system),
        cmocka_unit_test(a_spectrum_has_its_twins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
