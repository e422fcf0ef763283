/* libsmoke's prop driver, over libmodal: one prop, a millisecond at a time. */
#include <airbend/props.h>

#include "common/error.h"
#include "common/math/vectors.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "libairbend/props/voice.h"
#include "libairbend/props/wind.h"

#include <modal/stepper.h>

#include <string.h>

#define TICK 0.001
/* In the model's sizes: the farthest that its shapes can carry a vertex, and a move that nobody
 * would see. A prop that keeps its rest shape costs the solver and the renderer less. */
#define FARTHEST_LINEAR 0.5f
#define FARTHEST_NONLINEAR 1.5f
#define UNSEEN 2e-4

typedef struct modal_prop {
    modal_model *model;
    modal_model_info info;
    modal_stepper *stepper;
    prop_place place;
    float size;
    vec3 *vertices;
    double *reaches; /* how far a unit of each coordinate moves any vertex */
    double *scratch; /* one for each coordinate */

    prop_skin skin;
    size_t anchors[SKIN_MOST_CAPSULES][2]; /* the vertices that the capsules' ends follow */
    smoke_shape capsules[SKIN_MOST_CAPSULES];
    prop_wind wind;
    prop_limbs limbs;
    prop_voice voice;
} modal_prop;

/* ---- Its shape ---- */

static void follow_coordinates(modal_prop *self) {
    const modal_mesh *rest = &self->info.surface;
    const double *coordinates = modal_stepper_coordinates(self->stepper);
    double bound = 0;
    for (size_t i = 0; i < self->info.coordinate_count; i++)
        bound += fabs(coordinates[i]) * self->reaches[i];
    if (bound < UNSEEN * self->size)
        memcpy(self->vertices, rest->vertices, rest->vertex_count * sizeof(vec3));
    else
        modal_model_deform(self->model, coordinates, self->vertices);

    for (size_t i = 0; i < self->skin.capsule_count; i++) {
        const skin_capsule *fitted = &self->skin.capsules[i];
        vec3 ends[2];
        for (int end = 0; end < 2; end++) {
            size_t anchor = self->anchors[i][end];
            vec3 moved = vec3_sub(self->vertices[anchor], rest->vertices[anchor]);
            ends[end] = place_in_room(self->place, vec3_add(fitted->ends[end], moved));
        }
        self->capsules[i] = (smoke_shape){SMOKE_SHAPE_CAPSULE, ends[0], .end = ends[1],
                                          .radius = fmaxf(fitted->radius, 1e-4f)};
    }
}

static void hold_within_reach(modal_prop *self) {
    float most = self->size * (self->info.nonlinear ? FARTHEST_NONLINEAR : FARTHEST_LINEAR);
    float farthest = 0;
    for (size_t i = 0; i < self->info.surface.vertex_count; i++) {
        float moved = vec3_distance(self->vertices[i], self->info.surface.vertices[i]);
        farthest = isfinite(moved) ? MAX(farthest, moved) : INFINITY;
    }
    if (farthest <= most)
        return;
    for (size_t i = 0; i < self->info.coordinate_count; i++)
        self->scratch[i] = modal_stepper_coordinates(self->stepper)[i] * most / farthest;
    modal_stepper_set_state(self->stepper, isinf(farthest) ? NULL : self->scratch, NULL);
    follow_coordinates(self);
}

/* ---- Its life ---- */

static void find_bounds(const modal_mesh *rest, vec3 *low, vec3 *high) {
    *low = *high = rest->vertices[rest->triangles[0]];
    for (size_t i = 0; i < 3 * rest->triangle_count; i++) {
        *low = vec3_lowest(*low, rest->vertices[rest->triangles[i]]);
        *high = vec3_highest(*high, rest->vertices[rest->triangles[i]]);
    }
}

