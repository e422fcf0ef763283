#include "common/text/csv.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/strings.h"
#include "common/text/csv_marks.h"
#include "common/text/csv_row.h"
#include "common/text/number.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { NAME_SIZE = 128 };

struct csv {
    input *from;
    char delimiter;
    csv_row header, row;
    csv_row names;          /* the header with its units, if those had a row of their own */
    csv_row above;          /* in a hand-typed table, for ditto marks */
    const char *plain_line; /* the current row, if it was read as plain numbers */
    size_t column_count, empty_rows;
    uint64_t line;
    uint64_t pending_line; /* of a row that has been read but not handed over, or 0 */
    bool has_header, has_rows, allows_short_rows;
    csv_marks marks;

    /* What says whether a row that starts with '#' is a comment. */
    bool starts_with_numbers; /* the first column does */
    uint64_t kept_hash_line, skipped_hash_line;
    csv_hash_fn *is_hashed_value;
    void *hash_user;
};

/* Where a unit in brackets starts, or NULL. */
static const char *unit_of(const char *name) {
    const char *bracket = strpbrk(name, "([");
    return bracket == name ? NULL : bracket;
}

static bool same_name(const char *column, const char *wanted) {
    char bare[NAME_SIZE], a[NAME_SIZE], b[NAME_SIZE];
    const char *unit = unit_of(column);
    snprintf(bare, sizeof bare, "%.*s", unit ? (int)(unit - column) : NAME_SIZE - 1, column);
    text_fold(a, sizeof a, bare);
    text_fold(b, sizeof b, wanted);
    return strcmp(a, b) == 0;
}

static int find_name(const char *const *cells, size_t count, const char *name) {
    for (size_t column = 0; column < count; column++)
        if (same_name(cells[column], name))
            return (int)column;
    return -1;
}

/* Whether the text, once folded, is in a list of words that has a space at each end. */
static bool is_listed(const char *text, const char *list) {
    char folded[NAME_SIZE], word[NAME_SIZE + 2];
    text_fold(folded, sizeof folded, text);
    snprintf(word, sizeof word, " %s ", folded);
    return strstr(list, word) != NULL;
}

static bool starts_as_number(const char *text) {
    return is_digit(text[strspn(text, " \"+-.")]);
}

static bool names_a_clock(const char *name) {
    static const char *const CLOCKS[] = {"t", "time", "timestamp", "seconds", "frame", "start"};
    for (size_t i = 0; i < COUNT_OF(CLOCKS); i++)
        if (same_name(name, CLOCKS[i]))
            return true;
    return text_starts_with(name, "time");
}

/* A row that starts with a spreadsheet's error must not vanish as a comment. */
static bool is_comment(const char *line) {
    static const char *const ERRORS[] = {"#N/A",  "#REF!",  "#VALUE!", "#DIV/0!",
                                         "#NUM!", "#NAME?", "#NULL!"};
    for (size_t i = 0; line[0] == '#' && i < COUNT_OF(ERRORS); i++)
        if (text_starts_with(line, ERRORS[i]))
            return false;
    return line[0] == '#';
}

/* Sets *kind to what the line is under the delimiter that gives it the most cells. */
static airbend_status judge_line(csv *self, const char *line, csv_judge_fn *judge, void *user,
                                 csv_row_kind *kind, airbend_error *error) {
    size_t most = 0;
    *kind = CSV_TITLE;
    bool only_spaces = !strpbrk(line, ",;\t|");
    for (const char *delimiter = ",;\t| "; *delimiter; delimiter++) {
        if (*delimiter != ',' && !strchr(line, *delimiter))
            continue;
        if (*delimiter == ' ' && !only_spaces)
            continue;
        if (!csv_row_load(&self->row, line, strlen(line), false) ||
            !csv_row_split(&self->row, *delimiter, CSV_MAX_COLUMNS + 1))
            return fail_memory(error);
        if (self->row.count > CSV_MAX_COLUMNS)
            return fail_at(error, AIRBEND_ELIMIT, csv_file(self), self->line,
                           "more columns than the limit of %d", CSV_MAX_COLUMNS);
        if (self->row.filled <= most)
            continue;
        csv_row_kind verdict = judge(user, self->row.cells, self->row.filled);
        /* Any title splits at its spaces, so those need more evidence. */
        if (verdict == CSV_TITLE || (*delimiter == ' ' && verdict == CSV_HEADER))
            continue;
        *kind = verdict == CSV_SURE_HEADER ? CSV_HEADER : verdict;
        most = self->row.filled;
        self->delimiter = *delimiter;
    }
    return AIRBEND_OK;
}

