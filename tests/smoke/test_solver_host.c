/* The solver as a host program meets it: sources, threads, cancelling, saving and refusals. */
#include "tests/smoke/solver_support.h"

#include <pthread.h>
#include <zlib.h>

static float ring_distance(void *user, vec3 point) {
    (void)user;
    return hypotf(hypotf(point.x, point.z) - 0.2f, point.y) - 0.06f;
}

/* Ids are handed out in order. */
enum { RING_FORM = 1, RING, FIST };

/* A little of everything. Returns the first failure. */
static airbend_status build_world(smoke_solver_options options, smoke_solver **out,
                                  airbend_error *error) {
    options.boundary[SMOKE_SIDE_TOP] = SMOKE_BOUNDARY_OPEN;
    options.boundary[SMOKE_SIDE_BOTTOM] = SMOKE_BOUNDARY_NO_SLIP;
    options.boundary[SMOKE_SIDE_FRONT] = options.boundary[SMOKE_SIDE_BACK] =
        SMOKE_BOUNDARY_PERIODIC;
    options.buoyancy = options.heat_buoyancy = options.cooling = options.dissipation = 1;
    options.vorticity = 0.2f;
    options.viscosity = 1e-3f;
    smoke_shape ring = {
        .kind = SMOKE_SHAPE_FORM, .position = {0.5f, 0.6f, 0.4f}, .rotation = {1, 2, 3, 9}};
    smoke_shape fist = ball_at((vec3){0.2f, 0.3f, 0.1f}, 0.12f);
    smoke_source jet = source_in(ball_at((vec3){0.5f, 0.2f, 0.4f}, 0.15f), 8);
    jet.heat = 3;
    jet.velocity = (vec3){0.5f, 4, 1};
    jet.drag = 30;
    airbend_status status = smoke_solver_create(&options, out, error);
    if (status == AIRBEND_OK)
        status =
            smoke_solver_add_distance_field(*out, ring_distance, NULL, (vec3){-0.3f, -0.1f, -0.3f},
                                            (vec3){0.3f, 0.1f, 0.3f}, &ring.form, error);
    if (status == AIRBEND_OK)
        status = smoke_solver_add_obstacle(*out, &ring, NULL, error);
    if (status == AIRBEND_OK)
        status = smoke_solver_add_obstacle(*out, &fist, NULL, error);
    return status == AIRBEND_OK ? smoke_solver_add_source(*out, &jet, NULL, error) : status;
}

static smoke_solver *make_world(smoke_solver_options options) {
    airbend_error error;
    smoke_solver *solver;
    assert_ok(build_world(options, &solver, &error));
    return solver;
}

static void swing_fist(smoke_solver *solver) {
    float angle = 12 * (float)smoke_solver_time(solver);
    move_obstacle(
        solver, FIST,
        ball_at((vec3){0.5f - 0.3f * cosf(angle), 0.3f, 0.1f + 0.3f * sinf(angle)}, 0.12f));
}

static void play(smoke_solver *solver, int steps) {
    for (int step = 0; step < steps; step++) {
        swing_fist(solver);
        take_steps(solver, 1, FRAME);
    }
}

enum { VARIANTS = 3 };

static smoke_solver_options variant(int number, int width) {
    smoke_solver_options options = inert_box(width, width + 2, width - 3);
    options.projection = number == 1 ? SMOKE_PROJECTION_COARSE : SMOKE_PROJECTION_AUTO;
    options.advection = number == 2 ? SMOKE_ADVECTION_SMOOTH : SMOKE_ADVECTION_SHARP;
    return options;
}

/* ---- Sources ---- */

