/* All that the rest of the library knows of a smoke_detail. */
#ifndef LIBSMOKE_DETAIL_RESULT_H
#define LIBSMOKE_DETAIL_RESULT_H

#include "libsmoke/field/colors.h"

#include <smoke/detail.h>

/* The quality below which wisps are carried at half their resolution. */
#define HALF_RESOLUTION_BELOW 0.5f

/* Makes the flame's layer and the colours, if they are wanted and not there yet. */
airbend_status detail_expect(smoke_detail *self, bool flame, bool colors, airbend_error *error);

/* Takes the solver's `clearing`. Smoke that is far thinner is about to go, and the blur round it
 * would take a third of a frame's time, so with fire it gets no wisps. */
void detail_set_clearing(smoke_detail *self, float clearing);
/* From now on, copies have the wisps as pictures show them, and not balanced to the flow's mass and
 * centre. */
void detail_copy_as_drawn(smoke_detail *self);

const domain_box *detail_domain(const smoke_detail *self);
/* The finest smoke that is stored. */
const fine_grid *detail_fine_density(const smoke_detail *self);
/* The flame, at the same resolution, and the smoke's colour. NULL if the last flow had none. */
const fine_grid *detail_fine_flame(const smoke_detail *self);
const color_grid *detail_colors(const smoke_detail *self);

#endif
