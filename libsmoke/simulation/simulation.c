/* Making a simulation, clearing it and looking at it. */
#include "libsmoke/simulation/simulation.h"

#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libsmoke/detail/result.h"
#include "libsmoke/io/volume.h"
#include "libsmoke/solver/control.h"

/* Enough that a host which fires as it goes never waits for an allocation. */
enum { USUAL_ACTION_COUNT = 256 };

static const smoke_simulation_options default_options = {.struct_size = sizeof default_options,
                                                         .pictures = 1};

void smoke_simulation_options_init(smoke_simulation_options *options, size_t size) {
    sized_export(options, size, &default_options, sizeof default_options);
}

airbend_status simulation_import_options(const smoke_simulation_options *theirs,
                                         smoke_simulation_options *options, airbend_error *error) {
    *options = default_options;
    return sized_import(options, sizeof *options, theirs, "smoke_simulation_options", error);
}

/* ---- One pool for the solver, the detail and the renderer ---- */

typedef struct borrowed_task {
    airbend_task_fn *task;
    void *context;
} borrowed_task;

static void run_borrowed_task(void *context, size_t index, size_t worker) {
    const borrowed_task *borrowed = context;
    (void)worker;
    borrowed->task(borrowed->context, index);
}

static void run_on_pool(void *user, airbend_task_fn *task, void *context, size_t count) {
    pool_run(user, count, run_borrowed_task, &(borrowed_task){task, context});
}

airbend_threads simulation_threads(const smoke_simulation *self) {
    pool *shared = solver_pool(self->solver);
    return (airbend_threads){pool_workers(shared), run_on_pool, shared};
}

/* ---- Life ---- */

void simulation_set_start(smoke_simulation *self) {
    smoke_scene_info shot;
    smoke_scene_get_info(self->scene, NULL, &shot, sizeof shot);
    self->last_dt = 1 / shot.fps;
    self->info.time = shot.start_time + (double)-shot.preroll_frames / shot.fps;
    objects_set_start(&self->objects, shot.start_time);
}

substep simulation_substep(const smoke_simulation *self, double seconds) {
    return (substep){
        self->solver,  self->scene, &self->domain, self->info.time, self->info.time + seconds,
        self->frame.dt};
}

static int compare_changes(const void *left, const void *right) {
    const section *a = *(const section *const *)left, *b = *(const section *const *)right;
    double early = a->values.physics.time, late = b->values.physics.time;
    return early != late ? (early > late) - (early < late) : (a > b) - (a < b);
}

airbend_status simulation_begin(smoke_scene *scene, smoke_simulation **out, airbend_error *error) {
    smoke_simulation *self = *out = alloc_array(1, sizeof *self);
    if (!self) {
        smoke_scene_free(scene);
        return fail_memory(error);
    }
    self->scene = scene;
    self->domain = domain_of(scene);
    self->info.struct_size = sizeof self->info;

    self->changes = alloc_array(scene->count, sizeof(const section *));
    if (!self->changes)
        return fail_memory(error);
    for (size_t i = 0; i < scene->count; i++)
        if (scene->sections[i].kind == SECTION_CHANGE)
            self->changes[self->change_count++] = &scene->sections[i];
    qsort(self->changes, self->change_count, sizeof(const section *), compare_changes);

    TRY(objects_load(&self->objects, scene, &self->domain, error));
    TRY(props_create(&self->props, scene, &self->domain, error));
    TRY(camera_path_load(scene, (warning_sink){0}, &self->camera, error));
    simulation_set_start(self);
    drawn_shapes *drawn = &self->drawn;
    size_t usual_shapes = self->objects.drawn_parts + BODY_MAX_CAPSULES;
    bool has_room = RESERVE(drawn->shapes, drawn->shape_capacity, usual_shapes) &&
                    RESERVE(drawn->colors, drawn->color_capacity, usual_shapes) &&
                    RESERVE(self->bodies.items, self->bodies.capacity, 1) &&
                    actions_reserve(&self->actions, USUAL_ACTION_COUNT);
    return has_room ? AIRBEND_OK : fail_memory(error);
}

