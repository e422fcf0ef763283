/* Vectors of SIMD_LANES floats or ints, for *.simd.c files (see cpu.h). Ordinary operators work on
 * them, and comparisons give a vi of 0 or -1. Contraction is off, so fuse with vf_fma. A kernel may
 * use intrinsics directly under `#if SIMD_LANES == 16`, beside a portable form. */
#ifndef COMMON_MATH_SIMD_H
#define COMMON_MATH_SIMD_H

#include "common/os/cpu.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifndef SIMD_LANES
#define SIMD_LANES 4
#endif

#if SIMD_LANES == 16
#include <immintrin.h>
#define SIMD_NAME(name) name##_avx512
#define SIMD_X86(operation) _mm512_##operation
#elif SIMD_LANES == 8
#include <immintrin.h>
#define SIMD_NAME(name) name##_avx2
#define SIMD_X86(operation) _mm256_##operation
#else
#define SIMD_NAME(name) name##_generic
/* Sanitized builds take the forms that other processors get, so that the tests reach those too. */
#if defined(__x86_64__) && !defined(AIRBEND_SANITIZED)
#include <emmintrin.h>
#define SIMD_X86(operation) _mm_##operation
#endif
#endif

#define SIMD_INLINE static inline __attribute__((always_inline, unused))

typedef float vf __attribute__((vector_size(SIMD_LANES * 4)));
typedef int32_t vi __attribute__((vector_size(SIMD_LANES * 4)));
typedef uint32_t vu __attribute__((vector_size(SIMD_LANES * 4)));

/* Loads and stores need no alignment. */
SIMD_INLINE vf vf_load(const float *from) {
    vf value;
    memcpy(&value, from, sizeof value);
    return value;
}

SIMD_INLINE void vf_store(float *to, vf value) {
    memcpy(to, &value, sizeof value);
}

SIMD_INLINE vi vi_load(const int32_t *from) {
    vi value;
    memcpy(&value, from, sizeof value);
    return value;
}

SIMD_INLINE void vi_store(int32_t *to, vi value) {
    memcpy(to, &value, sizeof value);
}

SIMD_INLINE vf vf_set(float value) {
    return value - (vf){0};
}

SIMD_INLINE vi vi_set(int32_t value) {
    return value + (vi){0};
}

/* 0, 1, 2, ... */
SIMD_INLINE vi vi_ramp(void) {
    static const int32_t ramp[CPU_MAX_LANES] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                8, 9, 10, 11, 12, 13, 14, 15};
    return vi_load(ramp);
}

SIMD_INLINE vf vf_from_int(vi value) {
    return __builtin_convertvector(value, vf);
}

/* Rounds toward zero. */
SIMD_INLINE vi vi_from_float(vf value) {
    return __builtin_convertvector(value, vi);
}

SIMD_INLINE vi vi_select(vi mask, vi yes, vi no) {
    return (mask & yes) | (~mask & no);
}

SIMD_INLINE vf vf_select(vi mask, vf yes, vf no) {
    return (vf)vi_select(mask, (vi)yes, (vi)no);
}

SIMD_INLINE vf vf_abs(vf value) {
    return (vf)((vi)value & INT32_MAX);
}

/* a * b + c */
SIMD_INLINE vf vf_fma(vf a, vf b, vf c) {
#if SIMD_LANES > 4
    return SIMD_X86(fmadd_ps)(a, b, c);
#else
    return a * b + c;
#endif
}

/* Minimum and maximum give b when either is NaN. */
SIMD_INLINE vf vf_min(vf a, vf b) {
#ifdef SIMD_X86
    return SIMD_X86(min_ps)(a, b);
#else
    return vf_select(a < b, a, b);
#endif
}

SIMD_INLINE vf vf_max(vf a, vf b) {
#ifdef SIMD_X86
    return SIMD_X86(max_ps)(a, b);
#else
    return vf_select(a > b, a, b);
#endif
}

/* NaN becomes low. */
SIMD_INLINE vf vf_clamp(vf value, vf low, vf high) {
    return vf_min(vf_max(value, low), high);
}

SIMD_INLINE vf vf_lerp(vf from, vf to, vf weight) {
    return vf_fma(to - from, weight, from);
}

SIMD_INLINE vf vf_sqrt(vf value) {
#ifdef SIMD_X86
    return SIMD_X86(sqrt_ps)(value);
#else
    for (int lane = 0; lane < SIMD_LANES; lane++)
        value[lane] = __builtin_sqrtf(value[lane]);
    return value;
#endif
}

/* For values that fit an int32_t. */
SIMD_INLINE vf vf_floor(vf value) {
#if SIMD_LANES > 4
    return SIMD_X86(floor_ps)(value);
#else
    vf truncated = vf_from_int(vi_from_float(value));
    return truncated + vf_from_int(truncated > value);
#endif
}

SIMD_INLINE vf vf_gather(const float *base, vi index) {
#if SIMD_LANES == 16
    return _mm512_i32gather_ps((__m512i)index, base, 4);
#elif SIMD_LANES == 8
    return _mm256_i32gather_ps(base, (__m256i)index, 4);
#else
    return (vf){base[index[0]], base[index[1]], base[index[2]], base[index[3]]};
#endif
}

/* Each lane's sign, as a bit. */
SIMD_INLINE unsigned vi_bits(vi mask) {
#if SIMD_LANES == 16
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined(SIMD_X86)
    return (unsigned)SIMD_X86(movemask_ps)((vf)mask);
#else
    vi bits = (mask >> 31) & (vi){1, 2, 4, 8};
    return (unsigned)(bits[0] | bits[1] | bits[2] | bits[3]);
#endif
}

SIMD_INLINE bool vi_any(vi mask) {
    return vi_bits(mask) != 0;
}

SIMD_INLINE float vf_sum(vf value) {
#if SIMD_LANES == 16
    return _mm512_reduce_add_ps(value);
#else
    float sum = 0;
    for (int lane = 0; lane < SIMD_LANES; lane += 2)
        sum += value[lane] + value[lane + 1];
    return sum;
#endif
}

SIMD_INLINE float vf_largest(vf value) {
#if SIMD_LANES == 16
    return _mm512_reduce_max_ps(value);
#else
    float largest = value[0];
    for (int lane = 1; lane < SIMD_LANES; lane++)
        largest = value[lane] > largest ? value[lane] : largest;
    return largest;
#endif
}

/* e^x to a relative 5e-6, with x held to [-87, 87]. */
SIMD_INLINE vf vf_exp(vf x) {
    vf twos = vf_clamp(x, vf_set(-87.0f), vf_set(87.0f)) * 1.44269504f;
    vf whole = vf_floor(twos + 0.5f);
    vf rest = (twos - whole) * 0.69314718f;
    vf series = vf_fma(rest, vf_set(1.0f / 720), vf_set(1.0f / 120));
    series = vf_fma(series, rest, vf_set(1.0f / 24));
    series = vf_fma(series, rest, vf_set(1.0f / 6));
    series = vf_fma(series, rest, vf_set(0.5f));
    series = vf_fma(series, rest, vf_set(1.0f));
    series = vf_fma(series, rest, vf_set(1.0f));
    return series * (vf)((vi_from_float(whole) + 127) << 23);
}

#endif
