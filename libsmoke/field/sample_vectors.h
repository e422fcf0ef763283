/* Reading and writing grids a vector at a time, for *.simd.c files. Positions count samples, with
 * sample i at i. */
#ifndef LIBSMOKE_FIELD_SAMPLE_VECTORS_H
#define LIBSMOKE_FIELD_SAMPLE_VECTORS_H

#include "libsmoke/field/fine_grid.h"
#include "libsmoke/field/lanes.h"

typedef uint8_t vbytes __attribute__((vector_size(SIMD_LANES)));
typedef uint16_t vcodes __attribute__((vector_size(SIMD_LANES * 2)));

typedef struct vf3 {
    vf x, y, z;
} vf3;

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
#if SIMD_LANES > 4
    return lanes_permute(vf_load(from), index);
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

SIMD_INLINE vi codes_load(const uint16_t *from) {
#if SIMD_LANES == 16
    return (vi)_mm512_cvtepu16_epi32(_mm256_loadu_si256((const __m256i *)from));
#elif SIMD_LANES == 8
    return (vi)_mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)from));
#else
    vcodes narrow;
    memcpy(&narrow, from, sizeof narrow);
    return __builtin_convertvector(narrow, vi);
#endif
}

/* The level plus VOXEL_BIAS. Weighted means can leave the bias in until the end. */
SIMD_INLINE vf codes_load_biased(const uint16_t *from) {
    return (vf)(codes_load(from) << VOXEL_SHIFT | VOXEL_EXPONENT);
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

/* Between the two codes in each lane, biased. */
SIMD_INLINE vf codes_lerp_pair(vu pair, vf weight) {
    const uint32_t field = 0xFFFFu << VOXEL_SHIFT;
    vf low = (vf)((pair << VOXEL_SHIFT & field) | VOXEL_EXPONENT);
    vf high = (vf)((pair >> (16 - VOXEL_SHIFT) & field) | VOXEL_EXPONENT);
    return vf_lerp(low, high, weight);
}

/* ---- Trilinear samples. Outside a grid, the nearest point inside is taken. ---- */

SIMD_INLINE vu load_in_every_lane(const char *from) {
    uint32_t word;
    memcpy(&word, from, sizeof word);
    return word + (vu){0};
}

/* Takes every fourth lane, starting at `first`, from `fresh`. That is 1, 2 or 3. */
SIMD_INLINE vu merge_column(vu kept, vu fresh, int first) {
#if SIMD_LANES == 16
    return (vu)_mm512_mask_mov_epi32((__m512i)kept, (__mmask16)(0x1111 << first), (__m512i)fresh);
#elif SIMD_LANES == 8
    /* Compilers would blend by a vector of masks, at two or three times the cost. */
    return (vu)(first == 1   ? _mm256_blend_epi32((__m256i)kept, (__m256i)fresh, 0x22)
                : first == 2 ? _mm256_blend_epi32((__m256i)kept, (__m256i)fresh, 0x44)
                             : _mm256_blend_epi32((__m256i)kept, (__m256i)fresh, 0x88));
#else
    return (vu)vi_select((vi_ramp() & 3) == first, (vi)fresh, (vi)kept);
#endif
}

/* Takes the four lanes from 4 * group on from `fresh`. The group is not 0. */
SIMD_INLINE vu merge_group(vu kept, vu fresh, int group) {
#if SIMD_LANES == 16
    return (vu)_mm512_mask_mov_epi32((__m512i)kept, (__mmask16)(0xF << 4 * group), (__m512i)fresh);
#elif SIMD_LANES == 8
    (void)group;
    return (vu)_mm256_blend_epi32((__m256i)kept, (__m256i)fresh, 0xF0);
#else
    return (vu)vi_select(vi_ramp() >> 2 == group, (vi)fresh, (vi)kept);
#endif
}

/* Loading an index is cheaper than extracting it. */
SIMD_INLINE void spill_indices(uint32_t (*to)[SIMD_LANES], vi index) {
#if SIMD_LANES == 16
    /* A load from the upper half of a 64-byte store would wait for that to retire. */
    _mm256_storeu_si256((__m256i *)*to, _mm512_castsi512_si256((__m512i)index));
    __asm__("" : "+m"(*to));
    _mm256_storeu_si256((__m256i *)(*to + 8), _mm512_extracti64x4_epi64((__m512i)index, 1));
#else
    memcpy(*to, &index, sizeof *to);
#endif
    __asm__("" : "+m"(*to));
}

/* The 32 bits at each index in four rows. Gather instructions are microcoded on many processors,
 * where this is twice as fast. */
SIMD_INLINE void fetch_corners(const void *base, size_t item_size, vi index, ptrdiff_t row,
                               ptrdiff_t slice, vu corners[4]) {
    uint32_t indices[SIMD_LANES];
    spill_indices(&indices, index);
    const ptrdiff_t starts[4] = {0, row, slice, slice + row};
#pragma GCC unroll 4
    for (int group = 0; group < SIMD_LANES / 4; group++) {
#pragma GCC unroll 4
        for (int corner = 0; corner < 4; corner++) {
            const char *from = (const char *)base + starts[corner] * (ptrdiff_t)item_size;
            __asm__("" : "+r"(from));
            vu four = load_in_every_lane(from + indices[4 * group] * item_size);
#pragma GCC unroll 3
            for (int lane = 1; lane < 4; lane++)
                four = merge_column(
                    four, load_in_every_lane(from + indices[4 * group + lane] * item_size), lane);
            corners[corner] = group == 0 ? four : merge_group(corners[corner], four, group);
        }
    }
}

/* The 32 bits at each of these spilled indices. */
SIMD_INLINE vu fetch_words(const void *base, size_t item_size, const uint32_t *indices) {
    vu all = {0};
    __asm__("" : "+r"(base));
#pragma GCC unroll 4
    for (int group = 0; group < SIMD_LANES / 4; group++) {
        vu four = load_in_every_lane((const char *)base + indices[4 * group] * item_size);
#pragma GCC unroll 3
        for (int lane = 1; lane < 4; lane++)
            four = merge_column(
                four,
                load_in_every_lane((const char *)base + indices[4 * group + lane] * item_size),
                lane);
        all = group == 0 ? four : merge_group(all, four, group);
    }
    return all;
}

/* As vf_gather. */
SIMD_INLINE vf fetch_floats(const float *base, vi index) {
    uint32_t indices[SIMD_LANES];
    spill_indices(&indices, index);
    return (vf)fetch_words(base, sizeof *base, indices);
}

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

SIMD_INLINE lookup locate_voxels(const voxel_grid *grid, vf3 at) {
    return locate(at, grid->size, grid->row, grid->slice);
}

/* Locating several samples before reading any lets their loads overlap. */
SIMD_INLINE vf read_level(const voxel_grid *grid, const lookup *found) {
    vu pairs[4];
    fetch_corners(grid->codes, sizeof *grid->codes, found->index, grid->row, grid->slice, pairs);
    vf3 weight = found->weight;
    vf in_near =
        vf_lerp(codes_lerp_pair(pairs[0], weight.x), codes_lerp_pair(pairs[1], weight.x), weight.y);
    vf in_far =
        vf_lerp(codes_lerp_pair(pairs[2], weight.x), codes_lerp_pair(pairs[3], weight.x), weight.y);
    return vf_lerp(in_near, in_far, weight.z) - (float)VOXEL_BIAS;
}

/* The same, where the weight along Z is 0. */
SIMD_INLINE vf read_level_in_slice(const voxel_grid *grid, const lookup *found) {
    uint32_t indices[SIMD_LANES];
    spill_indices(&indices, found->index);
    vu low = fetch_words(grid->codes, sizeof *grid->codes, indices);
    vu high = fetch_words(grid->codes + grid->row, sizeof *grid->codes, indices);
    vf3 weight = found->weight;
    return vf_lerp(codes_lerp_pair(low, weight.x), codes_lerp_pair(high, weight.x), weight.y) -
           (float)VOXEL_BIAS;
}

SIMD_INLINE vf sample_level(const voxel_grid *grid, vf3 at) {
    lookup found = locate_voxels(grid, at);
    return read_level(grid, &found);
}

SIMD_INLINE lookup locate_cells(const cell_grid *grid, vf3 at) {
    return locate(at, grid->size, (int32_t)grid->row, (int32_t)grid->slice);
}

SIMD_INLINE vf sample_cells(const cell_grid *grid, const lookup *found) {
    vu low[4], high[4];
    fetch_corners(grid->values, sizeof(float), found->index, grid->row, grid->slice, low);
    fetch_corners(grid->values + 1, sizeof(float), found->index, grid->row, grid->slice, high);
    vf rows[4];
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; corner++)
        rows[corner] = vf_lerp((vf)low[corner], (vf)high[corner], found->weight.x);
    return vf_lerp(vf_lerp(rows[0], rows[1], found->weight.y),
                   vf_lerp(rows[2], rows[3], found->weight.y), found->weight.z);
}

