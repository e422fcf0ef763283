#include "libsmoke/field/cell_grid.h"

#include "common/memory.h"
#include "common/os/cpu.h"

#include <string.h>

/* Vector loads may reach this far before the first row and past the last. */
enum { GUARD = 2 * CPU_MAX_LANES };

bool cell_grid_resize(cell_grid *self, const int size[3]) {
    if (self->memory && memcmp(self->size, size, sizeof self->size) == 0)
        return true;
    size_t row = round_up((size_t)size[0] + 2, CPU_MAX_LANES);
    size_t slice = row * ((size_t)size[1] + 2);
    size_t count = slice * ((size_t)size[2] + 2) + 2 * GUARD;
    /* Aligned by hand, since only calloc leaves pages untouched. */
    float *memory = alloc_array(count + CPU_MAX_LANES, sizeof *memory);
    row_span *live = alloc_array((size_t)size[2], sizeof *live);
    if (!memory || !live) {
        free(memory);
        free(live);
        return false;
    }
    cell_grid_release(self);
    self->memory = memory;
    self->live = live;
    size_t skipped = CPU_MAX_LANES - (uintptr_t)memory / sizeof *memory % CPU_MAX_LANES;
    memcpy(self->size, size, sizeof self->size);
    self->row = (ptrdiff_t)row;
    self->slice = (ptrdiff_t)slice;
    self->values = memory + skipped + GUARD + slice + row;
    return true;
}

void cell_grid_release(cell_grid *self) {
    free(self->memory);
    free(self->live);
    *self = (cell_grid){0};
}

void cell_grid_start_slice(const cell_grid *self, int z, row_span live) {
    for (int y = self->live[z].begin; y < self->live[z].end; y++)
        if (y < live.begin || y >= live.end)
            memset(cell_grid_row(self, y, z) - 1, 0, (size_t)self->row * sizeof(float));
    self->live[z] = live;
}

row_span cell_grid_rows_near(const cell_grid *self, int z) {
    row_span live =
        span_union(self->live[z], span_union(self->live[MAX(z - 1, 0)],
                                             self->live[MIN(z + 1, self->size[2] - 1)]));
    return live.begin < live.end
               ? (row_span){MAX(live.begin - 1, 0), MIN(live.end + 1, self->size[1])}
               : live;
}

static bool is_zero(const smoke_field *field, int y, int z) {
    const float *row = field_row(field, y, z);
    return row[0] == 0 && memcmp(row, row + 1, (size_t)(field->size[0] - 1) * sizeof *row) == 0;
}

row_span field_live_rows(const smoke_field *field, int z) {
    row_span live = {0, field && field->values ? field->size[1] : 0};
    while (live.end > 0 && is_zero(field, live.end - 1, z))
        live.end--;
    while (live.begin < live.end && is_zero(field, live.begin, z))
        live.begin++;
    return live;
}

/* Without touching memory that is to stay 0. */
static void repeat_row(const cell_grid *self, float *row, ptrdiff_t step) {
    size_t bytes = ((size_t)self->size[0] + 2) * sizeof *row;
    if (memcmp(row - 1 + step, row - 1, bytes) != 0)
        memcpy(row - 1 + step, row - 1, bytes);
}

void cell_grid_extend_slice(const cell_grid *self, int z) {
    int width = self->size[0], height = self->size[1];
    for (int y = self->live[z].begin; y < self->live[z].end; y++) {
        float *row = cell_grid_row(self, y, z);
        row[-1] = row[0];
        row[width] = row[width - 1];
    }
    repeat_row(self, cell_grid_row(self, 0, z), -self->row);
    repeat_row(self, cell_grid_row(self, height - 1, z), self->row);
    for (int y = -1; z == 0 && y <= height; y++)
        repeat_row(self, cell_grid_row(self, y, z), -self->slice);
    for (int y = -1; z == self->size[2] - 1 && y <= height; y++)
        repeat_row(self, cell_grid_row(self, y, z), self->slice);
}
