/* Fine cells only where they are needed, against the dense solver and known answers. */
#include "tests/smoke/solver_support.h"

#include "libsmoke/solver/control.h"

/* Just large enough for tiles, with a tile and a block cut short along every axis. */
static smoke_solver_options room(void) {
    smoke_solver_options options = inert_box(77, 62, 57);
    options.buoyancy = options.heat_buoyancy = 2;
    options.vorticity = 0.1f;
    return options;
}

static const vec3 NOZZLE = {0.42f, 0.12f, 0.35f};

static double mass_in_view(const smoke_solver *solver) {
    smoke_field density = field_of(solver, SMOKE_FIELD_DENSITY);
    double sum = 0;
    FOR_EACH_SAMPLE(density, x, y, z)
        sum += sample_at(&density, x, y, z);
    return sum * pow(density.spacing, 3);
}

static void jet_follows_the_dense_one(void **state) {
    (void)state;
    smoke_solver_options options = room();
    smoke_solver *tiled = make_solver(&options);
    options.projection = SMOKE_PROJECTION_EXACT;
    smoke_solver *dense = make_solver(&options);
    add_jet(tiled, NOZZLE);
    add_jet(dense, NOZZLE);
    require(stats_of(tiled).fine_share == 0 && stats_of(dense).fine_share == 1);
    for (int step = 0; step < 10; step++) {
        take_steps(tiled, 1, FRAME);
        take_steps(dense, 1, FRAME);
        if (step % 9 == 0)
            require(velocity_error(tiled, dense) < 0.03 && largest_divergence(tiled, FRAME) < 1e-3);
    }
    smoke_solver_stats found = stats_of(tiled), expected = stats_of(dense);
    require(found.fine_share < 0.25f && vec3_distance(found.centre, expected.centre) < 0.005f);
    assert_near(found.kinetic_energy / expected.kinetic_energy, 1, 0.02);
    /* In the jet, and in the far air. */
    const vec3 points[] = {{0.42f, 0.3f, 0.35f}, {0.9f, 0.3f, 0.35f}};
    for (int index = 0; index < 2; index++) {
        vec3 flow = smoke_solver_sample_velocity(dense, points[index]);
        require(vec3_distance(smoke_solver_sample_velocity(tiled, points[index]), flow) <
                0.1f * vec3_length(flow));
    }
    smoke_solver_free(tiled);
    smoke_solver_free(dense);
}

static float puff(vec3 point) {
    return fmaxf(0, 1 - vec3_distance(point, (vec3){0.12f, 0.2f, 0.4f}) / 0.07f);
}

/* A VDB file has the velocity of every brick of 8 x 8 x 8 cells that holds any smoke. */
static void require_wind_in_bricks(const smoke_solver *solver, int axis, float wind) {
    smoke_field density = field_of(solver, SMOKE_FIELD_DENSITY);
    smoke_field faces = solver_view_field(solver, SMOKE_FIELD_VELOCITY_X + axis, true);
    FOR_EACH_SAMPLE(density, x, y, z) {
        for (int corner = 0; corner < 8 && sample_at(&density, x, y, z) > 0; corner++) {
            int at[] = {x, y, z};
            for (int along = 0; along < 3; along++)
                at[along] = MIN(at[along] / 8 * 8 + (corner >> along & 1) * (7 + (along == axis)),
                                faces.size[along] - 1);
            assert_near(sample_at(&faces, at[0], at[1], at[2]), wind, 1e-3);
        }
    }
    assert_near(sample_at(&faces, 0, 50, 50), 0, 0);
}

