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

/* Floats in a query of that many dot frames. */
static inline size_t dtw_query_size(const dtw_bank *bank, size_t frame_count) {
    return frame_count * (bank->metric.width + 1);
}

void dtw_prepare_query(const dtw_bank *bank, dtw_sequence query, float *dot_frames);

/* Bytes of scratch for block_distances: a multiple of 64. */
size_t dtw_block_scratch_size(const dtw_bank *bank, size_t query_frame_count);

#endif
