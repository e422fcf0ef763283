/* Loads from a stress that is known only at a piece's samples. Summing over the samples would be
 * like pushing at so many points, and leave strain between them: 1% of a slender object's stretch
 * is enough to lock it. So a polynomial is fitted to the stress, and integrated exactly. */
#ifndef LIBMODAL_REDUCE_PROJECTION_H
#define LIBMODAL_REDUCE_PROJECTION_H

#include "libmodal/cells/element.h"

enum { PROJECTION_SCRATCH = 1 << 14 };

/* Writes three rows for each sample: what each function's slope along an axis takes from the stress
 * there, per unit of the sample's volume. */
void projection_find(const element_family *family, const gauss_rules *rules, const piece *of,
                     const piece_sample *samples, matrix slopes, double *scratch);

#endif
