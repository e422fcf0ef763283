/* What is inside a catalog. */
#ifndef LIBSMOKE_WORLDS_BATCH_CATALOG_H
#define LIBSMOKE_WORLDS_BATCH_CATALOG_H

#include "common/os/path.h"
#include "libsmoke/worlds/query.h"

#include <smoke/batch.h>

struct smoke_catalog {
    char *folder;
    folder_listing runs; /* in order of name */
    folder_listing failed;
    smoke_summary **summaries;
    const char **notes; /* the names of all their notes, each once */
    size_t note_count, note_capacity;

    smoke_match *selected;
    size_t selected_count;
    query_terms search; /* that selected them; its conditions are NULL if memory ran out */
};

#endif
