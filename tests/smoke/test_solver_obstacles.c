/* Both projections, in empty boxes and round solids; and how solids treat smoke. */
#include "tests/smoke/solver_support.h"

#include "common/math/random.h"

#define MAX_DIVERGENCE 1e-3

static const smoke_projection PROJECTIONS[] = {SMOKE_PROJECTION_EXACT, SMOKE_PROJECTION_COARSE};

static smoke_solver *make_stirred_box(smoke_projection projection) {
    smoke_solver_options options = inert_box(20, 22, 18);
    options.projection = projection;
    options.buoyancy = 2;
    options.vorticity = 0.1f;
    smoke_solver *solver = make_solver(&options);
    smoke_source jet = source_in(ball_at((vec3){0.25f, 0.3f, 0.45f}, 0.13f), 5);
    jet.velocity = (vec3){6, 2, 0};
    jet.drag = 50;
    add_source(solver, jet);
    return solver;
}

static void step_and_check(smoke_solver *solver) {
    take_steps(solver, 1, FRAME);
    smoke_solver_stats stats = stats_of(solver);
    double divergence = largest_divergence(solver, FRAME);
    require(divergence <= MAX_DIVERGENCE);
    assert_near(stats.max_divergence, divergence, 1e-5);
    assert_near(stats.mass + stats.outflow, stats.emitted, 1e-5 * stats.emitted);
    smoke_field density = field_of(solver, SMOKE_FIELD_DENSITY),
                solid = field_of(solver, SMOKE_FIELD_SOLID);
    FOR_EACH_SAMPLE(density, x, y, z)
        require(!solid.values || sample_at(&solid, x, y, z) * sample_at(&density, x, y, z) == 0);
}

static smoke_solver_options random_world(rng *random) {
    int width = 1 + (int)rng_below(random, 35), height = 1 + (int)rng_below(random, 12);
    smoke_solver_options options = inert_box(width, height, 1 + (int)rng_below(random, 19));
    options.cell_size = 0.05f;
    options.block_size = 2 + (int)rng_below(random, 15);
    for (int side = 0; side < SMOKE_SIDE_COUNT; side += 2) {
        bool periodic = rng_below(random, 4) == 0;
        for (int end = 0; end < 2; end++)
            options.boundary[side + end] =
                periodic ? SMOKE_BOUNDARY_PERIODIC : (smoke_boundary)rng_below(random, 2);
    }
    return options;
}

static void any_world_is_projected(void **state) {
    (void)state;
    rng random = {3};
    for (int run = 0; run < 120; run++) {
        smoke_solver_options options = random_world(&random);
        options.projection = PROJECTIONS[run % 2];
        smoke_solver *solver = make_solver(&options);
        paint_velocity_noise(solver, (uint64_t)run, 1);
        add_source(solver, source_in(ball_at((vec3){0.1f, 0.1f, 0.1f}, 0.2f), 1));
        smoke_shape shape = ball_at((vec3){rng_range(&random, 0, 1), 0.3f, 0.2f}, 0.15f);
        smoke_id id = run % 4 >= 2 ? add_obstacle(solver, shape) : 0;
        for (int step = 0; step < 3; step++) {
            shape.position = vec3_add(shape.position, (vec3){-0.11f, -0.07f, 0.05f});
            if (id)
                move_obstacle(solver, id, shape);
            take_steps(solver, 1, FRAME);
            smoke_solver_stats stats = stats_of(solver);
            require(largest_divergence(solver, FRAME) <= MAX_DIVERGENCE);
            assert_near(stats.mass + stats.outflow, stats.emitted, 1e-5 * stats.emitted);
        }
        smoke_solver_free(solver);
    }
}

