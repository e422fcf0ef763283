#include "libsmoke/render/plain.h"

static void release_field(plain_field *self) {
    coarse_smoke_release(&self->coarse);
    fine_grid_release(&self->fine);
}

/* A coarse field is doubled, because interpolating twice hides its cells. */
static bool load_field(plain_field *self, const smoke_field *from, const int cells[3],
                       pool *workers) {
    enum { COARSE_CELLS = 1 << 21 };
    if (memcmp(cells, self->fine.cells, sizeof self->fine.cells) != 0) {
        release_field(self);
        int factor = (double)cells[0] * cells[1] * cells[2] <= COARSE_CELLS ? 2 : 1;
        if (!coarse_smoke_create(&self->coarse, cells, workers) ||
            !fine_grid_create(&self->fine, cells, factor))
            return false;
    }
    coarse_smoke_import(&self->coarse, from);
    coarse_smoke_upsample(&self->coarse, &self->fine);
    return true;
}

static bool load_colors(plain_fields *self, const smoke_field amounts[3], const int cells[3]) {
    if (memcmp(cells, self->colors.grid.size, sizeof self->colors.grid.size) != 0) {
        coarse_colors_release(&self->colors);
        if (!coarse_colors_create(&self->colors, cells))
            return false;
    }
    coarse_colors_import(&self->colors, &self->smoke.coarse, amounts);
    return true;
}

bool plain_fields_load(plain_fields *self, const flow_fields *flow, const int cells[3],
                       pool *workers, medium_fields *out) {
    *out = (medium_fields){&self->smoke.fine, flow->flame.values ? &self->flame.fine : NULL,
                           flow->color[0].values ? &self->colors.grid : NULL};
    return load_field(&self->smoke, &flow->density, cells, workers) &&
           (!out->flame || load_field(&self->flame, &flow->flame, cells, workers)) &&
           (!out->colors || load_colors(self, flow->color, cells));
}

void plain_fields_release(plain_fields *self) {
    release_field(&self->smoke);
    release_field(&self->flame);
    coarse_colors_release(&self->colors);
}

bool centre_velocity(cell_grid *to, const smoke_field *faces, int axis, const domain_box *domain) {
    if (!cell_grid_resize(to, domain->grid))
        return false;
    const float scale = 0.5f / domain->cell_size, fastest = 1e15f;
    for (int z = 0; z < to->size[2]; z++) {
        cell_grid_start_slice(to, z, (row_span){0, faces->values ? to->size[1] : 0});
        for (int y = 0; y < to->live[z].end; y++) {
            const float *low = field_row(faces, y, z);
            const float *high = field_row(faces, y + (axis == 1), z + (axis == 2)) + (axis == 0);
            for (int x = 0; x < to->size[0]; x++) {
                float speed = (low[x] + high[x]) * scale;
                cell_grid_row(to, y, z)[x] = fabsf(speed) < fastest ? speed : 0;
            }
        }
        cell_grid_extend_slice(to, z);
    }
    return true;
}
