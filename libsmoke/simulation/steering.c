/* What a host changes in a simulation: gestures, bodies and the scene's sources. */
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "common/text/number.h"
#include "libsmoke/field/checks.h"
#include "libsmoke/scene/hash.h"
#include "libsmoke/scene/timeline.h"
#include "libsmoke/simulation/emission.h"
#include "libsmoke/simulation/simulation.h"

/* ---- Gestures ---- */

static bool has_begun(const smoke_simulation *self) {
    return self->info.frames > 0 || self->frame.dt != 0;
}

/* The scene keeps the new start, so that checkpoints do. */
static airbend_status start_with_timeline(smoke_simulation *self, const smoke_timeline *timeline,
                                          airbend_error *error) {
    double start = scene_start_time(self->scene, timeline);
    if (has_begun(self) || self->actions.count > 0 || start == scene_start_time(self->scene, NULL))
        return AIRBEND_OK;
    char text[NUMBER_TEXT_SIZE];
    number_format_double(text, start);
    TRY(smoke_scene_set(self->scene, "shot.start_time", text, error));
    simulation_set_start(self);
    substep now = simulation_substep(self, 0);
    return objects_install(&self->objects, &now, error);
}

typedef struct numbered_action {
    timed_action timed;
    size_t row;
} numbered_action;

static int compare_starts(const void *left, const void *right) {
    const numbered_action *a = left, *b = right;
    if (a->timed.start != b->timed.start)
        return a->timed.start < b->timed.start ? -1 : 1;
    return (a->row > b->row) - (a->row < b->row);
}

/* Peaks and performers' offsets can change their order. */
static bool sort_by_start(timed_action *timed, size_t count) {
    size_t sorted = 1;
    while (sorted < count && timed[sorted - 1].start <= timed[sorted].start)
        sorted++;
    if (sorted >= count)
        return true;
    numbered_action *rows = alloc_array(count, sizeof *rows);
    if (!rows)
        return false;
    for (size_t i = 0; i < count; i++)
        rows[i] = (numbered_action){timed[i], i};
    qsort(rows, count, sizeof *rows, compare_starts);
    for (size_t i = 0; i < count; i++)
        timed[i] = rows[i].timed;
    free(rows);
    return true;
}

static airbend_status queue_timeline(smoke_simulation *self, const smoke_timeline *timeline,
                                     timed_action *timed, airbend_error *error) {
    double now = self->info.time;
    for (size_t i = 0; i < timeline->count; i++) {
        TRY(action_resolve(self->scene, &self->domain, &timeline->rows[i].event, &timed[i], error));
        /* A shot that starts late leaves out what is over by then. */
        if (!has_begun(self) && timed[i].start + timed[i].duration <= now)
            timed[i].action = ACTION_NONE;
        timed[i].start = fmax(timed[i].start, now);
        if (timed[i].action != ACTION_NONE)
            TRY(simulation_expect(self, 0, timed[i].fuel, timed[i].color, error));
    }
    if (!sort_by_start(timed, timeline->count) || !actions_reserve(&self->actions, timeline->count))
        return fail_memory(error);
    actions_add(&self->actions, timed, timeline->count, now);
    return AIRBEND_OK;
}

airbend_status smoke_simulation_schedule(smoke_simulation *simulation,
                                         const smoke_timeline *timeline, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    TRY(scene_check_timeline(simulation->scene, timeline, error));
    TRY(start_with_timeline(simulation, timeline, error));
    timed_action *timed = alloc_array(timeline->count, sizeof *timed);
    airbend_status status =
        timed ? queue_timeline(simulation, timeline, timed, error) : fail_memory(error);
    free(timed);
    return status;
}

airbend_status smoke_simulation_fire(smoke_simulation *simulation, const smoke_event *event,
                                     airbend_error *error) {
    USE_DEFAULT_FLOATS;
    smoke_event ours, checked;
    timed_action fired;
    smoke_event_init(&ours, sizeof ours);
    TRY(sized_import(&ours, sizeof ours, event, "smoke_event", error));
    ours.time = 0;
    ours.peak = NAN;
    TRY(event_import(&ours, &checked, error));
    checked.time = simulation->info.time;
    TRY(action_resolve(simulation->scene, &simulation->domain, &checked, &fired, error));
    if (fired.action != ACTION_NONE)
        TRY(simulation_expect(simulation, 0, fired.fuel, fired.color, error));
    if (!actions_reserve(&simulation->actions, 2))
        return fail_memory(error);
    actions_fire(&simulation->actions, fired, simulation->info.time, simulation->last_dt);
    return AIRBEND_OK;
}

