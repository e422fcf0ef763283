#include "libsmoke/solver/air/air.h"

#include "common/error.h"
#include "common/memory.h"

static ghost_rule velocity_rule(const grid *cells, int component, int side,
                                const vec3 *wall_velocity) {
    if (side / 2 == component)
        return (ghost_rule){
            .edge = 2, .inner = -1, .pinned = grid_is_wall(cells, side / 2, side % 2)};
    if (wall_velocity && cells->boundary[side] == SMOKE_BOUNDARY_NO_SLIP)
        return (ghost_rule){.edge = -1,
                            .constant = 2 * vec3_component(wall_velocity[side], component)};
    return (ghost_rule){.edge = 1};
}

static void describe_velocity(const air *self, const vec3 *wall_velocity,
                              ghosted_field fields[AXIS_COUNT]) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        fields[axis] = (ghosted_field){.values = self->velocity[axis], .placement = axis};
        for (int side = 0; side < SMOKE_SIDE_COUNT; side++)
            fields[axis].rules[side] = velocity_rule(&self->grid, axis, side, wall_velocity);
    }
}

airbend_status air_init(air *self, const domain_box *domain,
                        const smoke_boundary sides[SMOKE_SIDE_COUNT], pool *threads,
                        airbend_error *error) {
    *self = (air){grid_make(domain->grid, sides), *domain, threads, cpu_best_path(),
                  .solid_version = 1};
    size_t tasks = (size_t)MAX(domain->grid[AXIS_Y], domain->grid[AXIS_Z]) + 1;
    self->partials = alloc_array(tasks, sizeof *self->partials);
    self->stretches = alloc_array((size_t)domain->grid[AXIS_Y], sizeof *self->stretches);
    bool complete = self->partials && self->stretches && grid_make_tables(&self->grid) &&
                    grid_need_fields(&self->grid, self->velocity, AXIS_COUNT) &&
                    grid_need_fields(&self->grid, self->spare, AIR_SPARE_FIELDS);
    describe_velocity(self, NULL, self->sliding);
    return complete ? AIRBEND_OK : fail_memory(error);
}

void air_release(air *self) {
    grid_free_fields(&self->grid, self->velocity, AXIS_COUNT);
    grid_free_fields(&self->grid, self->spare, AIR_SPARE_FIELDS);
    grid_free_fields(&self->grid, self->channels, CHANNEL_COUNT);
    grid_free_field(&self->grid, self->flame);
    grid_free_field(&self->grid, self->expansion);
    grid_free_field(&self->grid, self->pressure);
    grid_free_field(&self->grid, self->guess);
    grid_free_tables(&self->grid);
    free(self->partials);
    free(self->stretches);
}

void air_bound_velocity(air *self, const vec3 *wall_velocity) {
    ghosted_field fields[AXIS_COUNT];
    describe_velocity(self, wall_velocity, fields);
    grid_fill_ghosts(&self->grid, self->threads, fields, AXIS_COUNT);
}

void air_bound_layer(void *air_address, size_t layer, size_t worker) {
    (void)worker;
    const air *self = air_address;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        grid_fill_layer_ghosts(&self->grid, &self->sliding[axis], (int)layer);
}

void air_close_layer(void *air_address, size_t layer, size_t worker) {
    (void)worker;
    const air *self = air_address;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (grid_is_periodic(&self->grid, axis))
            grid_fill_layer_ghosts(&self->grid, &self->sliding[axis], (int)layer);
        else
            grid_pin_layer(&self->grid, &self->sliding[axis], (int)layer);
    }
}

void air_bound_ends(air *self) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        grid_fill_ghost_layers(&self->grid, &self->sliding[axis]);
}

void air_bound_pressure(const grid *cells, float *pressure, int y) {
    const int width = cells->size[AXIS_X];
    const int low = grid_fold(cells, CENTRED, AXIS_X, -1),
              high = grid_fold(cells, CENTRED, AXIS_X, width);
    const float low_factor = air_pressure_factor(cells, AXIS_X, -1),
                high_factor = air_pressure_factor(cells, AXIS_X, width);
    const grid_layer layer = grid_layer_at(cells, y);
    FOR_EACH_ROW(layer, cells->size[AXIS_Z], z) {
        tile_mask tiles = layer.tiles[z];
        float *row = pressure + layer.starts[z];
        if (tiles_hold(tiles, 0))
            row[-1] = low_factor * row[low];
        if (tiles_hold(tiles, width - 1))
            row[width] = high_factor * row[high];
    }
}