static airbend_status adopt_first_row(csv *self, const char *line, csv_row_kind kind,
                                      airbend_error *error) {
    self->has_header = kind == CSV_HEADER;
    self->pending_line = self->has_header ? 0 : self->line;
    csv_row *row = self->has_header ? &self->header : &self->row;
    if (!csv_row_load(row, line, strlen(line), false) ||
        !csv_row_split(row, self->delimiter, CSV_MAX_COLUMNS))
        return fail_memory(error);
    self->column_count = self->has_header ? row->filled : row->count;
    self->starts_with_numbers = !self->has_header || names_a_clock(row->cells[0]);
    return AIRBEND_OK;
}

static airbend_status find_header(csv *self, csv_judge_fn *judge, void *user, const char *expected,
                                  airbend_error *error) {
    uint64_t first_line = 0;
    for (int titles = 0; titles <= CSV_MAX_TITLE_ROWS;) {
        char *line;
        TRY(input_line(self->from, &line, NULL, error));
        if (!line)
            break;
        if (!line[strspn(line, " \t,;|\"")])
            continue;
        self->line = input_line_number(self->from);
        first_line = first_line ? first_line : self->line;
        /* NumPy writes its header as a comment. */
        bool commented = is_comment(line);
        csv_narrow_brackets(line);
        csv_row_kind kind;
        TRY(judge_line(self, line + commented, judge, user, &kind, error));
        if (kind == CSV_HEADER || (kind == CSV_DATA && !commented))
            return adopt_first_row(self, line + commented, kind, error);
        titles++;
    }
    if (!first_line)
        return fail_at(error, AIRBEND_EPARSE, csv_file(self), 0, "it is empty: expected %s",
                       expected);
    return fail_at(error, AIRBEND_EPARSE, csv_file(self), first_line, "no header row: expected %s",
                   expected);
}

airbend_status csv_open(input *from, csv_judge_fn *judge, void *user, const char *expected,
                        csv **out, airbend_error *error) {
    *out = NULL;
    csv *self = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    self->from = from;
    airbend_status status = find_header(self, judge, user, expected, error);
    if (status == AIRBEND_OK)
        *out = self;
    else
        csv_close(self);
    return status;
}

typedef struct wanted_names {
    const char *const *names;
    size_t count;
} wanted_names;

static csv_row_kind has_all_names(void *user, const char *const *cells, size_t count) {
    const wanted_names *required = user;
    for (size_t i = 0; i < required->count; i++)
        if (find_name(cells, count, required->names[i]) < 0)
            return CSV_TITLE;
    return CSV_HEADER;
}

static airbend_status refuse_repeats(const csv *self, wanted_names required, airbend_error *error) {
    for (size_t i = 0; i < required.count; i++) {
        size_t after = (size_t)csv_find(self, required.names[i]) + 1;
        if (find_name(self->header.cells + after, self->column_count - after, required.names[i]) >=
            0)
            return fail_at(error, AIRBEND_EPARSE, csv_file(self), self->line,
                           "two columns are named '%s'", required.names[i]);
    }
    return AIRBEND_OK;
}

airbend_status csv_open_named(input *from, const char *const *required, size_t count, csv **out,
                              airbend_error *error) {
    char expected[256];
    size_t length =
        (size_t)snprintf(expected, sizeof expected, "the column%s", count > 1 ? "s" : "");
    for (size_t i = 0; i < count && length < sizeof expected; i++)
        length += (size_t)snprintf(expected + length, sizeof expected - length, "%s '%s'",
                                   i == 0          ? ""
                                   : i + 1 < count ? ","
                                                   : " and",
                                   required[i]);
    wanted_names names = {required, count};
    TRY(csv_open(from, has_all_names, &names, expected, out, error));
    airbend_status status = refuse_repeats(*out, names, error);
    if (status == AIRBEND_OK)
        status = csv_read_units(*out, error);
    if (status != AIRBEND_OK) {
        csv_close(*out);
        *out = NULL;
    }
    return status;
}

