/* Results as tables, pages and pictures. */
#include "tests/support/testing.h"

#include "common/memory.h"
#include "libgesture/model/spot_findings.h"

#include <gesture/spot_report.h>

enum { FRAMES = 12 };

static gesture_layout one_channel(void) {
    gesture_layout items;
    gesture_layout_init(&items, sizeof items);
    items.channel_count = 1;
    return items;
}

static gesture_motion motion_of(const gesture_layout *items, const float *values, size_t count) {
    gesture_motion frames;
    gesture_motion_init(&frames, sizeof frames);
    frames.layout = items;
    frames.values = values;
    frames.frame_count = count;
    frames.fps = 10;
    return frames;
}

static void add_bump(gesture_set *set, float height, const char *label, const char *name) {
    float values[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++)
        values[frame] = height * sinf(0.3f * (float)frame);
    gesture_layout items = one_channel();
    gesture_motion frames = motion_of(&items, values, FRAMES);
    frames.name = name;
    airbend_error error;
    assert_ok(gesture_set_add_clip(set, &frames, label, NULL, &error));
}

static gesture_set *bumps(void) {
    airbend_error error;
    gesture_set *set;
    assert_ok(gesture_set_create(&set, &error));
    for (int i = 0; i < 8; i++) {
        add_bump(set, 1 + 0.02f * (float)i, "rise", "rise.csv");
        add_bump(set, -1 - 0.02f * (float)i, "fall", "fall.csv");
    }
    return set;
}

static void a_set_made_in_c_has_one_spelling_of_each_label(void **state) {
    (void)state;
    gesture_set *set = bumps();
    add_bump(set, 1, "Rise!", "loud.csv");
    gesture_example last;
    gesture_set_get_example(set, gesture_set_example_count(set) - 1, &last, sizeof last);
    assert_string_equal(last.label, "rise");
    gesture_set_free(set);
}

static void a_report_finds_the_mislabelled_example(void **state) {
    (void)state;
    airbend_error error;
    gesture_set *set = bumps(), *test;
    assert_ok(gesture_set_create(&test, &error));
    add_bump(test, 1.05f, "rise", "good.csv");
    add_bump(test, 1.05f, "fall", "<odd>,1.csv");
    gesture_evaluate_options options;
    gesture_evaluate_options_init(&options, sizeof options);
    options.test = test;
    gesture_evaluation *evaluation;
    gesture_report *report;
    assert_ok(gesture_evaluate(set, NULL, &options, &evaluation, &error));
    assert_ok(gesture_report_create(evaluation, test, NULL, &report, &error));
    gesture_report_info info;
    gesture_report_get_info(report, &info, sizeof info);
    assert_string_equal(info.method_name, "hybrid");
    assert_string_equal(info.split_text, "on the test set");
    assert_int_equal(info.mistake_count, 1);
    assert_int_equal(info.mistakes[0], 1);
    assert_memory_equal(info.confusion, ((size_t[]){1, 0, 1, 0}), 4 * sizeof(size_t));

    void *text;
    size_t size;
    assert_ok(gesture_report_write_memory(report, GESTURE_FORMAT_CSV, &text, &size, &error));
    assert_non_null(strstr(text, "\n\"<odd>,1.csv\",fall,,0,1.1,rise,"));
    free(text);
    assert_ok(gesture_report_write_memory(report, GESTURE_FORMAT_HTML, &text, &size, &error));
    assert_non_null(strstr(text, "<b>50.0%</b>right"));
    assert_null(strstr(text, "<odd>"));
    assert_ok(gesture_report_write(report, GESTURE_FORMAT_HTML, scratch_path("r.html"), &error));
    char *page = read_file(scratch_path("r.html"), NULL);
    assert_string_equal(page, text);
    free(page);
    free(text);
    assert_fails(gesture_report_write_memory(report, GESTURE_FORMAT_NPY, &text, &size, &error),
                 AIRBEND_EINVAL, "CSV or HTML");
    assert_null(text);
    gesture_report_free(report);
    gesture_evaluation_free(evaluation);
    gesture_set_free(test);
    gesture_set_free(set);
}

