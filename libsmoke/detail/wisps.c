#include "libsmoke/detail/wisps.h"

#include "common/memory.h"

#define GUIDE_BLUR_PASSES 4
#define FAINT_SHARE 0.015f
#define MOST_FAINT 0.005f
#define MOST_SHARPENING 1.5f /* 0.5 undoes the average blur of one interpolation */

bool wisps_create(wisps *self, const fine_layer *smoke, uint64_t seed, size_t workers) {
    const fine_grid *finest = &smoke->tiers[0].carried;
    cpu_path path = cpu_best_path();
    *self = (wisps){CPU_SELECT(path, guide_kernels), CPU_SELECT(path, carry_kernels)};
    bool made = eddy_set_create(&self->eddies, finest->cells, seed);
    for (int axis = 0; made && axis < 3; axis++)
        made = cell_grid_resize(&self->motion[axis], finest->cells) &&
               cell_grid_resize(&self->offsets[axis], finest->cells);
    if (made) {
        self->scratch_count = carry_scratch_count(finest);
        self->scratch = alloc_aligned(workers * self->scratch_count, sizeof *self->scratch);
    }
    if (self->scratch)
        return true;
    wisps_release(self);
    return false;
}

void wisps_release(wisps *self) {
    for (int axis = 0; axis < 3; axis++) {
        cell_grid_release(&self->motion[axis]);
        cell_grid_release(&self->offsets[axis]);
    }
    eddy_set_release(&self->eddies);
    free(self->scratch);
    *self = (wisps){0};
}

typedef struct wisp_work {
    const wisps *self;
    const wisp_step *step;
    pool *workers;
    smoky_cells smoky;
    carry_job carry;
    guide_job guide;
} wisp_work;

static void centre_task(void *context, size_t z, size_t worker) {
    (void)worker;
    const wisp_work *work = context;
    const wisp_step *step = work->step;
    for (int axis = 0; axis < 3; axis++)
        work->self->guide_kernels->centre(&work->self->motion[axis], &step->flow->velocity[axis],
                                          axis, step->seconds / step->cell_size, (int)z);
}

static void trace_task(void *context, size_t z, size_t worker) {
    (void)worker;
    const wisp_work *work = context;
    work->self->guide_kernels->trace_back(work->self->offsets, work->self->motion, &work->smoky,
                                          (int)z);
}

static void carry_task(void *context, size_t tile, size_t worker) {
    const wisp_work *work = context;
    size_t tiles_y = (size_t)work->self->eddies.tiles[0];
    work->self->carry_kernels->carry_tile(&work->carry, (int)(tile % tiles_y),
                                          (int)(tile / tiles_y),
                                          work->self->scratch + worker * work->self->scratch_count);
}

static void guide_task(void *context, size_t z, size_t worker) {
    (void)worker;
    const wisp_work *work = context;
    work->self->guide_kernels->guide(&work->guide, (int)z);
}

/* Smoke this thin is not worth carrying. It is far below the density that most of the mass has, and
 * invisible unless all of the smoke is thin. */
static float faint_density(slice_totals totals) {
    float typical = totals.mass > 0 ? (float)(totals.squares / totals.mass) : 0;
    return MIN(FAINT_SHARE * typical, MOST_FAINT);
}

static void carry(wisp_work *work, wisps *self) {
    const wisp_step *step = work->step;
    const fine_grid *shape = &step->layers->tiers[step->tier].carried;
    pool_run(work->workers, (size_t)shape->cells[2], centre_task, work);
    pool_run(work->workers, (size_t)shape->cells[2], trace_task, work);

    const float least_radius_in_voxels = 4;
    eddy_step eddies = {.motion = self->motion,
                        .smoky = &work->smoky,
                        .seconds = step->seconds,
                        .strength = step->strength,
                        .least_radius = least_radius_in_voxels / (float)shape->factor};
    eddy_set_advance(&self->eddies, &eddies, work->workers);

    work->carry = (carry_job){step->layer_count, self->offsets, &self->eddies};
    for (int layer = 0; layer < step->layer_count; layer++) {
        fine_layer *each = &step->layers[layer];
        work->carry.layers[layer] =
            (carried_layer){&each->tiers[self->current].fitted, &each->tiers[step->tier].carried,
                            each->coarse.runs};
        each->tiers[step->tier].carried.voxels.unit = each->tiers[self->current].fitted.voxels.unit;
    }
    size_t tiles = (size_t)self->eddies.tiles[0] * (size_t)self->eddies.tiles[1];
    pool_run(work->workers, tiles, carry_task, work);
}

static void fit(wisp_work *work, wisps *self, int layer) {
    const coarse_smoke *smoke = &work->step->layers[layer].coarse;
    const smoke_field *solid = &work->step->flow->solid;
    wisp_tier *tier = &work->step->layers[layer].tiers[work->step->tier];
    /* The motion has been used, so its grids are free. */
    const cell_grid *present = &self->motion[0], *gain = &self->motion[1];
    const cell_grid *supply = &self->motion[2];
    fine_grid_finish(&tier->carried);
    cells_blur(smoke->workers, present, &tier->carried.means, gain, GUIDE_BLUR_PASSES);

    const float most_rescaling = 1e12f;
    float unit = coarse_smoke_unit(smoke);
    work->guide = (guide_job){.density = &smoke->density,
                              .wanted = &smoke->blurred,
                              .present = present,
                              .solid = solid->values ? solid : NULL,
                              .levels_per_density = 1 / unit,
                              .levels_per_carried_level =
                                  MIN(tier->carried.voxels.unit / unit, most_rescaling),
                              .faint = faint_density(smoke->totals),
                              .gain = gain,
                              .supply = supply};
    pool_run(work->workers, (size_t)gain->size[2], guide_task, work);

    fit_job job = {.source = &tier->carried,
                   .gain = gain,
                   .supply = supply,
                   .supply_scale = 1,
                   .offsets = self->offsets,
                   .sharpness = work->step->sharpness * MOST_SHARPENING};
    coarse_smoke_fit(smoke, job, &tier->fitted);
}

void wisps_advance(wisps *self, const wisp_step *step) {
    wisp_work work = {self, step, step->layers->coarse.workers.pool};
    for (int layer = 0; layer < step->layer_count; layer++) {
        coarse_smoke *smoke = &step->layers[layer].coarse;
        coarse_smoke_blur(smoke, GUIDE_BLUR_PASSES, &self->motion[0], faint_density(smoke->totals));
    }
    work.smoky =
        (smoky_cells){step->layers[0].coarse.runs, step->layers[step->layer_count - 1].coarse.runs,
                      self->motion->size[1]};
    carry(&work, self);
    for (int layer = 0; layer < step->layer_count; layer++)
        fit(&work, self, layer);
    self->current = step->tier;
}
