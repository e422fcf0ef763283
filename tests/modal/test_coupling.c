/* A simulated hand on a device of 100 g presses, slides and shoves a plate 2 mm thick. */
#include "tests/modal/given_modes.h"
#include "tests/support/testing.h"

static airbend_error error;

#define TICK 0.001f
#define TOP 0.001f
#define TIP 0.01f

typedef struct haptic_rig {
    modal_model *model;
    modal_contact *contact;
    double coordinates[2], velocities[2];
    modal_solid device;
    vec3 velocity;
    const modal_touch *touch;
} haptic_rig;

static vec3 stay(vec3 at, size_t mode) {
    (void)at, (void)mode;
    return (vec3){0};
}

/* As if it weighed 2 g. */
static vec3 bob(vec3 at, size_t mode) {
    (void)at, (void)mode;
    return (vec3){0, 22, 0};
}

static haptic_rig make_rig(given_shape_fn *shape, double lowest, double highest) {
    haptic_rig rig = {given_model(given_box((vec3){0.2f, 2 * TOP, 0.2f}, 4), shape, 2, lowest,
                                  highest - lowest, 0.001),
                      .device = {.position = {0, 0.03f, 0}, .radius = TIP}};
    assert_ok(modal_contact_create(rig.model, NULL, &rig.contact, &error));
    return rig;
}

static void release_rig(haptic_rig *rig) {
    modal_contact_free(rig->contact);
    modal_model_free(rig->model);
}

/* Exactly, under a force that is held for the tick. */
static void step_modes(haptic_rig *rig) {
    for (size_t i = 0; i < 2; i++) {
        double omega = 2 * PI * rig->model->frequencies[i], fade = exp(-0.001 * omega * TICK);
        double rest = rig->touch->forces[i] / (omega * omega), off = rig->coordinates[i] - rest;
        double swing = rig->velocities[i] / omega;
        rig->coordinates[i] = rest + fade * (off * cos(omega * TICK) + swing * sin(omega * TICK));
        rig->velocities[i] = fade * omega * (swing * cos(omega * TICK) - off * sin(omega * TICK));
    }
}

/* The hand is a spring and a damper towards where it means to be. */
static void tick_rig(haptic_rig *rig, vec3 intent) {
    rig->touch = modal_contact_hold(rig->contact, rig->coordinates, &rig->device);
    require(vec3_length(rig->touch->hand_force) <= 8.001f);
    step_modes(rig);
    vec3 force = vec3_add(vec3_scale(vec3_sub(intent, rig->device.position), 300),
                          vec3_scale(rig->velocity, -3));
    rig->velocity =
        vec3_add(rig->velocity, vec3_scale(vec3_add(force, rig->touch->hand_force), TICK / 0.1f));
    rig->device.position = vec3_add(rig->device.position, vec3_scale(rig->velocity, TICK));
}

/* Returns how much the force varies once it has had time to settle. */
static float hold_still(haptic_rig *rig, vec3 intent) {
    float least = INFINITY, most = -INFINITY;
    for (int tick = 0; tick < 1200; tick++) {
        tick_rig(rig, intent);
        least = tick < 1000 ? least : MIN(least, rig->touch->hand_force.y);
        most = tick < 1000 ? most : MAX(most, rig->touch->hand_force.y);
    }
    return most - least;
}

static void pressing_and_sliding_are_smooth(void **state) {
    (void)state;
    haptic_rig rig = make_rig(stay, 100, 200);
    size_t allocations = allocation_count();
    for (int tick = 0; tick < 300; tick++) {
        tick_rig(&rig, (vec3){-0.05f * smoothstep((float)tick / 200), 0.03f, 0});
        require(vec3_length(rig.touch->hand_force) < 1e-4f);
    }
    vec3 intent = {-0.05f, TOP + TIP - 0.016f, 0};
    require(hold_still(&rig, intent) < 0.001f);
    /* The hand's 300 N/m and the coupling's 500 N/m share 16 mm. */
    assert_near(rig.touch->hand_force.y, 3, 0.15);
    assert_near(rig.touch->force.y, -rig.touch->hand_force.y, 0.01);
    float jerk = 0, drag = 0;
    for (int tick = 0; tick < 1000; tick++) {
        vec3 before = rig.touch->hand_force;
        intent = vec3_add(intent, (vec3){1e-4f, 0, 3e-5f});
        tick_rig(&rig, intent);
        jerk = MAX(jerk, vec3_distance(before, rig.touch->hand_force));
        drag = MAX(drag, fabsf(rig.touch->hand_force.x));
        assert_near(rig.touch->tool_position.y, TOP + TIP, 0.0008);
    }
    print_message("sliding: %.3f N a tick at most, and %.3f N of drag\n", jerk, drag);
    require(jerk < 0.08f && drag < 0.03f && allocation_count() == allocations);
    release_rig(&rig);
}