/* A file with a fault is left for create_prop to report. */
static bool measure_model(const smoke_file *file, vec3 *low, vec3 *high) {
    modal_model *model;
    modal_model_info info;
    if (modal_model_load_memory(file->data, file->size, &model, NULL) != AIRBEND_OK)
        return false;
    modal_model_get_info(model, &info, sizeof info);
    find_bounds(&info.surface, low, high);
    modal_model_free(model);
    return true;
}

static void stand(modal_prop *self, const smoke_prop *settings) {
    vec3 low, high;
    find_bounds(&self->info.surface, &low, &high);
    vec3 span = vec3_sub(high, low), share = settings->pivot, pivot = {0, 0, 0};
    if (vec3_is_finite(share))
        pivot = vec3_add(low, vec3_times(share, span));
    self->size = vec3_length(span);
    self->place = (prop_place){vec3_sub(settings->position, quat_rotate(settings->rotation, pivot)),
                               settings->rotation};
}

static void measure_shapes(modal_prop *self) {
    const modal_mesh *rest = &self->info.surface;
    for (size_t k = 0; k < self->info.coordinate_count; k++) {
        self->scratch[k] = 1;
        modal_model_deform(self->model, self->scratch, self->vertices);
        self->scratch[k] = 0;
        for (size_t i = 0; i < rest->vertex_count; i++) {
            self->vertices[i] = vec3_sub(self->vertices[i], rest->vertices[i]);
            self->reaches[k] = fmax(self->reaches[k], vec3_length(self->vertices[i]));
        }
        wind_set_shape(&self->wind, k, rest, self->vertices);
    }
}

static airbend_status build_prop(modal_prop *self, const smoke_prop *settings,
                                 airbend_error *error) {
    const smoke_file *file = settings->model;
    airbend_error cause;
    if (modal_model_load_memory(file->data, file->size, &self->model, &cause) != AIRBEND_OK)
        return cause.status == AIRBEND_ENOMEM
                   ? fail_memory(error)
                   : fail_at(error, cause.status, file->name, 0,
                             "%s; a prop needs a file from `modal build`",
                             cause.message + (cause.file[0] ? strlen(cause.file) + 2 : 0));
    modal_model_get_info(self->model, &self->info, sizeof self->info);
    stand(self, settings);
    const modal_mesh *rest = &self->info.surface;
    size_t count = self->info.coordinate_count;
    float longest = self->info.clamped ? fmaxf(self->size / 4, 2 * settings->cell_size) : INFINITY;
    self->vertices = alloc_array(rest->vertex_count, sizeof *self->vertices);
    self->reaches = alloc_array(count, sizeof *self->reaches);
    self->scratch = alloc_array(count, sizeof *self->scratch);
    if (!self->vertices || !self->reaches || !self->scratch ||
        !skin_make(&self->skin, rest, settings->cell_size, longest) ||
        !wind_init(&self->wind, &self->skin, count, settings))
        return fail_memory(error);
    for (size_t i = 0; i < self->skin.capsule_count; i++)
        for (int end = 0; end < 2; end++)
            self->anchors[i][end] =
                modal_model_nearest_vertex(self->model, self->skin.capsules[i].ends[end]);
    measure_shapes(self);
    TRY(modal_stepper_create(self->model, &self->stepper, error));
    TRY(limbs_init(&self->limbs, self->model, error));
    TRY(voice_init(&self->voice, self->model, self->size, settings->volume, self->vertices, error));
    follow_coordinates(self);
    return AIRBEND_OK;
}

static void destroy_prop(void *prop) {
    modal_prop *self = prop;
    voice_release(&self->voice);
    limbs_release(&self->limbs);
    wind_release(&self->wind);
    modal_stepper_free(self->stepper);
    modal_model_free(self->model);
    free(self->vertices);
    free(self->reaches);
    free(self->scratch);
    free(self);
}

static airbend_status create_prop(const smoke_prop *settings, void **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    modal_prop *self = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    airbend_status status = build_prop(self, settings, error);
    if (status == AIRBEND_OK)
        *out = self;
    else
        destroy_prop(self);
    return status;
}