/* An obstacle outside the domain changes nothing but the solver, from transforms to multigrid. */
static void exact_solvers_agree(void **state) {
    (void)state;
    rng random = {4};
    for (int run = 0; run < 20; run++) {
        smoke_solver_options options = random_world(&random);
        /* Periodic sides all round would leave no outside. */
        options.boundary[run % 3 * 2] = options.boundary[run % 3 * 2 + 1] = run % 2;
        smoke_solver *direct = make_solver(&options), *iterative = make_solver(&options);
        add_obstacle(iterative, ball_at((vec3){-5, -5, -5}, 0.1f));
        paint_velocity_noise(direct, 1, 1);
        paint_velocity_noise(iterative, 1, 1);
        take_steps(direct, 1, FRAME);
        take_steps(iterative, 1, FRAME);
        require(stats_of(iterative).iterations > 0 && stats_of(iterative).iterations < 15);
        require(largest_difference(direct, iterative) < 5e-3f);
        smoke_solver_free(direct);
        smoke_solver_free(iterative);
    }
}

static void coarse_projection_is_near_the_exact_one(void **state) {
    (void)state;
    smoke_solver *exact = make_stirred_box(SMOKE_PROJECTION_EXACT),
                 *coarse = make_stirred_box(SMOKE_PROJECTION_COARSE);
    take_steps(exact, 1, FRAME);
    take_steps(coarse, 1, FRAME);
    require(velocity_error(coarse, exact) < 0.01);
    smoke_solver_free(exact);
    smoke_solver_free(coarse);
}

static void obstacle_may_sweep_through_a_source(void **state) {
    (void)state;
    for (int run = 0; run < 2; run++) {
        smoke_solver *solver = make_stirred_box(PROJECTIONS[run]);
        smoke_shape arm = {.kind = SMOKE_SHAPE_CAPSULE,
                           .position = {0.25f, 0.3f, 0.45f},
                           .end = {0.9f, -0.1f, 0.5f},
                           .radius = 0.08f};
        smoke_shape paddle = box_at((vec3){0.5f, 0.8f, 0.45f}, (vec3){0.3f, 0.01f, 0.2f});
        smoke_id arm_id = add_obstacle(solver, arm), paddle_id = add_obstacle(solver, paddle);
        for (int step = 1; step <= 20; step++) {
            arm.position.y = 0.3f + 0.3f * sinf((float)step / 2);
            arm.end.z = 0.5f + 0.6f * sinf((float)step / 3);
            paddle.rotation = quat_from_axis_angle((vec3){0, 0, 1}, 0.3f * (float)step);
            move_obstacle(solver, arm_id, arm);
            move_obstacle(solver, paddle_id, paddle);
            step_and_check(solver);
        }
        smoke_solver_free(solver);
    }
}

static void moving_obstacle_carries_its_velocity(void **state) {
    (void)state;
    smoke_solver_options options = inert_box(20, 20, 20);
    smoke_solver *solver = make_solver(&options);
    smoke_id id = add_obstacle(solver, ball_at((vec3){0.4f, 0.5f, 0.5f}, 0.15f));
    move_obstacle(solver, id, ball_at((vec3){0.5f, 0.5f, 0.5f}, 0.15f));
    take_steps(solver, 1, 0.1);
    assert_near(smoke_solver_sample_velocity(solver, (vec3){0.65f, 0.5f, 0.5f}).x, 1, 1e-3);
    require(smoke_solver_sample_velocity(solver, (vec3){0.5f, 0.75f, 0.5f}).x < -0.05f);
    take_steps(solver, 1, 0.1);
    assert_near(smoke_solver_sample_velocity(solver, (vec3){0.65f, 0.5f, 0.5f}).x, 0, 0);
    require(smoke_solver_remove(solver, id) && !smoke_solver_remove(solver, id));
    require(!field_of(solver, SMOKE_FIELD_SOLID).values);
    smoke_solver_free(solver);
}

/* Of the cells on the far side of the plane through `point`. */
static double smoke_beyond(const smoke_solver *solver, vec3 point, vec3 normal) {
    smoke_field density = field_of(solver, SMOKE_FIELD_DENSITY);
    double sum = 0;
    FOR_EACH_SAMPLE(density, x, y, z)
        if (vec3_dot(vec3_sub(position_at(&density, x, y, z), point), normal) > 0)
            sum += sample_at(&density, x, y, z);
    return sum;
}

