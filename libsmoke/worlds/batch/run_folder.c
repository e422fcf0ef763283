#include "libsmoke/worlds/batch/run_folder.h"

#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/lock.h"
#include "common/text/write.h"
#include "libsmoke/shot/shot.h"
#include "libsmoke/shot/stream_cache.h"
#include "libsmoke/worlds/batch/layout.h"
#include "libsmoke/worlds/batch/run_files.h"

#include <errno.h>
#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

/* An empty file of this name, the inputs' hash and the kinds of output says whose a partial folder
 * is. */
#define STAMP "inputs-"
#define ANY_HASH "????????????????"
#define CHECKPOINT "checkpoint"
#define LOCK_RETRY_SECONDS 0.02
enum { MOST_SUMMARY_SAMPLES = 1000 };

/* ---- What is there ---- */

airbend_status run_get_state(const run_inputs *run, run_state *state, airbend_error *error) {
    path_text path;
    smoke_summary *summary;
    *state = RUN_ABSENT;
    if (!file_exists(path_in(path, run->folder, RUN_SUMMARY, "")))
        return AIRBEND_OK;
    if (smoke_summary_load(path, &summary, NULL) == AIRBEND_ENOMEM)
        return fail_memory(error);
    const char *hash = summary ? smoke_summary_note(summary, INPUTS_NOTE) : NULL;
    *state = !hash || strcmp(hash, run->hash) != 0 ? RUN_OTHER_INPUTS
             : run_files_are_complete(run)         ? RUN_FINISHED
                                                   : RUN_LACKING;
    smoke_summary_free(summary);
    char theirs[IDENTITY_TEXT_SIZE] = "", ours[IDENTITY_TEXT_SIZE];
    if (*state == RUN_LACKING)
        TRY(run_files_engine(run->folder, theirs, error));
    if (*theirs && strcmp(theirs, engine_name(ours)) != 0)
        *state = RUN_OTHER_ENGINE;
    return AIRBEND_OK;
}

static airbend_status check_force(const run_inputs *run, run_state state, airbend_error *error) {
    char theirs[IDENTITY_TEXT_SIZE], ours[IDENTITY_TEXT_SIZE];
    if (state < RUN_OTHER_ENGINE || run->batch->options.force)
        return AIRBEND_OK;
    if (state == RUN_OTHER_INPUTS)
        return fail(error, AIRBEND_EIO,
                    "%s is a finished run from another timeline, scene or options; choose another "
                    "folder with -o, or replace such runs with --force",
                    run->folder);
    TRY(run_files_engine(run->folder, theirs, error));
    return fail(error, AIRBEND_EIO,
                "%s was made with %s, and files made with %s would not match it; choose that CPU "
                "path with AIRBEND_CPU, or replace such runs with --force",
                run->folder, theirs, engine_name(ours));
}

static clearing clearing_for(run_state state) {
    return state == RUN_LACKING ? CLEAR_OTHERS : CLEAR_FINISHED;
}

airbend_status run_may_make(const run_inputs *run, run_state state, airbend_error *error) {
    TRY(run_files_may_clear(run->batch, run->partial, CLEAR_PARTIAL, error));
    TRY(run_files_may_clear(run->batch, run->folder, clearing_for(state), error));
    return check_force(run, state, error);
}

void run_log_outcome(const char *folder, const char *name, const char *failure) {
    path_text path;
    output *log;
    path_in(path, folder, name, RUN_LOG_SUFFIX);
    if (file_has_mark(path, RUN_LOG_MARK))
        unlink(path);
    if (failure && !file_exists(path) && folder_create(folder, NULL) == AIRBEND_OK &&
        output_open(path, &log, NULL) == AIRBEND_OK) {
        output_format(log, RUN_LOG_MARK "%s\n", failure);
        output_commit(log, NULL);
    }
}

void run_remove_stale_lock(const char *folder, const char *name) {
    path_text path;
    file_lock lock = {0};
    snprintf(path, sizeof path, "%s/.%s" RUN_PARTIAL_SUFFIX ".lock", folder, name);
    if (file_exists(path))
        file_lock_take(&lock, path_in(path, folder, name, RUN_PARTIAL_SUFFIX), false);
    file_lock_release(&lock);
}

/* ---- The partial folder ---- */

/* What only an unfinished run has: what a kill leaves, and after that what it resumes from. */
static const char *const working_files[] = {".airbend-[0-9]*.tmp",
                                            ".*smoke_*.lock",
                                            "." CHECKPOINT ".lock",
                                            ".files",
                                            STAMP ANY_HASH "-[0-9]",
                                            STAMP ANY_HASH "-[1-9][0-9]",
                                            STAMP ANY_HASH "-[1-5][0-9][0-9]",
                                            CHECKPOINT,
                                            CHECKPOINT STREAM_CACHE_SUFFIX,
                                            ".smoke_*.log"};
enum { LEFT_BY_A_KILL = 4 /* the first so many */ };

static airbend_status remove_working_files(const char *partial, size_t kinds,
                                           airbend_error *error) {
    path_text path;
    folder_listing all;
    airbend_status status = folder_list_all(partial, &all, error);
    for (size_t kind = 0; kind < kinds; kind++)
        for (size_t i = 0; i < all.count; i++)
            if (fnmatch(working_files[kind], all.names[i], 0) == 0)
                unlink(path_in(path, partial, all.names[i], ""));
    folder_listing_free(&all);
    return status;
}

