/* Combustion, colour and noise in the solver, against known answers. */
#include "tests/smoke/solver_support.h"

#include "common/memory.h"
#include "libsmoke/field/domain.h"
#include "libsmoke/field/flame.h"

static airbend_error error;

static double amount_of(const smoke_solver *solver, smoke_field_id id, vec3 *centre) {
    smoke_field field = field_of(solver, id);
    double sum = 0, moments[3] = {0};
    require(field.values);
    FOR_EACH_SAMPLE(field, x, y, z) {
        vec3 at = position_at(&field, x, y, z);
        double value = sample_at(&field, x, y, z);
        sum += value;
        moments[0] += value * at.x;
        moments[1] += value * at.y;
        moments[2] += value * at.z;
    }
    if (centre)
        *centre =
            (vec3){(float)(moments[0] / sum), (float)(moments[1] / sum), (float)(moments[2] / sum)};
    return sum * pow(field.spacing, 3);
}

static double ball_volume(double radius) {
    return 4 * PI / 3 * radius * radius * radius;
}

/* Nothing moves its air but what a test adds. */
static smoke_solver_options still_box(int width, int height, int depth) {
    smoke_solver_options options = inert_box(width, height, depth);
    options.heat_buoyancy = options.flame_turbulence = options.expansion = 0;
    return options;
}

static smoke_source fuel_in(smoke_shape shape, float rate) {
    smoke_source source = source_in(shape, 0);
    source.fuel = rate;
    return source;
}

/* A unit of fuel at once. */
static smoke_source charge_at(vec3 centre, float radius) {
    smoke_source source = fuel_in(ball_at(centre, radius), 100);
    source.duration = 0.01;
    return source;
}

static float one(vec3 point) {
    (void)point;
    return 1;
}

static float nothing(vec3 point) {
    (void)point;
    return 0;
}

static float just_too_cool(vec3 point) {
    (void)point;
    return 0.99f * IGNITION_TEMPERATURE;
}

static void lit_fuel_decays_exponentially_at_any_step(void **state) {
    (void)state;
    const int counts[] = {1, 6, 250};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        smoke_solver_options options = still_box(19, 3, 2);
        smoke_solver *solver = make_solver(&options);
        paint(solver, SMOKE_FIELD_FUEL, one);
        paint(solver, SMOKE_FIELD_TEMPERATURE, one);
        take_steps(solver, counts[i], 0.25 / counts[i]);
        value_range fuel = range_of(solver, SMOKE_FIELD_FUEL);
        assert_near(fuel.lowest, exp(-2), 2e-5);
        assert_near(fuel.highest, exp(-2), 2e-5);
        assert_near(range_of(solver, SMOKE_FIELD_DENSITY).lowest, 0.1 * (1 - exp(-2)), 2e-5);
        value_range flame = range_of(solver, SMOKE_FIELD_FLAME);
        require(flame.lowest > 0.3f && flame.highest < 1);
        assert_near(flame_kelvin(flame.lowest),
                    293 + 1000 * range_of(solver, SMOKE_FIELD_TEMPERATURE).lowest, 0.01);
        smoke_solver_free(solver);
    }
}

/* dT/dt = -T - T^4 has T^-3 = (1 + T0^-3) e^3t - 1. */
static void hot_air_cools_by_its_law_and_is_no_flame(void **state) {
    (void)state;
    smoke_solver_options options = still_box(5, 3, 2);
    smoke_solver *solver = make_solver(&options);
    add_source(solver, (smoke_source){sizeof(smoke_source), .shape.radius = 1, .fuel = 1});
    paint(solver, SMOKE_FIELD_TEMPERATURE, one);
    take_steps(solver, 100, 0.005);
    assert_near(range_of(solver, SMOKE_FIELD_TEMPERATURE).lowest, 1 / cbrt(2 * exp(1.5) - 1), 2e-3);
    require(range_of(solver, SMOKE_FIELD_FLAME).highest == 0);
    smoke_solver_free(solver);
}

static float warm_on_the_left(vec3 point) {
    return point.x < 0.5f ? 0.1f : 0;
}

