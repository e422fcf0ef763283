#include "cli/support/palette.h"

#include <string.h>

typedef struct color_group {
    uint32_t *samples;
    size_t count;
    double mean[3];
    double spread; /* summed squared error along the widest channel */
    int widest;
} color_group;

static int channel_of(uint32_t color, int channel) {
    return (int)(color >> (16 - 8 * channel) & 0xFF);
}

static color_group measure(uint32_t *samples, size_t count) {
    color_group group = {samples, count};
    for (int channel = 0; channel < 3 && count > 0; channel++) {
        int64_t sum = 0, squares = 0;
        for (size_t i = 0; i < count; i++) {
            int value = channel_of(samples[i], channel);
            sum += value;
            squares += value * value;
        }
        group.mean[channel] = (double)sum / (double)count;
        double spread = (double)squares - (double)sum * group.mean[channel];
        if (spread > group.spread) {
            group.spread = spread;
            group.widest = channel;
        }
    }
    return group;
}

/* Cuts a group at its mean, and returns the upper part. */
static color_group split(color_group *group) {
    color_group whole = *group;
    size_t lower = 0;
    for (size_t i = 0; i < whole.count; i++) {
        uint32_t color = whole.samples[i];
        if (channel_of(color, whole.widest) <= whole.mean[whole.widest]) {
            whole.samples[i] = whole.samples[lower];
            whole.samples[lower++] = color;
        }
    }
    *group = measure(whole.samples, lower);
    return measure(whole.samples + lower, whole.count - lower);
}

void palette_fit(palette *self, uint32_t *samples, size_t count) {
    color_group groups[PALETTE_MOST_COLORS] = {measure(samples, count)};
    for (self->count = 1; self->count < PALETTE_MOST_COLORS; self->count++) {
        color_group *worst = groups;
        for (int i = 1; i < self->count; i++)
            worst = groups[i].spread > worst->spread ? &groups[i] : worst;
        if (worst->spread < 0.25)
            break;
        groups[self->count] = split(worst);
    }
    for (int i = 0; i < self->count; i++)
        for (int channel = 0; channel < 3; channel++)
            self->channels[channel][i] = (uint8_t)(groups[i].mean[channel] + 0.5);
    memset(self->cache, 0, sizeof self->cache);
}

uint8_t palette_nearest(palette *self, uint32_t color) {
    uint32_t *entry = &self->cache[color * 0x9E3779B1u >> (32 - PALETTE_CACHE_BITS)];
    if (*entry >> 8 != color || !(*entry & 0xFF)) {
        int best = INT32_MAX; /* a squared distance, above its index */
        for (int i = 0; i < self->count; i++) {
            int red = channel_of(color, 0) - self->channels[0][i];
            int green = channel_of(color, 1) - self->channels[1][i];
            int blue = channel_of(color, 2) - self->channels[2][i];
            int score = (red * red + green * green + blue * blue) << 8 | i;
            best = score < best ? score : best;
        }
        *entry = color << 8 | (uint32_t)((best & 0xFF) + 1);
    }
    return (uint8_t)((*entry & 0xFF) - 1);
}
