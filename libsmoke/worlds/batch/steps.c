/* A batch's three steps: plan what is left, make each run, and list the finished ones. */
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libsmoke/scene/scene.h"
#include "libsmoke/scene/timed_action.h"
#include "libsmoke/worlds/batch/layout.h"
#include "libsmoke/worlds/batch/lists.h"
#include "libsmoke/worlds/batch/run_folder.h"

#include <inttypes.h>
#include <math.h>

/* Sparse files grow with the share of the room that smoke fills. This is a few gestures' worth. */
#define USUAL_FILL 0.2
#define PREVIEW_AND_SUMMARY_BYTES 750e3
enum { USUAL_FUTURES = 16 };

/* ---- Planning ---- */

static airbend_status choose_samples(smoke_batch *batch, airbend_error *error) {
    uint64_t combinations = smoke_sampler_combinations(batch->sampler);
    if (!batch->options.samples && combinations > SMOKE_BATCH_MAX_SAMPLES)
        return fail(error, AIRBEND_ELIMIT, "the lists have too many combinations; give --samples");
    batch->samples = batch->options.samples ? batch->options.samples
                     : combinations > 1     ? (int64_t)combinations
                     : batch->parent        ? USUAL_FUTURES
                                            : 1;
    if (batch->varies_gestures || batch->varies_scene || (batch->samples == 1 && !batch->parent))
        return AIRBEND_OK;
    host_note(&batch->host, "with no --vary, these vary: timeline.time=-0.1:0.1 "
                            "timeline.strength=0.7:1.4 timeline.direction=0:25");
    TRY(smoke_batch_vary(batch, "timeline.time", "-0.1:0.1", error));
    TRY(smoke_batch_vary(batch, "timeline.strength", "0.7:1.4", error));
    return smoke_batch_vary(batch, "timeline.direction", "0:25", error);
}

static bool has_gesture_from(const smoke_scene *scene, const smoke_timeline *timeline,
                             double moment) {
    smoke_event event;
    for (size_t i = 0; smoke_timeline_get_event(timeline, i, &event, sizeof event); i++)
        if (event_start(scene, &event) >= moment)
            return true;
    return false;
}

/* For when only the gestures vary. */
static void warn_if_samples_are_alike(const smoke_batch *batch) {
    static const char advice[] = "vary the air instead, as with --vary smoke.buoyancy=0:2";
    const batch_timeline *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < batch->timeline_count; i++) {
        const batch_timeline *each = &batch->timelines[i];
        const smoke_scene *scene = each->scene ? each->scene : batch->scene;
        if (each->timeline && !has_gesture_from(scene, each->timeline, batch->moment) &&
            count++ == 0)
            first = each;
    }
    if (first && batch->parent)
        host_warn(&batch->host,
                  "no gesture begins after %g s, so the futures will all be alike; %s",
                  batch->moment, advice);
    else if (first && batch->samples > 1)
        host_warn(&batch->host, "%s%s no gestures, so the samples will all be alike; %s",
                  first->label, count > 1 ? " and others have" : " has", advice);
}

static double estimate_bytes(const run_inputs *run, double fill) {
    const smoke_scene_info *info = &run->info;
    smoke_vdb_options vdb;
    smoke_scene_get_vdb_options(run->scene, &vdb, sizeof vdb);
    double cells = (double)info->grid[0] * info->grid[1] * info->grid[2];
    uint32_t writes = run->batch->options.writes;
    bool gains_wisps =
        (writes & SMOKE_WRITE_BLENDER) && !smoke_scene_is_set(run->scene, "detail.upsample");
    double voxels = cells * pow(gains_wisps ? 4 : info->upsample, 3),
           pixels = (double)info->width * info->height;
    /* Velocity fills whole bricks round the smoke, and each grid has some 10 kB of masks. */
    double vdb_values = voxels * fill + (vdb.velocity ? 3 * cells * fmin(2 * fill, 1) : 0);
    double per_frame =
        (writes & (SMOKE_WRITE_VDB | SMOKE_WRITE_BLENDER)
             ? 20e3 + vdb_values * (vdb.half ? 2.25 : 4.25)
             : 0) +
        (writes & SMOKE_WRITE_NPZ ? 16 * cells + (info->upsample > 1 ? 4 * voxels * fill : 0) : 0) +
        (writes & SMOKE_WRITE_PNG ? pixels * (0.5 + fill) : 0) +
        (writes & SMOKE_WRITE_EXR ? pixels * (3 + 24 * fill) : 0) +
        (writes & SMOKE_WRITE_GIF ? pixels * 0.6 * fill : 0) +
        (writes & SMOKE_WRITE_MP4 ? pixels * 0.06 * fill : 0);
    return (double)scene_file_bytes(run->scene) + PREVIEW_AND_SUMMARY_BYTES * (0.5 + 2 * fill) +
           per_frame * (double)info->frames;
}

