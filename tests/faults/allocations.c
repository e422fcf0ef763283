/* Linked into copies of the programs, to fail one allocation. Allocations are told apart by the
 * calls that lead to them, so a loop counts once. AIRBEND_FAIL_SITE=N fails the first one from the
 * Nth such place; without it, the number of places is printed at the end. Use one thread. */
#include "tests/support/wraps.h"

#include <errno.h>
#include <execinfo.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

char *__real_strdup(const char *text);
char *__wrap_strdup(const char *text);

enum { DEPTH = 6, MOST_SITES = 1 << 14 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uintptr_t sites[MOST_SITES];
static long site_count;

__attribute__((destructor)) static void print_site_count(void) {
    if (!getenv("AIRBEND_FAIL_SITE"))
        fprintf(stderr, "allocation sites: %ld\n", site_count);
}

bool allocation_allowed(void) {
    void *calls[DEPTH];
    uintptr_t site = 0;
    for (int depth = backtrace(calls, DEPTH); depth-- > 0;)
        site = site * 1000003 + (uintptr_t)calls[depth];
    pthread_mutex_lock(&lock);
    long index = 0;
    while (index < site_count && sites[index] != site)
        index++;
    bool is_new = index == site_count && index < MOST_SITES;
    if (is_new)
        sites[site_count++] = site;
    pthread_mutex_unlock(&lock);
    const char *doomed = getenv("AIRBEND_FAIL_SITE");
    if (!is_new || !doomed || strtol(doomed, NULL, 10) != index)
        return true;
    errno = ENOMEM;
    return false;
}

char *__wrap_strdup(const char *text) {
    return allocation_allowed() ? __real_strdup(text) : NULL;
}
