/* What is inside a volume. */
#ifndef LIBSMOKE_IO_VOLUME_H
#define LIBSMOKE_IO_VOLUME_H

#include "libsmoke/field/bricks.h"

#include <smoke/volume.h>

enum { NPZ_NAME_SIZE = 64 };

struct smoke_volume {
    smoke_volume_info info;
    packed_field fields[FIELD_COUNT];
    /* When info.upsample is above 1. The colours have the bricks of the density, or none. */
    brick_set fine, fine_flame, fine_colors[3];
};

/* As smoke_volume_capture. See solver_view_field for `is_near_only`. */
airbend_status volume_capture(smoke_volume *volume, const smoke_solver *solver,
                              smoke_detail *detail, bool is_near_only, airbend_error *error);
/* Forgets the content and keeps the memory. */
void volume_empty(smoke_volume *self);
airbend_status volume_require_content(const smoke_volume *self, airbend_error *error);
smoke_field volume_view(const smoke_volume *self, smoke_field_id id);

/* The double that was meant by a float such as 0.025f. */
double as_typed(float value);

#endif
