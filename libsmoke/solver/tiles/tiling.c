#include "libsmoke/solver/tiles/tiling.h"

#include "common/error.h"
#include "libsmoke/solver/forces/forces.h"

#include <string.h>

/* On smaller grids the margins round any smoke take up too much. */
enum { LEAST_CELLS = 1 << 18, LEAST_SIDE = 2 * TILE_WIDTH };

/* With more than this share of the tiles, using all is faster. The gap keeps it from flickering. */
#define MOST_SHARE 0.75f
#define MOST_SHARE_TO_RETURN 0.6f

/* Of a channel's total. */
#define LEAST_REPAYMENT 2e-6
#define MOST_REPAYMENT 1e-2

bool tiling_suits(const smoke_solver_options *options) {
    const grid cells = grid_make(options->grid, options->boundary);
    const int *size = cells.size;
    bool has_blocks =
        options->projection == SMOKE_PROJECTION_AUTO ||
        (options->projection == SMOKE_PROJECTION_COARSE && options->block_size == TILE_EDGE);
    return has_blocks && !grid_has_periodic_axis(&cells) &&
           grid_cell_count(&cells) >= LEAST_CELLS &&
           MIN(size[AXIS_X], MIN(size[AXIS_Y], size[AXIS_Z])) >= LEAST_SIDE &&
           grid_tile_count(&cells, AXIS_X) <= TILES_PER_MASK;
}

airbend_status tiling_init(tiling *self, air *fluid, const block_grid *blocks,
                           const within_solver *within, airbend_error *error) {
    const grid *cells = &fluid->grid;
    const grid plain = grid_make(cells->size, cells->boundary);
    *self = (tiling){fluid, blocks, within, .last = plain, .kept = plain};
    domain_box domain =
        domain_make(blocks->grid.size, TILE_EDGE * fluid->domain.cell_size, fluid->domain.origin);
    TRY(air_init(&self->far, &domain, cells->boundary, fluid->threads, error));
    TRY(splitting_init(&self->far_splitting, &self->far, error));
    self->wanted = alloc_array(tile_set_length(cells), sizeof *self->wanted);
    self->chosen = alloc_array(tile_set_length(cells), sizeof *self->chosen);
    self->scratch =
        alloc_array(pool_workers(fluid->threads) * (size_t)cells->stride[AXIS_Y], sizeof(float));
    self->fresh_stretches = alloc_array((size_t)cells->size[AXIS_Y], sizeof(air_stretch));
    if (!self->wanted || !self->chosen || !self->scratch || !self->fresh_stretches ||
        !survey_init(&self->survey, fluid) || !grid_make_tables(&self->last) ||
        !grid_make_tables(&self->kept) || !grid_need_fields(&self->far.grid, &self->far.guess, 1))
        return fail_memory(error);
    fluid->far = &self->far;
    tiling_restore(self);
    return AIRBEND_OK;
}

void tiling_release(tiling *self) {
    air_release(&self->far);
    splitting_release(&self->far_splitting);
    survey_release(&self->survey);
    grid_free_tables(&self->last);
    grid_free_tables(&self->kept);
    free(self->wanted);
    free(self->chosen);
    free(self->scratch);
    free(self->fresh_stretches);
}

void tiling_clear(tiling *self) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        grid_clear_field(&self->far.grid, self->far.velocity[axis]);
    grid_clear_field(&self->far.grid, self->far.guess);
    memset(self->owed, 0, sizeof self->owed);
    memset(self->survey.most_typical, 0, sizeof self->survey.most_typical);
}

/* ---- Sets of tiles ---- */

static tile_mask tiles_in_row(const grid *cells, size_t row) {
    size_t depth = (size_t)grid_tile_count(cells, AXIS_Z);
    return grid_tiles(cells, (int)(row / depth) * TILE_EDGE, (int)(row % depth) * TILE_EDGE) &
           grid_real_tiles(cells);
}

void tiling_want_none(tiling *self) {
    memset(self->wanted, 0, tile_set_length(&self->air->grid) * sizeof *self->wanted);
}

void tiling_want_same(tiling *self) {
    for (size_t row = 0; row < tile_set_length(&self->air->grid); row++)
        self->wanted[row] = tiles_in_row(&self->air->grid, row);
}

