#include "libsmoke/scene/keys.h"
#include "tests/smoke/scenes.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_value(const smoke_scene *scene, const char *key, const char *expected) {
    char value[400];
    airbend_error error;
    assert_ok(smoke_scene_get(scene, key, value, sizeof value, &error));
    assert_string_equal(value, expected);
}

static void reads_every_typed_form_alike(void **state) {
    (void)state;
    static const char *const forms[] = {
        "[smoke]\nwind = 0.5, 1, -2\n[light]\ncolor = 1, 0, 1\n[source a]\nrate = 2.5\n",
        "\xEF\xBB\xBF# title\r\n[Smoke] ; air\r\n  Wind: (0.5 1 -2)  # m/s\r\n[LIGHT]\r\n"
        "\tcolor = #FF00ff ; pink\r\n[source.a]\r\n  rate=\"2.5\"",
        "[smoke]\rwind = 0,5; 1; -2\r[light]\rcolor=1,0,1\r[source \"a\"]\rrate = 2,5\r",
        "smoke.wind.x = 1/2\nsmoke.wind.y = 1\nsmoke.wind.z = -2\nlight.color = 1 0 1\n"
        "source.a.rate = 25e-1\n",
    };
    smoke_scene *plain = scene_from(forms[0]);
    assert_value(plain, "smoke.wind", "0.5, 1, -2");
    assert_value(plain, "source.a.rate", "2.5");
    for (size_t i = 1; i < sizeof forms / sizeof *forms; i++) {
        smoke_scene *other = scene_from(forms[i]);
        assert_true(smoke_scene_hash(other) == smoke_scene_hash(plain));
        smoke_scene_free(other);
    }
    smoke_scene_free(plain);
}

static void keeps_long_lines_and_repeated_sources(void **state) {
    (void)state;
    char joints[301] = "", ini[400];
    memset(joints, 'j', sizeof joints - 1);
    snprintf(ini, sizeof ini, "[source]\nrate = 1\n[source]\n[obstacle]\njoints = %s\n", joints);
    smoke_scene *scene = scene_from(ini);
    assert_value(scene, "source.rate", "1");
    assert_value(scene, "source.2.rate", "4");
    assert_value(scene, "obstacle.joints", joints);
    smoke_scene_free(scene);
}

static airbend_status read_and_check(const char *ini, airbend_error *error) {
    smoke_scene *scene;
    airbend_status status =
        smoke_scene_read(scratch_text("bad.ini", ini), NULL, NULL, &scene, error);
    if (status == AIRBEND_OK)
        status = smoke_scene_check(scene, NULL, NULL, NULL, error);
    smoke_scene_free(scene);
    return status;
}

static void names_the_line_and_the_cause(void **state) {
    (void)state;
    scratch_text("bad.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4\n");
    scratch_text("keys.csv", "time,x\n1,0\n0,1\n");
    scratch_text("track.csv", "time,hand_x,hand_y,hand_z\n0,1,1,1\n");
    static const struct {
        const char *ini, *words;
        airbend_status status;
    } cases[] = {
        {"[smoke]\n\nbouyancy = 1\n",
         "bad.ini:3: unknown key 'bouyancy' in [smoke]; did you mean 'buoyancy'?", AIRBEND_EPARSE},
        {"[smoke]\nboundary = open\n", "it belongs in [domain]", AIRBEND_EPARSE},
        {"[camera]\nlocation = 1, 1, 1\n", "use position", AIRBEND_EPARSE},
        {"[source]\ntemperature = 1\n", "use heat", AIRBEND_EPARSE},
        {"[source]\nbuoyancy = 1\n", "it belongs in [smoke]", AIRBEND_EPARSE},
        {"[obstacle]\nrate = 1\n", "it belongs in [source]", AIRBEND_EPARSE},
        {"[light]\nradius = 1\n", "in [light], which has direction", AIRBEND_EPARSE},
        {"[camera]\ncolor = 1 1 1\n", "in [camera], which has yaw", AIRBEND_EPARSE},
        {"[domian]\n", "bad.ini:1: unknown section 'domian'; did you mean 'domain'?",
         AIRBEND_EPARSE},
        {"[smoke\n", "expected ']'", AIRBEND_EPARSE},
        {"[smoke]\nbuoyancy 2\nvorticity = 1\n", "bad.ini:2: expected 'key = value'",
         AIRBEND_EPARSE},
        {"buoyancy = 2\n", "before any [section]", AIRBEND_EPARSE},
        {"[smoke]\nbuoyancy = nan\n", "must be a number", AIRBEND_EPARSE},
        {"[smoke]\nbuoyancy =\n", "has no value", AIRBEND_EPARSE},
        {"[smoke]\ndissipation = -1\n", "from 0 to 1000", AIRBEND_EPARSE},
        {"[shot]\nframes = 1,000\n", "a whole number", AIRBEND_EPARSE},
        {"[smoke]\nwind = 1, 2\n", "three numbers", AIRBEND_EPARSE},
        {"[detail]\nupsample = 3\n", "1, 2, 4 or 8", AIRBEND_EPARSE},
        {"[domain]\nboundary = wall\n", "closed, open, periodic or no-slip", AIRBEND_EPARSE},
        {"[domain]\nleft = periodic\n", "periodic", AIRBEND_EINVAL},
        {"[domain]\ngrid = 2048x2048x2048\n", "memory", AIRBEND_ELIMIT},
        {"\n[gesture wave]\n", "bad.ini:2: [gesture wave] needs an action", AIRBEND_EINVAL},
        {"[obstacle]\nmesh = gone.obj\n", "gone.obj", AIRBEND_EIO},
        {"[obstacle]\nmesh = bad.obj\n", "bad.obj:4: a face names vertex '4'", AIRBEND_EPARSE},
        {"[source]\nkeyframes = keys.csv\n", "keys.csv:3:", AIRBEND_EPARSE},
        {"[source]\nkeyframes = track.csv\n", "nothing moves", AIRBEND_EPARSE},
        {"[obstacle]\nkeyframes = track.csv\njoints = hand > elbow\n", "elbow_x", AIRBEND_EPARSE},
        {"[source]\nperiod = 1\n", "bad.ini:1: a period needs a duration", AIRBEND_EINVAL},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        airbend_error error;
        assert_fails(read_and_check(cases[i].ini, &error), cases[i].status, cases[i].words);
    }
}

