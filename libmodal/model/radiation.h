/* How a model's modes radiate: the motion of panels round it, and the pressure on them. */
#ifndef LIBMODAL_MODEL_RADIATION_H
#define LIBMODAL_MODEL_RADIATION_H

#include "common/io/archive.h"
#include "common/math/geometry.h"
#include "common/os/cpu.h"

/* A band's `panels` are these arrays. An area vector points into the air. */
enum {
    PANEL_X,
    PANEL_Y,
    PANEL_Z,
    PANEL_AREA_X,
    PANEL_AREA_Y,
    PANEL_AREA_Z,
    PANEL_WIDTH,
    PANEL_ARRAYS
};
/* Each mode's `sources` are these: the volume that each panel sweeps, and its pressure divided by
 * the air's density and the square of the angular frequency. */
enum { SOURCE_VOLUME, SOURCE_REAL, SOURCE_IMAGINARY, SOURCE_ARRAYS };

enum { RADIATION_MAX_BANDS = 3, RADIATION_MAX_PANELS = 1 << 14 };

/* Neighbouring modes that share panels. */
typedef struct radiation_band {
    size_t mode_count;
    size_t panel_count; /* a multiple of CPU_MAX_LANES, made up with panels that have no area */
    /* For waves shorter than the panels can follow. Each panel then shines like a lamp, and its
     * SOURCE_VOLUME is the root of the integral of its normal displacement squared. */
    bool is_estimate;
    float *panels, *sources;
} radiation_band;

typedef struct radiation {
    vec3 origin;       /* of the panels */
    size_t band_count; /* 0 for a model without sound */
    radiation_band bands[RADIATION_MAX_BANDS];
} radiation;

static inline float *band_sources(const radiation_band *self, size_t mode) {
    return self->sources + mode * SOURCE_ARRAYS * self->panel_count;
}

void radiation_release(radiation *self);

/* An optional chunk of the model's file. */
void radiation_put(archive_writer *to, const radiation *self);
void radiation_get(archive_reader *from, radiation *self, size_t mode_count);

#endif
