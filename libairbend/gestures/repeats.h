/* Keeps a warning that every file earns from being given for each of them. */
#ifndef LIBAIRBEND_GESTURES_REPEATS_H
#define LIBAIRBEND_GESTURES_REPEATS_H

#include "common/error.h"

#include <mocap/file.h>

enum { REPEAT_KINDS = 16, REPEAT_TEXT_SIZE = 64 };

typedef struct repeated_warning {
    uint64_t hash;
    size_t repeats;
    char opening[REPEAT_TEXT_SIZE]; /* its first words */
} repeated_warning;

typedef struct repeat_filter {
    warning_sink sink;
    void (*opening)(void *user, const char *path);
    repeated_warning kinds[REPEAT_KINDS];
    size_t count;
} repeat_filter;

/* Stands between `read` and its callbacks, so it must not move while `read` is in use. */
void repeat_filter_start(repeat_filter *self, mocap_read_options *read);
/* Says how often each warning was held back. */
void repeat_filter_finish(const repeat_filter *self);

#endif
