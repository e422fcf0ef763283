/* Dense matrices of doubles, by rows. Of a symmetric one only the upper triangle counts, and what
 * lies below it may be spoilt. */
#ifndef LIBMODAL_ALGEBRA_DENSE_H
#define LIBMODAL_ALGEBRA_DENSE_H

#include "common/memory.h"
#include "common/os/pool.h"
#include "libmodal/algebra/kernels.h"

typedef struct matrix {
    double *at;
    size_t rows, columns, stride; /* the stride is a multiple of DENSE_PAD */
} matrix;

static inline const dense_kernels *dense_best(void) {
    return CPU_SELECT(cpu_best_path(), dense_kernels);
}

/* Zeroed. Its `at` is NULL if memory runs out, and is released with free(). */
matrix matrix_make(size_t rows, size_t columns);
void matrix_clear(matrix self);

static inline double *matrix_row(matrix self, size_t row) {
    return self.at + row * self.stride;
}

static inline matrix matrix_rows(matrix self, size_t first, size_t count) {
    return (matrix){matrix_row(self, first), count, self.columns, self.stride};
}

/* The same numbers with every three rows side by side, such as those of X, Y and Z. */
static inline matrix matrix_in_threes(matrix self) {
    return (matrix){self.at, self.rows / 3, 3 * self.stride, 3 * self.stride};
}

static inline dense_view as_it_is(matrix self) {
    return (dense_view){self.at, self.stride, 1};
}

static inline dense_view transposed(matrix self) {
    return (dense_view){self.at, 1, self.stride};
}

/* c += factor * a * b, where the view a has c's rows and as many columns as b has rows. */
static inline void matrix_add_product(const dense_kernels *kernels, matrix c, double factor,
                                      dense_view a, matrix b) {
    dense_shape shape = {c.rows, round_up(c.columns, DENSE_PAD), b.rows};
    kernels->multiply(shape, factor, a, b.at, b.stride, c.at, c.stride);
}

/* Adds factor * b' * b to rows `first` to `first + c.rows` of a symmetric matrix. Those rows are c,
 * which leaves out the columns before `skipped`, a multiple of DENSE_PAD. `threads` may be NULL. */
void matrix_add_square(const dense_kernels *kernels, pool *threads, matrix c, size_t first,
                       size_t skipped, double factor, matrix b);

/* Replaces the first rows of a positive definite matrix with those of U, where U' * U is the
 * matrix. U's diagonal is kept as reciprocals. A pivot that rounding has brought below its `least`
 * is raised to it. */
void matrix_factor_rows(const dense_kernels *kernels, pool *threads, matrix rows,
                        const double *least);

/* With those rows of U, and a row of x for each of its columns: a forward substitution, which also
 * updates the later rows of x, and a backward one, which takes them as solved. */
void matrix_solve_forward(const dense_kernels *kernels, matrix rows, matrix x);
void matrix_solve_backward(const dense_kernels *kernels, matrix rows, matrix x);

/* Copies the upper triangle of a square matrix to the lower. */
void matrix_mirror(matrix self);

#endif
