/* What moves far within one frame is right with no option. */
#include "common/memory.h"
#include "tests/smoke/scenes.h"
#include "tests/smoke/solver_support.h"

#include <stdio.h>

#define INERT "[smoke]\nbuoyancy = 0\nvorticity = 0\ndissipation = 0\n"
#define PIPE INERT "[domain]\nsize = 1, 0.25, 0.25\ngrid = 32x8x8\n"
#define CUBE INERT "[domain]\nsize = 1, 1, 1\ngrid = 16x16x16\n"
#define BALL_VOLUME(radius) (4 * PI / 3 * (radius) * (radius) * (radius))

/* Of all the smoke, in the cells whose centres are in a box. */
static double share_in(const smoke_solver *solver, vec3 low, vec3 high) {
    smoke_field density = field_of(solver, SMOKE_FIELD_DENSITY);
    double within = 0, all = 0;
    FOR_EACH_SAMPLE(density, x, y, z) {
        vec3 at = position_at(&density, x, y, z);
        all += sample_at(&density, x, y, z);
        if (at.x > low.x && at.x < high.x && at.y > low.y && at.y < high.y && at.z > low.z &&
            at.z < high.z)
            within += sample_at(&density, x, y, z);
    }
    require(all > 0);
    return within / all;
}

static double share_within(smoke_simulation *simulation, vec3 low, vec3 high) {
    return share_in(smoke_simulation_solver(simulation), low, high);
}

static double share_along(smoke_simulation *simulation, float from, float to) {
    return share_within(simulation, (vec3){from, -9, -9}, (vec3){to, 9, 9});
}

static uint64_t steps_of(smoke_simulation *simulation) {
    return stats_of(smoke_simulation_solver(simulation)).steps;
}

static void a_fast_source_leaves_an_even_trail(void **state) {
    (void)state;
    static const char *const ways[] = {"time,x\n0,0.1\n0.04,0.9\n",
                                       "time,x\n0,0.1\n0.02,0.9\n0.04,0.1\n",
                                       "time,x\n0,-7.1\n0.04,8.1\n"};
    for (size_t i = 0; i < 2 * COUNT_OF(ways); i++) {
        scratch_text("k.csv", ways[i / 2]);
        smoke_simulation *simulation = simulation_from(
            i % 2 ? PIPE "[source]\nradius = 0.005\nposition.y = 0.11\nkeyframes = k.csv\n"
                  : PIPE "[source]\nradius = 0.05\nposition.y = 0.125\nkeyframes = k.csv\n",
            NULL);
        run_until(simulation, 0.04, 25);
        double mean = share_along(simulation, 6 / 32.0f, 26 / 32.0f) / 20;
        for (int cell = 6; cell < 26; cell++)
            assert_near(share_along(simulation, (float)cell / 32, (float)(cell + 1) / 32) / mean, 1,
                        0.1);
        smoke_simulation_free(simulation);
    }
}

static void the_amount_is_the_same_at_any_rate(void **state) {
    (void)state;
    static const struct {
        const char *keys;
        double mass;
    } cases[] = {
        {"time,strength\n0.065,0\n0.075,1\n0.085,0\n", 0.01 * BALL_VOLUME(0.1)},
        {"time,strength\n0.06,0\n0.06,1\n0.07,1\n0.07,0\n", 0.01 * BALL_VOLUME(0.1)},
        {"time,x,strength\n0.06,.2,0\n0.07,.5,1\n0.08,.8,0\n", 0.01 * BALL_VOLUME(0.1)},
        {"time,radius\n0.06,0\n0.07,0.3\n0.08,0\n", 0.02 / 4 * BALL_VOLUME(0.3)},
        {"time,radius,strength\n0.1,0,0\n0.3,0.2,1\n0.3,0,0\n", 0.2 / 5 * BALL_VOLUME(0.2)},
    };
    static const double rates[] = {2, 20, 24, 60};
    for (size_t i = 0; i < COUNT_OF(cases) * COUNT_OF(rates); i++) {
        scratch_text("k.csv", cases[i / COUNT_OF(rates)].keys);
        smoke_simulation *simulation = simulation_from(
            CUBE "[source]\nposition = .5, .5, .5\nrate = 1\nkeyframes = k.csv\n", NULL);
        assert_near(run_until(simulation, 0.5, rates[i % COUNT_OF(rates)]).mass /
                        cases[i / COUNT_OF(rates)].mass,
                    1, 2e-3);
        smoke_simulation_free(simulation);
    }
}

