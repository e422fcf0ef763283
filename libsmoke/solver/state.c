#include "libsmoke/solver/state.h"

#include "common/error.h"
#include "common/os/floats.h"
#include "libsmoke/field/transfer.h"
#include "libsmoke/solver/fire/fire.h"
#include "libsmoke/solver/solver.h"
#include "libsmoke/upgrade/version_1.h"

#include <string.h>

static const archive_format solver_format = {
    "SMKSOLVE", 2, "smoke solver state", {upgrade_solver_v1}};

/* Those of channels are stored with the channels. */
static void transfer_options(transfer io, smoke_solver_options *options) {
    TRANSFER_32(io, options->grid);
    TRANSFER_32(io, options->cell_size);
    TRANSFER_32(io, options->origin);
    TRANSFER_32(io, options->boundary);
    TRANSFER_32(io, options->projection);
    TRANSFER_32(io, options->block_size);
    TRANSFER_32(io, options->advection);
    TRANSFER_32(io, options->viscosity);
    TRANSFER_32(io, options->vorticity);
    TRANSFER_32(io, options->wind);
    TRANSFER_32(io, options->wind_drag);
    TRANSFER_32(io, options->wall_velocity);
}

static void transfer_history(transfer io, solver_history *history) {
    TRANSFER_64(io, history->steps);
    TRANSFER_64(io, history->time);
    TRANSFER_64(io, history->last_dt);
    TRANSFER_64(io, history->emitted);
    TRANSFER_64(io, history->outflow);
    TRANSFER_64(io, history->dissipated);
    TRANSFER_32(io, history->iterations);
}

static void transfer_pace(transfer io, solver_history *history) {
    TRANSFER_64(io, history->last_part);
    TRANSFER_64(io, history->last_pace);
}

static void transfer_eddy_size_and_counts(transfer io, smoke_solver_options *options,
                                          solver_history *history) {
    TRANSFER_32(io, options->eddy_size);
    TRANSFER_32(io, history->substeps);
    TRANSFER_64(io, history->slowed_steps);
}

static void transfer_fire_and_noise(transfer io, smoke_solver_options *options) {
    TRANSFER_32(io, options->turbulence);
    TRANSFER_32(io, options->turbulence_size);
    TRANSFER_32(io, options->seed);
    TRANSFER_32(io, options->burn_rate);
    TRANSFER_32(io, options->soot);
    TRANSFER_32(io, options->expansion);
    TRANSFER_32(io, options->flame_turbulence);
}

static void transfer_field(transfer io, const grid *cells, float *values, int placement) {
    FOR_EACH_RUN_IN_USE(cells, placement, y, z, run)
        transfer_array(io, values + grid_index(cells, run.begin, y, z),
                       (size_t)(run.end - run.begin), sizeof *values);
}

/* The smooth advection's fields are dense even before the air has every tile. */
static grid dense_grid(const smoke_solver *self) {
    return grid_make(self->air.grid.size, self->air.grid.boundary);
}

static void transfer_form_lattice(transfer io, form *item) {
    TRANSFER_32(io, item->id);
    TRANSFER_32(io, item->distances.size);
    TRANSFER_32(io, item->low);
}

static void transfer_source(transfer io, live_source *source) {
    smoke_source *settings = &source->settings;
    TRANSFER_32(io, source->id);
    TRANSFER_64(io, settings->start);
    TRANSFER_64(io, settings->duration);
    TRANSFER_32(io, settings->shape);
    TRANSFER_32(io, settings->absorption);
    TRANSFER_32(io, settings->softness);
    TRANSFER_32(io, settings->acceleration);
    TRANSFER_32(io, settings->velocity);
    TRANSFER_32(io, settings->spin);
    TRANSFER_32(io, settings->drag);
    TRANSFER_32(io, source->last_shape);
}

static void transfer_source_look(transfer io, smoke_source *source) {
    TRANSFER_32(io, source->unlit);
    TRANSFER_32(io, source->has_color);
    TRANSFER_32(io, source->color);
    TRANSFER_32(io, source->noise);
    TRANSFER_32(io, source->noise_size);
}

