/* The elastic forces in a large basis from a few weighted points (An, Kim and James 2008). */
#ifndef LIBMODAL_REDUCE_CUBATURE_H
#define LIBMODAL_REDUCE_CUBATURE_H

#include "libmodal/model/model.h"
#include "libmodal/reduce/basis.h"

airbend_status cubature_make(const fe_system *system, const bending_basis *basis,
                             const modal_material *material, elastic_forces *out,
                             progress_span progress, airbend_error *error);

#endif
