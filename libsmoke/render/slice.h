/* The debug views: one plane of the domain, face on, with each sample as a flat square. */
#ifndef SMOKE_RENDER_SLICE_H
#define SMOKE_RENDER_SLICE_H

#include "libsmoke/render/shade.h"

/* smoke is NULL to show the flow's own density. */
void slice_draw(const canvas *picture, const smoke_view *view, const domain_box *domain,
                const volume *smoke, const flow_fields *flow, pool *workers);

#endif
