/* Modal derivatives: how the shape of one mode changes as another grows. */
#ifndef LIBMODAL_REDUCE_DERIVATIVES_H
#define LIBMODAL_REDUCE_DERIVATIVES_H

#include "libmodal/reduce/samples.h"
#include "libmodal/solve/factor.h"

/* Both results start zeroed, with a column for each pair of modes: the forces that the pair leaves
 * unbalanced, and the displacement that balances them. False if memory runs out. */
bool derivatives_find(const sparse_factor *factor, const sample_set *sets, matrix modes,
                      matrix loads, matrix derivatives);

#endif
