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
/* What follows the last slash. */
const char *last_part(const char *path);

/* For hashes that tell whether inputs have changed. */
uint64_t mix(uint64_t hash, uint64_t value);
uint64_t mix_text(uint64_t hash, const char *text);

typedef struct name_list {
    char **names;
    size_t count;
} name_list;

/* All that is in a folder but "." and "..", in the order of their bytes. On failure it sets errno,
 * prints nothing and gives an empty list. */
bool list_folder(const char *path, name_list *list);
void name_list_free(name_list *list);

/* Splits an option's "KEY=VALUE". Returns the value, or NULL if it is not of that form. */
enum { KEY_SIZE = 256 };
const char *split_assignment(const char *assignment, char key[KEY_SIZE]);

#endif
