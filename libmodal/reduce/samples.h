/* A few points in each piece's material, with positive weights, for integrands that the moments
 * cannot give. A point in the empty part of a cell would not do: the fields mean nothing there. */
#ifndef LIBMODAL_REDUCE_SAMPLES_H
#define LIBMODAL_REDUCE_SAMPLES_H

#include "libmodal/cells/cells.h"

/* They integrate every polynomial of this degree in all, of which there are so many. */
enum {
    SAMPLE_DEGREE = 6,
    MOST_SAMPLES = (SAMPLE_DEGREE + 1) * (SAMPLE_DEGREE + 2) * (SAMPLE_DEGREE + 3) / 6
};

typedef struct sample_set {
    piece_sample at[MOST_SAMPLES];
    size_t count;
} sample_set;

/* A set for each moving piece, or NULL if memory runs out. */
sample_set *samples_choose(const cell_set *cells, const solid *of, pool *threads);

#endif
