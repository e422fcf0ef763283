#include "libgesture/spot/order.h"

#include "common/memory.h"

#include <string.h>

static int compare_floats(const void *a, const void *b) {
    float first = *(const float *)a, second = *(const float *)b;
    return (first > second) - (first < second);
}

float quantile(float *values, size_t count, float fraction) {
    qsort(values, count, sizeof *values, compare_floats);
    double position = fraction * (double)(count - 1);
    size_t below = (size_t)position, above = MIN(below + 1, count - 1);
    return values[below] + (values[above] - values[below]) * (float)(position - (double)below);
}

size_t *shuffled_indices(size_t count, rng *random) {
    size_t *indices = alloc_array(count, sizeof *indices);
    for (size_t i = 0; indices && i < count; i++) {
        size_t other = rng_below(random, i + 1);
        indices[i] = indices[other];
        indices[other] = i;
    }
    return indices;
}

/* A counting sort by each index's turn within its group. */
bool take_turns(size_t *indices, size_t count, const size_t *group_of_index, size_t group_count) {
    size_t *memory = alloc_array(3 * count + 1 + group_count, sizeof *memory);
    if (!memory)
        return false;
    size_t *turns = memory, *sorted = turns + count, *turn_starts = sorted + count;
    size_t *seen = turn_starts + count + 1;
    for (size_t i = 0; i < count; i++) {
        turns[i] = seen[group_of_index[indices[i]]]++;
        turn_starts[turns[i] + 1]++;
    }
    for (size_t turn = 0; turn < count; turn++)
        turn_starts[turn + 1] += turn_starts[turn];
    for (size_t i = 0; i < count; i++)
        sorted[turn_starts[turns[i]]++] = indices[i];
    memcpy(indices, sorted, count * sizeof *indices);
    free(memory);
    return true;
}