/* With `info`, it also checks and counts an unfinished run. One that can't be drawn is not
 * finished, and making it will say why. */
static airbend_status look_at(const smoke_batch *batch, int64_t number, run_state *state,
                              smoke_batch_info *info, airbend_error *error) {
    run_inputs run;
    *state = RUN_ABSENT;
    airbend_status drawn = run_inputs_draw(batch, number, &run, NULL);
    airbend_status status = drawn == AIRBEND_OK       ? run_get_state(&run, state, error)
                            : drawn == AIRBEND_ENOMEM ? fail_memory(error)
                                                      : AIRBEND_OK;
    if (info && drawn == AIRBEND_OK && status == AIRBEND_OK && *state != RUN_FINISHED) {
        status = run_may_make(&run, *state, error);
        /* A key that varies may be one that does nothing. */
        if (batch->varies_scene && info->pending == 0)
            smoke_scene_check(run.scene, NULL, batch->host.warn, batch->host.user, NULL);
        info->outdated += *state >= RUN_OTHER_ENGINE;
        info->usual_bytes += estimate_bytes(&run, USUAL_FILL);
        info->full_bytes += estimate_bytes(&run, 1);
    }
    run_inputs_release(&run);
    return status;
}

static airbend_status plan(smoke_batch *batch, smoke_batch_info *info, airbend_error *error) {
    const smoke_batch_options *options = &batch->options;
    *info =
        (smoke_batch_info){sizeof *info, .cores = options->threads.count, .folder = batch->folder};
    batch->pending_count = 0;
    if (!batch->folder || batch->timeline_count == 0)
        return fail(error, AIRBEND_EINVAL, "a batch needs a folder and a timeline");
    TRY(choose_samples(batch, error));
    if (!batch->varies_scene)
        warn_if_samples_are_alike(batch);
    TRY(lists_may_publish(batch->folder, options->force, &batch->host, error));

    int64_t total = batch_run_count(batch);
    free(batch->pending);
    batch->pending = alloc_array((size_t)(total / options->shard_count + 1), sizeof(int64_t));
    if (!batch->pending)
        return fail_memory(error);
    for (int64_t run = options->shard_index; run < total; run += options->shard_count) {
        run_state state;
        if (!batch_timeline_of(batch, run)->timeline) {
            info->unreadable++;
            continue;
        }
        TRY(look_at(batch, run, &state, info, error));
        if (state == RUN_FINISHED)
            info->finished++;
        else
            batch->pending[info->pending++] = run;
    }
    batch->pending_count = (size_t)info->pending;
    info->jobs = smoke_scene_plan_jobs(batch->scene, &info->cores);
    return AIRBEND_OK;
}

airbend_status smoke_batch_plan(smoke_batch *batch, smoke_batch_info *info, size_t size,
                                airbend_error *error) {
    USE_DEFAULT_FLOATS;
    smoke_batch_info ours;
    airbend_error cause = {0};
    TRY(fail_callback(error, plan(batch, &ours, &cause), &cause));
    sized_export(info, size, &ours, sizeof ours);
    return AIRBEND_OK;
}

/* ---- Making ---- */

