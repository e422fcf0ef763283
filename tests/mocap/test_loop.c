/* Loops, motion in place, origins and headings, on synthetic walks and jumps. */
#include "tests/mocap/clips.h"

#include "common/memory.h"

static airbend_error error;

static mocap_clip *exercise(mocap_exercise kind, float turn) {
    mocap_exercise_options options;
    mocap_exercise_options_init(&options, sizeof options);
    options.exercise = kind;
    options.turn = turn;
    mocap_clip *clip;
    assert_ok(mocap_exercise_create(&options, &clip, &error));
    return clip;
}

static vec3 step_after(const mocap_clip *clip, size_t frame, const char *joint) {
    return vec3_sub(joint_at(clip, frame + 1, joint), joint_at(clip, frame, joint));
}

static vec3 travel_of(const mocap_clip *clip) {
    return vec3_sub(joint_at(clip, info_of(clip).frame_count - 1, "hips"),
                    joint_at(clip, 0, "hips"));
}

/* The last pose is the first, and no joint's step changes more across the seam than elsewhere. */
static void check_seam(const mocap_clip *clip) {
    mocap_clip_info info = info_of(clip);
    size_t last = info.frame_count - 1;
    for (size_t joint = 0; joint < info.joint_count; joint++) {
        const char *name = info.joint_names[joint];
        vec3 moved = vec3_sub(joint_at(clip, last, name), joint_at(clip, 0, name));
        assert_near(vec3_distance(moved, travel_of(clip)), 0, 1e-4);
        float sharpest = 1e-4f;
        for (size_t frame = 1; frame < last; frame++)
            sharpest = fmaxf(sharpest, vec3_distance(step_after(clip, frame, name),
                                                     step_after(clip, frame - 1, name)));
        require(vec3_distance(step_after(clip, 0, name), step_after(clip, last - 1, name)) <=
                sharpest);
    }
}

static void a_walk_loops_by_a_stride_and_stays_so_in_place(void **state) {
    (void)state;
    mocap_clip *forms[3] = {exercise(MOCAP_EXERCISE_WALK, 12)};
    forms[1] = points_of(forms[0]);
    assert_ok(mocap_clip_change_space(forms[0], 0, MOCAP_AXIS_Z, &forms[2], &error));
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        double span[2];
        mocap_clip *loop, *still;
        assert_ok(mocap_clip_loop(forms[i], 0, span, &loop, &error));
        assert_near(span[1] - span[0], info_of(loop).duration, 1e-6);
        /* Two of its eight steps. */
        assert_near(vec3_length(travel_of(loop)) / vec3_length(travel_of(forms[i])), 0.27, 0.05);
        check_seam(loop);
        assert_ok(mocap_clip_place(
            loop, &(mocap_place_options){sizeof(mocap_place_options), NAN, NULL, 1}, &still,
            &error));
        assert_near(vec3_length(travel_of(still)), 0, 1e-4);
        check_seam(still);
        mocap_clip_free(loop);
        mocap_clip_free(still);
        mocap_clip_free(forms[i]);
    }
}

static void a_clip_with_no_cycle_is_closed_only_when_asked(void **state) {
    (void)state;
    mocap_clip *walk = exercise(MOCAP_EXERCISE_WALK, 0), *step, *loop;
    assert_ok(mocap_clip_trim(walk, 2, 2.5, &step, &error));
    assert_fails(mocap_clip_loop(step, 0, NULL, &loop, &error), AIRBEND_EINVAL, "no cycle");
    assert_ok(mocap_clip_loop(step, INFINITY, NULL, &loop, &error));
    assert_int_equal(info_of(loop).frame_count, info_of(step).frame_count);
    check_seam(loop);
    mocap_clip_free(loop);
    assert_ok(mocap_clip_loop(walk, 1.6, NULL, &loop, &error));
    require(info_of(loop).duration >= 1.6);
    mocap_clip_free(loop);
    mocap_clip_free(step);
    mocap_clip_free(walk);
}

static void a_clip_starts_where_and_as_it_is_told(void **state) {
    (void)state;
    mocap_clip *jump = exercise(MOCAP_EXERCISE_JUMP, NAN), *moved, *still;
    mocap_place_options options = {sizeof options, 90, &(vec3){3, 0.5f, -2}};
    assert_ok(mocap_clip_place(jump, &options, &moved, &error));
    assert_at(joint_at(moved, 0, "hips"), 3, joint_at(jump, 0, "hips").y + 0.5f, -2);
    assert_near(travel_of(moved).x, hypotf(travel_of(jump).x, travel_of(jump).z), 1e-3);
    options = (mocap_place_options){sizeof options, NAN, NULL, 1};
    assert_ok(mocap_clip_place(moved, &options, &still, &error));
    for (size_t frame = 0; frame < info_of(still).frame_count; frame++) {
        vec3 hips = joint_at(still, frame, "hips");
        require(hypotf(hips.x, hips.z) < 0.13f);
        assert_near(hips.y, joint_at(moved, frame, "hips").y, 1e-5);
    }
    mocap_clip_free(jump);
    mocap_clip_free(moved);
    mocap_clip_free(still);
}

static mocap_clip *markers_in_place(const mocap_clip *walk, size_t empty_frames) {
    static vec3 markers[256 * 32];
    mocap_clip_info info = info_of(walk);
    for (size_t i = 0; i < COUNT_OF(markers); i++)
        markers[i] = (vec3){NAN, NAN, NAN};
    for (size_t frame = 0; frame < info.frame_count; frame++)
        mocap_clip_positions(walk, frame, markers + (empty_frames + frame) * info.joint_count);
    for (size_t i = 0; i < COUNT_OF(markers); i++)
        markers[i] = vec3_scale(markers[i], 1000);
    mocap_clip_arrays arrays = {sizeof arrays,
                                .frame_count = info.frame_count + 2 * empty_frames,
                                .fps = info.fps,
                                .joint_count = info.joint_count,
                                .joint_names = info.joint_names,
                                .positions = markers};
    mocap_clip *points, *still;
    assert_ok(mocap_clip_create(&arrays, &points, &error));
    mocap_place_options options = {sizeof options, 0, NULL, 1};
    assert_ok(mocap_clip_place(points, &options, &still, &error));
    mocap_clip_free(points);
    return still;
}

static void empty_frames_at_the_ends_change_nothing_in_place(void **state) {
    (void)state;
    mocap_clip *walk = exercise(MOCAP_EXERCISE_WALK, 90);
    mocap_clip *whole = markers_in_place(walk, 0), *padded = markers_in_place(walk, 10);
    for (size_t frame = 0; frame < info_of(walk).frame_count; frame++)
        require(vec3_distance(joint_at(whole, frame, "left_wrist"),
                              joint_at(padded, frame + 10, "left_wrist")) < 1);
    mocap_clip_free(walk);
    mocap_clip_free(whole);
    mocap_clip_free(padded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_loops_by_a_stride_and_stays_so_in_place),
        cmocka_unit_test(a_clip_with_no_cycle_is_closed_only_when_asked),
        cmocka_unit_test(a_clip_starts_where_and_as_it_is_told),
        cmocka_unit_test(empty_frames_at_the_ends_change_nothing_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
