/* The elastic forces in a small basis as exact polynomials. */
#ifndef LIBMODAL_REDUCE_TABLE_H
#define LIBMODAL_REDUCE_TABLE_H

#include "libmodal/model/model.h"
#include "libmodal/reduce/basis.h"

/* False if memory runs out. */
bool table_make(const fe_system *system, const bending_basis *basis, const modal_material *material,
                elastic_forces *out);

#endif
