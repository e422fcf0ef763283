/* A steel cantilever of 1 m by 20 mm by 20 mm, against beam theory and Euler's elastica. */
#include "tests/support/testing.h"

#include "common/memory.h"
#include "libmodal/bend/forces.h"
#include "tests/modal/boxes.h"

#define RIGIDITY (200e9 * 0.02 * 0.02 * 0.02 * 0.02 / 12)

static airbend_error error;

typedef struct cantilever {
    modal_model *model;
    modal_stepper *stepper;
} cantilever;

static cantilever make_cantilever(quat turn, float root, const modal_build_options *options) {
    box_mesh boxes = {0};
    boxes_add(&boxes, (vec3){root, -0.01f, -0.01f}, (vec3){1, 0.01f, 0.01f}, turn);
    modal_mesh mesh = boxes_mesh(&boxes);
    cantilever made;
    assert_ok(modal_model_build(&mesh, options, &made.model, &error));
    assert_ok(modal_stepper_create(made.model, &made.stepper, &error));
    return made;
}

static void release(cantilever self) {
    modal_stepper_free(self.stepper);
    modal_model_free(self.model);
}

/* The odd vertices are the tip's corners. */
static void push_tip(cantilever self, vec3 direction, double newtons) {
    for (size_t corner = 1; corner < 8; corner += 2)
        modal_stepper_add_force(self.stepper, corner, vec3_scale(direction, (float)(newtons / 4)));
}

static vec3 tip_move(cantilever self) {
    vec3 sum = {0};
    for (size_t corner = 1; corner < 8; corner += 2)
        sum = vec3_add(sum, shapes_displace(model_deformation(self.model), corner,
                                            modal_stepper_coordinates(self.stepper)));
    return vec3_scale(sum, 0.25f);
}

static void assert_elastica(cantilever self, vec3 along, vec3 down, double share) {
    const double drops[] = {0.30172, 0.49346}, retreats[] = {0.05643, 0.16064};
    for (int i = 0; i < 2; i++) {
        push_tip(self, down, (i + 1) * RIGIDITY);
        assert_ok(modal_stepper_settle(self.stepper, &error));
        assert_near(vec3_dot(tip_move(self), down) / drops[i], 1, 0.01);
        assert_near(-vec3_dot(tip_move(self), along) / retreats[i], 1, share);
    }
}

/* Each column of the tangent is the slope of the force. */
static void assert_tangent(cantilever self) {
    force_finder finder;
    require(forces_init(&finder, self.model));
    size_t count = self.model->basis.count;
    double q[MODEL_MAX_BASIS], ahead[MODEL_MAX_BASIS], column[MODEL_MAX_BASIS], step = 1e-6;
    memcpy(q, modal_stepper_coordinates(self.stepper), count * sizeof *q);
    for (size_t j = 0; j < count; j += 5) {
        forces_find(&finder, q);
        memcpy(column, matrix_row(finder.tangent, j), count * sizeof *q);
        q[j] += step;
        forces_find(&finder, q);
        memcpy(ahead, finder.force.at, count * sizeof *q);
        q[j] -= 2 * step;
        forces_find(&finder, q);
        for (size_t i = 0; i < count; i++)
            assert_near((ahead[i] - finder.force.at[i]) / (2 * step), column[i],
                        1e-5 * sqrt(column[j] * matrix_row(finder.tangent, i)[i]));
    }
    forces_release(&finder);
}

/* Returns how far the tip is from rest at most, over so many steps. */
static float swing(cantilever self, int steps, double seconds) {
    float furthest = 0;
    size_t allocations = allocation_count();
    for (int step = 0; step < steps; step++) {
        assert_ok(modal_stepper_step(self.stepper, seconds, &error));
        furthest = fmaxf(furthest, vec3_length(tip_move(self)));
    }
    assert_int_equal(allocation_count(), allocations);
    return furthest;
}

