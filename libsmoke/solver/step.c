/* A step: advection, then sources, obstacles, fire and forces, then projection. */
#include "common/error.h"
#include "common/os/floats.h"
#include "libsmoke/field/checks.h"
#include "libsmoke/solver/fine_cells.h"
#include "libsmoke/solver/fire/fire.h"
#include "libsmoke/solver/forces/forces.h"
#include "libsmoke/solver/parts.h"

static void plan_part(smoke_solver *self) {
    step_progress *step = &self->step;
    self->air.whole_step = (float)step->whole_dt;
    parts_choose_next(self);
    parts_hold_back(self);
    fine_cells_choose(self, step->dt);
    parts_let_go(self);
    step->advection = self->options.advection;
    step->advection_passes =
        step->advection == SMOKE_ADVECTION_SHARP
            ? splitting_plan(&self->splitting, &self->air, (float)step->dt, parts_turn(self))
            : TRACING_PASSES;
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
                                               parts_time(self), self->step.dt);
    history->emitted += effects.gained;
    if (effects.has_filled_solids)
        obstacle_list_empty_solids(&self->obstacles, fluid);
    const fire_effects fire = fire_burn(fluid, &self->projection, options, dt);
    history->emitted += fire.soot;
    history->dissipated += fire.cleared;
    bool is_at_limit = forces_accelerate(fluid, options, parts_time(self), dt);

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
    const bool is_moving = obstacle_list_is_moving(&self->obstacles);
    if (is_moving)
        obstacle_list_balance(&self->obstacles, fluid,
                              projection_find_pockets(&self->projection, fluid));
    obstacle_list_rest(&self->obstacles);
    /* Solids at rest only stop faces, which leaves the sides closed unless they wrap round. */
    if (is_moving || options->viscosity > 0 ||
        (fluid->solid && grid_has_periodic_axis(&fluid->grid)))
        air_bound_velocity(fluid, NULL);
    return is_at_limit;
}

/* A part's stages are the passes of advection, and then this. Sources and obstacles only matter
 * here, so a host may change them while a step is cancelled. */
static void finish_part(smoke_solver *self) {
    step_progress *step = &self->step;
    parts_hold_back(self);
    fine_cells_follow_advection(self);
    step->is_slowed |= apply_forces(self);
    parts_let_go(self);
    double judged_dt =
        parts_is_last(step) ? fmax(step->whole_dt, self->enclosing.judged_dt) : step->dt;
    step->iterations +=
        projection_run(&self->projection, &self->air, (float)step->dt, (float)judged_dt);
    const substep_plan *plan = &self->splitting.plans[CENTRED];
    bool is_split = step->advection == SMOKE_ADVECTION_SHARP;
    step->substeps += is_split ? plan->substeps : 1;
    step->is_slowed |= is_split && plan->is_slowed;
    self->history.last_part = step->dt;
    self->history.last_pace = step->pace;
    step->left -= step->dt;
    step->parts_done++;
    step->stages_done = 0;
    step->was_interrupted = step->has_undrawn_obstacle = false;
    views_forget(self->views);
}

static void finish_step(smoke_solver *self) {
    const step_progress *step = &self->step;
    solver_history *history = &self->history;
    history->iterations = step->iterations;
    history->substeps = step->substeps;
    history->slowed_steps += step->is_slowed;
    history->steps++;
    history->time += step->whole_dt;
    history->last_dt = step->whole_dt;
    self->step = (step_progress){0};
    self->enclosing = (enclosing_step){0};
}

void solver_enclose_step(smoke_solver *self, enclosing_step enclosing) {
    self->enclosing = enclosing;
}

uint64_t solver_slowed_steps(const smoke_solver *self) {
    return self->history.slowed_steps;
}

static bool host_cancels(const smoke_solver *self, uint64_t done, uint64_t total) {
    const smoke_solver_options *options = &self->options;
    return options->progress && options->progress(options->user, done, total) != 0;
}

/* How many stages a step has is known only if it has one part. Otherwise progress is in millionths.
 */
static uint64_t progress_total(const step_progress *step) {
    return step->dt == step->whole_dt ? (uint64_t)step->advection_passes + 1 : 1000000;
}

static uint64_t progress_done(const step_progress *step) {
    double in_part = step->dt * step->stages_done / (step->advection_passes + 1);
    return (uint64_t)llround((step->whole_dt - step->left + in_part) / step->whole_dt *
                             (double)progress_total(step));
}

airbend_status smoke_solver_step(smoke_solver *solver, double dt, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    TRY(check_range(dt, SOLVER_SHORTEST_STEP, SOLVER_LONGEST_STEP, "the step in seconds", error));
    step_progress *step = &solver->step;
    if (step->stages_done == 0)
        step->whole_dt = step->left = dt;
    for (; step->left > 0; finish_part(solver)) {
        if (step->stages_done == 0)
            plan_part(solver);
        while (step->stages_done < step->advection_passes) {
            solver->history.outflow += advect(solver, step->stages_done++);
            views_forget(solver->views);
            if (host_cancels(solver, progress_done(step), progress_total(step))) {
                step->was_interrupted = true;
                return fail_canceled(error);
            }
        }
    }
    const uint64_t total = progress_total(step);
    finish_step(solver);
    (void)host_cancels(solver, total, total); /* too late to stop */
    return AIRBEND_OK;
}
