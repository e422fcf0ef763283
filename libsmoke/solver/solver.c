/* A solver's life and its settings. */
#include "libsmoke/solver/solver.h"

#include "common/error.h"
#include "common/os/floats.h"
#include "common/sized.h"

#include <string.h>

enum { SOURCES_RESERVED = 64 };

static airbend_status import_options(smoke_solver_options *ours, const smoke_solver_options *theirs,
                                     airbend_error *error) {
    *ours = solver_default_options();
    TRY(sized_import(ours, sizeof *ours, theirs, "smoke_solver_options", error));
    return solver_check_options(ours, error);
}

static airbend_status allocate_parts(smoke_solver *self, airbend_error *error) {
    const smoke_solver_options *options = &self->options;
    const domain_box domain = domain_make(options->grid, options->cell_size, options->origin);
    pool *threads;
    TRY(pool_create(&options->threads, &threads, error));
    TRY(air_init(&self->air, &domain, options->boundary, threads, error));
    TRY(solver_need_channel(self, DENSITY_CHANNEL, error));
    TRY(splitting_init(&self->splitting, &self->air, error));
    if (self->options.advection == SMOKE_ADVECTION_SMOOTH)
        TRY(tracing_prepare(&self->tracing, &self->air, error));
    TRY(projection_init(&self->projection, &self->air, options, tiling_suits(options), error));
    if (tiling_suits(options)) {
        TRY(tiling_init(&self->tiling, &self->air, &self->projection.blocks,
                        self->projection.coarse.within, error));
        self->views = views_create(&self->tiling);
        if (!self->views)
            return fail_memory(error);
    }
    if (!RESERVE(self->sources.items, self->sources.capacity, SOURCES_RESERVED))
        return fail_memory(error);
    return AIRBEND_OK;
}

/* Air between two open sides goes with the air outside, which nothing else would set moving. */
static void follow_wind(smoke_solver *self, vec3 change) {
    air *fluid = &self->air;
    bool has_changed = false;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const smoke_boundary *sides = &self->options.boundary[2 * axis];
        float added = vec3_component(change, axis);
        if (added == 0 || sides[0] != SMOKE_BOUNDARY_OPEN || sides[1] != SMOKE_BOUNDARY_OPEN)
            continue;
        has_changed = true;
        air_add_velocity(fluid, axis, added);
    }
    if (!has_changed)
        return;
    self->obstacles.disturbed = true;
    views_forget(self->views);
    air_bound_velocity(fluid, NULL);
    air_measure(fluid);
}

airbend_status smoke_solver_create(const smoke_solver_options *options, smoke_solver **out,
                                   airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    smoke_solver_options checked;
    TRY(import_options(&checked, options, error));
    smoke_solver *self = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    self->options = checked;
    airbend_status status = allocate_parts(self, error);
    if (status != AIRBEND_OK) {
        smoke_solver_free(self);
        return status;
    }
    follow_wind(self, checked.wind);
    *out = self;
    return AIRBEND_OK;
}

void smoke_solver_free(smoke_solver *solver) {
    USE_DEFAULT_FLOATS;
    if (!solver)
        return;
    obstacle_list_release(&solver->obstacles, &solver->air.grid);
    free(solver->sources.items);
    form_list_release(&solver->forms);
    views_free(solver->views);
    tiling_release(&solver->tiling);
    projection_release(&solver->projection);
    tracing_release(&solver->tracing, &solver->air.grid);
    splitting_release(&solver->splitting);
    air_release(&solver->air);
    pool_free(solver->air.threads);
    free(solver);
}

/* Makes those of `count` rows that are missing. The air gets all of them, or none. */
static bool need_rows(smoke_solver *self, int first, int count) {
    const grid *cells = &self->air.grid;
    /* A cancelled step goes on with the advection that it began with. */
    bool is_traced = self->options.advection == SMOKE_ADVECTION_SMOOTH ||
                     self->step.advection == SMOKE_ADVECTION_SMOOTH;
    if ((!is_traced || grid_need_fields(cells, &self->tracing.received[first], count)) &&
        grid_need_fields(cells, &self->air.channels[first], count))
        return true;
    for (int row = first; row < first + count; row++) {
        grid_free_field(cells, self->air.channels[row]);
        self->air.channels[row] = NULL;
    }
    return false;
}

static bool need_fire(smoke_solver *self) {
    air *fluid = &self->air;
    return (fluid->channels[HEAT_CHANNEL] || need_rows(self, HEAT_CHANNEL, 1)) &&
           grid_need_fields(&fluid->grid, &fluid->flame, 1) &&
           grid_need_fields(&fluid->grid, &fluid->expansion, 1) && need_rows(self, FUEL_CHANNEL, 1);
}