static void linear_steps_are_exact(void **state) {
    (void)state;
    modal_build_options options = cantilever_options(8, 0);
    options.material.beta = 1e-3; /* the highest modes are overdamped */
    cantilever beam = make_cantilever(QUAT_IDENTITY, 0, &options);
    require(beam.model->damping[0] < 0.1 && beam.model->damping[7] > 1);
    modal_stepper_set_gravity(beam.stepper, (vec3){0, -9.81f, 0});
    assert_ok(modal_stepper_settle(beam.stepper, &error));
    assert_near(-tip_move(beam).y / (7850 * 0.0004 * 9.81 / (8 * RIGIDITY)), 1, 0.005);
    modal_stepper_set_gravity(beam.stepper, (vec3){0});
    push_tip(beam, (vec3){0, -1, 0}, 10);
    assert_ok(modal_stepper_settle(beam.stepper, &error));
    assert_near(tip_move(beam).y, -1.25e-3, 6e-6);

    double start[8], q[8], v[8] = {0};
    memcpy(start, modal_stepper_coordinates(beam.stepper), sizeof start);
    memcpy(q, start, sizeof q);
    swing(beam, 2, 0.001);
    for (int i = 0; i < 8; i++) {
        double omega = 2 * PI * beam.model->frequencies[i];
        for (int step = 0; step < 100000; step++) {
            v[i] -= 2e-8 * omega * (omega * q[i] + 2 * beam.model->damping[i] * v[i]);
            q[i] += 2e-8 * v[i];
        }
        assert_near(modal_stepper_coordinates(beam.stepper)[i], q[i], 1e-4 * fabs(start[i]));
        assert_near(modal_stepper_velocities(beam.stepper)[i], v[i], 1e-4 * omega * fabs(start[i]));
    }
    push_tip(beam, (vec3){0, 1, 0}, NAN);
    assert_fails(modal_stepper_step(beam.stepper, 0.001, &error), AIRBEND_EINVAL, "not finite");
    assert_fails(modal_stepper_step(beam.stepper, 0, &error), AIRBEND_EINVAL, "must last");
    require(swing(beam, 10, 0.01) < 1.3e-3);
    release(beam);
}

static void twenty_shapes_follow_the_elastica_and_stay_stable(void **state) {
    (void)state;
    modal_build_options options = cantilever_options(6, 20);
    options.material.alpha = 0;
    cantilever beam = make_cantilever(QUAT_IDENTITY, 0, &options);
    for (int i = 0; i < 6; i++)
        assert_near(beam.model->basis_frequencies[i] / beam.model->frequencies[i], 1, 1e-3);
    assert_elastica(beam, (vec3){1, 0, 0}, (vec3){0, -0.8f, 0.6f}, 0.01);
    assert_tangent(beam);
    /* Half a swing later it is as far out on the other side. */
    vec3 start = tip_move(beam);
    swing(beam, 150, 2e-4);
    assert_near(tip_move(beam).y / start.y, -1, 0.06);
    for (int i = 0; i < 7; i++)
        require(swing(beam, 100, 1e-3 * pow(4, i)) < 1.1f * vec3_length(start));
    assert_near(vec3_length(tip_move(beam)), 0, 1e-6);

    push_tip(beam, (vec3){0, 1, 0}, 1e36);
    assert_fails(modal_stepper_step(beam.stepper, 0.01, &error), AIRBEND_EINVAL, "can bear");
    require(swing(beam, 10, 0.01) < 1e-6);
    release(beam);
}

static void a_slanting_beam_follows_the_elastica(void **state) {
    (void)state;
#ifdef __SANITIZE_ADDRESS__
    skip(); /* It is slow there, and test_build reaches the same code. */
#endif
    modal_build_options options = cantilever_options(6, 20);
    options.accuracy = 0.01;
    quat turn = quat_between((vec3){1, 0, 0}, (vec3){1, 0.2f, 0.15f});
    cantilever beam = make_cantilever(turn, -0.02f, &options);
    /* The wall holds a wedge of it, which shows most in how far the tip draws back. */
    assert_elastica(beam, quat_rotate(turn, (vec3){1, 0, 0}), quat_rotate(turn, (vec3){0, -1, 0}),
                    0.015);
    release(beam);
}

static void cubature_follows_the_elastica(void **state) {
    (void)state;
    modal_build_options options = cantilever_options(1, MODEL_MAX_TABLE + 1);
    options.accuracy = 0.5;
    cantilever beam = make_cantilever(QUAT_IDENTITY, 0, &options);
    void *bytes;
    size_t size;
    assert_ok(modal_model_save_memory(beam.model, &bytes, &size, &error));
    release(beam);
    assert_ok(modal_model_load_memory(bytes, size, &beam.model, &error));
    assert_ok(modal_stepper_create(beam.model, &beam.stepper, &error));
    free(bytes);
    require(beam.model->elastic.point_count > 0);
    assert_elastica(beam, (vec3){1, 0, 0}, (vec3){0, -1, 0}, 0.01);
    assert_tangent(beam);
    require(swing(beam, 20, 0.01) < 0.6);
    release(beam);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(linear_steps_are_exact),
        cmocka_unit_test(twenty_shapes_follow_the_elastica_and_stay_stable),
        cmocka_unit_test(a_slanting_beam_follows_the_elastica),
        cmocka_unit_test(cubature_follows_the_elastica),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
