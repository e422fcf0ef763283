/* A batch's timelines from files and folders. */
#include "common/strings.h"
#include "libsmoke/worlds/batch/batch.h"
#include "libsmoke/worlds/batch/layout.h"
#include "libsmoke/worlds/batch/table.h"

#include <stdlib.h>
#include <string.h>

/* The batch's own table may lie among its timelines. */
static bool is_timeline(const smoke_batch *batch, const char *path) {
    path_text table;
    return (text_ends_with(path, ".csv") || text_ends_with(path, ".csv.gz") ||
            text_ends_with(path, ".tsv")) &&
           !(batch->folder && is_same_file(path, path_in(table, batch->folder, BATCH_TABLE, "")) &&
             file_has_mark(path, METRIC_COLUMNS));
}

static airbend_status gather(const smoke_batch *batch, const char *path, folder_listing *all,
                             airbend_error *error) {
    if (!is_folder(path))
        return folder_listing_add(all, path) ? AIRBEND_OK : fail_memory(error);
    folder_listing inside;
    size_t count_before = all->count;
    airbend_status status = folder_list(path, &inside, error);
    for (size_t i = 0; i < inside.count && status == AIRBEND_OK; i++) {
        char *inner = path_join(path, inside.names[i]);
        if (!inner || (is_timeline(batch, inner) && !folder_listing_add(all, inner)))
            status = fail_memory(error);
        free(inner);
    }
    folder_listing_free(&inside);
    if (status == AIRBEND_OK && all->count == count_before)
        return fail_at(error, AIRBEND_EIO, path, 0, "there are no .csv files in this folder");
    return status;
}

/* The names that several paths end in, sorted. */
static airbend_status find_repeated(const folder_listing *paths, folder_listing *repeated,
                                    airbend_error *error) {
    folder_listing names = {0};
    bool has_memory = true;
    for (size_t i = 0; i < paths->count && has_memory; i++)
        has_memory = folder_listing_add(&names, path_last_part(paths->names[i]));
    names_sort(&names);
    for (size_t i = 1; i < names.count && has_memory; i++)
        if (strcmp(names.names[i], names.names[i - 1]) == 0)
            has_memory = folder_listing_add(repeated, names.names[i]);
    folder_listing_free(&names);
    return has_memory ? AIRBEND_OK : fail_memory(error);
}

/* A file's name, with its folder's where another timeline has that name too. */
static const char *label_of(const char *path, const folder_listing *repeated) {
    const char *start = path_last_part(path);
    if (start == path || !names_have(repeated, start))
        return strcmp(path, "-") == 0 ? "stdin" : start;
    while (start > path && start[-1] == '/')
        start--;
    while (start > path && start[-1] != '/')
        start--;
    return start;
}

/* The length of a label without its .csv, .csv.gz or the like. */
static size_t stem_length(const char *label) {
    size_t length = strlen(label) - (text_ends_with(label, ".gz") ? strlen(".gz") : 0);
    for (size_t dot = length; dot-- > 0 && label[dot] != '/';)
        if (label[dot] == '.')
            return dot;
    return length;
}

airbend_status smoke_batch_read_timelines(smoke_batch *batch, const char *const *paths,
                                          size_t count, airbend_error *error) {
    const smoke_callbacks *host = &batch->host;
    folder_listing all = {0}, repeated = {0};
    airbend_status status = AIRBEND_OK;
    for (size_t i = 0; i < count && status == AIRBEND_OK; i++)
        status = gather(batch, paths[i], &all, error);
    if (status == AIRBEND_OK)
        status = find_repeated(&all, &repeated, error);
    for (size_t i = 0, faults = 0; i < all.count && status == AIRBEND_OK; i++) {
        const char *label = label_of(all.names[i], &repeated);
        smoke_timeline *timeline;
        airbend_error fault;
        host_opening(host, all.names[i]);
        status = smoke_timeline_read(all.names[i], host->warn, host->user, &timeline, &fault);
        if (status == AIRBEND_ENOMEM || (!timeline && ++faults == all.count)) {
            status = fail_callback(error, status, &fault);
            break;
        }
        if (!timeline)
            host_note(host, "%s", fault.message);
        status = batch_add(batch, label, stem_length(label), label, timeline,
                           timeline ? NULL : fault.message, error);
    }
    folder_listing_free(&repeated);
    folder_listing_free(&all);
    return status;
}
