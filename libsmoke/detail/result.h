/* All that the renderer knows of a smoke_detail. */
#ifndef LIBSMOKE_DETAIL_RESULT_H
#define LIBSMOKE_DETAIL_RESULT_H

#include "libsmoke/field/colors.h"

#include <smoke/detail.h>

const domain_box *detail_domain(const smoke_detail *self);
/* The finest smoke that is stored. */
const fine_grid *detail_fine_density(const smoke_detail *self);
/* The flame, at the same resolution, and the smoke's colour. NULL if the last flow had none. */
const fine_grid *detail_fine_flame(const smoke_detail *self);
const color_grid *detail_colors(const smoke_detail *self);

#endif