static void puff_keeps_its_mass_in_a_uniform_wind(void **state) {
    (void)state;
    smoke_solver_options options = room();
    set_boundaries(&options, SMOKE_BOUNDARY_OPEN);
    options.buoyancy = 0;
    options.wind = vec3_scale((vec3){8, 3, -1}, options.cell_size / (float)FRAME);
    smoke_solver *solver = make_solver(&options);
    paint(solver, SMOKE_FIELD_DENSITY, puff);
    const smoke_solver_stats before = stats_of(solver);
    take_steps(solver, 7, FRAME);
    const smoke_solver_stats after = stats_of(solver);
    require(after.fine_share < 0.1f);
    assert_near(after.mass / before.mass, 1, 1e-6);
    assert_near(mass_in_view(solver) / before.mass, 1, 1e-5);
    vec3 expected = vec3_add(before.centre, vec3_scale(options.wind, 7 * (float)FRAME));
    require(vec3_distance(after.centre, expected) < 0.05f * options.cell_size);
    assert_near(after.momentum.x / before.momentum.x, 1, 1e-4);
    const float wind[] = {options.wind.x, options.wind.y, options.wind.z};
    for (int axis = 0; axis < 3; axis++)
        require_wind_in_bricks(solver, axis, wind[axis]);
    for (int axis = 0; axis < 3; axis++) {
        value_range range = range_of(solver, SMOKE_FIELD_VELOCITY_X + axis);
        assert_near(range.lowest, wind[axis], 1e-3);
        assert_near(range.highest, wind[axis], 1e-3);
    }
    take_steps(solver, 4, FRAME);
    require(stats_of(solver).fine_share == 0);
    assert_near(stats_of(solver).outflow / before.mass, 1, 1e-5);
    smoke_solver_free(solver);
}

static float nothing(vec3 point) {
    (void)point;
    return 0;
}

/* Tiles that go leave traces, which are owed to the smoke that was there. */
static void replaced_smoke_leaves_no_traces(void **state) {
    (void)state;
    smoke_solver_options options = room();
    set_boundaries(&options, SMOKE_BOUNDARY_OPEN);
    options.wind = (vec3){1, 0.4f, 0};
    smoke_solver *solver = make_solver(&options);
    paint(solver, SMOKE_FIELD_DENSITY, puff);
    take_steps(solver, 12, FRAME);
    paint(solver, SMOKE_FIELD_DENSITY, nothing);
    assert_near(stats_of(solver).mass, 0, 0);
    smoke_solver_free(solver);
}

enum { FIST = 1 };

/* A little of everything. */
static smoke_solver *make_world(smoke_solver_options options) {
    options.boundary[SMOKE_SIDE_TOP] = options.boundary[SMOKE_SIDE_RIGHT] = SMOKE_BOUNDARY_OPEN;
    options.viscosity = 1e-4f;
    options.wind_drag = options.dissipation = 0.3f;
    smoke_solver *solver = make_solver(&options);
    add_obstacle(solver, ball_at((vec3){0.85f, 0.7f, 0.6f}, 0.05f));
    smoke_shape plate = box_at((vec3){0.42f, 0.22f, 0.35f}, (vec3){0.08f, 0.001f, 0.08f});
    plate.rotation = (quat){0, 0, 0.2f, 1};
    add_obstacle(solver, plate);
    add_jet(solver, NOZZLE);
    smoke_source burst = source_in(ball_at((vec3){0.05f, 0.05f, 0.05f}, 0.05f), 5);
    burst.heat = 3;
    burst.duration = FRAME;
    add_source(solver, burst);
    airbend_error error;
    assert_ok(smoke_solver_keep_pressure(solver, &error));
    return solver;
}

static void swing_fist(smoke_solver *solver) {
    float time = (float)smoke_solver_time(solver);
    move_obstacle(solver, FIST, ball_at((vec3){0.85f + 0.4f * time, 0.7f - time, 0.6f}, 0.05f));
}

static void play(smoke_solver *solver, int steps) {
    for (int step = 0; step < steps; step++) {
        swing_fist(solver);
        take_steps(solver, 1, FRAME);
    }
}

