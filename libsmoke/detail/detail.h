/* What lies behind a smoke_detail. */
#ifndef LIBSMOKE_DETAIL_DETAIL_H
#define LIBSMOKE_DETAIL_DETAIL_H

#include "libsmoke/detail/result.h"
#include "libsmoke/detail/upsample.h"
#include "libsmoke/detail/wisps.h"

struct smoke_detail {
    smoke_detail_options options;
    domain_box domain;
    pool *pool;
    int factor; /* of the finest grids */
    fine_layer layers[LAYER_COUNT];
    coarse_colors colors;
    bool has_flame, has_colors; /* the last flow had; their memory stays */
    color_grid stirred_colors;  /* with wisps */
    bool are_colors_stirred;    /* that grid is up to date */
    bool has_wisps;
    bool is_copied_as_drawn;
    float haze; /* as in wisp_step */
    wisps wisps;
    float quality;
    const upsample_kernels *upsample_kernels;
};

static inline const fine_grid *detail_layer(const smoke_detail *self, int layer) {
    return &self->layers[layer].tiers[self->wisps.current].fitted;
}

#endif
