#include "libsmoke/simulation/props.h"

#include "common/memory.h"
#include "common/sized.h"
#include "libsmoke/scene/prop_place.h"

#include <string.h>

/* A take is looked at this often, so that the tip of a punch is not lost between frames. */
enum { MOMENTS_A_SECOND = 120, MOST_MOMENTS = 128 };

/* The limiter's ceiling leaves room for an encoder's overshoot. */
#define LOUDEST 0.7f
#define LOWEST_HERTZ 30
#define RECOVERY_SECONDS 0.5f

static const smoke_shape NO_LIMB = {SMOKE_SHAPE_CAPSULE, .position = {NAN, NAN, NAN}};

static airbend_status create_prop(prop_set *self, const section *from, const domain_box *domain,
                                  airbend_error *error) {
    const prop_settings *asked = &from->values.prop;
    const smoke_prop settings = {
        sizeof settings,
        &(smoke_file){asked->model.path, asked->model.bytes, asked->model.size},
        .position = vector_or(asked->position, domain_point(domain, (vec3){0.5f, 0, 0.5f})),
        .rotation = prop_rotation(asked),
        .pivot = prop_pivot(asked),
        .drag = asked->drag,
        .volume = asked->volume,
        .cell_size = domain->cell_size,
        .solid = asked->solid};
    placed_prop *added = &self->items[self->count];
    airbend_error cause = {0};
    TRY(fail_callback(error, self->driver.create(&settings, &added->handle, &cause), &cause));
    self->count++;
    added->settings = asked;
    added->state = alloc_array(self->driver.save(added->handle, NULL), sizeof(double));
    return added->state ? AIRBEND_OK : fail_memory(error);
}

airbend_status props_create(prop_set *self, const smoke_scene *scene, const domain_box *domain,
                            airbend_error *error) {
    self->gain = 1;
    TRY(scene_check_prop_driver(scene, error));
    TRY(sized_import(&self->driver, sizeof self->driver, scene->prop_driver, "smoke_prop_driver",
                     error));
    for (const section *each = scene->sections; each < scene->sections + scene->count; each++)
        if (each->kind == SECTION_PROP)
            TRY(create_prop(self, each, domain, error));
    return AIRBEND_OK;
}

void props_release(prop_set *self) {
    for (size_t i = 0; i < self->count; i++) {
        self->driver.destroy(self->items[i].handle);
        free(self->items[i].state);
    }
    free(self->limbs);
    free(self->samples);
}

/* ---- What touches them ---- */

static bool touches_props(const scene_object *object) {
    int32_t shape = object->settings.shape;
    return object->job != OBJECT_EMITS && shape != OBJECT_BOX && shape != OBJECT_MESH;
}

static smoke_shape limb_of_object(const placed_object *each, size_t part, double time) {
    if (!placed_is_there(each, time))
        return NO_LIMB;
    smoke_shape shape = placed_pose(each, part, time, JUST_AFTER).shape;
    return capsule_shape((capsule){{shape.position, shape.end}, shape.radius});
}

static smoke_shape limb_of_bone(const body_bone *of, float share) {
    if (of->now.radius == 0 || of->goal.radius == 0)
        return NO_LIMB;
    return capsule_shape(bone_on_its_way(of, share));
}

/* Returns how many there are, and writes them at a share of the frame unless `limbs` is NULL. */
static size_t list_limbs(const prop_world *world, double share, smoke_shape *limbs) {
    const object_set *objects = world->objects;
    const body_set *bodies = world->bodies;
    size_t count = 0;
    for (const placed_object *each = objects->items; each < objects->items + objects->count; each++)
        for (size_t i = 0; i < each->object.part_count && touches_props(&each->object);
             i++, count++)
            if (limbs)
                limbs[count] = limb_of_object(each, i, world->time + share * world->dt);
    for (const tracked_body *each = bodies->items; each < bodies->items + bodies->count; each++)
        for (size_t i = 0; i < each->count && each->id < FIRST_PROP_BODY; i++, count++)
            if (limbs)
                limbs[count] = limb_of_bone(&each->bones[i], (float)share);
    return count;
}

/* ---- A frame ---- */

/* Swaying, which is too slow to hear, is filtered out. Then the gain falls at once and recovers
 * slowly, so a loud ring keeps its tone. */
