#include "libsmoke/simulation/props.h"

#include "common/memory.h"
#include "common/sized.h"
#include "libsmoke/simulation/simulation.h"

#include <string.h>

/* A take is looked at this often, so that the tip of a punch is not lost between frames. */
enum { MOMENTS_A_SECOND = 120, MOST_MOMENTS = 128 };

/* The limiter's ceiling leaves room for an encoder's overshoot. */
#define LOUDEST 0.7f
#define RECOVERY_SECONDS 0.5f

static const smoke_shape NO_LIMB = {SMOKE_SHAPE_CAPSULE, .position = {NAN, NAN, NAN}};

static airbend_status create_prop(smoke_simulation *self, const section *from,
                                  airbend_error *error) {
    prop_set *props = &self->props;
    const prop_settings *asked = &from->values.prop;
    bool is_z_up = asked->up == UP_Z;
    quat upright = quat_from_degrees((vec3){is_z_up ? -90 : 0, 0, 0});
    vec3 base = is_z_up ? (vec3){0.5f, 0.5f, 0} : (vec3){0.5f, 0, 0.5f};
    const smoke_prop settings = {
        sizeof settings,
        &(smoke_file){asked->model.path, asked->model.bytes, asked->model.size},
        .position = vector_or(asked->position, domain_point(&self->domain, (vec3){0.5f, 0, 0.5f})),
        .rotation = quat_mul(quat_from_degrees(asked->rotation), upright),
        .pivot =
            asked->pivot == PIVOT_BASE ? base : vec3_all(asked->pivot == PIVOT_MIDDLE ? 0.5f : NAN),
        .drag = asked->drag,
        .volume = asked->volume,
        .cell_size = self->domain.cell_size,
        .solid = asked->solid};
    placed_prop *added = &props->items[props->count];
    airbend_error cause = {0};
    TRY(fail_callback(error, props->driver.create(&settings, &added->handle, &cause), &cause));
    props->count++;
    added->settings = asked;
    added->state = alloc_array(props->driver.save(added->handle, NULL), sizeof(double));
    return added->state ? AIRBEND_OK : fail_memory(error);
}

airbend_status props_create(smoke_simulation *self, airbend_error *error) {
    const smoke_scene *scene = self->scene;
    self->props.gain = 1;
    TRY(scene_check_prop_driver(scene, error));
    TRY(sized_import(&self->props.driver, sizeof self->props.driver, scene->prop_driver,
                     "smoke_prop_driver", error));
    for (const section *each = scene->sections; each < scene->sections + scene->count; each++)
        if (each->kind == SECTION_PROP)
            TRY(create_prop(self, each, error));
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
    return capsule_shape((capsule){{vec3_lerp(of->now.ends[0], of->goal.ends[0], share),
                                    vec3_lerp(of->now.ends[1], of->goal.ends[1], share)},
                                   of->goal.radius});
}

/* Returns how many there are, and writes them at a share of the frame unless `limbs` is NULL. */
static size_t list_limbs(const smoke_simulation *self, double dt, double share,
                         smoke_shape *limbs) {
    const object_set *objects = &self->objects;
    const body_set *bodies = &self->bodies;
    size_t count = 0;
    for (const placed_object *each = objects->items; each < objects->items + objects->count; each++)
        for (size_t i = 0; i < each->object.part_count && touches_props(&each->object);
             i++, count++)
            if (limbs)
                limbs[count] = limb_of_object(each, i, self->info.time + share * dt);
    for (const tracked_body *each = bodies->items; each < bodies->items + bodies->count; each++)
        for (size_t i = 0; i < each->count && each->id < FIRST_PROP_BODY; i++, count++)
            if (limbs)
                limbs[count] = limb_of_bone(&each->bones[i], (float)share);
    return count;
}

/* ---- A frame ---- */

