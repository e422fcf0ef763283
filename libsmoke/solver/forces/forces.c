#include "libsmoke/solver/forces/forces.h"

#include "common/memory.h"

/* Confinement of strength 1 adds this many times a second the difference in velocity across an
 * eddy. At 24 steps a second and a cell to an eddy, strengths are then the same as mantaflow's. */
#define CONFINEMENT_RATE 24.0f
/* There, this share of the strength, up to a limit, only makes up for what advection blurs, which
 * is in proportion to the cell. tests/bench/plume_height.py shows the effect. */
#define SHARE_FOR_BLUR 0.15f
#define MOST_FOR_BLUR 0.05f
/* However long the step, it adds no more than this much of that difference. */
#define MAX_CONFINEMENT 1.0f
/* In 1/s. Slower eddies get less, or air that was once stirred would boil for ever. */
#define FULLY_CONFINED_VORTICITY 8.0f
/* Eddies have this size, in metres, in domains whose unit is within these multiples of it. */
#define USUAL_EDDY_SIZE 0.025f
#define LEAST_EDDIES_ACROSS 40.0f
#define MOST_EDDIES_ACROSS 160.0f
/* Kernels can read this far past a row. */
#define LONGEST_SPAN 16.0f

/* Of turbulence: see noise_style. */
#define SMOKE_SPREAD 1.8f
#define FLAME_SPREAD 1.35f
#define SMOKE_HERTZ 0.3f
#define FLAME_HERTZ 1.6f
#define LEAST_CELLS_STIRRED 4.0f

/* Explicit diffusion is stable below 1/6, and damps the finest ripples well below this. */
#define MAX_DIFFUSION_SHARE 0.15f
#define MAX_DIFFUSION_PASSES 1024.0f

static const force_kernels *kernels_for(const air *fluid) {
    return CPU_SELECT(fluid->path, force_kernels);
}

static float eddy_size_of(const smoke_solver_options *options) {
    if (options->eddy_size > 0)
        return options->eddy_size;
    float unit = domain_make(options->grid, options->cell_size, options->origin).unit;
    return clampf(USUAL_EDDY_SIZE, unit / MOST_EDDIES_ACROSS, unit / LEAST_EDDIES_ACROSS);
}

/* Differences are taken across the whole number of cells that is nearest to an eddy, and scaled for
 * what that misses. Across one fine cell, the force would feed noise that moves no smoke. */
static force_job plan_forces(air *fluid, const smoke_solver_options *options, float dt) {
    float cell_size = fluid->domain.cell_size, cells = eddy_size_of(options) / cell_size;
    float span = clampf(roundf(cells), 1, LONGEST_SPAN);
    float for_blur = MIN(SHARE_FOR_BLUR * options->vorticity, MOST_FOR_BLUR);
    float strength = options->vorticity * cells + for_blur * (1 - cells);
    int period = grid_is_periodic(&fluid->grid, AXIS_X) ? fluid->grid.size[AXIS_X] : 0;
    force_job job = {
        .air = fluid,
        .span = (int)span,
        .span_along_x = period ? (int)span % period : (int)span,
        .period_along_x = period,
        .keeps_momentum = grid_has_periodic_axis(&fluid->grid),
        .confinement = MIN(strength * CONFINEMENT_RATE * dt / span, MAX_CONFINEMENT) / 4,
        .pattern_per_cell = 1 / (float)grid_longest_side(&fluid->grid),
        .vigour_per_curl = 1 / (4 * FULLY_CONFINED_VORTICITY * span * cell_size),
        .kept = expf(-options->wind_drag * dt),
        .speed_limit = air_speed_limit(fluid, dt),
    };
    for (int row = 0; row < CHANNEL_COUNT; row++)
        job.lifts[row] = setting_get(options, channel_table[row].lift) * dt;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        job.added[axis] = (1 - job.kept) * vec3_component(options->wind, axis);
    return job;
}

