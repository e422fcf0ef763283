/* A haptic loop: a fingertip presses a plastic ruler's end down, slides off it, and the ruler
 * twangs. A formula stands in for the device; a real one would be read and driven where it says.
 *
 *     cc haptic.c $(pkg-config --cflags --libs modal) -o haptic && ./haptic twang.wav
 */
#include <modal/modal.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TICKS = 2000, RATE = 48000, SAMPLES_PER_TICK = RATE / 1000 };

static airbend_error error;

static void check(airbend_status status) {
    if (status != AIRBEND_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

/* 15 cm long, and clamped over its first 3. */
static modal_model *build_ruler(void) {
    static const uint32_t triangles[] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                         2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    airbend_vec3 vertices[8];
    for (int i = 0; i < 8; i++) {
        vertices[i].x = i & 1 ? 0.15f : 0;
        vertices[i].y = i & 2 ? 0 : -0.003f;
        vertices[i].z = i & 4 ? 0.015f : -0.015f;
    }
    const modal_mesh mesh = {vertices, 8, triangles, 12};
    const modal_box clamp = {{-1, -1, -1}, {0.03f, 1, 1}};
    modal_build_options options;
    modal_build_options_init(&options, sizeof options);
    check(modal_material_find("plastic", &options.material, &error));
    options.clamps = &clamp;
    options.clamp_count = 1;
    options.mode_count = 8;
    options.accuracy = 0.05;
    modal_model *model;
    check(modal_model_build(&mesh, &options, &model, &error));
    check(modal_model_add_sound(model, NULL, &error));
    return model;
}

/* Down for half a second, and then outwards. */
static airbend_vec3 read_device(int tick) {
    float down = (float)(tick < 500 ? tick : 500), out = (float)tick - down;
    airbend_vec3 position = {0.13f + 6e-5f * out, 0.015f - 5e-5f * down, 0};
    return position;
}

int main(int argc, char **argv) {
    static float samples[TICKS * SAMPLES_PER_TICK];
    const airbend_vec3 ear = {0, 0.4f, 0.3f};
    modal_model *model = build_ruler();
    modal_stepper *stepper;
    modal_contact *contact;
    modal_sound *sound;
    check(modal_stepper_create(model, &stepper, &error));
    check(modal_contact_create(model, NULL, &contact, &error));
    check(modal_sound_create(model, RATE, ear, &sound, &error));

    modal_solid fingertip;
    memset(&fingertip, 0, sizeof fingertip);
    fingertip.radius = 0.008f;
    puts("seconds,newtons");
    for (int tick = 0; tick < TICKS; tick++) {
        fingertip.position = read_device(tick);
        const modal_touch *touch =
            modal_contact_hold(contact, modal_stepper_coordinates(stepper), &fingertip);
        if (tick % 100 == 0) /* send hand_force and hand_torque to the device here, at every tick */
            printf("%.1f,%.3f\n", tick / 1000.0, touch->hand_force.y);
        modal_stepper_add_forces(stepper, touch->forces);
        check(modal_stepper_step(stepper, 0.001, &error));
        modal_sound_render(sound, touch->mode_forces, samples + tick * SAMPLES_PER_TICK,
                           SAMPLES_PER_TICK);
    }
    if (argc > 1)
        check(modal_wav_write(samples, TICKS * SAMPLES_PER_TICK, RATE, 0, argv[1], &error));

    modal_sound_free(sound);
    modal_contact_free(contact);
    modal_stepper_free(stepper);
    modal_model_free(model);
    return 0;
}
