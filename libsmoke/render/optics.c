#include "libsmoke/render/optics.h"

#define FORWARD_SHARE 0.7f
#define BACKWARD_BIAS (-0.4f) /* of the forward lobe's */

static phase_lobe lobe_of(float share, float bias) {
    return (phase_lobe){share * (1 - bias * bias), 1 + bias * bias, -2 * bias};
}

phase_function phase_function_of(float forward) {
    return (phase_function){
        {lobe_of(FORWARD_SHARE, forward), lobe_of(1 - FORWARD_SHARE, forward * BACKWARD_BIAS)}};
}

float phase_at(const phase_function *self, float cosine) {
    float sum = 0;
    for (const phase_lobe *lobe = self->lobes; lobe < self->lobes + LOBE_COUNT; lobe++) {
        float base = lobe->offset + lobe->slope * cosine;
        sum += lobe->scale / (base * sqrtf(base));
    }
    return sum;
}

void phase_octaves(float forward, phase_function octaves[OCTAVE_COUNT]) {
    float sideways = 0;
    for (int i = 0; i < OCTAVE_COUNT; i++) {
        octaves[i] = phase_function_of(forward / (float)(1 << i));
        sideways += OCTAVE_SHARES[i] * phase_at(&octaves[i], 0);
    }
    for (int i = 0; i < OCTAVE_COUNT; i++)
        for (int lobe = 0; lobe < LOBE_COUNT; lobe++)
            octaves[i].lobes[lobe].scale *= OCTAVE_SHARES[i] / sideways;
}

/* Krystek's (1985) rational fit to the Planckian locus, which is in CIE 1960 u and v. */
void blackbody_chromaticity(float kelvin, float *x, float *y) {
    float t = clampf(kelvin, 1000, 15000);
    float u = (0.860117757f + t * (1.54118254e-4f + t * 1.28641212e-7f)) /
              (1 + t * (8.42420235e-4f + t * 7.08145163e-7f));
    float v = (0.317398726f + t * (4.22806245e-5f + t * 4.20481691e-8f)) /
              (1 + t * (-2.89741816e-5f + t * 1.61456053e-7f));
    float divisor = 2 * u - 8 * v + 4;
    *x = 3 * u / divisor;
    *y = 2 * v / divisor;
}

vec3 blackbody_hue(float kelvin) {
    vec3 xyz;
    blackbody_chromaticity(kelvin, &xyz.x, &xyz.y);
    xyz.z = 1 - xyz.x - xyz.y;
    vec3 rgb = {vec3_dot(xyz, (vec3){3.2406f, -1.5372f, -0.4986f}),
                vec3_dot(xyz, (vec3){-0.9689f, 1.8758f, 0.0415f}),
                vec3_dot(xyz, (vec3){0.0557f, -0.204f, 1.057f})};
    /* Below about 1900 K, blue is negative. */
    return vec3_scale(vec3_highest(rgb, vec3_all(0)), 1 / MAX(rgb.x, MAX(rgb.y, rgb.z)));
}

vec3 flame_hue(float flame, float scale) {
    return blackbody_hue(flame_kelvin(MIN(flame, 1)) * scale * FLAME_WHITE_BALANCE);
}
