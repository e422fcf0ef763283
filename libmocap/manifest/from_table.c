/* Manifests that are CSV tables. */
#include "libmocap/manifest/from_table.h"
#include "common/memory.h"
#include "common/os/path.h"
#include "common/strings.h"
#include "libmocap/formats/formats.h"
#include "libmocap/formats/table/clock.h"
#include "libmocap/formats/table/column.h"
#include "libmocap/manifest/from_series.h"
#include "libmocap/manifest/pattern.h"
#include "libmocap/manifest/spare_columns.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

/* Some trackers' scripts also write a file name in each row, so coordinates end the search. */
static csv_row_kind judge_row(void *user, const char *const *cells, size_t count) {
    enum { COORDINATES_OF_A_TRACK = 6 };
    size_t files = 0, coordinates = 0, others = 0, recordings = 0, stem_length;
    bool may_list_files = false, has_labels = false, has_frames = false;
    for (size_t i = 0; i < count; i++) {
        column meaning = column_describe(cells[i]);
        heading listed = heading_describe(cells[i]);
        files += listed.kind == HEADING_FILE && listed.rank > RANK_DOUBTFUL;
        may_list_files |= listed.kind == HEADING_FILE;
        has_labels |= listed.kind == HEADING_LABEL;
        has_frames |= (meaning.kind == COLUMN_TIME && listed.rank == RANK_DOUBTFUL) ||
                      (meaning.kind == COLUMN_FRAME && listed.kind > HEADING_DURATION) ||
                      (meaning.kind == COLUMN_COORDINATE && !meaning.tentative);
        coordinates += meaning.kind == COLUMN_COORDINATE && !meaning.tentative;
        recordings += has_recording_extension(cells[i], &stem_length);
        others += *cells[i] != '\0';
    }
    *(bool *)user = coordinates >= COORDINATES_OF_A_TRACK || (coordinates >= 3 && !files);
    if (*(bool *)user)
        return CSV_DATA;
    bool is_title = files == 1 && recordings == 1 && others == 2; /* "File:,takes.csv" */
    files += may_list_files && has_labels && !has_frames;         /* "video,label" */
    return files && !is_title ? CSV_HEADER : CSV_TITLE;
}

static airbend_status open_rows(input *from, csv **rows, airbend_error *error) {
    bool is_track = false;
    TRY(csv_open(from, judge_row, &is_track, "a manifest's columns, file and label", rows, error));
    if (is_track)
        return fail_at(
            error, AIRBEND_EPARSE, input_name(from), 0,
            "this is one recording; expected a "
            "manifest with the columns file and label, or a folder with a subfolder per label");
    csv_allow_short_rows(*rows);
    return AIRBEND_OK;
}

airbend_status check_manifest_table(const char *path) {
    if (!may_be_table_file(path))
        return AIRBEND_EPARSE;
    input *from = NULL;
    csv *rows = NULL;
    airbend_status status = input_open(path, &from, NULL);
    if (status == AIRBEND_OK)
        status = open_rows(from, &rows, NULL);
    csv_close(rows);
    input_close(from);
    return status;
}

typedef struct table_reader {
    mocap_manifest *manifest;
    const mocap_manifest_options *options;
    const char *path;
    csv *rows;
    manifest_columns columns;
    int mirrored_column;
    size_t named_rows;     /* that have a subject */
    uint64_t unnamed_line; /* the first that has none */
} table_reader;

static const char *cell_of(const table_reader *self, heading_kind kind) {
    return csv_cell(self->rows, self->columns.index[kind]);
}

static airbend_status read_time(const table_reader *self, heading_kind kind, double if_absent,
                                double *seconds, airbend_error *error) {
    if (clock_parse(cell_of(self, kind), seconds))
        return AIRBEND_OK;
    double value;
    TRY(csv_number(self->rows, self->columns.index[kind], &value, error));
    *seconds = isnan(value) ? if_absent : value / self->columns.per_second[kind];
    return AIRBEND_OK;
}

