/* A host's loop: fire a gesture, stir the smoke with a moving arm, follow a leaf on the wind, save
 * the whole state, and draw the last frame.
 *
 *     cc stir.c $(pkg-config --cflags --libs smoke) -o stir && ./stir stir.ppm stir.checkpoint
 */
#include <smoke/smoke.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 48, SIDE = 384 };
static const float FPS = 24;

static airbend_error error;

static void check(airbend_status status) {
    if (status != AIRBEND_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

static int write_picture(smoke_simulation *simulation, const char *path) {
    static uint8_t rgba[SIDE * SIDE * 4];
    check(smoke_simulation_draw(simulation, NULL, rgba, SIDE, SIDE, 0, &error));
    FILE *file = fopen(path, "wb");
    if (!file)
        return 1;
    fprintf(file, "P6 %d %d 255\n", SIDE, SIDE);
    for (size_t pixel = 0; pixel < sizeof rgba; pixel += 4)
        fwrite(rgba + pixel, 1, 3, file);
    return fclose(file) != 0;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: stir OUT.ppm OUT.checkpoint\n");
        return 2;
    }
    smoke_scene *scene;
    smoke_simulation *simulation;
    check(smoke_scene_create(&scene, &error));
    check(smoke_scene_set(scene, "gesture.clap.action", "up", &error));
    check(smoke_simulation_create(scene, NULL, &simulation, &error));
    smoke_scene_free(scene);

    smoke_event clap;
    smoke_event_init(&clap, sizeof clap);
    clap.gesture = "clap";
    check(smoke_simulation_fire(simulation, &clap, &error));

    airbend_vec3 leaf = {0.5f, 0.6f, 0.5f};
    for (int frame = 0; frame < FRAMES; frame++) {
        float swing = 0.4f * sinf(5.0f * (float)frame / FPS);
        const smoke_shape arm = {.kind = SMOKE_SHAPE_CAPSULE,
                                 .position = {0.5f, 1.2f, 1.0f},
                                 .end = {0.5f + swing, 1.2f, 0.3f},
                                 .radius = 0.04f};
        check(smoke_simulation_set_body(simulation, &arm, 1, SMOKE_BODY_STIRRING, &error));
        check(smoke_simulation_step(simulation, 1.0 / FPS, &error));

        airbend_vec3 wind = smoke_solver_sample_velocity(smoke_simulation_solver(simulation), leaf);
        leaf = (airbend_vec3){leaf.x + wind.x / FPS, leaf.y + wind.y / FPS, leaf.z + wind.z / FPS};
    }
    printf("The leaf rose to %.2f m.\n", leaf.y);

    check(smoke_simulation_save(simulation, argv[2], 0, &error));
    int failed = write_picture(simulation, argv[1]);
    if (failed)
        perror(argv[1]);
    smoke_simulation_free(simulation);
    return failed;
}
