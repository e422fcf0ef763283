/* A table's rows as numbers. */
#ifndef MOCAP_FORMATS_TABLE_TABLE_H
#define MOCAP_FORMATS_TABLE_TABLE_H

#include "libmocap/formats/table/plan.h"

enum { MAX_NAMES_IN_COLUMN = 65536 };

/* Where a row was, and what came between it and the one before. */
typedef struct row_place {
    uint64_t line;
    uint32_t skipped_lines, empty_rows;
} row_place;

typedef struct track_table {
    mocap_read_options options;
    const sensor_layout *layout;
    csv *rows;
    table_header header;
    table_plan plan;
    roster people, parts, points; /* the names in the plan's columns for them */
    row_place place;              /* of the latest row */
    bool row_waits;               /* `rows` is at one that has not been handed out */
    bool has_names, is_headless, has_ended;
    const char *summary_words;      /* what a spreadsheet's row of totals may start with */
    bool clock_is_text;             /* times are written as 12:34:56 */
    double latest_clock, midnights; /* of those times, in seconds */
} track_table;

/* Reads up to the first row of data; fails if there is none. Close it after a failure too. */
airbend_status table_open(track_table *self, input *from, const mocap_read_options *options,
                          airbend_error *error);
void table_close(track_table *self);

/* Fills in a value for each column that the plan uses. */
airbend_status table_next_row(track_table *self, double *values, bool *found, airbend_error *error);

/* From here on, the column is not read. */
void table_ignore_column(track_table *self, int *index);

/* Rows that were read ahead. Starts zeroed. */
typedef struct row_store {
    double *values; /* [row][plan.width] */
    row_place *places;
    size_t count, value_capacity, place_capacity;
} row_store;

/* Reads on until it has that many, or the table ends. */
airbend_status row_store_fill(row_store *self, track_table *table, size_t wanted,
                              airbend_error *error);
void row_store_free(row_store *self);

static inline double *stored_row(const row_store *self, const table_plan *plan, size_t row) {
    return self->values + row * plan->width;
}

#endif
