/* Inside a bank, for the code that walks it a block at a time. */
#ifndef GESTURE_DTW_BANK_H
#define GESTURE_DTW_BANK_H

#include "libgesture/dtw/kernels.h"

struct dtw_bank {
    dtw_metric metric;
    const dtw_kernels *kernels;
    size_t count, longest;
    size_t *order; /* the caller's index of each packed sequence; they are packed shortest first */
    dtw_block *blocks;
    size_t block_count;
    float *values; /* of all blocks */
};

#endif
