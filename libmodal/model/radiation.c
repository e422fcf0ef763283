#include "libmodal/model/radiation.h"

#include <stdlib.h>

void radiation_release(radiation *self) {
    for (size_t i = 0; i < RADIATION_MAX_BANDS; i++) {
        free(self->bands[i].panels);
        free(self->bands[i].sources);
    }
}

void radiation_put(archive_writer *to, const radiation *self) {
    if (!self->band_count)
        return;
    archive_begin(to, "radi");
    archive_put_array(to, &self->origin, 3, sizeof(float));
    archive_put_u32(to, (uint32_t)self->band_count);
    for (const radiation_band *band = self->bands; band < self->bands + self->band_count; band++) {
        archive_put_u32(to, (uint32_t)band->mode_count);
        archive_put_u32(to, (uint32_t)band->panel_count);
        archive_put_u32(to, band->is_estimate);
        archive_put_array(to, band->panels, PANEL_ARRAYS * band->panel_count, sizeof(float));
        archive_put_array(to, band->sources, band->mode_count * SOURCE_ARRAYS * band->panel_count,
                          sizeof(float));
    }
    archive_end(to);
}

static float *get_finite(archive_reader *from, size_t count) {
    float *values = archive_get_array(from, count, sizeof *values);
    bool finite = true;
    for (size_t i = 0; values && i < count; i++)
        finite &= isfinite(values[i]) != 0;
    archive_require(from, finite);
    return values;
}

void radiation_get(archive_reader *from, radiation *self, size_t mode_count) {
    if (!archive_enter(from, "radi"))
        return;
    archive_get_into(from, &self->origin, 3, sizeof(float));
    size_t band_count = archive_get_u32(from);
    archive_require(from, vec3_is_finite(self->origin) && band_count <= RADIATION_MAX_BANDS);
    while (archive_require(from, true) && self->band_count < band_count) {
        radiation_band *band = self->bands + self->band_count++;
        band->mode_count = archive_get_u32(from);
        band->panel_count = archive_get_u32(from);
        band->is_estimate = archive_get_u32(from);
        if (!archive_require(from, band->mode_count > 0 && band->mode_count <= mode_count &&
                                       band->panel_count > 0 &&
                                       band->panel_count <= RADIATION_MAX_PANELS &&
                                       band->panel_count % CPU_MAX_LANES == 0))
            break;
        mode_count -= band->mode_count;
        band->panels = get_finite(from, PANEL_ARRAYS * band->panel_count);
        band->sources = get_finite(from, band->mode_count * SOURCE_ARRAYS * band->panel_count);
    }
    archive_require(from, mode_count == 0);
    archive_leave(from);
}
