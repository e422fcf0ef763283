#include "libmocap/formats/table/table.h"

#include "common/memory.h"
#include "common/strings.h"
#include "common/text/number.h"
#include "libmocap/formats/table/clock.h"
#include "libmocap/formats/table/headless.h"
#include "libmocap/formats/table/planner.h"
#include "libmocap/formats/table/sections.h"

#include <float.h>
#include <string.h>

/* A larger number, such as a Kinect's id for a body, does not fit a double. */
#define LEAST_INEXACT 1e15

#define TOTAL_WORDS "total totals grandtotal"
#define SUMMARY_WORDS TOTAL_WORDS " sum mean average"

static airbend_status refuse_zip(input *from, airbend_error *error) {
    static const char MARK[] = "PK\3\4";
    const char *start;
    size_t size;
    TRY(input_peek(from, strlen(MARK), &start, &size, error));
    if (size < strlen(MARK) || memcmp(start, MARK, strlen(MARK)) != 0)
        return AIRBEND_OK;
    return fail_at(error, AIRBEND_EUNSUPPORTED, input_name(from), 0,
                   "this is a zip file or a spreadsheet; unzip an export and give its folder, or "
                   "save it as CSV");
}

/* In a column of labels, "mean" may be a gesture. */
static const char *find_summary_words(const track_table *self) {
    const char *first = csv_cell(self->rows, 0);
    bool is_label = !cell_is_number(first) &&
                    (self->plan.kinds[0] == COLUMN_IGNORED || self->plan.body_is_doubtful);
    return name_among(first, SUMMARY_WORDS) ? "" : is_label ? TOTAL_WORDS : SUMMARY_WORDS;
}

airbend_status table_open(track_table *self, input *from, const mocap_read_options *options,
                          airbend_error *error) {
    *self = (track_table){.options = *options};
    TRY(layout_find(options->layout, &self->layout, error));
    TRY(refuse_zip(from, error));
    bool has_sections;
    TRY(sections_choose(from, options, &has_sections, error));
    if (has_sections)
        self->options.take = NULL;
    TRY(header_read(&self->header, from, &self->rows, &self->row_waits, error));
    if (!self->row_waits)
        return fail_at(error, AIRBEND_EPARSE, input_name(from), 0, "no rows follow the header");
    self->place.line = csv_line(self->rows);
    self->is_headless = self->header.names.count == 0;
    if (self->is_headless)
        TRY(headless_name_columns(self->rows, &self->layout, warnings_of(options),
                                  &self->header.names, error));
    TRY(plan_build(&self->plan, &self->header, self->rows, self->layout, &self->options, error));
    const table_plan *plan = &self->plan;
    self->has_names = plan->body_column != NO_COLUMN || plan->part_column != NO_COLUMN ||
                      plan->point_column != NO_COLUMN;
    self->summary_words = find_summary_words(self);
    return AIRBEND_OK;
}

void table_close(track_table *self) {
    csv_close(self->rows);
    header_free(&self->header);
    plan_free(&self->plan);
    roster_free(&self->people);
    roster_free(&self->parts);
    roster_free(&self->points);
}

void table_ignore_column(track_table *self, int *index) {
    if (*index != NO_COLUMN)
        self->plan.kinds[*index] = COLUMN_IGNORED;
    *index = NO_COLUMN;
}

static bool read_state(const char *cell, double *value) {
    char folded[WORD_SIZE];
    text_fold(folded, sizeof folded, cell);
    if (word_among(folded, "nottracked untracked none false no"))
        *value = 0;
    else if (word_among(folded, "tracked inferred low medium high true yes"))
        *value = 1;
    else
        return false;
    return true;
}

