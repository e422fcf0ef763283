/* Checking materials. */
#ifndef LIBMODAL_MODEL_MATERIAL_H
#define LIBMODAL_MODEL_MATERIAL_H

#include <modal/material.h>

/* Refuses what no solid is like, and names the likely slip of units. */
airbend_status material_check(const modal_material *material, airbend_error *error);

#endif