airbend_status simulation_add_detail(smoke_simulation *self, airbend_error *error) {
    const detail_settings *asked = &self->scene->sections[SECTION_DETAIL].values.detail;
    smoke_detail_options options;
    smoke_detail_options_init(&options, sizeof options);
    options.threads = simulation_threads(self);
    options.upsample = asked->upsample ? asked->upsample : MAX(options.upsample, asked->resolution);
    options.resolution = asked->resolution <= options.upsample ? asked->resolution : 0;
    options.seed = (uint64_t)asked->seed;
    options.strength = asked->strength;
    options.sharpness = asked->sharpness;
    flow_view view;
    simulation_view_flow(self, false, &view);
    TRY(smoke_detail_create(&options, &view.density, &self->detail, error));
    const smoke_solver_options air = domain_solver_options(self->scene);
    detail_set_clearing(self->detail, air.dissipation > 0 ? air.clearing : 0);
    return AIRBEND_OK;
}

airbend_status simulation_expect(smoke_simulation *self, float heat, float fuel, vec3 color,
                                 airbend_error *error) {
    const smoke_source source = {
        .heat = value_or(heat, 0), .fuel = value_or(fuel, 0), .has_color = vector_is_given(color)};
    TRY(solver_expect_source(self->solver, &source, error));
    return self->detail
               ? detail_expect(self->detail, solver_has_channel(self->solver, FUEL_CHANNEL),
                               solver_has_channel(self->solver, RED_CHANNEL), error)
               : AIRBEND_OK;
}

static airbend_status expect_gestures(smoke_simulation *self, airbend_error *error) {
    const smoke_scene *scene = self->scene;
    for (const section *each = scene->sections; each < scene->sections + scene->count; each++) {
        const binding_settings *bound = &each->values.binding;
        if (each->kind == SECTION_GESTURE)
            TRY(simulation_expect(self, bound->heat, bound->fuel, bound->color, error));
    }
    const action_settings *common = &scene->sections[SECTION_ACTIONS].values.actions;
    return simulation_expect(self, common->heat, common->fuel, common->color, error);
}

static airbend_status build(const smoke_scene *scene, const smoke_simulation_options *options,
                            smoke_simulation **out, airbend_error *error) {
    smoke_scene *own;
    TRY(scene ? smoke_scene_copy(scene, &own, error) : smoke_scene_create(&own, error));
    TRY(simulation_begin(own, out, error));
    smoke_simulation *self = *out;
    TRY(scene_check_bindings(own, error));
    self->warnings = (warning_sink){options->warn, options->user};
    if (options->warn)
        TRY(smoke_scene_check(own, NULL, options->warn, options->user, error));

    smoke_solver_options solver = domain_solver_options(own);
    solver.threads = options->threads;
    solver.progress = options->progress;
    solver.user = options->user;
    TRY(smoke_solver_create(&solver, &self->solver, error));
    substep now = simulation_substep(self, 0);
    TRY(objects_install(&self->objects, &now, error));
    int32_t upsample = own->sections[SECTION_DETAIL].values.detail.upsample;
    bool has_detail = upsample ? upsample > 1 : options->pictures;
    if (has_detail)
        TRY(simulation_add_detail(self, error));
    return expect_gestures(self, error);
}

airbend_status smoke_simulation_create(const smoke_scene *scene,
                                       const smoke_simulation_options *options,
                                       smoke_simulation **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    smoke_simulation_options ours;
    *out = NULL;
    TRY(simulation_import_options(options, &ours, error));
    airbend_status status = build(scene, &ours, out, error);
    if (status != AIRBEND_OK) {
        smoke_simulation_free(*out);
        *out = NULL;
    }
    return status;
}