static void whole_turns_within_a_frame_are_seen(void **state) {
    (void)state;
    scratch_text("k.csv", "time,rz\n0,0\n0.04,720\n");
    for (int run = 0; run < 2; run++) {
        smoke_simulation *simulation = simulation_from(
            run ? CUBE
                "[source]\nposition = .5,.5,.5\nend = .9,.5,.5\nradius = .04\nkeyframes = k.csv\n"
                : CUBE "[source]\nposition = .5,.5,.5\nsize = .8,.05,.1\nkeyframes = k.csv\n",
            NULL);
        run_until(simulation, 0.04, 25);
        assert_near(share_within(simulation, (vec3){0, 0, 0}, (vec3){.5f, .5f, 1}), 0.25, 0.01);
        assert_near(share_within(simulation, (vec3){0, .75f, 0}, (vec3){1, 1, 1}),
                    share_along(simulation, .75f, 1), 0.01);
        smoke_simulation_free(simulation);
    }
}

static void a_piston_keeps_the_smoke_on_its_side(void **state) {
    (void)state;
    static const struct {
        const char *keys, *shape;
        float puff, end;
    } cases[] = {
        {"time,x\n.125,.2\n.325,.8\n", "size = .02, 1, 1", 0.3f, 0.575f},
        {"time,x\n.125,.2\n.25,.25\n", "size = .02, 1, 1", 0.3f, 0.25f},
        {"time,x\n.13,.2\n.15,.7\n", "size = 0, 1, 1", 0.3f, 0.7f},
        {"time,x\n.125,.15\n.2,.6\n", "size = .12, 1, 1", 0.3f, 0.6f},
        {"time,x\n.11,.2\n.17,.7\n.22,.3\n", "size = .02, 1, 1", 0.3f, 0.3f},
        {"time,x\n.11,.4\n.17,.85\n.22,.6\n", "size = .02, 1, 1", 0.3f, 0.6f},
        {"time,x\n.125,.2\n.2,.65\n", "mesh = sheet.obj", 0.3f, 0.65f},
        {"time,x\n.125,.15\n.2,.6\n", "size = .01, 1, 1\nrotation = 0, 20, 25", 0.4f, 0.6f},
    };
    scratch_text("sheet.obj", "v 0 -1 -1\nv 0 1 -1\nv 0 1 1\nv 0 -1 1\nf 1 2 3 4\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char ini[500];
        scratch_text("k.csv", cases[i].keys);
        snprintf(ini, sizeof ini,
                 PIPE
                 "left = open\nright = open\n[source]\nposition = %g, .125, .125\nradius = .06\n"
                 "duration = .1\n[obstacle]\nkeyframes = k.csv\n%s\n",
                 cases[i].puff, cases[i].shape);
        smoke_simulation *simulation = simulation_from(ini, NULL);
        smoke_solver_stats stats = run_until(simulation, 0.25, 24);
        bool began_ahead = i != 5;
        double ahead = share_along(simulation, cases[i].end, 9);
        if (fabs(ahead - began_ahead) > (strstr(ini, "rotation") ? 0.01 : 1e-4))
            stop_test(__FILE__, __LINE__, "case %zu: %g is ahead", i, ahead);
        assert_near(stats.mass + stats.outflow, stats.emitted, 1e-5 * stats.emitted);
        smoke_simulation_free(simulation);
    }
}

static void a_carried_box_keeps_its_smoke(void **state) {
    (void)state;
    static const char *const ways[] = {"time,x,y\n.1,.25,.25\n.2,.75,.25\n",
                                       "time,x,y\n.1,.25,.25\n.2,.75,.7\n",
                                       "time,x,y,rz\n.1,.25,.25,0\n.2,.75,.6,90\n"};
    static const float end_heights[] = {.25f, .7f, .6f};
    /* Six sheets, since one closed mesh would be solid. */
    char ini[1200] =
        INERT "[domain]\nsize = 1, 1, .5\ngrid = 28x28x14\n[source]\nposition = .25, .25, .25\n"
              "radius = .09\nduration = .08\n";
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        scratch_text("k.csv", ways[i]);
        for (int wall = 0; wall < 6 && i == 0; wall++) {
            char name[16], obj[200];
            int length = 0;
            for (int corner = 0; corner < 4; corner++) {
                double at[3];
                at[wall / 2] = wall % 2 ? .16 : -.16;
                at[(wall / 2 + 1) % 3] = corner & 1 ? .17 : -.17;
                at[(wall / 2 + 2) % 3] = corner & 2 ? .17 : -.17;
                length += sprintf(obj + length, "v %g %g %g\n", at[0], at[1], at[2]);
            }
            sprintf(obj + length, "f 1 2 4 3\n");
            sprintf(name, "%d.obj", wall);
            scratch_text(name, obj);
            sprintf(ini + strlen(ini),
                    "[obstacle]\nmesh = %s\nposition.z = .25\nkeyframes = k.csv\n", name);
        }
        smoke_simulation *simulation = simulation_from(ini, NULL);
        run_until(simulation, 0.25, 24);
        double kept = share_within(simulation, (vec3){.59f, end_heights[i] - .16f, .09f},
                                   (vec3){.91f, end_heights[i] + .16f, .41f});
        if (kept < 0.99)
            stop_test(__FILE__, __LINE__, "way %zu kept %g", i, kept);
        smoke_simulation_free(simulation);
    }
}

