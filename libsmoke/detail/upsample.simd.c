#include "libsmoke/detail/upsample.h"

#include "common/memory.h"
#include "libsmoke/field/color_vectors.h"

#include <smoke/detail.h>

#define LARGEST_HALF 65504.0f

static row_moments measure_row(const uint16_t *row, row_span span) {
    vf mass = {0}, first = {0}, second = {0};
    for (int x = span.begin; x < span.end; x += SIMD_LANES) {
        vf level = codes_load_biased(row + x) - (float)VOXEL_BIAS, place = vf_ramp(x);
        mass += level;
        first = vf_fma(level, place, first);
        second = vf_fma(level * place, place, second);
    }
    return (row_moments){vf_sum(mass), vf_sum(first), vf_sum(second)};
}

/* Blends the source rows about fine row (y, z), for source samples first to end. */
static void blend_rows(const upsample_job *job, int first, int end, int y, int z, float *blend) {
    for (int x = first; x < end; x += SIMD_LANES)
        vf_store(blend + x, vf_set(0));
    for (int tap = 0; tap < 9; tap++) {
        float weight = job->taps[tap % 3][y % job->ratio] * job->taps[tap / 3][z % job->ratio];
        if (weight == 0)
            continue;
        int j = MIN(MAX(y / job->ratio + tap % 3 - 1, 0), job->size[1] - 1);
        int k = MIN(MAX(z / job->ratio + tap / 3 - 1, 0), job->size[2] - 1);
        float scale = job->scale + job->tilt.y * (float)j + job->tilt.z * (float)k;
        for (int x = first; x < end; x += SIMD_LANES) {
            vf value = job->cells ? vf_load(cell_grid_row(job->cells, j, k) + x)
                                  : codes_load_biased(voxel_grid_row(job->voxels, j, k) + x) -
                                        (float)VOXEL_BIAS;
            vf gain = vf_max(vf_ramp(x) * job->tilt.x + scale, vf_set(0)) * weight;
            vf_store(blend + x, vf_fma(value, gain, vf_load(blend + x)));
        }
    }
}

SIMD_INLINE void store_some(float *to, vf value, int room) {
    if (room >= SIMD_LANES)
        vf_store(to, value);
    else
        memcpy(to, &value, (size_t)room * sizeof(float));
}

static void upsample_row(const upsample_job *job, row_span span, int y, int z, float *row,
                         float *scratch) {
    int shift = __builtin_ctz((unsigned)job->ratio), width = job->size[0];
    int first = MAX((span.begin >> shift) - 1, 0), end = MIN(((span.end - 1) >> shift) + 2, width);
    float *blend = scratch + CPU_MAX_LANES;
    blend_rows(job, first, end, y, z, blend);
    blend[-1] = blend[0];
    blend[width] = blend[width - 1];

    for (int x = span.begin; x < span.end; x += SIMD_LANES) {
        int place = x & (job->ratio - 1);
        vi index = (vi_ramp() + place) >> shift;
        const float *from = blend + (x >> shift) - 1;
        vf sum = {0};
        for (int tap = 0; tap < 3; tap++)
            sum = vf_fma(vf_pick(from + tap, index), vf_load(job->taps[tap] + place), sum);
        store_some(row + x, sum, span.end - x);
    }
}

static void color_row(const color_grid *colors, int part, int upsample, row_span span, int y, int z,
                      float *row) {
    const float spacing = 1 / (float)upsample;
    for (int x = span.begin; x < span.end; x += SIMD_LANES) {
        vf3 color = sample_colors(colors, (vf3){(vf_ramp(x) + 0.5f) * spacing,
                                                vf_set(((float)y + 0.5f) * spacing),
                                                vf_set(((float)z + 0.5f) * spacing)});
        store_some(row + x, part == 0 ? color.x : part == 1 ? color.y : color.z, span.end - x);
    }
}

static float brick_peak(const float *voxels) {
    vf peak = {0};
    for (int i = 0; i < SMOKE_BRICK_VOXELS; i += SIMD_LANES)
        peak = vf_max(peak, vf_load(voxels + i));
    return vf_largest(peak);
}

static void to_halves(uint16_t *to, const float *voxels) {
    for (int i = 0; i < SMOKE_BRICK_VOXELS; i += SIMD_LANES) {
        vf value = vf_min(vf_load(voxels + i), vf_set(LARGEST_HALF));
#if SIMD_LANES > 4
        vcodes halves = (vcodes)SIMD_X86(cvtps_ph)(value, _MM_FROUND_TO_NEAREST_INT);
#else
        /* Both cases round to even: adding 0.5 lets the FPU align a subnormal half's bits. */
        vi bits = (vi)value - ((127 - 15) << 23);
        vi normal = (bits + 0xFFF + (bits >> 13 & 1)) >> 13;
        vi subnormal = (vi)(value + 0.5f) - (vi)vf_set(0.5f);
        vcodes halves =
            __builtin_convertvector(vi_select(value < 0x1p-14f, subnormal, normal), vcodes);
#endif
        memcpy(to + i, &halves, sizeof halves);
    }
}

static void to_bytes(uint8_t *to, const float *voxels, float peak) {
    float divisor = peak > 0 ? peak : 1;
    for (int i = 0; i < SMOKE_BRICK_VOXELS; i += SIMD_LANES) {
        vi rounded = vi_from_float(vf_load(voxels + i) / divisor * 255.0f + 0.5f);
        vbytes bytes = __builtin_convertvector(rounded, vbytes);
        memcpy(to + i, &bytes, sizeof bytes);
    }
}

const upsample_kernels SIMD_NAME(upsample_kernels) = {measure_row, upsample_row, color_row,
                                                      brick_peak,  to_halves,    to_bytes};
