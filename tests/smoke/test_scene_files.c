/* Meshes and keyframes as modellers and people write them. */
#include "common/math/geometry.h"
#include "common/math/random.h"
#include "common/memory.h"
#include "common/mesh/polygon.h"
#include "tests/smoke/scenes.h"

#include <stdio.h>

#define ROOM "[domain]\nsize = 1, 1, 1\ngrid = 20x20x20\n"
#define MESH ROOM "[obstacle]\nmesh = m.obj\n"
#define CENTRED_MESH MESH "position = .5, .5, .5\n"
#define BOX_FACES "f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n"

static void write_box(vec3 half, double shift, const char *faces) {
    char text[1000];
    int length = 0;
    for (int i = 0; i < 8; i++)
        length += sprintf(text + length, "v %.3f %.3f %.3f\n", shift + (i & 4 ? half.x : -half.x),
                          (i & 2 ? 1.0 : -1.0) * half.y, (i & 1 ? 1.0 : -1.0) * half.z);
    sprintf(text + length, "%s", faces);
    scratch_text("m.obj", text);
}

static int solid_cells_of(const char *ini) {
    smoke_simulation *simulation = simulation_from(ini, NULL);
    int count = count_solid_cells(simulation);
    smoke_simulation_free(simulation);
    return count;
}

static void a_concave_face_leaves_its_notch_open(void **state) {
    (void)state;
    static const int outline[8][2] = {{3, 3},  {1, 3},  {1, -1},  {-1, -1},
                                      {-1, 3}, {-3, 3}, {-3, -3}, {3, -3}};
    char text[1000];
    int length = 0;
    for (int i = 0; i < 16; i++)
        length += sprintf(text + length, "v %de-1 %de-1 %s\n", outline[i % 8][0], outline[i % 8][1],
                          i < 8 ? "-.2" : ".2");
    length += sprintf(text + length, "f 1 2 3 4 5 6 7 8\nf 16 15 14 13 12 11 10 9\n");
    for (int i = 0; i < 8; i++)
        length += sprintf(text + length, "f %d %d %d %d\n", i + 1, i + 9, (i + 1) % 8 + 9,
                          (i + 1) % 8 + 1);
    scratch_text("m.obj", text);
    assert_int_equal(solid_cells_of(CENTRED_MESH), 896);
}

/* Triangles that cover a face exactly have its area, and any that stray add to it. */
static void triangles_cover_any_star(void **state) {
    (void)state;
    enum { MOST = 40 };
    rng random = {5};
    for (int trial = 0; trial < 300; trial++) {
        exact_point points[MOST] = {0};
        uint32_t face[MOST], triangles[3 * MOST];
        size_t count = 4 + rng_next(&random) % (MOST - 4);
        int u = trial % 3, v = (trial + 1 + trial / 3 % 2) % 3;
        for (size_t i = 0; i < count; i++) {
            double angle = 2 * PI * (double)i / (double)count, reach = 0.1 + rng_unit(&random);
            points[i].at[u] = reach * cos(angle);
            points[i].at[v] = reach * sin(angle);
            face[i] = (uint32_t)i;
        }
        double area = 0, covered = 0;
        for (size_t i = 0; i < count; i++) {
            const double *a = points[i].at, *b = points[(i + 1) % count].at;
            area += a[u] * b[v] - a[v] * b[u];
        }
        require(polygon_cut(points, face, count, triangles));
        for (size_t i = 0; i < 3 * (count - 2); i += 3) {
            const double *a = points[triangles[i]].at, *b = points[triangles[i + 1]].at,
                         *c = points[triangles[i + 2]].at;
            covered += fabs((b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]));
        }
        assert_near(covered, area, 1e-9);
    }
}

static void a_backslash_continues_a_line(void **state) {
    (void)state;
    write_box((vec3){.2f, .2f, .2f}, 0,
              "# from C:\\models\\\nf 1 2 \\\n 4 3\nf 5 7 \\ \r\n8\\\n6\nf 1 5 6 2\nf 3 4 8 7\n"
              "f 1 3 7 5\nf 2 6 8 4 \\");
    assert_int_equal(solid_cells_of(CENTRED_MESH), 512);
}

static void a_far_mesh_is_told_of_and_can_be_brought_in(void **state) {
    (void)state;
    for (int run = 0; run < 2; run++) {
        write_box((vec3){.2f, .2f, .2f}, run ? 5e6 : 50, BOX_FACES);
        const char *heard = warnings_of(CENTRED_MESH, NULL);
        assert_true(strstr(heard, "fills no cell") && strstr(heard, "pivot = middle"));
        assert_int_equal(solid_cells_of(MESH "pivot = middle\n"), 512);
        assert_string_equal(warnings_of(MESH "pivot = middle\n", NULL), "");
    }
}