static void threads_and_saving_do_not_change_the_bytes(void **state) {
    (void)state;
    smoke_solver_options options = room();
    smoke_solver *alone = make_world(options), *copy;
    options.threads.count = 3;
    smoke_solver *shared = make_world(options);
    play(alone, 2);
    size_t allocations = allocation_count(), size;
    play(shared, 2);
    require(allocation_count() == allocations);
    void *data;
    airbend_error error;
    assert_ok(smoke_solver_save_memory(shared, &data, &size, &error));
    require(size < 77 * 62 * 57 * 4 * sizeof(float));
    assert_ok(smoke_solver_load_memory(data, size, &options.threads, &copy, &error));
    free(data);
    require(same_bytes(alone, copy));
    play(alone, 2);
    play(copy, 2);
    require(same_bytes(alone, copy) && largest_divergence(copy, FRAME) < 1e-3);
    smoke_solver_stats stats = stats_of(copy);
    require(stats.fine_share < 0.5f);
    assert_near((mass_in_view(copy) + stats.outflow + stats.dissipated) / stats.emitted, 1, 1e-5);
    smoke_solver_free(alone);
    smoke_solver_free(shared);
    smoke_solver_free(copy);
}

static int always_cancel(void *user, uint64_t done, uint64_t total) {
    (void)user, (void)done, (void)total;
    return 1;
}

static void things_may_be_added_to_a_canceled_step(void **state) {
    (void)state;
    smoke_solver_options options = room();
    options.progress = always_cancel;
    smoke_solver *solver = make_solver(&options);
    require(smoke_solver_step(solver, FRAME, NULL) == AIRBEND_ECANCELED);
    add_source(solver, source_in(ball_at(NOZZLE, 0.1f), 3));
    add_obstacle(solver, ball_at((vec3){0.8f, 0.6f, 0.5f}, 0.1f));
    while (smoke_solver_step(solver, FRAME, NULL) == AIRBEND_ECANCELED)
        continue;
    assert_near(mass_in_view(solver) / (3 * FRAME * 4 / 3 * PI * 1e-3), 1, 1e-4);
    require(smoke_solver_sample(solver, SMOKE_FIELD_SOLID, (vec3){0.8f, 0.6f, 0.5f}) == 1);
    smoke_solver_free(solver);
}

static vec3 small_eddy(vec3 point) {
    return (vec3){0, 0, 0.02f * expf(-powf(vec3_distance(point, NOZZLE) / 0.04f, 2))};
}

/* Setting a velocity takes every tile, with which a step is the dense solver's. */
static void tiles_give_way_to_a_dense_grid_and_return(void **state) {
    (void)state;
    smoke_solver_options options = room();
    smoke_solver *tiled = make_solver(&options);
    options.projection = SMOKE_PROJECTION_EXACT;
    smoke_solver *dense = make_solver(&options);
    for (int run = 0; run < 2; run++) {
        smoke_solver *solver = run ? dense : tiled;
        take_steps(solver, 6, 1e-3);
        paint_curl(solver, small_eddy);
        take_steps(solver, 2, FRAME);
    }
    require(stats_of(tiled).fine_share == 1 && same_bytes(tiled, dense));
    take_steps(tiled, 2, FRAME);
    take_steps(dense, 2, FRAME);
    /* The swirl keeps its tiles, though it has no smoke. */
    require(stats_of(tiled).fine_share > 0 && stats_of(tiled).fine_share < 0.2f);
    require(velocity_error(tiled, dense) < 0.02);
    smoke_solver_clear(tiled);
    take_steps(tiled, 1, FRAME);
    require(stats_of(tiled).fine_share == 0 && stats_of(tiled).max_speed == 0);
    smoke_solver_free(tiled);
    smoke_solver_free(dense);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jet_follows_the_dense_one),
        cmocka_unit_test(replaced_smoke_leaves_no_traces),
        on_each_cpu_path(puff_keeps_its_mass_in_a_uniform_wind),
        on_each_cpu_path(threads_and_saving_do_not_change_the_bytes),
        cmocka_unit_test(things_may_be_added_to_a_canceled_step),
        cmocka_unit_test(tiles_give_way_to_a_dense_grid_and_return),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
