#include "libgesture/dtw/path.h"

#include "common/error.h"
#include "common/memory.h"

#include <math.h>

/* How a cell was reached: 0 from the diagonal, n > 0 by n steps along its row, n < 0 by -n steps
 * down its column. Under a slope limit such a run always begins with a diagonal step. */
typedef int8_t move;

/* The latest rows of totals. Row and column 0 are the border, so cell (i, j) is at (i + 1, j + 1).
 */
typedef struct total_rows {
    double *values;
    size_t kept, width;
} total_rows;

static double *total_row(const total_rows *totals, size_t row) {
    return totals->values + row % totals->kept * totals->width;
}

static void free_row(const dtw_grid *grid, const total_rows *totals, size_t row, move *moves) {
    const float *costs = grid->costs + row * grid->columns;
    const double *above = total_row(totals, row);
    double *current = total_row(totals, row + 1);
    bool skips = grid->skip_cost > 0;
    for (size_t column = 0; column < grid->columns; column++) {
        double sideways = skips && isfinite(costs[column]) ? grid->skip_cost : costs[column];
        double diagonal = above[column] + costs[column];
        double straight = MIN(above[column + 1], current[column]) + sideways;
        move direction = above[column + 1] <= current[column] ? -1 : 1;
        moves[column] = diagonal <= straight ? 0 : direction;
        current[column + 1] = MIN(diagonal, straight);
    }
}

static void limited_row(const dtw_grid *grid, const total_rows *totals, size_t row, move *moves) {
    const float *costs = grid->costs + row * grid->columns;
    const double *above = total_row(totals, row);
    double *current = total_row(totals, row + 1);
    for (size_t column = 0; column < grid->columns; column++) {
        double along = costs[column], down = along, best = above[column] + along;
        moves[column] = 0;
        for (size_t run = 1; run < grid->max_slope; run++) {
            if (run <= column) {
                along += costs[column - run];
                if (above[column - run] + along < best) {
                    best = above[column - run] + along;
                    moves[column] = (move)run;
                }
            }
            if (run <= row) {
                down += grid->costs[(row - run) * grid->columns + column];
                if (total_row(totals, row - run)[column] + down < best) {
                    best = total_row(totals, row - run)[column] + down;
                    moves[column] = (move)(-(int)run);
                }
            }
        }
        current[column + 1] = best;
    }
}

static size_t trace_back(const dtw_grid *grid, const move *moves, dtw_step *path) {
    size_t count = 0;
    for (size_t row = grid->rows, column = grid->columns; row > 0 && column > 0;) {
        int run = (int)moves[(row - 1) * grid->columns + column - 1];
        for (int step = 0; step < abs(run); step++) {
            if (!(grid->skip_cost > 0))
                path[count++] = (dtw_step){(uint32_t)row - 1, (uint32_t)column - 1};
            if (run > 0)
                column--;
            else
                row--;
        }
        if (run == 0 || grid->max_slope > 0)
            path[count++] = (dtw_step){(uint32_t)--row, (uint32_t)--column};
    }
    for (size_t i = 0; i < count / 2; i++) {
        dtw_step later = path[i];
        path[i] = path[count - 1 - i];
        path[count - 1 - i] = later;
    }
    return count;
}

static double border(const dtw_grid *grid, size_t passed) {
    return passed == 0 || grid->skip_cost > 0 ? (double)passed * grid->skip_cost : INFINITY;
}

airbend_status dtw_best_path(const dtw_grid *grid, dtw_step *path, size_t *step_count,
                             double *total, airbend_error *error) {
    total_rows totals = {.kept = grid->max_slope + 2, .width = grid->columns + 1};
    totals.values = alloc_array(totals.kept, totals.width * sizeof *totals.values);
    move *moves = alloc_array(grid->rows, grid->columns);
    if (!totals.values || !moves) {
        free(totals.values);
        free(moves);
        return fail_memory(error);
    }
    for (size_t column = 0; column <= grid->columns; column++)
        totals.values[column] = border(grid, column);
    for (size_t row = 0; row < grid->rows; row++) {
        total_row(&totals, row + 1)[0] = border(grid, row + 1);
        (grid->max_slope ? limited_row : free_row)(grid, &totals, row, moves + row * grid->columns);
    }
    *total = total_row(&totals, grid->rows)[grid->columns];
    *step_count = isfinite(*total) ? trace_back(grid, moves, path) : 0;
    free(totals.values);
    free(moves);
    return AIRBEND_OK;
}
