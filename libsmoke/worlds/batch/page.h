/* One HTML file for choosing among runs. page/ has its frame, and each run goes in as an element
 * with its summary and preview. */
#ifndef LIBSMOKE_WORLDS_BATCH_PAGE_H
#define LIBSMOKE_WORLDS_BATCH_PAGE_H

#include "common/io/output.h"
#include "libsmoke/worlds/batch/catalog.h"

#define PAGE_MARK "<title>Smoke runs</title>"

/* Shows the first `count` selected runs. Its commands name runs within `folder`, or for "" are for
 * use from the batch's own folder. */
airbend_status page_put(output *to, const smoke_catalog *catalog, size_t count, const char *folder,
                        airbend_error *error);

#endif
