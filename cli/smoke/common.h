/* Small things that all of this program's files use. */
#ifndef CLI_SMOKE_COMMON_H
#define CLI_SMOKE_COMMON_H

#include "cli/support/message.h"

#include <stdlib.h>
#include <string.h>

/* Prints the error unless the status is OK. */
static inline bool succeeded(airbend_status status, const airbend_error *error) {
    if (status != AIRBEND_OK)
        cli_note("%s", error->message);
    return status == AIRBEND_OK;
}

/* These two print a message and return NULL when memory runs out. */
void *new_array(size_t count, size_t size);
char *new_text(const char *format, ...) __attribute__((format(printf, 1, 2)));

bool file_exists(const char *path);

#endif
