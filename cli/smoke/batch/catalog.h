/* The finished runs in a batch's folder. Calls that return false have printed why. */
#ifndef CLI_SMOKE_BATCH_CATALOG_H
#define CLI_SMOKE_BATCH_CATALOG_H

#include "cli/smoke/common.h"

#include <smoke/smoke.h>

#include <stdio.h>

typedef struct catalog {
    const char *folder;
    name_list runs; /* in order of name */
    smoke_summary **summaries;
    const char **notes; /* the names of all their notes, each once */
    size_t note_count;
} catalog;

/* A damaged summary gets a warning, and is left out. Release it even on failure. */
bool catalog_load(catalog *self, const char *folder);
void catalog_release(catalog *self);

enum { METRIC_COUNT = 3 };
/* Those that need no region, in the order of smoke_metric. */
extern const char *const metric_names[METRIC_COUNT];

/* A row for each match. `score` names a column for the matches' values; it may be NULL. */
void catalog_put_csv(const catalog *self, FILE *stream, const smoke_match *matches, size_t count,
                     const char *score);

/* Writes runs.csv, and with `with_page` index.html, so that when shards do it at once the last to
 * finish leaves the whole list. */
bool catalog_publish(const char *folder, bool with_page);

#endif
