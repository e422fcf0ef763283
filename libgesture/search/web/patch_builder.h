/* Comparing one take with many, in parallel. */
#ifndef GESTURE_SEARCH_WEB_PATCH_BUILDER_H
#define GESTURE_SEARCH_WEB_PATCH_BUILDER_H

#include "libgesture/search/web/patch.h"
#include "libgesture/search/web/take.h"

typedef struct patch_builder patch_builder;

/* The takes are borrowed. No span may be longer than `longest` frames. */
airbend_status patch_builder_create(const web_take *takes, size_t take_count, size_t point_count,
                                    size_t longest, const airbend_threads *threads,
                                    patch_builder **out, airbend_error *error);
void patch_builder_free(patch_builder *self);

typedef struct take_span {
    const web_take *take;
    uint32_t number; /* what patches call it; past the builder's takes for one from outside */
    size_t first, count;
} take_span;

/* Appends the patches between the span, as side 1, and each take up to its own. On failure it
 * appends none. */
airbend_status patch_builder_run(patch_builder *self, take_span span, patch_list *patches,
                                 airbend_error *error);

#endif