static vec3 find_listener(const smoke_simulation *self) {
    const int32_t *size = self->scene->sections[SECTION_SHOT].values.shot.size;
    smoke_view view;
    smoke_simulation_get_view(self, &view, sizeof view);
    smoke_view_place(&view, self->domain.origin, self->domain.size, (float)size[0] / (float)size[1],
                     NULL);
    return view.position;
}

/* The gain falls at once and recovers slowly, so a loud ring keeps its tone. */
static void limit_sound(prop_set *self) {
    for (size_t i = 0; i < self->sample_count; i++) {
        float sample = isfinite(self->samples[i]) ? self->samples[i] : 0;
        self->gain += (1 - self->gain) * (1 / (RECOVERY_SECONDS * SMOKE_SOUND_RATE)) * self->gain;
        if (self->gain * fabsf(sample) > LOUDEST)
            self->gain = LOUDEST / fabsf(sample);
        self->samples[i] = self->gain * sample;
    }
}

static airbend_status block_air(smoke_simulation *self, size_t index, airbend_error *error) {
    const placed_prop *prop = &self->props.items[index];
    smoke_prop_pose pose = self->props.driver.pose(prop->handle);
    const smoke_body body = {sizeof body,      pose.capsules, pose.capsule_count,
                             SMOKE_BODY_SOLID, vec3_all(NAN), .hidden = 1};
    return prop->settings->solid ? bodies_set(&self->bodies, self->solver,
                                              FIRST_PROP_BODY + (uint32_t)index, &body, error)
                                 : AIRBEND_OK;
}

airbend_status props_advance(smoke_simulation *self, double dt, airbend_error *error) {
    prop_set *props = &self->props;
    if (props->count == 0)
        return AIRBEND_OK;
    size_t limbs = list_limbs(self, dt, 0, NULL);
    size_t steps = (size_t)fmin(ceil(dt * MOMENTS_A_SECOND * (1 - 1e-9)), MOST_MOMENTS);
    size_t samples = (size_t)(llround((props->seconds_heard + dt) * SMOKE_SOUND_RATE) -
                              llround(props->seconds_heard * SMOKE_SOUND_RATE));
    if (!RESERVE(props->limbs, props->limb_capacity, (steps + 1) * limbs + 1) ||
        !RESERVE(props->samples, props->sample_capacity, samples + 1))
        return fail_memory(error);
    for (size_t i = 0; i <= steps; i++)
        list_limbs(self, dt, (double)i / (double)steps, props->limbs + i * limbs);
    memset(props->samples, 0, samples * sizeof *props->samples);
    props->sample_count = samples;
    props->seconds_heard += dt;

    const smoke_prop_frame frame = {sizeof frame,   dt,        self->solver,
                                    props->limbs,   steps + 1, limbs,
                                    props->samples, samples,   find_listener(self)};
    for (size_t i = 0; i < props->count; i++) {
        props->driver.step(props->items[i].handle, &frame);
        TRY(block_air(self, i, error));
    }
    limit_sound(props);
    return AIRBEND_OK;
}

smoke_mesh props_mesh(const prop_set *self, size_t index) {
    smoke_mesh mesh = self->driver.pose(self->items[index].handle).mesh;
    mesh.color = color_or(self->items[index].settings->color, vec3_all(NAN));
    return mesh;
}

const float *smoke_simulation_get_sound(const smoke_simulation *simulation, size_t *count) {
    static const float none = 0;
    const prop_set *props = &simulation->props;
    *count = props->sample_count;
    return props->samples ? props->samples : props->count ? &none : NULL;
}

/* ---- Checkpoints ---- */

void props_put(const prop_set *self, archive_writer *archive) {
    if (self->count == 0)
        return;
    archive_begin(archive, "PROP");
    archive_put_double(archive, self->seconds_heard);
    archive_put_float(archive, self->gain);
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
    archive_require(archive, self->seconds_heard >= 0 && self->seconds_heard < 1e12 &&
                                 self->gain > 0 && self->gain <= 1);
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
