#ifndef GESTURE_DTW_ORDER_H
#define GESTURE_DTW_ORDER_H

#include <airbend/base.h>

/* Replaces lengths by their indices, shortest first and otherwise in order. A vector of sequences
 * takes as long as its longest, so like lengths should share one. */
airbend_status order_by_length(size_t *lengths, size_t count, airbend_error *error);

#endif
