/* Allocation with overflow checks. Everything is released with free(). */
#ifndef COMMON_MEMORY_H
#define COMMON_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define SWAP(type, a, b)  \
    do {                  \
        type held_ = (a); \
        (a) = (b);        \
        (b) = held_;      \
    } while (0)

/* Zeroed. NULL only on failure, even for a count of 0. */
void *alloc_array(size_t count, size_t size);
/* The same, aligned and padded to 64 bytes for vector loads. */
void *alloc_aligned(size_t count, size_t size);
void *copy_array(const void *items, size_t count, size_t size);
char *copy_text(const char *text);

/* Makes room for `needed` items in a growing array; on failure the array is untouched.
 * `if (!RESERVE(list->items, list->capacity, list->count + 1)) return fail_memory(error);` */
#define RESERVE(items, capacity, needed) \
    reserve_items(&(items), &(capacity), needed, sizeof *(items))
bool reserve_items(void *items_address, size_t *capacity, size_t needed, size_t size);

static inline size_t round_up(size_t value, size_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

#endif
