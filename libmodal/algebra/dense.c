#include "libmodal/algebra/dense.h"

#include <math.h>
#include <string.h>

enum { BAND_ROWS = 48, SOLVE_ROWS = 16, THREADED_WORK = 1 << 22 };

matrix matrix_make(size_t rows, size_t columns) {
    size_t stride = round_up(columns, DENSE_PAD);
    /* Long rows lie an odd number of cache lines apart, so that a column uses the whole cache. */
    if (stride > 56)
        stride |= DENSE_PAD;
    return (matrix){alloc_aligned(rows, stride * sizeof(double)), rows, columns, stride};
}

void matrix_clear(matrix self) {
    memset(self.at, 0, self.rows * self.stride * sizeof *self.at);
}

void matrix_mirror(matrix self) {
    for (size_t i = 0; i < self.rows; i++)
        for (size_t j = 0; j < i; j++)
            matrix_row(self, i)[j] = matrix_row(self, j)[i];
}

typedef struct square_job {
    const dense_kernels *kernels;
    matrix c, b;
    size_t first, skipped;
    double factor;
} square_job;

static void add_band(void *context, size_t band, size_t worker) {
    (void)worker;
    const square_job *job = context;
    size_t top = band * BAND_ROWS, row = job->first + top, left = row / DENSE_PAD * DENSE_PAD;
    dense_shape shape = {MIN((size_t)BAND_ROWS, job->c.rows - top),
                         round_up(job->b.columns, DENSE_PAD) - left, job->b.rows};
    job->kernels->multiply(shape, job->factor, (dense_view){job->b.at + row, 1, job->b.stride},
                           job->b.at + left, job->b.stride,
                           matrix_row(job->c, top) + (left - job->skipped), job->c.stride);
}

void matrix_add_square(const dense_kernels *kernels, pool *threads, matrix c, size_t first,
                       size_t skipped, double factor, matrix b) {
    square_job job = {kernels, c, b, first, skipped, factor};
    size_t bands = (c.rows + BAND_ROWS - 1) / BAND_ROWS;
    if (threads && (uint64_t)c.rows * c.columns * b.rows > THREADED_WORK)
        pool_run(threads, bands, add_band, &job);
    else
        for (size_t band = 0; band < bands; band++)
            add_band(&job, band, 0);
}

static void factor_range(const dense_kernels *kernels, pool *threads, matrix rows,
                         const double *least, size_t first, size_t count) {
    if (count == 1) {
        double *row = matrix_row(rows, first);
        double reciprocal = 1 / sqrt(MAX(fabs(row[first]), least[first]));
        size_t left = first / DENSE_PAD * DENSE_PAD;
        memset(row + left, 0, (first - left) * sizeof *row);
        kernels->scale(row + left, round_up(rows.columns, DENSE_PAD) - left, reciprocal);
        row[first] = reciprocal;
        return;
    }
    size_t half = count > DENSE_PAD ? round_up(count / 2, DENSE_PAD) : count / 2;
    factor_range(kernels, threads, rows, least, first, half);
    matrix_add_square(kernels, threads, matrix_rows(rows, first + half, count - half), first + half,
                      0, -1, matrix_rows(rows, first, half));
    factor_range(kernels, threads, rows, least, first + half, count - half);
}

void matrix_factor_rows(const dense_kernels *kernels, pool *threads, matrix rows,
                        const double *least) {
    if (rows.rows > 0)
        factor_range(kernels, threads, rows, least, 0, rows.rows);
}

void matrix_solve_forward(const dense_kernels *kernels, matrix rows, matrix x) {
    for (size_t top = 0; top < rows.rows; top += SOLVE_ROWS) {
        size_t end = MIN(top + SOLVE_ROWS, rows.rows);
        const double *band = matrix_row(rows, top);
        for (size_t i = top; i < end; i++) {
            matrix_add_product(kernels, matrix_rows(x, i, 1), -1,
                               (dense_view){band + i, 1, rows.stride},
                               matrix_rows(x, top, i - top));
            kernels->scale(matrix_row(x, i), round_up(x.columns, DENSE_PAD),
                           matrix_row(rows, i)[i]);
        }
        matrix_add_product(kernels, matrix_rows(x, end, rows.columns - end), -1,
                           (dense_view){band + end, 1, rows.stride},
                           matrix_rows(x, top, end - top));
    }
}

void matrix_solve_backward(const dense_kernels *kernels, matrix rows, matrix x) {
    for (size_t end = rows.rows; end > 0;) {
        size_t top = (end - 1) / SOLVE_ROWS * SOLVE_ROWS;
        matrix_add_product(kernels, matrix_rows(x, top, end - top), -1,
                           (dense_view){matrix_row(rows, top) + end, rows.stride, 1},
                           matrix_rows(x, end, rows.columns - end));
        for (size_t i = end; i-- > top;) {
            const double *row = matrix_row(rows, i);
            matrix_add_product(kernels, matrix_rows(x, i, 1), -1,
                               (dense_view){row + i + 1, rows.stride, 1},
                               matrix_rows(x, i + 1, end - i - 1));
            kernels->scale(matrix_row(x, i), round_up(x.columns, DENSE_PAD), row[i]);
        }
        end = top;
    }
}
