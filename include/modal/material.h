/* What an object is made of. */
#ifndef MODAL_MATERIAL_H
#define MODAL_MATERIAL_H

#include <airbend/base.h>

AIRBEND_BEGIN_DECLS

/** Elastic and the same in every direction. A mode of w radians a second has the damping ratio
 *  (alpha / w + beta * w) / 2. */
typedef struct modal_material {
    double young;   /**< Young's modulus in pascals, from 1e3 to 2e12. */
    double poisson; /**< Poisson's ratio, from -0.9 to 0.499. */
    double density; /**< Kilograms per cubic metre, from 1 to 30,000. */
    double alpha;   /**< Damping in proportion to mass, per second, up to 10,000. */
    double beta;    /**< Damping in proportion to stiffness, in seconds, up to 1. */
} modal_material;

/** Looks up a name such as "steel", in any case. The error lists the names. */
AIRBEND_API airbend_status modal_material_find(const char *name, modal_material *material,
                                               airbend_error *error);
/** The names that modal_material_find knows, from index 0, and NULL past the last. */
AIRBEND_API const char *modal_material_name(size_t index);

AIRBEND_END_DECLS
#endif
