#include "libsmoke/simulation/objects.h"

#include "common/memory.h"
#include "libsmoke/simulation/emission.h"
#include "libsmoke/solver/control.h"

airbend_status objects_load(object_set *self, const smoke_scene *scene, const domain_box *domain,
                            airbend_error *error) {
    self->items = alloc_array(scene->count, sizeof *self->items);
    self->lives = alloc_array(scene->count, sizeof *self->lives);
    self->movers = alloc_array(scene->count, sizeof *self->movers);
    if (!self->items || !self->lives || !self->movers)
        return fail_memory(error);
    for (size_t i = 0; i < scene->count; i++) {
        if (!is_object(&scene->sections[i]))
            continue;
        placed_object *each = &self->items[self->count++];
        const scene_object *object = &each->object;
        TRY(object_load(scene, domain, &scene->sections[i], (warning_sink){0}, &each->object,
                        error));
        each->ids = alloc_array(object->part_count, sizeof *each->ids);
        if (!each->ids)
            return fail_memory(error);
        self->mesh_count += object->settings.shape == OBJECT_MESH;
        self->drawn_parts += object->job == OBJECT_EMITS ? 0 : object->part_count;
        if (object->job == OBJECT_BLOCKS && object_rows(object))
            self->movers[self->mover_count++] = self->count - 1;
    }
    self->leaving = alloc_array(self->drawn_parts, sizeof *self->leaving);
    return self->leaving ? AIRBEND_OK : fail_memory(error);
}

void objects_set_start(object_set *self, double shot_start) {
    for (size_t i = 0; i < self->count; i++) {
        placed_object *each = &self->items[i];
        self->lives[i] = each->life = object_life_from(&each->object, shot_start);
        self->lives[i].end += isnan(each->object.settings.period) ? TIME_SLACK : INFINITY;
    }
}

void objects_release(object_set *self) {
    for (size_t i = 0; i < self->count; i++) {
        object_release(&self->items[i].object);
        free(self->items[i].ids);
    }
    free(self->items);
    free(self->lives);
    free(self->movers);
    free(self->leaving);
}

/* ---- Obstacles ---- */

static void list_leaving(object_set *self, smoke_id *id, size_t *count) {
    if (*id)
        self->leaving[(*count)++] = *id;
    *id = 0;
}

/* All at once, since the solver draws the others anew after each removal. */
void objects_remove_absent(object_set *self, smoke_solver *solver, double time) {
    if (self->drawn_parts == 0)
        return;
    size_t count = 0;
    for (placed_object *each = self->items; each < self->items + self->count; each++)
        if (each->object.job == OBJECT_BLOCKS && !placed_is_there(each, time))
            for (size_t part = 0; part < each->object.part_count; part++)
                list_leaving(self, &each->ids[part], &count);
    solver_remove_obstacles(solver, self->leaving, count);
}

/* One that jumps is taken out and put in again, so that the jump gives the air no push. */
static void remove_jumpers(object_set *self, const substep *step) {
    size_t count = 0;
    for (size_t i = 0; i < self->mover_count; i++) {
        placed_object *each = &self->items[self->movers[i]];
        for (size_t part = 0; part < each->object.part_count; part++)
            if (each->ids[part] && placed_movement(each, part, step).has_jumped)
                list_leaving(self, &each->ids[part], &count);
    }
    solver_remove_obstacles(step->solver, self->leaving, count);
}

static airbend_status update_obstacle(placed_object *each, const substep *step,
                                      airbend_error *error) {
    bool moves = object_rows(&each->object);
    if (!placed_is_there(each, step->to) || (each->ids[0] && !moves))
        return AIRBEND_OK;
    for (size_t part = 0; part < each->object.part_count; part++) {
        smoke_id *id = &each->ids[part];
        movement way = placed_movement(each, part, step);
        if (!shape_is_tracked(&way.from) || !shape_is_tracked(&way.to))
            continue;
        if (!*id)
            TRY(smoke_solver_add_obstacle(step->solver, &way.from, id, error));
        if (moves && step->to > way.start)
            TRY(smoke_solver_move_obstacle(step->solver, *id, &way.to, error));
    }
    return AIRBEND_OK;
}

