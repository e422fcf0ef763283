#include "libgesture/input/names.h"

#include "common/memory.h"

#include <string.h>

size_t names_find(const names *self, const char *name) {
    for (size_t i = self->count; i-- > 0;)
        if (strcmp(self->items[i], name) == 0)
            return i;
    return SIZE_MAX;
}

bool names_add(names *self, const char *name, size_t *number) {
    *number = names_find(self, name);
    if (*number != SIZE_MAX)
        return true;
    if (!RESERVE(self->items, self->capacity, self->count + 1))
        return false;
    self->items[self->count] = copy_text(name);
    if (!self->items[self->count])
        return false;
    *number = self->count++;
    return true;
}

void names_release(names *self) {
    for (size_t i = 0; i < self->count; i++)
        free(self->items[i]);
    free(self->items);
    *self = (names){0};
}