static void limit_sound(prop_set *self) {
    for (size_t i = 0; i < self->sample_count; i++) {
        float sample = isfinite(self->samples[i]) ? self->samples[i] : 0;
        for (float *low = self->lows; low < self->lows + COUNT_OF(self->lows); low++) {
            *low += 2 * PI_F * LOWEST_HERTZ / SMOKE_SOUND_RATE * (sample - *low);
            *low = fabsf(*low) < 1e-20f ? 0 : *low;
            sample -= *low;
        }
        self->gain += (1 - self->gain) * (1 / (RECOVERY_SECONDS * SMOKE_SOUND_RATE)) * self->gain;
        if (self->gain * fabsf(sample) > LOUDEST)
            self->gain = LOUDEST / fabsf(sample);
        self->samples[i] = self->gain * sample;
    }
}

static airbend_status block_air(const prop_set *self, const prop_world *world, size_t index,
                                airbend_error *error) {
    const placed_prop *prop = &self->items[index];
    smoke_prop_pose pose = self->driver.pose(prop->handle);
    const smoke_body body = {sizeof body,      pose.capsules, pose.capsule_count,
                             SMOKE_BODY_SOLID, vec3_all(NAN), .hidden = 1};
    return prop->settings->solid ? bodies_set(world->bodies, world->solver,
                                              FIRST_PROP_BODY + (uint32_t)index, &body, error)
                                 : AIRBEND_OK;
}

airbend_status props_advance(prop_set *self, const prop_world *world, airbend_error *error) {
    double dt = world->dt;
    size_t limbs = list_limbs(world, 0, NULL);
    size_t steps = (size_t)fmin(ceil(dt * MOMENTS_A_SECOND * (1 - 1e-9)), MOST_MOMENTS);
    size_t samples = (size_t)(llround((self->seconds_heard + dt) * SMOKE_SOUND_RATE) -
                              llround(self->seconds_heard * SMOKE_SOUND_RATE));
    if (!RESERVE(self->limbs, self->limb_capacity, (steps + 1) * limbs + 1) ||
        !RESERVE(self->samples, self->sample_capacity, samples + 1))
        return fail_memory(error);
    for (size_t i = 0; i <= steps; i++)
        list_limbs(world, (double)i / (double)steps, self->limbs + i * limbs);
    memset(self->samples, 0, samples * sizeof *self->samples);
    self->sample_count = samples;
    self->seconds_heard += dt;

    const smoke_prop_frame frame = {sizeof frame,  dt,        world->solver,
                                    self->limbs,   steps + 1, limbs,
                                    self->samples, samples,   world->listener};
    for (size_t i = 0; i < self->count; i++) {
        self->driver.step(self->items[i].handle, &frame);
        TRY(block_air(self, world, i, error));
    }
    limit_sound(self);
    return AIRBEND_OK;
}

smoke_mesh props_mesh(const prop_set *self, size_t index) {
    smoke_mesh mesh = self->driver.pose(self->items[index].handle).mesh;
    mesh.color = color_or(self->items[index].settings->color, vec3_all(NAN));
    return mesh;
}

/* ---- Checkpoints ---- */

void props_put(const prop_set *self, archive_writer *archive) {
    if (self->count == 0)
        return;
    archive_begin(archive, "PROP");
    archive_put_double(archive, self->seconds_heard);
    archive_put_float(archive, self->gain);
    archive_put_array(archive, self->lows, COUNT_OF(self->lows), sizeof(float));
    for (const placed_prop *each = self->items; each < self->items + self->count; each++) {
        size_t count = self->driver.save(each->handle, each->state);
        archive_put_u64(archive, count);
        archive_put_array(archive, each->state, count, sizeof(double));
    }
    archive_end(archive);
}

void props_get(prop_set *self, archive_reader *archive) {
    if (self->count == 0)
        return;
    archive_expect(archive, "PROP");
    self->seconds_heard = archive_get_double(archive);
    self->gain = archive_get_float(archive);
    archive_get_into(archive, self->lows, COUNT_OF(self->lows), sizeof(float));
    archive_require(archive, self->seconds_heard >= 0 && self->seconds_heard < 1e12 &&
                                 self->gain > 0 && self->gain <= 1 &&
                                 isfinite(self->lows[0] + self->lows[1] + self->lows[2]));
    for (placed_prop *each = self->items; each < self->items + self->count; each++) {
        size_t count = self->driver.save(each->handle, NULL);
        archive_require(archive, archive_get_u64(archive) == count);
        archive_get_into(archive, each->state, count, sizeof(double));
        bool is_finite = true;
        for (size_t i = 0; i < count; i++)
            is_finite &= isfinite(each->state[i]) != 0;
        if (archive_require(archive, is_finite))
            self->driver.restore(each->handle, each->state);
    }
    archive_leave(archive);
}
