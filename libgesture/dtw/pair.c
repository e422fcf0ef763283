#include "libgesture/dtw/pair.h"

#include "common/error.h"
#include "common/memory.h"

#include <math.h>

/* A long b outgrows the caches, so a few rows at a time take their turns at each part of it. */
enum { BATCH_ROWS = 16, PART_COLUMNS = 256 };

airbend_status dtw_pair_init(dtw_pair *self, const dtw_metric *metric, size_t longest,
                             airbend_error *error) {
    cpu_path path = cpu_best_path();
    const dtw_kernels *kernels = CPU_SELECT(path, dtw_kernels);
    size_t stride = longest + kernels->row_step;
    *self = (dtw_pair){.metric = metric,
                       .kernels = kernels,
                       .stride = stride,
                       .columns = alloc_aligned(metric->dimension, stride * sizeof(float)),
                       .frames = alloc_array(BATCH_ROWS, metric->dimension * sizeof(float)),
                       .costs = alloc_array(BATCH_ROWS, stride * sizeof(float)),
                       .totals = alloc_array(longest + 1, sizeof(double))};
    return self->columns && self->frames && self->costs && self->totals ? AIRBEND_OK
                                                                        : fail_memory(error);
}

void dtw_pair_release(dtw_pair *self) {
    free(self->columns);
    free(self->frames);
    free(self->costs);
    free(self->totals);
}

void dtw_pair_set_columns(dtw_pair *self, dtw_sequence b) {
    self->column_count = b.frame_count;
    for (size_t frame = 0; frame < b.frame_count; frame++)
        dtw_plain_frame(self->metric, b.frames + frame * self->metric->dimension,
                        self->columns + frame, self->stride);
}

typedef struct column_range {
    size_t first, end;
} column_range;

/* Which of a row's wanted cells are inside the band. */
static column_range inside_band(const dtw_pair *self, dtw_sequence a, size_t row,
                                column_range wanted) {
    dtw_band band = dtw_band_for(self->metric->band, a.frame_count, self->column_count);
    size_t first = MIN(wanted.end, (size_t)MAX((ptrdiff_t)wanted.first, (ptrdiff_t)row + band.low));
    return (column_range){first, MAX(first, MIN(wanted.end, row + (size_t)band.high + 1))};
}

/* Fills `count` rows of costs from `top` on, in these columns. */
static void fill_rows(dtw_pair *self, dtw_sequence a, size_t top, size_t count, column_range range,
                      float *costs) {
    size_t dimension = self->metric->dimension;
    for (size_t i = 0; i < count; i++)
        dtw_plain_frame(self->metric, a.frames + (top + i) * dimension,
                        self->frames + i * dimension, 1);
    for (size_t first = range.first; first < range.end; first += PART_COLUMNS)
        for (size_t i = 0; i < count; i++)
            self->kernels->cost_row(
                self->metric, self->frames + i * dimension, self->columns + first, self->stride,
                MIN(PART_COLUMNS, range.end - first), costs + i * self->stride + first);
}

void dtw_pair_costs(dtw_pair *self, dtw_sequence a, size_t row, size_t first, size_t end,
                    float *costs) {
    column_range inside = inside_band(self, a, row, (column_range){first, end});
    fill_rows(self, a, row, 1, inside, costs);
    for (size_t column = first; column < inside.first; column++)
        costs[column] = INFINITY;
    for (size_t column = inside.end; column < end; column++)
        costs[column] = INFINITY;
}

double dtw_pair_distance(dtw_pair *self, dtw_sequence a, dtw_sequence b) {
    double skip = self->metric->skip_cost, *totals = self->totals;
    column_range all = {0, b.frame_count};
    size_t batch = self->metric->band < PART_COLUMNS ? 1 : BATCH_ROWS;
    dtw_pair_set_columns(self, b);
    totals[0] = 0;
    for (size_t column = 1; column <= b.frame_count; column++)
        totals[column] = INFINITY;
    for (size_t row = 0; row < a.frame_count; row++) {
        column_range range = inside_band(self, a, row, all);
        if (row % batch == 0) {
            size_t count = MIN(batch, a.frame_count - row);
            size_t end = inside_band(self, a, row + count - 1, all).end;
            fill_rows(self, a, row, count, (column_range){range.first, end}, self->costs);
        }
        const float *costs = self->costs + row % batch * self->stride;
        for (size_t column = 1; row == 0 && skip > 0 && column <= range.end; column++)
            totals[column] = skip * (double)column;
        double diagonal = totals[range.first];
        double total = range.first == 0 && skip > 0 ? diagonal + skip : INFINITY;
        totals[range.first] = total;
        for (size_t column = range.first; column < range.end; column++) {
            double up = totals[column + 1], cost = costs[column];
            if (skip > 0)
                total = MIN(diagonal + cost, MIN(up, total) + skip);
            else
                total = cost + MIN(MIN(diagonal, up), total);
            totals[column + 1] = total;
            diagonal = up;
        }
    }
    return totals[b.frame_count];
}

airbend_status dtw_distance(const dtw_settings *settings, dtw_sequence a, dtw_sequence b,
                            double *distance, airbend_error *error) {
    dtw_metric metric;
    dtw_pair pair = {0};
    airbend_status status = dtw_metric_init(&metric, settings, error);
    if (status == AIRBEND_OK)
        status = dtw_pair_init(&pair, &metric, b.frame_count, error);
    if (status == AIRBEND_OK)
        *distance = dtw_pair_distance(&pair, a, b);
    dtw_pair_release(&pair);
    dtw_metric_release(&metric);
    return status;
}
