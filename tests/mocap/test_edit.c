/* Making clips, sampling them, and editing them. */
#include "tests/mocap/clips.h"

#include "common/roles.h"

enum { FRAMES = 31 };

/* One point, "dot", whose x and single channel hold these values, at 10 fps. */
static mocap_clip *dot_clip(const float *values, size_t count) {
    static const char *const names[] = {"dot"};
    vec3 positions[FRAMES];
    for (size_t frame = 0; frame < count; frame++)
        positions[frame] = (vec3){values[frame], 0, 0};
    mocap_clip_arrays arrays = {sizeof arrays,
                                count,
                                10,
                                .joint_count = 1,
                                .joint_names = names,
                                .positions = positions,
                                .channel_count = 1,
                                .channel_names = names,
                                .channels = values};
    airbend_error error;
    mocap_clip *clip;
    assert_ok(mocap_clip_create(&arrays, &clip, &error));
    return clip;
}

static void senseless_arrays_are_refused(void **state) {
    (void)state;
    airbend_error error;
    mocap_clip *clip;
    assert_fails(mocap_clip_create(NULL, &clip, &error), AIRBEND_EINVAL, "one frame");
    mocap_clip_arrays arrays = {sizeof arrays,
                                2,
                                .times = (const double[]){1, 0},
                                .joint_count = 1,
                                .joint_names = (const char *const[]){"a"},
                                .parents = (const int32_t[]){0},
                                .offsets = &(vec3){0}};
    assert_fails(mocap_clip_create(&arrays, &clip, &error), AIRBEND_EINVAL, "earlier joint");
    arrays.parents = (const int32_t[]){-1};
    assert_fails(mocap_clip_create(&arrays, &clip, &error), AIRBEND_EINVAL, "out of order");
}

static void resampling_slerps_and_sampling_allocates_nothing(void **state) {
    (void)state;
    mocap_clip *clip = clip_from_text("HIERARCHY\nROOT a\n{\nCHANNELS 1 Zrotation\nJOINT b\n{\n"
                                      "OFFSET 1 0 0\n}\n}\nMOTION\nFrames: 2\nFrame Time: 1\n"
                                      "120\n-120\n",
                                      NULL);
    vec3 positions[2];
    size_t before = allocation_count();
    mocap_clip_positions_at(clip, 0.5, positions);
    require(allocation_count() == before);
    assert_at(positions[1], -1, 0, 0);

    airbend_error error;
    mocap_clip *finer, *none;
    assert_ok(mocap_clip_resample(clip, 4, &finer, &error));
    require(info_of(finer).frame_count == 5);
    assert_at(joint_at(finer, 1, "b"), -0.8660254f, 0.5f, 0);
    assert_fails(mocap_clip_resample(clip, 1e30, &none, &error), AIRBEND_ELIMIT, "frames");
    mocap_clip_free(clip);
    mocap_clip_free(finer);
}

static void short_gaps_are_filled_and_trimming_starts_at_zero(void **state) {
    (void)state;
    airbend_error error;
    mocap_clip *clip = dot_clip((const float[]){NAN, 1, NAN, NAN, 4, NAN, NAN, NAN, 8}, 9);
    mocap_clip *filled, *part;
    assert_ok(mocap_clip_fill_gaps(clip, 0.2, &filled, &error));
    assert_at(joint_at(filled, 0, "dot"), 1, 0, 0);
    require(isnan(joint_at(filled, 6, "dot").x));
    assert_ok(mocap_clip_trim(filled, 0.3, 0.4, &part, &error));
    require(info_of(part).frame_count == 2 && info_of(part).times[0] == 0);
    assert_near(info_of(part).channels[0], 3, 1e-6);
    mocap_clip_free(clip);
    mocap_clip_free(filled);
    mocap_clip_free(part);
}

