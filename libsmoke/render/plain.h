/* A flow that comes without a detail, made ready to draw. */
#ifndef LIBSMOKE_RENDER_PLAIN_H
#define LIBSMOKE_RENDER_PLAIN_H

#include "libsmoke/render/medium.h"

typedef struct plain_field {
    coarse_smoke coarse;
    fine_grid fine;
} plain_field;

typedef struct plain_fields {
    plain_field smoke, flame;
    coarse_colors colors;
} plain_fields;

/* `out` points into `self`. */
bool plain_fields_load(plain_fields *self, const flow_fields *flow, const int cells[3],
                       pool *workers, medium_fields *out);
void plain_fields_release(plain_fields *self);

/* Brings one component of the velocity to the cells' centres, in cells a second. */
bool centre_velocity(cell_grid *to, const smoke_field *faces, int axis, const domain_box *domain);

#endif
