/* A stored model's shapes and forces, and the repair of a mesh. */
#include "tests/fuzz/targets.h"

#include <modal/modal.h>

#include <stdlib.h>

static void bend(const modal_model *model, const modal_model_info *info) {
    modal_stepper *stepper;
    if (modal_stepper_create(model, &stepper, NULL) != AIRBEND_OK)
        return;
    modal_stepper_set_gravity(stepper, (airbend_vec3){0, -10, 0});
    for (int step = 0; step < 2; step++) {
        modal_stepper_add_force(stepper, modal_model_nearest_vertex(model, (airbend_vec3){1, 0, 0}),
                                (airbend_vec3){0, 1, 0});
        modal_stepper_step(stepper, 0.01, NULL);
    }
    airbend_vec3 *positions = calloc(info->surface.vertex_count, sizeof *positions);
    if (positions)
        modal_model_deform(model, modal_stepper_coordinates(stepper), positions);
    free(positions);
    modal_model_write_glb(model, modal_stepper_coordinates(stepper), 1, 0, "output.glb", NULL);
    modal_stepper_free(stepper);
}

static void load_model(const fuzz_input *input) {
    modal_model *model;
    if (modal_model_load(input->path, &model, NULL) != AIRBEND_OK)
        return;
    modal_model_info info;
    modal_model_get_info(model, &info, sizeof info);
    bend(model, &info);
    airbend_picture picture = {0};
    if (input->data[input->size / 2] == 0xFF) /* drawing is slow */
        modal_model_draw(model, 1, &picture, NULL);
    free(picture.rgba);
    modal_model_free(model);
}

/* The first report comes when the mesh is repaired and its cells are laid out. */
static int stop_at_once(void *user, uint64_t done, uint64_t total) {
    (void)user;
    (void)done;
    (void)total;
    return 1;
}

static void repair_mesh(const fuzz_input *input) {
    modal_mesh *mesh;
    if (modal_mesh_read(input->path, &mesh, NULL) != AIRBEND_OK)
        return;
    modal_build_options options;
    modal_build_options_init(&options, sizeof options);
    options.mode_count = options.threads.count = 1;
    options.progress = stop_at_once;
    modal_model *model;
    modal_model_build(mesh, &options, &model, NULL);
    modal_model_free(model);
    modal_mesh_free(mesh);
}

const fuzz_target modal_targets[] = {
    {"modal_model", "input.modal", true, load_model},
    {"modal_mesh", "input.obj", false, repair_mesh},
    {0},
};
