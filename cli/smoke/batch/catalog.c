#include "cli/smoke/batch/catalog.h"

#include "cli/smoke/batch/page.h"
#include "cli/smoke/batch/plan.h"
#include "cli/support/file.h"

#include <errno.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT_SUFFIX ".list-draft"

const char *const metric_names[METRIC_COUNT] = {"mass", "height", "swirl"};

static bool add_note_names(catalog *self, const smoke_summary *summary) {
    const char *name;
    for (size_t i = 0; (name = smoke_summary_note_name(summary, i)); i++) {
        bool is_known = strcmp(name, INPUTS_NOTE) == 0;
        for (size_t known = 0; known < self->note_count && !is_known; known++)
            is_known = strcmp(self->notes[known], name) == 0;
        if (is_known)
            continue;
        const char **grown = realloc(self->notes, (self->note_count + 1) * sizeof *grown);
        if (!grown)
            return !cli_out_of_memory();
        self->notes = grown;
        self->notes[self->note_count++] = name;
    }
    return true;
}

/* Leaves *summary NULL unless the name is a finished run's. */
static bool read_summary(const char *folder, const char *name, bool warns,
                         smoke_summary **summary) {
    if (cli_has_extension(name, ".partial"))
        return true;
    airbend_error error;
    char *path = new_text("%s/%s/" RUN_SUMMARY, folder, name);
    airbend_status status = path ? smoke_summary_read(path, summary, &error) : AIRBEND_OK;
    if (status != AIRBEND_OK && warns && file_exists(path))
        cli_note("warning: %s; the run is left out", error.message);
    free(path);
    return path && (status != AIRBEND_ENOMEM || !cli_out_of_memory());
}

static bool load(catalog *self, const char *folder, bool warns) {
    *self = (catalog){.folder = folder};
    if (!list_folder(folder, &self->runs))
        return !cli_fail("%s: cannot open: %s", folder, strerror(errno));
    self->summaries = new_array(self->runs.count, sizeof *self->summaries);
    bool is_well = self->summaries;
    size_t kept = 0;
    for (size_t i = 0; i < self->runs.count; i++) {
        char *name = self->runs.names[i];
        is_well = is_well && read_summary(folder, name, warns, &self->summaries[kept]);
        if (is_well && self->summaries[kept]) {
            is_well = add_note_names(self, self->summaries[kept]);
            self->runs.names[kept++] = name;
        } else {
            free(name);
        }
    }
    self->runs.count = kept;
    return is_well;
}

bool catalog_load(catalog *self, const char *folder) {
    return load(self, folder, true);
}

void catalog_release(catalog *self) {
    for (size_t i = 0; i < self->runs.count; i++)
        smoke_summary_free(self->summaries[i]);
    name_list_free(&self->runs);
    free(self->summaries);
    free(self->notes);
}

/* Unlike text, a negative number needs no guard against spreadsheets. */
static void put_note(FILE *stream, const char *text) {
    char *end;
    strtod(text, &end);
    if (!*end && text[strspn(text, "-+.0123456789e")] == '\0')
        fputs(text, stream);
    else
        cli_put_csv(stream, text);
}

static void put_row(const catalog *self, FILE *stream, size_t index) {
    const smoke_summary *summary = self->summaries[index];
    cli_put_csv(stream, self->runs.names[index]);
    for (size_t i = 0; i < self->note_count; i++) {
        const char *text = smoke_summary_note(summary, self->notes[i]);
        fputc(',', stream);
        put_note(stream, text ? text : "");
    }
    smoke_summary_info info;
    smoke_summary_get_info(summary, &info, sizeof info);
    fprintf(stream, ",%.6g,%.6g", info.end_time, info.peak_mass);
    for (smoke_metric metric = SMOKE_METRIC_HEIGHT; metric < METRIC_COUNT; metric++) {
        double value = NAN;
        smoke_summary_measure(summary, metric, NULL, &value, NULL);
        fprintf(stream, ",%.6g", value);
    }
}