static smoke_shape add_sheet(smoke_solver *solver, vec3 place) {
    static const vec3 corners[] = {{0, -1, -1}, {0, 1, -1}, {0, 1, 1}, {0, -1, 1}};
    static const uint32_t triangles[] = {0, 1, 2, 0, 3, 2};
    smoke_shape sheet = {.kind = SMOKE_SHAPE_FORM, .position = place};
    airbend_error error;
    assert_ok(smoke_solver_add_mesh(solver, corners, 4, triangles, 2, &sheet.form, &error));
    return sheet;
}

static void thin_walls_let_nothing_through(void **state) {
    (void)state;
    for (int run = 0; run < 12; run++) {
        smoke_solver *solver = make_stirred_box(PROJECTIONS[run % 2]);
        smoke_solver_options options;
        airbend_error error;
        smoke_solver_get_options(solver, &options, sizeof options);
        options.advection = run < 8 ? SMOKE_ADVECTION_SHARP : SMOKE_ADVECTION_SMOOTH;
        assert_ok(smoke_solver_set_options(solver, &options, &error));
        vec3 place = {0.52f + 0.011f * (float)(run % 8), 0.5f, 0.5f};
        smoke_shape wall = run & 2 ? add_sheet(solver, place) : box_at(place, (vec3){0, 2, 2});
        wall.rotation = quat_from_axis_angle(vec3_normalize((vec3){0, 1, 2}), run < 4 ? 0 : 0.4f);
        add_obstacle(solver, wall);
        for (int step = 0; step < 8; step++)
            step_and_check(solver);
        vec3 normal = quat_rotate(wall.rotation, (vec3){1, 0, 0});
        require(smoke_beyond(solver, vec3_sub(place, vec3_scale(normal, 0.1f)), normal) > 0.1);
        assert_near(smoke_beyond(solver, place, normal), 0, 0);
        smoke_solver_free(solver);
    }
}

/* Confinement looks a few cells away, which may be on the other side. */
static void air_behind_a_thin_wall_stays_still(void **state) {
    (void)state;
    for (int run = 0; run < 6; run++) {
        smoke_solver_options options = inert_box(16, 16, 16);
        options.vorticity = 0.35f;
        options.eddy_size = (run < 3 ? 1 : 2) * options.cell_size;
        smoke_solver *solver = make_solver(&options);
        const vec3 middle = {0.5f, 0.5f, 0.5f}, normal = {run % 3 == 0, run % 3 == 1, run % 3 == 2};
        smoke_shape wall = box_at(middle, vec3_scale(vec3_sub((vec3){1, 1, 1}, normal), 2));
        wall.rotation = quat_from_axis_angle((vec3){normal.y, normal.z, normal.x}, 0.3f);
        add_obstacle(solver, wall);
        smoke_source jet =
            source_in(ball_at(vec3_sub(middle, vec3_scale(normal, 0.25f)), 0.15f), 0);
        jet.velocity = vec3_scale(normal, 5);
        jet.drag = 50;
        add_source(solver, jet);
        take_steps(solver, 12, FRAME);
        const vec3 behind = vec3_add(middle, vec3_scale(normal, 0.15f));
        require(stats_of(solver).max_speed > 1);
        require(vec3_length(smoke_solver_sample_velocity(solver, behind)) < 1e-3f);
        smoke_solver_free(solver);
    }
}

static float hollow_ball(void *user, vec3 point) {
    (void)user;
    return fabsf(vec3_length(point) - 0.22f) - 0.04f;
}

