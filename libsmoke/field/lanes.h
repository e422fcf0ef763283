/* Moving floats between the lanes of vectors, for *.simd.c files. */
#ifndef LIBSMOKE_FIELD_LANES_H
#define LIBSMOKE_FIELD_LANES_H

#include "common/math/simd.h"

#if SIMD_LANES == 16
#define LANES_LOW 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23
#define LANES_HIGH 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31
#define LANES_EVEN 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30
#define LANES_ODD 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31
#elif SIMD_LANES == 8
#define LANES_LOW 0, 8, 1, 9, 2, 10, 3, 11
#define LANES_HIGH 4, 12, 5, 13, 6, 14, 7, 15
#define LANES_EVEN 0, 2, 4, 6, 8, 10, 12, 14
#define LANES_ODD 1, 3, 5, 7, 9, 11, 13, 15
#else
#define LANES_LOW 0, 4, 1, 5
#define LANES_HIGH 2, 6, 3, 7
#define LANES_EVEN 0, 2, 4, 6
#define LANES_ODD 1, 3, 5, 7
#endif

#if defined(__clang__) || __GNUC__ >= 12
#define LANES_PICK(a, b, indices) __builtin_shufflevector(a, b, indices)
#else
#define LANES_PICK(a, b, indices) __builtin_shuffle(a, b, (vi){indices})
#endif

#define UNROLLED _Pragma("GCC unroll 16")

/* Runs x over the vectors of a row that lie in some of a grid's tiles. */
#define FOR_EACH_X(cells, tiles, width, x)  \
    FOR_EACH_RUN(cells, tiles, width, run_) \
        for (int(x) = run_.begin; (x) < run_.end; (x) += SIMD_LANES)

/* Runs `at` over the vectors that hold the samples of a cell_box in layer y, if it has that layer.
 * The grid must use every tile. */
#define FOR_EACH_VECTOR(cells, samples, y, at)                                               \
    for (int z_ = 0; (int)(y) < (samples).high[AXIS_Y] && z_ < (samples).high[AXIS_Z]; z_++) \
        for (ptrdiff_t(at) = grid_index(cells, 0, (int)(y), z_),                             \
            end_ = (at) + (samples).high[AXIS_X];                                            \
             (at) < end_; (at) += SIMD_LANES)

/* a0, b0, a1, b1, ... from the lower halves, and from the upper halves. */
SIMD_INLINE vf lanes_zip_low(vf a, vf b) {
    return LANES_PICK(a, b, LANES_LOW);
}

SIMD_INLINE vf lanes_zip_high(vf a, vf b) {
    return LANES_PICK(a, b, LANES_HIGH);
}

/* a0 + a1, a2 + a3, ..., b0 + b1, ... */
SIMD_INLINE vf lanes_add_pairs(vf a, vf b) {
    return LANES_PICK(a, b, LANES_EVEN) + LANES_PICK(a, b, LANES_ODD);
}

/* values[index], for indices below SIMD_LANES. */
SIMD_INLINE vf lanes_permute(vf values, vi index) {
#if SIMD_LANES == 16
    return _mm512_permutexvar_ps((__m512i)index, values);
#elif SIMD_LANES == 8
    return _mm256_permutevar8x32_ps(values, (__m256i)index);
#else
    return (vf){values[index[0]], values[index[1]], values[index[2]], values[index[3]]};
#endif
}

SIMD_INLINE void lanes_transpose(vf rows[SIMD_LANES]) {
#if SIMD_LANES == 8
    /* Zipping would cross between the halves in every round, at twice the cost. */
    vf pairs[8], fours[8];
    UNROLLED
    for (int row = 0; row < 8; row += 2) {
        pairs[row] = _mm256_unpacklo_ps(rows[row], rows[row + 1]);
        pairs[row + 1] = _mm256_unpackhi_ps(rows[row], rows[row + 1]);
    }
    UNROLLED
    for (int row = 0; row < 8; row += 2) {
        const int first = row / 4 * 4 + row % 4 / 2;
        fours[row] = _mm256_shuffle_ps(pairs[first], pairs[first + 2], 0x44);
        fours[row + 1] = _mm256_shuffle_ps(pairs[first], pairs[first + 2], 0xEE);
    }
    UNROLLED
    for (int row = 0; row < 4; row++) {
        rows[row] = _mm256_permute2f128_ps(fours[row], fours[row + 4], 0x20);
        rows[row + 4] = _mm256_permute2f128_ps(fours[row], fours[row + 4], 0x31);
    }
#else
    UNROLLED
    for (int round = 0; round < __builtin_ctz(SIMD_LANES); round++) {
        vf zipped[SIMD_LANES];
        UNROLLED
        for (int row = 0; row < SIMD_LANES / 2; row++) {
            zipped[2 * row] = lanes_zip_low(rows[row], rows[row + SIMD_LANES / 2]);
            zipped[2 * row + 1] = lanes_zip_high(rows[row], rows[row + SIMD_LANES / 2]);
        }
        UNROLLED
        for (int row = 0; row < SIMD_LANES; row++)
            rows[row] = zipped[row];
    }
#endif
}

SIMD_INLINE vf vf_ramp(int first) {
    return vf_from_int(vi_ramp() + first);
}

SIMD_INLINE vf vf_saturate(vf value) {
    return vf_clamp(value, vf_set(0), vf_set(1));
}

/* The lanes of the vector at x that lie within a row of `width` samples. */
SIMD_INLINE vi lanes_within(int x, int width) {
    return vi_ramp() < vi_set(width - x);
}

/* Zeroes the other lanes, whatever they hold. */
SIMD_INLINE vf vf_keep(vi mask, vf value) {
    return (vf)(mask & (vi)value);
}

/* A choice of lanes that spares the innermost loop of advection the round trip from a mask to a vi
 * and back. Combine them with & and ~. In a vi, only the signs count. */
#if SIMD_LANES == 16
typedef __mmask16 lane_set;
#else
typedef vi lane_set;
#endif

SIMD_INLINE lane_set lanes_negative(vf value) {
#if SIMD_LANES == 16
    return _mm512_movepi32_mask((__m512i)value);
#else
    return (vi)value;
#endif
}

SIMD_INLINE lane_set lanes_above(vf value, float limit) {
#if SIMD_LANES == 16
    return _mm512_cmp_ps_mask(value, vf_set(limit), _CMP_GT_OQ);
#else
    return value > limit;
#endif
}

SIMD_INLINE bool lanes_any(lane_set lanes) {
#if SIMD_LANES == 16
    return !_mm512_kortestz(lanes, lanes);
#else
    return vi_any(lanes);
#endif
}

SIMD_INLINE vf lanes_choose(lane_set lanes, vf chosen, vf others) {
#if SIMD_LANES == 16
    return _mm512_mask_blend_ps(lanes, others, chosen);
#elif SIMD_LANES == 8
    return _mm256_blendv_ps(others, chosen, (vf)lanes);
#else
    return vf_select(lanes >> 31, chosen, others);
#endif
}

SIMD_INLINE vf lanes_by_sign(vf signs, vf if_plus, vf if_minus) {
    return lanes_choose(lanes_negative(signs), if_minus, if_plus);
}

#endif
