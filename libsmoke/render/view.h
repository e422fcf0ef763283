/* A smoke_view, checked and turned into a camera and linear colours. The renderer measures
 * everything in cells from the domain's lowest corner, so the domain's size changes nothing. */
#ifndef LIBSMOKE_RENDER_VIEW_H
#define LIBSMOKE_RENDER_VIEW_H

#include "libsmoke/field/flow.h"
#include "libsmoke/render/camera.h"

typedef struct palette {
    vec3 light, ambient;
    vec3 smoke, background, floor;
} palette;

/* given may be NULL. */
airbend_status view_read(const smoke_view *given, smoke_view *out, airbend_error *error);
vec3 linear_color(vec3 srgb);
palette view_palette(const smoke_view *view);

#endif