void air_add_velocity(air *self, int axis, float added) {
    const grid *cells = &self->grid;
    FOR_EACH_RUN_IN_USE(cells, axis, y, z, run)
        for (int x = run.begin; x < run.end; x++)
            self->velocity[axis][grid_index(cells, x, y, z)] += added;
    if (!cells->is_sparse)
        return;
    air_add_velocity(self->far, axis, added);
    air_bound_velocity(self->far, NULL);
}

void air_swap_velocity_and_spares(air *self) {
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        float *velocity = self->velocity[axis];
        self->sliding[axis].values = self->velocity[axis] = self->spare[axis];
        self->spare[axis] = velocity;
    }
}

void air_finish_by_measuring(air *self, pipeline *work) {
    size_t layers = (size_t)self->grid.size[AXIS_Y];
    pipeline_add(work, air_kernels_for(self)->measure_layer, self, 1);
    pipeline_run(work);
    self->extremes = (air_extremes){
        .speed = (float)air_largest_partial(self, layers, AIR_SPEED),
        .divergence = (float)air_largest_partial(self, layers, AIR_DIVERGENCE),
    };
}

void air_measure(air *self) {
    pipeline work = air_pipeline(self);
    air_finish_by_measuring(self, &work);
}

air_stretch air_whole_stretch(const air *self) {
    air_stretch most = {0};
    for (int y = 0; y < self->grid.size[AXIS_Y]; y++)
        most = air_stretch_of_both(most, self->stretches[y]);
    return most;
}

/* Faces on the far side of an open axis are not in `speed`, but are within a stretch of it. */
float air_fastest_face(const air *self) {
    air_stretch most = air_whole_stretch(self);
    return self->extremes.speed + MAX(most.y_ahead, most.y_behind);
}

void air_subtract_gradient(air *self, pipeline *work, const float *pressure,
                           float *const gates[AXIS_COUNT]) {
    gradient_job job = {self, pressure, .is_last = true};
    for (int axis = 0; gates && axis < AXIS_COUNT; axis++)
        job.gates[axis] = gates[axis];
    pipeline_add(work, air_kernels_for(self)->subtract_gradient, &job, 1);
    air_finish_by_measuring(self, work);
    air_bound_ends(self);
}

void air_find_layer_inflow(void *job, size_t layer, size_t worker) {
    (void)worker;
    const field_job *of = job;
    if ((int)layer < of->air->grid.size[AXIS_Y])
        air_kernels_for(of->air)->inflow_of_layer(of->air, (int)layer, of->field);
}

void air_bound_pressure_layer(void *job, size_t layer, size_t worker) {
    (void)worker;
    const field_job *of = job;
    if ((int)layer < of->air->grid.size[AXIS_Y])
        air_bound_pressure(&of->air->grid, of->field, (int)layer);
}

void air_find_inflow(const air *self, float *inflow) {
    pool_run(self->threads, (size_t)self->grid.size[AXIS_Y], air_find_layer_inflow,
             &(field_job){self, inflow});
}

void air_fill_pressure_ghosts(const grid *cells, float *pressure) {
    ghosted_field field = ghosted_by_factor(pressure, 1);
    for (int side = 0; side < SMOKE_SIDE_COUNT; side++)
        field.rules[side].edge =
            air_pressure_factor(cells, side / 2, side % 2 ? cells->size[side / 2] : -1);
    grid_fill_ghosts(cells, NULL, &field, 1);
}

double air_sum_partials(const air *self, size_t count, int value) {
    double sum = 0;
    for (size_t task = 0; task < count; task++)
        sum += self->partials[task].values[value];
    return sum;
}

double air_largest_partial(const air *self, size_t count, int value) {
    double largest = 0;
    for (size_t task = 0; task < count; task++)
        largest = MAX(largest, self->partials[task].values[value]);
    return largest;
}
