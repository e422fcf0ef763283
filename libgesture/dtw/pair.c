#include "libgesture/dtw/pair.h"

#include "common/error.h"
#include "common/memory.h"
#include "libgesture/dtw/path.h"

#include <math.h>

airbend_status dtw_pair_init(dtw_pair *self, const dtw_metric *metric, size_t longest,
                             airbend_error *error) {
    cpu_path path = cpu_best_path();
    const dtw_kernels *kernels = CPU_SELECT(path, dtw_kernels);
    size_t stride = longest + kernels->row_step;
    *self = (dtw_pair){.metric = metric,
                       .kernels = kernels,
                       .stride = stride,
                       .columns = alloc_aligned(metric->dimension, stride * sizeof(float)),
                       .frame = alloc_array(metric->dimension, sizeof(float)),
                       .costs = alloc_array(stride, sizeof(float)),
                       .totals = alloc_array(longest + 1, sizeof(double))};
    return self->columns && self->frame && self->costs && self->totals ? AIRBEND_OK
                                                                       : fail_memory(error);
}

void dtw_pair_release(dtw_pair *self) {
    free(self->columns);
    free(self->frame);
    free(self->costs);
    free(self->totals);
}

static void set_columns(dtw_pair *self, dtw_sequence b) {
    for (size_t frame = 0; frame < b.frame_count; frame++)
        dtw_plain_frame(self->metric, b.frames + frame * self->metric->dimension,
                        self->columns + frame, self->stride);
}

typedef struct column_range {
    size_t first, end;
} column_range;

/* Fills self->costs for the row's cells inside the band, and returns which those are. */
static column_range fill_row(dtw_pair *self, dtw_sequence a, size_t row, size_t column_count) {
    dtw_band band = dtw_band_for(self->metric->band, a.frame_count, column_count);
    column_range range = {(size_t)MAX(0, (ptrdiff_t)row + band.low),
                          MIN(column_count, row + (size_t)band.high + 1)};
    dtw_plain_frame(self->metric, a.frames + row * self->metric->dimension, self->frame, 1);
    self->kernels->cost_row(self->metric, self->frame, self->columns + range.first, self->stride,
                            range.end - range.first, self->costs + range.first);
    return range;
}

double dtw_pair_distance(dtw_pair *self, dtw_sequence a, dtw_sequence b) {
    double skip = self->metric->skip_cost, *totals = self->totals;
    set_columns(self, b);
    totals[0] = 0;
    for (size_t column = 1; column <= b.frame_count; column++)
        totals[column] = INFINITY;
    for (size_t row = 0; row < a.frame_count; row++) {
        column_range range = fill_row(self, a, row, b.frame_count);
        for (size_t column = 1; row == 0 && skip > 0 && column <= range.end; column++)
            totals[column] = skip * (double)column;
        double diagonal = totals[range.first];
        double total = range.first == 0 && skip > 0 ? diagonal + skip : INFINITY;
        totals[range.first] = total;
        for (size_t column = range.first; column < range.end; column++) {
            double up = totals[column + 1], cost = self->costs[column];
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

static void fill_matrix(dtw_pair *self, dtw_sequence a, dtw_sequence b, float *costs) {
    set_columns(self, b);
    for (size_t row = 0; row < a.frame_count; row++, costs += b.frame_count) {
        column_range range = fill_row(self, a, row, b.frame_count);
        for (size_t column = 0; column < b.frame_count; column++)
            costs[column] =
                column >= range.first && column < range.end ? self->costs[column] : INFINITY;
    }
}

/* Fills whichever of the two results is asked for. */
static airbend_status compare(const dtw_settings *settings, dtw_sequence a, dtw_sequence b,
                              float *distance, float *costs, airbend_error *error) {
    dtw_metric metric;
    dtw_pair pair = {0};
    airbend_status status = dtw_metric_init(&metric, settings, error);
    if (status == AIRBEND_OK)
        status = dtw_pair_init(&pair, &metric, b.frame_count, error);
    if (status == AIRBEND_OK && distance)
        *distance = (float)dtw_pair_distance(&pair, a, b);
    if (status == AIRBEND_OK && costs)
        fill_matrix(&pair, a, b, costs);
    dtw_pair_release(&pair);
    dtw_metric_release(&metric);
    return status;
}

airbend_status dtw_distance(const dtw_settings *settings, dtw_sequence a, dtw_sequence b,
                            float *distance, airbend_error *error) {
    return compare(settings, a, b, distance, NULL, error);
}

airbend_status dtw_cost_matrix(const dtw_settings *settings, dtw_sequence a, dtw_sequence b,
                               float *costs, airbend_error *error) {
    return compare(settings, a, b, NULL, costs, error);
}

airbend_status dtw_align(const dtw_settings *settings, dtw_sequence a, dtw_sequence b,
                         dtw_step *path, size_t *step_count, float *distance,
                         airbend_error *error) {
    float *costs = alloc_array(a.frame_count, b.frame_count * sizeof *costs);
    if (!costs)
        return fail_memory(error);
    dtw_grid grid = {costs, a.frame_count, b.frame_count, .skip_cost = settings->skip_cost};
    double total = 0;
    airbend_status status = dtw_cost_matrix(settings, a, b, costs, error);
    if (status == AIRBEND_OK)
        status = dtw_best_path(&grid, path, step_count, &total, error);
    if (distance)
        *distance = (float)total;
    free(costs);
    return status;
}
