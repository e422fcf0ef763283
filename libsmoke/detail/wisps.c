#include "libsmoke/detail/wisps.h"

#include "common/memory.h"

#define GUIDE_BLUR_PASSES 4
#define FAINT_SHARE 0.015f
#define MOST_FAINT 0.005f
#define DULLEST_FLAME 0.015f /* far below what glows */
#define MOST_SHARPENING 1.5f /* 0.5 undoes the average blur of one interpolation */
/* Cells round the smoke in which the air's motion is known, and to which a ceiling spreads. */
#define MOTION_MARGIN 6
#define CEILING_REACH 3
/* No wisp is more than this many times as dense as the densest cell. */
#define MOST_PEAK 1.25f
#define TRICKLE_RATE 1.0f /* 1/s */
/* Cooling takes as much off a faint flame as off a bright one, which parts it into tongues. */
#define FLAME_EROSION 1.0f
/* Colour is looked up as far away as the eddies move the air in this many seconds. */
#define COLOR_SECONDS 0.15f

bool wisps_create(wisps *self, const fine_layer *smoke, uint64_t seed, size_t workers) {
    const fine_grid *finest = &smoke->tiers[0].carried;
    cpu_path path = cpu_best_path();
    *self = (wisps){CPU_SELECT(path, guide_kernels), CPU_SELECT(path, carry_kernels)};
    bool made = eddy_set_create(&self->eddies, finest->cells, seed);
    for (int axis = 0; made && axis < 3; axis++)
        made = cell_grid_resize(&self->motion[axis], finest->cells) &&
               cell_grid_resize(&self->offsets[axis], finest->cells);
    self->smoky_rows = alloc_array((size_t)finest->cells[2], sizeof *self->smoky_rows);
    if (made && self->smoky_rows && cell_grid_resize(&self->ceiling, finest->cells)) {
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
    cell_grid_release(&self->ceiling);
    eddy_set_release(&self->eddies);
    free(self->smoky_rows);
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
    const cell_grid *spread_from, *spread_to;
} wisp_work;

static void centre_task(void *context, size_t z, size_t worker) {
    (void)worker;
    const wisp_work *work = context;
    const wisp_step *step = work->step;
    const int *cells = work->self->motion->size;
    row_span rows = {0};
    for (int near = MAX((int)z - MOTION_MARGIN, 0);
         near < MIN((int)z + MOTION_MARGIN + 1, cells[2]); near++)
        rows = span_union(rows, work->self->smoky_rows[near]);
    if (rows.begin < rows.end)
        rows =
            (row_span){MAX(rows.begin - MOTION_MARGIN, 0), MIN(rows.end + MOTION_MARGIN, cells[1])};
    for (int axis = 0; axis < 3; axis++)
        work->self->guide_kernels->centre(&work->self->motion[axis], &step->flow->velocity[axis],
                                          axis, step->seconds / step->cell_size, rows, (int)z);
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

static void spread_task(void *context, size_t z, size_t worker) {
    (void)worker;
    const wisp_work *work = context;
    work->self->guide_kernels->spread(work->spread_to, work->spread_from, work->guide.solid,
                                      (int)z);
}

static void guide_task(void *context, size_t z, size_t worker) {
    (void)worker;
    const wisp_work *work = context;
    work->self->guide_kernels->guide(&work->guide, (int)z);
}

/* Smoke this thin is not worth carrying. It is far below the density that most of the mass has, and
 * invisible unless all of the smoke is thin. */
static float faint_density(const wisp_step *step, int layer) {
    const slice_totals totals = step->layers[layer].coarse.totals;
    float typical = totals.mass > 0 ? (float)(totals.squares / totals.mass) : 0;
    return layer == FLAME_LAYER ? DULLEST_FLAME
                                : MIN(MAX(FAINT_SHARE * typical, step->haze), MOST_FAINT);
}

static void find_smoky_rows(const wisps *self, const smoky_cells *smoky) {
    for (int z = 0; z < self->motion->size[2]; z++) {
        row_span rows = {0, smoky->height};
        while (rows.end > 0 && smoky_run(smoky, rows.end - 1, z).end == 0)
            rows.end--;
        while (rows.begin < rows.end && smoky_run(smoky, rows.begin, z).end == 0)
            rows.begin++;
        self->smoky_rows[z] = rows;
    }
}

static void carry(wisp_work *work, wisps *self) {
    const wisp_step *step = work->step;
    const fine_grid *shape = &step->layers->tiers[step->tier].carried;
    find_smoky_rows(self, &work->smoky);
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
                            each->coarse.runs, &each->coarse.blurred, faint_density(step, layer)};
        each->tiers[step->tier].carried.voxels.unit = each->tiers[self->current].fitted.voxels.unit;
    }
    pool_run(work->workers, eddy_set_tile_count(&self->eddies), carry_task, work);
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
    work->guide = (guide_job){
        .density = &smoke->density,
        .wanted = &smoke->blurred,
        .present = present,
        .before = &work->step->layers[layer].before,
        .offsets = self->offsets,
        .solid = solid->values ? solid : NULL,
        .levels_per_density = 1 / unit,
        .levels_per_carried_level = MIN(tier->carried.voxels.unit / unit, most_rescaling),
        .faint = faint_density(work->step, layer),
        .trickle = MIN(TRICKLE_RATE * work->step->seconds, 1),
        .erosion = layer == FLAME_LAYER ? FLAME_EROSION : 0,
        .most = MIN(MOST_PEAK * smoke->totals.peak, layer == FLAME_LAYER ? 1 : FLT_MAX),
        .gain = gain,
        .supply = supply,
        .ceiling = &self->ceiling};
    work->spread_from = &smoke->density;
    for (int left = CEILING_REACH; left > 0; left--) {
        work->spread_to = left % 2 ? &self->ceiling : gain;
        pool_run(work->workers, (size_t)gain->size[2], spread_task, work);
        work->spread_from = work->spread_to;
    }
    pool_run(work->workers, (size_t)gain->size[2], guide_task, work);

    fit_job job = {.source = &tier->carried,
                   .gain = gain,
                   .supply = supply,
                   .ceiling = &self->ceiling,
                   .supply_scale = 1,
                   .offsets = self->offsets,
                   .sharpness = work->step->sharpness * MOST_SHARPENING};
    coarse_smoke_fit(smoke, job, &tier->fitted);
}

