/* Wisps follow the solver's smoke only loosely. A gain that varies linearly across the domain
 * gives them its mass and its centre. */
#ifndef SMOKE_DETAIL_BALANCE_H
#define SMOKE_DETAIL_BALANCE_H

#include "common/geometry.h"
#include "libsmoke/detail/volume.h"

/* Voxel p's density is its level * (scale + tilt . p). */
typedef struct balance {
    float scale;
    vec3 tilt;
} balance;

balance balance_find(const volume *fine, const cell_grid *coarse);

#endif