void smoke_simulation_free(smoke_simulation *simulation) {
    if (!simulation)
        return;
    smoke_renderer_free(simulation->renderer);
    smoke_detail_free(simulation->detail);
    smoke_solver_free(simulation->solver);
    objects_release(&simulation->objects);
    props_release(&simulation->props);
    camera_path_release(&simulation->camera);
    smoke_scene_free(simulation->scene);
    actions_release(&simulation->actions);
    free(simulation->changes);
    free(simulation->bodies.items);
    free(simulation->drawn.shapes);
    free(simulation->drawn.colors);
    free(simulation->drawn.meshes);
    free(simulation->replayed_solid.values);
    free(simulation);
}

void smoke_simulation_clear(smoke_simulation *simulation) {
    USE_DEFAULT_FLOATS;
    actions_clear(&simulation->actions, simulation->info.time);
    if (simulation->frame.is_prepared)
        solver_remove_sources(simulation->solver, simulation->frame.sources_after,
                              simulation->frame.last_source);
    smoke_solver_clear(simulation->solver);
    simulation->frame = (frame_progress){0};
    simulation->last_pace = 0;
    flow_view view;
    simulation_view_flow(simulation, false, &view);
    /* The detail fits itself to the empty air, so the next picture is clear too. */
    if (simulation->detail)
        smoke_detail_update(simulation->detail, &view.flow, simulation->last_dt, NULL);
}

/* ---- Looking ---- */

void simulation_view_flow(const smoke_simulation *self, bool is_whole, flow_view *view) {
    smoke_field *const fields[] = {[SMOKE_FIELD_DENSITY] = &view->density,
                                   [SMOKE_FIELD_VELOCITY_X] = &view->velocity[0],
                                   [SMOKE_FIELD_VELOCITY_Y] = &view->velocity[1],
                                   [SMOKE_FIELD_VELOCITY_Z] = &view->velocity[2],
                                   [SMOKE_FIELD_SOLID] = &view->solid,
                                   [SMOKE_FIELD_FLAME] = &view->flame,
                                   [SMOKE_FIELD_RED] = &view->color[0],
                                   [SMOKE_FIELD_GREEN] = &view->color[1],
                                   [SMOKE_FIELD_BLUE] = &view->color[2]};
    for (smoke_field_id id = 0; id < (smoke_field_id)COUNT_OF(fields); id++)
        if (fields[id])
            *fields[id] = solver_view_field(self->solver, id, !is_whole);
    if (self->replayed_solid.count)
        view->solid = field_view(&self->domain, SMOKE_FIELD_SOLID, self->replayed_solid.values);
    view->flow = (smoke_flow){sizeof view->flow,
                              &view->density,
                              {&view->velocity[0], &view->velocity[1], &view->velocity[2]},
                              view->solid.values ? &view->solid : NULL,
                              .flame = &view->flame,
                              .color = {&view->color[0], &view->color[1], &view->color[2]}};
}

airbend_status simulation_capture(smoke_simulation *self, smoke_volume *volume, bool is_near_only,
                                  airbend_error *error) {
    bool is_upsampled = self->scene->sections[SECTION_DETAIL].values.detail.upsample > 1;
    TRY(volume_capture(volume, self->solver, is_upsampled ? self->detail : NULL, is_near_only,
                       error));
    volume->info.time = self->info.time;
    return AIRBEND_OK;
}

airbend_status smoke_simulation_capture(smoke_simulation *simulation, smoke_volume *volume,
                                        airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return simulation_capture(simulation, volume, false, error);
}

const float *smoke_simulation_get_sound(const smoke_simulation *simulation, size_t *count) {
    static const float none = 0;
    const prop_set *props = &simulation->props;
    *count = props->sample_count;
    return props->samples ? props->samples : props->count ? &none : NULL;
}

smoke_solver *smoke_simulation_solver(smoke_simulation *simulation) {
    return simulation->solver;
}

smoke_detail *smoke_simulation_detail(smoke_simulation *simulation) {
    return simulation->detail;
}

const smoke_scene *smoke_simulation_scene(const smoke_simulation *simulation) {
    return simulation->scene;
}

void smoke_simulation_get_info(const smoke_simulation *simulation, smoke_simulation_info *info,
                               size_t size) {
    sized_export(info, size, &simulation->info, sizeof simulation->info);
}