void smoke_batch_get_run_name(const smoke_batch *batch, size_t index,
                              char name[SMOKE_RUN_NAME_SIZE]) {
    *name = '\0';
    if (index < batch->pending_count)
        batch_run_name(batch, batch->pending[index], name);
}

airbend_status smoke_batch_make_run(const smoke_batch *batch, size_t index,
                                    const airbend_threads *threads, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (index >= batch->pending_count)
        return fail(error, AIRBEND_EINVAL, "the batch's plan has no run %zu", index);
    run_inputs run;
    airbend_error cause = {0};
    bool is_refused = false; /* then a log would hide the run that another batch has made */
    airbend_status status = run_inputs_draw(batch, batch->pending[index], &run, &cause);
    if (status == AIRBEND_OK)
        status = run_make(&run, threads ? threads : &batch->options.threads, &is_refused, &cause);
    /* What cancels a run, such as Ctrl-C, may also have broken its encoder. */
    const smoke_callbacks *host = &batch->host;
    if (status != AIRBEND_OK && host->progress && host->progress(host->user, 0, 1))
        status = fail_canceled(&cause);
    if (status != AIRBEND_ECANCELED && !is_refused)
        run_log_outcome(batch->folder, run.name, status == AIRBEND_OK ? NULL : cause.message);
    run_inputs_release(&run);
    return fail_callback(error, status, &cause);
}

void smoke_batch_fail_run(const smoke_batch *batch, size_t index, const char *reason) {
    char name[SMOKE_RUN_NAME_SIZE];
    if (index < batch->pending_count)
        run_log_outcome(batch->folder, batch_run_name(batch, batch->pending[index], name), reason);
}

/* ---- Finishing ---- */

airbend_status smoke_batch_finish(const smoke_batch *batch, bool *has_page, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (!batch->pending)
        return fail(error, AIRBEND_EINVAL, "the batch has not been planned");
    TRY(folder_create(batch->folder, error));
    bool is_all_tried = true;
    size_t next = 0;
    for (int64_t run = 0; run < batch_run_count(batch); run++) {
        const batch_timeline *origin = batch_timeline_of(batch, run);
        char name[SMOKE_RUN_NAME_SIZE];
        bool is_pending = next < batch->pending_count && batch->pending[next] == run;
        next += is_pending;
        if (run % batch->options.shard_count == batch->options.shard_index && !is_pending) {
            /* It was finished already, or its timeline could not be read. */
            run_log_outcome(batch->folder, batch_run_name(batch, run, name), origin->fault);
            run_remove_stale_lock(batch->folder, name);
        } else if (is_all_tried && origin->timeline &&
                   !run_has_failed(batch->folder, batch_run_name(batch, run, name))) {
            run_state state;
            TRY(look_at(batch, run, &state, NULL, error));
            is_all_tried = state == RUN_FINISHED;
        }
    }
    if (has_page)
        *has_page = is_all_tried;
    return lists_publish(batch->folder, is_all_tried, &batch->options.threads, &batch->host, error);
}

airbend_status smoke_batch_run(smoke_batch *batch, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    smoke_batch_info info;
    airbend_error cause;
    airbend_status status = AIRBEND_OK, failure = AIRBEND_EPARSE;
    TRY(smoke_batch_plan(batch, &info, sizeof info, error));
    uint64_t failed = info.unreadable;
    for (size_t i = 0; i < info.pending && status != AIRBEND_ECANCELED; i++) {
        char name[SMOKE_RUN_NAME_SIZE];
        status = smoke_batch_make_run(batch, i, NULL, &cause);
        if (status == AIRBEND_OK || status == AIRBEND_ECANCELED)
            continue;
        host_warn(&batch->host, "%s failed: %s", batch_run_name(batch, batch->pending[i], name),
                  cause.message);
        failure = status;
        failed++;
    }
    TRY(smoke_batch_finish(batch, NULL, error));
    if (status == AIRBEND_ECANCELED)
        return fail_canceled(error);
    return failed == 0 ? AIRBEND_OK
                       : fail_at(error, failure, batch->folder, 0,
                                 "%" PRIu64 " of the runs failed, each with its reason in NAME.log",
                                 failed);
}