static void transfer_obstacle(transfer io, obstacle *item) {
    TRANSFER_32(io, item->id);
    TRANSFER_32(io, item->shape);
    TRANSFER_32(io, item->last_shape);
}

/* ---- Writing ---- */

/* A channel that was never touched is left out, so that versions without it can read the file. */
static void put_channel(archive_writer *archive, const smoke_solver *solver, int row) {
    const channel *of = &channel_table[row];
    const smoke_solver_options *options = &solver->options, defaults = solver_default_options();
    float decay = setting_get(options, of->decay), lift = setting_get(options, of->lift);
    float *values = solver->air.channels[row];
    if (!values && (channel_is_color(row) || (decay == setting_get(&defaults, of->decay) &&
                                              lift == setting_get(&defaults, of->lift))))
        return;
    archive_begin(archive, "CHAN");
    archive_put_text(archive, of->name);
    archive_put_float(archive, decay);
    archive_put_float(archive, lift);
    archive_put_u32(archive, values != NULL);
    if (values)
        transfer_field((transfer){archive}, &solver->air.grid, values, CENTRED);
    archive_end(archive);
}

static void put_source(archive_writer *archive, live_source *source) {
    archive_begin(archive, "SRCE");
    transfer_source((transfer){archive}, source);
    for (const channel *each = channel_table; each < channel_table + CHANNEL_COUNT; each++) {
        if (setting_get(&source->settings, each->rate) == 0)
            continue;
        archive_begin(archive, "RATE");
        archive_put_text(archive, each->name);
        archive_put_float(archive, setting_get(&source->settings, each->rate));
        archive_end(archive);
    }
    if (source->settings.inherit != 0) {
        archive_begin(archive, "INHE");
        archive_put_float(archive, source->settings.inherit);
        archive_end(archive);
    }
    if (source->settings.unlit || source->settings.has_color || source->settings.noise > 0) {
        archive_begin(archive, "LOOK");
        transfer_source_look((transfer){archive}, &source->settings);
        archive_end(archive);
    }
    archive_end(archive);
}

static void put_contents(archive_writer *archive, const smoke_solver *solver) {
    for (size_t index = 0; index < solver->forms.count; index++) {
        form *item = &solver->forms.items[index];
        archive_begin(archive, "FORM");
        transfer_form_lattice((transfer){archive}, item);
        archive_put_array(archive, item->distances.values, item->distances.count, sizeof(float));
        archive_begin(archive, "volm");
        archive_put_float(archive, item->volume);
        archive_end(archive);
        archive_end(archive);
    }
    for (size_t index = 0; index < solver->sources.count; index++)
        put_source(archive, &solver->sources.items[index]);
    for (size_t index = 0; index < solver->obstacles.count; index++) {
        archive_begin(archive, "OBST");
        transfer_obstacle((transfer){archive}, &solver->obstacles.items[index]);
        archive_end(archive);
    }
    if (solver->obstacles.disturbed) {
        archive_begin(archive, "PUSH");
        archive_end(archive);
    }
}

static void put_tiles(archive_writer *archive, const air *fluid) {
    const air *far = fluid->far;
    for (int y = 0; y < fluid->grid.size[AXIS_Y]; y += TILE_EDGE)
        for (int z = 0; z < fluid->grid.size[AXIS_Z]; z += TILE_EDGE)
            archive_put_u64(archive, grid_tiles(&fluid->grid, y, z));
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        transfer_field((transfer){archive}, &far->grid, far->velocity[axis], axis);
    transfer_field((transfer){archive}, &far->grid, far->guess, CENTRED);
}

static void put_traces(archive_writer *archive, const tiling *tiles) {
    for (int row = 0; row < CHANNEL_COUNT; row++) {
        if (tiles->owed[row] == 0 && tiles->survey.most_typical[row] == 0)
            continue;
        archive_begin(archive, "OWED");
        archive_put_text(archive, channel_table[row].name);
        archive_put_double(archive, tiles->owed[row]);
        archive_put_float(archive, tiles->survey.most_typical[row]);
        archive_end(archive);
    }
}

