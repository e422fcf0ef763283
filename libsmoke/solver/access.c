/* Viewing, replacing, sampling and measuring a solver's fields. */
#include "common/error.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libsmoke/field/fields.h"
#include "libsmoke/field/sample.h"
#include "libsmoke/solver/fine_cells.h"
#include "libsmoke/solver/fire/fire.h"

#include <string.h>

/* NULL when the field is unknown or not in use. */
static float *values_of(const air *fluid, smoke_field_id id) {
    int row = field_channel(id), placement = field_placement(id);
    if (row >= 0)
        return fluid->channels[row];
    if (placement != CENTRED)
        return fluid->velocity[placement];
    return id == SMOKE_FIELD_SOLID      ? fluid->solid
           : id == SMOKE_FIELD_PRESSURE ? fluid->pressure
           : id == SMOKE_FIELD_FLAME    ? fluid->flame
                                        : NULL;
}

static float pressure_per_guess(const smoke_solver *self) {
    const double seconds = self->history.last_part;
    return seconds > 0 ? (float)(self->air.domain.cell_size / seconds) : 0;
}

smoke_field solver_view_field(const smoke_solver *self, smoke_field_id id, bool is_near_only) {
    const air *fluid = &self->air;
    float *values = values_of(fluid, id);
    smoke_field view = field_view(&fluid->domain, id, values);
    if (values && fluid->grid.is_sparse)
        view.values = views_get(self->views,
                                (view_request){id, values, is_near_only, pressure_per_guess(self)});
    view.row_stride = (size_t)fluid->grid.stride[AXIS_Y];
    view.slice_stride = (size_t)fluid->grid.stride[AXIS_Z];
    return view;
}

airbend_status smoke_solver_get_field(const smoke_solver *solver, smoke_field_id id,
                                      smoke_field *field, size_t size, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    TRY(field_check_id(id, error));
    smoke_field view = solver_view_field(solver, id, false);
    sized_export(field, size, &view, sizeof view);
    return AIRBEND_OK;
}

airbend_status smoke_solver_keep_pressure(smoke_solver *solver, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return grid_need_fields(&solver->air.grid, &solver->air.pressure, 1) ? AIRBEND_OK
                                                                         : fail_memory(error);
}

static void follow_change(smoke_solver *self, smoke_field_id changed) {
    self->obstacles.disturbed = true;
    views_forget(self->views);
    if (field_channel(changed) >= 0)
        self->tiling.owed[field_channel(changed)] = 0;
    if (changed == SMOKE_FIELD_FUEL || changed == SMOKE_FIELD_TEMPERATURE)
        fire_find_flame(&self->air);
    if (field_placement(changed) != CENTRED) {
        air_bound_velocity(&self->air, NULL);
        air_measure(&self->air);
    }
}

airbend_status smoke_solver_set_field(smoke_solver *solver, smoke_field_id id, const float *values,
                                      size_t count, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    air *fluid = &solver->air;
    TRY(solver_require_whole_step(solver, "set a field", error));
    TRY(field_check_id(id, error));
    if (field_is_derived(id))
        return fail(error, AIRBEND_EINVAL, "the %s field is read-only%s", field_name(id),
                    id == SMOKE_FIELD_SOLID ? ": add an obstacle instead" : "");
    TRY(field_check_values(&fluid->domain, id, values, count, error));
    if (field_channel(id) >= 0)
        TRY(solver_need_channel(solver, field_channel(id), error));
    smoke_field from = field_view(&fluid->domain, id, values);
    fine_cells_add_field(solver, id, values);
    float *to = values_of(fluid, id);
    FOR_EACH_RUN_IN_USE(&fluid->grid, field_placement(id), y, z, run)
        memcpy(to + grid_index(&fluid->grid, run.begin, y, z), field_row(&from, y, z) + run.begin,
               (size_t)(run.end - run.begin) * sizeof *to);
    follow_change(solver, id);
    return AIRBEND_OK;
}

void solver_zero_field(smoke_solver *solver, smoke_field_id id) {
    const air *fluid = &solver->air;
    grid_clear_field(&fluid->grid, values_of(fluid, id));
    if (fluid->far && (field_placement(id) != CENTRED || id == SMOKE_FIELD_PRESSURE))
        grid_clear_field(&fluid->far->grid, id == SMOKE_FIELD_PRESSURE ? fluid->far->guess
                                                                       : values_of(fluid->far, id));
    follow_change(solver, id);
}

