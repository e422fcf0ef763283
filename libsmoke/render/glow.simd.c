#include "libsmoke/render/glow.h"

#include "libsmoke/render/medium_rays.h"

#define SCATTERED_SHARE 0.25f /* of what a surface that faces the light would give back */
#define GLOW_OPACITY 0.5f     /* scattered light gets deeper than direct light */
#define NEAR_GLOW_CELLS 0.5f  /* the length of flame that the blurred emission stands for */

/* The smoke between a lamp and the points is judged from the haze at two places on the way. */
SIMD_INLINE vf light_from(const medium *smoke, const lamp *from, vf3 points) {
    vf3 way = vf3_sub(vf3_set(from->position), points);
    vf squared = vf3_dot(way, way), levels = {0};
    for (int i = 0; i < 2; i++) {
        vf3 at = vf3_along(points, way, vf_set(0.15f + 0.4f * (float)i));
        levels += fetch_floats(smoke->smoke_haze.levels.values, haze_index(smoke, at));
    }
    vf half_depth = levels * squared * rough_inverse_root(squared + 1e-6f) *
                    (smoke->extinction * GLOW_OPACITY / 4);
    return from->power * SCATTERED_SHARE /
           ((squared + from->spread) * (1 + half_depth) * (1 + half_depth));
}

static void light_slice(const glow *self, int slice) {
    const medium *smoke = self->medium;
    const int z = slice + smoke->first[2];
    for (int y = smoke->first[1]; y < smoke->end[1]; y++) {
        uint16_t *codes = voxel_grid_row(&self->in_smoke, y - smoke->first[1], slice);
        memset(codes, 0, (size_t)self->in_smoke.row * sizeof *codes);
        const row_span run = medium_run(smoke, y, z);
        for (int x = smoke->first[0]; x < run.end; x += SIMD_LANES) {
            if (x + SIMD_LANES <= run.begin)
                continue;
            vf3 points = {vf_ramp(x) + 0.5f, vf_set((float)y + 0.5f), vf_set((float)z + 0.5f)};
            vf sum = vf_load(cell_grid_row(&self->blurred, y, z) + x) * NEAR_GLOW_CELLS;
            for (int i = 0; i < self->lamp_count; i++)
                sum += light_from(smoke, &self->lamps[i], points);
            sum = vf_keep(lanes_within(x, run.end) & ~lanes_within(x, run.begin), sum);
            codes_store(codes + x - smoke->first[0],
                        vf_clamp(sum * (float)GLOW_LEVELS, vf_set(0), vf_set(VOXEL_MAX_LEVEL)));
        }
    }
}

const glow_kernels SIMD_NAME(glow_kernels) = {light_slice};
