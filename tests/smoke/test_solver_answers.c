/* Flows whose answers are known. Each prints and checks the error that docs/solver.md gives. */
#include "tests/smoke/solver_support.h"

/* ---- The lid-driven cavity at Re 100: Ghia, Ghia and Shin (1982) ---- */

static void cavity_matches_ghia(void **state) {
    (void)state;
    static const float u_by_height[][2] = {
        {0.9766f, 0.84123f},  {0.9531f, 0.68717f}, {0.8516f, 0.23151f},  {0.7344f, 0.00332f},
        {0.6172f, -0.13641f}, {0.5f, -0.20581f},   {0.4531f, -0.21090f}, {0.2813f, -0.15662f},
        {0.1719f, -0.10150f}, {0.0547f, -0.03717f}};
    static const float v_by_width[][2] = {
        {0.2344f, 0.17527f}, {0.5f, 0.05454f}, {0.8047f, -0.24533f}};
    smoke_solver_options options = inert_box(47, 47, 1);
    for (int side = SMOKE_SIDE_LEFT; side <= SMOKE_SIDE_TOP; side++)
        options.boundary[side] = SMOKE_BOUNDARY_NO_SLIP;
    options.wall_velocity[SMOKE_SIDE_TOP].x = 1;
    options.viscosity = 0.01f;
    smoke_solver *solver = make_solver(&options);
    take_steps(solver, 750, 0.02);
    float worst = 0;
    for (int row = 0; row < 10; row++) {
        vec3 found = smoke_solver_sample_velocity(solver, (vec3){0.5f, u_by_height[row][0], 0});
        worst = fmaxf(worst, fabsf(found.x - u_by_height[row][1]));
    }
    for (int row = 0; row < 3; row++) {
        vec3 found = smoke_solver_sample_velocity(solver, (vec3){v_by_width[row][0], 0.5f, 0});
        worst = fmaxf(worst, fabsf(found.y - v_by_width[row][1]));
    }
    print_message("cavity: off by %.4f at most\n", worst);
    require(worst < 0.0046f);
    smoke_solver_free(solver);
}

/* ---- Taylor-Green decay ---- */

static vec3 taylor_green(vec3 point) {
    return (vec3){0, 0, sinf(point.x) * sinf(point.y)};
}

/* The largest error in u after a second, with the step in proportion to the cell. */
static float taylor_green_error(int cells) {
    const float viscosity = 0.05f;
    smoke_solver_options options = inert_box(cells, cells, 1);
    options.cell_size = PI_F / (float)cells;
    options.viscosity = viscosity;
    smoke_solver *solver = make_solver(&options);
    paint_curl(solver, taylor_green);
    take_steps(solver, cells, 1.0 / cells);
    smoke_field u = field_of(solver, SMOKE_FIELD_VELOCITY_X);
    float worst = 0;
    FOR_EACH_SAMPLE(u, x, y, z) {
        vec3 point = position_at(&u, x, y, z);
        float exact = sinf(point.x) * cosf(point.y) * expf(-2 * viscosity);
        worst = fmaxf(worst, fabsf(sample_at(&u, x, y, z) - exact));
    }
    smoke_solver_free(solver);
    return worst;
}

static void taylor_green_converges(void **state) {
    (void)state;
    float coarse = taylor_green_error(16), middle = taylor_green_error(32),
          fine = taylor_green_error(64);
    print_message("Taylor-Green: off by %.4f, %.4f and %.4f\n", coarse, middle, fine);
    require(coarse < 0.0135f && middle < 0.00645f && fine < 0.00315f);
}

/* ---- A vortex ring ---- */

#define RING_RADIUS 0.14f
#define RING_CORE 0.04f
#define RING_CIRCULATION 0.2f
#define RING_HEIGHT 0.4f

/* The Biot-Savart potential of a circular filament, smeared into a Gaussian core. */
static vec3 ring_potential(vec3 point) {
    enum { PIECES = 16 }; /* of half the circle, as the other half mirrors it */
    float x = point.x - 0.5f, z = point.z - 0.5f, height = point.y - RING_HEIGHT;
    float radius = sqrtf(x * x + z * z), sum = 0;
    for (int piece = 0; piece < PIECES; piece++) {
        float cosine = cosf(PI_F * ((float)piece + 0.5f) / PIECES);
        float distance = sqrtf(height * height + radius * radius +
                               RING_RADIUS * (RING_RADIUS - 2 * radius * cosine));
        sum += cosine * (distance > 3 * RING_CORE ? 1 : erff(distance / RING_CORE)) / distance;
    }
    return vec3_scale(vec3_normalize((vec3){z, 0, -x}),
                      RING_CIRCULATION * RING_RADIUS * sum / (2 * PIECES));
}

