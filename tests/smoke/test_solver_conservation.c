/* What the solver keeps, and that it stays bounded. */
#include "tests/smoke/solver_support.h"

#include "common/math/random.h"

enum { STEPS = 100 };

static float one(vec3 point) {
    (void)point;
    return 1;
}

/* Four eddies that turn in all three dimensions, and slide along the walls of a 1 m cube. */
static vec3 eddies(vec3 point) {
    float x = sinf(2 * PI_F * point.x), y = sinf(2 * PI_F * point.y), z = sinf(PI_F * point.z);
    return vec3_scale((vec3){0.5f * y * z, 0, x * y}, 1 / (2 * PI_F));
}

static vec3 flat_eddies(vec3 point) {
    return (vec3){0, 0, eddies(point).z};
}

static float cells_per_step(const smoke_solver *solver, int width, double dt) {
    return (float)(stats_of(solver).max_speed * dt * width);
}

static void closed_box_keeps_its_smoke(void **state) {
    (void)state;
    const double speeds[] = {5.5, 20};
    for (int run = 0; run < 3; run++) {
        smoke_solver_options options = inert_box(13, 13, 13);
        options.advection = run == 2 ? SMOKE_ADVECTION_SMOOTH : SMOKE_ADVECTION_SHARP;
        smoke_solver *solver = make_solver(&options);
        paint_noise(solver, SMOKE_FIELD_DENSITY, 1, 0, 1);
        double before = stats_of(solver).mass, dt = speeds[run % 2] / 13;
        for (int step = 0; step < STEPS; step++) {
            paint_curl(solver, eddies);
            require(cells_per_step(solver, 13, dt) >= 5);
            take_steps(solver, 1, dt);
            require(range_of(solver, SMOKE_FIELD_DENSITY).lowest >= 0);
        }
        print_message("mass drifts by %.1e\n", stats_of(solver).mass / before - 1);
        assert_near(stats_of(solver).mass / before, 1, 2e-7);
        smoke_solver_free(solver);
    }
}

static void uniform_smoke_stays_uniform(void **state) {
    (void)state;
    for (smoke_advection advection = 0; advection <= SMOKE_ADVECTION_SMOOTH; advection++) {
        smoke_solver_options options = inert_box(64, 64, 1);
        options.advection = advection;
        smoke_solver *solver = make_solver(&options);
        paint(solver, SMOKE_FIELD_DENSITY, one);
        for (int step = 0; step < STEPS; step++) {
            paint_curl(solver, flat_eddies);
            take_steps(solver, 1, 5.0 / 64);
        }
        value_range range = range_of(solver, SMOKE_FIELD_DENSITY);
        print_message("uniform smoke ranges from %.5f to %.5f\n", range.lowest, range.highest);
        float bound = advection == SMOKE_ADVECTION_SHARP ? 1e-5f : 0.034f;
        require(1 - range.lowest <= bound && range.highest - 1 <= bound);
        smoke_solver_free(solver);
    }
}

static void uniform_smoke_survives_a_jet_round_an_obstacle(void **state) {
    (void)state;
    smoke_solver_options options = inert_box(15, 20, 15);
    options.vorticity = 0.3f;
    smoke_solver *solver = make_solver(&options);
    add_obstacle(solver, ball_at((vec3){0.5f, 0.8f, 0.5f}, 0.2f));
    take_steps(solver, 1, FRAME);
    smoke_source fill = source_in(box_at((vec3){0.5f, 0.5f, 0.5f}, (vec3){1, 1, 1}), 1000);
    fill.absorption = 1000;
    fill.duration = 2 * FRAME;
    add_source(solver, fill);
    smoke_source jet = source_in(ball_at((vec3){0.45f, 0.3f, 0.5f}, 0.2f), 0);
    jet.velocity = (vec3){1, 12, 0};
    jet.drag = 100;
    add_source(solver, jet);
    take_steps(solver, STEPS, FRAME);
    require(cells_per_step(solver, 15, FRAME) >= 5);
    smoke_field density = field_of(solver, SMOKE_FIELD_DENSITY),
                solid = field_of(solver, SMOKE_FIELD_SOLID);
    FOR_EACH_SAMPLE(density, x, y, z)
        assert_near(sample_at(&density, x, y, z), 1 - sample_at(&solid, x, y, z), 0.01);
    smoke_solver_free(solver);
}

static vec3 eddies_in_a_wind(vec3 point) {
    float x = sinf(2 * PI_F * point.x), y = sinf(2 * PI_F * point.y), z = sinf(2 * PI_F * point.z);
    return (vec3){0.1f * y * z + 0.7f * point.y - 0.5f * point.z, 0, 0.1f * x * y + point.y};
}

