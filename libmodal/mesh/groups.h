/* Disjoint sets of indices, each known by its lowest member. */
#ifndef LIBMODAL_MESH_GROUPS_H
#define LIBMODAL_MESH_GROUPS_H

#include "common/memory.h"

/* Each index alone, or NULL if memory runs out. */
static inline uint32_t *groups_make(size_t count) {
    uint32_t *groups = alloc_array(count, sizeof *groups);
    for (size_t i = 0; groups && i < count; i++)
        groups[i] = (uint32_t)i;
    return groups;
}

static inline uint32_t groups_find(uint32_t *groups, uint32_t index) {
    while (groups[index] != index)
        index = groups[index] = groups[groups[index]];
    return index;
}

static inline void groups_join(uint32_t *groups, uint32_t a, uint32_t b) {
    a = groups_find(groups, a);
    b = groups_find(groups, b);
    groups[MAX(a, b)] = MIN(a, b);
}

/* Replaces each entry with its set's number, from 0, and returns how many sets there are. */
static inline uint32_t groups_number(uint32_t *groups, size_t count) {
    uint32_t found = 0;
    for (size_t i = 0; i < count; i++)
        groups[i] = groups[i] == i ? found++ : groups[groups[i]];
    return found;
}

/* For sorting things by a key, and then by their index. */
typedef struct keyed {
    uint64_t key;
    uint32_t index;
} keyed;

static inline int keyed_order(const void *first, const void *second) {
    const keyed *a = first, *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->index > b->index) - (a->index < b->index);
}

static inline void keyed_sort(keyed *items, size_t count) {
    if (count > 1)
        qsort(items, count, sizeof *items, keyed_order);
}

/* The same from either end. */
static inline uint64_t edge_key(uint32_t a, uint32_t b) {
    return (uint64_t)MIN(a, b) << 32 | MAX(a, b);
}

#endif