static airbend_status read_span(const table_reader *self, mocap_manifest_entry *entry,
                                airbend_error *error) {
    double duration;
    TRY(read_time(self, HEADING_START, -INFINITY, &entry->start, error));
    TRY(read_time(self, HEADING_END, INFINITY, &entry->end, error));
    TRY(read_time(self, HEADING_DURATION, INFINITY, &duration, error));
    if (duration <= 0)
        return fail_at(error, AIRBEND_EPARSE, entry->listing, entry->line,
                       "the duration is not above 0");
    if (isfinite(entry->start) && isfinite(duration))
        entry->end = entry->start + duration;
    if (entry->end <= entry->start)
        return fail_at(error, AIRBEND_EPARSE, entry->listing, entry->line,
                       "the end, %s, is not after the start, %s", cell_of(self, HEADING_END),
                       cell_of(self, HEADING_START));
    return AIRBEND_OK;
}

/* A path typed on Windows has backslashes, but they are only separators if they have to be. *path
 * is set even if the file is not there. */
static airbend_status locate_file(const table_reader *self, const char *file, char **path,
                                  airbend_error *error) {
    if (!(*path = path_beside(self->path, strcmp(file, "-") == 0 ? "./-" : file)))
        return fail_memory(error);
    if (access(*path, F_OK) == 0)
        return AIRBEND_OK;
    for (char *at = *path + strlen(*path) - MIN(strlen(file), strlen(*path)); *at; at++)
        if (*at == '\\')
            *at = '/';
    if (access(*path, F_OK) == 0)
        return AIRBEND_OK;
    /* A search prints paths from the current folder, wherever its output is then saved. */
    int cause = errno;
    if (csv_find(self->rows, "distance") >= 0 && strcmp(file, "-") != 0 &&
        access(file, F_OK) == 0) {
        free(*path);
        *path = copy_text(file);
        return *path ? AIRBEND_OK : fail_memory(error);
    }
    return fail_at(error, AIRBEND_EIO, csv_file(self->rows), csv_line(self->rows),
                   "cannot %s \"%s\"; paths are relative to the manifest",
                   cause == EACCES ? "reach" : "find", *path);
}

/* When memory runs out this says yes, and reading the row then fails. */
static bool has_file(const table_reader *self, const char *file) {
    char *path;
    airbend_status status = locate_file(self, file, &path, NULL);
    free(path);
    return status != AIRBEND_EIO;
}

/* "#1.csv" may be a file, or 1.csv commented out. */
static bool is_hashed_file(void *user, const char *cell) {
    return has_file(user, cell) || (is_digit(cell[1]) && !has_file(user, cell + 1));
}

/* Cuts "#12" off the name of a file of series, and gives that number, or 0. */
static size_t cut_series_number(const table_reader *self, char *file) {
    char *hash = strrchr(file, '#');
    size_t digits = hash ? strspn(hash + 1, "0123456789") : 0;
    if (digits == 0 || digits > 9 || hash == file || hash[digits + 1] || hash[1] == '0' ||
        has_file(self, file))
        return 0;
    *hash = '\0';
    return (size_t)strtoul(hash + 1, NULL, 10);
}

static airbend_status add_entry(table_reader *self, const mocap_manifest_entry *entry,
                                size_t series_number, airbend_error *error) {
    const mocap_manifest_options *options = self->options;
    series_format format = SERIES_NONE;
    bool may_be_series = series_number > 0 || is_named_as_series(entry->path);
    bool is_read = may_be_series && find_series_file(self->manifest, entry->path);
    if (may_be_series && !is_read)
        TRY(find_series_format(entry->path, options, &format, error));
    if (is_read || format != SERIES_NONE)
        return entries_add_series(self->manifest, entry, format, series_number, options, error);
    if (series_number > 0)
        return fail_at(error, AIRBEND_EPARSE, entry->listing, entry->line,
                       "\"%s\" is not a UCR, UEA or GRT file, so it has no series %zu", entry->file,
                       series_number);
    if (self->columns.index[HEADING_LABEL] < 0 && !options->unlabelled && !options->pattern)
        return fail_at(error, AIRBEND_EPARSE, entry->listing, self->columns.line,
                       "there is no label column");
    return entries_add(self->manifest, entry, options, entry->listing, error);
}