void csv_close(csv *self) {
    if (!self)
        return;
    csv_row_free(&self->header);
    csv_row_free(&self->row);
    csv_row_free(&self->names);
    csv_row_free(&self->above);
    free(self);
}

char csv_delimiter(const csv *self) {
    return self->delimiter;
}

size_t csv_column_count(const csv *self) {
    return self->column_count;
}

const char *csv_column_name(const csv *self, size_t column) {
    const csv_row *names = self->names.count ? &self->names : &self->header;
    return column < names->count ? names->cells[column] : "";
}

int csv_find(const csv *self, const char *name) {
    return find_name(self->header.cells, self->header.filled, name);
}

/* 0 for what is no unit of time. */
static double seconds_in(const char *unit) {
    static const struct {
        const char *spellings;
        double seconds;
    } UNITS[] = {{" s sec secs second seconds ", 1},
                 {" ms msec millis millisecond milliseconds ", 1e-3},
                 {" us \u00B5s \u03BCs usec micros microsecond microseconds ", 1e-6},
                 {" ns nsec nanos nanosecond nanoseconds ", 1e-9},
                 {" min minute minutes ", 60}};
    for (size_t i = 0; i < COUNT_OF(UNITS); i++)
        if (is_listed(unit, UNITS[i].spellings))
            return UNITS[i].seconds;
    return 0;
}

double csv_seconds_per_unit(const csv *self, int column) {
    const char *unit = column < 0 ? NULL : unit_of(csv_column_name(self, (size_t)column));
    return unit ? seconds_in(unit) : 1;
}

void csv_allow_short_rows(csv *self) {
    self->allows_short_rows = true;
}

void csv_judge_hashes(csv *self, csv_hash_fn *is_value, void *user) {
    self->is_hashed_value = is_value;
    self->hash_user = user;
}

static airbend_status split_row(csv *self, airbend_error *error) {
    return csv_row_split(&self->row, self->delimiter, CSV_MAX_COLUMNS + 1) ? AIRBEND_OK
                                                                           : fail_memory(error);
}

/* "#1" may be a take's number, or a row at 1 s that was commented out. It is the second where the
 * other rows start with bare numbers. */
static airbend_status judge_hash(csv *self, const char *line, size_t length, bool *is_row,
                                 airbend_error *error) {
    *is_row = false;
    if (is_space(line[1]) || line[1] == '#' || self->delimiter == ' ')
        return AIRBEND_OK;
    if (!csv_row_load(&self->row, line, length, false))
        return fail_memory(error);
    TRY(split_row(self, error));
    if (self->row.filled < MIN(self->column_count, 2))
        return AIRBEND_OK;
    if (self->is_hashed_value) {
        *is_row = self->is_hashed_value(self->hash_user, self->row.cells[0]);
    } else {
        *is_row = !self->starts_with_numbers &&
                  (is_digit(line[1]) || (line[1] == self->delimiter && *csv_column_name(self, 0)));
        if (*is_row && !self->has_rows && is_digit(line[1]))
            self->kept_hash_line = input_line_number(self->from);
    }
    if (!*is_row && !self->skipped_hash_line && self->row.count == self->column_count)
        self->skipped_hash_line = input_line_number(self->from);
    return AIRBEND_OK;
}

static airbend_status refuse_hash(const csv *self, uint64_t line, airbend_error *error) {
    return fail_at(error, AIRBEND_EPARSE, csv_file(self), line,
                   "this could be a row or a comment; put its first cell in quotes, or a space "
                   "after its '#'");
}