static void emission_ignores_the_grid_and_the_step(void **state) {
    (void)state;
    const vec3 middle = {0.5f, 0.5f, 0.5f};
    const smoke_shape shapes[] = {ball_at(middle, 0.2f),
                                  ball_at((vec3){0.31f, 0.5f, 0.62f}, 0.004f),
                                  box_at(middle, (vec3){0.2f, 0.002f, 0.1f}),
                                  {.kind = SMOKE_SHAPE_CAPSULE,
                                   .position = middle,
                                   .end = {0.5f, 0.8f, 0.5f},
                                   .radius = 0.1f},
                                  ball_at((vec3){0.5f, 0, 0.5f}, 0.2f)};
    const double volumes[] = {4 * PI / 3 * 0.008, 4 * PI / 3 * 6.4e-8, 3.2e-4,
                              PI * 0.003 + 4 * PI / 3 * 0.001, 2 * PI / 3 * 0.008};
    for (int run = 0; run < 10; run++) {
        int width = run % 2 ? 11 : 24, rate = run % 2 ? 7 : 3;
        smoke_solver_options options = inert_box(width, width, width);
        smoke_solver *solver = make_solver(&options);
        smoke_source source = source_in(shapes[run / 2], 3);
        source.start = 0.21;
        source.duration = 0.37;
        source.softness = (float)(run % 2);
        smoke_id id = add_source(solver, source);
        take_steps(solver, rate, 1.0 / rate);
        assert_near(stats_of(solver).mass / (3 * 0.37 * volumes[run / 2]), 1, 1e-4);
        require(!smoke_solver_remove(solver, id));
        smoke_solver_free(solver);
    }
}

static void moved_source_leaves_no_gaps(void **state) {
    (void)state;
    smoke_solver_options options = inert_box(40, 10, 10);
    smoke_solver *solver = make_solver(&options);
    smoke_source source = source_in(ball_at((vec3){0.1f, 0.125f, 0.125f}, 0.05f), 1);
    smoke_id id = add_source(solver, source);
    source.shape.position.x = 0.9f;
    airbend_error error;
    assert_ok(smoke_solver_set_source(solver, id, &source, &error));
    take_steps(solver, 1, 1);
    for (int place = 2; place <= 8; place++)
        assert_near(smoke_solver_sample(solver, SMOKE_FIELD_DENSITY,
                                        (vec3){(float)place / 10, 0.125f, 0.125f}),
                    0.115, 0.02);
    assert_near(stats_of(solver).centre.x, 0.5, 1e-3);
    smoke_solver_free(solver);
}

static void forces_heat_and_fading_follow_their_laws(void **state) {
    (void)state;
    smoke_solver_options options = inert_box(8, 8, 8);
    set_boundaries(&options, SMOKE_BOUNDARY_PERIODIC);
    smoke_solver *solver = make_solver(&options);
    smoke_source source = source_in(ball_at((vec3){0.5f, 0.5f, 0.5f}, 0.25f), 1);
    source.heat = 2;
    source.acceleration.z = 3;
    source.duration = 1;
    add_source(solver, source);
    take_steps(solver, 4, 0.25);
    const double volume = 4 * PI / 3 / 64;
    assert_near(stats_of(solver).momentum.z, 3 * volume, 1e-6);

    options.heat_buoyancy = 5;
    options.cooling = options.dissipation = 0.5f;
    airbend_error error;
    assert_ok(smoke_solver_set_options(solver, &options, &error));
    take_steps(solver, 1, 0.2);
    assert_near(stats_of(solver).mass, volume * exp(-0.1), 1e-6);
    assert_near(stats_of(solver).momentum.y, 5 * 0.2 * 2 * volume * exp(-0.1), 1e-6);
    smoke_solver_clear(solver);
    take_steps(solver, 1, 0.2);
    require(stats_of(solver).mass == 0 && stats_of(solver).max_speed == 0);
    assert_near(smoke_solver_time(solver), 1.4, 1e-12);
    smoke_solver_free(solver);
}

/* ---- Threads and memory ---- */

static void run_backwards(void *user, airbend_task_fn *task, void *context, size_t count) {
    (void)user;
    while (count-- > 0)
        task(context, count);
}

static void threads_do_not_change_the_bytes(void **state) {
    (void)state;
    const airbend_threads others[] = {{.count = 3}, {.count = 5, .parallel_for = run_backwards}};
    for (int run = 0; run < 2 * VARIANTS; run++) {
        smoke_solver_options options = variant(run / 2, run / 2 == 2 ? 10 : 22);
        smoke_solver *alone = make_world(options);
        options.threads = others[run % 2];
        smoke_solver *shared = make_world(options);
        play(alone, 4);
        play(shared, 4);
        require(same_bytes(alone, shared));
        require(smoke_solver_remove(alone, RING) && smoke_solver_remove(shared, RING));
        require(smoke_solver_remove(alone, FIST) && smoke_solver_remove(shared, FIST));
        take_steps(alone, 2, FRAME);
        take_steps(shared, 2, FRAME);
        require(same_bytes(alone, shared));
        smoke_solver_free(alone);
        smoke_solver_free(shared);
    }
}