void solver_put_state(archive_writer *archive, const void *solver_address) {
    const smoke_solver *solver = solver_address;
    const air *fluid = &solver->air;
    const transfer io = {archive};
    smoke_solver_options options = solver->options;
    solver_history history = solver->history;
    archive_begin(archive, "OPTS");
    transfer_options(io, &options);
    archive_end(archive);
    archive_begin(archive, "TIME");
    transfer_history(io, &history);
    archive_put_u32(archive, solver->last_id);
    archive_end(archive);
    archive_begin(archive, fluid->grid.is_sparse ? "TILE" : "VELO");
    archive_put_u64(archive,
                    grid_cell_count(fluid->grid.is_sparse ? &fluid->far->grid : &fluid->grid));
    if (fluid->grid.is_sparse)
        put_tiles(archive, fluid);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        transfer_field(io, &fluid->grid, fluid->velocity[axis], axis);
    archive_end(archive);
    for (int row = 0; row < CHANNEL_COUNT; row++)
        put_channel(archive, solver, row);
    if (options.advection == SMOKE_ADVECTION_SMOOTH) {
        const grid dense = dense_grid(solver);
        archive_begin(archive, "FILL");
        for (int placement = 0; placement < TRACING_PASSES; placement++)
            transfer_field(io, &dense, solver->tracing.fill[placement], placement);
        archive_end(archive);
    }
    put_contents(archive, solver);
    archive_begin(archive, "STEP");
    transfer_eddy_size_and_counts(io, &options, &history);
    archive_end(archive);
    if (history.last_pace > 0 || history.last_part != history.last_dt) {
        archive_begin(archive, "PACE");
        transfer_pace(io, &history);
        archive_end(archive);
    }
    archive_begin(archive, "FIRE");
    transfer_fire_and_noise(io, &options);
    if (fluid->channels[FUEL_CHANNEL])
        transfer_field(io, &fluid->grid, fluid->expansion, CENTRED);
    archive_end(archive);
    if (options.clearing > 0) {
        archive_begin(archive, "CLER");
        TRANSFER_32(io, options.clearing);
        archive_end(archive);
    }
    put_traces(archive, &solver->tiling);
    if (fluid->guess) {
        archive_begin(archive, "GUES");
        transfer_field(io, &fluid->grid, fluid->guess, CENTRED);
        archive_end(archive);
    }
    if (fluid->pressure) {
        archive_begin(archive, "pres");
        transfer_field(io, &fluid->grid, fluid->pressure, CENTRED);
        archive_end(archive);
    }
}

static airbend_status save(const smoke_solver *solver, output_place place, airbend_error *error) {
    TRY(solver_require_whole_step(solver, "save", error));
    return archive_save(place, &solver_format, solver_put_state, solver, error);
}

airbend_status smoke_solver_save(const smoke_solver *solver, const char *path,
                                 airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return save(solver, TO_PATH(path), error);
}

airbend_status smoke_solver_save_memory(const smoke_solver *solver, void **data, size_t *size,
                                        airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *data = NULL;
    return save(solver, TO_MEMORY(data, size), error);
}

/* ---- Reading ---- */

/* Far above anything that a step makes, and far enough below overflow. */
#define LARGEST_STORED_VALUE 1e18f

static airbend_status require(archive_reader *archive, bool holds, airbend_error *error) {
    if (archive_require(archive, holds))
        return AIRBEND_OK;
    return fail(error, AIRBEND_EPARSE, "the solver's state is damaged");
}

static bool all_within(const float *values, size_t count, float lowest) {
    for (size_t index = 0; index < count; index++)
        if (!(values[index] >= lowest && values[index] <= LARGEST_STORED_VALUE))
            return false;
    return true;
}

static void get_field(archive_reader *archive, const grid *cells, float *values, int placement,
                      float lowest) {
    transfer_field((transfer){.reader = archive}, cells, values, placement);
    FOR_EACH_RUN_IN_USE(cells, placement, y, z, run)
        archive_require(archive, all_within(values + grid_index(cells, run.begin, y, z),
                                            (size_t)(run.end - run.begin),
                                            MAX(lowest, -LARGEST_STORED_VALUE)));
}

