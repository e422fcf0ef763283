/* Makes a source emit in shifting patches, so that its shape doesn't show. */
#ifndef LIBSMOKE_SOLVER_SOURCE_NOISE_H
#define LIBSMOKE_SOLVER_SOURCE_NOISE_H

#include "libsmoke/solver/source_cover.h"

typedef struct noise_moment {
    uint32_t seed;
    float seconds; /* that the sweep takes */
    double time;
} noise_moment;

/* Deals out anew the dose that sweep_draw has left, and keeps its sum and centre. Returns the new
 * totals. */
dose_totals sweep_roughen(const source_sweep *self, air *fluid, const form_list *forms,
                          const smoke_source *source, noise_moment moment, dose_totals dose);

#endif
