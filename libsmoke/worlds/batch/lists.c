/* A catalog as a table or a page: a caller's selection, and the batch's own lists. */
#include "libsmoke/worlds/batch/lists.h"

#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/destination.h"
#include "common/os/floats.h"
#include "common/strings.h"
#include "libsmoke/shot/identity.h"
#include "libsmoke/shot/job.h"
#include "libsmoke/worlds/batch/layout.h"
#include "libsmoke/worlds/batch/page.h"
#include "libsmoke/worlds/batch/table.h"

#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT_SUFFIX ".list-draft"
enum { USUAL_RUNS_IN_A_PAGE = 200 };

/* ---- Either kind ---- */

static bool is_page(const char *path) {
    return text_ends_with(path, ".html");
}

static size_t usual_count(const char *path, size_t count) {
    return is_page(path) ? MIN(count, USUAL_RUNS_IN_A_PAGE) : count;
}

/* A table of no runs has no columns for their notes. */
static airbend_status spare_all_but_lists(const char *path, airbend_error *error) {
    if (!is_page(path) && file_has_mark(path, "run" METRIC_COLUMNS))
        return AIRBEND_OK;
    return spare_other_kind(path, is_page(path) ? PAGE_MARK : "run,timeline,sample,", error);
}

static airbend_status write_list(output_place place, const smoke_catalog *catalog, bool as_page,
                                 size_t count, const char *folder, airbend_error *error) {
    output *to;
    TRY(output_open_at(place, &to, error));
    airbend_status status = as_page ? page_put(to, catalog, count, folder, error)
                                    : table_put(to, catalog, count, error);
    if (status == AIRBEND_OK)
        return output_commit(to, error);
    output_discard(to);
    return status;
}

/* ---- A selection ---- */

static airbend_status find_a_run(const char *folder, bool *is_found, airbend_error *error) {
    folder_listing all;
    airbend_status status = folder_list(folder, &all, error);
    for (size_t i = 0; i < all.count && !*is_found && status == AIRBEND_OK; i++) {
        char *run = path_join(folder, all.names[i]);
        *is_found = run && is_finished_run(run);
        status = run ? AIRBEND_OK : fail_memory(error);
        free(run);
    }
    folder_listing_free(&all);
    return status;
}

/* A batch's own list is replaced only by one of all the runs that it has. */
static airbend_status spare_batch_list(const smoke_catalog *catalog, const char *path, size_t count,
                                       airbend_error *error) {
    path_text folder;
    char *target;
    if (destination_find_target(path, &target) == ENOMEM)
        return fail_memory(error);
    const char *name = target ? path_last_part(target) : "";
    bool is_named_so = strcmp(name, BATCH_TABLE) == 0 || strcmp(name, BATCH_PAGE) == 0;
    folder_of(folder, target ? target : path);
    free(target);
    bool is_whole = catalog->selected_count == catalog->runs.count &&
                    count >= usual_count(path, catalog->runs.count);
    bool is_in_a_batch = false;
    if (is_named_so && would_replace(path) && !(is_whole && is_same_file(folder, catalog->folder)))
        TRY(find_a_run(folder, &is_in_a_batch, error));
    return !is_in_a_batch ? AIRBEND_OK
                          : fail(error, AIRBEND_EIO,
                                 "%s is a batch's own list, and would lose runs; choose another "
                                 "name, or replace it with --force",
                                 path);
}

airbend_status smoke_catalog_write(const smoke_catalog *catalog, const char *path, size_t most,
                                   bool force, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    size_t count =
        most ? MIN(most, catalog->selected_count) : usual_count(path, catalog->selected_count);
    if (!force) {
        TRY(spare_all_but_lists(path, error));
        TRY(spare_batch_list(catalog, path, count, error));
    }
    TRY(finished_run_mark(path, error));
    return write_list(TO_PATH(path), catalog, is_page(path), count, catalog->folder, error);
}

/* ---- The batch's own ---- */

airbend_status lists_may_publish(const char *folder, bool force, const smoke_callbacks *host,
                                 airbend_error *error) {
    path_text path;
    for (int page = 0; page < 2; page++) {
        TRY(host_replacing(host, path_in(path, folder, page ? BATCH_PAGE : BATCH_TABLE, ""),
                           error));
        if (!force)
            TRY(spare_all_but_lists(path, error));
    }
    return AIRBEND_OK;
}

/* A process that is killed while it writes a list leaves its draft. One that another shard is
 * still writing may go too: that shard then starts its draft again. */
static airbend_status remove_drafts(const char *folder, airbend_error *error) {
    path_text path;
    folder_listing all;
    airbend_status status = folder_list_all(folder, &all, error);
    for (size_t i = 0; i < all.count; i++)
        if (fnmatch(".*" DRAFT_SUFFIX, all.names[i], 0) == 0)
            unlink(path_in(path, folder, all.names[i], ""));
    folder_listing_free(&all);
    return status;
}

/* Drafts are named by the time too, as processes on different machines may have the same id.
 * Returns 0 or an errno value. */
static int replace_by_draft(const char *folder, const char *path, const void *data, size_t size) {
    for (;;) {
        char *draft = format_text("%s/.%ld-%" PRIx64 DRAFT_SUFFIX, folder, (long)getpid(),
                                  (uint64_t)(clock_now() * 1e9));
        if (!draft)
            return ENOMEM;
        int code = file_append(draft, data, size);
        bool was_removed = false;
        if (code == 0 && rename(draft, path) != 0)
            was_removed = (code = errno) == ENOENT;
        unlink(draft);
        free(draft);
        if (!was_removed)
            return code;
    }
}

static airbend_status publish(const smoke_catalog *catalog, const char *name,
                              airbend_error *error) {
    path_text path;
    struct stat facts;
    void *data;
    size_t size, count = usual_count(name, catalog->runs.count);
    if (lstat(path_in(path, catalog->folder, name, ""), &facts) == 0 && !S_ISREG(facts.st_mode))
        return write_list(TO_PATH(path), catalog, is_page(name), count, "", error);
    TRY(write_list(TO_MEMORY(&data, &size), catalog, is_page(name), count, "", error));
    int code = replace_by_draft(catalog->folder, path, data, size);
    free(data);
    return code == 0 ? AIRBEND_OK : fail_system(error, path, "write", code);
}

static uint64_t hash_runs(const smoke_catalog *catalog) {
    uint64_t hash = 1;
    for (size_t i = 0; i < catalog->runs.count; i++) {
        const char *inputs = smoke_summary_note(catalog->summaries[i], INPUTS_NOTE);
        hash = mix_text(mix_text(hash, catalog->runs.names[i]), inputs ? inputs : "");
    }
    return hash;
}

/* Our list may land on top of another shard's newer one, so look again until nothing changes. */
airbend_status lists_publish(const char *folder, bool with_page, const airbend_threads *threads,
                             const smoke_callbacks *host, airbend_error *error) {
    TRY(remove_drafts(folder, error));
    for (uint64_t written = 0;;) {
        smoke_catalog *now;
        TRY(smoke_catalog_open(folder, threads, written ? NULL : host->warn, host->user, &now,
                               error));
        bool is_current = hash_runs(now) == written;
        written = hash_runs(now);
        airbend_status status = is_current ? AIRBEND_OK : publish(now, BATCH_TABLE, error);
        if (status == AIRBEND_OK && !is_current && with_page)
            status = publish(now, BATCH_PAGE, error);
        smoke_catalog_free(now);
        if (is_current || status != AIRBEND_OK)
            return status;
    }
}
