/* Packets of rays in the smoke and its light, for *.simd.c files. */
#ifndef LIBSMOKE_RENDER_MEDIUM_RAYS_H
#define LIBSMOKE_RENDER_MEDIUM_RAYS_H

#include "libsmoke/field/edge_fade.h"
#include "libsmoke/render/light.h"
#include "libsmoke/render/optics.h"
#include "libsmoke/render/rays.h"

/* As edge_presence. */
SIMD_INLINE vf fade_presence(const medium *self, vf3 point) {
    if (self->fade_width == 0)
        return vf_set(1);
    vf3 rest = vf3_sub(vf3_set(self->extent), point);
    vf3 inset = vf3_scale((vf3){vf_min(point.x, rest.x), rest.y / 2, vf_min(point.z, rest.z)},
                          vf_set(1 / self->fade_width));
    vf x = vf_fma(point.x, vf_set(2 / self->extent.x), vf_set(-1));
    vf z = vf_fma(point.z, vf_set(2 / self->extent.z), vf_set(-1));
    vf below = vf_saturate(vf_fma(vf_fma(x, x, z * z), vf_set(-EDGE_FADE_DOME), inset.y));
    return vf_saturate(inset.x) * (below * below * (3 - 2 * below)) * vf_saturate(inset.z);
}

/* As edge_share, for smoke of this level. */
SIMD_INLINE vf fade_share(const medium *self, vf presence, vf level) {
    vf absence = 1 - presence;
    float thinning = EDGE_FADE_THINNING * self->fade_width * self->extinction;
    return presence * presence / vf_fma(level * thinning, absence * absence, vf_set(1));
}

/* Where a point is in any haze of the medium. */
SIMD_INLINE vi haze_index(const medium *self, vf3 point) {
    return locate_cells(&self->smoke_haze.levels, point).index;
}

typedef struct flame_light {
    vf visibility, brightness;
} flame_light;

/* As flame_visibility and flame_brightness. */
SIMD_INLINE flame_light light_of_flame(vf flame) {
    vf kelvin = vf_lerp(vf_set(flame_kelvin(0)), vf_set(flame_kelvin(1)), vf_min(flame, vf_set(1)));
    vf rise =
        vf_saturate((kelvin - FLAME_DARK_KELVIN) * (1 / (FLAME_SEEN_KELVIN - FLAME_DARK_KELVIN)));
    vf visibility = rise * rise * (3 - 2 * rise);
    vf squared = kelvin * kelvin * (1 / (FLAME_REFERENCE_KELVIN * FLAME_REFERENCE_KELVIN));
    return (flame_light){visibility, visibility * squared * squared};
}

SIMD_INLINE lookup locate_light(const lighting *self, vf3 point) {
    return locate_voxels(&self->samples,
                         vf3_along(vf3_set(self->shift), point, vf_set(self->per_cell)));
}

/* Between eight bytes: in each of four words, the ones that start at two bits. */
SIMD_INLINE vf between_bytes(const vu words[4], int low_bit, int high_bit, vf3 weight) {
    vf rows[4];
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; corner++)
        rows[corner] = vf_lerp(vf_from_int((vi)(words[corner] >> low_bit & 255)),
                               vf_from_int((vi)(words[corner] >> high_bit & 255)), weight.x);
    return vf_lerp(vf_lerp(rows[0], rows[1], weight.y), vf_lerp(rows[2], rows[3], weight.y),
                   weight.z) *
           (1.0f / 255);
}

/* From the share of the deepest octave that arrives. */
SIMD_INLINE vf sum_octaves(vf deepest, vf first, vf second, vf third) {
    return deepest * vf_fma(deepest, vf_fma(deepest * deepest, first, second), third);
}

#endif
