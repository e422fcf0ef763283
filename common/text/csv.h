/* CSV as people save it: commas, semicolons, tabs or bars; quotes; title, comment and blank rows;
 * decimal commas. It reads a row at a time and never ahead, so it serves live pipes. */
#ifndef COMMON_TEXT_CSV_H
#define COMMON_TEXT_CSV_H

#include "common/io/input.h"

enum { CSV_MAX_COLUMNS = 65536, CSV_MAX_TITLE_ROWS = 64 };

typedef struct csv csv;

typedef enum csv_row_kind {
    CSV_TITLE,       /* not the table yet: skip it */
    CSV_HEADER,      /* the column names */
    CSV_SURE_HEADER, /* the same, beyond doubt, so that even spaces may separate them */
    CSV_DATA         /* the first row of a table that has no header; its columns are named "" */
} csv_row_kind;

/* Judges an early row. It may see the same row split at several delimiters. */
typedef csv_row_kind csv_judge_fn(void *user, const char *const *cells, size_t count);

/* Finds the header and the delimiter. `expected` completes "no header row: expected ...". The input
 * is borrowed. */
airbend_status csv_open(input *from, csv_judge_fn *judge, void *user, const char *expected,
                        csv **out, airbend_error *error);
/* The same for a table whose header must hold all these names. It calls csv_read_units. */
airbend_status csv_open_named(input *from, const char *const *required, size_t count, csv **out,
                              airbend_error *error);
void csv_close(csv *self);

/* Call it before any row is read. If the first one holds units, they join the names: "time (ms)".
 */
airbend_status csv_read_units(csv *self, airbend_error *error);

char csv_delimiter(const csv *self);
size_t csv_column_count(const csv *self);
const char *csv_column_name(const csv *self, size_t column);
/* The column's index or -1. Case, spaces, punctuation and a unit in brackets are ignored. */
int csv_find(const csv *self, const char *name);
/* Seconds per unit of a time column, from the unit in its name: 0.001 for "time (ms)". 1 if it has
 * none, and 0 for one that is not a unit of time. */
double csv_seconds_per_unit(const csv *self, int column);

/* For hand-typed tables: rows may stop early, and a ditto mark stands for the cell above. */
void csv_allow_short_rows(csv *self);

/* A line that starts with '#' is a comment, unless it is a row whose first cell is like "#1". A
 * caller that can tell a real first cell, such as a file's name, may judge in place of that rule.
 */
typedef bool csv_hash_fn(void *user, const char *cell);
void csv_judge_hashes(csv *self, csv_hash_fn *is_value, void *user);

/* Moves to the next row that holds anything. *found is false at the end. */
airbend_status csv_next(csv *self, bool *found, airbend_error *error);

/* The same, but faster where the row is only plain numbers and empty cells: those go to `values`,
 * one per column, and the row has no cells. *is_plain says whether it was. */
airbend_status csv_next_numbers(csv *self, double *values, bool *found, bool *is_plain,
                                airbend_error *error);
/* Gives such a plain row its cells after all. */
airbend_status csv_split_plain_row(csv *self, airbend_error *error);

/* How many rows of only empty cells came just before the current one. */
size_t csv_empty_rows_before(const csv *self);

/* A trimmed cell of the current row; "" for column -1. Valid until csv_next. */
const char *csv_cell(const csv *self, int column);
/* A cell as a finite number, or NaN when it is empty or says NaN, NA, null or the like. */
airbend_status csv_number(csv *self, int column, double *value, airbend_error *error);

/* For messages about the current row, or the header before the first csv_next. */
const char *csv_file(const csv *self);
uint64_t csv_line(const csv *self);

#endif
