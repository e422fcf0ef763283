/* Colours are typed in sRGB, and mixed and lit in linear RGB. */
#ifndef LIBSMOKE_FIELD_SRGB_H
#define LIBSMOKE_FIELD_SRGB_H

#include <math.h>

static inline float srgb_to_linear(float value) {
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

#endif
