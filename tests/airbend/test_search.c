/* Files as rotation templates, and as the takes of a match web. */
#include "tests/support/testing.h"

#include <airbend/rotations.h>
#include <airbend/search.h>
#include <mocap/synthetic.h>

#include <stdio.h>

static const char *write_walk(const char *name, uint64_t take) {
    mocap_exercise_options options;
    mocap_exercise_options_init(&options, sizeof options);
    options.take = take;
    airbend_error error;
    mocap_clip *clip;
    const char *path = scratch_path(name);
    assert_ok(mocap_exercise_create(&options, &clip, &error));
    assert_ok(mocap_clip_write(clip, path, NULL, &error));
    mocap_clip_free(clip);
    return path;
}

static void a_span_of_a_template_is_found_where_it_was_cut(void **state) {
    (void)state;
    const char *paths[] = {write_walk("a.bvh", 1), write_walk("b.bvh", 2)};
    airbend_rotations_options options;
    airbend_rotations_options_init(&options, sizeof options);
    options.section = AIRBEND_SECTION_LEGS;
    options.end = 2;
    options.latest = 13;
    airbend_error error;
    airbend_rotations *rotations;
    assert_ok(airbend_rotations_read(paths[1], paths, 2, &options, &rotations, &error));
    airbend_rotations_info info;
    airbend_rotations_get_info(rotations, &info, sizeof info);
    assert_int_equal(info.joint_count, 6);
    assert_int_equal(info.query.frame_count, 13);
    assert_near(info.query_start, 1.5, 1e-12);
    gesture_matcher *matcher;
    gesture_match best;
    assert_ok(gesture_matcher_create(info.templates, info.template_count, info.joint_count, NULL,
                                     &matcher, &error));
    assert_ok(gesture_matcher_find(matcher, info.query, &best, 1, &error));
    assert_int_equal(best.index, 1);
    assert_near(info.template_starts[1] + (double)best.first / info.rate, 1.5, 1e-12);
    gesture_matcher_free(matcher);
    airbend_rotations_free(rotations);

    options.joints = "head, tail";
    assert_fails(airbend_rotations_read(paths[1], paths, 2, &options, &rotations, &error),
                 AIRBEND_EINVAL, "no joint 'tail'");
    options.rate = NAN;
    assert_fails(airbend_rotations_read(paths[1], paths, 2, &options, &rotations, &error),
                 AIRBEND_EINVAL, "rate");
}

static void count_take(void *count, const char *path) {
    *(size_t *)count += strstr(path, "b.bvh") != NULL;
}

static void neighbouring_rows_read_their_file_once(void **state) {
    (void)state;
    const char *query = write_walk("a.bvh", 1);
    write_walk("b.bvh", 2);
    const char *list = scratch_text("spans.csv", "file,start,end\na.bvh,0,1\nb.bvh,0,1\n"
                                                 "b.bvh,0.5,1\nb.bvh,1,1.25\na.bvh,0,1\n");
    size_t reads = 0;
    mocap_read_options read;
    mocap_read_options_init(&read, sizeof read);
    read.opening = count_take;
    read.user = &reads;
    airbend_rotations_options options;
    airbend_rotations_options_init(&options, sizeof options);
    options.read = &read;
    airbend_error error;
    airbend_rotations *rotations;
    assert_ok(airbend_rotations_read(query, &list, 1, &options, &rotations, &error));
    airbend_rotations_info info;
    airbend_rotations_get_info(rotations, &info, sizeof info);
    assert_int_equal(reads, 1);
    size_t pose = info.joint_count * sizeof(airbend_quat);
    assert_int_equal(info.templates[3].frame_count, 7);
    assert_memory_equal(info.templates[1].values + 12 * info.joint_count, info.templates[2].values,
                        pose);
    assert_memory_not_equal(info.templates[0].values, info.templates[1].values, 25 * pose);
    assert_memory_equal(info.templates[0].values, info.templates[4].values, 25 * pose);
    airbend_rotations_free(rotations);
}

static void count_fault(void *count, const airbend_error *error) {
    (void)error;
    ++*(size_t *)count;
}

static void a_web_follows_its_files(void **state) {
    (void)state;
    const char *paths[] = {write_walk("kept.bvh", 1), write_walk("gone.bvh", 2),
                           write_walk("changed.bvh", 3)};
    size_t added, faults = 0;
    airbend_files_options options;
    airbend_files_options_init(&options, sizeof options);
    options.on_error = count_fault;
    options.user = &faults;
    airbend_error error;
    gesture_web *web;
    assert_ok(gesture_web_create(&web, &error));
    assert_ok(airbend_web_update(web, paths, 3, &options, &added, &error));
    assert_int_equal(added, 3);

    assert_int_equal(remove(paths[1]), 0);
    write_walk("changed.bvh", 4);
    assert_ok(airbend_web_update(web, paths, 1, &options, &added, &error));
    assert_int_equal(added, 1);
    assert_int_equal(faults, 2);
    assert_int_equal(gesture_web_take_count(web), 2);
    assert_string_equal(gesture_web_take_file(web, 1), paths[2]);

    scratch_text("changed.bvh", "HIERARCHY\nROOT");
    assert_fails(airbend_web_update(web, NULL, 0, &options, NULL, &error), AIRBEND_EPARSE,
                 "changed.bvh");
    gesture_web_free(web);
}

static airbend_status note_duration(void *durations, size_t index, const mocap_clip *clip,
                                    airbend_error *error) {
    (void)error;
    mocap_clip_info info;
    mocap_clip_get_info(clip, &info, sizeof info);
    require(index < 3);
    ((double *)durations)[index] = info.duration;
    return AIRBEND_OK;
}

static void hits_are_cut_out_and_drawn(void **state) {
    (void)state;
    const char *paths[] = {write_walk("a.bvh", 1), write_walk("b.bvh", 2)};
    airbend_error error;
    gesture_web *web;
    gesture_hits *hits;
    assert_ok(gesture_web_create(&web, &error));
    assert_ok(airbend_web_update(web, paths, 2, NULL, NULL, &error));
    assert_ok(gesture_web_build(web, NULL, &error));
    assert_ok(airbend_web_search(web, write_walk("c.bvh", 3), 1, 2, NULL, NULL, &hits, &error));
    require(gesture_hits_count(hits) > 3);

    double durations[3] = {0};
    airbend_cut_options options;
    airbend_cut_options_init(&options, sizeof options);
    options.max_hits = 3;
    options.on_clip = note_duration;
    options.user = durations;
    airbend_picture sheet, plot;
    assert_ok(airbend_hits_cut(web, hits, &options, &sheet, &error));
    for (size_t i = 0; i < 3; i++) {
        gesture_hit hit;
        gesture_hits_get_hit(hits, i, &hit, sizeof hit);
        assert_near(durations[i], hit.end - hit.start, 1 / 30.0);
    }
    assert_int_equal(sheet.height, 3 * 158 + 12);
    free(sheet.rgba);
    assert_ok(gesture_web_draw(web, &plot, &error));
    assert_int_equal(plot.height, 780);
    free(plot.rgba);

    scratch_text("a.bvh", "HIERARCHY\nROOT");
    assert_fails(airbend_hits_cut(web, hits, NULL, &sheet, &error), AIRBEND_EPARSE, "a.bvh");
    assert_null(sheet.rgba);
    gesture_hits_free(hits);
    gesture_web_free(web);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_span_of_a_template_is_found_where_it_was_cut),
        cmocka_unit_test(neighbouring_rows_read_their_file_once),
        cmocka_unit_test(a_web_follows_its_files),
        cmocka_unit_test(hits_are_cut_out_and_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
