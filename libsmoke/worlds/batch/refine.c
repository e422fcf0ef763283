/* Batches of futures for one finished run. */
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/strings.h"
#include "libsmoke/scene/scene.h"
#include "libsmoke/scene/scene_v1.h"
#include "libsmoke/worlds/batch/layout.h"
#include "libsmoke/worlds/batch/run_files.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* The folder that holds the run, spelt as the caller spelt it where that is possible. */
static char *folder_above(const char *run, const char *name) {
    size_t length = strlen(run);
    while (length > 1 && run[length - 1] == '/')
        length--;
    size_t name_length = strlen(name);
    bool ends_in_name = length > name_length + 1 && run[length - name_length - 1] == '/' &&
                        strncmp(run + length - name_length, name, name_length) == 0;
    return ends_in_name ? format_text("%.*s", (int)(length - name_length - 1), run)
                        : format_text("%s/..", run);
}

static airbend_status read_parent(smoke_batch *batch, const char *folder, smoke_timeline **timeline,
                                  airbend_error *error) {
    const smoke_callbacks *host = &batch->host;
    path_text path;
    if (!realpath(folder, path))
        return fail_system(error, folder, "open", errno);
    if (!(batch->parent_name = copy_text(path_last_part(path))) ||
        (!batch->folder && !(batch->folder = folder_above(folder, batch->parent_name))))
        return fail_memory(error);

    host_opening(host, path_in(path, folder, RUN_SUMMARY, ""));
    TRY(smoke_summary_load(path, &batch->parent, error));
    host_opening(host, path_in(path, folder, RUN_SCENE, ""));
    smoke_scene *scene;
    TRY(smoke_scene_read(path, host->warn, host->user, &scene, error));
    smoke_scene_set_prop_driver(scene, batch->scene->prop_driver);
    smoke_scene_free(batch->scene);
    batch->scene = scene;
    TRY(scene_check_prop_driver(batch->scene, error));
    if (host->opening)
        smoke_scene_list_files(batch->scene, host->opening, host->user);
    host_opening(host, path_in(path, folder, RUN_TIMELINE, ""));
    return smoke_timeline_read(path, host->warn, host->user, timeline, error);
}

static airbend_status get_parent_info(const smoke_batch *batch, const smoke_timeline *timeline,
                                      smoke_scene_info *info, airbend_error *error) {
    smoke_scene *scene;
    TRY(smoke_scene_copy(batch->scene, &scene, error));
    airbend_status status = batch->parent_is_v1 ? upgrade_scene_v1(scene, error) : AIRBEND_OK;
    smoke_scene_get_info(scene, timeline, info, sizeof *info);
    smoke_scene_free(scene);
    return status;
}

/* The new runs are named after their parent and the last frame that they share with it. */
static airbend_status add_futures(smoke_batch *batch, const smoke_timeline *timeline,
                                  airbend_error *error) {
    smoke_scene_info info;
    TRY(get_parent_info(batch, timeline, &info, error));
    int64_t shared_frames =
        (int64_t)floor(fmax(batch->moment - info.start_time, 0) * info.fps + 1e-6);
    if (shared_frames >= info.frames)
        return fail(error, AIRBEND_EINVAL, "%s ends at %g s, so it has no future after %g s",
                    batch->parent_name, info.start_time + (double)info.frames / info.fps,
                    batch->moment);
    char stem[NAME_MAX + 32];
    const char *label = smoke_summary_note(batch->parent, "timeline");
    snprintf(stem, sizeof stem, "%s-f%" PRId64, batch->parent_name, shared_frames);
    smoke_timeline *copy;
    TRY(smoke_timeline_copy(timeline, &copy, error));
    return batch_add(batch, stem, strlen(stem), label ? label : "", copy, NULL, error);
}

airbend_status smoke_batch_refine(smoke_batch *batch, const char *run_folder, double moment,
                                  airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (batch->timeline_count || batch->parent_name || batch->varies_gestures ||
        batch->varies_scene)
        return fail(error, AIRBEND_EINVAL, "only a new batch can refine a run");
    smoke_sampler *sampler;
    TRY(smoke_sampler_create(batch->options.seed, moment, &sampler, error));
    smoke_sampler_free(batch->sampler);
    batch->sampler = sampler;
    batch->moment = moment;
    batch->parent_is_v1 = is_v1_run(run_folder);

    char theirs[IDENTITY_TEXT_SIZE], ours[IDENTITY_TEXT_SIZE];
    TRY(run_files_engine(run_folder, theirs, error));
    if (batch->parent_is_v1)
        strcpy(theirs, "Airbend 1.0");
    if (*theirs && strcmp(theirs, engine_name(ours)) != 0)
        host_warn(&batch->host,
                  "%s was made with %s and this is %s, so their pasts will differ slightly",
                  run_folder, theirs, ours);
    smoke_timeline *timeline;
    TRY(read_parent(batch, run_folder, &timeline, error));
    airbend_status status = add_futures(batch, timeline, error);
    smoke_timeline_free(timeline);
    return status;
}
