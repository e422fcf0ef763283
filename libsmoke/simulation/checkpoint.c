/* A whole simulation in one file. */
#include "common/os/floats.h"
#include "libsmoke/detail/state.h"
#include "libsmoke/field/transfer.h"
#include "libsmoke/simulation/simulation.h"
#include "libsmoke/solver/control.h"
#include "libsmoke/solver/state.h"
#include "libsmoke/upgrade/version_1.h"

#include <string.h>

static const archive_format checkpoint_format = {
    "SMOKESIM", 2, "smoke checkpoint", {upgrade_checkpoint_v1}};

typedef struct tagged_simulation {
    const smoke_simulation *simulation;
    uint64_t tag;
} tagged_simulation;

static void put_simulation(archive_writer *archive, const void *tagged_address) {
    const tagged_simulation *tagged = tagged_address;
    const smoke_simulation *self = tagged->simulation;
    archive_begin(archive, "HOST");
    archive_put_u64(archive, tagged->tag);
    archive_end(archive);
    scene_put(self->scene, archive);
    archive_begin(archive, "TIME");
    archive_put_u64(archive, self->info.frames);
    archive_put_double(archive, self->info.time);
    archive_put_double(archive, self->last_dt);
    if (self->last_pace > 0) {
        archive_begin(archive, "pace");
        archive_put_double(archive, self->last_pace);
        archive_end(archive);
    }
    archive_end(archive);
    actions_put(&self->actions, archive);
    objects_put(&self->objects, archive);
    bodies_put(&self->bodies, archive);
    archive_begin(archive, "SOLV");
    solver_put_state(archive, self->solver);
    archive_end(archive);
    if (self->detail) {
        archive_begin(archive, "DETL");
        detail_save_state(self->detail, archive);
        archive_end(archive);
    }
    props_put(&self->props, archive);
}

static airbend_status save(const smoke_simulation *self, uint64_t tag, output_place place,
                           airbend_error *error) {
    if (self->frame.dt != 0)
        return fail(error, AIRBEND_EINVAL, "finish the cancelled step before saving");
    TRY(solver_require_whole_step(self->solver, "save", error));
    return archive_save(place, &checkpoint_format, put_simulation, &(tagged_simulation){self, tag},
                        error);
}

airbend_status smoke_simulation_save(const smoke_simulation *simulation, const char *path,
                                     uint64_t tag, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return save(simulation, tag, TO_PATH(path), error);
}

airbend_status smoke_simulation_save_memory(const smoke_simulation *simulation, uint64_t tag,
                                            void **data, size_t *size, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *data = NULL;
    return save(simulation, tag, TO_MEMORY(data, size), error);
}

static airbend_status get_solver(smoke_simulation *self, archive_reader *archive,
                                 const smoke_simulation_options *options, airbend_error *error) {
    smoke_solver_options solver;
    archive_expect(archive, "SOLV");
    TRY(solver_get_state(archive, &options->threads, &self->solver, error));
    archive_leave(archive);
    smoke_solver_get_options(self->solver, &solver, sizeof solver);
    archive_require(archive, memcmp(solver.grid, self->domain.grid, sizeof solver.grid) == 0);
    solver.progress = options->progress;
    solver.user = options->user;
    return smoke_solver_set_options(self->solver, &solver, error);
}

static airbend_status get_simulation(archive_reader *archive,
                                     const smoke_simulation_options *options,
                                     smoke_simulation **out, airbend_error *error) {
    smoke_scene *scene;
    TRY(scene_get(archive, &scene, error));
    smoke_scene_set_prop_driver(scene, options->prop_driver);
    TRY(simulation_begin(scene, out, error));
    smoke_simulation *self = *out;
    archive_expect(archive, "TIME");
    self->info.frames = archive_get_u64(archive);
    self->info.time = archive_get_double(archive);
    self->last_dt = archive_get_double(archive);
    if (archive_enter(archive, "pace")) {
        self->last_pace = archive_get_double(archive);
        archive_leave(archive);
    }
    archive_require(archive,
                    fabs(self->info.time) < 1e9 && self->last_dt > 0 && self->last_pace >= 0);
    self->warnings = (warning_sink){options->warn, options->user};
    archive_leave(archive);
    TRY(actions_get(&self->actions, archive, error));
    objects_get(&self->objects, archive);
    TRY(bodies_get(&self->bodies, archive, error));
    TRY(get_solver(self, archive, options, error));
    if (archive_enter(archive, "DETL")) {
        TRY(simulation_add_detail(self, error));
        TRY(detail_restore_state(self->detail, archive, error));
        archive_leave(archive);
    }
    props_get(&self->props, archive);
    return AIRBEND_OK;
}

static airbend_status load(input_place place, const smoke_simulation_options *options,
                           smoke_simulation **out, uint64_t *tag, airbend_error *error) {
    smoke_simulation_options ours;
    archive_reader *archive;
    *out = NULL;
    TRY(simulation_import_options(options, &ours, error));
    TRY(archive_load(place, &checkpoint_format, &archive, error));
    archive_expect(archive, "HOST");
    uint64_t stored_tag = archive_get_u64(archive);
    archive_leave(archive);
    airbend_status status =
        finish_reading(archive, place.path, get_simulation(archive, &ours, out, error), error);
    if (status != AIRBEND_OK) {
        smoke_simulation_free(*out);
        *out = NULL;
    } else if (tag) {
        *tag = stored_tag;
    }
    return status;
}

airbend_status smoke_simulation_load(const char *path, const smoke_simulation_options *options,
                                     smoke_simulation **out, uint64_t *tag, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return load(FROM_PATH(path), options, out, tag, error);
}

airbend_status smoke_simulation_load_memory(const void *data, size_t size,
                                            const smoke_simulation_options *options,
                                            smoke_simulation **out, uint64_t *tag,
                                            airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return load(FROM_MEMORY(data, size), options, out, tag, error);
}
