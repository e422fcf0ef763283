#include "libgesture/dtw/order.h"

#include "common/error.h"
#include "common/memory.h"

typedef struct ranked {
    size_t length, index;
} ranked;

static int compare_ranked(const void *left, const void *right) {
    const ranked *a = left, *b = right;
    if (a->length != b->length)
        return a->length < b->length ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

airbend_status order_by_length(size_t *lengths, size_t count, airbend_error *error) {
    ranked *ranks = alloc_array(count, sizeof *ranks);
    if (!ranks)
        return fail_memory(error);
    for (size_t i = 0; i < count; i++)
        ranks[i] = (ranked){lengths[i], i};
    qsort(ranks, count, sizeof *ranks, compare_ranked);
    for (size_t i = 0; i < count; i++)
        lengths[i] = ranks[i].index;
    free(ranks);
    return AIRBEND_OK;
}
