/* Our own copy of a flow's density, from which fine grids are filled. */
#ifndef LIBSMOKE_FIELD_COARSE_H
#define LIBSMOKE_FIELD_COARSE_H

#include "libsmoke/field/filters.h"
#include "libsmoke/field/fit.h"

typedef struct coarse_smoke {
    filter_workers workers;
    const fit_kernels *fit_kernels;
    cell_grid density, blurred;
    int blur_passes;
    row_span *runs; /* for each row, the cells that the fine smoke covers */
    slice_totals *slice_totals;
    slice_totals totals;
} coarse_smoke;

bool coarse_smoke_create(coarse_smoke *self, const int cells[3], pool *workers);
void coarse_smoke_release(coarse_smoke *self);
void coarse_smoke_import(coarse_smoke *self, const smoke_field *density);

/* Blurs the density, and finds the runs where that is above `faint`. Several passes need a spare.
 */
void coarse_smoke_blur(coarse_smoke *self, int passes, const cell_grid *spare, float faint);

/* The density of one level in a fine grid that holds this smoke. */
float coarse_smoke_unit(const coarse_smoke *self);
/* Runs a fit over the smoke's runs, and gives the target its unit. */
void coarse_smoke_fit(const coarse_smoke *self, fit_job job, fine_grid *target);
/* Fills a fine grid by interpolation alone. */
void coarse_smoke_upsample(coarse_smoke *self, fine_grid *target);

#endif
