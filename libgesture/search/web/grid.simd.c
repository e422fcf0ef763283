#include "libgesture/search/web/grid.h"
#include "common/math/simd.h"

static void scale_row(float *row, size_t count, float row_scale, const float *column_scales) {
    for (size_t first = 0; first < count; first += SIMD_LANES) {
        vf square = vf_max(vf_set(0), vf_load(row + first));
        vf_store(row + first, vf_sqrt(square / (row_scale + vf_load(column_scales + first))));
    }
}

static size_t find_minima(const float *row, size_t count, ptrdiff_t stride, float ceiling,
                          uint32_t *columns) {
    size_t found = 0;
    for (size_t first = 0; first < count; first += SIMD_LANES) {
        const float *at = row + first;
        vf value = vf_load(at);
        vi lowest = (value <= vf_min(vf_load(at - 1), vf_load(at + 1))) |
                    (value <= vf_min(vf_load(at - stride), vf_load(at + stride)));
        vi inside = vi_ramp() < (int32_t)(count - first);
        for (unsigned bits = vi_bits(lowest & inside & (value < ceiling)); bits; bits &= bits - 1)
            columns[found++] = (uint32_t)first + (uint32_t)__builtin_ctz(bits);
    }
    return found;
}

static void advance_row(const warp_row *row, const float *weights, size_t count) {
    for (size_t i = 0; i < count; i += SIMD_LANES)
        vf_store(row->costs + i,
                 vf_sqrt(vf_max(vf_set(0), vf_load(row->costs + i))) * vf_load(weights + i));
    for (size_t i = 0; i < count; i += SIMD_LANES) {
        vf cost = vf_load(row->costs + i), even = vf_load(row->totals[1] + i - 1) + cost;
        vf slower = vf_load(row->totals[2] + i - 1) + (cost + vf_load(row->last_costs + i)) * 0.5f;
        vf faster = vf_load(row->totals[1] + i - 2) + (cost + vf_load(row->costs + i - 1));
        vi is_slower = slower < even, is_faster = faster < vf_min(even, slower);
        vf start =
            vf_select(is_slower, vf_load(row->starts[2] + i - 1), vf_load(row->starts[1] + i - 1));
        vf step = vf_select(is_slower, vf_set(STEP_SLOWER), vf_set(STEP_EVEN));
        vf_store(row->totals[0] + i, vf_min(vf_min(even, slower), faster));
        vf_store(row->starts[0] + i, vf_select(is_faster, vf_load(row->starts[1] + i - 2), start));
        vf_store(row->steps + i, vf_select(is_faster, vf_set(STEP_FASTER), step));
    }
}

const grid_kernels SIMD_NAME(grid_kernels) = {scale_row, find_minima, advance_row};