static uint64_t hash_of_id(const char *id) {
    return hash_text(HASH_START, id ? id : "");
}

bool smoke_simulation_find_action(const smoke_simulation *simulation, const char *id,
                                  airbend_vec3 *position) {
    USE_DEFAULT_FLOATS;
    const queued_action *found =
        actions_find(&simulation->actions, hash_of_id(id), simulation->info.time);
    if (found && position)
        *position = found->timed.position;
    return found;
}

bool smoke_simulation_move_action(smoke_simulation *simulation, const char *id,
                                  airbend_vec3 position, airbend_vec3 direction) {
    USE_DEFAULT_FLOATS;
    queued_action *found =
        actions_find(&simulation->actions, hash_of_id(id), simulation->info.time);
    if (!found || found->timed.action == ACTION_TRACK)
        return false;
    position = vector_or(position, found->timed.position);
    position = vec3_highest(vec3_lowest(position, vec3_all(CHECK_MAX_METRES / 2)),
                            vec3_all(-CHECK_MAX_METRES / 2));
    action_move(found, position, simulation->info.time, simulation->last_dt);
    if (vec3_is_finite(direction) && isnormal(vec3_length(direction)))
        found->timed.direction = vec3_normalize(direction);
    return true;
}

bool smoke_simulation_cancel_action(smoke_simulation *simulation, const char *id) {
    USE_DEFAULT_FLOATS;
    return actions_cancel(&simulation->actions, hash_of_id(id), simulation->info.time);
}

/* ---- Bodies ---- */

static const smoke_body default_body = {
    .struct_size = sizeof default_body, .mode = SMOKE_BODY_STIRRING, .color = {NAN, NAN, NAN}};

void smoke_body_init(smoke_body *body, size_t size) {
    sized_export(body, size, &default_body, sizeof default_body);
}

airbend_status smoke_simulation_place_body(smoke_simulation *simulation, uint32_t id,
                                           const smoke_body *body, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    smoke_body ours = default_body;
    TRY(sized_import(&ours, sizeof ours, body, "smoke_body", error));
    return bodies_set(&simulation->bodies, simulation->solver, id, &ours, error);
}

airbend_status smoke_simulation_set_body(smoke_simulation *simulation, const smoke_shape *capsules,
                                         size_t count, smoke_body_mode mode, airbend_error *error) {
    const smoke_body body = {sizeof body, capsules, count, mode, default_body.color};
    return smoke_simulation_place_body(simulation, 0, &body, error);
}

/* ---- The scene's sources ---- */

static airbend_status find_source(const smoke_simulation *self, const char *name,
                                  placed_object **out, airbend_error *error) {
    const section *named = scene_find(self->scene, SECTION_SOURCE, name);
    for (*out = self->objects.items; named && (*out)->object.from != named;)
        ++*out;
    if (!named)
        return fail(error, AIRBEND_EINVAL, "the scene has no [source %s]", name);
    if ((*out)->object.part_count > 1)
        return fail(error, AIRBEND_EINVAL, "[source %s] is a body of several shapes", name);
    return AIRBEND_OK;
}

airbend_status smoke_simulation_take_source(smoke_simulation *simulation, const char *name,
                                            smoke_id *id, smoke_source *source, size_t size,
                                            airbend_error *error) {
    USE_DEFAULT_FLOATS;
    placed_object *found;
    TRY(find_source(simulation, name, &found, error));
    smoke_source now = emission_at(found, simulation->info.time);
    now.start = 0;
    now.duration = INFINITY;
    if (!found->ids[0])
        TRY(smoke_solver_add_source(simulation->solver, &now, &found->ids[0], error));
    *id = found->ids[0];
    if (source)
        sized_export(source, size, &now, sizeof now);
    return AIRBEND_OK;
}

airbend_status smoke_simulation_return_source(smoke_simulation *simulation, const char *name,
                                              airbend_error *error) {
    placed_object *found;
    TRY(find_source(simulation, name, &found, error));
    smoke_solver_remove(simulation->solver, found->ids[0]);
    found->ids[0] = 0;
    return AIRBEND_OK;
}
