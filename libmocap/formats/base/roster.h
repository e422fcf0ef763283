/* Names, numbered as they first appear: of people, hands or points. */
#ifndef MOCAP_FORMATS_BASE_ROSTER_H
#define MOCAP_FORMATS_BASE_ROSTER_H

#include "common/error.h"
#include "libmocap/clip/key_index.h"

/* Starts zeroed. */
typedef struct roster {
    char **names;
    size_t count, capacity;
    key_index keys;
} roster;

/* The number of the name, which is added if it is new. It need not be terminated. */
airbend_status roster_add(roster *self, const char *name, size_t length, size_t *number,
                          airbend_error *error);
/* The same without adding: NO_MATCH if it is new. */
int32_t roster_find(const roster *self, const char *name, size_t length);
void roster_free(roster *self);

#endif
