/* Counts and fails allocations. The linker's --wrap sends our calls here. */
#include "tests/support/testing.h"

#include <errno.h>
#include <stdatomic.h>

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);
void *__wrap_malloc(size_t size);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *block, size_t size);
void *__wrap_aligned_alloc(size_t alignment, size_t size);

static atomic_size_t count_so_far, doomed = SIZE_MAX;

size_t allocation_count(void) {
    return count_so_far;
}

void fail_allocation(long countdown) {
    doomed = countdown < 0 ? SIZE_MAX : count_so_far + (size_t)countdown;
}

static bool allowed(void) {
    if (count_so_far++ != doomed)
        return true;
    errno = ENOMEM;
    return false;
}

void *__wrap_malloc(size_t size) {
    return allowed() ? __real_malloc(size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    return allowed() ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *block, size_t size) {
    return allowed() ? __real_realloc(block, size) : NULL;
}

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    return allowed() ? __real_aligned_alloc(alignment, size) : NULL;
}
