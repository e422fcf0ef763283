#include "libsmoke/detail/coarse.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/sized.h"

enum { MAX_CELLS = 4096 };

airbend_status domain_of_field(const smoke_field *density, domain_box *out, airbend_error *error) {
    if (!density)
        return fail(error, AIRBEND_EINVAL, "a density field is needed");
    smoke_field field = {0};
    TRY(sized_import(&field, sizeof field, density, "smoke_field", error));
    for (int axis = 0; axis < 3; axis++) {
        if (field.size[axis] < 1 || field.size[axis] > MAX_CELLS)
            return fail(error, AIRBEND_EINVAL,
                        "a density field needs 1 to %d cells each way, not %d", MAX_CELLS,
                        field.size[axis]);
        out->cells[axis] = field.size[axis];
    }
    if (!(field.spacing >= 1e-9f && field.spacing <= 1e9f) || !vec3_is_finite(field.origin))
        return fail(error, AIRBEND_EINVAL,
                    "a density field needs a positive spacing and a finite origin");
    if (!volume_fits(out->cells, 1))
        return fail(error, AIRBEND_ELIMIT, "a density field can have at most 2^30 cells");
    float half = field.spacing / 2;
    out->corner = vec3_sub(field.origin, (vec3){half, half, half});
    out->cell_size = field.spacing;
    return AIRBEND_OK;
}

/* face_axis is -1 for a field at cell centres. */
static airbend_status read_field(const smoke_field *given, const domain_box *domain, int face_axis,
                                 const char *name, smoke_field *out, airbend_error *error) {
    *out = (smoke_field){0};
    TRY(sized_import(out, sizeof *out, given, "smoke_field", error));
    if (!out->values)
        return AIRBEND_OK;
    int size[3];
    for (int axis = 0; axis < 3; axis++)
        size[axis] = domain->cells[axis] + (axis == face_axis);
    if (memcmp(size, out->size, sizeof size) != 0)
        return fail(error, AIRBEND_EINVAL, "the %s field is %dx%dx%d, but should be %dx%dx%d", name,
                    out->size[0], out->size[1], out->size[2], size[0], size[1], size[2]);
    if (out->row_stride < (size_t)size[0] || out->slice_stride < (size_t)size[0])
        return fail(error, AIRBEND_EINVAL, "the %s field's strides are shorter than a row", name);
    return AIRBEND_OK;
}

airbend_status flow_fields_read(const smoke_flow *flow, const domain_box *domain, flow_fields *out,
                                airbend_error *error) {
    static const char *const names[3] = {"X velocity", "Y velocity", "Z velocity"};
    smoke_flow given = {0};
    TRY(sized_import(&given, sizeof given, flow, "smoke_flow", error));
    TRY(read_field(given.density, domain, -1, "density", &out->density, error));
    for (int axis = 0; axis < 3; axis++)
        TRY(read_field(given.velocity[axis], domain, axis, names[axis], &out->velocity[axis],
                       error));
    return read_field(given.solid, domain, -1, "solid", &out->solid, error);
}

bool coarse_smoke_create(coarse_smoke *self, const int cells[3], pool *workers) {
    cpu_path path = cpu_best_path();
    *self = (coarse_smoke){.workers = {workers, CPU_SELECT(path, cell_kernels)},
                           .voxel_kernels = CPU_SELECT(path, voxel_kernels)};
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

float coarse_smoke_unit(const coarse_smoke *self) {
    const float least_peak = 1e-15f;
    return MAX(self->totals.peak, least_peak) / VOXEL_PEAK_LEVEL;
}

typedef struct fit_work {
    const voxel_kernels *kernels;
    fit_job job;
} fit_work;

static void fit_task(void *context, size_t z, size_t worker) {
    (void)worker;
    const fit_work *work = context;
    const volume *target = work->job.target;
    for (int y = 0; y < target->cells[1]; y++)
        work->kernels->fit_row(&work->job, y, (int)z);
    cell_grid_extend_slice(&target->means, (int)z);
}

void coarse_smoke_fit(const coarse_smoke *self, fit_job job, volume *target) {
    job.target = target;
    job.runs = self->runs;
    fit_work work = {self->voxel_kernels, job};
    pool_run(self->workers.pool, (size_t)target->cells[2], fit_task, &work);
    target->voxels.unit = coarse_smoke_unit(self);
}

void coarse_smoke_upsample(const coarse_smoke *self, volume *target) {
    cells_blur(self->workers, &self->blurred, &self->density, NULL, 1);
    cells_find_runs(self->workers, self->runs, &self->blurred, 0);
    fit_job job = {.supply = &self->density, .supply_scale = 1 / coarse_smoke_unit(self)};
    coarse_smoke_fit(self, job, target);
}
