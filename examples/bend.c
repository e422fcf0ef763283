/* Builds a plastic ruler from arrays, clamps one end, bends it far, and lets it go.
 *
 *     cc bend.c $(pkg-config --cflags --libs modal) -o bend && ./bend ruler.glb */
#include <modal/modal.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SHAPES = 12, FRAMES = 120, STEPS_PER_FRAME = 16 };

static airbend_error error;

static void check(airbend_status status) {
    if (status != AIRBEND_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static modal_model *build_ruler(void) {
    static const uint32_t triangles[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                         2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    airbend_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        airbend_vec3 corner = {i & 1 ? 0.3f : 0, i & 2 ? 0.002f : 0, i & 4 ? 0.03f : 0};
        corners[i] = corner;
    }
    modal_mesh mesh = {corners, 8, triangles, 12};
    modal_box clamp = {{-1, -1, -1}, {0.02f, 1, 1}};

    modal_build_options options;
    modal_build_options_init(&options, sizeof options);
    check(modal_material_find("plastic", &options.material, &error));
    options.clamps = &clamp;
    options.clamp_count = 1;
    options.mode_count = 4;
    options.basis_size = SHAPES;
    options.accuracy = 0.02;
    modal_model *model;
    check(modal_model_build(&mesh, &options, &model, &error));
    return model;
}

int main(int argc, char **argv) {
    modal_model *model = build_ruler();
    modal_model_info info;
    modal_model_get_info(model, &info, sizeof info);

    modal_stepper *stepper;
    check(modal_stepper_create(model, &stepper, &error));
    airbend_vec3 end = {0.3f, 0.002f, 0.015f}, push = {0, -0.5f, 0}, bent;
    size_t tip = modal_model_nearest_vertex(model, end);
    modal_stepper_add_force(stepper, tip, push);
    check(modal_stepper_settle(stepper, &error));
    modal_stepper_get_vertex(stepper, tip, &bent, NULL);
    printf("The tip drops %.0f mm, and then swings at %.1f Hz.\n", 1000 * (end.y - bent.y),
           info.frequencies[0]);

    static double frames[FRAMES][SHAPES];
    for (int frame = 0; frame < FRAMES; frame++) {
        memcpy(frames[frame], modal_stepper_coordinates(stepper), sizeof frames[frame]);
        for (int step = 0; step < STEPS_PER_FRAME; step++)
            check(modal_stepper_step(stepper, 1 / (60.0 * (int)STEPS_PER_FRAME), &error));
    }
    if (argc > 1)
        check(modal_model_write_glb(model, (const double *)frames, FRAMES, 60, argv[1], &error));
    modal_stepper_free(stepper);
    modal_model_free(model);
    return 0;
}
