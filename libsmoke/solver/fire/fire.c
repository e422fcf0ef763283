#include "libsmoke/solver/fire/fire.h"

#include <string.h>

/* The most that a cell's air may grow by in a step, as a share of the cell. Advection is inexact
 * beyond it, so fuel that would go further waits for the next step. */
#define MOST_GROWTH 1.0f

static const fire_kernels *kernels_for(const air *fluid) {
    return CPU_SELECT(fluid->path, fire_kernels);
}

static size_t layers_of(const air *fluid) {
    return (size_t)fluid->grid.size[AXIS_Y];
}

void fire_undo_thinning(air *fluid, float dt) {
    if (fluid->channels[FUEL_CHANNEL])
        pool_run(fluid->threads, layers_of(fluid), kernels_for(fluid)->undo_thinning,
                 &(burn_job){fluid, dt});
}

void fire_find_flame(air *fluid) {
    if (fluid->channels[FUEL_CHANNEL])
        pool_run(fluid->threads, layers_of(fluid), kernels_for(fluid)->find_flame,
                 &(burn_job){fluid});
}

/* ---- Sealed air, which can only expand in one place by shrinking in the rest ---- */

/* A pocket's sums. */
enum { POCKET_EXPANSION, POCKET_CELLS };

/* Visits cells of one pocket that follow each other. Returns whether they expand in sealed air. */
static bool share_in_cells(const pockets *sealed, int32_t pocket, float *values, int count,
                           bool subtracts) {
    if (pocket == POCKET_OPEN)
        return false;
    float *total = sealed->sums[POCKET_EXPANSION] + pocket,
          *cells = sealed->sums[POCKET_CELLS] + pocket, sum = 0;
    if (subtracts) {
        const float mean = *total / *cells;
        for (int cell = 0; cell < count; cell++)
            values[cell] -= mean;
        return false;
    }
    for (int cell = 0; cell < count; cell++)
        sum += values[cell];
    *total += sum;
    *cells += (float)count;
    return sum != 0;
}

/* A row that is far from solids is all in one pocket, and so is unbroken air in any other. */
static bool share_in_run(const air *fluid, const pockets *sealed, int y, int z, tile_run run,
                         bool subtracts) {
    const int block = sealed->pieces->blocks->size;
    const bool is_near = pieces_row_is_near(sealed->pieces, y / block, z / block);
    const ptrdiff_t row = grid_index(&fluid->grid, 0, y, z);
    bool expands = false;
    for (int x = run.begin, end; x < run.end; x = end + 1) {
        for (end = is_near ? x : run.end; end < run.end && !air_is_solid(fluid, row + end);)
            end++;
        if (end > x)
            expands |= share_in_cells(sealed, pockets_find(sealed, x, y, z),
                                      fluid->expansion + row + x, end - x, subtracts);
    }
    return expands;
}

static void share_in_pockets(const air *fluid, const pockets *sealed) {
    const size_t nodes = (size_t)sealed->pieces->first_extra + sealed->pieces->extra_count;
    for (size_t sum = 0; sum < COUNT_OF(sealed->sums); sum++)
        memset(sealed->sums[sum], 0, nodes * sizeof(float));
    bool expands = false;
    for (int subtracts = 0; subtracts <= expands; subtracts++)
        FOR_EACH_RUN_IN_USE(&fluid->grid, CENTRED, y, z, run)
            expands |= share_in_run(fluid, sealed, y, z, run, subtracts);
}

static bool has_open_side(const grid *cells) {
    bool is_open = false;
    for (int side = 0; side < SMOKE_SIDE_COUNT; side++)
        is_open |= cells->boundary[side] == SMOKE_BOUNDARY_OPEN;
    return is_open;
}

fire_effects fire_burn(air *fluid, projection *pressure, const smoke_solver_options *options,
                       float dt) {
    if (!fluid->channels[FUEL_CHANNEL])
        return (fire_effects){0};
    burn_job job = {fluid,
                    dt,
                    options->burn_rate * dt,
                    options->expansion > 0 ? MOST_GROWTH / options->expansion : FLT_MAX,
                    options->soot,
                    options->expansion * fluid->domain.cell_size / dt,
                    -options->clearing * expm1f(-options->dissipation * dt)};
    pool_run(fluid->threads, layers_of(fluid), kernels_for(fluid)->burn, &job);
    double burnt = air_sum_partials(fluid, layers_of(fluid), FIRE_BURNT);
    const fire_effects effects = {burnt * options->soot,
                                  air_sum_partials(fluid, layers_of(fluid), FIRE_CLEARED)};
    bool expands = burnt * job.expansion > 0;
    if (expands && fluid->solid) {
        share_in_pockets(fluid, projection_find_pockets(pressure, fluid));
    } else if (expands && !has_open_side(&fluid->grid)) {
        job.expansion *= (float)(-burnt / air_sum_partials(fluid, layers_of(fluid), FIRE_CELLS));
        pool_run(fluid->threads, layers_of(fluid), kernels_for(fluid)->add_expansion, &job);
    }
    return effects;
}
