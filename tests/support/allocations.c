/* Counts and fails allocations. */
#include "tests/support/testing.h"
#include "tests/support/wraps.h"

#include <errno.h>
#include <stdatomic.h>

static atomic_size_t count_so_far, doomed = SIZE_MAX;

size_t allocation_count(void) {
    return count_so_far;
}

void fail_allocation(long countdown) {
    doomed = countdown < 0 ? SIZE_MAX : count_so_far + (size_t)countdown;
}

bool allocation_allowed(void) {
    if (count_so_far++ != doomed)
        return true;
    errno = ENOMEM;
    return false;
}
