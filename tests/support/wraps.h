#ifndef TESTS_SUPPORT_WRAPS_H
#define TESTS_SUPPORT_WRAPS_H

#include <stdbool.h>

/* Asked before each allocation. Whatever links wraps.c defines it. */
bool allocation_allowed(void);

#endif