static void cpu_paths_agree(void **state) {
    (void)state;
    cpu_path path = cpu_best_path();
    for (int number = 0; number < VARIANTS; number++) {
        require(use_cpu_path(CPU_GENERIC));
        smoke_solver *portable = make_world(variant(number, 18));
        play(portable, 2);
        require(use_cpu_path(path));
        smoke_solver *solver = make_world(variant(number, 18));
        play(solver, 2);
        require(largest_difference(solver, portable) < 5e-3f);
        smoke_solver_free(solver);
        smoke_solver_free(portable);
    }
}

static void *step_a_while(void *solver) {
    for (int step = 0; step < 8; step++)
        (void)smoke_solver_step(solver, FRAME, NULL);
    return NULL;
}

static void solvers_run_side_by_side(void **state) {
    (void)state;
    smoke_solver *first = make_world(variant(0, 14)), *second = make_world(variant(0, 14));
    pthread_t thread;
    require(pthread_create(&thread, NULL, step_a_while, first) == 0);
    step_a_while(second);
    require(pthread_join(thread, NULL) == 0);
    require(stats_of(first).steps == 8 && same_bytes(first, second));
    smoke_solver_free(first);
    smoke_solver_free(second);
}

static void steps_do_not_allocate(void **state) {
    (void)state;
    for (int number = 0; number < VARIANTS; number++) {
        smoke_solver *solver = make_world(variant(number, 10));
        size_t before = allocation_count();
        for (int step = 0; step < 5; step++) {
            add_source(solver, source_in(ball_at((vec3){0.3f, 0.3f, 0.3f}, 0.1f), 1));
            play(solver, 1);
        }
        require(allocation_count() == before);
        smoke_solver_free(solver);
    }
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    smoke_solver_options options = variant(2, 5);
    options.projection = SMOKE_PROJECTION_COARSE;
    const char *path = scratch_path("small.state");
    airbend_error error;
    for (int loading = 0; loading < 2; loading++) {
        airbend_status status = AIRBEND_ENOMEM;
        for (long countdown = 0; status != AIRBEND_OK; countdown++) {
            smoke_solver *solver;
            fail_allocation(countdown);
            status = loading ? smoke_solver_load(path, &options.threads, &solver, &error)
                             : build_world(options, &solver, &error);
            fail_allocation(-1);
            require(status == AIRBEND_ENOMEM || (status == AIRBEND_OK && countdown > 20));
            if (solver)
                take_steps(solver, 1, FRAME);
            if (status == AIRBEND_OK)
                assert_ok(smoke_solver_save(solver, path, &error));
            smoke_solver_free(solver);
        }
    }
}

/* ---- Cancelling and saving ---- */

static int always_cancel(void *calls, uint64_t done, uint64_t total) {
    ++*(int *)calls;
    require(done > 0 && done <= total);
    return 1;
}

static void canceled_step_can_be_finished(void **state) {
    (void)state;
    for (int number = 0; number < VARIANTS; number++) {
        smoke_solver_options options = variant(number, 10);
        smoke_solver *steady = make_world(options);
        int calls = 0;
        options.progress = always_cancel;
        options.user = &calls;
        smoke_solver *halting = make_world(options);
        airbend_error error;
        for (int step = 0; step < 3; step++) {
            play(steady, 1);
            swing_fist(halting);
            assert_fails(smoke_solver_step(halting, FRAME, &error), AIRBEND_ECANCELED, "canceled");
            assert_fails(smoke_solver_save(halting, scratch_path("half.state"), &error),
                         AIRBEND_EINVAL, "canceled step");
            while (smoke_solver_step(halting, 1, &error) == AIRBEND_ECANCELED)
                require(stats_of(halting).steps == (uint64_t)step);
        }
        require(calls >= 9 && same_bytes(steady, halting));
        smoke_solver_free(steady);
        smoke_solver_free(halting);
    }
}

