/* Saying what a batch runs, and naming its runs. */
#define _GNU_SOURCE
#include "libsmoke/worlds/batch/batch.h"

#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "common/strings.h"
#include "libsmoke/scene/scene.h"
#include "libsmoke/shot/identity.h"
#include "libsmoke/worlds/batch/layout.h"

#include <inttypes.h>
#include <search.h>
#include <stdio.h>
#include <string.h>

enum { MOST_STEM_BYTES = 120 };

static const smoke_batch_options defaults = {sizeof defaults, .seed = 1, .shard_count = 1,
                                             .checkpoint_seconds = USUAL_CHECKPOINT_SECONDS,
                                             .writes = SMOKE_WRITE_VDB};

void smoke_batch_options_init(smoke_batch_options *options, size_t size) {
    sized_export(options, size, &defaults, sizeof defaults);
}

static airbend_status check_options(const smoke_batch *self, airbend_error *error) {
    const smoke_batch_options *options = &self->options;
    const smoke_callbacks *host = &self->host;
    const char *stats = self->stats;
    if (options->samples < 0 || options->samples > SMOKE_BATCH_MAX_SAMPLES)
        return fail(error, AIRBEND_EINVAL, "there can be at most %d samples",
                    SMOKE_BATCH_MAX_SAMPLES);
    if (options->shard_index < 0 || options->shard_index >= options->shard_count)
        return fail(error, AIRBEND_EINVAL, "shard_index must be from 0 to below shard_count");
    if (options->writes >= 2 * SMOKE_WRITE_FLIPBOOK)
        return fail(error, AIRBEND_EINVAL, "writes has a flag that is no SMOKE_WRITE_ one");
    if (((options->writes & (SMOKE_WRITE_PNG | SMOKE_WRITE_FLIPBOOK)) && !host->write_picture) ||
        (((options->writes & (SMOKE_WRITE_GIF | SMOKE_WRITE_MP4)) || host->open_movie) &&
         !(host->open_movie && host->add_to_movie && host->close_movie)))
        return fail(error, AIRBEND_EINVAL, "pictures and movies need callbacks that encode them");
    if (stats && (!text_ends_with(stats, ".csv") || strcmp(stats, RUN_TIMELINE) == 0 ||
                  text_starts_with(stats, "scene-") || strchr(stats, '\n')))
        return fail(error, AIRBEND_EINVAL,
                    "--stats needs a name of its own in each run's folder, such as stats.csv");
    return AIRBEND_OK;
}

static airbend_status set_up(smoke_batch *self, const char *folder, const smoke_scene *scene,
                             const smoke_batch_options *options, airbend_error *error) {
    smoke_batch_options *ours = &self->options;
    *ours = defaults;
    TRY(sized_import(ours, sizeof *ours, options, "smoke_batch_options", error));
    TRY(sized_import(&self->host, sizeof self->host, ours->callbacks, "smoke_callbacks", error));
    if ((folder && !(self->folder = copy_text(folder))) ||
        (ours->stats && !(self->stats = copy_text(path_last_part(ours->stats)))))
        return fail_memory(error);
    TRY(check_options(self, error));
    if (scene)
        TRY(scene_check_prop_driver(scene, error));
    TRY(smoke_sampler_create(ours->seed, 0, &self->sampler, error));
    return scene ? smoke_scene_copy(scene, &self->scene, error)
                 : smoke_scene_create(&self->scene, error);
}

airbend_status smoke_batch_create(const char *folder, const smoke_scene *scene,
                                  const smoke_batch_options *options, smoke_batch **out,
                                  airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = alloc_array(1, sizeof **out);
    airbend_status status = *out ? set_up(*out, folder, scene, options, error) : fail_memory(error);
    if (status != AIRBEND_OK) {
        smoke_batch_free(*out);
        *out = NULL;
    }
    return status;
}

static void release_timeline(batch_timeline *self) {
    free(self->label);
    free(self->fault);
    smoke_timeline_free(self->timeline);
    smoke_scene_free(self->scene);
}

void smoke_batch_free(smoke_batch *batch) {
    if (!batch)
        return;
    for (size_t i = 0; i < batch->timeline_count; i++)
        release_timeline(&batch->timelines[i]);
    free(batch->timelines);
    tdestroy(batch->stems, free);
    smoke_sampler_free(batch->sampler);
    smoke_summary_free(batch->parent);
    smoke_scene_free(batch->scene);
    free(batch->parent_name);
    free(batch->pending);
    free(batch->stats);
    free(batch->folder);
    free(batch);
}

