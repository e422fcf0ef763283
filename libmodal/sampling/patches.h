/* Groups small pieces of a surface into compact patches of about equal area, each facing one way.
 * It needs no connectivity, and tends to cut both sides of a thin wall alike. */
#ifndef LIBMODAL_SAMPLING_PATCHES_H
#define LIBMODAL_SAMPLING_PATCHES_H

#include "common/math/geometry.h"

typedef struct patch_piece {
    vec3 centre, normal;
    float area;     /* above 0 */
    uint32_t index; /* the caller's */
} patch_piece;

/* Reorders the pieces so that patch i runs from starts[i] to starts[i + 1], and returns how many
 * patches there are: from 1 to `wanted`. */
size_t patches_group(patch_piece *pieces, size_t count, size_t wanted, uint32_t *starts);

/* The mean of their centres by area, and the piece that best stands for them all. */
vec3 patch_centre(const patch_piece *pieces, size_t count);
const patch_piece *patch_middle(const patch_piece *pieces, size_t count);

#endif