void solver_whiten(smoke_solver *self) {
    const air *fluid = &self->air;
    const float *density = fluid->channels[DENSITY_CHANNEL];
    for (int row = RED_CHANNEL; fluid->channels[RED_CHANNEL] && row <= BLUE_CHANNEL; row++) {
        FOR_EACH_RUN_IN_USE(&fluid->grid, CENTRED, y, z, run) {
            ptrdiff_t at = grid_index(&fluid->grid, run.begin, y, z);
            memcpy(fluid->channels[row] + at, density + at,
                   (size_t)(run.end - run.begin) * sizeof *density);
        }
        self->tiling.owed[row] = self->tiling.owed[DENSITY_CHANNEL];
    }
    views_forget(self->views);
}

airbend_status solver_need_channel(smoke_solver *self, int row, airbend_error *error) {
    if (self->air.channels[row])
        return AIRBEND_OK;
    bool made = channel_is_color(row) ? need_rows(self, RED_CHANNEL, 3)
                : row == FUEL_CHANNEL ? need_fire(self)
                                      : need_rows(self, row, 1);
    if (made && channel_is_color(row))
        solver_whiten(self);
    return made ? AIRBEND_OK : fail_memory(error);
}

airbend_status solver_expect_source(smoke_solver *self, const smoke_source *source,
                                    airbend_error *error) {
    for (int row = 0; row < CHANNEL_COUNT; row++)
        if (setting_get(source, channel_table[row].rate) != 0)
            TRY(solver_need_channel(self, row, error));
    return source->has_color ? solver_need_channel(self, RED_CHANNEL, error) : AIRBEND_OK;
}

bool solver_has_channel(const smoke_solver *self, int row) {
    return self->air.channels[row] != NULL;
}

pool *solver_pool(const smoke_solver *solver) {
    return solver->air.threads;
}

void smoke_solver_get_options(const smoke_solver *solver, smoke_solver_options *options,
                              size_t size) {
    sized_export(options, size, &solver->options, sizeof solver->options);
}

airbend_status smoke_solver_set_options(smoke_solver *solver, const smoke_solver_options *options,
                                        airbend_error *error) {
    USE_DEFAULT_FLOATS;
    smoke_solver_options next;
    TRY(import_options(&next, options, error));
    const smoke_solver_options *now = &solver->options;
    if (memcmp(next.grid, now->grid, sizeof next.grid) != 0 ||
        memcmp(next.boundary, now->boundary, sizeof next.boundary) != 0 ||
        next.cell_size != now->cell_size || !vec3_equal(next.origin, now->origin) ||
        next.projection != now->projection || next.block_size != now->block_size)
        return fail(error, AIRBEND_EINVAL,
                    "a solver's grid, cell size, origin, boundaries and projection cannot change");
    if (!vec3_equal(next.wind, now->wind))
        TRY(solver_require_whole_step(solver, "change the wind", error));
    if (next.advection == SMOKE_ADVECTION_SMOOTH && now->advection != next.advection) {
        TRY(solver_require_whole_step(solver, "change the advection", error));
        TRY(tracing_prepare(&solver->tracing, &solver->air, error));
    }
    follow_wind(solver, vec3_sub(next.wind, now->wind));
    next.threads = now->threads;
    solver->options = next;
    return AIRBEND_OK;
}

airbend_status solver_require_whole_step(const smoke_solver *self, const char *action,
                                         airbend_error *error) {
    if (self->step.stages_done == 0)
        return AIRBEND_OK;
    return fail(error, AIRBEND_EINVAL, "cannot %s until the canceled step is finished", action);
}

void smoke_solver_clear(smoke_solver *solver) {
    USE_DEFAULT_FLOATS;
    air *fluid = &solver->air;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        grid_clear_field(&fluid->grid, fluid->velocity[axis]);
    for (int row = 0; row < CHANNEL_COUNT; row++)
        grid_clear_field(&fluid->grid, fluid->channels[row]);
    grid_clear_field(&fluid->grid, fluid->flame);
    grid_clear_field(&fluid->grid, fluid->expansion);
    grid_clear_field(&fluid->grid, fluid->pressure);
    grid_clear_field(&fluid->grid, fluid->guess);
    tiling_clear(&solver->tiling);
    views_forget(solver->views);
    tracing_reset(&solver->tracing, &fluid->grid);
    air_measure(fluid);
    solver->history.last_pace = 0;
    solver->history.emitted = solver->history.outflow = solver->history.dissipated = 0;
    solver->step = (step_progress){0};
    follow_wind(solver, solver->options.wind);
}

double smoke_solver_time(const smoke_solver *solver) {
    return solver->history.time;
}
