/* How smoke scatters light and how flames give it. */
#ifndef LIBSMOKE_RENDER_OPTICS_H
#define LIBSMOKE_RENDER_OPTICS_H

#include "common/math/vectors.h"
#include "libsmoke/field/flame.h"

/* ---- Scattering ---- */

/* Light that has scattered before reaches deeper, as if the smoke were thinner, and has less of a
 * direction (Wrenninge, Kulla and Lundqvist 2013). Each octave halves the optical depth and the
 * forward bias of the one before. */
enum { OCTAVE_COUNT = 3, LOBE_COUNT = 2 };
static const float OCTAVE_SHARES[OCTAVE_COUNT] = {0.62f, 0.22f, 0.16f};

/* A Henyey-Greenstein lobe: scale / (offset + slope * cosine)^1.5, where the cosine is that of the
 * angle through which the light turns. */
typedef struct phase_lobe {
    float scale, offset, slope;
} phase_lobe;

typedef struct phase_function {
    phase_lobe lobes[LOBE_COUNT];
} phase_function;

/* A forward lobe of this mean cosine and a weaker backward one. Its mean over the sphere is 1. */
phase_function phase_function_of(float forward);
float phase_at(const phase_function *self, float cosine);
/* They add up to 1 at a right angle, so that smoke in a side light is as bright as the light. */
void phase_octaves(float forward, phase_function octaves[OCTAVE_COUNT]);

/* ---- Flames ---- */

/* Of a flame of 1500 K, over the domain's optical unit. */
#define FLAME_EMISSION 26.0f
#define FLAME_EXTINCTION 3.0f
#define FLAME_REFERENCE_KELVIN 1500.0f
/* A flame comes into sight between these. */
#define FLAME_DARK_KELVIN 800.0f
#define FLAME_SEEN_KELVIN 1050.0f
/* An eye or a camera by a fire adapts to it, and sees the hue of a hotter one. */
#define FLAME_WHITE_BALANCE 1.22f
/* Smoke scatters less as its flame nears this. */
#define SOOTY_FLAME 0.06f
/* Soot in a flame glows too, by this share of what flame that absorbed as much would. */
#define SOOT_GLOW 0.25f

static inline float flame_visibility(float flame) {
    float rise =
        (flame_kelvin(flame) - FLAME_DARK_KELVIN) / (FLAME_SEEN_KELVIN - FLAME_DARK_KELVIN);
    return smoothstep(rise);
}

/* True luminance is too steep for a picture, so this goes as the whole radiated power does. */
static inline float flame_brightness(float flame) {
    float ratio = flame_kelvin(MIN(flame, 1)) / FLAME_REFERENCE_KELVIN;
    return flame_visibility(flame) * (ratio * ratio) * (ratio * ratio);
}

/* CIE 1931 x and y, from 1000 to 15000 K. */
void blackbody_chromaticity(float kelvin, float *x, float *y);
/* Linear sRGB whose largest channel is 1. */
vec3 blackbody_hue(float kelvin);
/* The same for a flame, whose temperature is scaled. */
vec3 flame_hue(float flame, float scale);

#endif
