/* A float per cell, with a border of one cell that repeats the edge. Rows have room for whole
 * vectors, and what lies past their ends is finite.
 *
 * Only some rows of each slice are live. The rest are 0, and cost no time or memory. */
#ifndef LIBSMOKE_FIELD_CELL_GRID_H
#define LIBSMOKE_FIELD_CELL_GRID_H

#include "libsmoke/field/fields.h"

typedef struct row_span {
    int begin, end;
} row_span;

static inline row_span span_union(row_span a, row_span b) {
    if (a.begin == a.end || b.begin == b.end)
        return a.begin == a.end ? b : a;
    return (row_span){a.begin < b.begin ? a.begin : b.begin, a.end > b.end ? a.end : b.end};
}

typedef struct cell_grid {
    float *values; /* cell (0, 0, 0) */
    float *memory;
    row_span *live; /* along Y, for each slice */
    int size[3];
    ptrdiff_t row, slice;
} cell_grid;

/* Gives a zeroed or used grid a size. A new size clears it. */
bool cell_grid_resize(cell_grid *self, const int size[3]);
void cell_grid_release(cell_grid *self);

static inline float *cell_grid_row(const cell_grid *self, int y, int z) {
    return self->values + y * self->row + z * self->slice;
}

/* Call before writing a slice, and write only these rows. */
void cell_grid_start_slice(const cell_grid *self, int z, row_span live);
/* The rows of a slice that are live, or next to one that is, in it or the slices beside it. */
row_span cell_grid_rows_near(const cell_grid *self, int z);
/* The rows of a field's slice from the first to the last that is not all 0. */
row_span field_live_rows(const smoke_field *field, int z);

/* Brings the border up to date after a slice was written. Slices may be done at the same time. */
void cell_grid_extend_slice(const cell_grid *self, int z);

#endif
