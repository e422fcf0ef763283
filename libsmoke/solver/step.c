/* A step: advection, then sources, obstacles, fire and forces, then projection. */
#include "common/error.h"
#include "common/os/floats.h"
#include "libsmoke/field/checks.h"
#include "libsmoke/solver/fine_cells.h"
#include "libsmoke/solver/fire/fire.h"
#include "libsmoke/solver/forces/forces.h"

static void plan_step(smoke_solver *self, double dt) {
    fine_cells_choose(self, dt);
    self->step = (step_progress){dt, self->options.advection, TRACING_PASSES};
    if (self->step.advection == SMOKE_ADVECTION_SHARP)
        self->step.advection_passes =
            splitting_plan(&self->splitting, &self->air, (float)dt, self->history.steps);
}

static double advect(smoke_solver *self, int pass) {
    if (self->step.advection == SMOKE_ADVECTION_SHARP)
        return splitting_run_pass(&self->splitting, &self->air, pass, self->options.wind);
    return tracing_run_pass(&self->tracing, &self->air, pass, (float)self->step.dt,
                            self->options.wind);
}

/* Returns whether the speed limit held the air back. */
static bool apply_forces(smoke_solver *self) {
    air *fluid = &self->air;
    const smoke_solver_options *options = &self->options;
    solver_history *history = &self->history;
    float dt = (float)self->step.dt;

    fire_undo_thinning(fluid, dt);
    obstacle_list_arrive(&self->obstacles, fluid, &self->forms);
    for (int row = 0; row < CHANNEL_COUNT; row++) {
        double faded = forces_fade(fluid, fluid->channels[row],
                                   setting_get(options, channel_table[row].decay), dt);
        history->dissipated += row == DENSITY_CHANNEL ? faded : 0;
    }
    source_effects effects = source_list_apply(&self->sources, fluid, &self->forms, options->seed,
                                               history->time, self->step.dt);
    history->emitted += effects.gained;
    if (effects.has_filled_solids)
        obstacle_list_empty_solids(&self->obstacles, fluid);
    history->emitted += fire_burn(fluid, &self->projection, options, dt);
    bool is_at_limit = forces_accelerate(fluid, options, history->time, dt);

    float share;
    for (int passes = forces_plan_diffusion(fluid, options->viscosity, dt, &share); passes > 0;
         passes--) {
        obstacle_list_push(&self->obstacles, fluid, dt);
        if (fluid->grid.is_sparse)
            far_give_velocity(fluid, self->tiling.blocks, SPREAD_TO_HALO, NULL);
        forces_diffuse(fluid, options->wall_velocity, share, dt);
        if (fluid->grid.is_sparse)
            far_give_velocity(fluid, self->tiling.blocks, SPREAD_TO_BORDER, NULL);
    }
    obstacle_list_push(&self->obstacles, fluid, dt);
    if (obstacle_list_is_moving(&self->obstacles))
        obstacle_list_balance(&self->obstacles, fluid,
                              projection_find_pockets(&self->projection, fluid));
    obstacle_list_rest(&self->obstacles);
    if (self->obstacles.count > 0 || options->viscosity > 0)
        air_bound_velocity(fluid, NULL);
    return is_at_limit;
}

/* The stages are the passes of advection, and then this. Sources and obstacles only matter here, so
 * a host may change them while a step is cancelled. */
static void finish_step(smoke_solver *self) {
    solver_history *history = &self->history;
    fine_cells_follow_advection(self);
    bool is_at_limit = apply_forces(self);
    history->iterations = projection_run(&self->projection, &self->air, (float)self->step.dt,
                                         (float)fmax(self->step.dt, self->judged_dt));
    self->judged_dt = 0;
    bool is_split = self->step.advection == SMOKE_ADVECTION_SHARP;
    history->substeps = is_split ? self->splitting.plans[CENTRED].substeps : 1;
    history->slowed_steps += is_at_limit || (is_split && self->splitting.plans[CENTRED].is_slowed);
    history->steps++;
    history->time += self->step.dt;
    history->last_dt = self->step.dt;
    self->step = (step_progress){0};
    views_forget(self->views);
}

void solver_judge_step_as(smoke_solver *self, double seconds) {
    self->judged_dt = seconds;
}

uint64_t solver_slowed_steps(const smoke_solver *self) {
    return self->history.slowed_steps;
}

static bool host_cancels(const smoke_solver *self, int done, int stages) {
    const smoke_solver_options *options = &self->options;
    return options->progress &&
           options->progress(options->user, (uint64_t)done, (uint64_t)stages) != 0;
}

airbend_status smoke_solver_step(smoke_solver *solver, double dt, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    TRY(check_range(dt, SOLVER_SHORTEST_STEP, SOLVER_LONGEST_STEP, "the step in seconds", error));
    step_progress *step = &solver->step;
    if (step->stages_done == 0)
        plan_step(solver, dt);
    int stages = step->advection_passes + 1;
    while (step->stages_done < step->advection_passes) {
        solver->history.outflow += advect(solver, step->stages_done++);
        views_forget(solver->views);
        if (host_cancels(solver, step->stages_done, stages)) {
            step->was_interrupted = true;
            return fail_canceled(error);
        }
    }
    finish_step(solver);
    (void)host_cancels(solver, stages, stages); /* too late to stop */
    return AIRBEND_OK;
}