static void smoothing_removes_noise_and_keeps_a_ramp(void **state) {
    (void)state;
    airbend_error error;
    for (int noisy = 0; noisy < 2; noisy++) {
        float values[FRAMES];
        for (int frame = 0; frame < FRAMES; frame++)
            values[frame] = frame == 9 ? NAN : (float)(frame + (frame % 2 ? noisy : -noisy));
        mocap_clip *clip = dot_clip(values, FRAMES), *smooth;
        assert_ok(mocap_clip_smooth(clip, 0.3, &smooth, &error));
        for (size_t frame = 0; frame < FRAMES; frame++)
            if (frame == 9)
                require(isnan(info_of(smooth).channels[frame]));
            else
                assert_near(joint_at(smooth, frame, "dot").x, (double)frame, noisy ? 0.5 : 1e-4);
        mocap_clip_free(clip);
        mocap_clip_free(smooth);
    }
    mocap_clip *person = random_person(2, FRAMES, 1, 0), *smooth;
    assert_ok(mocap_clip_smooth(person, 0.03, &smooth, &error));
    assert_near(worst_distance(person, smooth), 0.005, 0.0049);
    mocap_clip_free(person);
    mocap_clip_free(smooth);
}

static void mirroring_and_changing_space_move_every_joint_exactly(void **state) {
    (void)state;
    airbend_error error;
    mocap_clip *person = random_person(3, FRAMES, 100, 0.5f);
    mocap_clip *const clips[] = {person, points_of(person)};
    for (size_t i = 0; i < 2; i++) {
        mocap_clip *mirrored, *turned, *back;
        assert_ok(mocap_clip_mirror(clips[i], &mirrored, &error));
        assert_ok(mocap_clip_change_space(clips[i], 1, MOCAP_AXIS_Z, &turned, &error));
        for (role joint = 0; joint < ROLE_COUNT; joint++) {
            vec3 at = joint_at(clips[i], 20, role_name(joint));
            assert_at(joint_at(mirrored, 20, role_name(role_mirror(joint))), -at.x, at.y, at.z);
            assert_at(joint_at(turned, 20, role_name(joint)), at.x / 100, -at.z / 100, at.y / 100);
        }
        assert_ok(mocap_clip_change_space(turned, 0.01, MOCAP_AXIS_Y, &back, &error));
        assert_near(worst_distance(back, clips[i]), 0, 1e-3);
        mocap_clip_free(mirrored);
        mocap_clip_free(turned);
        mocap_clip_free(back);
        mocap_clip_free(clips[i]);
    }
}

static void renamed_joints_are_recognised_again(void **state) {
    (void)state;
    airbend_error error;
    mocap_clip *person = random_person(4, 2, 1, 0), *renamed;
    for (size_t scheme = 0; mocap_scheme_name(scheme); scheme++) {
        assert_ok(mocap_clip_rename(person, mocap_scheme_name(scheme), &renamed, &error));
        mocap_clip *copy = clip_through_file(renamed, "renamed.bvh");
        for (role joint = ROLE_LEFT_SHOULDER; joint <= ROLE_LEFT_ELBOW; joint++) {
            assert_string_equal(info_of(copy).joint_names[joint], role_scheme_joint(scheme, joint));
            assert_string_equal(info_of(copy).joint_roles[joint], role_name(joint));
        }
        mocap_clip_free(copy);
        mocap_clip_free(renamed);
    }
    assert_fails(mocap_clip_rename(person, "x", &renamed, &error), AIRBEND_EINVAL, "mixamo");
    mocap_clip_free(person);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(senseless_arrays_are_refused),
        cmocka_unit_test(resampling_slerps_and_sampling_allocates_nothing),
        cmocka_unit_test(short_gaps_are_filled_and_trimming_starts_at_zero),
        cmocka_unit_test(smoothing_removes_noise_and_keeps_a_ramp),
        cmocka_unit_test(mirroring_and_changing_space_move_every_joint_exactly),
        cmocka_unit_test(renamed_joints_are_recognised_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