static void loaded_solver_continues_exactly(void **state) {
    (void)state;
    const char *path = scratch_path("world.state");
    for (int number = 0; number < VARIANTS; number++) {
        smoke_solver *original = make_world(variant(number, 12)), *copy;
        play(original, 3);
        swing_fist(original);
        airbend_error error;
        assert_ok(smoke_solver_save(original, path, &error));
        assert_ok(smoke_solver_load(path, &(airbend_threads){.count = 2}, &copy, &error));
        require(same_bytes(original, copy));
        take_steps(original, 2, FRAME);
        take_steps(copy, 2, FRAME);
        play(original, 2);
        play(copy, 2);
        require(same_bytes(original, copy));
        smoke_solver_free(original);
        smoke_solver_free(copy);
    }
}

/* So that only the solver's own checks stand in the way. */
static void make_checksum_good(unsigned char *bytes, size_t size) {
    uLong checksum = crc32(0, bytes, (uInt)size - 4);
    for (size_t byte = 0; byte < 4; byte++)
        bytes[size - 4 + byte] = (unsigned char)(checksum >> 8 * byte);
}

static void stored_ids_must_be_in_order(void **state) {
    (void)state;
    enum { CHUNK_HEADER = 12 };
    const smoke_solver_options options = inert_box(4, 4, 4);
    smoke_solver *solver = make_solver(&options);
    for (int count = 0; count < 2; count++)
        add_obstacle(solver, ball_at((vec3){0.5f, 0.5f, 0.5f}, 0.1f));
    airbend_error error;
    void *data;
    size_t size, at = 0;
    assert_ok(smoke_solver_save_memory(solver, &data, &size, &error));
    smoke_solver_free(solver);
    unsigned char *bytes = data;
    while (memcmp(bytes + at, "OBST", 4) != 0)
        at++;
    require(bytes[at + CHUNK_HEADER] == 1);
    bytes[at + CHUNK_HEADER] = 2;
    make_checksum_good(bytes, size);
    assert_fails(smoke_solver_load_memory(bytes, size, NULL, &solver, &error), AIRBEND_EPARSE,
                 "damaged");
    free(bytes);
}

static void damaged_state_is_refused_or_harmless(void **state) {
    (void)state;
    const char *path = scratch_path("tiny.state");
    smoke_solver *solver = make_world(variant(0, 4));
    play(solver, 1);
    airbend_error error;
    assert_ok(smoke_solver_save(solver, path, &error));
    smoke_solver_free(solver);
    size_t size, refused = 0;
    unsigned char *bytes = (unsigned char *)read_file(path, &size);
    for (size_t at = 15; at < size - 4; at += 4) {
        bytes[at] ^= 0x43;
        make_checksum_good(bytes, size);
        airbend_status status = smoke_solver_load(scratch_bytes("bad.state", bytes, size),
                                                  &(airbend_threads){.count = 1}, &solver, &error);
        if (status == AIRBEND_OK)
            take_steps(solver, 2, FRAME);
        else if (status == AIRBEND_EUNSUPPORTED) /* a tag or a channel's name was changed */
            assert_fails(status, AIRBEND_EUNSUPPORTED, "bad.state");
        else
            assert_fails(status, AIRBEND_EPARSE, "bad.state");
        refused += status != AIRBEND_OK;
        smoke_solver_free(solver);
        bytes[at] ^= 0x43;
    }
    require(refused > 20);
    free(bytes);
}

/* ---- Refusals ---- */

#define assert_refused(change, status, words)                                        \
    do {                                                                             \
        smoke_solver_options options = inert_box(4, 4, 4);                           \
        smoke_solver *solver;                                                        \
        (change);                                                                    \
        assert_fails(smoke_solver_create(&options, &solver, &error), status, words); \
    } while (0)

