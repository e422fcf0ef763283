/* What is inside a batch. Its runs are numbered through each timeline's samples in turn. */
#ifndef LIBSMOKE_WORLDS_BATCH_BATCH_H
#define LIBSMOKE_WORLDS_BATCH_BATCH_H

#include "libsmoke/shot/job.h"

#include <smoke/batch.h>

typedef struct batch_timeline {
    const char *stem;         /* of its runs' names: unique, and safe in a path or a shell */
    char *label;              /* its own name */
    smoke_timeline *timeline; /* NULL if it could not be read */
    char *fault;              /* why not, or else NULL */
    smoke_scene *scene;       /* NULL for the batch's */
} batch_timeline;

struct smoke_batch {
    smoke_batch_options options;
    smoke_callbacks host;
    char *folder, *stats;
    smoke_scene *scene;

    batch_timeline *timelines;
    size_t timeline_count, timeline_capacity;
    void *stems; /* a tree of those that are taken */
    smoke_sampler *sampler;
    bool varies_gestures, varies_scene;

    /* When refining: the run that is kept until `moment` seconds. */
    smoke_summary *parent;
    char *parent_name;
    double moment;
    bool parent_is_v1; /* so each drawn scene gets release 1.0's defaults */

    /* Once it is planned. */
    int64_t samples;
    int64_t *pending; /* this shard's runs that are left to make, in order */
    size_t pending_count;
};

/* Takes the timeline, even on failure. Either it or `fault` is NULL. The runs are named after the
 * first `stem_length` bytes of `stem`. */
airbend_status batch_add(smoke_batch *self, const char *stem, size_t stem_length, const char *label,
                         smoke_timeline *timeline, const char *fault, airbend_error *error);

static inline int64_t batch_run_count(const smoke_batch *self) {
    return (int64_t)self->timeline_count * self->samples;
}

static inline const batch_timeline *batch_timeline_of(const smoke_batch *self, int64_t run) {
    return &self->timelines[run / self->samples];
}

const char *batch_run_name(const smoke_batch *self, int64_t run, char name[SMOKE_RUN_NAME_SIZE]);

#endif
