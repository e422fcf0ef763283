#include "common/memory.h"

#include <string.h>

enum { ALIGNMENT = 64 };

static bool total_size(size_t count, size_t size, size_t *bytes) {
    return !__builtin_mul_overflow(count, size, bytes) && *bytes < (size_t)PTRDIFF_MAX - ALIGNMENT;
}

void *alloc_array(size_t count, size_t size) {
    size_t bytes;
    return total_size(count, size, &bytes) ? calloc(MAX(bytes, 1), 1) : NULL;
}

void *alloc_aligned(size_t count, size_t size) {
    size_t bytes;
    if (!total_size(count, size, &bytes))
        return NULL;
    bytes = round_up(MAX(bytes, 1), ALIGNMENT);
    void *block = aligned_alloc(ALIGNMENT, bytes);
    return block ? memset(block, 0, bytes) : NULL;
}

void *copy_array(const void *items, size_t count, size_t size) {
    size_t bytes;
    if (!total_size(count, size, &bytes))
        return NULL;
    void *copy = malloc(MAX(bytes, 1));
    return copy && bytes ? memcpy(copy, items, bytes) : copy;
}

char *copy_text(const char *text) {
    return copy_array(text, strlen(text) + 1, 1);
}

bool reserve_items(void *items_address, size_t *capacity, size_t needed, size_t size) {
    if (needed <= *capacity)
        return true;
    size_t grown = MAX(needed, *capacity + *capacity / 2 + 8), bytes;
    if (!total_size(grown, size, &bytes))
        return false;
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = realloc(items, MAX(bytes, 1));
    if (!items)
        return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}
