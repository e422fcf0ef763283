#include "common/text/csv_row.h"

#include "common/memory.h"
#include "common/strings.h"
#include "common/text/number.h"

#include <math.h>
#include <string.h>

bool csv_row_load(csv_row *self, const char *line, size_t length, bool continued) {
    size_t start = continued ? self->length + 1 : 0;
    if (!RESERVE(self->text, self->text_capacity, start + length + 1))
        return false;
    if (continued)
        self->text[self->length] = '\n';
    memcpy(self->text + start, line, length);
    self->length = start + length;
    self->text[self->length] = '\0';
    self->has_dittos = false;
    return true;
}

static size_t leading_blanks(const char *at, char delimiter) {
    size_t count = 0;
    while (at[count] == ' ' || (at[count] == '\t' && delimiter != '\t'))
        count++;
    return count;
}

static size_t plain_length(const char *at, char delimiter) {
    size_t length = 0;
    char other = delimiter == ' ' ? '\t' : delimiter;
    while (at[length] && at[length] != delimiter && at[length] != other)
        length++;
    return length;
}

/* From just inside an opening quote to the closing one, or to the end of the text. */
static size_t quoted_length(const char *at) {
    size_t length = 0;
    while (at[length] && (at[length] != '"' || at[length + 1] == '"'))
        length += at[length] == '"' ? 2 : 1;
    return length;
}

bool csv_ends_in_quotes(const char *line, char delimiter, bool in_quotes) {
    if (!strchr(line, '"'))
        return in_quotes;
    for (const char *at = line;; at++, in_quotes = false) {
        at += leading_blanks(at, delimiter);
        if (in_quotes || *at == '"') {
            at += !in_quotes;
            at += quoted_length(at);
            if (!*at)
                return true;
        }
        at += plain_length(at, delimiter);
        if (!*at)
            return false;
    }
}

static bool ends_cell(const char *at, char delimiter) {
    return !at[leading_blanks(at, delimiter)] || at[leading_blanks(at, delimiter)] == delimiter;
}

static bool is_lone_quote(const char *at, char delimiter) {
    return *at == '"' && ends_cell(at + 1, delimiter);
}

/* The line's cells, or 0 if a quote is left open or is out of place. */
static size_t count_cells(const char *line, char delimiter, bool has_dittos) {
    size_t count = 1;
    for (const char *at = line;; at++, count++) {
        at += leading_blanks(at, delimiter);
        if (has_dittos && is_lone_quote(at, delimiter)) {
            at++;
        } else if (*at == '"') {
            at += 1 + quoted_length(at + 1);
            if (!*at || !ends_cell(++at, delimiter))
                return 0;
        }
        size_t length = plain_length(at, delimiter);
        if (length > 1 && at[length - 1] == '"' && !is_digit(at[length - 2])) /* not inches */
            return 0;
        at += length;
        if (!*at)
            return count;
    }
}

bool csv_has_dittos(const char *line, char delimiter, size_t columns) {
    if (!strchr(line, '"'))
        return false;
    size_t with = count_cells(line, delimiter, true), without = count_cells(line, delimiter, false);
    return with > without && without < columns && (with <= columns || without == 0);
}

bool csv_is_swallowed_row(const char *line, char delimiter, size_t columns) {
    size_t quoted = quoted_length(line), cells = 1;
    if (line[quoted] && !ends_cell(line + quoted + 1, delimiter))
        return true;
    /* Prose has a space after its commas, and a row has a number or a file's name before one. */
    size_t first = plain_length(line, delimiter);
    bool is_prose = first >= quoted ||
                    (line[first + 1] == ' ' && !is_digit(*line) && !memchr(line, '.', first));
    for (const char *at = line; *at; at++)
        cells += *at == delimiter;
    return !is_prose && delimiter != ' ' && cells >= columns;
}

/* Unquotes the cell at *cursor in place. Leaves *cursor at the next cell, or NULL after the last.
 */
static char *take_cell(char **cursor, char delimiter, bool has_dittos) {
    char *cell = *cursor + leading_blanks(*cursor, delimiter), *from = cell, *to = cell;
    if (*from == '"' && !(has_dittos && is_lone_quote(from, delimiter))) {
        from++;
        for (const char *end = from + quoted_length(from); from < end; from++) {
            from += *from == '"';
            *to++ = *from;
        }
        from += *from == '"';
    }
    size_t length = plain_length(from, delimiter);
    *cursor = from[length] ? from + length + 1 : NULL;
    if (to != from)
        memmove(to, from, length);
    to += length;
    *to = '\0';
    if (to > cell && is_digit(to[-1]) && (is_digit(*cell) || *cell == '-'))
        return cell; /* the common case, a bare number */
    cell = text_trim(cell);
    return cell + (*cell == '\'' && text_is_formula(cell));
}