static airbend_status get_channel_name(archive_reader *archive, int *row, airbend_error *error) {
    char *name = archive_get_text(archive);
    for (*row = 0; name && *row < CHANNEL_COUNT && strcmp(name, channel_table[*row].name) != 0;)
        ++*row;
    free(name);
    if (*row == CHANNEL_COUNT)
        return fail(error, AIRBEND_EUNSUPPORTED,
                    "the air carries something that only a newer version of Airbend knows");
    return require(archive, true, error);
}

static airbend_status get_channel(smoke_solver *self, archive_reader *archive,
                                  airbend_error *error) {
    int row;
    TRY(get_channel_name(archive, &row, error));
    const channel *of = &channel_table[row];
    setting_set(&self->options, of->decay, archive_get_float(archive));
    setting_set(&self->options, of->lift, archive_get_float(archive));
    if (archive_get_u32(archive)) {
        TRY(solver_need_channel(self, row, error));
        get_field(archive, &self->air.grid, self->air.channels[row], CENTRED, of->lowest);
    }
    return require(archive, true, error);
}

/* Lists are searched by id, so they must be in order. */
#define IS_NEXT_ID(self, list, new_id)                                    \
    ((new_id) > ((list).count ? (list).items[(list).count - 1].id : 0) && \
     (new_id) <= (self)->last_id)

static airbend_status get_form(smoke_solver *self, archive_reader *archive, airbend_error *error) {
    form item = {.spacing = self->air.domain.cell_size};
    transfer_form_lattice((transfer){.reader = archive}, &item);
    const int32_t *size = item.distances.size;
    double samples = 1;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        samples *= size[axis] > 0 ? (double)size[axis] : (double)INFINITY;
    TRY(require(archive,
                IS_NEXT_ID(self, self->forms, item.id) && samples <= FORM_MAX_SAMPLES &&
                    vec3_length(item.low) <= LARGEST_STORED_VALUE,
                error));
    packed_field *distances = &item.distances;
    distances->count = distances->capacity = (size_t)samples;
    distances->values = archive_get_array(archive, distances->count, sizeof(float));
    if (!distances->values ||
        !all_within(distances->values, distances->count, -LARGEST_STORED_VALUE)) {
        free(distances->values);
        return require(archive, false, error);
    }
    form_measure(&item);
    if (archive_enter(archive, "volm")) {
        item.volume = archive_get_float(archive);
        archive_require(archive, item.volume >= 0 && isfinite(item.volume));
        archive_leave(archive);
    }
    return form_list_add(&self->forms, item, error);
}

static bool is_shape(const smoke_solver *self, smoke_shape *shape) {
    return shape_import(shape, shape, &self->forms, NULL) == AIRBEND_OK;
}

static airbend_status get_source(smoke_solver *self, archive_reader *archive,
                                 airbend_error *error) {
    live_source source = {.settings.struct_size = sizeof source.settings};
    transfer_source((transfer){.reader = archive}, &source);
    for (int row; archive_enter(archive, "RATE"); archive_leave(archive)) {
        TRY(get_channel_name(archive, &row, error));
        setting_set(&source.settings, channel_table[row].rate, archive_get_float(archive));
    }
    if (archive_enter(archive, "INHE")) {
        source.settings.inherit = archive_get_float(archive);
        archive_leave(archive);
    }
    if (archive_enter(archive, "LOOK")) {
        transfer_source_look((transfer){.reader = archive}, &source.settings);
        archive_leave(archive);
    }
    bool sound =
        IS_NEXT_ID(self, self->sources, source.id) && is_shape(self, &source.last_shape) &&
        source_import(&source.settings, &source.settings, &self->forms, NULL) == AIRBEND_OK;
    TRY(require(archive, sound, error));
    return solver_keep_source(self, source, error);
}

static airbend_status get_obstacle(smoke_solver *self, archive_reader *archive,
                                   airbend_error *error) {
    obstacle item = {0};
    transfer_obstacle((transfer){.reader = archive}, &item);
    TRY(require(archive,
                IS_NEXT_ID(self, self->obstacles, item.id) && is_shape(self, &item.shape) &&
                    is_shape(self, &item.last_shape),
                error));
    return solver_keep_obstacle(self, item, error);
}

