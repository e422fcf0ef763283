#include "libsmoke/solver/project/projection.h"

#include "common/error.h"
#include "common/memory.h"

/* Of dt * |divergence|. The solvers aim lower, to leave room for rounding. */
#define ACCEPTED_DIVERGENCE 8e-4f
#define TARGET_DIVERGENCE 4e-4f
/* That alone would let a very short step skip the solve, so the target is also held to this share
 * of the fastest speed, down to a limit that floats can reach. */
#define TARGET_SHARE_OF_SPEED 1e-3f
#define LOWEST_TARGET_DIVERGENCE 1e-5f

enum {
    MAX_EXTRA_ROUNDS = 4,
    /* On fewer cells, or fewer along an axis, the coarse projection saves too little. */
    LEAST_CELLS_FOR_COARSE = 1 << 15,
    LEAST_SIDE_FOR_COARSE = 2 * TILE_EDGE
};

/* Whether a world ever has the coarse projection, where it has no direct solver or has solids. */
static bool may_be_coarse(const smoke_solver_options *options) {
    const grid cells = grid_make(options->grid, options->boundary);
    int shortest = MIN(cells.size[AXIS_X], MIN(cells.size[AXIS_Y], cells.size[AXIS_Z]));
    if (options->projection == SMOKE_PROJECTION_AUTO)
        return grid_cell_count(&cells) >= LEAST_CELLS_FOR_COARSE &&
               shortest >= LEAST_SIDE_FOR_COARSE;
    return options->projection == SMOKE_PROJECTION_COARSE;
}

static bool need_pieces(projection *self, const air *fluid) {
    return (self->blocks.size || block_grid_init(&self->blocks, &fluid->grid, self->block_size)) &&
           (self->pieces.blocks || pieces_init(&self->pieces, &self->blocks)) &&
           pockets_init(&self->pockets, &self->pieces);
}

/* The solver for when the direct one won't do. */
static airbend_status need_general_solver(projection *self, air *fluid, airbend_error *error) {
    if (self->coarse.pieces || self->iterative.level_count > 0)
        return AIRBEND_OK;
    if (self->method == SMOKE_PROJECTION_EXACT)
        return multigrid_init(&self->iterative, &fluid->grid, error);
    return need_pieces(self, fluid) ? coarse_init(&self->coarse, &self->pockets, fluid, error)
                                    : fail_memory(error);
}

airbend_status projection_init(projection *self, air *fluid, const smoke_solver_options *options,
                               bool has_tiles, airbend_error *error) {
    bool is_coarse = options->projection == SMOKE_PROJECTION_COARSE;
    *self = (projection){may_be_coarse(options) ? options->projection : SMOKE_PROJECTION_EXACT,
                         is_coarse ? options->block_size : TILE_EDGE};
    bool has_direct = !is_coarse && cosine_suits(&fluid->grid);
    if (has_direct)
        TRY(cosine_init(&self->direct, fluid, error));
    return has_direct && !has_tiles ? AIRBEND_OK : need_general_solver(self, fluid, error);
}

void projection_release(projection *self) {
    cosine_release(&self->direct);
    multigrid_release(&self->iterative);
    coarse_release(&self->coarse);
    pockets_release(&self->pockets);
    pieces_release(&self->pieces);
    block_grid_release(&self->blocks);
}

airbend_status projection_expect_solids(projection *self, air *fluid, airbend_error *error) {
    if (!need_pieces(self, fluid) || !pieces_expect_solids(&self->pieces, &fluid->grid))
        return fail_memory(error);
    return need_general_solver(self, fluid, error);
}

const pockets *projection_find_pockets(projection *self, const air *fluid) {
    pieces_update(&self->pieces, fluid);
    pockets_update(&self->pockets);
    return &self->pockets;
}

