/* The coarse projection, against the exact one. */
#include "tests/smoke/solver_support.h"

static smoke_solver *make_jet(int width, smoke_projection projection, int block_size) {
    smoke_solver_options options = inert_box(width, 2 * width, width);
    options.projection = projection;
    options.block_size = block_size;
    options.buoyancy = 2;
    options.vorticity = 0.1f;
    smoke_solver *solver = make_solver(&options);
    add_jet(solver, (vec3){0.45f, 0.25f, 0.5f});
    return solver;
}

static void free_both(smoke_solver *a, smoke_solver *b) {
    smoke_solver_free(a);
    smoke_solver_free(b);
}

/* The root mean square of the vorticity about Z on the edges of blocks, over that elsewhere. */
static double vorticity_on_borders(const smoke_solver *solver) {
    smoke_field u = field_of(solver, SMOKE_FIELD_VELOCITY_X),
                v = field_of(solver, SMOKE_FIELD_VELOCITY_Y);
    smoke_field cells = field_of(solver, SMOKE_FIELD_DENSITY);
    double squares[2] = {0}, counts[2] = {0};
    FOR_EACH_SAMPLE(cells, x, y, z) {
        if (x == 0 || y == 0)
            continue;
        double curl = sample_at(&v, x, y, z) - sample_at(&v, x - 1, y, z) - sample_at(&u, x, y, z) +
                      sample_at(&u, x, y - 1, z);
        squares[y % 4 == 0] += curl * curl;
        counts[y % 4 == 0]++;
    }
    return sqrt(squares[1] / counts[1] / (squares[0] / counts[0]));
}

static void jet_follows_the_exact_one(void **state) {
    (void)state;
    smoke_solver *coarse = make_jet(32, SMOKE_PROJECTION_COARSE, 4),
                 *exact = make_jet(32, SMOKE_PROJECTION_EXACT, 4);
    double worst = 0;
    for (int step = 0; step < 24; step++) {
        take_steps(coarse, 1, FRAME);
        take_steps(exact, 1, FRAME);
        worst = step % 4 == 3 || step == 0 ? fmax(worst, velocity_error(coarse, exact)) : worst;
        require(stats_of(coarse).max_divergence < 1e-3f);
    }
    float drift = vec3_distance(stats_of(coarse).centre, stats_of(exact).centre);
    print_message("jet: off by %.1f%% at most, and the centre by %.4f m\n", 100 * worst, drift);
    require(worst < 0.02 && drift < 0.005f);
    assert_near(vorticity_on_borders(coarse) / vorticity_on_borders(exact), 1, 0.02);
    free_both(coarse, exact);
}

static void any_block_size_fits_any_grid(void **state) {
    (void)state;
    const int sizes[] = {2, 3, 4, 7, 16};
    for (size_t run = 0; run < sizeof sizes / sizeof *sizes; run++) {
        smoke_solver *solvers[2];
        for (int is_exact = 0; is_exact < 2; is_exact++) {
            smoke_solver_options options = inert_box(21, 18, 13);
            set_boundaries(&options, (smoke_boundary)(run % 3));
            options.projection = is_exact ? SMOKE_PROJECTION_EXACT : SMOKE_PROJECTION_COARSE;
            options.block_size = sizes[run];
            solvers[is_exact] = make_solver(&options);
            add_jet(solvers[is_exact], (vec3){0.9f, 0.2f, 0.3f});
            /* The guess must follow the step's length. */
            for (int step = 0; step < 3; step++)
                take_steps(solvers[is_exact], 1, step == 1 ? FRAME / 30 : FRAME);
        }
        require(velocity_error(solvers[0], solvers[1]) < 0.02);
        require(largest_divergence(solvers[0], FRAME) < 1e-3);
        free_both(solvers[0], solvers[1]);
    }
}

