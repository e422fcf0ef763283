/* A checkpoint with every kind of content, as each version of the format has it. The answers are
 * release 1.0's. */
#include "tests/support/testing.h"

#include <smoke/smoke.h>

static airbend_error error;

static void assert_air(const smoke_solver *solver, double mass, double energy, double tolerance) {
    smoke_solver_stats stats;
    smoke_solver_get_stats(solver, &stats, sizeof stats);
    assert_near(stats.mass / mass, 1, tolerance);
    assert_near(stats.kinetic_energy / energy, 1, tolerance);
}

static void each_version_of_a_checkpoint_continues_alike(void **state) {
    (void)state;
    static const char *const paths[] = {"tests/stored/v1/busy.checkpoint",
                                        "tests/stored/v2/busy.checkpoint"};
    void *saved[2];
    size_t sizes[2];
    for (int version = 0; version < 2; version++) {
        smoke_simulation *simulation;
        uint64_t tag;
        assert_ok(smoke_simulation_load(paths[version], NULL, &simulation, &tag, &error));
        require(tag == 47 && smoke_simulation_detail(simulation));
        require(smoke_scene_hash(smoke_simulation_scene(simulation)) == 0x5F62D1E1948A179A);
        assert_air(smoke_simulation_solver(simulation), 0.0633645718, 0.028753071, 1e-6);
        smoke_solver_options air; /* its scene leaves the projection to auto, which was exact */
        smoke_solver_get_options(smoke_simulation_solver(simulation), &air, sizeof air);
        require(air.projection == SMOKE_PROJECTION_EXACT);
        for (int step = 0; step < 5; step++)
            assert_ok(smoke_simulation_step(simulation, 0.05, &error));
        /* Its obstacles cover most of its sources, whose smoke release 1.0 lost. */
        assert_air(smoke_simulation_solver(simulation), 0.1584, 0.053528522, 0.02);
        assert_ok(
            smoke_simulation_save_memory(simulation, 0, &saved[version], &sizes[version], &error));
        smoke_simulation_free(simulation);
    }
    require(sizes[0] == sizes[1] && memcmp(saved[0], saved[1], sizes[0]) == 0);
    free(saved[0]);
    free(saved[1]);
}

static void a_solver_state_of_version_2_opens(void **state) {
    (void)state;
    smoke_solver *solver;
    assert_ok(smoke_solver_load("tests/stored/v2/busy.solver", NULL, &solver, &error));
    assert_air(solver, 0.0633645718, 0.028753071, 1e-6);
    assert_ok(smoke_solver_step(solver, 0.05, &error));
    smoke_solver_free(solver);
}

/* A puff and a moving plate in the corner of 64 x 64 x 64 cells. */
static void a_solver_state_with_tiles_opens(void **state) {
    (void)state;
    smoke_solver *solver;
    smoke_solver_stats stats;
    assert_ok(smoke_solver_load("tests/stored/v2/tiled.solver", NULL, &solver, &error));
    assert_air(solver, 0.000139626343, 2.73856641e-05, 1e-6);
    assert_ok(smoke_solver_step(solver, 0.05, &error));
    smoke_solver_get_stats(solver, &stats, sizeof stats);
    require(stats.fine_share < 0.05f && stats.max_divergence < 1e-3f);
    assert_near(stats.mass / stats.emitted, 1, 1e-5);
    smoke_solver_free(solver);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_version_of_a_checkpoint_continues_alike),
        cmocka_unit_test(a_solver_state_of_version_2_opens),
        cmocka_unit_test(a_solver_state_with_tiles_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
