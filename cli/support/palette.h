/* Choosing a few colours to stand for many. Colours are 0xRRGGBB. */
#ifndef CLI_PALETTE_H
#define CLI_PALETTE_H

#include <stddef.h>
#include <stdint.h>

enum { PALETTE_MOST_COLORS = 255, PALETTE_CACHE_BITS = 15 };

typedef struct palette {
    int count;
    uint8_t channels[3][PALETTE_MOST_COLORS];
    uint32_t cache[1 << PALETTE_CACHE_BITS]; /* a colour, above its index plus one */
} palette;

/* Reorders the samples. */
void palette_fit(palette *self, uint32_t *samples, size_t count);
uint8_t palette_nearest(palette *self, uint32_t color);

#endif