/* Splits the record that starts with this line. */
static airbend_status read_record(csv *self, char *line, size_t length, airbend_error *error) {
    size_t usual = self->above.filled ? self->above.filled : self->column_count;
    bool has_dittos = csv_has_dittos(line, self->delimiter, self->column_count);
    for (bool in_quotes = false;;) {
        if (!csv_row_load(&self->row, line, length, in_quotes))
            return fail_memory(error);
        in_quotes = !has_dittos && csv_ends_in_quotes(line, self->delimiter, in_quotes);
        if (!in_quotes)
            break;
        TRY(input_line(self->from, &line, &length, error));
        if (!line || self->row.length > INPUT_MAX_LINE)
            return fail_at(error, AIRBEND_EPARSE, csv_file(self), self->line,
                           "a quote is opened and never closed");
        if (csv_is_swallowed_row(line, self->delimiter, usual))
            return fail_at(error, AIRBEND_EPARSE, csv_file(self), self->line,
                           "a quote is opened and not closed before the next row");
    }
    self->row.has_dittos = has_dittos;
    return split_row(self, error);
}

/* As happens where files were joined end to end. */
static bool repeats_header(const csv *self) {
    if (!self->has_header || self->row.filled != self->column_count)
        return false;
    for (size_t column = 0; column < self->column_count; column++)
        if (strcmp(self->row.cells[column], self->header.cells[column]) != 0)
            return false;
    return true;
}

static airbend_status check_width(const csv *self, airbend_error *error) {
    bool too_long = self->row.filled > MAX(self->column_count, self->header.count);
    if (too_long || (self->row.count < self->column_count && !self->allows_short_rows))
        return fail_at(error, AIRBEND_EPARSE, csv_file(self), self->line,
                       "expected %zu values, as in the %s, but found %zu", self->column_count,
                       self->has_header ? "header" : "first row",
                       too_long ? self->row.filled : self->row.count);
    return AIRBEND_OK;
}

static bool take_plain_row(csv *self, const char *line, size_t length, double *values) {
    if (self->marks.saw_comma || self->kept_hash_line ||
        !csv_scan_numbers(line, length, self->delimiter, values, self->column_count))
        return false;
    if (!self->marks.saw_point && memchr(line, '.', length))
        self->marks.saw_point = self->marks.is_sure_of_point = true;
    self->plain_line = line;
    self->row.count = self->row.filled = 0;
    self->has_rows = self->starts_with_numbers = true;
    return true;
}

airbend_status csv_split_plain_row(csv *self, airbend_error *error) {
    return csv_row_load(&self->row, self->plain_line, strlen(self->plain_line), false)
               ? split_row(self, error)
               : fail_memory(error);
}

/* A spreadsheet puts quotes round a comment that has a comma in it. */
static bool is_quoted_comment(const csv *self) {
    return self->row.filled == 1 && self->column_count > 1 &&
           text_starts_with(self->row.cells[0], "# ");
}

/* Reads on to the next row that holds anything. */
static airbend_status read_row(csv *self, double *values, bool *found, bool *is_plain,
                               airbend_error *error) {
    for (self->empty_rows = 0;;) {
        char *line;
        size_t length;
        TRY(input_line(self->from, &line, &length, error));
        if (!(*found = line != NULL))
            return self->skipped_hash_line && !self->has_rows
                       ? refuse_hash(self, self->skipped_hash_line, error)
                       : AIRBEND_OK;
        bool is_row = true;
        if (line[0] == '#' && is_comment(line))
            TRY(judge_hash(self, line, length, &is_row, error));
        if (!is_row)
            continue;
        self->line = input_line_number(self->from);
        if (values && (*is_plain = take_plain_row(self, line, length, values)))
            return AIRBEND_OK;
        TRY(read_record(self, line, length, error));
        if (self->row.filled > 0 && !repeats_header(self) && !is_quoted_comment(self))
            return AIRBEND_OK;
        self->empty_rows += self->row.filled == 0 && self->row.count > 1;
    }
}

static airbend_status accept_row(csv *self, airbend_error *error) {
    self->has_rows = true;
    if (starts_as_number(self->row.cells[0])) {
        if (self->kept_hash_line)
            return refuse_hash(self, self->kept_hash_line, error);
        self->starts_with_numbers = true;
    }
    if (self->allows_short_rows && !csv_row_follow(&self->row, &self->above))
        return fail_memory(error);
    return check_width(self, error);
}

airbend_status csv_next_numbers(csv *self, double *values, bool *found, bool *is_plain,
                                airbend_error *error) {
    *found = true;
    *is_plain = false;
    if (self->pending_line)
        self->line = self->pending_line;
    else
        TRY(read_row(self, values, found, is_plain, error));
    self->pending_line = 0;
    return *found && !*is_plain ? accept_row(self, error) : AIRBEND_OK;
}