/* A blade parts a round drum in two, so the smoke must go round with it. */
static void a_fan_takes_the_smoke_round(void **state) {
    (void)state;
    scratch_text("k.csv", "time,rz\n.125,0\n.25,540\n");
    char ini[2000] = INERT
        "[domain]\nsize = 1, 1, .125\ngrid = 24x24x3\n[source]\nposition = .5, .7, .06\n"
        "radius = .1\nduration = .1\n[obstacle blade]\nsize = 1.6, .02, 1\nkeyframes = k.csv\n";
    for (int wall = 0; wall < 12; wall++)
        sprintf(ini + strlen(ini),
                "[obstacle]\nsize = .4, 1, 1\nposition = %.4f, %.4f, 0\nrotation = 0, 0, %d\n",
                .5 + .65 * cos(wall * PI / 6), .5 + .65 * sin(wall * PI / 6), 30 * wall);
    smoke_simulation *simulation = simulation_from(ini, NULL);
    run_until(simulation, 0.25, 24);
    assert_near(share_within(simulation, (vec3){0, 0, 0}, (vec3){1, .5f, 1}), 1, 0.05);
    smoke_simulation_free(simulation);
}

static void a_collider_that_loops_or_jumps_makes_no_blast(void **state) {
    (void)state;
    static const char *const ways[][2] = {
        {"time,x\n0,.2\n0.6,.8\n", "loop = yes"},
        {"time,x\n0,.2\n.31,.51\n.31,.2\n.9,.79\n", ""},
        {"time,x\n0,.2\n.25,.45\n.2505,.8\n.85,.2\n", ""},
        {"time,x\n0,.2\n.04,.24\n.08,.28\n.12,.32\n.16,.8\n.2,.76\n.24,.72\n.28,.68\n", ""},
        {"time,a_x,a_y,a_z\n0,.2,.5,.5\n.6,.8,.5,.5\n", "joints = a\nloop = yes"},
        {"time,a_x,a_y,a_z\n0,.2,.5,.5\n.03,.23,.5,.5\n.06,.26,.5,.5\n.09,.6,.5,.5\n.12,.32,.5,.5\n"
         ".15,.35,.5,.5\n.18,.38,.5,.5\n.21,.41,.5,.5\n",
         "joints = a"},
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        char ini[300];
        scratch_text("k.csv", ways[i][0]);
        snprintf(ini, sizeof ini, CUBE "[obstacle]\nradius = .15\nkeyframes = k.csv\n%s\n",
                 ways[i][1]);
        smoke_simulation *simulation = simulation_from(ini, NULL);
        float fastest = 0;
        for (int frame = 1; frame <= 20; frame++)
            fastest = fmaxf(fastest, run_until(simulation, frame / 24.0, 24).max_speed);
        if (fastest < 0.9f || fastest > 2.5f || steps_of(simulation) != 20)
            stop_test(__FILE__, __LINE__, "way %zu: %g m/s in %d steps", i, fastest,
                      (int)steps_of(simulation));
        smoke_simulation_free(simulation);
    }
}

static int cancel_often(void *user, uint64_t done, uint64_t total) {
    (void)done;
    (void)total;
    return ++*(int *)user % 5 == 0;
}