void wisps_blur(const wisps *self, fine_layer *layer, float faint) {
    const cell_grid unused = layer->before;
    layer->before = layer->coarse.blurred;
    layer->coarse.blurred = unused;
    coarse_smoke_blur(&layer->coarse, GUIDE_BLUR_PASSES, &self->motion[0], faint);
}

void wisps_advance(wisps *self, const wisp_step *step) {
    wisp_work work = {self, step, step->layers->coarse.workers.pool};
    for (int layer = 0; layer < step->layer_count; layer++)
        wisps_blur(self, &step->layers[layer], faint_density(step, layer));
    work.smoky =
        (smoky_cells){step->layers[0].coarse.runs, step->layers[step->layer_count - 1].coarse.runs,
                      self->motion->size[1]};
    carry(&work, self);
    for (int layer = 0; layer < step->layer_count; layer++)
        fit(&work, self, layer);
    self->current = step->tier;
}

/* ---- Colour ---- */

bool wisps_create_colors(const fine_layer *smoke, color_grid *out) {
    const fine_grid *finest = &smoke->tiers[0].fitted;
    const int *voxels = finest->voxels.size;
    return color_grid_create(out, (int[]){voxels[0] / 2 + 1, voxels[1] / 2 + 1, voxels[2] / 2 + 1},
                             (float)finest->factor / 2, 0);
}

typedef struct stir_work {
    const wisps *self;
    stir_job job;
} stir_work;

static void stir_task(void *context, size_t tile, size_t worker) {
    const stir_work *work = context;
    const wisps *self = work->self;
    size_t tiles_y = (size_t)self->eddies.tiles[0];
    self->carry_kernels->stir_tile(&work->job, (int)(tile % tiles_y), (int)(tile / tiles_y),
                                   self->scratch + worker * self->scratch_count);
}

void wisps_stir_colors(const wisps *self, const fine_layer *smoke, float seconds,
                       const color_grid *from, const color_grid *to) {
    stir_work work = {
        self,
        {&smoke->tiers[0].fitted, &self->eddies, from, to, COLOR_SECONDS / MAX(seconds, 1e-6f)}};
    pool_run(smoke->coarse.workers.pool, eddy_set_tile_count(&self->eddies), stir_task, &work);
}