/* The height of the ring: the mean over its middle plane, weighted by vorticity squared. */
static double ring_height(const smoke_solver *solver) {
    smoke_field u = field_of(solver, SMOKE_FIELD_VELOCITY_X),
                v = field_of(solver, SMOKE_FIELD_VELOCITY_Y);
    int z = u.size[2] / 2;
    double sum = 0, moment = 0;
    for (int y = 1; y < u.size[1]; y++) {
        for (int x = 1; x < v.size[0]; x++) {
            double curl = sample_at(&v, x, y, z) - sample_at(&v, x - 1, y, z) -
                          sample_at(&u, x, y, z) + sample_at(&u, x, y - 1, z);
            sum += curl * curl;
            moment += curl * curl * y * u.spacing;
        }
    }
    return moment / sum;
}

static void ring_travels_at_saffmans_speed(void **state) {
    (void)state;
    const double seconds = 0.5;
    smoke_solver_options options = inert_box(47, 47, 47);
    smoke_solver *solver = make_solver(&options);
    paint_curl(solver, ring_potential);
    take_steps(solver, 1, 1e-6); /* fits the flow to the walls */
    double start = ring_height(solver);
    take_steps(solver, 24, seconds / 24);
    double speed = (ring_height(solver) - start) / seconds;
    double expected =
        RING_CIRCULATION / (4 * PI * RING_RADIUS) * (log(8.0 * RING_RADIUS / RING_CORE) - 0.558);
    print_message("ring: %.4f m/s against %.4f\n", speed, expected);
    assert_near(speed / expected, 0.88, 0.005);
    smoke_solver_free(solver);
}

/* ---- A stratified box ---- */

static float layered(vec3 point) {
    return point.y;
}

static void stratified_air_stays_still(void **state) {
    (void)state;
    for (smoke_projection projection = SMOKE_PROJECTION_EXACT;
         projection <= SMOKE_PROJECTION_COARSE; projection++) {
        smoke_solver_options options = inert_box(14, 28, 14);
        options.projection = projection;
        options.heat_buoyancy = 2;
        options.vorticity = 0.1f;
        smoke_solver *solver = make_solver(&options);
        paint(solver, SMOKE_FIELD_TEMPERATURE, layered);
        take_steps(solver, 100, FRAME);
        float speed = stats_of(solver).max_speed;
        print_message("stratified: %.1e m/s\n", speed);
        require(speed < 3e-5f);
        smoke_solver_free(solver);
    }
}

/* ---- Zalesak's disc ---- */

static float slotted_disc(vec3 point) {
    bool in_slot = fabsf(point.x - 50.5f) < 2.5f && point.y < 85;
    return hypotf(point.x - 50.5f, point.y - 75) < 15 && !in_slot;
}

static vec3 one_turn_a_second(vec3 point) {
    return (vec3){0, 0,
                  -PI_F * ((point.x - 50) * (point.x - 50) + (point.y - 50) * (point.y - 50))};
}

typedef struct disc_result {
    float misplaced; /* the L1 error, as a share of the disc */
    float slot, prong;
} disc_result;

static disc_result turn_disc(smoke_advection advection) {
    enum { STEPS = 50 }; /* the disc's rim moves 5 cells in each */
    smoke_solver_options options = inert_box(100, 100, 1);
    options.cell_size = 1;
    options.advection = advection;
    for (int side = SMOKE_SIDE_LEFT; side <= SMOKE_SIDE_TOP; side++)
        options.boundary[side] = SMOKE_BOUNDARY_OPEN;
    smoke_solver *solver = make_solver(&options);
    paint(solver, SMOKE_FIELD_DENSITY, slotted_disc);
    double area = stats_of(solver).mass, error = 0;
    for (int step = 0; step < STEPS; step++) {
        paint_curl(solver, one_turn_a_second);
        take_steps(solver, 1, 1.0 / STEPS);
    }
    smoke_field density = field_of(solver, SMOKE_FIELD_DENSITY);
    FOR_EACH_SAMPLE(density, x, y, z)
        error += fabsf(sample_at(&density, x, y, z) - slotted_disc(position_at(&density, x, y, z)));
    disc_result result = {(float)(error / area), sample_at(&density, 50, 72, 0),
                          fminf(sample_at(&density, 42, 72, 0), sample_at(&density, 58, 72, 0))};
    print_message("disc: %.3f misplaced, slot %.3f, prongs %.3f\n", result.misplaced, result.slot,
                  result.prong);
    smoke_solver_free(solver);
    return result;
}