/* Adds a solve's pressure, in m/s, to that which the host reads. */
static void keep_pressure(air *fluid, const float *pressure, float cell_per_step) {
    const grid *cells = &fluid->grid;
    if (fluid->pressure)
        FOR_EACH_RUN_IN_USE(cells, CENTRED, y, z, run)
            for (ptrdiff_t at = grid_index(cells, run.begin, y, z), end = at + run.end - run.begin;
                 at < end; at++)
                fluid->pressure[at] += air_is_solid(fluid, at) ? 0 : cell_per_step * pressure[at];
}

static bool is_direct(const projection *self, const air *fluid) {
    return self->direct.scratch && !fluid->solid && !fluid->grid.is_sparse;
}

/* A first solve leaves its pressure as the guess, where there is one. */
static int project_exactly(projection *self, air *fluid, float tolerance, float cell_per_step,
                           bool is_first) {
    field_job pressure = {fluid,
                          is_first && fluid->guess ? fluid->guess : fluid->spare[AXIS_COUNT]};
    cosine_job direct = {&self->direct, fluid, pressure.field};
    pipeline work = air_pipeline(fluid);
    int iterations = 0;
    if (is_direct(self, fluid)) {
        cosine_solve(&direct, &work);
    } else {
        multigrid_use_solids(&self->iterative, fluid);
        air_find_inflow(fluid, self->iterative.levels[0].wanted);
        iterations =
            multigrid_solve(&self->iterative, fluid, (multigrid_goal){tolerance}, pressure.field);
    }
    pipeline_add(&work, air_bound_pressure_layer, &pressure, 0);
    air_subtract_gradient(fluid, &work, pressure.field, NULL);
    keep_pressure(fluid, pressure.field, cell_per_step);
    return iterations;
}

static float mean_velocity(const air *fluid, int axis) {
    double sum = air_kernels_for(fluid)->total(&fluid->grid, fluid->velocity[axis], axis).sum;
    return (float)(sum / (double)grid_cell_count(&fluid->grid));
}

static int project_coarsely(projection *self, air *fluid, float tolerance, float cell_per_step,
                            bool is_first) {
    /* The blocks' corrections are no gradient, so they would change a periodic axis's momentum. */
    bool restores = grid_has_periodic_axis(&fluid->grid) && !fluid->solid;
    float means[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        means[axis] = restores ? mean_velocity(fluid, axis) : 0;
    (void)projection_find_pockets(self, fluid);
    int iterations = is_first ? coarse_project(&self->coarse, fluid, tolerance)
                              : coarse_remove_divergence(&self->coarse, fluid, tolerance);
    if (is_first)
        keep_pressure(fluid, fluid->guess, cell_per_step);
    if (!restores)
        return iterations;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (grid_is_periodic(&fluid->grid, axis))
            air_add_velocity(fluid, axis, means[axis] - mean_velocity(fluid, axis));
    air_bound_velocity(fluid, NULL);
    air_measure(fluid);
    return iterations;
}

int projection_run(projection *self, air *fluid, float dt, float judged_dt) {
    float cell_per_step = fluid->domain.cell_size / judged_dt;
    grid_clear_field(&fluid->grid, fluid->pressure);
    float tolerance =
        clampf(TARGET_SHARE_OF_SPEED * fluid->extremes.speed,
               LOWEST_TARGET_DIVERGENCE * cell_per_step, TARGET_DIVERGENCE * cell_per_step);
    bool is_coarse = self->coarse.pieces && !is_direct(self, fluid);
    int iterations = 0;
    /* What a first round leaves came from rounding in a huge pressure. */
    for (int round = 0; round <= MAX_EXTRA_ROUNDS; round++) {
        iterations += (is_coarse ? project_coarsely : project_exactly)(
            self, fluid, tolerance, fluid->domain.cell_size / dt, round == 0);
        if (fluid->extremes.divergence <= ACCEPTED_DIVERGENCE * cell_per_step)
            break;
        tolerance = TARGET_DIVERGENCE * cell_per_step / 2;
    }
    return iterations;
}
