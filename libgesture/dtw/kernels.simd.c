/* Each lane warps the query against another sequence. Costs are never stored: a tile of them is
 * built in registers, as a matrix product would, and goes straight into the recurrence. */
#include "libgesture/dtw/kernels.h"
#include "common/math/simd.h"
#include "common/math/unroll.h"
#include "common/memory.h"

#include <float.h>
#include <math.h>

/* A tile is TILE_ROWS query frames by STRIP bank frames: what the registers can hold. */
#if SIMD_LANES == 16
enum { TILE_ROWS = 5, STRIP = 4 };
#elif SIMD_LANES == 8
enum { TILE_ROWS = 4, STRIP = 3 };
#else
enum { TILE_ROWS = 4, STRIP = 2 };
#endif
enum { ROW_VECTORS = 2, YAW_RUNS = 3, FETCHED_VECTORS = TILE_ROWS * STRIP };

typedef vf tile[TILE_ROWS][STRIP];

/* Adds the dot products over values [first, first + count). */
SIMD_INLINE void add_products(tile sums, int rows, const float *query, size_t query_stride,
                              const vf *strip, size_t first, size_t count) {
#pragma GCC unroll 2
    for (size_t value = first; value < first + count; value++) {
        EACH(row, rows) {
            vf factor = vf_set(query[row * query_stride + value]);
            EACH(column, STRIP) {
                sums[row][column] =
                    vf_fma(factor, strip[value * STRIP + column], sums[row][column]);
            }
        }
    }
}

/* At 16 lanes the exact root takes as long as 40 multiplications, so an estimate is refined. */
SIMD_INLINE vf length_of(vf x, vf y) {
#if SIMD_LANES == 16
    vf square = vf_fma(x, x, vf_fma(y, y, vf_set(FLT_MIN)));
    vf inverse = _mm512_rsqrt14_ps(square), root = square * inverse;
    return vf_fma(vf_fma(-root, root, square), inverse * 0.5f, root);
#else
    return vf_sqrt(vf_fma(x, x, y * y));
#endif
}

/* The products of the x, z and mixed runs. One tile fills the registers, so the runs take turns in
 * a true loop; unrolled, the compiler spills sums at every step. */
SIMD_INLINE void yaw_products(tile runs[YAW_RUNS], int rows, const float *query,
                              size_t query_stride, const vf *strip, size_t point_count) {
#pragma GCC unroll 1
    for (size_t run = 0; run < YAW_RUNS; run++) {
        tile sums;
        EACH(row, rows) EACH(column, STRIP) sums[row][column] = vf_set(0);
        add_products(sums, rows, query, query_stride, strip, (run + 1) * point_count, point_count);
        EACH(row, rows) EACH(column, STRIP) runs[run][row][column] = sums[row][column];
    }
}

/* What the best yaw takes off a cost. */
SIMD_INLINE vf yaw_gain(vf xx, vf zz, vf mixed) {
    return length_of(xx + zz, mixed + (zz - xx));
}

SIMD_INLINE void tile_costs(tile costs, int rows, const dtw_metric *metric, const float *query,
                            const vf *strip) {
    size_t width = metric->width, stride = width + 1;
    tile runs[YAW_RUNS];
    if (metric->cost == DTW_KOVAR) {
        yaw_products(runs, rows, query, stride, strip, metric->weight_count);
        EACH(row, rows) EACH(column, STRIP) {
            costs[row][column] =
                query[row * stride + width] + strip[width * STRIP + column] -
                yaw_gain(runs[0][row][column], runs[1][row][column], runs[2][row][column]);
        }
    } else {
        EACH(row, rows) EACH(column, STRIP) {
            costs[row][column] = query[row * stride + width] + strip[width * STRIP + column];
        }
    }
    add_products(costs, rows, query, stride, strip, 0, metric->weight_count);
}

/* above[0] is the total left of the tile in the row above it, and above[1...] those over its
 * columns; left[row] are those beside it. Both move on to the tile's far edges. floors[column -
 * row] is 0 inside the band, which also stops a cost from rounding below 0, and infinite outside.
 */
SIMD_INLINE void warp_tile(int rows, const dtw_metric *metric, const float *query, const vf *strip,
                           const vf *floors, vf *restrict above, vf *restrict left) {
    tile costs;
    tile_costs(costs, rows, metric, query, strip);
    bool skips = metric->skip_cost > 0;
    vf skip = vf_set(metric->skip_cost);
    EACH(row, rows) {
        vf diagonal = above[0], total = above[0] = left[row];
        if (skips) {
            EACH(column, STRIP) {
                vf up = above[column + 1];
                total = vf_min(diagonal + costs[row][column], vf_min(up, total) + skip);
                above[column + 1] = total = vf_max(total, floors[column - row]);
                diagonal = up;
            }
        } else {
            EACH(column, STRIP) {
                vf up = above[column + 1];
                vf cost = vf_max(costs[row][column], floors[column - row]);
                above[column + 1] = total = cost + vf_min(vf_min(diagonal, up), total);
                diagonal = up;
            }
        }
        left[row] = total;
    }
}