/* Smoke is stirred in larger swirls too, and slowly, or it would wobble like jelly. */
static void plan_stirring(force_job *job, const smoke_solver_options *options, double time,
                          float dt, noise noises[2]) {
    const air *fluid = job->air;
    const float size =
        options->turbulence_size > 0 ? options->turbulence_size : noise_usual_size(&fluid->domain);
    job->stirring = fluid->channels[DENSITY_CHANNEL] ? options->turbulence * dt : 0;
    job->flame_stirring = fluid->channels[FUEL_CHANNEL] ? options->flame_turbulence * dt : 0;
    if (job->stirring > 0) {
        noise_style style = {size * SMOKE_SPREAD, SMOKE_SPREAD, SMOKE_HERTZ, LEAST_CELLS_STIRRED,
                             options->seed};
        noise_plan(&noises[0], fluid, style, time + dt / 2);
        job->noise = &noises[0];
    }
    if (job->flame_stirring > 0) {
        noise_style style = {size, FLAME_SPREAD, FLAME_HERTZ, LEAST_CELLS_STIRRED,
                             options->seed + ((uint64_t)1 << 32)};
        noise_plan(&noises[1], fluid, style, time + dt / 2);
        job->flame_noise = &noises[1];
    }
}

bool forces_accelerate(air *fluid, const smoke_solver_options *options, double time, float dt) {
    const force_kernels *kernels = kernels_for(fluid);
    force_job job = plan_forces(fluid, options, dt);
    noise noises[2];
    plan_stirring(&job, options, time, dt, noises);
    pipeline work = air_pipeline(fluid);
    if (job.confinement > 0) {
        pipeline_add(&work, air_close_layer, fluid, 0);
        pipeline_add(&work, kernels->find_curl, &job, job.span);
    }
    pipeline_add(&work, kernels->find_changes, &job, job.span);
    /* Where no wall takes it up, confinement's net push would change the momentum. */
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (!grid_is_periodic(&fluid->grid, axis))
            continue;
        pipeline_run(&work);
        job.added[axis] -= (float)(air_sum_partials(fluid, (size_t)fluid->grid.size[AXIS_Y], axis) /
                                   (double)grid_cell_count(&fluid->grid));
    }
    pipeline_add(&work, kernels->apply_changes, &job, 1);
    pipeline_run(&work);
    return air_largest_partial(fluid, (size_t)fluid->grid.size[AXIS_Y] + 1, FASTEST_BEFORE_LIMIT) >
           job.speed_limit;
}

int forces_plan_diffusion(const air *fluid, float viscosity, float dt, float *share) {
    float whole = viscosity * dt / (fluid->domain.cell_size * fluid->domain.cell_size);
    float passes = MIN(ceilf(whole / MAX_DIFFUSION_SHARE), MAX_DIFFUSION_PASSES);
    *share = passes > 0 ? MIN(whole / passes, MAX_DIFFUSION_SHARE) : 0;
    return (int)passes;
}

void forces_diffuse(air *fluid, const vec3 *wall_velocity, float share, float dt) {
    vec3 limit = vec3_all(air_speed_limit(fluid, dt)), walls[SMOKE_SIDE_COUNT];
    for (int side = 0; side < SMOKE_SIDE_COUNT; side++)
        walls[side] = vec3_highest(vec3_lowest(wall_velocity[side], limit), vec3_scale(limit, -1));
    air_bound_velocity(fluid, walls);
    scaling_job job = {.air = fluid, .factor = share};
    pool_run(fluid->threads, (size_t)fluid->grid.size[AXIS_Y] + 1, kernels_for(fluid)->diffuse,
             &job);
    air_swap_velocity_and_spares(fluid);
}

double forces_fade(air *fluid, float *field, float rate, float dt) {
    if (!field || rate == 0)
        return 0;
    size_t layers = (size_t)fluid->grid.size[AXIS_Y];
    scaling_job job = {fluid, field, -expm1f(-rate * dt)};
    pool_run(fluid->threads, layers, kernels_for(fluid)->fade, &job);
    return air_sum_partials(fluid, layers, 0);
}