/* ---- A frame ---- */

static void step_prop(void *prop, const smoke_prop_frame *frame) {
    USE_DEFAULT_FLOATS;
    modal_prop *self = prop;
    modal_stepper *stepper = self->stepper;
    const double *coordinates = modal_stepper_coordinates(stepper);
    const double *velocities = modal_stepper_velocities(stepper);
    /* The stepper forgets its earlier steps, as it would in a checkpoint. */
    modal_stepper_set_state(stepper, coordinates, velocities);
    wind_begin_frame(&self->wind, frame->air, self->place, &self->info.surface, self->vertices);
    limbs_begin_frame(&self->limbs, frame, self->place, coordinates);
    voice_listen(&self->voice, place_in_model(self->place, frame->listener));

    uint64_t ticks = (uint64_t)ceil(frame->seconds / TICK);
    double tick = frame->seconds / (double)ticks;
    bool is_borne = true;
    for (uint64_t i = 0; i < ticks; i++) {
        limb_touch touch = limbs_push(&self->limbs, frame, self->place, coordinates,
                                      (double)(i + 1) / (double)ticks, tick);
        /* After a load that it can't bear, which is slow to find, it waits for the next frame. */
        if (is_borne) {
            modal_stepper_add_forces(stepper, touch.forces);
            modal_stepper_add_forces(stepper, wind_push(&self->wind, velocities, tick));
            is_borne = modal_stepper_step(stepper, tick, NULL) == AIRBEND_OK;
        }
        size_t first = (size_t)(i * frame->sample_count / ticks);
        voice_play(&self->voice, touch, frame->samples + first,
                   (size_t)((i + 1) * frame->sample_count / ticks) - first);
    }
    follow_coordinates(self);
    hold_within_reach(self);
}

static smoke_prop_pose pose_prop(const void *prop) {
    const modal_prop *self = prop;
    const modal_mesh *rest = &self->info.surface;
    return (smoke_prop_pose){{self->vertices, rest->triangles, rest->vertex_count,
                              rest->triangle_count, self->place.origin, self->place.rotation},
                             self->capsules,
                             self->skin.capsule_count};
}

/* ---- Checkpoints: the coordinates, their velocities, the limbs and the sound ---- */

enum { LIMB_NUMBERS = sizeof(limb_memory) / sizeof(double) };

static size_t save_prop(const void *prop, double *state) {
    const modal_prop *self = prop;
    size_t count = self->info.coordinate_count, sound = 2 * count + LIMB_NUMBERS;
    if (state) {
        memcpy(state, modal_stepper_coordinates(self->stepper), count * sizeof *state);
        memcpy(state + count, modal_stepper_velocities(self->stepper), count * sizeof *state);
        memcpy(state + 2 * count, &self->limbs.memory, sizeof(limb_memory));
    }
    return sound + modal_sound_get_state(self->voice.sound, state ? state + sound : NULL);
}

static void restore_prop(void *prop, const double *state) {
    USE_DEFAULT_FLOATS;
    modal_prop *self = prop;
    size_t count = self->info.coordinate_count;
    modal_stepper_set_state(self->stepper, state, state + count);
    memcpy(&self->limbs.memory, state + 2 * count, sizeof(limb_memory));
    modal_sound_set_state(self->voice.sound, state + 2 * count + LIMB_NUMBERS);
    follow_coordinates(self);
}

const smoke_prop_driver *airbend_prop_driver(void) {
    static const smoke_prop_driver driver = {sizeof driver, create_prop,  destroy_prop,
                                             step_prop,     pose_prop,    save_prop,
                                             restore_prop,  measure_model};
    return &driver;
}

void airbend_scene_accept_props(smoke_scene *scene) {
    smoke_scene_set_prop_driver(scene, airbend_prop_driver());
}
