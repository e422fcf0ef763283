/* What a query asks, for a catalog to keep. */
#ifndef LIBSMOKE_WORLDS_QUERY_H
#define LIBSMOKE_WORLDS_QUERY_H

#include <smoke/worlds.h>

typedef struct query_condition {
    smoke_region region;
    bool must_reach;
} query_condition;

typedef struct query_terms {
    query_condition *conditions;
    size_t count;

    bool is_ranked, is_reversed;
    smoke_metric metric;
    smoke_region ranked_region;
} query_terms;

const query_terms *query_get_terms(const smoke_query *query);

#endif