static void a_refused_value_changes_nothing(void **state) {
    (void)state;
    airbend_error error;
    smoke_scene *scene = scene_from("[smoke]\nwind = 1, 2, 3\n");
    uint64_t before = smoke_scene_hash(scene);
    assert_fails(smoke_scene_set(scene, "smoke.wind", "0, 0, 1e9", &error), AIRBEND_EINVAL, "from");
    assert_fails(smoke_scene_set(scene, "source.new.rate", "x", &error), AIRBEND_EINVAL, "number");
    assert_fails(smoke_scene_set(scene, "wind", "1", &error), AIRBEND_EINVAL, "SECTION.KEY");
    assert_true(smoke_scene_hash(scene) == before);
    smoke_scene_free(scene);
}

static void the_grid_and_the_size_follow_each_other(void **state) {
    (void)state;
    static const struct {
        const char *ini;
        int32_t grid[3];
        float cell_size;
    } cases[] = {
        {"", {40, 80, 40}, 0.025f},
        {"domain.grid = 64x128x64", {64, 128, 64}, 1 / 64.0f},
        {"domain.grid = 80x40x40", {80, 40, 40}, 0.025f},
        {"domain.size = 4, 2, 2", {80, 40, 40}, 0.05f},
        {"domain.size = 2, 1, 1\ndomain.cell_size = 0.1", {20, 10, 10}, 0.1f},
        {"domain.size = 1, 2, 1\ndomain.grid = 10x10x10", {10, 10, 10}, 0.2f},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        smoke_scene_info info;
        smoke_scene *scene = scene_from(cases[i].ini);
        smoke_scene_get_info(scene, NULL, &info, sizeof info);
        assert_memory_equal(info.grid, cases[i].grid, sizeof info.grid);
        assert_near(info.cell_size, cases[i].cell_size, 1e-8);
        smoke_scene_free(scene);
    }
}

static void set_to_a_limit(smoke_scene *scene, const section_type *type, const scene_key *key) {
    char name[80], value[120];
    airbend_error error;
    const char *path = scratch_text("a file; #1.csv", "time,a_x,a_y,a_z\n0,1,2,3\n");
    snprintf(name, sizeof name, "%s%s.%s", type->name,
             type - section_types >= SECTION_FIRST_NAMED ? ".odd; name" : "", key->name);
    bool has_three = key->type == KEY_VECTOR || key->type == KEY_COLOR || key->type == KEY_GRID;
    snprintf(value, sizeof value,
             has_three                 ? "%.17g %.17g %.17g"
             : key->type == KEY_PIXELS ? "%.17g %.17g"
                                       : "%.17g",
             key->low, key->high, key->high);
    const char *text = key->choices ? key->choices[1] : key->type == KEY_FILE ? path : value;
    assert_ok(smoke_scene_set(scene, name, text, &error));
}

static void every_key_is_written_and_read_back(void **state) {
    (void)state;
    airbend_error error;
    smoke_scene *scene = scene_from("source.half.position.y = 0.3"), *again, *copy;
    for (const section_type *type = section_types; type < section_types + SECTION_KIND_COUNT;
         type++) {
        assert_in_range(type->key_count, 1, SECTION_MAX_KEYS);
        for (size_t i = 0; i < type->key_count; i++)
            set_to_a_limit(scene, type, &type->keys[i]);
    }
    assert_ok(smoke_scene_write(scene, scratch_path("all.ini"), &error));
    remove(scratch_path("a file; #1.csv"));
    assert_ok(smoke_scene_read(scratch_path("all.ini"), NULL, NULL, &again, &error));
    assert_ok(smoke_scene_copy(scene, &copy, &error));
    assert_true(smoke_scene_hash(again) == smoke_scene_hash(scene));
    assert_true(smoke_scene_hash(copy) == smoke_scene_hash(scene));
    assert_value(again, "source.half.position.y", "0.3");
    smoke_scene_free(copy);
    smoke_scene_free(again);
    smoke_scene_free(scene);
}

