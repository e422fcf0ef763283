/* Reading and writing grids a vector at a time, for *.simd.c files. Positions count samples, with
 * sample i at i. */
#ifndef SMOKE_DETAIL_SAMPLE_H
#define SMOKE_DETAIL_SAMPLE_H

#include "common/simd.h"
#include "libsmoke/detail/volume.h"

typedef uint16_t vcodes __attribute__((vector_size(SIMD_LANES * 2)));

typedef struct vf3 {
    vf x, y, z;
} vf3;

SIMD_INLINE vf vf_ramp(int first) {
    return vf_from_int(vi_ramp() + first);
}

SIMD_INLINE vf vf_keep(vi mask, vf value) {
    return (vf)(mask & (vi)value);
}

/* Reads no more than `available` values; the other lanes are 0. */
SIMD_INLINE vf vf_load_some(const float *from, int available) {
    if (available >= SIMD_LANES)
        return vf_load(from);
#if SIMD_LANES == 16
    return _mm512_maskz_loadu_ps((__mmask16)((1u << available) - 1), from);
#else
    vf value = {0};
    memcpy(&value, from, (size_t)available * sizeof(float));
    return value;
#endif
}

/* from[index], for indices below SIMD_LANES. */
SIMD_INLINE vf vf_pick(const float *from, vi index) {
#if SIMD_LANES == 16
    return _mm512_permutexvar_ps((__m512i)index, vf_load(from));
#elif SIMD_LANES == 8
    return _mm256_permutevar8x32_ps(vf_load(from), (__m256i)index);
#else
    return vf_gather(from, index);
#endif
}

/* How the lanes of a fine row interpolate a row that is no finer. */
typedef struct stretch {
    int first;
    vi index;
    vf weight;
} stretch;

SIMD_INLINE stretch stretch_at(vf position) {
    vf whole = vf_floor(position);
    vi index = vi_from_float(whole);
    return (stretch){index[0], index - index[0], position - whole};
}

SIMD_INLINE vf stretch_row(const stretch *how, const float *row) {
    const float *from = row + how->first;
    return vf_lerp(vf_pick(from, how->index), vf_pick(from + 1, how->index), how->weight);
}

/* ---- Voxel codes ---- */

/* The level plus VOXEL_BIAS. Weighted means can leave the bias in until the end. */
SIMD_INLINE vf codes_load_biased(const uint16_t *from) {
#if SIMD_LANES == 16
    vi codes = (vi)_mm512_cvtepu16_epi32(_mm256_loadu_si256((const __m256i *)from));
#elif SIMD_LANES == 8
    vi codes = (vi)_mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)from));
#else
    vcodes narrow;
    memcpy(&narrow, from, sizeof narrow);
    vi codes = __builtin_convertvector(narrow, vi);
#endif
    return (vf)(codes << VOXEL_SHIFT | VOXEL_EXPONENT);
}

/* Stores levels that are in range, and returns them as they will be read. */
SIMD_INLINE vf codes_store(uint16_t *to, vf level) {
    vi rounded = ((vi)(level + (float)VOXEL_BIAS) + (1 << (VOXEL_SHIFT - 1))) >> VOXEL_SHIFT;
#if SIMD_LANES == 16
    _mm256_storeu_si256((__m256i *)to, _mm512_cvtepi32_epi16((__m512i)rounded));
#else
    vcodes narrow = __builtin_convertvector(rounded, vcodes);
    memcpy(to, &narrow, sizeof narrow);
#endif
    return (vf)(rounded << VOXEL_SHIFT) - (float)VOXEL_BIAS;
}

/* Between the code at each index and the next one, biased. */
SIMD_INLINE vf codes_lerp_pair(const uint16_t *codes, vi index, vf weight) {
#if SIMD_LANES == 16
    vu pair = (vu)_mm512_i32gather_epi32((__m512i)index, codes, 2);
#elif SIMD_LANES == 8
    vu pair = (vu)_mm256_i32gather_epi32((const int *)(const void *)codes, (__m256i)index, 2);
#else
    vu pair;
    for (int lane = 0; lane < SIMD_LANES; lane++)
        pair[lane] = codes[index[lane]] | (uint32_t)codes[index[lane] + 1] << 16;
#endif
    const uint32_t field = 0xFFFFu << VOXEL_SHIFT;
    vf low = (vf)((pair << VOXEL_SHIFT & field) | VOXEL_EXPONENT);
    vf high = (vf)((pair >> (16 - VOXEL_SHIFT) & field) | VOXEL_EXPONENT);
    return vf_lerp(low, high, weight);
}

/* ---- Trilinear samples. Outside a grid, the nearest point inside is taken. ---- */

typedef struct lookup {
    vi index;
    vf3 weight;
} lookup;

SIMD_INLINE vi split_position(vf position, int size, vf *weight) {
    position = vf_clamp(position, vf_set(0), vf_set((float)(size - 1)));
    vi whole = vi_from_float(position);
    *weight = position - vf_from_int(whole);
    return whole;
}

SIMD_INLINE lookup locate(vf3 at, const int size[3], int32_t row, int32_t slice) {
    lookup found;
    found.index = split_position(at.x, size[0], &found.weight.x) +
                  split_position(at.y, size[1], &found.weight.y) * row +
                  split_position(at.z, size[2], &found.weight.z) * slice;
    return found;
}

SIMD_INLINE vf sample_level(const voxel_grid *grid, vf3 at) {
    lookup found = locate(at, grid->size, grid->row, grid->slice);
    const uint16_t *near = grid->codes, *far = near + grid->slice;
    vf3 weight = found.weight;
    vf in_near = vf_lerp(codes_lerp_pair(near, found.index, weight.x),
                         codes_lerp_pair(near + grid->row, found.index, weight.x), weight.y);
    vf in_far = vf_lerp(codes_lerp_pair(far, found.index, weight.x),
                        codes_lerp_pair(far + grid->row, found.index, weight.x), weight.y);
    return vf_lerp(in_near, in_far, weight.z) - (float)VOXEL_BIAS;
}

SIMD_INLINE lookup locate_cells(const cell_grid *grid, vf3 at) {
    return locate(at, grid->size, (int32_t)grid->row, (int32_t)grid->slice);
}

SIMD_INLINE vf sample_cells(const cell_grid *grid, const lookup *found) {
    vf rows[4];
    for (int corner = 0; corner < 4; corner++) {
        const float *row = cell_grid_row(grid, corner & 1, corner >> 1);
        rows[corner] = vf_lerp(vf_gather(row, found->index), vf_gather(row + 1, found->index),
                               found->weight.x);
    }
    return vf_lerp(vf_lerp(rows[0], rows[1], found->weight.y),
                   vf_lerp(rows[2], rows[3], found->weight.y), found->weight.z);
}

/* Adds up the voxels of each cell. `sums` starts at voxel x and holds sums over Y and Z. */
SIMD_INLINE void add_to_means(const volume *target, float *means, int x, vf sums) {
    int factor = target->factor, shift = __builtin_ctz((unsigned)factor);
    float lanes[SIMD_LANES];
    vf_store(lanes, sums * (1 / (float)(factor * factor * factor)));
    int step = factor < SIMD_LANES ? factor : SIMD_LANES;
    for (int first = 0; first < SIMD_LANES && x + first < target->voxels.size[0]; first += step) {
        float sum = 0;
        for (int lane = first; lane < first + step; lane++)
            sum += lanes[lane];
        means[(x + first) >> shift] += sum;
    }
}

#endif