void tiling_want_all(tiling *self) {
    tile_set_add(self->wanted, &self->air->grid, grid_samples(&self->air->grid, CENTRED));
}

static float share_of(const grid *cells, size_t tiles) {
    return (float)tiles / (float)(tile_set_length(cells) * (size_t)grid_tile_count(cells, AXIS_X));
}

float tiling_share_in_use(const grid *cells) {
    size_t count = 0;
    for (size_t row = 0; cells->is_sparse && row < tile_set_length(cells); row++)
        count += (size_t)__builtin_popcountll(tiles_in_row(cells, row));
    return cells->is_sparse ? share_of(cells, count) : 1;
}

static float share_wanted(const tiling *self) {
    size_t count = 0;
    for (size_t row = 0; row < tile_set_length(&self->air->grid); row++)
        count += (size_t)__builtin_popcountll(self->wanted[row]);
    return share_of(&self->air->grid, count);
}

/* ---- Changing tiles ---- */

void tiling_restore(tiling *self) {
    grid *cells = &self->air->grid;
    packing_set_tiles(cells, share_wanted(self) < 1 ? self->wanted : NULL);
    for (int y = -1; y <= cells->size[AXIS_Y] + 1; y++)
        (void)packing_place_layer(cells, y);
}

static void start_far_air(tiling *self) {
    far_jobs jobs;
    pipeline work = air_pipeline(self->air);
    far_queue_means(self->air, self->blocks, NULL, &jobs, &work);
    pipeline_run(&work);
    air_bound_velocity(&self->far, NULL);
}

/* Takes over what the channels have in tiles that are about to go. */
static void note_debts(tiling *self) {
    const air *fluid = self->air;
    grid going = self->kept;
    going.starts = fluid->grid.starts;
    for (size_t row = 0; row < tile_set_length(&going); row++)
        self->chosen[row] = tiles_in_row(&fluid->grid, row) & ~self->wanted[row];
    packing_set_tiles(&going, self->chosen);
    for (int row = 0; row < CHANNEL_COUNT; row++)
        if (fluid->channels[row] && channel_table[row].lowest == 0)
            self->owed[row] +=
                air_kernels_for(fluid)->total(&going, fluid->channels[row], CENTRED).sum;
}

static void move_fields(tiling *self, float *const others[2]) {
    air *fluid = self->air;
    grid *cells = &fluid->grid;
    for (size_t row = 0; row < tile_set_length(cells); row++)
        self->chosen[row] = tiles_in_row(cells, row);
    packing_set_tiles(&self->last, cells->is_sparse ? self->chosen : NULL);
    memcpy(self->last.starts, cells->starts,
           grid_row_number(cells, cells->size[AXIS_Y] + 2, -1) * sizeof *cells->starts);
    for (size_t row = 0; row < tile_set_length(cells); row++)
        self->chosen[row] &= self->wanted[row];
    packing_set_tiles(&self->kept, self->chosen);
    packing_set_tiles(cells, share_wanted(self) < 1 ? self->wanted : NULL);

    float *const centred[] = {fluid->guess,     fluid->pressure, fluid->flame,
                              fluid->expansion, others[0],       others[1]};
    packed_samples fields[AXIS_COUNT + CHANNEL_COUNT + COUNT_OF(centred)];
    repacking job = {cells, &self->last, &self->kept, fields, 0, self->scratch};
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        fields[job.field_count++] = (packed_samples){fluid->velocity[axis], axis};
    for (size_t index = 0; index < CHANNEL_COUNT + COUNT_OF(centred); index++) {
        float *values =
            index < CHANNEL_COUNT ? fluid->channels[index] : centred[index - CHANNEL_COUNT];
        if (values)
            fields[job.field_count++] = (packed_samples){values, CENTRED};
    }
    packing_move(&job, fluid->threads);
}