static void unnamed_sections_take_the_free_numbers(void **state) {
    (void)state;
    smoke_scene *scene =
        scene_from("[source 3]\nrate = 30\n[source]\nrate = 1\n[obstacle]\n"
                   "[source]\nrate = 2\n[obstacle]\nradius = 2\n[source]\nrate = 5\n");
    assert_value(scene, "source.2.rate", "2");
    assert_value(scene, "source.3.rate", "30");
    assert_value(scene, "source.4.rate", "5");
    assert_value(scene, "obstacle.2.radius", "2");
    smoke_scene_free(scene);
}

static void assert_content(const char *name, const char *expected) {
    char *content = read_file(scratch_path(name), NULL);
    assert_string_equal(content, expected);
    free(content);
}

static bool exists(const char *name) {
    struct stat facts;
    return lstat(scratch_path(name), &facts) == 0;
}

static void writing_replaces_no_mesh_or_keyframes(void **state) {
    (void)state;
    airbend_error error;
    scratch_text("room-1.csv", "time,x\n0,1\n");
    scratch_text("room-2.csv", "time,x\n0,2\n");
    scratch_text("room-3.csv", "time,x\n0,3\n");
    require(symlink("absent.csv", scratch_path("room-2-2.csv")) == 0);
    smoke_scene *again,
        *scene = scene_from("source.a.keyframes = room-2.csv\nsource.b.keyframes = room-1.csv\n"
                            "source.c.keyframes = room-3.csv\nsource.d.keyframes = room-1.csv\n");
    for (int pass = 0; pass < 2; pass++)
        assert_ok(smoke_scene_write(scene, scratch_path("room.ini"), &error));
    assert_content("room-1.csv", "time,x\n0,1\n");
    assert_content("room-2.csv", "time,x\n0,2\n");
    assert_content("room-1-2.csv", "time,x\n0,2\n");
    assert_content("room-2-3.csv", "time,x\n0,1\n");
    assert_false(exists("room-4.csv") || exists("absent.csv") || exists("room-1-3.csv") ||
                 exists("room-3-2.csv"));
    assert_ok(smoke_scene_read(scratch_path("room.ini"), NULL, NULL, &again, &error));
    assert_true(smoke_scene_hash(again) == smoke_scene_hash(scene));
    smoke_scene_free(again);
    smoke_scene_free(scene);
}

static void a_failed_write_leaves_no_new_file(void **state) {
    (void)state;
    airbend_error error;
    scratch_text("hall-2.csv", "time,x\n0,1\n");
    scratch_text("a.csv", "time,x\n0,2\n");
    scratch_text("c.csv", "time,x\n0,3\n");
    smoke_scene *scene = scene_from("source.a.keyframes = a.csv\nsource.b.keyframes = hall-2.csv\n"
                                    "source.c.keyframes = c.csv\n");
    const char *path = scratch_path("hall.ini");
    long failures = 0;
    for (;; failures++) {
        fail_allocation(failures);
        airbend_status status = smoke_scene_write(scene, path, &error);
        fail_allocation(-1);
        if (status == AIRBEND_OK)
            break;
        assert_false(exists("hall.ini") || exists("hall-1.csv") || exists("hall-3.csv"));
        assert_content("hall-2.csv", "time,x\n0,1\n");
    }
    assert_true(failures > 3 && exists("hall-1.csv") && exists("hall-3.csv"));

    require(symlink("/dev/null", scratch_path("device.ini")) == 0);
    assert_ok(smoke_scene_write(scene, scratch_path("device.ini"), &error));
    assert_false(exists("device-1.csv"));
    smoke_scene_free(scene);
}

static void the_manual_lists_every_key(void **state) {
    (void)state;
    char *manual = read_file("docs/scenes.md", NULL);
    for (const section_type *type = section_types; type < section_types + SECTION_KIND_COUNT;
         type++)
        for (size_t i = 0; i < type->key_count; i++) {
            char quoted[80];
            snprintf(quoted, sizeof quoted, "`%s`", type->keys[i].name);
            if (!strstr(manual, quoted))
                stop_test(__FILE__, __LINE__, "%s.%s is not in the manual", type->name, quoted);
        }
    free(manual);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_typed_form_alike),
        cmocka_unit_test(keeps_long_lines_and_repeated_sources),
        cmocka_unit_test(names_the_line_and_the_cause),
        cmocka_unit_test(a_refused_value_changes_nothing),
        cmocka_unit_test(the_grid_and_the_size_follow_each_other),
        cmocka_unit_test(every_key_is_written_and_read_back),
        cmocka_unit_test(unnamed_sections_take_the_free_numbers),
        cmocka_unit_test(writing_replaces_no_mesh_or_keyframes),
        cmocka_unit_test(a_failed_write_leaves_no_new_file),
        cmocka_unit_test(the_manual_lists_every_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
