#include "libsmoke/field/filters.h"

#include "common/memory.h"
#include "libsmoke/field/sample_vectors.h"

/* Past this, squares and sums of a value could overflow. */
#define MAX_DENSITY 1e15f

static slice_totals import(const cell_grid *to, const smoke_field *from, int z) {
    slice_totals totals = {0};
    int width = to->size[0];
    vf peak = {0};
    const row_span live = field_live_rows(from, z);
    cell_grid_start_slice(to, z, live);
    for (int y = live.begin; y < live.end; y++) {
        vf mass = {0}, squares = {0};
        for (int x = 0; x < width; x += SIMD_LANES) {
            vf value = vf_load_some(field_row(from, y, z) + x, width - x);
            value = vf_keep((value > 0) & (value < MAX_DENSITY), value);
            vf_store(cell_grid_row(to, y, z) + x, value);
            mass += value;
            squares = vf_fma(value, value, squares);
            peak = vf_max(peak, value);
        }
        totals.mass += vf_sum(mass);
        totals.squares += vf_sum(squares);
    }
    totals.peak = vf_largest(peak);
    cell_grid_extend_slice(to, z);
    return totals;
}

SIMD_INLINE vf blur_line(const float *at) {
    return vf_fma(vf_load(at), vf_set(2), vf_load(at - 1) + vf_load(at + 1));
}

SIMD_INLINE vf blur_plane(const float *at, ptrdiff_t slice) {
    return vf_fma(blur_line(at), vf_set(2), blur_line(at - slice) + blur_line(at + slice));
}

static void blur(const cell_grid *to, const cell_grid *from, int z) {
    ptrdiff_t slice = from->slice;
    const row_span live = cell_grid_rows_near(from, z);
    cell_grid_start_slice(to, z, live);
    for (int x = 0; live.begin < live.end && x < to->size[0]; x += SIMD_LANES) {
        vf below = blur_plane(cell_grid_row(from, live.begin - 1, z) + x, slice);
        vf here = blur_plane(cell_grid_row(from, live.begin, z) + x, slice);
        for (int y = live.begin; y < live.end; y++) {
            vf above = blur_plane(cell_grid_row(from, y + 1, z) + x, slice);
            vf sum = vf_fma(here, vf_set(2), below + above);
            vf_store(cell_grid_row(to, y, z) + x, sum * (1.0f / 64));
            below = here;
            here = above;
        }
    }
    cell_grid_extend_slice(to, z);
}

static void find_runs(row_span *runs, const cell_grid *grid, float threshold, int z) {
    int width = grid->size[0];
    for (int y = 0; y < grid->size[1]; y++) {
        row_span run = {0, 0};
        bool is_live = y >= grid->live[z].begin && y < grid->live[z].end;
        for (int x = 0; is_live && x < width; x += SIMD_LANES) {
            vf value = vf_load(cell_grid_row(grid, y, z) + x);
            unsigned found = vi_bits((value > threshold) & (vi_ramp() < width - x));
            if (!found)
                continue;
            if (run.end == 0)
                run.begin = x + __builtin_ctz(found);
            run.end = x + 32 - __builtin_clz(found);
        }
        runs[y] = run;
    }
}

const filter_kernels SIMD_NAME(filter_kernels) = {import, blur, find_runs};
