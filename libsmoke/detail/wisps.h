/* Fine smoke with a life of its own. Each step carries it along the coarse flow and the eddies,
 * and then fits it to the solver's smoke at the scale of a few cells. The fit is how sources,
 * fading and open sides reach it; what is finer than that is left to the flow. */
#ifndef LIBSMOKE_DETAIL_WISPS_H
#define LIBSMOKE_DETAIL_WISPS_H

#include "libsmoke/detail/carry.h"
#include "libsmoke/detail/guide.h"
#include "libsmoke/field/flow.h"

typedef struct wisps {
    const guide_kernels *guide_kernels;
    const carry_kernels *carry_kernels;
    int current; /* the tier that holds the smoke */
    eddy_set eddies;
    cell_grid motion[3], offsets[3], ceiling;
    row_span *smoky_rows; /* along Y, for each slice */
    float *scratch;       /* for each worker */
    size_t scratch_count;
} wisps;

typedef struct wisp_step {
    const flow_fields *flow;
    fine_layer *layers; /* which have imported the flow's fields */
    int layer_count;
    float haze; /* a density that is left out even if all of the smoke is thin */
    float seconds, cell_size;
    float strength, sharpness;
    int tier;
} wisp_step;

bool wisps_create(wisps *self, const fine_layer *smoke, uint64_t seed, size_t workers);
void wisps_release(wisps *self);

/* Blurs a layer that has imported a new flow, and keeps the last. wisps_advance does this. */
void wisps_blur(const wisps *self, fine_layer *layer, float faint);
void wisps_advance(wisps *self, const wisp_step *step);

/* A grid for wisps_stir_colors, with a sample at each of the finest tier's nodes. */
bool wisps_create_colors(const fine_layer *smoke, color_grid *out);
/* Looks the colours up through the eddies of the last step, wherever the finest tier has smoke. */
void wisps_stir_colors(const wisps *self, const fine_layer *smoke, float seconds,
                       const color_grid *from, const color_grid *to);

#endif
