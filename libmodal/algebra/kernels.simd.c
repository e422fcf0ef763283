#include "libmodal/algebra/kernels.h"

#include "common/math/simd.h"
#include "common/math/unroll.h"
#include "common/memory.h"

/* A tile of sums fills the registers. */
enum { DOUBLES = SIMD_LANES / 2, TILE_ROWS = SIMD_LANES == 16 ? 8 : 4, MOST_VECTORS = 8 };

typedef double vd __attribute__((vector_size(SIMD_LANES * 4)));

SIMD_INLINE vd vd_load(const double *from) {
    vd value;
    memcpy(&value, from, sizeof value);
    return value;
}

SIMD_INLINE void vd_store(double *to, vd value) {
    memcpy(to, &value, sizeof value);
}

SIMD_INLINE vd vd_fma(double a, vd b, vd c) {
#if SIMD_LANES > 4
    return SIMD_X86(fmadd_pd)(SIMD_X86(set1_pd)(a), b, c);
#else
    return a * b + c;
#endif
}

typedef struct tile_job {
    size_t depth;
    double factor;
    dense_view a;
    const double *b;
    double *c;
    size_t b_stride, c_stride;
} tile_job;

SIMD_INLINE void tile(const tile_job *job, size_t first, const int rows, const int vectors) {
    vd sums[TILE_ROWS][MOST_VECTORS];
    EACH(i, rows) EACH(j, vectors) sums[i][j] = (vd){0};
    const double *a = job->a.at + first * job->a.down, *b = job->b;
    for (size_t k = 0; k < job->depth; k++, a += job->a.across, b += job->b_stride) {
        vd row[MOST_VECTORS];
        EACH(j, vectors) row[j] = vd_load(b + j * DOUBLES);
        EACH(i, rows) EACH(j, vectors) sums[i][j] = vd_fma(a[i * job->a.down], row[j], sums[i][j]);
    }
    EACH(i, rows) EACH(j, vectors) {
        double *c = job->c + (first + i) * job->c_stride + j * DOUBLES;
        vd_store(c, vd_fma(job->factor, sums[i][j], vd_load(c)));
    }
}

SIMD_INLINE void strip(tile_job job, size_t rows, const int vectors) {
    size_t i = 0;
    for (; i + TILE_ROWS <= rows; i += TILE_ROWS)
        tile(&job, i, TILE_ROWS, vectors);
    for (; i + 2 <= rows; i += 2)
        tile(&job, i, 2, vectors);
    if (i < rows)
        tile(&job, i, 1, vectors);
}

static void multiply_block(tile_job job, size_t rows, size_t columns) {
    for (size_t left = columns / DOUBLES, vectors; left > 0; left -= vectors) {
        if (rows == 1 && left >= MOST_VECTORS)
            tile(&job, 0, 1, (int)(vectors = MOST_VECTORS));
        else if (left >= 3 && left != 4)
            strip(job, rows, (int)(vectors = 3));
        else if (left >= 2)
            strip(job, rows, (int)(vectors = 2));
        else
            strip(job, rows, (int)(vectors = 1));
        job.b += vectors * DOUBLES;
        job.c += vectors * DOUBLES;
    }
}

static void multiply(dense_shape shape, double factor, dense_view a, const double *b,
                     size_t b_stride, double *c, size_t c_stride) {
    /* A strip of b stays in the first cache, and a block of a in the second. */
    enum { BLOCK_ROWS = 192, BLOCK_DEPTH = 96 };
    size_t step = shape.columns <= 16 && a.across == 1 ? 4 * BLOCK_DEPTH : BLOCK_DEPTH;
    for (size_t k = 0; k < shape.depth; k += step)
        for (size_t i = 0; i < shape.rows; i += BLOCK_ROWS) {
            dense_view part = {a.at + i * a.down + k * a.across, a.down, a.across};
            tile_job job = {MIN(step, shape.depth - k), factor,   part,    b + k * b_stride,
                            c + i * c_stride,           b_stride, c_stride};
            multiply_block(job, MIN((size_t)BLOCK_ROWS, shape.rows - i), shape.columns);
        }
}

static void scale(double *row, size_t columns, double factor) {
    for (size_t j = 0; j < columns; j += DOUBLES)
        vd_store(row + j, vd_load(row + j) * factor);
}

static void add(double *row, const double *other, size_t columns) {
    for (size_t j = 0; j < columns; j += DOUBLES)
        vd_store(row + j, vd_load(row + j) + vd_load(other + j));
}

const dense_kernels SIMD_NAME(dense_kernels) = {multiply, scale, add};
