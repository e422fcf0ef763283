#include "libsmoke/worlds/batch/run_files.h"

#include "common/memory.h"
#include "common/strings.h"
#include "common/text/numbered.h"
#include "common/text/write.h"
#include "libsmoke/worlds/batch/layout.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define RECORD ".files"

const char *const written_names[WRITTEN_NAMES] = {"smoke_%04d.vdb",     "smoke_%04d.npz",
                                                  "smoke_%04d.png",     "smoke.gif",
                                                  "smoke.mp4",          "smoke_%04d.exr",
                                                  "camera.glb",         "smoke.py",
                                                  "smoke.flipbook.png", "smoke.flipbook_motion.png",
                                                  "smoke.flipbook.json"};
static const char *const fixed_names[] = {RUN_SCENE, RUN_TIMELINE, RUN_PREVIEW, RUN_SUMMARY};

static bool is_written(const smoke_batch *batch, int kind) {
    uint32_t writes = batch->options.writes;
    if (writes & SMOKE_WRITE_BLENDER)
        writes |= SMOKE_WRITE_VDB;
    return writes & (kind < WRITE_KINDS ? 1u << kind : SMOKE_WRITE_FLIPBOOK);
}

/* In a finished run, kinds after MP4 count only where they are asked for, since people render
 * their own EXR frames there. */
static bool has_run_name(const smoke_batch *batch, const char *name, bool is_partial) {
    int64_t number;
    bool has = number_in("scene-%d.obj", name, &number) ||
               number_in("scene-%d.csv", name, &number) ||
               number_in("scene-%d.modal", name, &number) ||
               (batch->stats && strcmp(name, batch->stats) == 0);
    for (size_t i = 0; i < COUNT_OF(fixed_names); i++)
        has |= strcmp(name, fixed_names[i]) == 0;
    for (int kind = 0; kind < WRITTEN_NAMES; kind++)
        if (is_partial || 1 << kind <= SMOKE_WRITE_MP4 || is_written(batch, kind))
            has |= strcmp(name, written_names[kind]) == 0 ||
                   number_in(written_names[kind], name, &number);
    return has;
}

static airbend_status move_file(const char *from, const char *to, const char *name,
                                airbend_error *error) {
    char *old_path = path_join(from, name), *new_path = path_join(to, name);
    airbend_status status = !old_path || !new_path ? fail_memory(error)
                            : rename(old_path, new_path) != 0
                                ? fail_system(error, new_path, "write", errno)
                                : AIRBEND_OK;
    free(old_path);
    free(new_path);
    return status;
}

static bool is_own(const run_inputs *run, const char *name, bool has_others) {
    return has_content_in(run->folder, name) &&
           !(has_others && is_marked_as_other(run->folder, name));
}

bool run_files_are_complete(const run_inputs *run) {
    const smoke_batch *batch = run->batch;
    char name[64];
    bool has_others = exists_in(run->folder, "", RUN_OTHERS);
    bool has_all = is_own(run, RUN_SCENE, has_others) && is_own(run, RUN_TIMELINE, has_others) &&
                   (!batch->host.open_movie || is_own(run, RUN_PREVIEW, has_others)) &&
                   (!batch->stats || is_own(run, batch->stats, has_others));
    for (int kind = 0; kind < WRITTEN_NAMES; kind++) {
        int64_t count = is_numbered(written_names[kind]) ? run->info.frames : 1;
        for (int64_t i = 0; i < count && has_all && is_written(batch, kind); i++)
            has_all = is_own(
                run,
                numbered_path(name, sizeof name, written_names[kind], run->info.start_frame + i),
                has_others);
    }
    return has_all;
}

/* ---- The record ---- */

/* The names come sorted. Free them even on failure. */
static airbend_status read_record(const char *folder, char engine[IDENTITY_TEXT_SIZE],
                                  folder_listing *names, airbend_error *error) {
    path_text path;
    *engine = '\0';
    TRY(file_read_lines(path_in(path, folder, RECORD, ""), names, error));
    if (names->count > 0) {
        snprintf(engine, IDENTITY_TEXT_SIZE, "%s", names->names[0]);
        free(names->names[0]);
        names->names[0] = names->names[--names->count];
    } else if (file_has_mark(path_in(path, folder, RUN_SUMMARY, ""), "SMOKESUM")) {
        for (size_t i = 0; i < COUNT_OF(fixed_names); i++)
            if (!folder_listing_add(names, fixed_names[i]))
                return fail_memory(error);
    }
    names_sort(names);
    return AIRBEND_OK;
}

static airbend_status write_record(const char *folder, folder_listing *names,
                                   airbend_error *error) {
    path_text path;
    output *to;
    TRY(output_open(path_in(path, folder, RECORD, ""), &to, error));
    names_sort(names);
    output_format(to, "%s\n", engine_name(path));
    for (size_t i = 0; i < names->count; i++)
        if (i == 0 || strcmp(names->names[i], names->names[i - 1]) != 0)
            output_format(to, "%s\n", names->names[i]);
    return output_commit(to, error);
}

airbend_status run_files_engine(const char *folder, char engine[IDENTITY_TEXT_SIZE],
                                airbend_error *error) {
    folder_listing names;
    airbend_status status = read_record(folder, engine, &names, error);
    folder_listing_free(&names);
    return status;
}

/* ---- Clearing ---- */

typedef enum file_fate { KEPT, MOVED, REMOVED } file_fate;