/* A host's own piston in a pipe with open ends, with smoke ahead of it or behind. */
static smoke_solver *make_piston(smoke_shape piston, float puff, smoke_id *id, int *calls) {
    smoke_solver_options options = inert_box(32, 8, 8);
    options.boundary[SMOKE_SIDE_LEFT] = options.boundary[SMOKE_SIDE_RIGHT] = SMOKE_BOUNDARY_OPEN;
    options.progress = calls ? cancel_often : NULL;
    options.user = calls;
    smoke_solver *solver = make_solver(&options);
    smoke_source source = source_in(ball_at((vec3){puff, 0.125f, 0.125f}, 0.06f), 1);
    source.duration = FRAME / 2;
    add_source(solver, source);
    *id = add_obstacle(solver, piston);
    take_steps(solver, 1, FRAME);
    return solver;
}

static void a_hosts_piston_keeps_the_smoke_on_its_side(void **state) {
    (void)state;
    static const struct {
        float half_thickness, puff, way;
        int steps;
        double dt;
    } cases[] = {{0, .3f, .45f, 1, FRAME},
                 {.01f, .3f, .45f, 3, 1 / 60.0},
                 {.05f, .3f, .4f, 2, 0.5},
                 {.01f, .1f, .6f, 1, FRAME},
                 {.01f, .3f, .3f, 5, 1e-3}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        smoke_id id;
        smoke_shape piston = box_at((vec3){0.2f, 0, 0}, (vec3){cases[i].half_thickness, 1, 1});
        smoke_solver *solver = make_piston(piston, cases[i].puff, &id, NULL);
        for (int step = 0; step < cases[i].steps + 2; step++) {
            piston.position.x += step < cases[i].steps ? cases[i].way / (float)cases[i].steps : 0;
            move_obstacle(solver, id, piston);
            take_steps(solver, 1, cases[i].dt);
            require(largest_divergence(solver, cases[i].dt) < 1e-3);
        }
        smoke_solver_stats stats = stats_of(solver);
        assert_near(share_in(solver, (vec3){piston.position.x, -9, -9}, (vec3){9, 9, 9}),
                    cases[i].puff > 0.2f, 1e-4);
        assert_near(stats.centre.x, cases[i].puff + cases[i].way, 0.05);
        assert_near(stats.time, FRAME + (cases[i].steps + 2) * cases[i].dt, 1e-12);
        assert_int_equal(stats.steps, cases[i].steps + 3);
        smoke_solver_free(solver);
    }
}

static void a_hosts_divided_steps_resume_cancel_and_sweep_sources(void **state) {
    (void)state;
    airbend_error error;
    smoke_id id, torch;
    int calls = 0;
    smoke_shape paddle = box_at((vec3){0.1f, 0, 0}, (vec3){0.01f, 0.05f, 0.05f});
    smoke_solver *solvers[] = {make_piston(paddle, 0.9f, &id, NULL),
                               make_piston(paddle, 0.9f, &id, &calls)};
    paddle.position.x = 0.7f;
    for (int index = 0; index < 2; index++) {
        smoke_source source = source_in(ball_at((vec3){0.1f, 0.18f, 0.18f}, 0.05f), 1000);
        torch = add_source(solvers[index], source);
        source.shape.position.x = 0.7f;
        assert_ok(smoke_solver_set_source(solvers[index], torch, &source, &error));
        move_obstacle(solvers[index], id, paddle);
        while (smoke_solver_step(solvers[index], FRAME, &error) == AIRBEND_ECANCELED)
            assert_near(smoke_solver_time(solvers[index]), FRAME, 0);
        assert_near(stats_of(solvers[index]).centre.x, 0.4, 0.02);
    }
    require(calls > 20 && same_bytes(solvers[0], solvers[1]));
    assert_ok(smoke_solver_save(solvers[1], scratch_path("saved"), &error));
    smoke_solver_free(solvers[1]);
    assert_ok(smoke_solver_load(scratch_path("saved"), NULL, &solvers[1], &error));
    for (int index = 0; index < 2; index++)
        take_steps(solvers[index], 1, FRAME);
    require(same_bytes(solvers[0], solvers[1]));
    smoke_solver_free(solvers[0]);
    smoke_solver_free(solvers[1]);
}

/* The arm fills the pipe. */
static void a_live_body_pushes_the_smoke(void **state) {
    (void)state;
    airbend_error error;
    smoke_simulation *simulation = simulation_from(
        INERT "[domain]\nsize = 1, .125, .125\ngrid = 48x6x6\nleft = open\nright = open\n"
              "[source]\nposition = .36, .06, .06\nradius = .04\nduration = .04\n",
        NULL);
    for (int frame = 0; frame < 4; frame++) {
        float x = frame < 2 ? 0.1f : 0.6f;
        smoke_shape arm = {
            SMOKE_SHAPE_CAPSULE, {x, -1, 0.0625f}, .end = {x, 1, 0.0625f}, .radius = 0.065f};
        assert_ok(smoke_simulation_set_body(simulation, &arm, 1, SMOKE_BODY_SOLID, &error));
        assert_ok(smoke_simulation_step(simulation, FRAME, &error));
        assert_near(share_along(simulation, 0.6f, 9), frame >= 2, 0.01);
    }
    smoke_simulation_free(simulation);
}

