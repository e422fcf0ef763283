/* One quantity that a detail makes finer: the flow's own cells, and the voxels fitted to them. */
#ifndef LIBSMOKE_DETAIL_LAYER_H
#define LIBSMOKE_DETAIL_LAYER_H

#include "libsmoke/field/coarse.h"

enum { SMOKE_LAYER, FLAME_LAYER, LAYER_COUNT };

/* The full resolution, and half of it for when time is short. */
enum { WISP_TIERS = 2 };

typedef struct wisp_tier {
    fine_grid carried, fitted; /* without wisps, only the second */
} wisp_tier;

typedef struct fine_layer {
    coarse_smoke coarse;
    cell_grid before; /* with wisps: the last flow's, blurred */
    wisp_tier tiers[WISP_TIERS];
    int tier_count; /* 0 until it is made */
} fine_layer;

/* The cells that the layers cover. */
typedef struct smoky_cells {
    const row_span *smoke, *flame; /* their runs, which are the same where there is no flame */
    int height;
} smoky_cells;

static inline row_span smoky_run(const smoky_cells *self, int y, int z) {
    ptrdiff_t row = (ptrdiff_t)z * self->height + y;
    return span_union(self->smoke[row], self->flame[row]);
}

bool fine_layer_create(fine_layer *self, const int cells[3], int factor, bool has_wisps,
                       pool *workers);
void fine_layer_release(fine_layer *self);
/* Empties what it has kept of earlier flows. */
void fine_layer_clear(fine_layer *self);

#endif