/* Rows of cells are visited up Y, each touching too many rows of voxels for the processor to
 * foresee. `at` is in use now; this asks for what the next row of cells will need in its place. */
SIMD_INLINE void prefetch_above(const uint16_t *at, ptrdiff_t codes_ahead) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the address may lie beyond the array
    __builtin_prefetch((const void *)((uintptr_t)at + (uintptr_t)codes_ahead * sizeof *at));
}

/* Gives a row of cells the span that covers its run. */
SIMD_INLINE row_span open_row(const fine_grid *target, const row_span *runs, int y, int z) {
    row_span span = fine_grid_cover(target, runs[(ptrdiff_t)z * target->cells[1] + y]);
    fine_grid_set_span(target, y, z, span);
    return span;
}

/* Empties the vector of voxels from x, in every row of voxels of a row of cells. */
SIMD_INLINE void clear_vectors(const fine_grid *target, int x, int y, int z) {
    for (int k = z * target->factor; k < (z + 1) * target->factor; k++)
        for (int j = y * target->factor; j < (y + 1) * target->factor; j++)
            memset(voxel_grid_row(&target->voxels, j, k) + x, 0, sizeof(vcodes));
}

/* Adds up the voxels of each cell. `sums` starts at voxel x and holds sums over Y and Z. */
SIMD_INLINE void add_to_means(const fine_grid *target, float *means, int x, vf sums) {
    int factor = target->factor, shift = __builtin_ctz((unsigned)factor);
#if SIMD_LANES == 16
    if (factor == 4 && x + SIMD_LANES <= target->voxels.size[0]) {
        sums += (vf)_mm512_permute_ps(sums, _MM_SHUFFLE(2, 3, 0, 1));
        sums += (vf)_mm512_permute_ps(sums, _MM_SHUFFLE(1, 0, 3, 2));
        vf packed = _mm512_maskz_compress_ps(0x1111, sums * (1.0f / 64));
        _mm_storeu_ps(means + x / 4, _mm512_castps512_ps128(packed));
        return;
    }
#elif SIMD_LANES == 8
    if (factor == 4 && x + SIMD_LANES <= target->voxels.size[0]) {
        sums *= 1.0f / 64;
        sums = sums + _mm256_permute_ps(sums, 1) + _mm256_permute_ps(sums, 2) +
               _mm256_permute_ps(sums, 3);
        means[x / 4] += sums[0];
        means[x / 4 + 1] += sums[4];
        return;
    }
#endif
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