static void warp_rows(ptrdiff_t rows, const dtw_metric *metric, const float *query, const vf *strip,
                      const vf *floors, vf *restrict above, vf *restrict left) {
    switch (rows) {
    case 1:
        warp_tile(1, metric, query, strip, floors, above, left);
        break;
    case 2:
        warp_tile(2, metric, query, strip, floors, above, left);
        break;
    case 3:
        warp_tile(3, metric, query, strip, floors, above, left);
        break;
#if SIMD_LANES == 16
    case 4:
        warp_tile(4, metric, query, strip, floors, above, left);
        break;
#endif
    default:
        warp_tile(TILE_ROWS, metric, query, strip, floors, above, left);
    }
}

/* Whole tiles of the usual kind, one under another. With no call or choice between them, the totals
 * stay in registers, and a tile's recurrence runs beside the next one's products. The next strip is
 * fetched meanwhile. */
static void warp_plain_tiles(ptrdiff_t count, size_t width, const float *query, const vf *strip,
                             const vf *floors, ptrdiff_t floors_step, vf *restrict edge,
                             vf *restrict left) {
    const dtw_metric plain = {.cost = DTW_SQUARED, .weight_count = width, .width = width};
    uintptr_t ahead = (uintptr_t)(strip + (width + 1) * STRIP); /* it may pass the bank's end */
    vf above[STRIP + 1];
    EACH(column, STRIP + 1) above[column] = edge[column];
    for (ptrdiff_t i = 0; i < count; i++, ahead += FETCHED_VECTORS * sizeof(vf)) {
        warp_tile(TILE_ROWS, &plain, query + (size_t)i * TILE_ROWS * (width + 1), strip,
                  floors - i * floors_step, above, left + i * TILE_ROWS);
        EACH(line, FETCHED_VECTORS * SIMD_LANES / 16) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr)
            __builtin_prefetch((const void *)(ahead + 64 * (size_t)line));
        }
    }
    EACH(column, STRIP + 1) edge[column] = above[column];
}

/* Fills floors[j - i] for every cell that a tile can touch, and returns the lanes' joint band. */
static dtw_band fill_floors(const dtw_metric *metric, const dtw_block *block, size_t query_length,
                            vf *floors) {
    dtw_band all = {0, 0};
    vi low = {0}, high = {0};
    for (int lane = 0; lane < SIMD_LANES; lane++) {
        dtw_band band = dtw_band_for(metric->band, query_length, (size_t)block->lengths[lane]);
        all = (dtw_band){MIN(all.low, band.low), MAX(all.high, band.high)};
        low[lane] = (int32_t)band.low;
        high[lane] = (int32_t)band.high;
    }
    for (int32_t offset = (int32_t)all.low - STRIP; offset <= all.high + STRIP; offset++)
        floors[offset] = vf_select((offset < low) | (offset > high), vf_set(INFINITY), vf_set(0));
    return all;
}

/* The total before any frame is paired, with that many of one sequence passed. */
SIMD_INLINE vf border(const dtw_metric *metric, ptrdiff_t passed) {
    bool reachable = passed == 0 || metric->skip_cost > 0;
    return vf_set(reachable ? (float)passed * metric->skip_cost : INFINITY);
}

static void block_distances(const dtw_metric *metric, const dtw_block *block, const float *query,
                            size_t query_length, void *scratch, float *distances) {
    static const vf no_floors[TILE_ROWS + STRIP];
    ptrdiff_t rows = (ptrdiff_t)query_length, columns = block->lengths[SIMD_LANES - 1];
    size_t stride = metric->width + 1;
    vf *left = scratch, *floors = left + 2 * rows + STRIP;
    dtw_band band = {-rows, columns};
    bool has_band = metric->band != DTW_NO_BAND;
    if (has_band)
        band = fill_floors(metric, block, query_length, floors);
    for (ptrdiff_t row = 0; row < rows; row++)
        left[row] = row < STRIP - band.low ? border(metric, row + 1) : vf_set(INFINITY);

    bool is_plain = metric->cost == DTW_SQUARED && metric->skip_cost == 0;
    vi lengths = vi_load(block->lengths);
    vf result = vf_set(INFINITY);
    const vf *strip = (const vf *)block->values;
    for (ptrdiff_t first = 0; first < columns; first += STRIP, strip += stride * STRIP) {
        ptrdiff_t top = MAX(0, first - band.high), end = MIN(rows, first + STRIP - band.low);
        vf above[STRIP + 1];
        EACH(column, STRIP + 1) {
            above[column] = top == 0 ? border(metric, first + column) : vf_set(INFINITY);
        }
        if (top > 0)
            above[0] = left[top - 1];
        const vf *top_floors = has_band ? floors + (first - top) : no_floors + TILE_ROWS;
        ptrdiff_t floors_step = has_band ? TILE_ROWS : 0;
        ptrdiff_t tiles = is_plain ? (end - top) / TILE_ROWS : 0;
        if (tiles > 0)
            warp_plain_tiles(tiles, metric->width, query + top * stride, strip, top_floors,
                             floors_step, above, left + top);
        for (ptrdiff_t row = top + tiles * TILE_ROWS; row < end; row += TILE_ROWS, tiles++)
            warp_rows(end - row, metric, query + row * stride, strip,
                      top_floors - tiles * floors_step, above, left + row);
        EACH(column, STRIP) {
            result = vf_select(lengths == (int32_t)first + column + 1, above[column + 1], result);
        }
    }
    vf_store(distances, result);
}

