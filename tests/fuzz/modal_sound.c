/* A stored model's radiation, and then its sound and contact. */
#include "tests/fuzz/targets.h"

#include <modal/modal.h>

#include <stdlib.h>

static void strike(const modal_model *model) {
    modal_strike_options options;
    modal_strike_options_init(&options, sizeof options);
    options.seconds = 0.005;
    float *samples;
    size_t count;
    modal_model_strike(model, (airbend_vec3){0, 1, 0}, &options, &samples, &count, NULL);
    free(samples);
}

static void touch(const modal_model *model) {
    modal_contact_options options;
    modal_contact_options_init(&options, sizeof options);
    options.point_count = 20;
    options.budget = 256;
    modal_contact *contact;
    modal_sound *sound;
    const modal_solid ball = {.radius = 0.05f};
    modal_contact_create(model, &options, &contact, NULL);
    modal_sound_create(model, 8000, (airbend_vec3){1, 0, 0}, &sound, NULL);
    if (contact && sound) {
        float samples[8];
        modal_sound_render(sound, modal_contact_push(contact, NULL, &ball, 1)->mode_forces, samples,
                           8);
        modal_sound_render(sound, modal_contact_hold(contact, NULL, &ball)->mode_forces, samples,
                           8);
    }
    modal_sound_free(sound);
    modal_contact_free(contact);
}

static void fuzz_sound(const fuzz_input *input) {
    modal_model *model;
    if (modal_model_load(input->path, &model, NULL) != AIRBEND_OK)
        return;
    strike(model);
    touch(model);
    modal_model_free(model);
}

const fuzz_target modal_sound_targets[] = {{"modal_sound", "input.modal", true, fuzz_sound}, {0}};