/* A list's values may be meshes or keyframes. */
static void report_files(const smoke_batch *self, const char *values) {
    for (const char *value = values; *value; value += strspn(value, ",")) {
        path_text path;
        int length = (int)strcspn(value, ",");
        snprintf(path, sizeof path, "%.*s", length, value);
        const char *trimmed = text_trim(path);
        if (file_exists(trimmed))
            host_opening(&self->host, trimmed);
        value += length;
    }
}

airbend_status smoke_batch_vary(smoke_batch *batch, const char *key, const char *values,
                                airbend_error *error) {
    report_files(batch, values);
    TRY(smoke_sampler_vary(batch->sampler, batch->scene, key, values, error));
    *(text_starts_with(key, "timeline.") ? &batch->varies_gestures : &batch->varies_scene) = true;
    return AIRBEND_OK;
}

/* ---- Names ---- */

static bool is_plain(unsigned char c, bool is_first) {
    return c >= 0x80 || c == '_' || (c == '-' && !is_first) || is_digit((char)c) ||
           ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

/* Anything that means something to a path, a shell or a spreadsheet becomes "_". */
static void make_plain(char plain[SMOKE_RUN_NAME_SIZE], const char *text, size_t length) {
    size_t kept = MIN(length, MOST_STEM_BYTES);
    while (kept > 0 && kept < length && (text[kept] & 0xC0) == 0x80)
        kept--;
    for (size_t i = 0; i < kept; i++)
        plain[i] = (char)(is_plain((unsigned char)text[i], i == 0) ? text[i] : '_');
    plain[kept] = '\0';
    if (kept < length || kept == 0)
        snprintf(plain + kept, SMOKE_RUN_NAME_SIZE - kept, "_%08" PRIx32,
                 (uint32_t)mix_text(0, text));
}

typedef struct taken_stem {
    char text[SMOKE_RUN_NAME_SIZE];
    int last_number; /* that was added to it to make another */
} taken_stem;

static int compare_stems(const void *a, const void *b) {
    return strcmp(((const taken_stem *)a)->text, ((const taken_stem *)b)->text);
}

/* Adds _2, _3 and so on to one that is taken. NULL when memory runs out. */
static const char *take_stem(smoke_batch *self, const char *text, size_t length) {
    taken_stem *stem = malloc(sizeof *stem);
    if (!stem)
        return NULL;
    stem->last_number = 1;
    make_plain(stem->text, text, length);
    length = strlen(stem->text);
    taken_stem **found = tsearch(stem, &self->stems, compare_stems), *first = found ? *found : NULL;
    while (found && *found != stem) {
        snprintf(stem->text + length, SMOKE_RUN_NAME_SIZE - length, "_%d", ++first->last_number);
        found = tsearch(stem, &self->stems, compare_stems);
    }
    if (!found)
        free(stem);
    return found ? stem->text : NULL;
}

airbend_status batch_add(smoke_batch *self, const char *stem, size_t stem_length, const char *label,
                         smoke_timeline *timeline, const char *fault, airbend_error *error) {
    batch_timeline added = {take_stem(self, stem, stem_length), copy_text(label), timeline,
                            fault ? copy_text(fault) : NULL};
    if (!added.stem || !added.label || !(timeline || added.fault) ||
        !RESERVE(self->timelines, self->timeline_capacity, self->timeline_count + 1)) {
        release_timeline(&added);
        return fail_memory(error);
    }
    self->timelines[self->timeline_count++] = added;
    return AIRBEND_OK;
}

airbend_status smoke_batch_add_timeline(smoke_batch *batch, const char *name,
                                        const smoke_timeline *timeline, airbend_error *error) {
    smoke_timeline *copy;
    TRY(smoke_timeline_copy(timeline, &copy, error));
    return batch_add(batch, name, strlen(name), name, copy, NULL, error);
}

airbend_status smoke_batch_add_shot(smoke_batch *batch, const char *name, const smoke_scene *scene,
                                    const smoke_timeline *timeline, airbend_error *error) {
    smoke_scene *copy;
    TRY(smoke_scene_copy(scene, &copy, error));
    airbend_status status = smoke_batch_add_timeline(batch, name, timeline, error);
    if (status == AIRBEND_OK)
        batch->timelines[batch->timeline_count - 1].scene = copy;
    else
        smoke_scene_free(copy);
    return status;
}

const char *batch_run_name(const smoke_batch *self, int64_t run, char name[SMOKE_RUN_NAME_SIZE]) {
    snprintf(name, SMOKE_RUN_NAME_SIZE, "%s-%04" PRId64, batch_timeline_of(self, run)->stem,
             run % self->samples + 1);
    return name;
}
