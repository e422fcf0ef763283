/* A rubber tine of 0.2 m, clamped at one end, with a basis and its sound. It was made by
 *     modal build tine.obj --material rubber --fix :0,:,: --modes 2 --basis 4 -o tine.modal */
#include "tests/support/testing.h"

#include <modal/modal.h>

static airbend_error error;

static void a_modal_model_of_version_1_bends_and_sounds(void **state) {
    (void)state;
    modal_model *model;
    modal_model_info info;
    assert_ok(modal_model_load("tests/stored/v2/tine.modal", &model, &error));
    modal_model_get_info(model, &info, sizeof info);
    require(info.mode_count == 2 && info.coordinate_count == 4 && info.clamped && info.nonlinear);
    assert_near(info.mass, 0.132, 1e-6);
    assert_near(info.frequencies[0], 7.77561, 1e-4);

    modal_stepper *stepper;
    airbend_vec3 tip;
    assert_ok(modal_stepper_create(model, &stepper, &error));
    modal_stepper_add_force(stepper, 1, (airbend_vec3){0, -0.3f, 0});
    assert_ok(modal_stepper_settle(stepper, &error));
    modal_stepper_get_vertex(stepper, 1, &tip, NULL);
    assert_near(tip.y, -0.00379175, 1e-6);
    modal_stepper_free(stepper);

    modal_sound *sound;
    assert_ok(modal_sound_create(model, 48000, (airbend_vec3){0, 1, 0}, &sound, &error));
    modal_sound_free(sound);
    modal_model_free(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_modal_model_of_version_1_bends_and_sounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