/* One take of 20 s, with a mark from 1 to 2 s, another from 4 to 5 s, and so on. */
static gesture_set *marked_take(const char *const *labels, size_t count) {
    static float values[201];
    for (size_t frame = 0; frame < COUNT_OF(values); frame++)
        values[frame] = frame / 10 == 19 ? NAN : sinf((float)frame);
    gesture_layout items = one_channel();
    gesture_motion frames = motion_of(&items, values, COUNT_OF(values));
    frames.name = "<take>.csv";
    airbend_error error;
    gesture_set *set;
    assert_ok(gesture_set_create(&set, &error));
    assert_ok(gesture_set_add_take(set, &frames, "al", NULL, &error));
    for (size_t i = 0; i < count; i++) {
        assert_ok(
            gesture_set_mark(set, 0, labels[i], 3 * (double)i + 1, 3 * (double)i + 2, &error));
        assert_ok(gesture_set_cite(set, i, "in/list.csv", i + 2, &error));
    }
    return set;
}

static void every_mark_and_detection_has_one_outcome(void **state) {
    (void)state;
    gesture_set *set = marked_take((const char *[]){"wave", "Wave", "wvae", "<kick>", "none"}, 5);
    static const struct {
        const char *label;
        double start, end;
    } DETECTIONS[] = {
        {"WAVE", 1, 2}, {"wave", 1.5, 2.2}, {"wave", 7, 8}, {"<kick>", 10.8, 12}, {"wave", 13, 14}};
    airbend_error error;
    gesture_spot_report *report;
    assert_ok(findings_create(set, &report, &error));
    for (size_t i = 0; i < COUNT_OF(DETECTIONS); i++) {
        gesture_event event = {.start = DETECTIONS[i].start,
                               .end = DETECTIONS[i].end,
                               .time = DETECTIONS[i].end + 0.25,
                               .confidence = 0.75f};
        assert_ok(findings_add_detection(report, 0, &event, DETECTIONS[i].label, &error));
    }
    assert_ok(findings_judge_take(report, 0, 0, &error));
    assert_ok(findings_finish(report, &error));
    gesture_spot_report_info info;
    gesture_spot_report_get_info(report, &info, sizeof info);
    assert_near(info.score->precision, 1 / 5.0, 1e-9);
    assert_near(info.score->recall, 1 / 4.0, 1e-9);
    assert_near(info.score->median_delay, 0.25, 1e-6);
    assert_memory_equal(info.meant, ((size_t[]){GESTURE_NONE, 0, GESTURE_NONE}),
                        3 * sizeof(size_t));
    gesture_finding confused;
    gesture_spot_report_get_finding(report, 3, &confused, sizeof confused);
    assert_int_equal(confused.example, 2);
    assert_string_equal(info.labels[confused.answer], "wave");

    void *text;
    size_t size;
    assert_ok(gesture_spot_report_write_memory(report, GESTURE_FORMAT_CSV, &text, &size, &error));
    assert_string_equal(
        strchr(text, '\n') + 1,
        "<take>.csv,wave,al,1,2,found,wave,1,2,2.25,0.75,in/list.csv,2\n"
        "<take>.csv,,al,,,repeated,wave,1.5,2.2,2.45,0.75,,\n"
        "<take>.csv,wave,al,4,5,missed,,,,,,in/list.csv,3\n"
        "<take>.csv,wvae,al,7,8,confused,wave,7,8,8.25,0.75,in/list.csv,4\n"
        "<take>.csv,<kick>,al,10,11,mistimed,<kick>,10.8,12,12.25,0.75,in/list.csv,5\n"
        "<take>.csv,,al,,,invented,wave,13,14,14.25,0.75,,\n");
    free(text);
    text = NULL;
    for (long countdown = 0; !text; countdown++) {
        fail_allocation(countdown);
        airbend_status status =
            gesture_spot_report_write_memory(report, GESTURE_FORMAT_HTML, &text, &size, &error);
        fail_allocation(-1);
        assert_int_equal(status, text ? AIRBEND_OK : AIRBEND_ENOMEM);
    }
    /* A row of 20 s is 880 wide and starts at 64. */
    assert_non_null(strstr(text,
                           "<g class=missed><title>missed: wave is marked from 4.00 to 5.00 s "
                           "(line 3)\n</title><rect x=240.0 y=2 width=44.0"));
    assert_non_null(strstr(text, "<rect class=lost x=8"));
    assert_non_null(strstr(text, "<b>wvae</b> is probably a misspelling of <b>wave</b>"));
    assert_null(strstr(text, "<kick>"));
    assert_null(strstr(text, "<take>"));
    free(text);
    gesture_spot_report_free(report);
    gesture_set_free(set);
}

