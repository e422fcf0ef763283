/* Advancing a simulation by one frame. */
#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/floats.h"
#include "libsmoke/io/volume.h"
#include "libsmoke/simulation/simulation.h"
#include "libsmoke/solver/control.h"

#include <string.h>

/* A [change] takes effect with the step in which its time falls, or with the first. */
static airbend_status apply_changes(const smoke_simulation *self, const substep *step,
                                    airbend_error *error) {
    bool is_first = self->info.frames == 0 && self->frame.substeps_done == 0 &&
                    step->from == self->frame.substep_start;
    for (size_t i = 0; i < self->change_count; i++) {
        const section *each = self->changes[i];
        double time = each->values.physics.time + TIME_SLACK;
        if ((time < step->from && !is_first) || time >= step->to)
            continue;
        section_values merged;
        smoke_solver_get_options(step->solver, &merged.physics.solver,
                                 sizeof merged.physics.solver);
        section_overlay(each, &merged);
        TRY(smoke_solver_set_options(step->solver, &merged.physics.solver, error));
    }
    return AIRBEND_OK;
}

/* `share` is this step's part of what is left of the frame. */
static airbend_status prepare_substep(smoke_simulation *self, const substep *step, float share,
                                      airbend_error *error) {
    TRY(apply_changes(self, step, error));
    TRY(objects_apply(&self->objects, step, error));
    TRY(bodies_apply(&self->bodies, step, share, error));
    return actions_apply(&self->actions, step, error);
}

static void warn_of_pace(smoke_simulation *self, const section *too_fast) {
    if (too_fast && !self->has_warned_of_pace)
        warn_at(self->warnings, NULL, 0,
                "[%s%s%s] is too fast for %d steps a substep, so smoke may pass through it; raise "
                "shot.substeps",
                section_types[too_fast->kind].name, too_fast->name[0] ? " " : "", too_fast->name,
                STRIDES_MOST_PARTS);
    self->has_warned_of_pace |= too_fast != NULL;
}

static double shortest_part(const frame_progress *frame, int32_t substeps) {
    return fmax(frame->dt / substeps / STRIDES_MOST_PARTS, 4 * SOLVER_SHORTEST_STEP);
}

static airbend_status prepare_part(smoke_simulation *self, int32_t substeps, airbend_error *error) {
    frame_progress *frame = &self->frame;
    double dt = frame->dt / substeps;
    substep step = simulation_substep(self, frame->substep_left);
    frame->part =
        pace_next_part(&self->objects, &step, self->last_pace, shortest_part(frame, substeps));
    if (frame->part.seconds > 0.75 * frame->substep_left) /* all of it, but for rounding */
        frame->part.seconds = frame->substep_left;
    warn_of_pace(self, frame->part.too_fast);

    step = simulation_substep(self, frame->part.seconds);
    double left = frame->substep_left + (substeps - frame->substeps_done - 1) * dt;
    frame->is_prepared = true;
    frame->sources_after = solver_last_id(self->solver);
    airbend_status status =
        prepare_substep(self, &step, (float)(frame->part.seconds / left), error);
    frame->last_source = solver_last_id(self->solver);
    return status;
}

/* Whoever reads the frame judges its divergence by the whole frame. */
static airbend_status step_solver(smoke_simulation *self, int32_t substeps, airbend_error *error) {
    const frame_progress *frame = &self->frame;
    bool ends_frame =
        frame->part.seconds == frame->substep_left && frame->substeps_done == substeps - 1;
    solver_enclose_step(
        self->solver, (enclosing_step){shortest_part(frame, substeps), ends_frame ? frame->dt : 0});
    uint64_t slowed = solver_slowed_steps(self->solver);
    TRY(smoke_solver_step(self->solver, frame->part.seconds, error));
    if (slowed == 0 && solver_slowed_steps(self->solver) > 0)
        warn_at(self->warnings, NULL, 0,
                "the air would go more than 256 cells in a step, so it is held back; raise "
                "shot.substeps");
    return AIRBEND_OK;
}

static airbend_status run_substeps(smoke_simulation *self, int32_t substeps, airbend_error *error) {
    frame_progress *frame = &self->frame;
    while (frame->substeps_done < substeps) {
        if (frame->substep_left == 0) {
            frame->substep_start = self->info.time;
            frame->substep_left = frame->dt / substeps;
        }
        if (!frame->is_prepared)
            TRY(prepare_part(self, substeps, error));
        const substep step = simulation_substep(self, frame->part.seconds);
        TRY(step_solver(self, substeps, error));
        frame->is_prepared = false;
        actions_advance(&self->actions, &step);
        self->last_pace = frame->part.pace;
        frame->substep_left -= frame->part.seconds;
        frame->substeps_done += frame->substep_left == 0;
        self->info.time = frame->substep_start + (frame->dt / substeps - frame->substep_left);
    }
    return AIRBEND_OK;
}