static airbend_status get_channels(smoke_solver *self, archive_reader *archive,
                                   airbend_error *error) {
    for (; archive_enter(archive, "CHAN"); archive_leave(archive))
        TRY(get_channel(self, archive, error));
    if (self->options.advection == SMOKE_ADVECTION_SMOOTH) {
        const grid dense = dense_grid(self);
        archive_expect(archive, "FILL");
        for (int placement = 0; placement < TRACING_PASSES; placement++)
            get_field(archive, &dense, self->tracing.fill[placement], placement, 0);
        archive_leave(archive);
    }
    return AIRBEND_OK;
}

static airbend_status get_contents(smoke_solver *self, archive_reader *archive,
                                   airbend_error *error) {
    for (; archive_enter(archive, "FORM"); archive_leave(archive))
        TRY(get_form(self, archive, error));
    for (; archive_enter(archive, "SRCE"); archive_leave(archive))
        TRY(get_source(self, archive, error));
    for (; archive_enter(archive, "OBST"); archive_leave(archive))
        TRY(get_obstacle(self, archive, error));
    self->obstacles.disturbed = archive_enter(archive, "PUSH");
    if (self->obstacles.disturbed)
        archive_leave(archive);
    return AIRBEND_OK;
}

/* The chunks that a file of version 1 lacks. */
static void get_later_settings(smoke_solver *self, archive_reader *archive) {
    const transfer io = {.reader = archive};
    const air *fluid = &self->air;
    /* Release 1.0 confined eddies of one cell, and its runs go on as they began. */
    self->options.eddy_size = self->options.cell_size;
    if (archive_enter(archive, "STEP")) {
        transfer_eddy_size_and_counts(io, &self->options, &self->history);
        archive_leave(archive);
    }
    self->history.last_part = self->history.last_dt;
    if (archive_enter(archive, "PACE")) {
        transfer_pace(io, &self->history);
        archive_require(archive, self->history.last_pace >= 0 &&
                                     self->history.last_part >= SOLVER_SHORTEST_STEP &&
                                     self->history.last_part <= SOLVER_LONGEST_STEP);
        archive_leave(archive);
    }
    if (archive_enter(archive, "FIRE")) {
        transfer_fire_and_noise(io, &self->options);
        if (fluid->channels[FUEL_CHANNEL])
            get_field(archive, &fluid->grid, fluid->expansion, CENTRED, -FLT_MAX);
        archive_leave(archive);
    }
    if (archive_enter(archive, "CLER")) {
        TRANSFER_32(io, self->options.clearing);
        archive_leave(archive);
    }
}

static airbend_status get_traces(smoke_solver *self, archive_reader *archive,
                                 airbend_error *error) {
    for (int row; archive_enter(archive, "OWED"); archive_leave(archive)) {
        TRY(get_channel_name(archive, &row, error));
        double owed = self->tiling.owed[row] = archive_get_double(archive);
        float *most = &self->tiling.survey.most_typical[row];
        *most = archive_get_float(archive);
        archive_require(archive, fabs(owed) <= LARGEST_STORED_VALUE && all_within(most, 1, 0));
    }
    return AIRBEND_OK;
}

static airbend_status get_pressures(smoke_solver *self, archive_reader *archive,
                                    airbend_error *error) {
    air *fluid = &self->air;
    if (archive_enter(archive, "GUES")) {
        if (!grid_need_fields(&fluid->grid, &fluid->guess, 1))
            return fail_memory(error);
        get_field(archive, &fluid->grid, fluid->guess, CENTRED, -FLT_MAX);
        archive_leave(archive);
    }
    if (archive_enter(archive, "pres")) {
        TRY(smoke_solver_keep_pressure(self, error));
        get_field(archive, &fluid->grid, fluid->pressure, CENTRED, -FLT_MAX);
        archive_leave(archive);
    }
    return AIRBEND_OK;
}

