/* Takes into scenes and timelines, one at a time or for a batch. */
#include <airbend/shot.h>

#include "common/memory.h"
#include "common/os/floats.h"
#include "common/os/path.h"
#include "common/sized.h"
#include "common/strings.h"
#include "common/text/number.h"
#include "libairbend/shot/cues.h"

#include <string.h>

typedef struct shot_maker {
    airbend_shot_options options;
    mocap_read_options read;
    gesture_model *builtin; /* made when it is first needed */
} shot_maker;

static const airbend_shot_options defaults = {.struct_size = sizeof defaults};

void airbend_shot_options_init(airbend_shot_options *options, size_t size) {
    sized_export(options, size, &defaults, sizeof defaults);
}

static airbend_status maker_start(shot_maker *self, const airbend_shot_options *theirs,
                                  airbend_error *error) {
    airbend_shot_options *options = &self->options;
    *self = (shot_maker){defaults};
    TRY(sized_import(options, sizeof *options, theirs, "airbend_shot_options", error));
    if (options->find < AIRBEND_FIND_AUTO || options->find > AIRBEND_FIND_NONE)
        return fail(error, AIRBEND_EINVAL, "find is %d, which is no airbend_find",
                    (int)options->find);
    return import_read_options(&self->read, options->read, error);
}

/* ---- The timeline ---- */

/* Each round of a looping take has its gestures. Without shot.frames there is only one round. */
static airbend_status add_rounds(const shot_take *take, const smoke_scene *scene,
                                 smoke_timeline *timeline, airbend_error *error) {
    char loops[8], offset_text[NUMBER_TEXT_SIZE];
    size_t count = smoke_timeline_count(timeline);
    double length = take->times[take->frame_count - 1] - take->times[0], offset = 0;
    TRY(smoke_scene_get(scene, "performer.loop", loops, sizeof loops, error));
    if (strcmp(loops, "yes") != 0 || !smoke_scene_is_set(scene, "shot.frames") || count == 0 ||
        length <= 0)
        return AIRBEND_OK;
    TRY(smoke_scene_get(scene, "performer.offset", offset_text, sizeof offset_text, error));
    number_parse(offset_text, false, &offset);
    smoke_scene_info shot;
    smoke_scene_get_info(scene, timeline, &shot, sizeof shot);
    double end = shot.start_time + (double)shot.frames / shot.fps - offset;
    for (size_t i = 0;; i++) {
        smoke_event event;
        smoke_timeline_get_event(timeline, i, &event, sizeof event);
        event.time = event.peak = event.time + length;
        if (event.time >= end)
            return AIRBEND_OK;
        TRY(smoke_timeline_add(timeline, &event, error));
    }
}

static airbend_status make_timeline(shot_maker *self, const shot_take *take,
                                    const smoke_scene *scene, smoke_timeline **out,
                                    airbend_error *error) {
    if (self->options.timeline)
        return smoke_timeline_copy(self->options.timeline, out, error);
    TRY(smoke_timeline_create(out, error));
    cue_list cues = {0};
    airbend_status status =
        choose_cues(take, &self->options, &self->read, &self->builtin, &cues, error);
    for (size_t i = 0; i < cues.count && status == AIRBEND_OK; i++)
        if (!cues.items[i].is_dropped)
            status = smoke_timeline_add(*out, &cues.items[i].event, error);
    free(cues.items);
    return status ? status : add_rounds(take, scene, *out, error);
}

/* ---- One take ---- */

static airbend_status put_in_scene(const shot_take *take, smoke_scene *scene,
                                   airbend_error *error) {
    void *track;
    size_t size;
    TRY(take_write_track(take, &track, &size, error));
    const smoke_file file = {strpbrk(take->name, "\r\n") ? "take" : take->name, track, size};
    airbend_status status = smoke_scene_set_memory(scene, "performer.take", &file, error);
    free(track);
    return status;
}

static airbend_status make_shot(shot_maker *self, const mocap_clip *clip, const char *name,
                                smoke_scene *scene, smoke_timeline **out, airbend_error *error) {
    shot_take take;
    airbend_status status = take_prepare(&take, clip, name, read_warnings(&self->read), error);
    if (status == AIRBEND_OK)
        status = put_in_scene(&take, scene, error);
    if (status == AIRBEND_OK)
        status = make_timeline(self, &take, scene, out, error);
    take_release(&take);
    if (status == AIRBEND_OK)
        status = smoke_scene_frame(scene, *out, error);
    if (status != AIRBEND_OK) {
        smoke_timeline_free(*out);
        *out = NULL;
    }
    return status;
}