static void sealed_cavity_is_projected(void **state) {
    (void)state;
    for (int run = 0; run < 2; run++) {
        smoke_solver *solver = make_stirred_box(PROJECTIONS[run]);
        smoke_shape shell = {.kind = SMOKE_SHAPE_FORM, .position = {0.7f, 0.6f, 0.45f}};
        airbend_error error;
        assert_ok(smoke_solver_add_distance_field(solver, hollow_ball, NULL,
                                                  (vec3){-0.3f, -0.3f, -0.3f},
                                                  (vec3){0.3f, 0.3f, 0.3f}, &shell.form, &error));
        add_obstacle(solver, shell);
        /* A ball that swings in and out of the shell's wall tries to squeeze the air within. */
        smoke_id id = add_obstacle(solver, ball_at(shell.position, 0.08f));
        for (int step = 0; step < 12; step++) {
            move_obstacle(solver, id,
                          ball_at((vec3){0.7f, 0.6f + 0.16f * sinf((float)step), 0.45f}, 0.08f));
            step_and_check(solver);
        }
        assert_near(smoke_solver_sample(solver, SMOKE_FIELD_DENSITY, (vec3){0.6f, 0.6f, 0.45f}), 0,
                    0);
        smoke_solver_free(solver);
    }
}

static void piston_cannot_squeeze_a_closed_box(void **state) {
    (void)state;
    smoke_solver *solver = make_stirred_box(SMOKE_PROJECTION_EXACT);
    smoke_shape piston = box_at((vec3){0.9f, 0.5f, 0.5f}, (vec3){0.03f, 2, 2});
    smoke_id id = add_obstacle(solver, piston);
    for (int step = 0; step < 10; step++) {
        piston.position.x -= 0.04f;
        move_obstacle(solver, id, piston);
        step_and_check(solver);
    }
    smoke_solver_free(solver);
}

static double solid_volume(const smoke_solver *solver) {
    smoke_field solid = field_of(solver, SMOKE_FIELD_SOLID);
    double cells = 0;
    FOR_EACH_SAMPLE(solid, x, y, z)
        cells += sample_at(&solid, x, y, z);
    return cells * pow(solid.spacing, 3);
}

static void closed_mesh_is_solid_in_any_winding(void **state) {
    (void)state;
    static const vec3 tips[] = {{0.4f, 0, 0},  {-0.4f, 0, 0}, {0, 0.4f, 0},
                                {0, -0.4f, 0}, {0, 0, 0.4f},  {0, 0, -0.4f}};
    static const uint32_t faces[] = {0, 2, 4, 0, 2, 5, 0, 3, 4, 0, 3, 5, 1, 2,
                                     4, 1, 2, 5, 1, 3, 4, 1, 3, 5, 1, 1, 2};
    smoke_solver_options options = inert_box(32, 32, 32);
    smoke_solver *solver = make_solver(&options);
    smoke_shape shape = {.kind = SMOKE_SHAPE_FORM,
                         .position = {0.5f, 0.51f, 0.5f},
                         .rotation = quat_from_axis_angle((vec3){0.6f, 0.8f, 0}, 1)};
    airbend_error error;
    assert_ok(smoke_solver_add_mesh(solver, tips, 6, faces, 9, &shape.form, &error));
    const double volume = 4.0 / 3 * pow(0.4, 3);
    smoke_id id = add_obstacle(solver, shape);
    assert_near(solid_volume(solver) / volume, 1, 0.1);
    require(smoke_solver_remove(solver, id));
    add_source(solver, source_in(shape, 1));
    take_steps(solver, 1, 1);
    assert_near(stats_of(solver).mass / volume, 1, 0.03);
    smoke_solver_free(solver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_world_is_projected),
        cmocka_unit_test(exact_solvers_agree),
        cmocka_unit_test(coarse_projection_is_near_the_exact_one),
        cmocka_unit_test(obstacle_may_sweep_through_a_source),
        cmocka_unit_test(moving_obstacle_carries_its_velocity),
        cmocka_unit_test(thin_walls_let_nothing_through),
        cmocka_unit_test(air_behind_a_thin_wall_stays_still),
        cmocka_unit_test(sealed_cavity_is_projected),
        cmocka_unit_test(piston_cannot_squeeze_a_closed_box),
        cmocka_unit_test(closed_mesh_is_solid_in_any_winding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
