/* Comparing one take with many, in parallel. */
#ifndef GESTURE_WEB_WEAVE_H
#define GESTURE_WEB_WEAVE_H

#include "libgesture/web/patch.h"
#include "libgesture/web/take.h"

typedef struct loom loom;

/* The takes are borrowed. No span given to loom_weave may be longer than `longest` frames. */
airbend_status loom_create(const web_take *takes, size_t take_count, size_t point_count,
                           size_t longest, const airbend_threads *threads, loom **out,
                           airbend_error *error);
void loom_free(loom *self);

typedef struct take_span {
    const web_take *take;
    uint32_t number; /* what patches call it; past the loom's takes for one from outside */
    size_t first, count;
} take_span;

/* Appends the patches between the span, as side 1, and each take up to its own. On failure it
 * appends none. */
airbend_status loom_weave(loom *self, take_span span, patch_list *patches, airbend_error *error);

#endif
