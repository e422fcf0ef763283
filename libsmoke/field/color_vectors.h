/* Reading and writing a color_grid a vector at a time, for *.simd.c files. */
#ifndef LIBSMOKE_FIELD_COLOR_VECTORS_H
#define LIBSMOKE_FIELD_COLOR_VECTORS_H

#include "libsmoke/field/colors.h"
#include "libsmoke/field/sample_vectors.h"

/* One channel's bits. Advection limits each channel by itself, so a quotient can be out of range.
 */
SIMD_INLINE vi color_code(vf color, int part) {
    return vi_from_float(vf_saturate(color) * (float)COLOR_MOST + 0.5f) << part * COLOR_BITS;
}

/* One channel between the corners, still shifted to its place in a code. */
SIMD_INLINE vf color_between(const vu low[4], const vu high[4], vf3 weight, int part) {
    const int32_t bits = COLOR_MOST << part * COLOR_BITS;
    vf rows[4];
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; corner++)
        rows[corner] = vf_lerp(vf_from_int((vi)low[corner] & bits),
                               vf_from_int((vi)high[corner] & bits), weight.x);
    return vf_lerp(vf_lerp(rows[0], rows[1], weight.y), vf_lerp(rows[2], rows[3], weight.y),
                   weight.z) *
           (1 / (float)bits);
}

/* Linear RGB, at points that are so many cells from the domain's lowest corner. */
SIMD_INLINE vf3 sample_colors(const color_grid *grid, vf3 cells) {
    vf3 at = {cells.x * grid->per_cell + grid->shift, cells.y * grid->per_cell + grid->shift,
              cells.z * grid->per_cell + grid->shift};
    lookup found = locate(at, grid->size, grid->row, grid->slice);
    vu low[4], high[4];
    fetch_corners(grid->codes, sizeof *grid->codes, found.index, grid->row, grid->slice, low);
    fetch_corners(grid->codes + 1, sizeof *grid->codes, found.index, grid->row, grid->slice, high);
    return (vf3){color_between(low, high, found.weight, 0),
                 color_between(low, high, found.weight, 1),
                 color_between(low, high, found.weight, 2)};
}

#endif