/* d' = -k (d + c) has d = (d0 + c) e^-kt - c, until nothing is left. */
static void warm_haze_clears_at_any_step_and_keeps_its_colour(void **state) {
    (void)state;
    for (int steps = 1; steps <= 64; steps *= 8) {
        smoke_solver_options options = still_box(19, 3, 2);
        options.dissipation = 2;
        options.clearing = 0.5f;
        smoke_solver *solver = make_solver(&options);
        paint(solver, SMOKE_FIELD_DENSITY, one);
        paint(solver, SMOKE_FIELD_RED, just_too_cool);
        paint(solver, SMOKE_FIELD_FUEL, warm_on_the_left);
        paint(solver, SMOKE_FIELD_FUEL, nothing);
        paint(solver, SMOKE_FIELD_TEMPERATURE, warm_on_the_left);
        const double mass = stats_of(solver).mass;
        take_steps(solver, steps, 0.25 / steps);
        const value_range density = range_of(solver, SMOKE_FIELD_DENSITY);
        assert_near(density.lowest, 1.5 * exp(-0.5) - 0.5, 2e-5);
        assert_near(density.highest, exp(-0.5), 2e-5);
        assert_near(range_of(solver, SMOKE_FIELD_RED).lowest / density.lowest,
                    0.99 * IGNITION_TEMPERATURE, 1e-5);
        take_steps(solver, steps, 0.5 / steps);
        require(range_of(solver, SMOKE_FIELD_DENSITY).lowest == 0);
        assert_near((stats_of(solver).mass + stats_of(solver).dissipated) / mass, 1, 1e-5);
        smoke_solver_free(solver);
    }
}

static void cold_fuel_waits_for_a_flame(void **state) {
    (void)state;
    smoke_solver_options options = still_box(12, 12, 12);
    smoke_solver *solver = make_solver(&options);
    smoke_source leak = fuel_in(ball_at(vec3_all(0.5f), 0.3f), 2);
    leak.unlit = 1;
    leak.duration = 0.5;
    add_source(solver, leak);
    paint(solver, SMOKE_FIELD_TEMPERATURE, just_too_cool);
    take_steps(solver, 24, FRAME);
    assert_near(amount_of(solver, SMOKE_FIELD_FUEL, NULL) / ball_volume(0.3), 1, 1e-5);
    require(stats_of(solver).mass == 0 && range_of(solver, SMOKE_FIELD_FLAME).highest == 0);

    smoke_source match = source_in(ball_at(vec3_all(0.5f), 0.4f), 0);
    match.heat = 10;
    match.start = smoke_solver_time(solver);
    match.duration = FRAME;
    add_source(solver, match);
    take_steps(solver, 12, FRAME);
    assert_near(amount_of(solver, SMOKE_FIELD_FUEL, NULL) / ball_volume(0.3), exp(-4), 0.01);
    smoke_solver_free(solver);
}

/* In a sealed box, where a wall at x = 0.75 makes a second pocket that must not feel the fire. */
static void fuel_and_burnt_add_up_in_sealed_air(void **state) {
    (void)state;
    for (int trial = 0; trial < 5; trial++) {
        smoke_solver_options options = inert_box(16, 24, 12);
        options.heat_buoyancy = 1;
        options.expansion = 4;
        options.soot = 1;
        options.projection = trial % 2 ? SMOKE_PROJECTION_COARSE : SMOKE_PROJECTION_EXACT;
        options.advection = trial == 4 ? SMOKE_ADVECTION_SMOOTH : SMOKE_ADVECTION_SHARP;
        smoke_solver *solver = make_solver(&options);
        if (trial / 2 == 1)
            add_obstacle(solver, box_at((vec3){0.75f, 0.75f, 0.4f}, (vec3){0.01f, 2, 2}));
        add_source(solver, fuel_in(ball_at((vec3){0.35f, 0.3f, 0.4f}, 0.15f), 6));
        for (int step = 0; step < 8; step++) {
            take_steps(solver, 1, FRAME);
            require(stats_of(solver).max_divergence < 1e-3f);
        }
        smoke_solver_stats stats = stats_of(solver);
        double fuel = amount_of(solver, SMOKE_FIELD_FUEL, NULL);
        assert_near((fuel + stats.mass) / (6 * 8 * FRAME * ball_volume(0.15)), 1, 2e-5);
        assert_near(stats.emitted / stats.mass, 1, 2e-5);
        require(stats.mass > fuel && largest_divergence(solver, FRAME) > 0.1);
        if (trial / 2 == 1)
            assert_near(
                vec3_length(smoke_solver_sample_velocity(solver, (vec3){0.92f, 0.3f, 0.4f})), 0,
                2e-3);
        smoke_solver_free(solver);
    }
}

static double outflow_of(const smoke_solver *solver) {
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        smoke_field field = field_of(solver, SMOKE_FIELD_VELOCITY_X + axis);
        FOR_EACH_SAMPLE(field, x, y, z) {
            int place = axis == 0 ? x : axis == 1 ? y : z;
            if (place == 0 || place == field.size[axis] - 1)
                sum += (place ? 1 : -1) * (double)sample_at(&field, x, y, z) * field.spacing *
                       field.spacing;
        }
    }
    return sum;
}