static airbend_status read_shot(shot_maker *self, const char *path, smoke_scene *scene,
                                smoke_timeline **out, airbend_error *error) {
    mocap_clip *clip;
    TRY(mocap_clip_read(path, &self->read, &clip, error));
    airbend_status status =
        make_shot(self, clip, strcmp(path, "-") == 0 ? "stdin" : path, scene, out, error);
    mocap_clip_free(clip);
    return status;
}

airbend_status airbend_shot_read(const char *path, const airbend_shot_options *options,
                                 smoke_scene *scene, smoke_timeline **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    shot_maker maker;
    TRY(maker_start(&maker, options, error));
    airbend_status status = read_shot(&maker, path, scene, out, error);
    gesture_model_free(maker.builtin);
    return status;
}

airbend_status airbend_shot_from_clip(const mocap_clip *clip, const char *name,
                                      const airbend_shot_options *options, smoke_scene *scene,
                                      smoke_timeline **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    shot_maker maker;
    TRY(maker_start(&maker, options, error));
    airbend_status status =
        make_shot(&maker, clip, name && name[0] ? name : "take", scene, out, error);
    gesture_model_free(maker.builtin);
    return status;
}

/* ---- Batches ---- */

/* Its runs are named after the file, without .bvh, .csv.gz or the like. */
static airbend_status add_take(shot_maker *self, smoke_batch *batch, const smoke_scene *base,
                               const char *path, bool is_first, airbend_error *error) {
    char *stem = copy_text(path_last_part(path));
    if (!stem)
        return fail_memory(error);
    for (int ends = text_ends_with(stem, ".gz") ? 2 : 1; ends > 0 && strrchr(stem, '.'); ends--)
        *strrchr(stem, '.') = '\0';
    smoke_scene *scene = NULL;
    smoke_timeline *timeline = NULL;
    airbend_status status = smoke_scene_copy(base, &scene, error);
    if (status == AIRBEND_OK)
        status = read_shot(self, path, scene, &timeline, error);
    /* Only for its warnings: a key that varies may mend a fault, so those are left to each run. */
    if (status == AIRBEND_OK && is_first &&
        smoke_scene_check(scene, timeline, self->read.warn, self->read.user, NULL) ==
            AIRBEND_ENOMEM)
        status = fail_memory(error);
    if (status == AIRBEND_OK)
        status = smoke_batch_add_shot(batch, stem[0] ? stem : "take", scene, timeline, error);
    smoke_timeline_free(timeline);
    smoke_scene_free(scene);
    free(stem);
    return status;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* A manifest lists a take once for each gesture in it. */
static airbend_status add_takes(shot_maker *self, smoke_batch *batch, const smoke_scene *scene,
                                const char **paths, size_t count, size_t *skipped,
                                airbend_error *error) {
    qsort(paths, count, sizeof *paths, compare_paths);
    size_t added = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + 1 < count && strcmp(paths[i], paths[i + 1]) == 0)
            continue;
        airbend_error fault = {0};
        airbend_status status = add_take(self, batch, scene, paths[i], added == 0, &fault);
        added += status == AIRBEND_OK;
        if (status == AIRBEND_ENOMEM || status == AIRBEND_ECANCELED ||
            (added == 0 && i + 1 == count))
            return fail_callback(error, status, &fault);
        if (status != AIRBEND_OK) {
            warn_at(read_warnings(&self->read), NULL, 0, "%s; this take is left out",
                    fault.message);
            ++*skipped;
        }
    }
    return AIRBEND_OK;
}

airbend_status airbend_batch_read_takes(smoke_batch *batch, const smoke_scene *scene,
                                        const char *const *paths, size_t count,
                                        const airbend_shot_options *options, size_t *skipped,
                                        airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *skipped = 0;
    shot_maker maker;
    TRY(maker_start(&maker, options, error));
    const mocap_manifest_options listing = listing_options(&maker.read);
    mocap_manifest *list;
    TRY(mocap_manifest_gather(paths, count, &listing, &list, error));
    size_t listed = mocap_manifest_count(list);
    const char **takes = alloc_array(listed, sizeof *takes);
    for (size_t i = 0; takes && i < listed; i++)
        takes[i] = entry_at(list, i).path;
    airbend_status status =
        takes ? add_takes(&maker, batch, scene, takes, listed, skipped, error) : fail_memory(error);
    free(takes);
    mocap_manifest_free(list);
    gesture_model_free(maker.builtin);
    return status;
}