static void nothing_pops_through(void **state) {
    (void)state;
    modal_mesh blade = given_box((vec3){0.03f, 0.001f, 0.01f}, 1);
    modal_field *field;
    assert_ok(modal_field_create(&blade, 32, &field, &error));
    const modal_solid tools[] = {
        {.radius = TIP}, {0}, {.span = {0.02f, 0.05f, 0}, .radius = 0.003f}, {field}};
    haptic_rig rig = make_rig(stay, 100, 200);
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        rig.device = tools[i];
        rig.device.position.y = 0.03f;
        rig.velocity = (vec3){0};
        modal_contact_reset(rig.contact);
        require(hold_still(&rig, (vec3){0.01f, -0.3f, 0.02f}) < 0.01f);
        require(rig.device.position.y < -0.2f && rig.touch->tool_position.y > TOP);
        assert_near(rig.touch->hand_force.y, 8, 0.01);
        hold_still(&rig, (vec3){0, 0.05f, 0});
        require(vec3_length(rig.touch->hand_force) < 1e-4f);
    }
    modal_field_free(field);
    release_given(blade);
    release_rig(&rig);
}

static void a_rod_pressed_at_one_end_turns_the_hand(void **state) {
    (void)state;
    haptic_rig rig = make_rig(stay, 100, 200);
    rig.device.span = (vec3){0.05f, -0.02f, 0};
    rig.device.position.y = 0.04f;
    require(hold_still(&rig, (vec3){0, 0.02f, 0}) < 0.001f);
    require(rig.touch->hand_force.y > 1);
    assert_near(rig.touch->hand_torque.z / rig.touch->hand_force.y, 0.05, 0.004);
    release_rig(&rig);
}

static void light_and_barely_damped_models_do_not_buzz(void **state) {
    (void)state;
    for (int i = 0; i < 7; i++) {
        double hertz = 30 * pow(2.05, i);
        haptic_rig rig = make_rig(bob, hertz, 2.7 * hertz);
        float buzz = hold_still(&rig, (vec3){0, TOP + TIP - 0.005f, 0});

        require(buzz < 0.005f * rig.touch->hand_force.y);

        /* A limb, which does not yield. */
        modal_solid limb = {.radius = 0.04f};
        float least = INFINITY, most = 0;
        for (int tick = 0; tick < 2000; tick++) {
            limb.position.y = TOP + 0.04f - 0.005f * smoothstep((float)tick / 100);
            rig.touch = modal_contact_push(rig.contact, rig.coordinates, &limb, 1);
            step_modes(&rig);
            least = tick < 1700 ? least : MIN(least, -rig.touch->force.y);
            most = tick < 1700 ? most : MAX(most, -rig.touch->force.y);
        }

        require(least > 0.995f * most);
        release_rig(&rig);
    }
}

/* A plastic strip, 20 cm long, with the real stepper. */
static void a_bending_strip_rests_against_a_limb_and_a_tool(void **state) {
    (void)state;
    modal_mesh mesh = given_box((vec3){0.2f, 0.003f, 0.02f}, 1);
    modal_build_options options;
    modal_build_options_init(&options, sizeof options);
    assert_ok(modal_material_find("plastic", &options.material, &error));
    options.material.alpha = 1;
    options.clamps = &(modal_box){{-1, -1, -1}, {-0.1f, 1, 1}};
    options.clamp_count = 1;
    options.mode_count = 6;
    options.accuracy = 0.05;
    modal_model *model = NULL;
    for (int trial = 0; trial < 4; trial++) {
        bool held = trial % 2, large = trial / 2;
        options.basis_size = large ? 16 : 0;
        modal_stepper *stepper;
        modal_contact *contact;
        if (!held)
            assert_ok(modal_model_build(&mesh, &options, &model, &error));
        assert_ok(modal_stepper_create(model, &stepper, &error));
        assert_ok(modal_contact_create(model, NULL, &contact, &error));
        const double *coordinates = modal_stepper_coordinates(stepper);
        modal_solid ball = {.position.x = 0.05f, .radius = 0.02f};
        float least = INFINITY, most = 0;
        for (int tick = 0; tick < 2500; tick++) {
            ball.position.y = 0.0215f - 0.04f * smoothstep((float)tick / 300);
            const modal_touch *touch = held ? modal_contact_hold(contact, coordinates, &ball)
                                            : modal_contact_push(contact, coordinates, &ball, 1);
            modal_stepper_add_forces(stepper, touch->forces);
            assert_ok(modal_stepper_step(stepper, TICK, &error));
            least = tick < 2200 ? least : MIN(least, -touch->force.y);
            most = tick < 2200 ? most : MAX(most, -touch->force.y);
        }
        print_message("%s, %s: %.3f to %.3f N\n", large ? "large" : "small",
                      held ? "held" : "pushed", least, most);
        /* A beam takes 3 E I / L^3, or 56 N/m, and the contact gives a little. */
        require(least > 0.99f * most);
        assert_near(most, 56 * 0.04, 0.9);
        modal_contact_free(contact);
        modal_stepper_free(stepper);
        if (held)
            modal_model_free(model);
    }
    release_given(mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pressing_and_sliding_are_smooth),
        cmocka_unit_test(nothing_pops_through),
        cmocka_unit_test(a_rod_pressed_at_one_end_turns_the_hand),
        cmocka_unit_test(light_and_barely_damped_models_do_not_buzz),
        cmocka_unit_test(a_bending_strip_rests_against_a_limb_and_a_tool),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