static airbend_status add_row(table_reader *self, airbend_error *error) {
    mocap_manifest_entry entry = {.label = cell_of(self, HEADING_LABEL),
                                  .subject = cell_of(self, HEADING_SUBJECT),
                                  .line = csv_line(self->rows),
                                  .listing = csv_file(self->rows)};
    TRY(read_span(self, &entry, error));
    const char *mark = csv_cell(self->rows, self->mirrored_column);
    entry.mirrored = *mark == '1' || text_equal(mark, "yes") || text_equal(mark, "true");
    if (!*cell_of(self, HEADING_FILE))
        return fail_at(error, AIRBEND_EPARSE, entry.listing, entry.line, "the row names no file");
    self->named_rows += *entry.subject != '\0';
    if (!*entry.subject && !self->unnamed_line)
        self->unnamed_line = entry.line;
    char *file = copy_text(cell_of(self, HEADING_FILE)), *path = NULL;
    if (!file)
        return fail_memory(error);
    size_t series_number = cut_series_number(self, file);
    airbend_status status = locate_file(self, file, &path, error);
    entry.file = file;
    entry.path = path;
    if (status == AIRBEND_OK)
        status = add_entry(self, &entry, series_number, error);
    free(file);
    free(path);
    return status;
}

static airbend_status add_rows(table_reader *self, spare_columns *spare, airbend_error *error) {
    for (size_t count = 0;; count++) {
        bool found;
        TRY(csv_next(self->rows, &found, error));
        if (!found)
            return count ? AIRBEND_OK
                         : fail_at(error, AIRBEND_EPARSE, csv_file(self->rows), 0,
                                   "the manifest lists no files");
        TRY(add_row(self, error));
        TRY(spare_columns_add_row(spare, self->rows, error));
    }
}

static airbend_status read_table(table_reader *self, airbend_error *error) {
    const mocap_manifest_options *options = self->options;
    warning_sink warnings = {options->warn, options->user};
    TRY(columns_find(&self->columns, self->rows, error));
    if (self->columns.index[HEADING_FILE] == 0)
        csv_judge_hashes(self->rows, is_hashed_file, self);
    TRY(csv_read_units(self->rows, error));
    TRY(columns_find(&self->columns, self->rows, error)); /* again, with any units */
    self->mirrored_column = csv_find(self->rows, "mirrored");
    bool needs_people =
        !options->unlabelled && !(options->pattern && strstr(options->pattern, "{subject}"));
    spare_columns *spare;
    TRY(spare_columns_create(&self->columns, self->rows, needs_people, &spare, error));
    airbend_status status = add_rows(self, spare, error);
    if (status == AIRBEND_OK)
        status = spare_columns_judge(spare, self->rows, warnings, error);
    spare_columns_free(spare);
    if (status == AIRBEND_OK && needs_people && self->named_rows > 0 && self->unnamed_line > 0)
        warn_at(warnings, csv_file(self->rows), self->unnamed_line,
                "this row names no subject, though others do; such rows count as one more person");
    return status;
}

airbend_status entries_read_table(mocap_manifest *self, const char *path,
                                  const mocap_manifest_options *options, airbend_error *error) {
    if (options->opening)
        options->opening(options->user, path);
    input *from;
    TRY(input_open(path, &from, error));
    table_reader reader = {self, options, path};
    airbend_status status = open_rows(from, &reader.rows, error);
    if (status == AIRBEND_OK)
        status = read_table(&reader, error);
    csv_close(reader.rows);
    input_close(from);
    return status;
}
