#include "libsmoke/field/color_vectors.h"

/* The blurred smoke counts for this much, so it only decides where a cell has next to none. */
#define SURROUNDINGS 0.05f
#define LEAST_DENSITY 1e-20f

static void divide(void *context, size_t slice, size_t worker) {
    (void)worker;
    const color_job *job = context;
    const coarse_colors *colors = job->colors;
    const int z = (int)slice;
    const row_span live = job->smoke->blurred.live[z];
    for (int y = 0; y < colors->grid.size[1]; y++) {
        int32_t *codes = (int32_t *)color_grid_row(&colors->grid, y, z);
        for (int x = 0; x < colors->grid.size[0]; x += SIMD_LANES) {
            vf color = vf_set(job->mean);
            if (y >= live.begin && y < live.end) {
                vf amount = vf_load(cell_grid_row(&colors->amount, y, z) + x) +
                            vf_load(cell_grid_row(&colors->blurred, y, z) + x) * SURROUNDINGS;
                vf density = vf_load(cell_grid_row(&job->smoke->density, y, z) + x) +
                             vf_load(cell_grid_row(&job->smoke->blurred, y, z) + x) * SURROUNDINGS;
                color = (amount + color * LEAST_DENSITY) / (density + LEAST_DENSITY);
            }
            vi code = color_code(color, job->part);
            vi_store(codes + x, job->part == 0 ? code : code | vi_load(codes + x));
        }
    }
}

const color_kernels SIMD_NAME(color_kernels) = {divide};
