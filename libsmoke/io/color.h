/* Files hold a colour divided by the density, with its red, green and blue side by side. */
#ifndef LIBSMOKE_IO_COLOR_H
#define LIBSMOKE_IO_COLOR_H

#include "libsmoke/io/volume.h"

static inline bool volume_has_color(const smoke_volume *self) {
    return self->fields[SMOKE_FIELD_RED].count && self->fields[SMOKE_FIELD_GREEN].count &&
           self->fields[SMOKE_FIELD_BLUE].count;
}

/* Advection limits each channel by itself, so their ratio may stray. Clean air is black. */
static inline float color_in_cell(const smoke_volume *self, size_t cell, int part) {
    float density = self->fields[SMOKE_FIELD_DENSITY].values[cell];
    return density > 0 ? clampf(self->fields[SMOKE_FIELD_RED + part].values[cell] / density, 0, 1)
                       : 0;
}

#endif