/* Exact, coarse, and on tiles. The explosion is held back at first, and must lose nothing by it. */
static void the_air_that_leaves_is_what_burning_made(void **state) {
    (void)state;
    for (int trial = 0; trial < 3; trial++) {
        smoke_solver_options options = trial < 2 ? still_box(20, 20, 20) : still_box(96, 96, 64);
        set_boundaries(&options, SMOKE_BOUNDARY_OPEN);
        options.projection = (smoke_projection[]){SMOKE_PROJECTION_EXACT, SMOKE_PROJECTION_COARSE,
                                                  SMOKE_PROJECTION_AUTO}[trial];
        options.expansion = 4;
        options.burn_rate = 15;
        options.soot = 1;
        smoke_solver *solver = make_solver(&options);
        add_source(solver, charge_at((vec3){0.5f, 0.5f, 0.35f}, trial < 2 ? 0.12f : 0.04f));
        double air = 0;
        for (int step = 0; step < 3; step++) {
            take_steps(solver, 1, FRAME);
            air += outflow_of(solver) * FRAME;
        }
        smoke_solver_stats stats = stats_of(solver);
        assert_near(air / (4 * stats.emitted), 1, 0.01);
        require(stats.emitted > 0 && stats.max_divergence < 1e-3f &&
                (stats.fine_share < 1) == (trial == 2));
        smoke_solver_free(solver);
    }
}

static void a_sealed_box_with_tiles_keeps_its_promises(void **state) {
    (void)state;
    smoke_solver_options options = inert_box(96, 96, 64);
    options.heat_buoyancy = options.soot = 1;
    smoke_solver *solver = make_solver(&options), *twin;
    add_source(solver, fuel_in(ball_at((vec3){0.5f, 0.2f, 0.35f}, 0.04f), 6));
    take_steps(solver, 3, FRAME);
    void *data;
    size_t size;
    assert_ok(smoke_solver_save_memory(solver, &data, &size, &error));
    assert_ok(smoke_solver_load_memory(data, size, &(airbend_threads){.count = 3}, &twin, &error));
    free(data);
    take_steps(solver, 2, FRAME);
    take_steps(twin, 2, FRAME);
    smoke_solver_stats stats = stats_of(solver);
    require(same_bytes(solver, twin) && stats.fine_share < 1 && stats.max_divergence < 1e-3f);
    assert_near((stats.mass + amount_of(solver, SMOKE_FIELD_FUEL, NULL)) /
                    (6 * 5 * FRAME * ball_volume(0.04)),
                1, 1e-3);
    require(range_of(solver, SMOKE_FIELD_FLAME).highest > 0.2f);
    smoke_solver_free(twin);
    smoke_solver_free(solver);
}

static float fireball_in_wind(float wind) {
    smoke_solver_options options = still_box(36, 20, 20);
    set_boundaries(&options, SMOKE_BOUNDARY_OPEN);
    options.expansion = 4;
    options.burn_rate = 15;
    options.wind.x = wind;
    smoke_solver *solver = make_solver(&options);
    add_source(solver, charge_at((vec3){0.45f, 0.278f, 0.278f}, 0.08f));
    take_steps(solver, 13, FRAME);
    float place = stats_of(solver).centre.x;
    smoke_solver_free(solver);
    return place;
}

/* The first step ends with the charge where it was put. */
static void a_fireball_drifts_with_the_wind(void **state) {
    (void)state;
    assert_near(fireball_in_wind(0.5f) - fireball_in_wind(0), 0.5 * 12 * FRAME, 0.02);
}

/* ---- Colour ---- */

static smoke_source colored(smoke_source source, vec3 color) {
    source.has_color = 1;
    source.color = color;
    return source;
}

static void assert_color(const smoke_solver *solver, vec3 point, vec3 linear) {
    float density = smoke_solver_sample(solver, SMOKE_FIELD_DENSITY, point);
    for (int part = 0; part < 3; part++)
        assert_near(smoke_solver_sample(solver, SMOKE_FIELD_RED + part, point) / density,
                    vec3_component(linear, part), 2e-3);
}

static void colours_mix_and_change_nothing_else(void **state) {
    (void)state;
    smoke_solver_options options = inert_box(12, 24, 12);
    options.buoyancy = options.dissipation = 1;
    smoke_solver *solver = make_solver(&options), *plain = make_solver(&options);
    const smoke_source ball = source_in(ball_at((vec3){0.5f, 0.4f, 0.5f}, 0.2f), 4);
    add_source(solver, colored(ball, (vec3){1, 0, 0}));
    add_source(solver, colored(ball, (vec3){0, 0, 1}));
    add_source(plain, ball);
    add_source(plain, ball);
    take_steps(solver, 18, FRAME);
    take_steps(plain, 18, FRAME);
    assert_color(solver, (vec3){0.5f, 0.7f, 0.5f}, (vec3){0.5f, 0, 0.5f});
    require(same_bytes(solver, plain));
    for (smoke_field_id id = SMOKE_FIELD_FUEL; id <= SMOKE_FIELD_BLUE; id++)
        require(!field_of(plain, id).values);
    smoke_solver_free(plain);
    smoke_solver_free(solver);
}