bool csv_row_split(csv_row *self, char delimiter, size_t most) {
    self->count = self->filled = 0;
    for (char *cursor = self->text; cursor && self->count < most;) {
        if (self->count == self->cell_capacity &&
            !RESERVE(self->cells, self->cell_capacity, self->count + 1))
            return false;
        const char *cell = take_cell(&cursor, delimiter, self->has_dittos);
        self->cells[self->count++] = cell;
        if (*cell)
            self->filled = self->count;
    }
    return true;
}

bool csv_row_append(csv_row *self, const char *cell) {
    size_t size = strlen(cell) + 1;
    if (!RESERVE(self->text, self->text_capacity, self->length + size))
        return false;
    memcpy(self->text + self->length, cell, size);
    self->length += size;
    return true;
}

bool csv_row_index(csv_row *self) {
    self->count = self->filled = 0;
    for (size_t at = 0; at < self->length; at += strlen(self->text + at) + 1) {
        if (!RESERVE(self->cells, self->cell_capacity, self->count + 1))
            return false;
        self->cells[self->count++] = self->text + at;
        if (self->text[at])
            self->filled = self->count;
    }
    return true;
}

static bool is_ditto(const char *cell) {
    static const char *const MARKS[] = {"\"", "''", "\u201C", "\u201D", "\u3003"};
    for (size_t i = 0; i < COUNT_OF(MARKS); i++)
        if (strcmp(cell, MARKS[i]) == 0)
            return true;
    return false;
}

bool csv_row_follow(csv_row *self, csv_row *above) {
    csv_row full = {0};
    bool done = true;
    for (size_t i = 0; done && i < self->count; i++) {
        bool repeats = above->count > 0 && is_ditto(self->cells[i]);
        done = csv_row_append(&full, !repeats           ? self->cells[i]
                                     : i < above->count ? above->cells[i]
                                                        : "");
    }
    if (!done || !csv_row_index(&full)) {
        csv_row_free(&full);
        return false;
    }
    csv_row_free(above);
    *above = full;
    for (size_t i = 0; i < full.count; i++)
        self->cells[i] = full.cells[i];
    self->filled = above->filled;
    return true;
}

static inline const char *scan_digits(const char *at, uint64_t *digits) {
    for (uint64_t digit; (digit = (uint64_t)(unsigned char)*at - '0') < 10; at++)
        *digits = *digits * 10 + digit;
    return at;
}

/* The short decimals that fill most tables. NULL for any other cell. */
static inline const char *scan_decimal(const char *cell, double *value) {
    enum { EXACT_DIGITS = 15 };
    static const double DIVISORS[EXACT_DIGITS + 1] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                      1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    static const double SIGNS[2] = {1, -1};
    bool negative = *cell == '-';
    uint64_t digits = 0;
    const char *first = cell + negative, *point = scan_digits(first, &digits), *at = point;
    size_t decimals = 0;
    if (*point == '.') {
        at = scan_digits(point + 1, &digits);
        decimals = (size_t)(at - point - 1);
    }
    if ((size_t)(point - first) + decimals - 1 >= EXACT_DIGITS)
        return NULL;
    *value = (double)(int64_t)digits / DIVISORS[decimals] * SIGNS[negative];
    return at;
}

/* Any other number, perhaps after a space, or an empty cell. */
static const char *scan_cell(const char *cell, const char *end, char delimiter, double *value) {
    cell += *cell == ' ' && delimiter != ' ';
    *value = NAN;
    if (*cell == delimiter || cell == end)
        return delimiter == ' ' ? NULL : cell;
    const char *at = number_scan(cell, end, value);
    return at && isfinite(*value) ? at : NULL;
}

bool csv_scan_numbers(const char *line, size_t length, char delimiter, double *values,
                      size_t count) {
    const char *at = line, *end = line + length;
    size_t empty = 0;
    for (size_t i = 0; i < count; i++, at++) {
        const char *cell = at;
        at = scan_decimal(cell, &values[i]);
        if (at && *at == delimiter)
            continue;
        if (at != end) {
            if (!(at = scan_cell(cell, end, delimiter, &values[i])))
                return false;
            empty += isnan(values[i]) != 0;
        }
        if (*at != delimiter)
            return at == end && i + 1 == count && empty < count;
    }
    /* Some loggers end every row with a delimiter. */
    return empty < count && at + (*at == ' ') == end;
}

void csv_row_free(csv_row *self) {
    free(self->text);
    free(self->cells);
}

void csv_narrow_brackets(char *text) {
    char *to = text;
    for (const char *from = text; *from; from++) {
        bool opens = text_starts_with(from, "\uFF08"), closes = text_starts_with(from, "\uFF09");
        *to++ = (char)(opens ? '(' : closes ? ')' : *from);
        from += opens || closes ? strlen("\uFF08") - 1 : 0;
    }
    *to = '\0';
}