static void get_tiles(smoke_solver *self, archive_reader *archive) {
    tiling *tiles = &self->tiling;
    air *far = &tiles->far;
    for (size_t row = 0; row < tile_set_length(&self->air.grid); row++)
        tiles->wanted[row] = archive_get_u64(archive) & grid_real_tiles(&self->air.grid);
    tiling_restore(tiles);
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        get_field(archive, &far->grid, far->velocity[axis], axis, -FLT_MAX);
    get_field(archive, &far->grid, far->guess, CENTRED, -FLT_MAX);
    air_bound_velocity(far, NULL);
    air_fill_pressure_ghosts(&far->grid, far->guess);
}

/* Of the samples that the state's first field has, which are blocks where it has tiles. */
static double cells_claimed(const smoke_solver_options *options, bool has_tiles) {
    double count = 1;
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        count *= has_tiles ? ceil((double)options->grid[axis] / TILE_EDGE) : options->grid[axis];
    return count;
}

static bool is_history(const solver_history *history) {
    return history->time >= 0 && history->last_dt >= 0 && history->last_dt <= SOLVER_LONGEST_STEP &&
           isfinite(history->time + history->emitted + history->outflow + history->dissipated);
}

airbend_status solver_get_state(archive_reader *archive, const airbend_threads *threads,
                                smoke_solver **out, airbend_error *error) {
    const transfer io = {.reader = archive};
    smoke_solver_options options = solver_default_options();
    solver_history history = {0};
    if (threads)
        options.threads = *threads;
    archive_expect(archive, "OPTS");
    transfer_options(io, &options);
    archive_leave(archive);
    archive_expect(archive, "TIME");
    transfer_history(io, &history);
    smoke_id last_id = archive_get_u32(archive);
    archive_leave(archive);

    /* Nothing is allocated for a grid that the file is too short to fill. */
    bool has_tiles = archive_enter(archive, "TILE");
    if (!has_tiles)
        archive_expect(archive, "VELO");
    size_t cells = archive_get_count(archive, AXIS_COUNT * sizeof(float));
    TRY(require(archive,
                cells_claimed(&options, has_tiles) == (double)cells && is_history(&history) &&
                    solver_check_options(&options, NULL) != AIRBEND_EINVAL,
                error));
    TRY(smoke_solver_create(&options, out, error));
    smoke_solver *self = *out;
    self->history = history;
    self->last_id = last_id;
    TRY(require(archive, !has_tiles || self->tiling.air, error));
    if (has_tiles) {
        get_tiles(self, archive);
    } else if (self->tiling.air) {
        tiling_want_all(&self->tiling);
        tiling_restore(&self->tiling);
    }
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        get_field(archive, &self->air.grid, self->air.velocity[axis], axis, -FLT_MAX);
    archive_leave(archive);
    TRY(get_channels(self, archive, error));
    TRY(get_contents(self, archive, error));
    get_later_settings(self, archive);
    TRY(get_traces(self, archive, error));
    TRY(get_pressures(self, archive, error));
    TRY(require(archive, solver_check_options(&self->options, NULL) != AIRBEND_EINVAL, error));
    fire_find_flame(&self->air);
    air_bound_velocity(&self->air, NULL);
    air_measure(&self->air);
    return AIRBEND_OK;
}

static airbend_status load(input_place place, const airbend_threads *threads, smoke_solver **out,
                           airbend_error *error) {
    *out = NULL;
    archive_reader *archive;
    TRY(archive_load(place, &solver_format, &archive, error));
    airbend_status status =
        finish_reading(archive, place.path, solver_get_state(archive, threads, out, error), error);
    if (status != AIRBEND_OK) {
        smoke_solver_free(*out);
        *out = NULL;
    }
    return status;
}

airbend_status smoke_solver_load(const char *path, const airbend_threads *threads,
                                 smoke_solver **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return load(FROM_PATH(path), threads, out, error);
}

airbend_status smoke_solver_load_memory(const void *data, size_t size,
                                        const airbend_threads *threads, smoke_solver **out,
                                        airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return load(FROM_MEMORY(data, size), threads, out, error);
}