static airbend_status enrol(track_table *self, int index, const char *name, double *value,
                            airbend_error *error) {
    roster *names = index == self->plan.body_column   ? &self->people
                    : index == self->plan.part_column ? &self->parts
                                                      : &self->points;
    size_t number;
    airbend_status status = roster_add(names, name, strlen(name), &number, error);
    if (status == AIRBEND_OK && names->count > MAX_NAMES_IN_COLUMN)
        status = fail(error, AIRBEND_ELIMIT, "more than the limit of %d names in one column",
                      MAX_NAMES_IN_COLUMN);
    if (status != AIRBEND_OK)
        error_locate(error, csv_file(self->rows), csv_line(self->rows));
    *value = (double)number;
    return status;
}

/* So that "3" and "3.0" are one. */
static airbend_status enrol_number(track_table *self, int index, double *value,
                                   airbend_error *error) {
    char name[NUMBER_TEXT_SIZE];
    if (isnan(*value))
        return AIRBEND_OK;
    number_format_fixed(name, *value, 3);
    return enrol(self, index, name, value, error);
}

static airbend_status read_name(track_table *self, int index, const char *cell, double *value,
                                airbend_error *error) {
    if (number_parse(cell, true, value) && fabs(*value) < LEAST_INEXACT)
        return enrol_number(self, index, value, error);
    *value = NAN;
    if (cell_is_missing(cell))
        return AIRBEND_OK;
    if (index != self->plan.part_column)
        return enrol(self, index, cell, value, error);
    /* Joints are named after it, so "Left Hand" is "left_hand". */
    word_list words;
    words_split(&words, cell, strlen(cell));
    char name[WORD_SIZE] = "", word[WORD_SIZE];
    for (size_t i = 0, used = 0; i < words.count; i++) {
        size_t length = strlen(words_join(&words, i, i + 1, word));
        if (used + length + 2 <= sizeof name)
            used = (size_t)(stpcpy(stpcpy(name + used, used ? "_" : ""), word) - name);
    }
    return enrol(self, index, name, value, error);
}

static airbend_status read_cell(track_table *self, int index, double *value, airbend_error *error) {
    column_kind kind = self->plan.kinds[index];
    const char *cell = csv_cell(self->rows, index);
    if (kind == COLUMN_TIME && strchr(cell, ':') && clock_parse(cell, value)) {
        /* A time of day with no usable date starts again at midnight. */
        double fall = self->latest_clock - *value;
        self->midnights +=
            fall > 0.9 * SECONDS_PER_DAY && fall < SECONDS_PER_DAY ? SECONDS_PER_DAY : 0;
        self->latest_clock = *value;
        *value += self->midnights;
        self->clock_is_text = true;
        return AIRBEND_OK;
    }
    if (kind == COLUMN_BODY || kind == COLUMN_POINT)
        return read_name(self, index, cell, value, error);
    if (kind == COLUMN_QUALITY && !is_digit(*cell) && read_state(cell, value))
        return AIRBEND_OK;
    /* The Kinect SDK gives an infinity for what it cannot see. */
    if (kind == COLUMN_COORDINATE && !is_digit(cell[*cell == '-']) &&
        word_among(cell + (*cell == '-'), "inf Inf Infinity ∞")) {
        *value = NAN;
        return AIRBEND_OK;
    }
    return csv_number(self->rows, index, value, error);
}

/* As csv_next_numbers, past any rows of totals. */
static airbend_status advance(track_table *self, double *values, bool *found, bool *is_plain,
                              airbend_error *error) {
    for (;;) {
        TRY(csv_next_numbers(self->rows, values, found, is_plain, error));
        if (!*found || *is_plain || !name_among(csv_cell(self->rows, 0), self->summary_words))
            break;
        warn_at(warnings_of(&self->options), csv_file(self->rows), csv_line(self->rows),
                "the row \"%.40s\" is taken for a summary, and is left out",
                csv_cell(self->rows, 0));
    }
    int id = self->plan.body_column;
    if (!*is_plain || id == NO_COLUMN || !(fabs(values[id]) >= LEAST_INEXACT))
        return AIRBEND_OK;
    *is_plain = false;
    return csv_split_plain_row(self->rows, error);
}

