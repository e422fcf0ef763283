/* Turning linear light into sRGB bytes, for *.simd.c files. */
#ifndef LIBSMOKE_RENDER_PIXELS_H
#define LIBSMOKE_RENDER_PIXELS_H

#include "common/memory.h"
#include "libsmoke/render/rays.h"

/* The sRGB curve, to a tenth of a step, by a polynomial in the square root. */
SIMD_INLINE vf to_srgb(vf linear) {
    static const float terms[] = {-0.58427069f, 2.24849906f, -3.55274765f, 3.03261645f,
                                  -1.64561153f, 1.54233637f, -0.04086402f};
    linear = vf_saturate(linear);
    vf root = vf_sqrt(linear), curve = vf_set(terms[0]);
#pragma GCC unroll 6
    for (size_t i = 1; i < COUNT_OF(terms); i++)
        curve = vf_fma(curve, root, vf_set(terms[i]));
    return vf_select(linear < 0.0031308f, linear * 12.92f, curve);
}

/* Takes channels from 0 to 255, and a threshold below 1 to round them by. */
SIMD_INLINE vu pack_pixels(const vf channels[4], vf rounding) {
    vu pixels = {0};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        int place = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? i : 3 - i;
        pixels |= (vu)vi_from_float(vf_min(channels[i] + rounding, vf_set(255))) << (8 * place);
    }
    return pixels;
}

/* Interleaved gradient noise: from 0 to 1, and unlike its neighbours. */
SIMD_INLINE vf pixel_noise(vf x, vf y) {
    vf phase = x * 0.06711056f + y * 0.00583715f;
    phase = (phase - vf_floor(phase)) * 52.9829189f;
    return phase - vf_floor(phase);
}

/* From 0 to 255, with straight alpha. */
typedef struct pixel_levels {
    vf channels[4];
} pixel_levels;

SIMD_INLINE pixel_levels to_levels(vf3 straight, vf alpha) {
    return (pixel_levels){{to_srgb(straight.x) * 255, to_srgb(straight.y) * 255,
                           to_srgb(straight.z) * 255, alpha * 255}};
}

/* Dithering stops short of a whole step, so that a flat colour stays flat. */
SIMD_INLINE vu dither(const pixel_levels *levels, vf x, vf y) {
    return pack_pixels(levels->channels, pixel_noise(x, y) * 0.76f + 0.12f);
}

#endif
