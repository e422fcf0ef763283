#include "libsmoke/field/coarse.h"

#include "common/memory.h"

bool coarse_smoke_create(coarse_smoke *self, const int cells[3], pool *workers) {
    cpu_path path = cpu_best_path();
    *self = (coarse_smoke){.workers = {workers, CPU_SELECT(path, filter_kernels)},
                           .fit_kernels = CPU_SELECT(path, fit_kernels)};
    self->runs = alloc_array((size_t)cells[1] * (size_t)cells[2], sizeof *self->runs);
    self->slice_totals = alloc_array((size_t)cells[2], sizeof *self->slice_totals);
    if (self->runs && self->slice_totals && cell_grid_resize(&self->density, cells) &&
        cell_grid_resize(&self->blurred, cells))
        return true;
    coarse_smoke_release(self);
    return false;
}

void coarse_smoke_release(coarse_smoke *self) {
    cell_grid_release(&self->density);
    cell_grid_release(&self->blurred);
    free(self->runs);
    free(self->slice_totals);
    *self = (coarse_smoke){0};
}

void coarse_smoke_import(coarse_smoke *self, const smoke_field *density) {
    self->totals = cells_import(self->workers, &self->density, density, self->slice_totals);
}

void coarse_smoke_blur(coarse_smoke *self, int passes, const cell_grid *spare, float faint) {
    self->blur_passes = passes;
    cells_blur(self->workers, &self->blurred, &self->density, spare, passes);
    cells_find_runs(self->workers, self->runs, &self->blurred, faint);
}

float coarse_smoke_unit(const coarse_smoke *self) {
    const float least_peak = 1e-15f;
    return MAX(self->totals.peak, least_peak) / VOXEL_PEAK_LEVEL;
}

typedef struct fit_work {
    const fit_kernels *kernels;
    fit_job job;
} fit_work;

static void fit_task(void *context, size_t z, size_t worker) {
    (void)worker;
    const fit_work *work = context;
    const fine_grid *target = work->job.target;
    for (int y = 0; y < target->cells[1]; y++)
        work->kernels->fit_row(&work->job, y, (int)z);
    fine_grid_finish_slice(target, (int)z);
}

void coarse_smoke_fit(const coarse_smoke *self, fit_job job, fine_grid *target) {
    job.target = target;
    job.runs = self->runs;
    fit_work work = {self->fit_kernels, job};
    pool_run(self->workers.pool, (size_t)target->cells[2], fit_task, &work);
    target->voxels.unit = coarse_smoke_unit(self);
}

void coarse_smoke_upsample(coarse_smoke *self, fine_grid *target) {
    coarse_smoke_blur(self, 1, NULL, 0);
    fit_job job = {.supply = &self->density, .supply_scale = 1 / coarse_smoke_unit(self)};
    coarse_smoke_fit(self, job, target);
}
