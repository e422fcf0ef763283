/* What a simulation shows the renderer. */
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libsmoke/simulation/simulation.h"

/* Across periodic sides, a shape is seen this many times at most. */
enum { MOST_IMAGES = 1 << AXIS_COUNT };

typedef enum shape_group { OBSTACLES, BODIES, HIDDEN, GROUP_COUNT } shape_group;

static shape_group group_of(const scene_object *object) {
    if (object->from->kind == SECTION_PERFORMER && !object->settings.visible)
        return HIDDEN;
    return object->settings.shape == OBJECT_BODY ? BODIES : OBSTACLES;
}

static airbend_status add_shape(drawn_shapes *list, smoke_shape shape, vec3 color,
                                airbend_error *error) {
    if (!RESERVE(list->shapes, list->shape_capacity, list->count + 1) ||
        !RESERVE(list->colors, list->color_capacity, list->count + 1))
        return fail_memory(error);
    list->shapes[list->count] = shape;
    list->colors[list->count++] = color;
    return AIRBEND_OK;
}

/* A shape is brought into the domain along periodic axes, and shown at both sides of a seam.
 * Returns how many shifts that takes. */
static size_t find_images(const smoke_simulation *self, const smoke_shape *shape,
                          vec3 images[MOST_IMAGES]) {
    smoke_solver_options air;
    smoke_solver_get_options(self->solver, &air, sizeof air);
    grid_shape bounds = grid_shape_make(shape, NULL, self->domain.cell_size);
    float shifts[AXIS_COUNT][2] = {{0}};
    int straddled = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        float period = vec3_component(self->domain.size, axis);
        float low = vec3_component(vec3_sub(bounds.low, self->domain.origin), axis) / period;
        float high = vec3_component(vec3_sub(bounds.high, self->domain.origin), axis) / period;
        if (air.boundary[2 * axis] != SMOKE_BOUNDARY_PERIODIC || high - low >= 1)
            continue;
        shifts[axis][0] = -floorf(low) * period;
        shifts[axis][1] = shifts[axis][0] - period;
        straddled |= (high - floorf(low) > 1) << axis;
    }
    size_t count = 0;
    for (int image = 0; image < MOST_IMAGES; image++)
        if (!(image & ~straddled))
            images[count++] =
                (vec3){shifts[0][image & 1], shifts[1][image >> 1 & 1], shifts[2][image >> 2]};
    return count;
}

static airbend_status add_images(smoke_simulation *self, smoke_shape shape, vec3 color,
                                 airbend_error *error) {
    vec3 shifts[MOST_IMAGES];
    for (size_t i = 0, count = find_images(self, &shape, shifts); i < count; i++) {
        smoke_shape moved = shape;
        moved.position = vec3_add(shape.position, shifts[i]);
        moved.end = vec3_add(shape.end, shifts[i]);
        TRY(add_shape(&self->drawn, moved, color, error));
    }
    return AIRBEND_OK;
}

static airbend_status add_mesh_images(smoke_simulation *self, const triangle_mesh *mesh,
                                      smoke_shape pose, airbend_error *error) {
    const smoke_shape box = mesh_box(mesh, pose);
    vec3 shifts[MOST_IMAGES];
    drawn_shapes *list = &self->drawn;
    if (!RESERVE(list->meshes, list->mesh_capacity, list->mesh_count + MOST_IMAGES))
        return fail_memory(error);
    for (size_t i = 0, count = find_images(self, &box, shifts); i < count; i++)
        list->meshes[list->mesh_count++] = (smoke_mesh){mesh->vertices,
                                                        mesh->corners,
                                                        mesh->vertex_count,
                                                        mesh->corner_count / 3,
                                                        vec3_add(pose.position, shifts[i]),
                                                        pose.rotation,
                                                        vec3_all(NAN)};
    return AIRBEND_OK;
}

static airbend_status add_objects(smoke_simulation *self, shape_group group, airbend_error *error) {
    const object_set *objects = &self->objects;
    for (const placed_object *each = objects->items; each < objects->items + objects->count;
         each++) {
        const scene_object *of = &each->object;
        if (of->job == OBJECT_EMITS || group_of(of) != group ||
            !placed_is_there(each, self->info.time))
            continue;
        vec3 color = of->from->kind == SECTION_PERFORMER ? of->settings.color : vec3_all(NAN);
        for (size_t part = 0; part < of->part_count; part++) {
            smoke_shape shape = placed_pose(each, part, self->info.time, JUST_AFTER).shape;
            if (!shape_is_tracked(&shape))
                continue;
            TRY(of->settings.shape == OBJECT_MESH ? add_mesh_images(self, &of->mesh, shape, error)
                                                  : add_images(self, shape, color, error));
        }
    }
    return AIRBEND_OK;
}

