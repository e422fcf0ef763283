/* Dense algebra. Matrices are stored row by row, and no result depends on the thread count. */
#ifndef GESTURE_LEARN_ALGEBRA_H
#define GESTURE_LEARN_ALGEBRA_H

#include "common/os/pool.h"

/* `count` vectors of `width` floats, end to end. */
typedef struct vectors {
    const float *values;
    size_t count, width;
} vectors;

float squared_distance(const float *a, const float *b, size_t width);

void add_scaled(float *restrict sum, const float *restrict vector, float factor, size_t width);

/* Each vector's dot product with one more, summed in double precision. */
void precise_dots(vectors of, const float *with, float *products);

/* Fills columns[of.width][of.count]. */
void transpose(vectors of, float *columns);

/* Each vector's squared length, in new memory; NULL when that runs out. */
float *squared_lengths(vectors of);

/* Fills distances[a.count][b.count] with squared Euclidean distances, given b's squared lengths.
 * They come from dot products, so they err by about 1e-6 of those. workers may be NULL. */
void squared_distances(vectors a, vectors b, const float *b_lengths, pool *workers,
                       float *distances);

/* Fills products[a.count][b.count]. workers may be NULL. */
void dot_products(vectors a, vectors b, pool *workers, float *products);

/* Adds the dot products of values[count][width] to the lower triangle of sums[count][count]. The
 * rest of it is spoilt. */
void add_double_products(const double *values, size_t count, size_t width, double *sums);

/* Solves matrix * x = b for `count` right-hand sides, stored one after another, in place. Only the
 * lower triangle counts, and all is destroyed. False unless the matrix is positive definite. */
bool solve_positive(double *matrix, size_t size, double *sides, size_t count);

/* Replaces a symmetric matrix, of which the lower triangle is read, by its eigenvectors, one to a
 * row, for rising eigenvalues. `work` has room for 2 * size. False if a value is not finite. */
bool find_eigenvectors(float *matrix, size_t size, float *eigenvalues, double *work);

/* Fills eigenvectors[count][size] for the largest eigenvalues of a symmetric matrix, which is
 * destroyed. */
airbend_status leading_eigenvectors(float *matrix, size_t size, size_t count, float *eigenvectors,
                                    airbend_error *error);

/* A score outside 0 to 1 is no chance, and stays as it is. */
static inline float multiply_odds(float chance, float factor) {
    return chance > 0 && chance < 1 ? factor * chance / (1 + (factor - 1) * chance) : chance;
}

/* The first of the largest. */
size_t index_of_largest(const float *values, size_t count);

/* 0, 1, 2 and so on, in new memory; NULL when that runs out. */
size_t *count_up(size_t count);

#endif