static void earlier_smoke_is_white_and_soot_has_its_sources_colour(void **state) {
    (void)state;
    smoke_solver_options options = still_box(20, 8, 8);
    smoke_solver *solver = make_solver(&options);
    const vec3 left = {0.2f, 0.2f, 0.2f}, right = {0.8f, 0.2f, 0.2f};
    add_source(solver, source_in(ball_at(left, 0.1f), 4));
    take_steps(solver, 3, FRAME);
    add_source(solver, colored(fuel_in(ball_at(right, 0.1f), 6), (vec3){0.5f, 0.2f, 0}));
    take_steps(solver, 12, FRAME);
    assert_color(solver, left, vec3_all(1));
    assert_color(solver, right, (vec3){0.2140f, 0.0331f, 0});
    smoke_source wrong = colored(source_in(ball_at(left, 0.1f), 4), (vec3){0, 255, 0});
    assert_fails(smoke_solver_add_source(solver, &wrong, NULL, &error), AIRBEND_EINVAL, "colour");
    smoke_solver_free(solver);
}

/* ---- Noise ---- */

static void noise_keeps_what_a_source_emits_and_where(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 6; seed++) {
        smoke_solver_options options = inert_box(24, 12, 12);
        options.seed = seed;
        smoke_solver *solver = make_solver(&options);
        smoke_source source = source_in(ball_at((vec3){0.5f, 0.25f, 0.25f}, 0.18f), 24);
        source.noise = 0.7f;
        add_source(solver, source);
        take_steps(solver, 1, FRAME);
        vec3 centre;
        assert_near(amount_of(solver, SMOKE_FIELD_DENSITY, &centre) / ball_volume(0.18), 1, 1e-5);
        assert_near(vec3_distance(centre, source.shape.position), 0, 0.005);
        require(range_of(solver, SMOKE_FIELD_DENSITY).highest > 2);
        smoke_solver_free(solver);
    }
}

/* In air full of smoke, one step shows the push itself. */
static void turbulence_is_the_same_on_any_grid(void **state) {
    (void)state;
    smoke_solver *solvers[2];
    for (int i = 0; i < 2; i++) {
        int cells = 20 << i;
        smoke_solver_options options = inert_box(cells, cells, cells);
        set_boundaries(&options, SMOKE_BOUNDARY_PERIODIC);
        options.turbulence = 2;
        solvers[i] = make_solver(&options);
        paint(solvers[i], SMOKE_FIELD_DENSITY, one);
        take_steps(solvers[i], 1, 0.01);
    }
    /* None of it is lost to the projection, since it has no divergence. */
    assert_near(sqrt(2 * stats_of(solvers[1]).kinetic_energy), 2 * 0.01, 0.004);
    for (int i = 0; i < 20; i++) {
        vec3 at = {0.1f + 0.04f * (float)i, 0.8f - 0.03f * (float)i, 0.45f};
        assert_near(vec3_distance(smoke_solver_sample_velocity(solvers[0], at),
                                  smoke_solver_sample_velocity(solvers[1], at)),
                    0, 0.005);
    }
    smoke_solver_free(solvers[0]);
    smoke_solver_free(solvers[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        on_each_cpu_path(lit_fuel_decays_exponentially_at_any_step),
        on_each_cpu_path(hot_air_cools_by_its_law_and_is_no_flame),
        on_each_cpu_path(warm_haze_clears_at_any_step_and_keeps_its_colour),
        cmocka_unit_test(cold_fuel_waits_for_a_flame),
        on_each_cpu_path(fuel_and_burnt_add_up_in_sealed_air),
        cmocka_unit_test(the_air_that_leaves_is_what_burning_made),
        cmocka_unit_test(a_sealed_box_with_tiles_keeps_its_promises),
        on_each_cpu_path(a_fireball_drifts_with_the_wind),
        cmocka_unit_test(colours_mix_and_change_nothing_else),
        cmocka_unit_test(earlier_smoke_is_white_and_soot_has_its_sources_colour),
        on_each_cpu_path(noise_keeps_what_a_source_emits_and_where),
        on_each_cpu_path(turbulence_is_the_same_on_any_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