static airbend_status add_bodies(smoke_simulation *self, shape_group group, airbend_error *error) {
    const body_set *bodies = &self->bodies;
    for (const tracked_body *each = bodies->items; each < bodies->items + bodies->count; each++)
        for (size_t i = 0; i < each->count; i++)
            if (each->bones[i].goal.radius > 0 && group == (each->is_hidden ? HIDDEN : BODIES))
                TRY(add_shape(&self->drawn, capsule_shape(each->bones[i].goal), each->color,
                              error));
    return AIRBEND_OK;
}

static airbend_status add_props(smoke_simulation *self, airbend_error *error) {
    drawn_shapes *list = &self->drawn;
    for (size_t i = 0; i < self->props.count; i++) {
        if (!RESERVE(list->meshes, list->mesh_capacity, list->mesh_count + 1))
            return fail_memory(error);
        list->meshes[list->mesh_count++] = props_mesh(&self->props, i);
    }
    return AIRBEND_OK;
}

void smoke_simulation_get_view(const smoke_simulation *simulation, smoke_view *view, size_t size) {
    USE_DEFAULT_FLOATS;
    smoke_view now;
    smoke_scene_get_view(simulation->scene, &now, sizeof now);
    camera_path_apply(&simulation->camera, simulation->info.time, &now);
    sized_export(view, size, &now, sizeof now);
}

/* The subject points into the flow. */
typedef struct draw_setup {
    smoke_view view;
    flow_view fields;
    smoke_subject subject;
} draw_setup;

static airbend_status prepare_drawing(smoke_simulation *self, const smoke_view *view,
                                      draw_setup *out, airbend_error *error) {
    if (!self->renderer) {
        airbend_threads threads = simulation_threads(self);
        TRY(smoke_renderer_create(&threads, &self->renderer, error));
    }
    if (view)
        smoke_view_init(&out->view, sizeof out->view);
    else
        smoke_simulation_get_view(self, &out->view, sizeof out->view);
    TRY(sized_import(&out->view, sizeof out->view, view, "smoke_view", error));
    simulation_view_flow(self, out->view.mode != SMOKE_VIEW_LIT, &out->fields);

    drawn_shapes *list = &self->drawn;
    size_t ends[GROUP_COUNT];
    list->count = list->mesh_count = 0;
    for (shape_group group = 0; group < GROUP_COUNT; group++) {
        TRY(add_objects(self, group, error));
        TRY(add_bodies(self, group, error));
        ends[group] = list->count;
    }
    TRY(add_props(self, error));
    out->subject = (smoke_subject){.struct_size = sizeof out->subject,
                                   .detail = self->detail,
                                   .flow = &out->fields.flow,
                                   .obstacles = list->shapes,
                                   .obstacle_count = ends[OBSTACLES],
                                   .capsules = list->shapes + ends[OBSTACLES],
                                   .capsule_count = ends[BODIES] - ends[OBSTACLES],
                                   .capsule_colors = list->colors + ends[OBSTACLES],
                                   .hidden = list->shapes + ends[BODIES],
                                   .hidden_count = ends[HIDDEN] - ends[BODIES],
                                   .meshes = list->meshes,
                                   .mesh_count = list->mesh_count};
    return AIRBEND_OK;
}

airbend_status smoke_simulation_draw(smoke_simulation *simulation, const smoke_view *view,
                                     uint8_t *rgba, int32_t width, int32_t height, size_t stride,
                                     airbend_error *error) {
    USE_DEFAULT_FLOATS;
    draw_setup ready;
    TRY(prepare_drawing(simulation, view, &ready, error));
    return smoke_renderer_draw(simulation->renderer, &ready.view, &ready.subject, rgba, width,
                               height, stride, error);
}

airbend_status smoke_simulation_draw_passes(smoke_simulation *simulation, const smoke_view *view,
                                            const smoke_passes *passes, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    draw_setup ready;
    TRY(prepare_drawing(simulation, view, &ready, error));
    return smoke_renderer_draw_passes(simulation->renderer, &ready.view, &ready.subject, passes,
                                      error);
}
