/* The vector loops of radiation and synthesis. A complex vector is `count` real parts and then as
 * many imaginary ones, and every count is a multiple of CPU_MAX_LANES. */
#ifndef LIBMODAL_SOUND_KERNELS_H
#define LIBMODAL_SOUND_KERNELS_H

#include "libmodal/model/radiation.h"

typedef struct phasor {
    double real, imaginary;
} phasor;

/* Each mode is a state that a factor turns and shrinks at every sample. It adds the dot product of
 * that state and a gain, which changes by a step. All four are complex vectors. */
typedef struct oscillator_bank {
    size_t count; /* a multiple of BANK_GROUP */
    float *states, *gains;
    const float *factors, *steps;
} oscillator_bank;

enum { BANK_GROUP = 2 * CPU_MAX_LANES, BANK_MAX_SAMPLES = 64 };

typedef struct sound_kernels {
    /* Adds the waves' part to one equation at zero frequency. Writes its row, and returns its
     * right-hand side. */
    phasor (*fill_row)(const radiation_band *band, const float *volumes, vec3 point,
                       float wavenumber, const float *of_pressure, const float *of_volume,
                       float *row);
    /* The pressure at a point, in the sources' units, less the delay from the origin. */
    phasor (*pressure)(const radiation_band *band, const float *sources, vec3 point,
                       float wavenumber);
    /* With a sign of -1, these take the conjugate of `a`. */
    phasor (*dot)(const float *a, float sign, const float *b, size_t count);
    void (*add_scaled)(float *sum, const float *a, float sign, phasor factor, size_t count);
    void (*ring)(const oscillator_bank *bank, float *samples, size_t count);
} sound_kernels;

CPU_DECLARE(sound_kernels, sound_kernels);

#endif