static void disc_keeps_its_slot(void **state) {
    (void)state;
    disc_result sharp = turn_disc(SMOKE_ADVECTION_SHARP),
                smooth = turn_disc(SMOKE_ADVECTION_SMOOTH);
    require(sharp.slot < 0.015f && sharp.prong > 0.995f && sharp.misplaced < 0.185f);
    require(smooth.slot < 0.405f && smooth.prong > 0.955f && smooth.misplaced < 0.545f);
}

/* ---- A preview against the final ---- */

static smoke_solver_stats puff_after_a_second(int width, int rate) {
    smoke_solver_options options = inert_box(width, 2 * width, width);
    options.buoyancy = 2;
    options.vorticity = 0.1f;
    smoke_solver *solver = make_solver(&options);
    smoke_source source = source_in(ball_at((vec3){0.4f, 0.3f, 0.5f}, 0.14f), 4);
    source.start = 0.03;
    source.duration = 0.5;
    source.softness = 0.5f;
    source.acceleration = (vec3){2, 4, 0};
    add_source(solver, source);
    take_steps(solver, rate, 1.0 / rate);
    smoke_solver_stats stats = stats_of(solver);
    smoke_solver_free(solver);
    return stats;
}

static void preview_predicts_the_final(void **state) {
    (void)state;
    smoke_solver_stats preview = puff_after_a_second(24, 24);
    const smoke_solver_stats finals[] = {puff_after_a_second(48, 24), puff_after_a_second(24, 48)};
    assert_near(preview.mass / (4 * 0.5 * 4 / 3 * PI * pow(0.14, 3)), 1, 1e-5);
    for (int index = 0; index < 2; index++) {
        float shift = vec3_distance(finals[index].centre, preview.centre);
        print_message("doubling the %s: mass %+.1e, centre %.4f m of %.3f risen\n",
                      index ? "rate" : "grid", finals[index].mass / preview.mass - 1, shift,
                      preview.centre.y - 0.3);
        assert_near(finals[index].mass / preview.mass, 1, 3e-7);
        require(shift < (index ? 0.047f : 0.019f));
    }
}

static void plume_is_as_high_on_any_grid(void **state) {
    (void)state;
    float heights[2];
    for (int run = 0; run < 2; run++) {
        /* Large eddies let small grids stand for a preview and a final. */
        int width = run ? 32 : 10;
        smoke_solver_options options = inert_box(width, 2 * width, width);
        options.buoyancy = 2;
        options.vorticity = 0.35f;
        options.eddy_size = 0.0625f;
        smoke_solver *solver = make_solver(&options);
        smoke_source source = source_in(ball_at((vec3){0.5f, 0.3f, 0.5f}, 0.2f), 100);
        source.absorption = 100;
        add_source(solver, source);
        take_steps(solver, 60, FRAME);
        heights[run] = stats_of(solver).centre.y;
        smoke_solver_free(solver);
    }
    print_message("the plume's centre: %.3f and %.3f m\n", heights[0], heights[1]);
    assert_near(heights[1] / heights[0], 1, 0.12);
}

static void air_between_open_sides_goes_with_the_wind(void **state) {
    (void)state;
    smoke_solver_options options;
    smoke_solver_options_init(&options, sizeof options);
    options.grid[0] = options.grid[1] = options.grid[2] = 8;
    options.boundary[SMOKE_SIDE_LEFT] = options.boundary[SMOKE_SIDE_RIGHT] = SMOKE_BOUNDARY_OPEN;
    options.wind = (airbend_vec3){0.5f, 0, 0};
    airbend_error error;
    smoke_solver *solver;
    assert_ok(smoke_solver_create(&options, &solver, &error));
    for (int change = 0; change < 2; change++) {
        for (int step = 0; step < 10; step++)
            assert_ok(smoke_solver_step(solver, 1.0 / 24, &error));
        airbend_vec3 found = smoke_solver_sample_velocity(solver, (airbend_vec3){0.1f, 0.1f, 0.1f});
        assert_near(found.x, options.wind.x, 1e-3);
        assert_near(found.y, 0, 1e-3);
        options.wind.x = -1;
        assert_ok(smoke_solver_set_options(solver, &options, &error));
    }
    smoke_solver_free(solver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(air_between_open_sides_goes_with_the_wind),
        cmocka_unit_test(cavity_matches_ghia),
        cmocka_unit_test(taylor_green_converges),
        cmocka_unit_test(ring_travels_at_saffmans_speed),
        cmocka_unit_test(stratified_air_stays_still),
        cmocka_unit_test(disc_keeps_its_slot),
        cmocka_unit_test(preview_predicts_the_final),
        cmocka_unit_test(plume_is_as_high_on_any_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
