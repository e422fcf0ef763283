#include "libsmoke/field/fit.h"

#include "common/memory.h"
#include "libsmoke/field/sample_vectors.h"

#define BLUR_PER_VOXEL 1.5f
/* No voxel is sharpened below this share of a neighbour, or an edge would become a staircase. */
#define GENTLEST_FALL 0.22f

/* A grid's rows about one row of cells, stretched along X: [z][y]. */
typedef struct neighbourhood {
    vf rows[3][3];
} neighbourhood;

SIMD_INLINE void gather_rows(neighbourhood *self, const cell_grid *grid, const stretch *along,
                             int y, int z) {
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++)
        self->rows[i / 3][i % 3] =
            stretch_row(along, cell_grid_row(grid, y + i % 3 - 1, z + i / 3 - 1));
}

SIMD_INLINE vf largest(const neighbourhood *self) {
    vf most = self->rows[0][0];
#pragma GCC unroll 8
    for (int i = 1; i < 9; i++)
        most = vf_max(most, self->rows[i / 3][i % 3]);
    return most;
}

/* Linear interpolation, `offset` cells from the middle one of three values. */
SIMD_INLINE vf lean(vf below, vf middle, vf above, float offset) {
    return offset < 0 ? vf_lerp(middle, below, vf_set(-offset))
                      : vf_lerp(middle, above, vf_set(offset));
}

SIMD_INLINE void lean_along_z(const neighbourhood *self, float offset, vf column[3]) {
#pragma GCC unroll 3
    for (int j = 0; j < 3; j++)
        column[j] = lean(self->rows[0][j], self->rows[1][j], self->rows[2][j], offset);
}

/* Undoes the blur of interpolation, without making a new peak or trough. */
SIMD_INLINE vf sharpen(const uint16_t *at, ptrdiff_t row, ptrdiff_t slice, vf amount) {
    const ptrdiff_t strides[3] = {1, row, slice};
    vf here = codes_load_biased(at), least = here, most = here, excess = {0};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        vf before = codes_load_biased(at - strides[axis]);
        vf after = codes_load_biased(at + strides[axis]);
        least = vf_min(least, vf_min(before, after));
        most = vf_max(most, vf_max(before, after));
        excess += before + after;
    }
    excess = vf_fma(excess, vf_set(-1.0f / 6), here);
    least = vf_max(least, vf_min(here, vf_fma(most, vf_set(GENTLEST_FALL),
                                              vf_set((1 - GENTLEST_FALL) * VOXEL_BIAS))));
    return vf_clamp(vf_fma(excess, amount, here), least, most) - (float)VOXEL_BIAS;
}

/* Interpolation blurs in proportion to the distance moved, up to a fraction of a voxel. */
SIMD_INLINE vf sharpening(const fit_job *job, const stretch *along, int y, int z) {
    vf moved = {0};
    for (int axis = 0; axis < 3; axis++)
        moved += vf_abs(stretch_row(along, cell_grid_row(&job->offsets[axis], y, z)));
    return vf_min(moved * (float)job->target->factor * BLUR_PER_VOXEL, vf_set(1)) * job->sharpness;
}

SIMD_INLINE void fit_span(const fit_job *job, int y, int z, const bool carried, const int factor) {
    const fine_grid *target = job->target;
    const voxel_grid voxels = target->voxels;
    const uint16_t *source = carried ? job->source->voxels.codes : NULL;
    float spacing = 1 / (float)factor, first_offset = spacing / 2 - 0.5f;
    row_span span = open_row(target, job->runs, y, z);
    for (int x = span.begin; x < MIN(span.end, voxels.size[0]); x += SIMD_LANES) {
        stretch along = stretch_at(vf_ramp(x) * spacing + first_offset);
        vi inside = vi_ramp() < voxels.size[0] - x;
        vf most = vf_keep(inside, vf_set(VOXEL_MAX_LEVEL)), amount = {0}, sums = {0};
        neighbourhood gains, supplies, ceilings;
        gather_rows(&supplies, job->supply, &along, y, z);
        if (carried) {
            gather_rows(&gains, job->gain, &along, y, z);
            if (!vi_any(vf_max(largest(&gains), largest(&supplies)) > 0)) {
                clear_vectors(target, x, y, z);
                continue;
            }
            gather_rows(&ceilings, job->ceiling, &along, y, z);
            amount = sharpening(job, &along, y, z);
            vf own = vf_pick(cell_grid_row(job->ceiling, y, z) + x / factor,
                             (vi_ramp() + x % factor) >> __builtin_ctz((unsigned)factor));
            most = vf_keep(own > 0, most);
        }
        for (int k = 0; k < factor; k++) {
            vf gain[3], supply[3], ceiling[3];
            lean_along_z(&supplies, first_offset + (float)k * spacing, supply);
            if (carried) {
                lean_along_z(&gains, first_offset + (float)k * spacing, gain);
                lean_along_z(&ceilings, first_offset + (float)k * spacing, ceiling);
            }
#pragma GCC unroll 4
            for (int j = 0; j < factor; j++) {
                float offset = first_offset + (float)j * spacing;
                uint16_t *to = voxel_grid_row(&voxels, y * factor + j, z * factor + k) + x;
                vf level = lean(supply[0], supply[1], supply[2], offset) * job->supply_scale;
                prefetch_above(to, factor * voxels.row);
                if (carried) {
                    prefetch_above(source + (to - voxels.codes),
                                   voxels.slice + (factor + 1) * voxels.row);
                    vf old =
                        sharpen(source + (to - voxels.codes), voxels.row, voxels.slice, amount);
                    level = vf_fma(old, lean(gain[0], gain[1], gain[2], offset), level);
                    level = vf_min(level, lean(ceiling[0], ceiling[1], ceiling[2], offset));
                }
                sums += codes_store(to, vf_clamp(level, vf_set(0), most));
            }
        }
        add_to_means(target, cell_grid_row(&target->means, y, z), x, sums);
    }
}

/* The usual factor gets its own copy, in which loops unroll and weights are constants. */
static void fit_row(const fit_job *job, int y, int z) {
    int factor = job->target->factor;
    if (!job->source)
        fit_span(job, y, z, false, factor);
    else if (factor == 4)
        fit_span(job, y, z, true, 4);
    else
        fit_span(job, y, z, true, factor);
}

const fit_kernels SIMD_NAME(fit_kernels) = {fit_row};
