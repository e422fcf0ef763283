/* Boundary elements: patches of facets, each with one pressure. They keep the facets' exact shape,
 * so the sides of a thin wall never cross as those of a simplified mesh can. */
#ifndef LIBMODAL_SOUND_PANELS_H
#define LIBMODAL_SOUND_PANELS_H

#include "common/os/pool.h"
#include "libmodal/model/radiation.h"
#include "libmodal/sound/facets.h"

enum { PANELS_MAX_INNER = 48 };

/* An equation holds at a point on each panel, and then at some inside the solid. */
typedef struct panel_equations {
    const radiation_band *band;
    size_t count, inner_count;
    vec3 *points;
    /* A row per point, at zero frequency: what multiplies each panel's pressure, and its volume. */
    float *of_pressure, *of_volume;
} panel_equations;

/* Groups the facets and fills in the band's panels and volumes, for its modes from `first_mode` on.
 * Unless the band is an estimate, it also sets up the equations. Release those in any case. */
bool panels_make(radiation_band *band, panel_equations *equations, facet_set *facets, size_t wanted,
                 const uint32_t *corners, const shape_set *modes, size_t first_mode, pool *threads);
void panel_equations_release(panel_equations *self);

#endif