static bool is_unit(const char *cell) {
    return seconds_in(cell) > 0 || strcmp(cell, "%") == 0 ||
           (strchr("([", *cell) && !is_listed(cell, "  ")) ||
           is_listed(cell, " m cm mm km in ft metre metres meter meters inch inches feet deg "
                           "degree degrees \u00B0 rad radian radians percent hz frame frames "
                           "sample samples cms mms degs rads mmss hhmmss ");
}

static bool is_row_of_units(const csv_row *row) {
    for (size_t i = 0; i < row->filled; i++)
        if (!is_unit(row->cells[i]) &&
            !is_listed(row->cells[i], "  \u2013 \u2014 unit units text string name none na "))
            return false;
    return true;
}

static bool name_with_unit(csv_row *names, const char *name, const char *unit) {
    if (!is_unit(unit) || unit_of(name))
        return csv_row_append(names, name);
    char *both = format_text(strchr("([", *unit) ? "%s %s" : "%s (%s)", name, unit);
    bool done = both && csv_row_append(names, both);
    free(both);
    return done;
}

airbend_status csv_read_units(csv *self, airbend_error *error) {
    uint64_t header_line = self->line;
    bool found, is_plain = false;
    TRY(read_row(self, NULL, &found, &is_plain, error));
    bool has_units = found && is_row_of_units(&self->row);
    self->pending_line = found && !has_units ? self->line : 0;
    self->line = header_line;
    for (size_t i = 0; has_units && i < self->header.count; i++)
        if (!name_with_unit(&self->names, self->header.cells[i], csv_cell(self, (int)i)))
            return fail_memory(error);
    return !has_units || csv_row_index(&self->names) ? AIRBEND_OK : fail_memory(error);
}

size_t csv_empty_rows_before(const csv *self) {
    return self->empty_rows;
}

airbend_status csv_next(csv *self, bool *found, airbend_error *error) {
    bool is_plain;
    return csv_next_numbers(self, NULL, found, &is_plain, error);
}

const char *csv_cell(const csv *self, int column) {
    return column >= 0 && (size_t)column < self->row.count ? self->row.cells[column] : "";
}

static bool means_missing(const char *cell) {
    static const char *const WORDS[] = {"",     "nan",  "-nan", "na",   "n/a",      "#n/a",
                                        "null", "none", "-",    "<na>", "nan(ind)", "-nan(ind)"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (text_equal(cell, WORDS[i]))
            return true;
    return false;
}

/* "time (ms)" or "time_ms": its values run into thousands, and seldom have fractions. */
static bool counts_fine_time(const char *name) {
    const char *unit = unit_of(name) ? unit_of(name) : strrchr(name, '_');
    return unit && seconds_in(unit) > 0 && seconds_in(unit) < 1;
}

airbend_status csv_number(csv *self, int column, double *value, airbend_error *error) {
    const char *cell = csv_cell(self, column), *problem = "is not a number";
    const char *name = csv_column_name(self, (size_t)column);
    bool is_fine = csv_could_be_thousands(cell) && counts_fine_time(name);
    if (is_fine && self->delimiter == ',' &&
        csv_marks_read_thousands(&self->marks, &self->row, cell, value))
        return AIRBEND_OK;
    if (number_parse(cell, true, value)) {
        if (csv_marks_are_clear(&self->marks, &self->row, cell, self->delimiter, is_fine))
            return AIRBEND_OK;
        problem = "could be a fraction or thousands; save the file with one decimal mark and no "
                  "thousands separators";
    } else if (means_missing(cell)) {
        *value = NAN;
        return AIRBEND_OK;
    }
    if (*name)
        return fail_at(error, AIRBEND_EPARSE, csv_file(self), self->line,
                       "'%.40s' in column '%.80s' %s", cell, name, problem);
    return fail_at(error, AIRBEND_EPARSE, csv_file(self), self->line, "'%.40s' in column %d %s",
                   cell, column + 1, problem);
}

const char *csv_file(const csv *self) {
    return input_name(self->from);
}

uint64_t csv_line(const csv *self) {
    return self->line;
}
