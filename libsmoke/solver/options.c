/* The solver's defaults, and what it refuses. */
#include "common/error.h"
#include "common/os/resources.h"
#include "common/sized.h"
#include "libsmoke/field/checks.h"
#include "libsmoke/solver/solver.h"

#define SMALLEST_CELL 1e-5f
#define LARGEST_CELL 1e4f
#define MAX_VORTICITY 10.0
#define MAX_VISCOSITY 1e3
#define MAX_FIRE_SETTING 1e3
/* Farther than this many cells from 0, floats can't tell one part of a cell from another. */
#define MAX_ORIGIN_CELLS 1e6f
#define GIGABYTE 1e9

/* The memory that each part takes, in fields. */
enum {
    BASIC_FIELDS = AXIS_COUNT + 1 + AIR_SPARE_FIELDS,
    MULTIGRID_FIELDS = 6,
    OBSTACLE_FIELDS = 3,
    TRACING_FIELDS = TRACING_PASSES + AXIS_COUNT + 4,
};

smoke_solver_options solver_default_options(void) {
    return (smoke_solver_options){.struct_size = sizeof(smoke_solver_options),
                                  .grid = {40, 80, 40},
                                  .cell_size = 0.025f,
                                  .block_size = 4,
                                  .buoyancy = 2,
                                  .heat_buoyancy = 1,
                                  .vorticity = 0.1f,
                                  .burn_rate = 8,
                                  .soot = 0.1f,
                                  .expansion = 0.5f,
                                  .flame_turbulence = 8};
}

void smoke_solver_options_init(smoke_solver_options *options, size_t size) {
    smoke_solver_options defaults = solver_default_options();
    sized_export(options, size, &defaults, sizeof defaults);
}

static airbend_status check_sides(const smoke_solver_options *options, airbend_error *error) {
    static const char *const names[] = {"left", "right", "bottom", "top", "front", "back"};
    for (int side = 0; side < SMOKE_SIDE_COUNT; side++) {
        smoke_boundary boundary = options->boundary[side];
        if (boundary < SMOKE_BOUNDARY_CLOSED || boundary > SMOKE_BOUNDARY_NO_SLIP)
            return fail(error, AIRBEND_EINVAL, "the %s side has the unknown boundary %d",
                        names[side], boundary);
        if (boundary == SMOKE_BOUNDARY_PERIODIC && options->boundary[side ^ 1] != boundary)
            return fail(error, AIRBEND_EINVAL,
                        "the %s side is periodic, so the %s side must be too", names[side],
                        names[side ^ 1]);
        TRY(check_vector(options->wall_velocity[side], CHECK_MAX_SPEED, "a wall's velocity",
                         error));
    }
    return AIRBEND_OK;
}

airbend_status solver_check_memory(const smoke_solver_options *options, bool with_obstacles,
                                   airbend_error *error) {
    const int32_t *size = options->grid;
    grid cells = grid_make(size, options->boundary);
    int fields = BASIC_FIELDS + (with_obstacles ? OBSTACLE_FIELDS : 0);
    if (with_obstacles || !cosine_suits(&cells))
        fields += MULTIGRID_FIELDS;
    if (options->advection == SMOKE_ADVECTION_SMOOTH)
        fields += TRACING_FIELDS;
    double needed = (double)cells.length * sizeof(float) * fields;
    double available = (double)usable_memory();
    if (needed > available)
        return fail(error, AIRBEND_ELIMIT,
                    "a grid of %dx%dx%d%s needs %.1f GB of memory, but only %.1f GB can be had",
                    size[AXIS_X], size[AXIS_Y], size[AXIS_Z],
                    with_obstacles ? " with obstacles" : "", needed / GIGABYTE,
                    available / GIGABYTE);
    if (cells.length > INT32_MAX)
        return fail(error, AIRBEND_ELIMIT,
                    "a grid of %dx%dx%d is past the limit of two billion cells", size[AXIS_X],
                    size[AXIS_Y], size[AXIS_Z]);
    return AIRBEND_OK;
}

static airbend_status check_grid(const smoke_solver_options *options, airbend_error *error) {
    const int32_t *size = options->grid;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        if (size[axis] < 1 || size[axis] > GRID_MAX_SIZE)
            return fail(error, size[axis] < 1 ? AIRBEND_EINVAL : AIRBEND_ELIMIT,
                        "the grid is %dx%dx%d, but each side must have 1 to %d cells", size[AXIS_X],
                        size[AXIS_Y], size[AXIS_Z], GRID_MAX_SIZE);
    TRY(solver_check_memory(options, false, error));
    TRY(check_range(options->cell_size, SMALLEST_CELL, LARGEST_CELL, "the cell size in metres",
                    error));
    return check_vector(options->origin,
                        MIN(MAX_ORIGIN_CELLS * options->cell_size, CHECK_MAX_METRES),
                        "the domain's origin", error);
}

static airbend_status check_physics(const smoke_solver_options *options, airbend_error *error) {
    const double most = CHECK_MAX_AMOUNT;
    for (const channel *each = channel_table; each < channel_table + CHANNEL_COUNT; each++) {
        TRY(check_range(setting_get(options, each->lift), -most, most, each->lift.name, error));
        TRY(check_range(setting_get(options, each->decay), 0, most, each->decay.name, error));
    }
    TRY(check_range(options->viscosity, 0, MAX_VISCOSITY, "viscosity", error));
    TRY(check_range(options->vorticity, 0, MAX_VORTICITY, "vorticity", error));
    TRY(check_range(options->eddy_size, 0, CHECK_MAX_METRES, "the eddy size in metres", error));
    TRY(check_range(options->turbulence, 0, MAX_FIRE_SETTING, "turbulence", error));
    TRY(check_range(options->turbulence_size, 0, CHECK_MAX_METRES,
                    "the turbulence's size in metres", error));
    TRY(check_range(options->clearing, 0, MAX_FIRE_SETTING, "clearing", error));
    TRY(check_range(options->flame_turbulence, 0, MAX_FIRE_SETTING, "flame turbulence", error));
    TRY(check_range(options->burn_rate, 0, MAX_FIRE_SETTING, "the burn rate", error));
    TRY(check_range(options->soot, 0, MAX_FIRE_SETTING, "soot", error));
    TRY(check_range(options->expansion, 0, MAX_FIRE_SETTING, "expansion", error));
    TRY(check_vector(options->wind, CHECK_MAX_SPEED, "the wind", error));
    return check_range(options->wind_drag, 0, most, "wind drag", error);
}

airbend_status solver_check_options(const smoke_solver_options *options, airbend_error *error) {
    TRY(check_sides(options, error));
    TRY(check_grid(options, error));
    if (options->projection < SMOKE_PROJECTION_AUTO ||
        options->projection > SMOKE_PROJECTION_COARSE)
        return fail(error, AIRBEND_EINVAL, "there is no projection numbered %d",
                    options->projection);
    if (options->advection < SMOKE_ADVECTION_SHARP || options->advection > SMOKE_ADVECTION_SMOOTH)
        return fail(error, AIRBEND_EINVAL, "there is no advection numbered %d", options->advection);
    TRY(check_range(options->block_size, BLOCKS_MIN_SIZE, BLOCKS_MAX_SIZE, "the block size",
                    error));
    return check_physics(options, error);
}
