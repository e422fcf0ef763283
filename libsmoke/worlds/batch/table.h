/* A catalog's runs as CSV. */
#ifndef LIBSMOKE_WORLDS_BATCH_TABLE_H
#define LIBSMOKE_WORLDS_BATCH_TABLE_H

#include "common/io/output.h"
#include "libsmoke/worlds/batch/catalog.h"

#define METRIC_COLUMNS ",seconds,mass,height,swirl"

/* Lists the first `count` selected runs. */
airbend_status table_put(output *to, const smoke_catalog *catalog, size_t count,
                         airbend_error *error);

#endif
