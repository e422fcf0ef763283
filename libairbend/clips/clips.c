#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libairbend/base/reading.h"

#include <airbend/clips.h>
#include <mocap/edit.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SPAN_TEXT_SIZE = 64 };

struct airbend_clips {
    size_t count;
    mocap_clip **clips;
    char **names, **files;
    double *starts;
    bool listed;
};

typedef struct clips_reader {
    airbend_clips_options options;
    mocap_read_options read;
    mocap_manifest_entry *entries; /* what is to be read */
    size_t count, capacity;
    airbend_error first_fault; /* its status is AIRBEND_OK until there is one */
} clips_reader;

void airbend_clips_options_init(airbend_clips_options *options, size_t size) {
    airbend_clips_options defaults = {.struct_size = sizeof defaults};
    sized_export(options, size, &defaults, sizeof defaults);
}

/* Returns whether to carry on. */
static bool note_fault(clips_reader *reader, const airbend_error *fault) {
    if (reader->first_fault.status == AIRBEND_OK)
        reader->first_fault = *fault;
    if (reader->options.on_error)
        reader->options.on_error(reader->options.user, fault);
    return reader->options.on_error && fault->status != AIRBEND_ENOMEM &&
           fault->status != AIRBEND_ECANCELED;
}

static airbend_status list_path(clips_reader *reader, const char *path, bool is_list,
                                mocap_manifest **list, airbend_error *error) {
    const mocap_manifest_options options = listing_options(&reader->read);
    TRY(is_list ? mocap_manifest_read(path, &options, list, error)
                : mocap_manifest_gather(&path, 1, &options, list, error));
    size_t count = mocap_manifest_count(*list), limit = reader->options.max_count;
    if (reader->options.max_per_path > 0)
        count = MIN(count, reader->options.max_per_path);
    if (limit > 0 && reader->count + count > limit)
        return fail(error, AIRBEND_ELIMIT, "more than the limit of %zu clips", limit);
    if (!RESERVE(reader->entries, reader->capacity, reader->count + count))
        return fail_memory(error);
    for (size_t i = 0; i < count; i++)
        reader->entries[reader->count++] = entry_at(*list, i);
    return AIRBEND_OK;
}

static airbend_status reserve(airbend_clips *self, size_t count, airbend_error *error) {
    self->clips = alloc_array(count, sizeof(mocap_clip *));
    self->names = alloc_array(count, sizeof(char *));
    self->files = alloc_array(count, sizeof(char *));
    self->starts = alloc_array(count, sizeof *self->starts);
    if (!self->clips || !self->names || !self->files || !self->starts)
        return fail_memory(error);
    self->count = count;
    return AIRBEND_OK;
}

static airbend_status cut(airbend_clips *self, size_t index, const mocap_clip *whole,
                          const mocap_manifest_entry *entry, airbend_error *error) {
    size_t size = strlen(entry->path) + SPAN_TEXT_SIZE;
    char *name = self->names[index] = malloc(size);
    if (!name || !(self->files[index] = copy_text(entry->file)))
        return fail_memory(error);
    if (isinf(entry->start) && isinf(entry->end))
        snprintf(name, size, "%s%s", entry->path, entry->mirrored ? " (mirrored)" : "");
    else
        snprintf(name, size, "%s (%g to %g s%s)", entry->path, entry->start, entry->end,
                 entry->mirrored ? ", mirrored" : "");
    mocap_clip_info info;
    mocap_clip_get_info(whole, &info, sizeof info);
    self->starts[index] = fmax(entry->start, info.times[0]);
    airbend_status status =
        mocap_clip_trim(whole, entry->start, entry->end, &self->clips[index], error);
    if (status == AIRBEND_OK && entry->mirrored) {
        mocap_clip *recorded = self->clips[index];
        status = mocap_clip_mirror(recorded, &self->clips[index], error);
        mocap_clip_free(recorded);
    }
    if (status != AIRBEND_OK)
        error_locate(error, name, 0);
    return status;
}

