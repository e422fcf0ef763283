/* Approximating a vector by a few of many others, with positive weights. */
#ifndef LIBMODAL_REDUCE_GREEDY_H
#define LIBMODAL_REDUCE_GREEDY_H

#include "libmodal/algebra/dense.h"
#include "libmodal/solve/progress.h"

typedef struct greedy_fit {
    size_t *chosen; /* rows of the candidates */
    double *weights;
    size_t count;
} greedy_fit;

/* Adds the candidates that best match what is missing, until that is `tolerance` of the target or
 * `most` are in use. Candidates are rows of unit length. The fit's arrays have room for `most`. */
airbend_status greedy_choose(pool *threads, matrix candidates, const double *target,
                             double tolerance, size_t most, greedy_fit *fit, progress_span progress,
                             airbend_error *error);

#endif
