/* Enlarging a picture that was drawn small. */
#include "libsmoke/render/pixels.h"
#include "libsmoke/render/shade.h"

/* Adds pixels to sums of premultiplied channels, and of alpha. */
SIMD_INLINE void add_pixels(vf sums[4], vu pixels, vf weight) {
    vf channels[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        int place = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? i : 3 - i;
        channels[i] = vf_from_int((vi)(pixels >> (8 * place) & 255));
    }
    weight *= channels[3];
    for (int i = 0; i < 3; i++)
        sums[i] = vf_fma(channels[i], weight, sums[i]);
    sums[3] += weight;
}

static void enlarge_band(const canvas *to, const canvas *from, float scale, int band) {
    for (int y = band * BAND_ROWS; y < MIN((band + 1) * BAND_ROWS, to->height); y++) {
        float at_y = clampf(((float)y + 0.5f) * scale - 0.5f, 0, (float)(from->height - 1));
        for (int x = 0; x < to->width; x += SIMD_LANES) {
            vf at_x = (vf_ramp(x) + 0.5f) * scale - 0.5f, sums[4] = {0};
            stretch along = stretch_at(vf_clamp(at_x, vf_set(0), vf_set((float)(from->width - 1))));
            for (int corner = 0; corner < 4; corner++) {
                size_t row = (size_t)at_y + (size_t)(corner / 2);
                const float *pixels = (const void *)(from->rgba + row * from->stride);
                float down = at_y - (float)(int)at_y;
                add_pixels(sums, (vu)vf_pick(pixels + along.first + corner % 2, along.index),
                           (corner % 2 ? along.weight : 1 - along.weight) *
                               (corner / 2 ? down : 1 - down));
            }
            vf share = 1 / vf_max(sums[3], vf_set(1e-6f));
            vf channels[4] = {sums[0] * share, sums[1] * share, sums[2] * share, sums[3]};
            vu enlarged = pack_pixels(channels, vf_set(0.5f));
            memcpy(to->rgba + (size_t)y * to->stride + (size_t)x * 4, &enlarged,
                   (size_t)MIN(SIMD_LANES, to->width - x) * 4);
        }
    }
}

const enlarge_kernels SIMD_NAME(enlarge_kernels) = {enlarge_band};
