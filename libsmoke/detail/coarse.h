/* A caller's fields, checked, and our own copy of its density. */
#ifndef SMOKE_DETAIL_COARSE_H
#define SMOKE_DETAIL_COARSE_H

#include "libsmoke/detail/cells.h"
#include "libsmoke/detail/voxels.h"

#include <smoke/detail.h>

typedef struct domain_box {
    int cells[3];
    vec3 corner; /* the lowest, in metres */
    float cell_size;
} domain_box;

/* A field that was not given has NULL values. */
typedef struct flow_fields {
    smoke_field density, velocity[3], solid;
} flow_fields;

airbend_status domain_of_field(const smoke_field *density, domain_box *out, airbend_error *error);
/* Checks that the flow's fields lie on the domain's grid. */
airbend_status flow_fields_read(const smoke_flow *flow, const domain_box *domain, flow_fields *out,
                                airbend_error *error);

typedef struct coarse_smoke {
    cell_workers workers;
    const voxel_kernels *voxel_kernels;
    cell_grid density, blurred;
    voxel_span *runs; /* for each row, the cells that the fine smoke covers */
    slice_totals *slice_totals;
    slice_totals totals;
} coarse_smoke;

bool coarse_smoke_create(coarse_smoke *self, const int cells[3], pool *workers);
void coarse_smoke_release(coarse_smoke *self);
void coarse_smoke_import(coarse_smoke *self, const smoke_field *density);

/* The density of one level in a volume that holds this smoke. */
float coarse_smoke_unit(const coarse_smoke *self);
/* Runs a fit over the smoke's runs, and gives the target its unit. */
void coarse_smoke_fit(const coarse_smoke *self, fit_job job, volume *target);
/* Fills a volume by interpolation alone. */
void coarse_smoke_upsample(const coarse_smoke *self, volume *target);

#endif
