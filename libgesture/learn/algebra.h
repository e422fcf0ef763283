/* Dense algebra, through OpenBLAS. Matrices are stored row by row. */
#ifndef GESTURE_PRIVATE_ALGEBRA_H
#define GESTURE_PRIVATE_ALGEBRA_H

#include "common/pool.h"

/* `count` vectors of `width` floats, end to end. */
typedef struct vectors {
    const float *values;
    size_t count, width;
} vectors;

float squared_distance(const float *a, const float *b, size_t width);

void add_scaled(float *sum, const float *vector, float factor, size_t width);

/* Each vector's squared length, in new memory; NULL when that runs out. */
float *squared_lengths(vectors of);

/* Fills distances[a.count][b.count] with squared Euclidean distances, given b's squared lengths.
 * They come from dot products, so they err by about 1e-6 of those. workers may be NULL. */
void squared_distances(vectors a, vectors b, const float *b_lengths, pool *workers,
                       float *distances);

/* Fills products[count][count] with the dot products of all pairs. */
void dot_products(vectors of, float *products);

/* Solves matrix * x = b for `count` right-hand sides, stored one after another, in place. Only the
 * lower triangle is read, and it is destroyed. False unless the matrix is positive definite. */
bool solve_positive(double *matrix, size_t size, double *sides, size_t count);

enum { SMALL_MATRIX_SIZE = 32 };

/* Replaces a symmetric matrix of up to SMALL_MATRIX_SIZE by its eigenvectors, one to a row, for
 * rising eigenvalues. It does not allocate. */
bool small_eigenvectors(float *matrix, size_t size, float *eigenvalues);

/* Fills eigenvectors[count][size] for the largest eigenvalues of a symmetric matrix, which is
 * destroyed. */
airbend_status leading_eigenvectors(float *matrix, size_t size, size_t count, float *eigenvectors,
                                    airbend_error *error);

/* The value that this share of the values lies below. It sorts them; there must be one. */
float quantile(float *values, size_t count, double share);

/* The first of the largest. */
size_t index_of_largest(const float *values, size_t count);

/* 0, 1, 2 and so on, in new memory; NULL when that runs out. */
size_t *count_up(size_t count);

#endif