static void periodic_box_keeps_its_momentum(void **state) {
    (void)state;
    for (int run = 0; run < 3; run++) {
        smoke_solver_options options = inert_box(11, 11, 11);
        set_boundaries(&options, SMOKE_BOUNDARY_PERIODIC);
        options.vorticity = 0.02f;
        options.viscosity = 1e-3f;
        options.projection = run == 1 ? SMOKE_PROJECTION_COARSE : SMOKE_PROJECTION_EXACT;
        options.advection = run == 2 ? SMOKE_ADVECTION_SMOOTH : SMOKE_ADVECTION_SHARP;
        smoke_solver *solver = make_solver(&options);
        paint_curl(solver, eddies_in_a_wind);
        paint_noise(solver, SMOKE_FIELD_DENSITY, 2, 0, 1);
        smoke_solver_stats before = stats_of(solver);
        take_steps(solver, STEPS, 0.5);
        require(cells_per_step(solver, 11, 0.5) >= 5);
        smoke_solver_stats after = stats_of(solver);
        double drift =
            vec3_distance(after.momentum, before.momentum) / vec3_length(before.momentum);
        print_message("momentum drifts by %.1e\n", drift);
        require(drift < 1e-6);
        assert_near(after.mass / before.mass, 1, 1e-5);
        smoke_solver_free(solver);
    }
}

static void smoke_is_accounted_for(void **state) {
    (void)state;
    for (smoke_advection advection = 0; advection <= SMOKE_ADVECTION_SMOOTH; advection++) {
        smoke_solver_options options = inert_box(12, 10, 9);
        set_boundaries(&options, SMOKE_BOUNDARY_OPEN);
        options.advection = advection;
        options.wind = (vec3){-2, 0.5f, 1};
        options.wind_drag = 5;
        options.dissipation = 0.5f;
        smoke_solver *solver = make_solver(&options);
        add_source(solver, source_in(ball_at((vec3){0.6f, 0.4f, 0.3f}, 0.2f), 3));
        take_steps(solver, 48, FRAME);
        smoke_solver_stats stats = stats_of(solver);
        require(stats.outflow > 0.5 * stats.emitted && stats.dissipated > 0);
        assert_near((stats.mass + stats.outflow + stats.dissipated) / stats.emitted, 1, 1e-5);
        vec3 flow = smoke_solver_sample_velocity(solver, (vec3){0.5f, 0.4f, 0.4f});
        assert_near(vec3_distance(flow, options.wind), 0, 0.02);
        smoke_solver_free(solver);
    }
}

static void stirred_air_comes_to_rest(void **state) {
    (void)state;
    smoke_solver_options options = inert_box(12, 12, 12);
    options.vorticity = 0.1f;
    smoke_solver *solver = make_solver(&options);
    paint_velocity_noise(solver, 1, 1);
    take_steps(solver, 120, 2 * FRAME);
    double before = stats_of(solver).kinetic_energy;
    take_steps(solver, 120, 2 * FRAME);
    require(stats_of(solver).kinetic_energy < 0.6 * before);
    smoke_solver_free(solver);
}

static vec3 random_vector(rng *random, float low, float high) {
    float x = rng_range(random, low, high), y = rng_range(random, low, high);
    return (vec3){x, y, rng_range(random, low, high)};
}

#define GESTURE_SPEED 20.0f

static void add_violent_gesture(smoke_solver *solver, rng *random) {
    vec3 place = random_vector(random, -0.1f, 1.1f);
    smoke_source source = source_in(ball_at(place, rng_range(random, 0.01f, 0.4f)), 20);
    source.start = smoke_solver_time(solver);
    source.duration = rng_range(random, 0.01f, 0.5f);
    source.absorption = 5;
    source.heat = rng_range(random, -20, 20);
    source.velocity = random_vector(random, -GESTURE_SPEED, GESTURE_SPEED);
    source.spin = random_vector(random, -30, 30);
    source.drag = 200;
    add_source(solver, source);
}

