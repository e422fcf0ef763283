/* The vector kernels under all of the dense algebra. */
#ifndef LIBMODAL_ALGEBRA_KERNELS_H
#define LIBMODAL_ALGEBRA_KERNELS_H

#include "common/os/cpu.h"

/* Rows are as long as a multiple of this, so that no kernel has a remainder. */
enum { DENSE_PAD = 8 };

/* Entry (i, j) is at[i * down + j * across]. */
typedef struct dense_view {
    const double *at;
    size_t down, across;
} dense_view;

/* The size of c += factor * a * b, where c has `rows` and `columns`. */
typedef struct dense_shape {
    size_t rows, columns, depth;
} dense_shape;

typedef struct dense_kernels {
    /* The rows of b and c are contiguous, and the columns a multiple of DENSE_PAD. */
    void (*multiply)(dense_shape shape, double factor, dense_view a, const double *b,
                     size_t b_stride, double *c, size_t c_stride);
    void (*scale)(double *row, size_t columns, double factor);
    void (*add)(double *row, const double *other, size_t columns);
} dense_kernels;

CPU_DECLARE(dense_kernels, dense_kernels);

#endif