void tiling_settle(const tiling *self, const within_solver *within, air *part) {
    const block_axis *axes = self->blocks->axes;
    field_job inflow = {part, part->spare[0]};
    within_job job = {within, self->blocks, &part->grid, inflow.field, part->spare[1]};
    pipeline work = air_pipeline(part);
    gradient_job gradient = {
        part,
        job.pressure,
        {axes[AXIS_X].gates_within, axes[AXIS_Y].gates_within, axes[AXIS_Z].gates_within}};
    pipeline_add(&work, air_find_layer_inflow, &inflow, 0);
    pipeline_add_by_groups(&work, CPU_SELECT(part->path, within_kernels)->solve_as_clear, &job,
                           TILE_EDGE);
    pipeline_add(&work, air_kernels_for(part)->subtract_gradient, &gradient, 1);
    air_finish_by_measuring(part, &work);
}

static void fill_new_tiles(tiling *self) {
    air *fluid = self->air;
    far_give_velocity(fluid, self->blocks, SPREAD_TO_TILES, &self->kept);
    air_fill_pressure_ghosts(&self->far.grid, self->far.guess);
    transfer_job guess = {self->blocks, &fluid->grid,     fluid->guess,    self->far.guess,
                          CENTRED,      SPREAD_SAME_MEAN, SPREAD_TO_TILES, &self->kept};
    pool_run(fluid->threads, (size_t)fluid->grid.size[AXIS_Y], block_kernels_for(fluid)->spread,
             &guess);

    air fresh = *fluid;
    fresh.solid = NULL;
    fresh.stretches = self->fresh_stretches;
    fresh.grid.tiles = self->last.tiles;
    fresh.grid.depths = self->last.depths;
    for (size_t row = 0; row < tile_set_length(&fluid->grid); row++)
        self->chosen[row] = self->wanted[row] & ~self->chosen[row];
    packing_set_tiles(&fresh.grid, self->chosen);
    tiling_settle(self, self->within, &fresh);
    fluid->extremes.speed = MAX(fluid->extremes.speed, fresh.extremes.speed);
    fluid->extremes.divergence = MAX(fluid->extremes.divergence, fresh.extremes.divergence);
    for (int y = 0; y < fluid->grid.size[AXIS_Y]; y++)
        fluid->stretches[y] = air_stretch_of_both(fluid->stretches[y], fresh.stretches[y]);
}

bool tiling_adopt(tiling *self, float *const others[2]) {
    const grid *cells = &self->air->grid;
    if (share_wanted(self) > (cells->is_sparse ? MOST_SHARE : MOST_SHARE_TO_RETURN))
        tiling_want_all(self);
    tile_mask coming = 0, going = 0;
    for (size_t row = 0; row < tile_set_length(cells); row++) {
        tile_mask now = tiles_in_row(cells, row);
        coming |= self->wanted[row] & ~now;
        going |= now & ~self->wanted[row];
    }
    if (!coming && !going)
        return false;
    if (!cells->is_sparse)
        start_far_air(self);
    if (going)
        note_debts(self);
    move_fields(self, others);
    if (coming)
        fill_new_tiles(self);
    return true;
}

double tiling_repay(tiling *self, int row) {
    air *fluid = self->air;
    double owed = self->owed[row], total = self->survey.totals[row];
    if (owed <= LEAST_REPAYMENT * total)
        return 0;
    if (owed > MOST_REPAYMENT * total) {
        self->owed[row] = 0;
        return owed;
    }
    self->owed[row] += forces_fade(fluid, fluid->channels[row], (float)-log1p(owed / total), 1);
    return 0;
}

void tiling_move_far_air(tiling *self, const smoke_solver_options *options, float dt,
                         uint64_t step_number) {
    air *far = &self->far;
    air_measure(far);
    int passes = splitting_plan(&self->far_splitting, far, dt, step_number);
    for (int pass = 0; pass < passes; pass++)
        (void)splitting_run_pass(&self->far_splitting, far, pass, options->wind);
    if (options->wind_drag > 0) {
        smoke_solver_options unconfined = *options;
        unconfined.vorticity = 0;
        (void)forces_accelerate(far, &unconfined, 0, dt);
    }
    float share;
    for (passes = forces_plan_diffusion(far, options->viscosity, dt, &share); passes > 0; passes--)
        forces_diffuse(far, options->wall_velocity, share, dt);
    air_bound_velocity(far, NULL);
}
