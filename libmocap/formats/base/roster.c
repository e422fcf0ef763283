#include "libmocap/formats/base/roster.h"

#include "common/memory.h"

#include <string.h>

static uint64_t key_of(const char *name, size_t length) {
    uint64_t key = EMPTY_KEY;
    for (size_t i = 0; i < length; i++)
        key = key_append(key, name[i]);
    return key;
}

int32_t roster_find(const roster *self, const char *name, size_t length) {
    int32_t found = key_index_find(&self->keys, key_of(name, length));
    while (found != NO_MATCH &&
           (strncmp(self->names[found], name, length) != 0 || self->names[found][length]))
        found = key_index_next(&self->keys, found);
    return found;
}

airbend_status roster_add(roster *self, const char *name, size_t length, size_t *number,
                          airbend_error *error) {
    int32_t found = roster_find(self, name, length);
    *number = found == NO_MATCH ? self->count : (size_t)found;
    if (found != NO_MATCH)
        return AIRBEND_OK;
    char *copy = strndup(name, length);
    if (!copy || !RESERVE(self->names, self->capacity, self->count + 1) ||
        !key_index_add(&self->keys, key_of(name, length))) {
        free(copy);
        return fail_memory(error);
    }
    self->names[self->count++] = copy;
    return AIRBEND_OK;
}

void roster_free(roster *self) {
    for (size_t i = 0; i < self->count; i++)
        free(self->names[i]);
    free(self->names);
    key_index_free(&self->keys);
    *self = (roster){0};
}
