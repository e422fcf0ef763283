#include "tests/smoke/scenes.h"

#include <stdio.h>

static smoke_event event_at(const smoke_timeline *timeline, size_t index) {
    smoke_event event;
    require(smoke_timeline_get_event(timeline, index, &event, sizeof event));
    return event;
}

static void reads_a_spotters_columns_and_sorts_by_time(void **state) {
    (void)state;
    smoke_timeline *timeline = timeline_from("Gesture,start,end,confidence,TIME,strength,x,dz,id\n"
                                             "shoot,0,1,0.9,2.5,2,0.25,-1,left\n"
                                             "up,0,1,0.9,1\n"
                                             "ball,0,1,0.9,1\n");
    smoke_event event;
    assert_int_equal(smoke_timeline_count(timeline), 3);
    assert_false(smoke_timeline_get_event(timeline, 3, &event, sizeof event));
    assert_string_equal(event_at(timeline, 0).gesture, "up");
    assert_string_equal(event_at(timeline, 1).gesture, "ball");
    assert_true(event_at(timeline, 1).strength == 1 && isnan(event_at(timeline, 1).duration));
    event = event_at(timeline, 2);
    assert_true(event.time == 2.5 && event.strength == 2 && event.direction.z == -1);
    assert_true(event.position.x == 0.25f && isnan(event.position.y));
    assert_string_equal(event.id, "left");
    smoke_timeline_free(timeline);
}

static void reads_every_saved_form_alike(void **state) {
    (void)state;
    static const char *const forms[] = {
        "time,gesture,strength\n0.3,up,1.5\n62.5,ball,\n",
        "\xEF\xBB\xBFMy "
        "moves\r\n\r\nTime;Gesture;Strength\r\n0,3;up;1,5\r\n;;\r\n62,5;\"ball\"\r\n",
        "time (ms)\tgesture\tstrength\n300\tup\t1.5\n62500\tball\t\n",
        "time, gesture, strength\n0:00.3, up, 1.5\n1:02.5, ball",
    };
    smoke_timeline *plain = timeline_from(forms[0]);
    for (size_t i = 1; i < sizeof forms / sizeof *forms; i++) {
        smoke_timeline *other = timeline_from(forms[i]);
        assert_true(smoke_timeline_hash(other) == smoke_timeline_hash(plain));
        smoke_timeline_free(other);
    }
    smoke_timeline *changed = timeline_from("time,gesture,strength\n0.3,up,1.25\n62.5,ball,\n");
    assert_true(smoke_timeline_hash(changed) != smoke_timeline_hash(plain));
    smoke_timeline_free(changed);
    smoke_timeline_free(plain);
}

static void names_the_line_and_the_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"time,gesture\n0,up\nsoon,up\n", "bad.csv:3:"},
        {"time,gesture\n-1,up\n", "bad.csv:2: time is -1"},
        {"time,gesture\n1,\n", "bad.csv:2: the gesture has no name"},
        {"time,gesture\n,up\n", "'up' has no time"},
        {"time,gesture,strength\n1,up,1e9\n", "strength is 1e+09"},
        {"time,gesture,x\n1,up,250\n", "from 0 to 1 across"},
        {"time,gesture,radius\n1,up,-1\n", "radius is -1"},
        {"time (frames),gesture\n1,up\n", "not in a unit of time"},
        {"when,what\n1,up\n", "gesture"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        smoke_timeline *timeline;
        airbend_error error;
        const char *path = scratch_text("bad.csv", cases[i][0]);
        assert_fails(smoke_timeline_read(path, NULL, NULL, &timeline, &error), AIRBEND_EPARSE,
                     cases[i][1]);
        assert_null(timeline);
    }
}

static void keep_warning(void *user, const char *message) {
    snprintf(user, 200, "%s", message);
}

static void warns_of_a_misspelt_column(void **state) {
    (void)state;
    char warning[200] = "";
    smoke_timeline *timeline;
    airbend_error error;
    const char *path = scratch_text("moves.csv", "time,gesture,strenght\n0,up,2\n");
    assert_ok(smoke_timeline_read(path, keep_warning, warning, &timeline, &error));
    assert_non_null(strstr(warning, "did you mean 'strength'"));
    smoke_timeline_free(timeline);
}

static void writes_what_reads_back(void **state) {
    (void)state;
    smoke_timeline *timeline, *again;
    airbend_error error;
    smoke_event event;
    smoke_event_init(&event, sizeof event);
    assert_ok(smoke_timeline_create(&timeline, &error));
    event.gesture = "=a, \"b\"";
    event.time = 1.0 / 3;
    event.position.y = 0.1f;
    assert_ok(smoke_timeline_add(timeline, &event, &error));
    event.time = 0.25;
    event.id = "right hand";
    assert_ok(smoke_timeline_add(timeline, &event, &error));
    assert_true(event_at(timeline, 0).time == 0.25);

    assert_ok(smoke_timeline_write(timeline, scratch_path("out.csv"), &error));
    assert_ok(smoke_timeline_read(scratch_path("out.csv"), NULL, NULL, &again, &error));
    assert_true(smoke_timeline_hash(again) == smoke_timeline_hash(timeline));
    smoke_timeline_free(again);
    smoke_timeline_free(timeline);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_a_spotters_columns_and_sorts_by_time),
        cmocka_unit_test(reads_every_saved_form_alike),
        cmocka_unit_test(names_the_line_and_the_cause),
        cmocka_unit_test(warns_of_a_misspelt_column),
        cmocka_unit_test(writes_what_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