static airbend_status stir(const placed_object *each, const substep *step, airbend_error *error) {
    for (size_t part = 0; part < each->object.part_count; part++) {
        movement way = placed_movement(each, part, step);
        if (shape_is_tracked(&way.from) && shape_is_tracked(&way.to))
            TRY(substep_stir(step, way.from, way.to, way.start, error));
    }
    return AIRBEND_OK;
}

static void release_undrawn_mesh(scene_object *object) {
    if (object->job == OBJECT_EMITS)
        mesh_release(&object->mesh);
}

airbend_status objects_install(object_set *self, const substep *now, airbend_error *error) {
    objects_remove_absent(self, now->solver, NAN);
    for (placed_object *each = self->items; each < self->items + self->count; each++) {
        triangle_mesh *mesh = &each->object.mesh;
        if (mesh->corner_count && !each->form)
            TRY(smoke_solver_add_mesh(now->solver, mesh->vertices, mesh->vertex_count,
                                      mesh->corners, mesh->corner_count / 3, &each->form, error));
        release_undrawn_mesh(&each->object);
        if (each->object.job == OBJECT_EMITS)
            TRY(solver_expect_source(now->solver, &each->object.settings.source, error));
        else if (each->object.job == OBJECT_BLOCKS)
            TRY(update_obstacle(each, now, error));
    }
    return AIRBEND_OK;
}

airbend_status objects_apply(object_set *self, const substep *step, airbend_error *error) {
    objects_remove_absent(self, step->solver, step->to);
    remove_jumpers(self, step);
    for (size_t i = 0; i < self->count; i++) {
        if (step->to < self->lives[i].start || step->from > self->lives[i].end)
            continue;
        placed_object *each = &self->items[i];
        if (each->object.job == OBJECT_EMITS && !each->ids[0])
            TRY(emission_apply(each, step, error));
        else if (each->object.job == OBJECT_BLOCKS)
            TRY(update_obstacle(each, step, error));
        else if (each->object.job == OBJECT_STIRS)
            TRY(stir(each, step, error));
    }
    return AIRBEND_OK;
}

/* ---- Checkpoints ---- */

void objects_put(const object_set *self, archive_writer *archive) {
    archive_begin(archive, "OBJS");
    for (const placed_object *each = self->items; each < self->items + self->count; each++) {
        archive_put_u32(archive, each->form);
        archive_put_array(archive, each->ids, each->object.part_count, sizeof(smoke_id));
    }
    if (self->emits_evenly) {
        archive_begin(archive, "EVEN");
        archive_end(archive);
    }
    archive_end(archive);
}

void objects_get(object_set *self, archive_reader *archive) {
    archive_expect(archive, "OBJS");
    for (placed_object *each = self->items; each < self->items + self->count; each++) {
        each->form = archive_get_u32(archive);
        archive_get_into(archive, each->ids, each->object.part_count, sizeof(smoke_id));
        release_undrawn_mesh(&each->object);
    }
    self->emits_evenly = archive_enter(archive, "EVEN");
    if (self->emits_evenly) {
        for (size_t i = 0; i < self->count; i++)
            self->items[i].object.settings.source.noise = 0;
        archive_leave(archive);
    }
    archive_leave(archive);
}

bool objects_have_forms(const object_set *self, const smoke_solver *solver) {
    if (self->mesh_count == 0)
        return true;
    for (const placed_object *each = self->items; each < self->items + self->count; each++)
        if (each->object.settings.shape == OBJECT_MESH &&
            !form_list_find(solver_forms(solver), each->form))
            return false;
    return true;
}
