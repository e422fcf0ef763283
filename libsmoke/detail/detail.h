/* What lies behind a smoke_detail. */
#ifndef SMOKE_DETAIL_PRIVATE_H
#define SMOKE_DETAIL_PRIVATE_H

#include "libsmoke/detail/upsample.h"
#include "libsmoke/detail/wisps.h"

struct smoke_detail {
    smoke_detail_options options;
    domain_box domain;
    pool *pool;
    coarse_smoke coarse;
    bool has_wisps;
    wisps wisps;
    volume smooth; /* without wisps, what the renderer draws */
    float quality;
    const upsample_kernels *upsample_kernels;
};

/* The finest smoke that is stored. */
static inline const volume *detail_volume(const smoke_detail *self) {
    return self->has_wisps ? &self->wisps.tiers[self->wisps.current].fitted : &self->smooth;
}

#endif