/* They are heard from the camera. */
static airbend_status move_props(smoke_simulation *self, double dt, airbend_error *error) {
    if (self->props.count == 0)
        return AIRBEND_OK;
    const int32_t *size = self->scene->sections[SECTION_SHOT].values.shot.size;
    smoke_view view;
    smoke_simulation_get_view(self, &view, sizeof view);
    smoke_view_place(&view, self->domain.origin, self->domain.size, (float)size[0] / (float)size[1],
                     NULL);
    const prop_world world = {self->solver, &self->objects, &self->bodies, self->info.time,
                              dt,           view.position};
    return props_advance(&self->props, &world, error);
}

static airbend_status check_dt(double dt, int32_t substeps, airbend_error *error) {
    if (dt >= SOLVER_SHORTEST_STEP * substeps && dt <= SOLVER_LONGEST_STEP)
        return AIRBEND_OK;
    return fail(error, AIRBEND_EINVAL, "a frame must last from %g to %g seconds, not %g",
                SOLVER_SHORTEST_STEP * substeps, SOLVER_LONGEST_STEP, dt);
}

/* `started` is when the solver's share began. */
static airbend_status finish_frame(smoke_simulation *self, double dt, double started,
                                   airbend_error *error) {
    double solved = clock_now();
    self->info.solver_seconds = solved - started;
    self->info.frames++;
    self->last_dt = dt;
    self->frame = (frame_progress){0};
    if (!self->detail)
        return AIRBEND_OK;
    flow_view view;
    simulation_view_flow(self, false, &view);
    TRY(smoke_detail_update(self->detail, &view.flow, dt, error));
    self->info.detail_seconds = clock_now() - solved;
    return AIRBEND_OK;
}

airbend_status smoke_simulation_step(smoke_simulation *simulation, double dt,
                                     airbend_error *error) {
    USE_DEFAULT_FLOATS;
    int32_t substeps = simulation->scene->sections[SECTION_SHOT].values.shot.substeps;
    double started = clock_now();
    if (simulation->frame.dt == 0) {
        TRY(check_dt(dt, substeps, error));
        TRY(move_props(simulation, dt, error));
        simulation->frame.dt = dt;
    }
    if (!objects_have_forms(&simulation->objects, simulation->solver))
        return fail(error, AIRBEND_EINVAL,
                    "the form of one of the scene's meshes has been removed");
    simulation->replayed_solid.count = 0;
    TRY(run_substeps(simulation, substeps, error));
    return finish_frame(simulation, simulation->frame.dt, started, error);
}

static airbend_status replay_fields(smoke_simulation *self, const smoke_volume *frame,
                                    airbend_error *error) {
    for (smoke_field_id id = 0; id < FIELD_COUNT; id++) {
        const packed_field *field = &frame->fields[id];
        if (field->count && !field_is_derived(id))
            TRY(smoke_solver_set_field(self->solver, id, field->values, field->count, error));
        else if (channel_is_color(field_channel(id)))
            solver_whiten(self->solver);
        else if (id != SMOKE_FIELD_SOLID && id != SMOKE_FIELD_FLAME)
            solver_zero_field(self->solver, id);
    }
    smoke_field solid = volume_view(frame, SMOKE_FIELD_SOLID);
    return packed_copy(&self->replayed_solid, &solid) ? AIRBEND_OK : fail_memory(error);
}

airbend_status smoke_simulation_replay(smoke_simulation *simulation, const smoke_volume *frame,
                                       double dt, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    const int32_t *ours = simulation->domain.grid, *theirs = frame->info.grid;
    double started = clock_now();
    TRY(check_dt(dt, 1, error));
    if (memcmp(ours, theirs, sizeof frame->info.grid) != 0)
        return fail(error, AIRBEND_EINVAL,
                    "the frame's grid is %dx%dx%d, but the run's is %dx%dx%d", theirs[0], theirs[1],
                    theirs[2], ours[0], ours[1], ours[2]);
    TRY(move_props(simulation, dt, error));
    TRY(replay_fields(simulation, frame, error));
    simulation->info.time = isnan(frame->info.time) ? simulation->info.time + dt : frame->info.time;
    /* A frame with no solid cells shows the solver's, among which must be none that have gone. */
    objects_remove_absent(&simulation->objects, simulation->solver, simulation->info.time);
    return finish_frame(simulation, dt, started, error);
}
