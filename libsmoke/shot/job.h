/* All that describes a shot. smoke_shot_run, smoke_shot_replay and batches each fill one in. */
#ifndef LIBSMOKE_SHOT_JOB_H
#define LIBSMOKE_SHOT_JOB_H

#include "common/error.h"

#include <smoke/shot.h>
#include <smoke/simulation.h>

#define USUAL_CHECKPOINT_SECONDS 2.0

/* Whatever is NULL or zero is left out. */
typedef struct shot_job {
    smoke_shot_options options;
    smoke_callbacks host;
    const smoke_scene *scene;
    const smoke_timeline *timeline;

    const char *replayed;   /* a pattern of NPZ files to follow in place of solving */
    uint64_t replayed_hash; /* changes when those files do */
    double replayed_time;   /* of the first, or NaN */

    bool is_batch_run;   /* so the folder is its own, and the checkpoint goes at the end */
    bool is_v1;          /* a run that release 1.0 began, which keeps that one's defaults */
    const char *preview; /* a small movie */
    /* Called after each frame, and before each checkpoint and at the end. */
    airbend_status (*observe)(void *observer, smoke_simulation *simulation, int64_t index,
                              airbend_error *error);
    airbend_status (*save_observed)(void *observer, airbend_error *error);
    void *observer;
} shot_job;

#define host_warn(host, ...) \
    warn_at((warning_sink){(host)->warn, (host)->user}, NULL, 0, __VA_ARGS__)
#define host_note(host, ...) \
    warn_at((warning_sink){(host)->note, (host)->user}, NULL, 0, __VA_ARGS__)

static inline void host_opening(const smoke_callbacks *host, const char *path) {
    if (host->opening)
        host->opening(host->user, path);
}

static inline airbend_status host_replacing(const smoke_callbacks *host, const char *path,
                                            airbend_error *error) {
    return host->replacing ? host->replacing(host->user, path, error) : AIRBEND_OK;
}

#endif
