/* Runs a batch's runs side by side, each in a process of its own, so that not even a crash in one
 * can stop the rest. */
#ifndef CLI_SMOKE_BATCH_WORKERS_H
#define CLI_SMOKE_BATCH_WORKERS_H

#include "cli/smoke/batch/plan.h"

typedef struct work_tally {
    int64_t made, failed;
} work_tally;

/* Reports each failure as it happens, and keeps its message in the batch's folder as NAME.log.
 * After Ctrl-C the runs under way save their checkpoints, and no more begin. */
work_tally workers_run(const plan *batch, const int64_t *runs, size_t count);

#endif