void catalog_put_csv(const catalog *self, FILE *stream, const smoke_match *matches, size_t count,
                     const char *score) {
    fputs("run", stream);
    for (size_t i = 0; i < self->note_count; i++) {
        fputc(',', stream);
        cli_put_csv(stream, self->notes[i]);
    }
    fputs(",seconds", stream);
    for (int metric = 0; metric < METRIC_COUNT; metric++)
        fprintf(stream, ",%s", metric_names[metric]);
    fprintf(stream, "%s%s\n", score ? "," : "", score ? score : "");

    for (size_t i = 0; i < count; i++) {
        put_row(self, stream, matches[i].index);
        if (score)
            fputc(',', stream);
        if (score && isfinite(matches[i].value))
            fprintf(stream, "%.6g", matches[i].value);
        fputc('\n', stream);
    }
}

static bool put_list(const catalog *self, FILE *stream, bool is_page) {
    smoke_match *all = new_array(self->runs.count, sizeof *all);
    bool is_put = all;
    for (size_t i = 0; i < self->runs.count && all; i++)
        all[i].index = i;
    if (all && is_page)
        is_put = page_put(self, stream, all, self->runs.count, PAGE_USUAL_RUNS, NULL);
    else if (all)
        catalog_put_csv(self, stream, all, self->runs.count, NULL);
    free(all);
    return is_put;
}

static FILE *open_draft(char *name_template) {
    mode_t mask = umask(0);
    umask(mask);
    int descriptor = mkstemps(name_template, (int)strlen(DRAFT_SUFFIX));
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (descriptor >= 0)
        fchmod(descriptor, 0666 & ~mask);
    if (descriptor >= 0 && !stream)
        close(descriptor);
    return stream;
}

static bool write_list(const catalog *self, const char *name, bool is_page);

static bool replace_list(const catalog *self, const char *path, char *draft, bool is_page) {
    FILE *stream = open_draft(draft);
    if (!stream)
        return !cli_fail("%s: cannot write: %s", path, strerror(errno));
    bool is_put = put_list(self, stream, is_page), is_whole = !ferror(stream);
    is_whole = fclose(stream) == 0 && is_whole;
    if (is_put && is_whole && rename(draft, path) == 0)
        return true;
    if (is_put && is_whole && errno == ENOENT)
        return write_list(self, last_part(path), is_page);
    if (is_put)
        cli_note("%s: cannot write: %s", path, strerror(errno));
    unlink(draft);
    return false;
}

static bool write_list(const catalog *self, const char *name, bool is_page) {
    char *path = new_text("%s/%s", self->folder, name);
    char *draft = path ? new_text("%s/.XXXXXX" DRAFT_SUFFIX, self->folder) : NULL;
    bool is_written = draft && replace_list(self, path, draft, is_page);
    free(draft);
    free(path);
    return is_written;
}

static uint64_t hash_runs(const catalog *self) {
    uint64_t hash = 0;
    for (size_t i = 0; i < self->runs.count; i++) {
        const char *inputs = smoke_summary_note(self->summaries[i], INPUTS_NOTE);
        hash = mix_text(mix_text(hash, self->runs.names[i]), inputs ? inputs : "");
    }
    return hash;
}

/* Our list may land on top of another shard's newer one, so look again until nothing has changed.
 */
static bool write_until_current(const char *folder, bool with_page) {
    uint64_t written = 0;
    for (bool is_first = true;; is_first = false) {
        catalog now;
        bool is_well = load(&now, folder, is_first);
        bool is_current = is_well && !is_first && hash_runs(&now) == written;
        if (is_well && !is_current) {
            written = hash_runs(&now);
            is_well = write_list(&now, "runs.csv", false) &&
                      (!with_page || write_list(&now, "index.html", true));
        }
        catalog_release(&now);
        if (is_current || !is_well)
            return is_well;
    }
}

/* A process that is killed while it writes a list leaves its draft. One that another shard
 * is still writing may go too: that shard then starts its draft again. */
static void remove_drafts(const char *folder) {
    name_list list;
    list_folder(folder, &list);
    for (size_t i = 0; i < list.count; i++) {
        char *path = cli_has_extension(list.names[i], DRAFT_SUFFIX)
                         ? new_text("%s/%s", folder, list.names[i])
                         : NULL;
        if (path)
            unlink(path);
        free(path);
    }
    name_list_free(&list);
}

bool catalog_publish(const char *folder, bool with_page) {
    remove_drafts(folder);
    return write_until_current(folder, with_page);
}