/* A run's own frame records go when it is finished, so any that are there are another shot's. */
static file_fate fate_of(const smoke_batch *batch, const char *folder, const char *name,
                         bool is_recorded, clearing how) {
    if (fnmatch(".smoke_.???.log", name, 0) == 0)
        return how == CLEAR_PARTIAL ? REMOVED : MOVED;
    if (!is_recorded && !has_run_name(batch, name, how == CLEAR_PARTIAL))
        return KEPT;
    if (is_marked_as_other(folder, name))
        return MOVED;
    return how == CLEAR_OTHERS ? KEPT : is_recorded || how == CLEAR_PARTIAL ? REMOVED : MOVED;
}

/* `aside` is empty until the first file needs it. */
static airbend_status set_aside(const smoke_batch *batch, const char *folder, const char *name,
                                path_text aside, airbend_error *error) {
    if (!aside[0]) {
        char number[16];
        for (int next = 1; next == 1 || file_exists(aside); next++) {
            snprintf(number, sizeof number, "%d", next);
            path_in(aside, folder, "earlier-", number);
        }
        host_note(&batch->host,
                  "files that are not recorded as this run's, such as %s, are moved to earlier-%s",
                  name, number);
        TRY(folder_create(aside, error));
    }
    return move_file(folder, aside, name, error);
}

static airbend_status clear(const smoke_batch *batch, const char *folder, clearing how,
                            bool only_asks, airbend_error *error) {
    if (!file_exists(folder))
        return AIRBEND_OK;
    path_text path = "";
    char engine[IDENTITY_TEXT_SIZE];
    folder_listing recorded, all = {0};
    airbend_status status = read_record(folder, engine, &recorded, error);
    if (status == AIRBEND_OK)
        status = folder_list_all(folder, &all, error);
    if (status == AIRBEND_EIO && !file_exists(folder))
        status = AIRBEND_OK; /* another process has finished with it */
    bool removes = status == AIRBEND_OK && !only_asks && how != CLEAR_OTHERS;
    if (removes && names_have(&recorded, RUN_SUMMARY))
        remove_in(folder, "", RUN_SUMMARY); /* first, as it makes the folder a finished run */
    /* Backwards, so that the note names a file that isn't hidden. */
    for (size_t i = all.count; i-- > 0 && status == AIRBEND_OK;) {
        const char *name = all.names[i];
        file_fate fate = fate_of(batch, folder, name, names_have(&recorded, name), how);
        if (fate != KEPT && only_asks)
            status = host_replacing(&batch->host, path_in(path, folder, name, ""), error);
        else if (fate == MOVED)
            status = set_aside(batch, folder, name, path, error);
        else if (fate == REMOVED)
            remove_in(folder, "", name);
        if (fate == MOVED && !only_asks && status == AIRBEND_OK)
            remove_in(folder, RUN_OTHERS "/", name);
    }
    if (removes && status == AIRBEND_OK)
        remove_in(folder, "", RECORD);
    folder_listing_free(&recorded);
    folder_listing_free(&all);
    return status;
}

airbend_status run_files_may_clear(const smoke_batch *batch, const char *folder, clearing how,
                                   airbend_error *error) {
    return clear(batch, folder, how, true, error);
}

airbend_status run_files_clear(const smoke_batch *batch, const char *folder, clearing how,
                               airbend_error *error) {
    return clear(batch, folder, how, false, error);
}

/* ---- Publishing ---- */

static airbend_status move_in(const run_inputs *run, const char *name, airbend_error *error) {
    if (!has_content_in(run->folder, name)) {
        remove_in(run->folder, RUN_OTHERS "/", name);
        return move_file(run->partial, run->folder, name, error);
    }
    if (has_run_name(run->batch, name, true))
        remove_in(run->partial, "", name);
    return AIRBEND_OK;
}

/* The record goes first and the summary last, so that a kill leaves nothing that misleads. */
static airbend_status publish(const run_inputs *run, folder_listing *made, folder_listing *recorded,
                              airbend_error *error) {
    char engine[IDENTITY_TEXT_SIZE];
    TRY(read_record(run->folder, engine, recorded, error));
    TRY(folder_list_all(run->partial, made, error));
    for (size_t i = 0; i < made->count; i++)
        if (has_run_name(run->batch, made->names[i], true) &&
            !has_content_in(run->folder, made->names[i]) &&
            !folder_listing_add(recorded, made->names[i]))
            return fail_memory(error);
    if (!file_exists(run->folder)) {
        TRY(write_record(run->partial, recorded, error));
        return rename(run->partial, run->folder) == 0
                   ? AIRBEND_OK
                   : fail_system(error, run->folder, "write", errno);
    }
    TRY(write_record(run->folder, recorded, error));
    for (size_t i = 0; i < made->count; i++)
        if (strcmp(made->names[i], RUN_SUMMARY) != 0)
            TRY(move_in(run, made->names[i], error));
    TRY(move_in(run, RUN_SUMMARY, error));
    remove_in(run->folder, "", RUN_OTHERS); /* these two only if they are empty */
    rmdir(run->partial);
    return AIRBEND_OK;
}

airbend_status run_files_publish(const run_inputs *run, airbend_error *error) {
    folder_listing made = {0}, recorded = {0};
    airbend_status status = publish(run, &made, &recorded, error);
    folder_listing_free(&made);
    folder_listing_free(&recorded);
    return status;
}
