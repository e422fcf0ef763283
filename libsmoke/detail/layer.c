#include "libsmoke/detail/layer.h"

bool fine_layer_create(fine_layer *self, const int cells[3], int factor, bool has_wisps,
                       pool *workers) {
    *self = (fine_layer){.tier_count = has_wisps && factor > 2 ? WISP_TIERS : 1};
    bool made = coarse_smoke_create(&self->coarse, cells, workers) &&
                (!has_wisps || cell_grid_resize(&self->before, cells));
    for (int tier = 0; made && tier < self->tier_count; tier++)
        made =
            (!has_wisps || fine_grid_create(&self->tiers[tier].carried, cells, factor >> tier)) &&
            fine_grid_create(&self->tiers[tier].fitted, cells, factor >> tier);
    if (!made)
        fine_layer_release(self);
    return made;
}

void fine_layer_release(fine_layer *self) {
    for (int tier = 0; tier < WISP_TIERS; tier++) {
        fine_grid_release(&self->tiers[tier].carried);
        fine_grid_release(&self->tiers[tier].fitted);
    }
    cell_grid_release(&self->before);
    coarse_smoke_release(&self->coarse);
    *self = (fine_layer){0};
}

void fine_layer_clear(fine_layer *self) {
    for (int z = 0; z < self->coarse.blurred.size[2]; z++) {
        cell_grid_start_slice(&self->coarse.blurred, z, (row_span){0});
        cell_grid_extend_slice(&self->coarse.blurred, z);
    }
    for (int tier = 0; tier < self->tier_count; tier++) {
        fine_grid_clear(&self->tiers[tier].fitted);
        self->tiers[tier].fitted.voxels.unit = 0;
    }
}