static void thin_walls_may_cut_blocks(void **state) {
    (void)state;
    for (int run = 0; run < 3; run++) {
        smoke_solver *solvers[2];
        for (int is_exact = 0; is_exact < 2; is_exact++) {
            smoke_solver *solver = solvers[is_exact] =
                make_jet(16, is_exact ? SMOKE_PROJECTION_EXACT : SMOKE_PROJECTION_COARSE, 4);
            /* A plate, a sloping wall that seals the box, and a moving plate. */
            smoke_shape wall =
                box_at((vec3){0.5f, 0.6f, 0.5f}, (vec3){run == 1 ? 2 : 0.3f, 0.001f, 2});
            wall.rotation = (quat){0, 0, run ? 0.15f : 0, 1};
            smoke_id id = add_obstacle(solver, wall);
            for (int step = 0; step < 6; step++) {
                wall.position.y += run == 2 ? 0.05f : 0;
                move_obstacle(solver, id, wall);
                take_steps(solver, 1, FRAME);
                require(largest_divergence(solver, FRAME) < 1e-3);
            }
        }
        require(velocity_error(solvers[0], solvers[1]) < 0.03);
        if (run == 1)
            require(vec3_length(smoke_solver_sample_velocity(solvers[0],
                                                             (vec3){0.5f, 0.9f, 0.5f})) < 1e-3f);
        free_both(solvers[0], solvers[1]);
    }
}

static void air_that_is_held_back_is_counted(void **state) {
    (void)state;
    smoke_solver_options options = inert_box(8, 8, 8);
    smoke_solver *solver = make_solver(&options);
    smoke_source jet = source_in(ball_at((vec3){0.5f, 0.4f, 0.5f}, 0.2f), 1);
    jet.velocity.y = 200 / 8.0f;
    jet.drag = 100;
    smoke_id id = add_source(solver, jet);
    take_steps(solver, 3, 1);
    require(stats_of(solver).substeps > 64 && stats_of(solver).slowed_steps == 0);
    jet.velocity.y *= 2;
    airbend_error error;
    assert_ok(smoke_solver_set_source(solver, id, &jet, &error));
    take_steps(solver, 1, 1);
    require(stats_of(solver).slowed_steps == 1);
    smoke_solver_free(solver);
}

static smoke_solver *frame_in_steps(const void *saved, size_t size, int steps) {
    smoke_solver *solver;
    airbend_error error;
    assert_ok(smoke_solver_load_memory(saved, size, &(airbend_threads){1}, &solver, &error));
    take_steps(solver, steps, FRAME / steps);
    return solver;
}

/* They would not if a force, or the pressure kept from the last step, ignored the step's length. */
static void shorter_steps_converge(void **state) {
    (void)state;
    airbend_error error;
    for (smoke_projection how = SMOKE_PROJECTION_EXACT; how <= SMOKE_PROJECTION_COARSE; how++) {
        smoke_solver *solver = make_jet(16, how, 4);
        smoke_solver_options options;
        smoke_solver_get_options(solver, &options, sizeof options);
        options.turbulence = options.wind_drag = options.dissipation = 2;
        options.vorticity = 0.35f;
        options.viscosity = 1e-3f;
        assert_ok(smoke_solver_set_options(solver, &options, &error));
        take_steps(solver, 4, FRAME);
        void *saved;
        size_t size;
        assert_ok(smoke_solver_save_memory(solver, &saved, &size, &error));
        smoke_solver_free(solver);
        solver = frame_in_steps(saved, size, 1);
        double last = INFINITY;
        for (int steps = 2; steps <= 64; steps *= 2) {
            smoke_solver *finer = frame_in_steps(saved, size, steps);
            double change = velocity_error(solver, finer);
            print_message("%d steps a frame change it by %.1f%%\n", steps, 100 * change);
            require(change < 0.75 * last);
            last = change;
            smoke_solver_free(solver);
            solver = finer;
        }
        require(last < 0.01);
        smoke_solver_free(solver);
        free(saved);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jet_follows_the_exact_one),
        on_each_cpu_path(any_block_size_fits_any_grid),
        on_each_cpu_path(thin_walls_may_cut_blocks),
        cmocka_unit_test(air_that_is_held_back_is_counted),
        cmocka_unit_test(shorter_steps_converge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