/* A sample outside the tiles in use is interpolated from the far air. */
static float sparse_sample(const smoke_solver *self, smoke_field_id id, int x, int y, int z) {
    const air *fluid = &self->air, *far = fluid->far;
    const int placement = field_placement(id), last = fluid->grid.size[AXIS_X] - 1;
    tile_mask tiles = grid_face_tiles(&fluid->grid, placement, y, z);
    if (tiles_hold(tiles, MIN(x, last)) ||
        (placement == AXIS_X && tiles_hold(tiles, MAX(x - 1, 0))))
        return values_of(fluid, id)[grid_index(&fluid->grid, x, y, z)];
    if (placement == CENTRED && id != SMOKE_FIELD_PRESSURE)
        return 0;
    transfer_job job = {self->tiling.blocks,
                        .coarse = placement == CENTRED ? far->guess : far->velocity[placement],
                        .placement = placement, .spreading = SPREAD_SAME_MEAN};
    return blocks_spread_to(&job, x, y, z) * (placement == CENTRED ? pressure_per_guess(self) : 1);
}

static float sample_tiles(const smoke_solver *self, smoke_field_id id, const int size[AXIS_COUNT],
                          vec3 place) {
    int low[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        low[axis] = (int)clampf(vec3_component(place, axis), 0, (float)(size[axis] - 2));
    float corners[8];
    for (int corner = 0; corner < 8; corner++)
        corners[corner] = sparse_sample(self, id, low[AXIS_X] + corner % 2,
                                        low[AXIS_Y] + corner / 2 % 2, low[AXIS_Z] + corner / 4);
    return sample_array(
        corners, (int[]){2, 2, 2}, (ptrdiff_t[]){1, 2, 4},
        vec3_sub(place, (vec3){(float)low[AXIS_X], (float)low[AXIS_Y], (float)low[AXIS_Z]}));
}

float smoke_solver_sample(const smoke_solver *solver, smoke_field_id id, airbend_vec3 point) {
    USE_DEFAULT_FLOATS;
    const air *fluid = &solver->air;
    smoke_field view = field_view(&fluid->domain, id, values_of(fluid, id));
    if (!view.values)
        return 0;
    vec3 place = vec3_scale(vec3_sub(point, view.origin), 1 / view.spacing);
    return fluid->grid.is_sparse ? sample_tiles(solver, id, view.size, place)
                                 : sample_array(view.values, view.size, fluid->grid.stride, place);
}

airbend_vec3 smoke_solver_sample_velocity(const smoke_solver *solver, airbend_vec3 point) {
    USE_DEFAULT_FLOATS;
    return (vec3){smoke_solver_sample(solver, SMOKE_FIELD_VELOCITY_X, point),
                  smoke_solver_sample(solver, SMOKE_FIELD_VELOCITY_Y, point),
                  smoke_solver_sample(solver, SMOKE_FIELD_VELOCITY_Z, point)};
}

void smoke_solver_get_stats(const smoke_solver *solver, smoke_solver_stats *stats, size_t size) {
    USE_DEFAULT_FLOATS;
    const air *fluid = &solver->air;
    const solver_history *history = &solver->history;
    const air_kernels *kernels = air_kernels_for(fluid);
    double volume = air_cell_volume(fluid);
    field_totals smoke = kernels->total(&fluid->grid, fluid->channels[DENSITY_CHANNEL], CENTRED);
    smoke_solver_stats found = {
        .struct_size = sizeof found,
        .steps = history->steps,
        .time = history->time,
        .mass = (smoke.sum + solver->tiling.owed[DENSITY_CHANNEL]) * volume,
        .emitted = history->emitted * volume,
        .outflow = history->outflow * volume,
        .dissipated = history->dissipated * volume,
        .max_density = smoke.largest,
        .max_divergence =
            (float)(fluid->extremes.divergence * history->last_dt / fluid->domain.cell_size),
        .iterations = history->iterations,
        .slowed_steps = history->slowed_steps,
        .substeps = history->substeps,
        .fine_share = tiling_share_in_use(&fluid->grid),
    };
    float centre[AXIS_COUNT], momentum[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        field_totals flow = kernels->total(&fluid->grid, fluid->velocity[axis], axis);
        if (fluid->grid.is_sparse)
            far_add_totals(fluid, solver->tiling.blocks, axis, &flow);
        double cells =
            smoke.sum > 0 ? smoke.moment[axis] / smoke.sum + 0.5 : fluid->grid.size[axis] / 2.0;
        centre[axis] =
            (float)(vec3_component(fluid->domain.origin, axis) + cells * fluid->domain.cell_size);
        momentum[axis] = (float)(flow.sum * volume);
        found.kinetic_energy += flow.sum_of_squares * volume / 2;
        found.max_speed = MAX(found.max_speed, flow.largest);
    }
    found.centre = (vec3){centre[AXIS_X], centre[AXIS_Y], centre[AXIS_Z]};
    found.momentum = (vec3){momentum[AXIS_X], momentum[AXIS_Y], momentum[AXIS_Z]};
    sized_export(stats, size, &found, sizeof found);
}
