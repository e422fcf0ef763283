/* Making one run's folder. It is NAME.partial until it is complete, and is then renamed, so being
 * killed at any moment leaves either a finished run or one that can be picked up. */
#ifndef CLI_SMOKE_BATCH_RUN_FOLDER_H
#define CLI_SMOKE_BATCH_RUN_FOLDER_H

#include "cli/smoke/batch/plan.h"

/* Whether its folder is there, from the same inputs, with all its files. */
bool run_is_finished(const plan *batch, const variation *run);
/* Whether its folder holds a run from other inputs. */
bool run_is_outdated(const plan *batch, const variation *run);

/* Keeps a failure's message beside the run's folder as NAME.log, or for NULL removes any there. */
void run_log_outcome(const plan *batch, int64_t number, const char *failure);
bool run_has_failed(const plan *batch, int64_t number);

/* Returns the exit status, having printed any message. */
int run_make(const plan *batch, int64_t number, size_t threads, airbend_progress_fn *progress,
             void *user);

#endif