static void a_mesh_may_have_z_up(void **state) {
    (void)state;
    write_box((vec3){.1f, .1f, .4f}, 0, BOX_FACES);
    smoke_simulation *simulation = simulation_from(MESH "up = z\npivot = base\n", NULL);
    const smoke_solver *solver = smoke_simulation_solver(simulation);
    assert_int_equal(count_solid_cells(simulation), 4 * 4 * 16);
    assert_true(smoke_solver_sample(solver, SMOKE_FIELD_SOLID, (vec3){.5f, .02f, .5f}) == 1);
    assert_true(smoke_solver_sample(solver, SMOKE_FIELD_SOLID, (vec3){.5f, .75f, .5f}) == 1);
    smoke_simulation_free(simulation);
}

static void keyframes_honour_names_and_units(void **state) {
    (void)state;
    static const char *const forms[][3] = {
        {"[source]\n", "time,x,y,z,radius\n0,.5,.5,.5,.2\n",
         "time,x (cm),y (cm),z (mm),radius (cm)\n0,50,50,500,20\n"},
        {"[source]\n", "time,x,vy,strength\n0,.25,1,.5\n.5,.75,1,1\n",
         "Time,Location.X,vel_y,strength\nms,cm,cm/s,%\n0,25,100,50\n500,75,100,100\n"},
        {"[source]\nsize = .6, .1, .1\n", "time,rz\n0,0\n1,90\n",
         "time,rot_z (rad)\n0:00,0\n0:01,1.57079632679\n"},
        {"[source]\nsize = .6, .1, .1\n", "time,qx,qy,qz,qw\n0,0,0,0,1\n.2,,,,\n1,0,0,.6,.8\n",
         "time,rot_x,rot_y,rot_z,rot_w\n0,0,0,0,1\n.2,,,,\n1,0,0,-.6,-.8\n"},
        {"[source]\njoints = right_hand\n",
         "time,right_hand_x,right_hand_y,right_hand_z\n0,.5,.25,.5\n",
         "time,Right Hand X (cm),Right Hand Y (cm),Right Hand Z (cm)\n0,50,25,50\n"},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        char ini[200];
        smoke_simulation *runs[2];
        snprintf(ini, sizeof ini, "[domain]\ngrid = 8x8x8\n%skeyframes = k.csv\n", forms[i][0]);
        for (int form = 0; form < 2; form++) {
            scratch_text("k.csv", forms[i][1 + form]);
            assert_string_equal(warnings_of(ini, NULL), "");
            runs[form] = simulation_from(ini, NULL);
            assert_true(run_until(runs[form], 0.5, 4).mass > 0);
        }
        assert_true(same_volumes(runs[0], runs[1]));
        smoke_simulation_free(runs[0]);
        smoke_simulation_free(runs[1]);
    }
}

