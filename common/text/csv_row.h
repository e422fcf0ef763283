/* One CSV record, split into trimmed cells. */
#ifndef COMMON_TEXT_CSV_ROW_H
#define COMMON_TEXT_CSV_ROW_H

#include <stdbool.h>
#include <stddef.h>

typedef struct csv_row {
    char *text; /* the record, which splitting cuts up */
    size_t length, text_capacity;
    const char **cells;
    size_t count, cell_capacity;
    size_t filled;   /* the count without the empty cells at the end */
    bool has_dittos; /* a quote alone in a cell is text; set it between loading and splitting */
} csv_row;

/* These two return false when memory runs out. */
/* Starts a record, or with `continued` adds another line of a quoted cell to it. */
bool csv_row_load(csv_row *self, const char *line, size_t length, bool continued);
/* Stops after `most` cells. A space as the delimiter stands for any run of blanks. */
bool csv_row_split(csv_row *self, char delimiter, size_t most);

/* These three also return false when memory runs out. */
/* Builds a zeroed row from cells: append each, and then index them. */
bool csv_row_append(csv_row *self, const char *cell);
bool csv_row_index(csv_row *self);
/* Replaces a split row's ditto marks by the cells of `above`, which then becomes a copy of it. */
bool csv_row_follow(csv_row *self, csv_row *above);

/* Whether the line's lone quotes are ditto marks, rather than the ends of quoted cells. */
bool csv_has_dittos(const char *line, char delimiter, size_t columns);
/* Whether a line that starts inside quotes is more likely a row of `columns` cells, after a quote
 * that was never meant to run on. */
bool csv_is_swallowed_row(const char *line, char delimiter, size_t columns);
/* Whether a quoted cell is still open after this line, given whether one was before it. */
bool csv_ends_in_quotes(const char *line, char delimiter, bool in_quotes);

/* Reads a terminated line of exactly `count` cells, each a bare number with a decimal point or
 * else empty, which gives NaN. False for any other line, and for one with no number at all. */
bool csv_scan_numbers(const char *line, size_t length, char delimiter, double *values,
                      size_t count);

void csv_row_free(csv_row *self);

/* Makes ( and ) of the full-width brackets that East Asian keyboards type round a unit. */
void csv_narrow_brackets(char *text);

#endif
