/* Noise at a vector of cells along X, for *.simd.c files. */
#ifndef LIBSMOKE_SOLVER_FORCES_NOISE_VECTORS_H
#define LIBSMOKE_SOLVER_FORCES_NOISE_VECTORS_H

#include "libsmoke/field/lanes.h"
#include "libsmoke/solver/forces/noise.h"

/* Parabolas, with the mean square of a sine. */
SIMD_INLINE vf noise_wave_at(const noise_wave *wave, vf x, int y, int z) {
    vf phase = vf_fma(
        x, vf_set(wave->cycles[AXIS_X]),
        vf_set(wave->cycles[AXIS_Y] * (float)y + wave->cycles[AXIS_Z] * (float)z + wave->phase));
    phase = phase - vf_floor(phase) - 0.5f;
    return phase * vf_fma(vf_abs(phase), vf_set(-15.492f), vf_set(7.746f));
}

SIMD_INLINE vf noise_at(const noise *self, int x, int y, int z) {
    vf places = vf_ramp(x), sum = {0};
    for (const noise_wave *wave = self->waves; wave < self->waves + NOISE_WAVES; wave++)
        sum = vf_fma(noise_wave_at(wave, places, y, z), vf_set(wave->height), sum);
    return sum;
}

/* Adds `strength` times its push. */
SIMD_INLINE void noise_add_push(const noise *self, int x, int y, int z, vf strength,
                                vf change[AXIS_COUNT]) {
    vf places = vf_ramp(x);
    for (const noise_wave *wave = self->waves; wave < self->waves + NOISE_WAVES; wave++) {
        vf height = noise_wave_at(wave, places, y, z) * strength;
        UNROLLED
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            change[axis] = vf_fma(height, vf_set(wave->push[axis]), change[axis]);
    }
}

#endif