static airbend_status read_row(track_table *self, double *values, bool *found,
                               airbend_error *error) {
    const table_plan *plan = &self->plan;
    bool is_plain = false;
    *found = !self->has_ended;
    if (*found && !self->row_waits)
        TRY(advance(self, values, found, &is_plain, error));
    self->row_waits = false;
    if (*found && !is_plain && (self->header.made_by->traits & HAS_SECTIONS)) {
        const char *first = csv_cell(self->rows, 0);
        self->has_ended = !cell_is_value(first) && filled_width(self->rows) == 1;
        *found = !self->has_ended;
    }
    for (size_t i = 0; *found && !is_plain && i < self->header.names.count; i++)
        if (plan->kinds[i] != COLUMN_IGNORED)
            TRY(read_cell(self, (int)i, &values[i], error));
    const int named[] = {plan->body_column, plan->part_column, plan->point_column};
    for (size_t i = 0; is_plain && self->has_names && i < COUNT_OF(named); i++)
        if (named[i] != NO_COLUMN)
            TRY(enrol_number(self, named[i], &values[named[i]], error));
    return AIRBEND_OK;
}

static airbend_status check_row(const track_table *self, const double *values,
                                airbend_error *error) {
    const table_plan *plan = &self->plan;
    int clock = plan->time_column != NO_COLUMN ? plan->time_column : plan->frame_column;
    if (clock != NO_COLUMN && isnan(values[clock]))
        return fail_at(error, AIRBEND_EPARSE, csv_file(self->rows), csv_line(self->rows),
                       "the row has no \"%s\"", self->header.names.names[clock]);
    /* The margin leaves room for a unit's factor. */
    const double largest = FLT_MAX / 1e7;
    double most = 0;
    for (size_t i = 0, count = self->header.names.count; i < count; i++)
        most = MAX(fabs(values[i]), most);
    for (size_t i = 0; most > largest && i < self->header.names.count; i++)
        if (fabs(values[i]) > largest && plan->kinds[i] != COLUMN_IGNORED)
            return fail_at(error, AIRBEND_EPARSE, csv_file(self->rows), csv_line(self->rows),
                           "the value of \"%s\" is too large", self->header.names.names[i]);
    return AIRBEND_OK;
}

airbend_status table_next_row(track_table *self, double *values, bool *found,
                              airbend_error *error) {
    bool is_first = self->row_waits;
    TRY(read_row(self, values, found, error));
    if (!*found)
        return AIRBEND_OK;
    uint64_t line = csv_line(self->rows);
    if (!is_first)
        self->place = (row_place){line, (uint32_t)(line - self->place.line - 1),
                                  (uint32_t)csv_empty_rows_before(self->rows)};
    return check_row(self, values, error);
}

airbend_status row_store_fill(row_store *self, track_table *table, size_t wanted,
                              airbend_error *error) {
    size_t width = table->plan.width;
    for (bool found = true; found && self->count < wanted; self->count += found) {
        if ((uint64_t)(self->count + 1) * width * sizeof(double) > MIN(CLIP_MAX_BYTES, SIZE_MAX))
            return fail_at(error, AIRBEND_ELIMIT, csv_file(table->rows), csv_line(table->rows),
                           "its rows take more than the limit of %d GiB",
                           (int)(CLIP_MAX_BYTES >> 30));
        bool is_full =
            (self->count + 1) * width > self->value_capacity || self->count == self->place_capacity;
        if (is_full && (!RESERVE(self->values, self->value_capacity, (self->count + 1) * width) ||
                        !RESERVE(self->places, self->place_capacity, self->count + 1)))
            return fail_memory(error);
        double *values = stored_row(self, &table->plan, self->count);
        memset(values, 0, width * sizeof *values);
        TRY(table_next_row(table, values, &found, error));
        self->places[self->count] = table->place;
    }
    return AIRBEND_OK;
}

void row_store_free(row_store *self) {
    free(self->values);
    free(self->places);
    *self = (row_store){0};
}