static airbend_status prepare(const run_inputs *run, airbend_error *error) {
    path_text path;
    char stamp[64];
    snprintf(stamp, sizeof stamp, STAMP "%s-%u", run->hash, (unsigned)run->batch->options.writes);
    if (file_exists(path_in(path, run->partial, stamp, "")))
        return remove_working_files(run->partial, LEFT_BY_A_KILL, error);
    TRY(folder_create(run->partial, error));
    TRY(remove_working_files(run->partial, COUNT_OF(working_files), error));
    TRY(run_files_clear(run->batch, run->partial, CLEAR_PARTIAL, error));
    TRY(smoke_scene_write(run->scene, path_in(path, run->partial, RUN_SCENE, ""), error));
    TRY(smoke_timeline_write(run->timeline, path_in(path, run->partial, RUN_TIMELINE, ""), error));
    TRY(smoke_summary_save(run->summary, path_in(path, run->partial, RUN_SUMMARY, ""), error));
    int code = file_append(path_in(path, run->partial, stamp, ""), "", 0);
    return code == 0 ? AIRBEND_OK : fail_system(error, path, "write", code);
}

/* ---- The run as a shot ---- */

typedef struct run_shot {
    const run_inputs *run;
    smoke_summary *summary; /* with the samples up to the checkpoint, if it resumes */
    path_text summary_path, outputs[WRITE_KINDS], stats, preview, checkpoint;
} run_shot;

static airbend_status record_sample(void *context, smoke_simulation *simulation, int64_t index,
                                    airbend_error *error) {
    run_shot *self = context;
    int64_t stride = (self->run->info.frames + MOST_SUMMARY_SAMPLES - 1) / MOST_SUMMARY_SAMPLES;
    if ((index + 1) % stride != 0)
        return AIRBEND_OK;
    smoke_simulation_info now;
    smoke_simulation_get_info(simulation, &now, sizeof now);
    return smoke_summary_record(self->summary, smoke_simulation_solver(simulation), now.time,
                                error);
}

static airbend_status save_summary(void *context, airbend_error *error) {
    const run_shot *self = context;
    return smoke_summary_save(self->summary, self->summary_path, error);
}

static airbend_status simulate(const run_inputs *run, bool is_v1, const airbend_threads *threads,
                               airbend_error *error) {
    const smoke_batch *batch = run->batch;
    const char *partial = run->partial, *outputs[WRITE_KINDS];
    run_shot *self = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    self->run = run;
    shot_job job = {
        .options = {.checkpoint_seconds = batch->options.checkpoint_seconds,
                    .threads = *threads,
                    .outputs = outputs,
                    .stats = batch->stats ? path_in(self->stats, partial, batch->stats, "") : NULL,
                    .checkpoint = path_in(self->checkpoint, partial, CHECKPOINT, ""),
                    .resume = 1},
        .host = batch->host,
        .scene = run->scene,
        .timeline = run->timeline,
        .is_batch_run = true,
        .is_v1 = is_v1,
        .preview = batch->host.open_movie ? path_in(self->preview, partial, RUN_PREVIEW, "") : NULL,
        .observe = record_sample,
        .save_observed = save_summary,
        .observer = self};
    for (int kind = 0; kind < WRITE_KINDS; kind++)
        if (batch->options.writes >> kind & 1)
            outputs[job.options.output_count++] =
                path_in(self->outputs[kind], partial, written_names[kind], "");
    airbend_status status = smoke_summary_load(
        path_in(self->summary_path, partial, RUN_SUMMARY, ""), &self->summary, error);
    if (status == AIRBEND_OK)
        status = shot_run(&job, error);
    smoke_summary_free(self->summary);
    free(self);
    return status;
}

static airbend_status make_locked(const run_inputs *run, const airbend_threads *threads,
                                  bool *is_refused, airbend_error *error) {
    run_state state;
    TRY(run_get_state(run, &state, error));
    if (state == RUN_FINISHED)
        return AIRBEND_OK;
    *is_refused = state >= RUN_OTHER_ENGINE && !run->batch->options.force;
    TRY(check_force(run, state, error));
    TRY(prepare(run, error));
    bool adds_to_v1 = state == RUN_LACKING && is_v1_run(run->folder);
    if (adds_to_v1)
        host_warn(&run->batch->host,
                  "it was made with Airbend 1.0, so its new files will differ slightly in detail");
    TRY(simulate(run, adds_to_v1 || is_v1_run(run->partial), threads, error));
    TRY(remove_working_files(run->partial, COUNT_OF(working_files), error));
    TRY(run_files_clear(run->batch, run->folder, clearing_for(state), error));
    return run_files_publish(run, error);
}

/* It tries again and again, so that the host can cancel the wait. */
static airbend_status wait_for_lock(const run_inputs *run, file_lock *lock, airbend_error *error) {
    const smoke_callbacks *host = &run->batch->host;
    int code = file_lock_take(lock, run->partial, false);
    if (code == EWOULDBLOCK)
        host_note(host, "waiting for another program to finish with %s", run->partial);
    for (; code == EWOULDBLOCK; code = file_lock_take(lock, run->partial, false)) {
        if (host->progress && host->progress(host->user, 0, (uint64_t)run->info.frames))
            return fail_canceled(error);
        clock_sleep(LOCK_RETRY_SECONDS);
    }
    return code == 0 ? AIRBEND_OK : fail_system(error, run->partial, "lock", code);
}

airbend_status run_make(const run_inputs *run, const airbend_threads *threads, bool *is_refused,
                        airbend_error *error) {
    file_lock lock;
    TRY(smoke_scene_check(run->scene, run->timeline, NULL, NULL, error));
    TRY(folder_create(run->batch->folder, error));
    TRY(wait_for_lock(run, &lock, error));
    airbend_status status = make_locked(run, threads, is_refused, error);
    file_lock_release(&lock);
    return status;
}