static void distances_are_a_table_or_an_array(void **state) {
    (void)state;
    const float distances[] = {0, 1.5f, 1.5f, 0};
    const gesture_source files[] = {{"a"}, {"=b"}};
    airbend_error error;
    void *data;
    size_t size;
    assert_ok(gesture_distances_write_memory(distances, 2, files, GESTURE_FORMAT_CSV, &data, &size,
                                             &error));
    assert_string_equal(data, "file,a,'=b\na,0,1.5\n'=b,1.5,0\n");
    free(data);
    assert_ok(gesture_distances_write_memory(distances, 2, NULL, GESTURE_FORMAT_NPY, &data, &size,
                                             &error));
    assert_int_equal(size, 128 + sizeof distances);
    assert_memory_equal(data, "\x93NUMPY\1\0v\0{", 11);
    assert_memory_equal((char *)data + 128, distances, sizeof distances);
    free(data);
}

static void an_alignment_looks_the_same_whichever_costs_it_kept(void **state) {
    (void)state;
    gesture_layout items = one_channel();
    gesture_motion a = motion_of(&items, (float[]){0, 4}, 2);
    gesture_motion b = motion_of(&items, (float[]){0, 1, 4}, 3);
    gesture_dtw_options options;
    gesture_dtw_options_init(&options, sizeof options);
    airbend_error error;
    airbend_picture plots[2];
    for (int i = 0; i < 2; i++) {
        gesture_alignment *alignment;
        void *text;
        size_t size;
        assert_ok(gesture_motion_align(&a, &b, &options, &alignment, &error));
        assert_ok(gesture_alignment_draw(alignment, "a", "b", &plots[i], &error));
        assert_ok(gesture_alignment_write_memory(alignment, &a, &b, &text, &size, &error));
        assert_string_equal(text, GESTURE_ALIGNMENT_COLUMNS
                            "\n0,0,0.0000,0.0000,0\n0,1,0.0000,0.1000,1\n1,2,0.1000,0.2000,0\n");
        free(text);
        assert_fails(gesture_alignment_write_memory(alignment, &b, &a, &text, &size, &error),
                     AIRBEND_EINVAL, "not the two");
        gesture_alignment_free(alignment);
        gesture_alignment_plot_size(2, 3, &options.cost_rows, &options.cost_columns);
    }
    assert_int_equal(plots[0].height, plots[1].height);
    assert_memory_equal(plots[0].rgba, plots[1].rgba, (size_t)4 * plots[0].width * plots[0].height);
    free(plots[0].rgba);
    free(plots[1].rgba);
}

static void an_event_is_a_row_of_a_timeline(void **state) {
    (void)state;
    gesture_event event = {.time = 2,
                           .start = 1,
                           .end = 1.5,
                           .confidence = 0.75f,
                           .strength = 1,
                           .direction = {0, 1, 0},
                           .position = {0.25f, 0.5f, 1},
                           .peak = 1.25,
                           .take_start = 0.5,
                           .world_speed = 4,
                           .world_position = {7, 8, 9},
                           .world_direction = {0, 0, 1},
                           .joint = "left_wrist"};
    airbend_error error;
    void *row;
    size_t size;
    assert_ok(gesture_event_write_memory(&event, "up", &row, &size, &error));
    assert_string_equal(row, "2.000,up,1.00,0.000,1.000,0.000,,,,,1.000,1.500,0.750,"
                             "1.250,left_wrist,4.000,7.000,8.000,9.000,0.000,0.000,1.000,0.500\n");
    free(row);
    event.kind = GESTURE_EVENT_TRACK;
    event.follower = 2;
    event.direction.y = event.world_direction.z = 0;
    assert_ok(gesture_event_write_memory(&event, "track", &row, &size, &error));
    assert_string_equal(row, "2.000,track,1.00,,,,0.250,0.500,1.000,2,,,,"
                             "1.250,left_wrist,,7.000,8.000,9.000,,,,0.500\n");
    free(row);
    event.confidence = NAN;
    assert_ok(gesture_event_write_memory(&event, "track", &row, &size, &error));
    assert_string_equal(row, "2.000,track,1.00,,,,0.250,0.500,1.000,2,,,,,,,,,,,,,\n");
    free(row);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_set_made_in_c_has_one_spelling_of_each_label),
        cmocka_unit_test(a_report_finds_the_mislabelled_example),
        cmocka_unit_test(every_mark_and_detection_has_one_outcome),
        cmocka_unit_test(distances_are_a_table_or_an_array),
        cmocka_unit_test(an_alignment_looks_the_same_whichever_costs_it_kept),
        cmocka_unit_test(an_event_is_a_row_of_a_timeline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
