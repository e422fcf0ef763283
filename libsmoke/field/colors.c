#include "libsmoke/field/colors.h"

#include "common/memory.h"

bool color_grid_create(color_grid *self, const int size[3], float per_cell, float shift) {
    size_t row = round_up((size_t)size[0] + CPU_MAX_LANES, CPU_MAX_LANES),
           slice = row * ((size_t)size[1] + 1);
    size_t count = slice * ((size_t)size[2] + 1);
    *self = (color_grid){count <= INT32_MAX ? alloc_array(count, sizeof *self->codes) : NULL,
                         {size[0], size[1], size[2]},
                         (int32_t)row,
                         (int32_t)slice,
                         per_cell,
                         shift};
    return self->codes != NULL;
}

void color_grid_release(color_grid *self) {
    free(self->codes);
    *self = (color_grid){0};
}

bool coarse_colors_create(coarse_colors *self, const int cells[3]) {
    *self = (coarse_colors){CPU_SELECT(cpu_best_path(), color_kernels)};
    if (color_grid_create(&self->grid, cells, 1, -0.5f) && cell_grid_resize(&self->amount, cells) &&
        cell_grid_resize(&self->blurred, cells) && cell_grid_resize(&self->spare, cells))
        return true;
    coarse_colors_release(self);
    return false;
}

void coarse_colors_release(coarse_colors *self) {
    color_grid_release(&self->grid);
    cell_grid_release(&self->amount);
    cell_grid_release(&self->blurred);
    cell_grid_release(&self->spare);
}

void coarse_colors_import(coarse_colors *self, const coarse_smoke *smoke,
                          const smoke_field amounts[3]) {
    for (int part = 0; part < 3; part++) {
        double mass =
            cells_import(smoke->workers, &self->amount, &amounts[part], smoke->slice_totals).mass;
        cells_blur(smoke->workers, &self->blurred, &self->amount, &self->spare, smoke->blur_passes);
        color_job job = {self, smoke, part,
                         smoke->totals.mass > 0 ? (float)fmin(mass / smoke->totals.mass, 1) : 1};
        pool_run(smoke->workers.pool, (size_t)self->grid.size[2], self->kernels->divide, &job);
    }
}
