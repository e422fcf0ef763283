/* A rubber tine of 0.2 m, clamped at one end, with a basis and its sound. It was made by
 *     modal build tine.obj --material rubber --fix :0,:,: --modes 2 --basis 4 -o tine.modal */
#include "tests/support/testing.h"

#include <airbend/props.h>
#include <modal/modal.h>
#include <smoke/smoke.h>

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

/* A mallet has just struck a wedge whose lowest mode is at 500 Hz. Unbroken, the shot's next frame
 * peaks at 0.6193. */
static void a_checkpoint_of_version_2_keeps_its_prop_ringing(void **state) {
    (void)state;
    const smoke_simulation_options options = {sizeof options, .prop_driver = airbend_prop_driver()};
    smoke_simulation *simulation;
    assert_ok(smoke_simulation_load("tests/stored/v2/prop.checkpoint", &options, &simulation, NULL,
                                    &error));
    assert_ok(smoke_simulation_step(simulation, 1.0 / 24, &error));
    size_t count;
    const float *samples = smoke_simulation_get_sound(simulation, &count);
    float peak = 0;
    for (size_t i = 0; i < count; i++)
        peak = fmaxf(peak, fabsf(samples[i]));
    assert_near(peak, 0.6193, 1e-3);
    smoke_simulation_free(simulation);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_modal_model_of_version_1_bends_and_sounds),
        cmocka_unit_test(a_checkpoint_of_version_2_keeps_its_prop_ringing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
