#include "libsmoke/simulation/body.h"

#include "libsmoke/field/checks.h"
#include "libsmoke/field/transfer.h"

#include <string.h>

/* m/s. A faster move is a tracker's glitch, so the capsule jumps there without a wind. */
#define TOP_SPEED 25.0f

static capsule capsule_of(const smoke_shape *shape) {
    vec3 end = shape->kind == SMOKE_SHAPE_SPHERE ? shape->position : shape->end;
    bool is_tracked = vec3_is_finite(shape->position) && vec3_is_finite(end) &&
                      isfinite(shape->radius) && shape->radius > 0;
    return is_tracked ? (capsule){{shape->position, end}, shape->radius} : (capsule){0};
}

static void drop_obstacle(body_bone *bone, smoke_solver *solver) {
    if (bone->obstacle)
        smoke_solver_remove(solver, bone->obstacle);
    bone->obstacle = 0;
}

static airbend_status check_body(const smoke_body *body, airbend_error *error) {
    if (body->count > BODY_MAX_CAPSULES)
        return fail(error, AIRBEND_ELIMIT, "a body has at most %d capsules", BODY_MAX_CAPSULES);
    if (body->mode < SMOKE_BODY_SHOWN || body->mode > SMOKE_BODY_SOLID)
        return fail(error, AIRBEND_EINVAL, "unknown body mode %d", body->mode);
    for (size_t i = 0; i < body->count; i++)
        if (!body->capsules || (body->capsules[i].kind != SMOKE_SHAPE_CAPSULE &&
                                body->capsules[i].kind != SMOKE_SHAPE_SPHERE))
            return fail(error, AIRBEND_EINVAL, "a body is made of capsules and spheres");
    for (int i = 0; i < 3; i++)
        TRY(check_range(value_or(vec3_component(body->color, i), 0), 0, 1, "a body's color",
                        error));
    return AIRBEND_OK;
}

static airbend_status add_body(body_set *self, uint32_t id, airbend_error *error) {
    if (self->count == BODIES_MAX)
        return fail(error, AIRBEND_ELIMIT, "a simulation has at most %d bodies", BODIES_MAX);
    if (!RESERVE(self->items, self->capacity, self->count + 1))
        return fail_memory(error);
    tracked_body *added = memset(&self->items[self->count++], 0, sizeof *added);
    added->id = id;
    added->color = vec3_all(NAN);
    return AIRBEND_OK;
}

airbend_status bodies_set(body_set *self, smoke_solver *solver, uint32_t id, const smoke_body *body,
                          airbend_error *error) {
    TRY(check_body(body, error));
    size_t index = 0;
    while (index < self->count && self->items[index].id != id)
        index++;
    if (index == self->count && body->count == 0)
        return AIRBEND_OK;
    if (index == self->count)
        TRY(add_body(self, id, error));
    tracked_body *found = &self->items[index];
    if (body->count != found->count || body->mode != found->mode)
        for (size_t i = 0; i < found->count; i++) {
            drop_obstacle(&found->bones[i], solver);
            found->bones[i] = (body_bone){0};
        }
    found->count = body->count;
    found->mode = body->mode;
    found->color = body->color;
    found->is_hidden = body->hidden;
    for (size_t i = 0; i < body->count; i++)
        found->bones[i].goal = capsule_of(&body->capsules[i]);
    if (body->count == 0)
        memmove(found, found + 1, (--self->count - index) * sizeof *found);
    return AIRBEND_OK;
}

static airbend_status block(body_bone *bone, capsule from, smoke_solver *solver,
                            airbend_error *error) {
    smoke_shape shape = capsule_shape(from);
    if (!bone->obstacle)
        TRY(smoke_solver_add_obstacle(solver, &shape, &bone->obstacle, error));
    shape = capsule_shape(bone->now);
    return smoke_solver_move_obstacle(solver, bone->obstacle, &shape, error);
}

static bool must_jump(const body_bone *bone, float most_way) {
    return bone->now.radius == 0 || bone->goal.radius == 0 ||
           vec3_distance(bone->now.ends[0], bone->goal.ends[0]) > most_way ||
           vec3_distance(bone->now.ends[1], bone->goal.ends[1]) > most_way;
}

static airbend_status move_body(tracked_body *self, const substep *step, float share,
                                airbend_error *error) {
    for (body_bone *bone = self->bones; bone < self->bones + self->count; bone++) {
        if (must_jump(bone, TOP_SPEED * (float)(step->to - step->from) / share)) {
            drop_obstacle(bone, step->solver);
            bone->now = bone->goal;
        }
        if (bone->goal.radius == 0)
            continue;
        capsule from = bone->now;
        bone->now = bone_on_its_way(bone, share);
        if (self->mode == SMOKE_BODY_STIRRING)
            TRY(substep_stir(step, capsule_shape(from), capsule_shape(bone->now), step->from,
                             error));
        else if (self->mode == SMOKE_BODY_SOLID)
            TRY(block(bone, from, step->solver, error));
    }
    return AIRBEND_OK;
}

airbend_status bodies_apply(body_set *self, const substep *step, float share,
                            airbend_error *error) {
    for (size_t i = 0; i < self->count; i++)
        TRY(move_body(&self->items[i], step, share, error));
    return AIRBEND_OK;
}

/* ---- Checkpoints ---- */

static void transfer_bone(transfer io, body_bone *bone) {
    transfer_array(io, bone->now.ends, 6, sizeof(float));
    TRANSFER_32(io, bone->now.radius);
    transfer_array(io, bone->goal.ends, 6, sizeof(float));
    TRANSFER_32(io, bone->goal.radius);
    TRANSFER_32(io, bone->obstacle);
}

void bodies_put(const body_set *self, archive_writer *archive) {
    for (tracked_body *each = self->items; each < self->items + self->count; each++) {
        archive_begin(archive, "BODY");
        archive_put_u32(archive, (uint32_t)each->mode);
        archive_put_u64(archive, each->count);
        for (size_t i = 0; i < each->count; i++)
            transfer_bone((transfer){archive}, &each->bones[i]);
        archive_begin(archive, "WHOM");
        archive_put_u32(archive, each->id);
        TRANSFER_32((transfer){archive}, each->color);
        archive_end(archive);
        if (each->is_hidden) {
            archive_begin(archive, "HIDE");
            archive_end(archive);
        }
        archive_end(archive);
    }
}

/* Release 1.0's one body has no WHOM, and is there even if it has no capsules. */
airbend_status bodies_get(body_set *self, archive_reader *archive, airbend_error *error) {
    const transfer io = {.reader = archive};
    for (; archive_enter(archive, "BODY"); archive_leave(archive)) {
        uint32_t mode = archive_get_u32(archive);
        uint64_t count = archive_get_u64(archive);
        if (!archive_require(archive, mode <= SMOKE_BODY_SOLID && count <= BODY_MAX_CAPSULES) ||
            count == 0)
            continue;
        TRY(add_body(self, 0, error));
        tracked_body *added = &self->items[self->count - 1];
        added->mode = (smoke_body_mode)mode;
        added->count = (size_t)count;
        for (size_t i = 0; i < added->count; i++)
            transfer_bone(io, &added->bones[i]);
        if (archive_enter(archive, "WHOM")) {
            added->id = archive_get_u32(archive);
            TRANSFER_32(io, added->color);
            archive_leave(archive);
        }
        added->is_hidden = archive_enter(archive, "HIDE");
        if (added->is_hidden)
            archive_leave(archive);
    }
    return AIRBEND_OK;
}