static void a_divided_frame_is_free_of_divergence(void **state) {
    (void)state;
    scratch_text("k.csv", "time,rz\n0,0\n1,20000\n");
    for (int run = 0; run < 2; run++) {
        char ini[300];
        snprintf(ini, sizeof ini,
                 CUBE "projection = %s\n[shot]\nsubsteps = %d\n[obstacle]\nposition = .5, .5, .5\n"
                      "size = .7, .05, .5\nkeyframes = k.csv\n",
                 run ? "coarse" : "exact", 1 + 3 * run);
        smoke_simulation *simulation = simulation_from(ini, NULL);
        run_until(simulation, FRAME, 24);
        require(steps_of(simulation) > 64);
        assert_near(largest_divergence(smoke_simulation_solver(simulation), FRAME), 0, 1e-3);
        smoke_simulation_free(simulation);
    }
}

static void divided_frames_resume_and_cancel(void **state) {
    (void)state;
    airbend_error error;
    int calls = 0;
    smoke_simulation_options options = {sizeof options, .threads = {1}, .progress = cancel_often,
                                        .user = &calls};
    scratch_text("k.csv", "time,x\n0,.2\n.125,.7\n");
    smoke_simulation *resumed,
        *unbroken = simulation_from(PIPE "left = open\nright = open\n[source]\nposition.x = "
                                         ".8\n[obstacle]\nsize = .02, .2, .2\nkeyframes = k.csv\n",
                                    NULL);
    run_until(unbroken, 0.125, 24);
    require(steps_of(unbroken) > 12);
    assert_ok(smoke_simulation_save(unbroken, scratch_path("saved"), 0, &error));
    assert_ok(smoke_simulation_load(scratch_path("saved"), &options, &resumed, NULL, &error));
    run_until(unbroken, 0.25, 24);
    for (int frame = 0; frame < 3; frame++)
        while (smoke_simulation_step(resumed, 1 / 24.0, &error) == AIRBEND_ECANCELED) {
        }
    assert_true(same_volumes(unbroken, resumed));
    smoke_simulation_free(unbroken);
    smoke_simulation_free(resumed);
}

static void what_is_too_fast_to_follow_is_told_of(void **state) {
    (void)state;
    airbend_error error;
    char heard[WARNINGS_SIZE] = "";
    smoke_simulation_options options = {sizeof options, .threads = {1}, .warn = gather_warning,
                                        .user = heard};
    scratch_text("k.csv", "time,rz\n0,0\n1,2e6\n");
    smoke_scene *scene = scene_from(
        "[domain]\ngrid = 6x6x2\n[obstacle fan]\nsize = .8, .1, .1\nkeyframes = k.csv\n");
    smoke_simulation *simulation;
    assert_ok(smoke_simulation_create(scene, &options, &simulation, &error));
    run_until(simulation, 1 / 24.0, 24);
    assert_non_null(strstr(heard, "[obstacle fan] is too fast"));
    smoke_simulation_free(simulation);
    smoke_scene_free(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_source_leaves_an_even_trail),
        cmocka_unit_test(the_amount_is_the_same_at_any_rate),
        cmocka_unit_test(whole_turns_within_a_frame_are_seen),
        cmocka_unit_test(a_piston_keeps_the_smoke_on_its_side),
        cmocka_unit_test(a_carried_box_keeps_its_smoke),
        cmocka_unit_test(a_fan_takes_the_smoke_round),
        cmocka_unit_test(a_collider_that_loops_or_jumps_makes_no_blast),
        cmocka_unit_test(a_hosts_piston_keeps_the_smoke_on_its_side),
        cmocka_unit_test(a_hosts_divided_steps_resume_cancel_and_sweep_sources),
        cmocka_unit_test(a_live_body_pushes_the_smoke),
        cmocka_unit_test(a_divided_frame_is_free_of_divergence),
        cmocka_unit_test(divided_frames_resume_and_cancel),
        cmocka_unit_test(what_is_too_fast_to_follow_is_told_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