SIMD_INLINE void store_costs(int rows, const dtw_metric *metric, const float *query,
                             const vf *strip, size_t stride, float *to) {
    tile costs;
    tile_costs(costs, rows, metric, query, strip);
    EACH(row, rows) EACH(column, STRIP) {
        vf_store(to + row * stride + column * SIMD_LANES, costs[row][column]);
    }
}

static void cost_strip(const dtw_metric *metric, const float *query, size_t query_length,
                       const float *values, size_t stride, float *costs) {
    const vf *strip = (const vf *)values;
    size_t row = 0, width = metric->width + 1;
    for (; row + TILE_ROWS <= query_length; row += TILE_ROWS)
        store_costs(TILE_ROWS, metric, query + row * width, strip, stride, costs + row * stride);
    for (; row < query_length; row++)
        store_costs(1, metric, query + row * width, strip, stride, costs + row * stride);
}

SIMD_INLINE void squared_costs(const dtw_metric *metric, const float *frame, const float *others,
                               size_t stride, vf costs[ROW_VECTORS]) {
    for (size_t value = 0; value < metric->dimension; value++) {
        EACH(part, ROW_VECTORS) {
            vf difference = frame[value] - vf_load(others + value * stride + part * SIMD_LANES);
            costs[part] = vf_fma(difference * metric->weights[value], difference, costs[part]);
        }
    }
}

/* Finds the yaw, then sums what is left: equal poses give exactly 0. */
SIMD_INLINE vf kovar_costs(const dtw_metric *metric, const float *frame, const float *others,
                           size_t stride) {
    vf along = {0}, across = {0}, cost = {0};
    for (size_t point = 0; point < metric->weight_count; point++) {
        const float *p = frame + 3 * point, *q = others + 3 * point * stride;
        vf weight = vf_set(metric->weights[point]), x = vf_load(q), z = vf_load(q + 2 * stride);
        along = vf_fma(weight, p[0] * x + p[2] * z, along);
        across = vf_fma(weight, p[0] * z - p[2] * x, across);
    }
    vf length = vf_sqrt(along * along + across * across);
    vf cosine = vf_select(length > 0, along / length, vf_set(1));
    vf sine = vf_select(length > 0, across / length, vf_set(0));
    for (size_t point = 0; point < metric->weight_count; point++) {
        const float *p = frame + 3 * point, *q = others + 3 * point * stride;
        vf x = vf_load(q), z = vf_load(q + 2 * stride);
        vf dx = p[0] - vf_fma(x, cosine, z * sine);
        vf dy = p[1] - vf_load(q + stride);
        vf dz = p[2] - vf_fma(z, cosine, -x * sine);
        vf square = vf_fma(dx, dx, vf_fma(dy, dy, dz * dz));
        cost = vf_fma(vf_set(metric->weights[point]), square, cost);
    }
    return cost;
}

static void cost_row(const dtw_metric *metric, const float *frame, const float *others,
                     size_t stride, size_t count, float *costs) {
    for (size_t first = 0; first < count; first += ROW_VECTORS * SIMD_LANES) {
        vf parts[ROW_VECTORS] = {0};
        if (metric->cost == DTW_KOVAR) {
            EACH(part, ROW_VECTORS) {
                parts[part] =
                    kovar_costs(metric, frame, others + first + part * SIMD_LANES, stride);
            }
        } else {
            squared_costs(metric, frame, others + first, stride, parts);
        }
        EACH(part, ROW_VECTORS) vf_store(costs + first + part * SIMD_LANES, parts[part]);
    }
}

const dtw_kernels SIMD_NAME(dtw_kernels) = {
    .lanes = SIMD_LANES,
    .strip_frames = STRIP,
    .row_step = (size_t)ROW_VECTORS * SIMD_LANES,
    .block_distances = block_distances,
    .cost_strip = cost_strip,
    .cost_row = cost_row,
};