/* Reads the file of the entries from `first` to before `end` once. */
static airbend_status read_file(airbend_clips *self, const clips_reader *reader, size_t first,
                                size_t end, airbend_error *error) {
    const mocap_manifest_entry *entries = reader->entries;
    mocap_clip *whole = NULL;
    airbend_status status =
        entries[first].clip ? AIRBEND_OK
                            : mocap_clip_read(entries[first].path, &reader->read, &whole, error);
    for (size_t i = first; status == AIRBEND_OK && i < end; i++)
        status = cut(self, i, whole ? whole : entries[i].clip, &entries[i], error);
    mocap_clip_free(whole);
    return status;
}

/* Notes the faults of files, and returns any other. */
static airbend_status read_entries(airbend_clips *self, clips_reader *reader,
                                   airbend_error *error) {
    size_t count = reader->count;
    TRY(reserve(self, count, error));
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(reader->entries[end].path, reader->entries[first].path) == 0)
            end++;
        if (read_file(self, reader, first, end, error) != AIRBEND_OK && !note_fault(reader, error))
            break;
    }
    return AIRBEND_OK;
}

airbend_status airbend_clips_read(const char *const *paths, size_t count,
                                  const airbend_clips_options *options, airbend_clips **out,
                                  airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    clips_reader reader = {0};
    TRY(sized_import(&reader.options, sizeof reader.options, options, "airbend_clips_options",
                     error));
    TRY(import_read_options(&reader.read, reader.options.read, error));
    airbend_clips *self = alloc_array(1, sizeof *self);
    mocap_manifest **lists = alloc_array(count, sizeof(mocap_manifest *));
    airbend_error fault;
    airbend_status status = self && lists ? AIRBEND_OK : fail_memory(&fault);
    for (size_t i = 0; status == AIRBEND_OK && i < count; i++) {
        bool is_list =
            strcmp(paths[i], "-") == 0 ? reader.options.piped_list : mocap_is_manifest(paths[i]);
        self->listed |= is_list;
        status = list_path(&reader, paths[i], is_list, &lists[i], &fault);
    }
    if (status == AIRBEND_OK)
        status = read_entries(self, &reader, &fault);
    if (status != AIRBEND_OK)
        note_fault(&reader, &fault);
    else
        status = reader.first_fault.status;
    for (size_t i = 0; lists && i < count; i++)
        mocap_manifest_free(lists[i]);
    free(lists);
    free(reader.entries);
    if (status == AIRBEND_OK)
        *out = self;
    else
        airbend_clips_free(self);
    return fail_callback(error, status, &reader.first_fault);
}

airbend_status airbend_clips_create(const mocap_clip *const *clips, const char *const *names,
                                    size_t count, airbend_clips **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    airbend_clips *self = alloc_array(1, sizeof *self);
    airbend_status status = self ? reserve(self, count, error) : fail_memory(error);
    for (size_t i = 0; status == AIRBEND_OK && i < count; i++) {
        char number[32];
        snprintf(number, sizeof number, "clip %zu", i + 1);
        const char *name = names ? names[i] : number;
        const mocap_manifest_entry whole = {
            .path = name, .file = name, .start = -INFINITY, .end = INFINITY};
        status = cut(self, i, clips[i], &whole, error);
    }
    if (status == AIRBEND_OK)
        *out = self;
    else
        airbend_clips_free(self);
    return status;
}

void airbend_clips_get_info(const airbend_clips *clips, airbend_clips_info *info, size_t size) {
    airbend_clips_info ours = {.struct_size = sizeof ours,
                               .count = clips->count,
                               .clips = (const mocap_clip *const *)clips->clips,
                               .names = (const char *const *)clips->names,
                               .files = (const char *const *)clips->files,
                               .starts = clips->starts,
                               .listed = clips->listed};
    sized_export(info, size, &ours, sizeof ours);
}

void airbend_clips_free(airbend_clips *clips) {
    if (!clips)
        return;
    for (size_t i = 0; i < clips->count; i++) {
        mocap_clip_free(clips->clips[i]);
        free(clips->names[i]);
        free(clips->files[i]);
    }
    free(clips->clips);
    free(clips->names);
    free(clips->files);
    free(clips->starts);
    free(clips);
}
