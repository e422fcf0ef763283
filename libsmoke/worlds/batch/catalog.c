/* Reading and searching a batch's finished runs. */
#include "libsmoke/worlds/batch/catalog.h"

#include "common/memory.h"
#include "common/os/floats.h"
#include "common/os/pool.h"
#include "common/strings.h"
#include "libsmoke/worlds/batch/layout.h"

#include <stdio.h>
#include <string.h>

/* A run whose latest attempt failed may have a folder from before, with outdated inputs. */
static bool is_outdated(const smoke_catalog *self, const char *name) {
    char log[NAME_MAX + sizeof RUN_LOG_SUFFIX];
    snprintf(log, sizeof log, "%s" RUN_LOG_SUFFIX, name);
    return names_have(&self->runs, log) && run_has_failed(self->folder, name);
}

/* Leaves no summary, and no error, for an entry that is no finished run's folder. */
static airbend_status read_entry(smoke_catalog *self, size_t index, airbend_error *error) {
    const char *name = self->runs.names[index];
    if (text_ends_with(name, RUN_PARTIAL_SUFFIX) || is_outdated(self, name))
        return AIRBEND_OK;
    char *path = format_text("%s/%s/" RUN_SUMMARY, self->folder, name);
    airbend_status status =
        path ? smoke_summary_load(path, &self->summaries[index], error) : fail_memory(error);
    if (status == AIRBEND_EIO && !file_exists(path))
        status = AIRBEND_OK;
    free(path);
    return status;
}

static void read_task(void *self, size_t index, size_t worker) {
    (void)worker;
    read_entry(self, index, NULL);
}

/* Reading takes far longer than searching, so it is shared out. An entry that gives no summary is
 * then read again, to hear why. */
static airbend_status read_entries(smoke_catalog *self, const airbend_threads *threads,
                                   warning_sink sink, airbend_error *error) {
    pool *readers;
    TRY(pool_create(threads, &readers, error));
    pool_run(readers, self->runs.count, read_task, self);
    pool_free(readers);
    for (size_t i = 0; i < self->runs.count; i++) {
        airbend_error cause;
        airbend_status status = self->summaries[i] ? AIRBEND_OK : read_entry(self, i, &cause);
        if (status == AIRBEND_ENOMEM)
            return fail_memory(error);
        if (status != AIRBEND_OK)
            warn_at(sink, NULL, 0, "%s; the run is left out", cause.message);
    }
    return AIRBEND_OK;
}

static bool list_failures(smoke_catalog *self) {
    folder_listing *failed = &self->failed;
    failed->names = alloc_array(self->runs.count, sizeof *failed->names);
    for (size_t i = 0; failed->names && i < self->runs.count; i++) {
        if (!text_ends_with(self->runs.names[i], RUN_LOG_SUFFIX))
            continue;
        char *name = copy_text(self->runs.names[i]);
        if (!name)
            return false;
        name[strlen(name) - strlen(RUN_LOG_SUFFIX)] = '\0';
        if (run_has_failed(self->folder, name))
            failed->names[failed->count++] = name;
        else
            free(name);
    }
    return failed->names;
}

static void drop_other_entries(smoke_catalog *self) {
    size_t kept = 0;
    for (size_t i = 0; i < self->runs.count; i++) {
        if (!self->summaries[i]) {
            free(self->runs.names[i]);
            continue;
        }
        self->runs.names[kept] = self->runs.names[i];
        self->summaries[kept] = self->summaries[i];
        self->selected[kept].index = kept;
        kept++;
    }
    self->runs.count = self->selected_count = kept;
}

static bool add_note_names(smoke_catalog *self, const smoke_summary *summary) {
    const char *name;
    for (size_t i = 0; (name = smoke_summary_note_name(summary, i)); i++) {
        bool is_known = strcmp(name, INPUTS_NOTE) == 0;
        for (size_t known = 0; known < self->note_count && !is_known; known++)
            is_known = strcmp(self->notes[known], name) == 0;
        if (is_known)
            continue;
        if (!RESERVE(self->notes, self->note_capacity, self->note_count + 1))
            return false;
        self->notes[self->note_count++] = name;
    }
    return true;
}

static airbend_status load(smoke_catalog *self, const char *folder, const airbend_threads *threads,
                           warning_sink sink, airbend_error *error) {
    TRY(folder_list_all(folder, &self->runs, error));
    self->folder = copy_text(folder);
    self->summaries = alloc_array(self->runs.count, sizeof *self->summaries);
    self->selected = alloc_array(self->runs.count, sizeof *self->selected);
    if (!self->folder || !self->summaries || !self->selected || !list_failures(self))
        return fail_memory(error);
    TRY(read_entries(self, threads, sink, error));
    drop_other_entries(self);
    for (size_t i = 0; i < self->runs.count; i++)
        if (!add_note_names(self, self->summaries[i]))
            return fail_memory(error);
    return AIRBEND_OK;
}

airbend_status smoke_catalog_open(const char *folder, const airbend_threads *threads,
                                  airbend_warning_fn *warn, void *user, smoke_catalog **out,
                                  airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = alloc_array(1, sizeof **out);
    airbend_status status =
        *out ? load(*out, folder, threads, (warning_sink){warn, user}, error) : fail_memory(error);
    if (status != AIRBEND_OK) {
        smoke_catalog_free(*out);
        *out = NULL;
    }
    return status;
}

void smoke_catalog_free(smoke_catalog *catalog) {
    if (!catalog)
        return;
    for (size_t i = 0; catalog->summaries && i < catalog->runs.count; i++)
        smoke_summary_free(catalog->summaries[i]);
    folder_listing_free(&catalog->runs);
    folder_listing_free(&catalog->failed);
    free(catalog->search.conditions);
    free(catalog->summaries);
    free(catalog->selected);
    free(catalog->notes);
    free(catalog->folder);
    free(catalog);
}

size_t smoke_catalog_select(smoke_catalog *catalog, smoke_query *query) {
    const query_terms *terms = query_get_terms(query);
    free(catalog->search.conditions);
    catalog->search = *terms;
    catalog->search.conditions =
        copy_array(terms->conditions, terms->count, sizeof *terms->conditions);
    catalog->selected_count =
        smoke_query_run(query, (const smoke_summary *const *)catalog->summaries,
                        catalog->runs.count, catalog->selected);
    return catalog->selected_count;
}

size_t smoke_catalog_count(const smoke_catalog *catalog) {
    return catalog->selected_count;
}

const char *smoke_catalog_name(const smoke_catalog *catalog, size_t index) {
    return index < catalog->selected_count ? catalog->runs.names[catalog->selected[index].index]
                                           : NULL;
}

const smoke_summary *smoke_catalog_summary(const smoke_catalog *catalog, size_t index) {
    return index < catalog->selected_count ? catalog->summaries[catalog->selected[index].index]
                                           : NULL;
}
