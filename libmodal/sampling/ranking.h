/* Picking the least of many, in linear time and without allocating. */
#ifndef LIBMODAL_SAMPLING_RANKING_H
#define LIBMODAL_SAMPLING_RANKING_H

#include <stddef.h>
#include <stdint.h>

typedef struct ranked {
    float key;
    uint32_t index;
} ranked;

/* Moves the `wanted` items with the least keys to the front, in no order. */
void rank_least(ranked *items, size_t count, size_t wanted);

#endif