static void violent_gestures_stay_bounded(void **state) {
    (void)state;
    enum { VIOLENT_STEPS = 10000, STEPS_WITH_A_FIST = 100 };
    smoke_solver_options options = inert_box(7, 8, 6);
    options.boundary[SMOKE_SIDE_TOP] = options.boundary[SMOKE_SIDE_LEFT] = SMOKE_BOUNDARY_OPEN;
    options.buoyancy = options.heat_buoyancy = 2;
    options.vorticity = 0.3f;
    smoke_solver *solver = make_solver(&options);
    rng random = {7};
    smoke_id fist = 0;
    for (int step = 0; step < VIOLENT_STEPS; step++) {
        if (step % 8 == 0)
            add_violent_gesture(solver, &random);
        smoke_shape shape = ball_at(random_vector(&random, 0, 1), 0.2f);
        if (fist)
            move_obstacle(solver, fist, shape);
        else if (step == VIOLENT_STEPS - STEPS_WITH_A_FIST)
            fist = add_obstacle(solver, shape);
        take_steps(solver, 1, FRAME);
        smoke_solver_stats stats = stats_of(solver);
        /* A fist that jumps across the box squeezes air through gaps of one cell. */
        require(stats.max_speed < (fist ? 50 : 5) * GESTURE_SPEED && stats.max_density < 100);
        require(isfinite(stats.kinetic_energy + stats.mass) && stats.max_divergence <= 1e-3f);
    }
    require(range_of(solver, SMOKE_FIELD_DENSITY).lowest >= 0);
    smoke_solver_free(solver);
}

/* Every limit at once. The flow means nothing, but it must be numbers. */
static void extreme_settings_stay_finite(void **state) {
    (void)state;
    const double steps[] = {1e-6, 1000, FRAME, 1e-6, 3, 1000};
    for (int run = 0; run < 16; run++) {
        smoke_solver_options options = inert_box(6, 5, 4);
        set_boundaries(&options, run % 4);
        options.projection = run & 4 ? SMOKE_PROJECTION_COARSE : SMOKE_PROJECTION_EXACT;
        options.advection = run & 8 ? SMOKE_ADVECTION_SMOOTH : SMOKE_ADVECTION_SHARP;
        options.buoyancy = 1e6f;
        options.vorticity = 10;
        options.wind = options.wall_velocity[SMOKE_SIDE_TOP] = (vec3){1e4f, -1e4f, 0};
        options.viscosity = run == SMOKE_BOUNDARY_NO_SLIP ? 1e3f : 0;
        smoke_solver *solver = make_solver(&options);
        smoke_source source = source_in(ball_at((vec3){0.3f, 0.3f, 0.3f}, 0.3f), 1e6f);
        source.acceleration = (vec3){1e6f, 0, -1e6f};
        add_source(solver, source);
        add_source(solver, source_in(ball_at((vec3){0, 0, 0}, 1e6f), 1));
        smoke_id fist = add_obstacle(solver, ball_at((vec3){1e6f, 0, 0}, 0.2f));
        for (int step = 0; step < 6; step++) {
            move_obstacle(solver, fist, ball_at((vec3){step % 2 ? -1e6f : 0.6f, 0.5f, 0.3f}, 0.2f));
            take_steps(solver, 1, steps[step]);
            require(range_of(solver, SMOKE_FIELD_DENSITY).lowest >= 0);
            require(largest_divergence(solver, steps[step]) <= 1e-3);
        }
        smoke_solver_free(solver);
    }
}

static void gale_survives_a_much_longer_step(void **state) {
    (void)state;
    smoke_solver_options options = inert_box(20, 5, 4);
    set_boundaries(&options, SMOKE_BOUNDARY_OPEN);
    options.wind = (vec3){9000, 7000, -8000};
    options.wind_drag = 1e6f;
    smoke_solver *solver = make_solver(&options);
    take_steps(solver, 1, 1e-4);
    paint_noise(solver, SMOKE_FIELD_VELOCITY_X, 1, 9000, 9000.002f);
    paint_noise(solver, SMOKE_FIELD_DENSITY, 1, 0, 1);
    take_steps(solver, 1, 1000);
    require(range_of(solver, SMOKE_FIELD_DENSITY).highest < 1e-3f);
    require(largest_divergence(solver, 1000) <= 1e-3);
    smoke_solver_free(solver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(closed_box_keeps_its_smoke),
        cmocka_unit_test(uniform_smoke_stays_uniform),
        cmocka_unit_test(uniform_smoke_survives_a_jet_round_an_obstacle),
        cmocka_unit_test(periodic_box_keeps_its_momentum),
        cmocka_unit_test(smoke_is_accounted_for),
        cmocka_unit_test(stirred_air_comes_to_rest),
        cmocka_unit_test(violent_gestures_stay_bounded),
        cmocka_unit_test(extreme_settings_stay_finite),
        cmocka_unit_test(gale_survives_a_much_longer_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