static void each_setting_that_can_do_nothing_says_so(void **state) {
    (void)state;
    write_box((vec3){50, 50, 50}, 0, BOX_FACES);
    scratch_text("odd.csv", "time,x,colour\n0,.5,1\n");
    scratch_text("away.csv", "time,x\n0,2\n1,3\n");
    scratch_text("late.csv", "time,x,strength,rx\n90,.2,1,0\n91,.8,1,9\n");
    static const char *const cases[][2] = {
        {"[smoke]\nwind = 1, 0, 0\n", "scene.ini:1: [smoke] wind does nothing"},
        {"[domain]\ntop = open\n[change]\nwind.x = 1\n", "[change] wind does nothing"},
        {"[domain]\nleft_velocity = 0, 1, 0\n", "left_velocity does nothing"},
        {"[domain]\ntop = no-slip\ntop_velocity = 0, 1, 0\n", "only slide along itself"},
        {"[domain]\ntop = no-slip\n", "smoke.viscosity"},
        {"[domain]\nprojection = exact\nblock_size = 8\n", "block_size does nothing"},
        {"[smoke]\ncooling = 2\n", "no source or gesture has heat"},
        {"[change]\ntime = 1\n", "no key but its time"},
        {"[change]\ntime = 9\nbuoyancy = 1\n", "the shot ends before"},
        {"[detail]\nupsample = 2\nresolution = 4\n", "resolution does nothing"},
        {"[render]\nslice_position = 0.2\n", "the mode is lit"},
        {"[render]\nmode = slice\n[camera]\nyaw = 3\n", "[camera] does nothing"},
        {"[render]\ntransparent = yes\nbackground_color = 1 0 0\n", "background_color does"},
        {"[gesture up]\ndirection = 1, 0, 0\n", "[gesture up] direction does nothing"},
        {"[gesture up]\noverride = yes\n", "override does nothing"},
        {"[source a]\nshape = sphere\nsize = 1, 1, 1\n", "[source a] size does nothing"},
        {"[source]\nradius = 0.1\nsize = .1, .1, .1\n", "radius does nothing"},
        {"[obstacle]\nscale = 2\n", "scale does nothing"},
        {"[source]\nloop = yes\n", "loop does nothing"},
        {"[source]\nvelocity = 0, 1, 0\ndrag = 0\n", "velocity does nothing"},
        {"[source]\nrate = 0\n", "neither emits nor pushes"},
        {"[source]\nduration = 0\n", "its duration is 0"},
        {"[source]\nstart = 60\n", "the shot ends before it starts"},
        {"[source]\nstart = -3\nduration = 1\n", "it ends before the shot starts"},
        {"[source]\nkeyframes = odd.csv\n", "odd.csv:1: the column 'colour' is not used"},
        {"[source]\nkeyframes = late.csv\n", "all outside the shot"},
        {"[source]\nkeyframes = late.csv\n", "rotation does nothing to a sphere"},
        {"[obstacle]\nkeyframes = late.csv\n", "strength does nothing to an obstacle"},
        {"[source]\nposition = 50, 50, 50\n", "fills no cell"},
        {"[obstacle]\nposition = 1.12, 2.12, 1.12\n", "fills no cell"},
        {"[obstacle]\nkeyframes = away.csv\n", "fills no cell"},
        {"[obstacle]\nradius = 15\n", "fills every cell"},
        {"[obstacle]\nmesh = m.obj\nscale = 0.05\n[domain]\ngrid = 8x16x8\n", "fills every cell"},
        {"[source]\n[obstacle]\nsize = 1, .6, 1\nposition.y = .2\n", "covered by an obstacle"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *heard = warnings_of(cases[i][0], "time,gesture\n0,up\n");
        if (!strstr(heard, cases[i][1]))
            stop_test(__FILE__, __LINE__, "%sgave '%s'", cases[i][0], heard);
    }
    assert_non_null(strstr(warnings_of("", "time,gesture,dx\n0,up,1\n"), "moves.csv:2: 'up' goes"));
    assert_non_null(strstr(warnings_of("", "time,gesture,x (m)\n0,up,7\n"), "outside the domain"));
    assert_non_null(
        strstr(warnings_of("shot.frames = 5", "time,gesture\n2,up\n"), "before its first gesture"));
}

static void settings_that_work_get_no_warning(void **state) {
    (void)state;
    scratch_text("through.csv", "time,x\n0,-2\n1,3\n");
    static const char *const scenes[] = {
        "[domain]\nboundary = open\n[smoke]\nwind = 1, 0, 0\n",
        "[domain]\nboundary = periodic\n[smoke]\nwind = 1, 0, 0\nwind_drag = 1\n",
        "[domain]\ntop = no-slip\ntop_velocity = 1, 0, 0\n[change]\ntime = 1\nviscosity = .1\n",
        "[smoke]\nwind = 0, 0, 0\ncooling = 2\n[gesture up]\nheat = 1\n",
        "[source]\nshape = box\nradius = 0.1\nrotation = 0, 9, 0\n",
        "[source]\nposition = .5, 0, .5\nsize = 3, 0, 3\n",
        "[source]\nradius = 1e-4\n[obstacle]\nkeyframes = through.csv\n",
        "[source]\n[obstacle]\nsize = 9, .4, 9\nposition.y = 0\n",
        "[source]\nrate = 0\ndrag = 5\nradius = 9\n",
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        assert_string_equal(warnings_of(scenes[i], "time,gesture,dy\n0,up,1\n"), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_concave_face_leaves_its_notch_open),
        cmocka_unit_test(triangles_cover_any_star),
        cmocka_unit_test(a_backslash_continues_a_line),
        cmocka_unit_test(a_far_mesh_is_told_of_and_can_be_brought_in),
        cmocka_unit_test(a_mesh_may_have_z_up),
        cmocka_unit_test(keyframes_honour_names_and_units),
        cmocka_unit_test(each_setting_that_can_do_nothing_says_so),
        cmocka_unit_test(settings_that_work_get_no_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