static void absurd_settings_are_refused(void **state) {
    (void)state;
    airbend_error error;
    size_t allocations = allocation_count();
    assert_refused(options.buoyancy = NAN, AIRBEND_EINVAL, "buoyancy is not a number");
    assert_refused(options.viscosity = -1, AIRBEND_EINVAL, "viscosity must be from 0");
    assert_refused(options.vorticity = 1e9f, AIRBEND_EINVAL, "vorticity");
    assert_refused(options.wind.y = INFINITY, AIRBEND_EINVAL, "wind");
    assert_refused(options.cell_size = 0, AIRBEND_EINVAL, "cell size");
    assert_refused(options.grid[1] = 0, AIRBEND_EINVAL, "4x0x4");
    assert_refused(options.grid[2] = INT32_MAX, AIRBEND_ELIMIT, "1 to 2048 cells");
    assert_refused(options.grid[0] = options.grid[1] = options.grid[2] = 2048, AIRBEND_ELIMIT,
                   "2048x2048x2048");
    assert_refused(options.boundary[SMOKE_SIDE_TOP] = SMOKE_BOUNDARY_PERIODIC, AIRBEND_EINVAL,
                   "bottom side must be too");
    assert_refused(options.block_size = 1, AIRBEND_EINVAL, "block size");
    assert_refused(options.projection = 9, AIRBEND_EINVAL, "projection");
    require(allocation_count() == allocations);
}

static void absurd_calls_are_refused(void **state) {
    (void)state;
    smoke_solver_options options = inert_box(1, 1, 1);
    smoke_solver *solver = make_solver(&options);
    airbend_error error;
    smoke_field field;
    smoke_source source = source_in(ball_at((vec3){0, NAN, 0}, 1), 1);
    const vec3 vertices[] = {{0, 0, 0}, {1e5f, 0, 0}, {0, 1e5f, 0}};
    assert_fails(smoke_solver_step(solver, 0, &error), AIRBEND_EINVAL, "step");
    assert_fails(smoke_solver_step(solver, NAN, &error), AIRBEND_EINVAL, "not a number");
    assert_fails(smoke_solver_add_source(solver, &source, NULL, &error), AIRBEND_EINVAL,
                 "position");
    assert_fails(smoke_solver_set_source(solver, 5, &source, &error), AIRBEND_EINVAL,
                 "no source 5");
    assert_fails(
        smoke_solver_add_obstacle(solver, &(smoke_shape){.kind = SMOKE_SHAPE_FORM}, NULL, &error),
        AIRBEND_EINVAL, "no form");
    assert_fails(smoke_solver_add_mesh(solver, vertices, 3, (uint32_t[]){0, 1, 3}, 1, NULL, &error),
                 AIRBEND_EINVAL, "vertex 3");
    assert_fails(smoke_solver_add_mesh(solver, vertices, 3, (uint32_t[]){0, 1, 2}, 1, NULL, &error),
                 AIRBEND_ELIMIT, "in metres");
    assert_fails(smoke_solver_get_field(solver, 99, &field, sizeof field, &error),
                 AIRBEND_EUNSUPPORTED, "99");
    assert_fails(smoke_solver_set_field(solver, SMOKE_FIELD_DENSITY, (float[]){-1}, 1, &error),
                 AIRBEND_EINVAL, "from 0");
    assert_fails(smoke_solver_set_field(solver, SMOKE_FIELD_VELOCITY_X, (float[]){0}, 1, &error),
                 AIRBEND_EINVAL, "has 2 values");
    options.cell_size = 2;
    assert_fails(smoke_solver_set_options(solver, &options, &error), AIRBEND_EINVAL,
                 "cannot change");
    assert_near(smoke_solver_sample(solver, SMOKE_FIELD_DENSITY, (vec3){NAN, INFINITY, -1e30f}), 0,
                0);
    smoke_solver_free(solver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(emission_ignores_the_grid_and_the_step),
        cmocka_unit_test(moved_source_leaves_no_gaps),
        cmocka_unit_test(forces_heat_and_fading_follow_their_laws),
        cmocka_unit_test(threads_do_not_change_the_bytes),
        on_each_cpu_path(cpu_paths_agree),
        cmocka_unit_test(solvers_run_side_by_side),
        cmocka_unit_test(steps_do_not_allocate),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(canceled_step_can_be_finished),
        cmocka_unit_test(loaded_solver_continues_exactly),
        cmocka_unit_test(stored_ids_must_be_in_order),
        cmocka_unit_test(damaged_state_is_refused_or_harmless),
        cmocka_unit_test(absurd_settings_are_refused),
        cmocka_unit_test(absurd_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
