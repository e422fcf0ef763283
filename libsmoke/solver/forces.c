#include "libsmoke/solver/forces.h"

#include "common/memory.h"

/* Confinement of strength 1 adds this many times a second the difference in velocity across a
 * cell. At 24 steps a second, that makes strengths the same as mantaflow's. */
#define CONFINEMENT_RATE 24.0f
/* However long the step, it adds no more than this much of that difference. */
#define MAX_CONFINEMENT 1.0f

/* Explicit diffusion is stable below 1/6, and damps the finest ripples well below this. */
#define MAX_DIFFUSION_SHARE 0.15f
#define MAX_DIFFUSION_PASSES 1024.0f

static const force_kernels *kernels_for(const air *fluid) {
    return CPU_SELECT(fluid->path, force_kernels);
}

static void copy_spares_into_ghosts(air *fluid, int first, int count) {
    ghosted_field fields[AIR_SPARE_FIELDS];
    for (int index = 0; index < count; index++)
        fields[index] = ghosted_by_factor(fluid->spare[first + index], 1);
    grid_fill_ghosts(&fluid->grid, fluid->threads, fields, (size_t)count);
}

void forces_accelerate(air *fluid, const smoke_solver_options *options, float dt) {
    const force_kernels *kernels = kernels_for(fluid);
    size_t layers = (size_t)fluid->grid.size[AXIS_Y];
    force_job job = {
        .air = fluid,
        .confinement = MIN(options->vorticity * CONFINEMENT_RATE * dt, MAX_CONFINEMENT),
        .smoke_lift = options->buoyancy * dt,
        .heat_lift = options->heat_buoyancy * dt,
        .kept = expf(-options->wind_drag * dt),
        .speed_limit = AIR_MAX_CELLS_PER_STEP * fluid->cell_size / dt,
    };
    if (job.confinement > 0) {
        air_bound_velocity(fluid, NULL);
        pool_run(fluid->threads, layers, kernels->find_curl, &job);
        copy_spares_into_ghosts(fluid, SPARE_CURL_LENGTH, 1);
    }
    pool_run(fluid->threads, layers, kernels->find_changes, &job);
    copy_spares_into_ghosts(fluid, 0, AXIS_COUNT);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        job.added[axis] = (1 - job.kept) * vec3_component(options->wind, axis);
        /* Where no wall takes it up, confinement's net push would change the momentum. */
        if (grid_is_periodic(&fluid->grid, axis))
            job.added[axis] -= (float)(air_sum_partials(fluid, layers, axis) /
                                       (double)grid_cell_count(&fluid->grid));
    }
    pool_run(fluid->threads, layers + 1, kernels->apply_changes, &job);
}

int forces_plan_diffusion(const air *fluid, float viscosity, float dt, float *share) {
    float whole = viscosity * dt / (fluid->cell_size * fluid->cell_size);
    float passes = MIN(ceilf(whole / MAX_DIFFUSION_SHARE), MAX_DIFFUSION_PASSES);
    *share = passes > 0 ? MIN(whole / passes, MAX_DIFFUSION_SHARE) : 0;
    return (int)passes;
}

void forces_diffuse(air *fluid, const vec3 *wall_velocity, float share) {
    air_bound_velocity(fluid, wall_velocity);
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
