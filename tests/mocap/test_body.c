/* Fitting, retargeting and drawing. */
#include "tests/mocap/clips.h"

#include "common/math/random.h"
#include "common/roles.h"

enum { FRAMES = 40, SIDE = 96 };

static vec3 direction_of(const mocap_clip *clip, size_t frame, role from) {
    return vec3_normalize(vec3_sub(joint_at(clip, frame, role_name(from + 1)),
                                   joint_at(clip, frame, role_name(from))));
}

static void assert_limbs_agree(const mocap_clip *first, const mocap_clip *second) {
    static const role limbs[] = {ROLE_LEFT_SHOULDER, ROLE_RIGHT_ELBOW, ROLE_LEFT_WRIST,
                                 ROLE_RIGHT_HIP, ROLE_LEFT_KNEE};
    for (size_t frame = 0; frame < FRAMES; frame++)
        for (size_t i = 0; i < sizeof limbs / sizeof *limbs; i++)
            assert_near(vec3_distance(direction_of(first, frame, limbs[i]),
                                      direction_of(second, frame, limbs[i])),
                        0, 1e-3);
}

static void points_with_steady_bones_are_fitted_exactly(void **state) {
    (void)state;
    airbend_error error;
    mocap_clip *person = random_person(5, FRAMES, 1, 0), *points = points_of(person), *fitted;
    assert_ok(mocap_clip_fit_skeleton(points, &fitted, &error));
    require(info_of(fitted).kind == MOCAP_SKELETON);
    assert_near(worst_distance(points, fitted), 0, 1e-4);
    assert_at(info_of(fitted).offsets[mocap_clip_find_joint(fitted, "left_elbow")], 0.3f, 0, 0);
    assert_at(info_of(fitted).offsets[mocap_clip_find_joint(fitted, "right_knee")], 0, -0.43f, 0);
    mocap_clip_free(person);
    mocap_clip_free(points);
    mocap_clip_free(fitted);
}

static void a_body_with_no_spine_gets_one_and_markers_slide(void **state) {
    (void)state;
    mocap_clip *torso = clip_from_text(
        "time,left_shoulder_x,left_shoulder_y,left_shoulder_z,right_shoulder_x,right_shoulder_y,"
        "right_shoulder_z,left_hip_x,left_hip_y,left_hip_z,right_hip_x,right_hip_y,right_hip_z\n"
        "0,2,5,0,-2,5,0,1,0,0,-1,0,0\n1,2,5,1,-2,5,1,,,,,,\n2,2,5,2,-2,5,2,1,0,2,-1,0,2\n",
        NULL);
    mocap_bone bones[4];
    require(mocap_clip_bones(torso, bones) == 4);
    mocap_clip *fitted = clip_through_file(torso, "torso.bvh");
    assert_at(joint_at(fitted, 1, "neck"), 0, 5, 1);
    assert_at(joint_at(fitted, 1, "hips"), 0, 0, 1);

    mocap_clip *markers = clip_from_text("time,a_x,a_y,a_z\n0,1,2,3\n1,4,5,6\n", NULL);
    mocap_clip *carried = clip_through_file(markers, "markers.bvh");
    require(mocap_clip_bones(markers, bones) == 0 && worst_distance(markers, carried) == 0);
    mocap_clip_free(torso);
    mocap_clip_free(fitted);
    mocap_clip_free(markers);
    mocap_clip_free(carried);
}

static void retargeting_keeps_limb_directions_and_scales_travel(void **state) {
    (void)state;
    airbend_error error;
    mocap_clip *source = random_person(6, FRAMES, 1, 0), *points = points_of(source);
    mocap_clip *target = random_person(7, 1, 80, 0.9f), *result;
    const mocap_retarget_options unplanted = {sizeof unplanted, .feet = MOCAP_FEET_FREE};
    assert_ok(mocap_clip_retarget_with(source, source, &unplanted, &result, &error));
    assert_near(worst_distance(source, result), 0, 1e-4);
    mocap_clip_free(result);
    for (int from_points = 0; from_points < 2; from_points++) {
        assert_ok(mocap_clip_retarget_with(from_points ? points : source, target, &unplanted,
                                           &result, &error));
        assert_limbs_agree(source, result);
        assert_near(joint_at(result, 0, "hips").y, 80, 0.2);
        assert_near(joint_at(result, 30, "left_hip").x, 80 * joint_at(source, 30, "left_hip").x,
                    0.01);
        mocap_clip_free(result);
    }
    mocap_clip_free(source);
    mocap_clip_free(points);
    mocap_clip_free(target);
}

static void a_live_pose_holds_lost_points_without_allocating(void **state) {
    (void)state;
    airbend_error error;
    mocap_clip *person = random_person(8, 2, 1, 0), *points = points_of(person);
    mocap_retargeter *retargeter;
    assert_ok(mocap_retargeter_create(points, person, &retargeter, &error));
    vec3 seen[ROLE_COUNT], translations[ROLE_COUNT];
    quat whole[ROLE_COUNT], partial[ROLE_COUNT];
    mocap_clip_positions(points, 0, seen);
    size_t before = allocation_count();
    mocap_retargeter_apply(retargeter, seen, NULL, translations, whole);
    seen[ROLE_LEFT_ELBOW] = seen[ROLE_RIGHT_HIP] = seen[ROLE_HIPS] = (vec3){NAN, NAN, NAN};
    mocap_retargeter_apply(retargeter, seen, NULL, translations, partial);
    require(allocation_count() == before && vec3_is_finite(translations[ROLE_HIPS]));
    for (role joint = 0; joint < ROLE_COUNT; joint++)
        assert_near(fabsf(quat_dot(whole[joint], partial[joint])), 1, 1e-5);
    mocap_retargeter_free(retargeter);
    mocap_clip_free(person);
    mocap_clip_free(points);
}

static mocap_clip *synthetic_walk(void) {
    airbend_error error;
    mocap_clip *walk;
    mocap_exercise_options options;
    mocap_exercise_options_init(&options, sizeof options);
    assert_ok(mocap_exercise_create(&options, &walk, &error));
    return walk;
}

/* Metres a second, while the toes are within 2 mm of the floor. */
static float sliding_of(const vec3 *toes, size_t count, float floor) {
    float sum = 0, frames = 0;
    for (size_t frame = 1; frame < count; frame++) {
        require(toes[frame].y > floor - 0.01f);
        if (fmaxf(toes[frame].y, toes[frame - 1].y) < floor + 0.002f) {
            sum += hypotf(toes[frame].x - toes[frame - 1].x, toes[frame].z - toes[frame - 1].z);
            frames++;
        }
    }
    require(frames > (float)count / 4);
    return 30 * sum / frames;
}

static void uneven_frames_are_planted_as_they_will_be_written(void **state) {
    (void)state;
    enum { MOST = 256 };
    static vec3 seen[MOST][ROLE_COUNT];
    static double times[MOST];
    airbend_error error;
    mocap_clip *walk = synthetic_walk(), *points, *played, *unplanted;
    mocap_clip_arrays arrays;
    mocap_clip_arrays_init(&arrays, sizeof arrays);
    for (size_t frame = 0; frame < info_of(walk).frame_count; frame++)
        if (frame % 7 < 5) {
            times[arrays.frame_count] = info_of(walk).times[frame];
            mocap_clip_positions(walk, frame, seen[arrays.frame_count++]);
        }
    arrays.times = times;
    arrays.joint_count = ROLE_COUNT;
    arrays.joint_names = info_of(walk).joint_names;
    arrays.positions = seen[0];
    assert_ok(mocap_clip_create(&arrays, &points, &error));
    assert_ok(mocap_clip_retarget(points, walk, &played, &error));
    mocap_clip *written = clip_through_file(played, "uneven.bvh");
    assert_near(worst_distance(played, written), 0, 1e-3);
    mocap_retarget_options options = {sizeof options, .feet = MOCAP_FEET_FREE};
    assert_ok(mocap_clip_retarget_with(points, walk, &options, &unplanted, &error));
    assert_int_equal(info_of(unplanted).frame_count, arrays.frame_count);
    mocap_clip *clips[] = {walk, points, played, written, unplanted};
    for (size_t i = 0; i < 5; i++)
        mocap_clip_free(clips[i]);
}

static void live_feet_stand_still_on_the_floor(void **state) {
    (void)state;
    enum { MOST = 256 };
    airbend_error error;
    mocap_clip *walk = synthetic_walk(), *points = points_of(walk), *first;
    mocap_clip *rig = random_person(7, 1, 1.2f, 0);
    assert_ok(mocap_clip_trim(points, 0, 0, &first, &error));
    mocap_retargeter *retargeter;
    assert_ok(mocap_retargeter_create(first, rig, &retargeter, &error));
    size_t count = info_of(points).frame_count, before = allocation_count();
    require(count <= MOST && info_of(points).joint_count <= ROLE_COUNT);
    rng random = {3};
    vec3 toes[MOST], seen[ROLE_COUNT], positions[ROLE_COUNT];
    quat rotations[ROLE_COUNT];
    for (size_t frame = 0; frame < count; frame++) {
        mocap_clip_positions(points, frame, seen);
        for (size_t joint = 0; joint < info_of(points).joint_count; joint++)
            seen[joint] = vec3_add(seen[joint], (vec3){0.005f * rng_normal(&random), -2,
                                                       0.005f * rng_normal(&random)});
        mocap_retargeter_apply(retargeter, seen, NULL, positions, rotations);
        mocap_clip_pose_to_world(rig, positions, rotations);
        toes[frame] = positions[ROLE_LEFT_FOOT];
    }
    require(allocation_count() == before);
    assert_near(sliding_of(toes, count, 0.048f), 0, 0.03); /* as high as they are at rest */
    mocap_retargeter_free(retargeter);
    mocap_clip_free(walk);
    mocap_clip_free(points);
    mocap_clip_free(first);
    mocap_clip_free(rig);
}

static airbend_status draw(const mocap_clip *clip, size_t threads, uint8_t *pixels) {
    mocap_view_options options = {sizeof options, SIDE, SIDE, 0, 10, {threads}};
    mocap_view *view;
    airbend_status status = mocap_view_create(clip, &options, &view, NULL);
    if (status == AIRBEND_OK)
        mocap_view_draw(view, 0, pixels);
    mocap_view_free(view);
    return status;
}

static void from_the_front_the_blue_left_arm_is_on_the_right(void **state) {
    (void)state;
    static uint8_t pixels[4 * SIDE * SIDE], threaded[4 * SIDE * SIDE];
    mocap_clip *person = random_person(9, 1, 1, 0);
    require(draw(person, 1, pixels) == AIRBEND_OK && draw(person, 3, threaded) == AIRBEND_OK);
    assert_memory_equal(pixels, threaded, sizeof pixels);
    int blue = 0, orange = 0;
    for (int pixel = 0; pixel < SIDE * SIDE / 2; pixel++) {
        int blueness = pixels[4 * pixel + 2] - pixels[4 * pixel];
        int side = pixel % SIDE >= SIDE / 2 ? 1 : -1;
        blue += blueness > 60 ? side : 0;
        orange += blueness < -60 ? side : 0;
    }
    require(blue > 20 && orange < -20);
    mocap_clip_free(person);
}

static airbend_status use_every_tool(const mocap_clip *points, const char *bvh, const char *glb) {
    static uint8_t pixels[4 * SIDE * SIDE];
    mocap_clip *clips[6] = {0};
    airbend_status status = mocap_clip_write(points, bvh, NULL, NULL);
    status = status ? status : mocap_clip_read(bvh, NULL, &clips[0], NULL);
    status = status ? status : mocap_clip_smooth(clips[0], 0.1, &clips[1], NULL);
    status = status ? status : mocap_clip_mirror(clips[1], &clips[2], NULL);
    status = status ? status : mocap_clip_rename(clips[2], "unity", &clips[3], NULL);
    status = status ? status : mocap_clip_retarget(points, clips[3], &clips[4], NULL);
    status = status ? status : mocap_clip_resample(clips[4], 10, &clips[5], NULL);
    status = status ? status : draw(clips[5], 1, pixels);
    status = status ? status : mocap_clip_write(clips[5], glb, NULL, NULL);
    for (size_t i = 0; i < 6; i++)
        mocap_clip_free(clips[i]);
    return status;
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    mocap_clip *person = random_person(10, 2, 1, 0), *points = points_of(person);
    const char *bvh = scratch_path("a.bvh"), *glb = scratch_path("a.glb");
    airbend_status status = AIRBEND_ENOMEM;
    long countdown = 0;
    for (; status == AIRBEND_ENOMEM; countdown++) {
        fail_allocation(countdown);
        status = use_every_tool(points, bvh, glb);
        fail_allocation(-1);
    }
    require(status == AIRBEND_OK && countdown > 400);
    mocap_clip_free(person);
    mocap_clip_free(points);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_with_steady_bones_are_fitted_exactly),
        cmocka_unit_test(a_body_with_no_spine_gets_one_and_markers_slide),
        cmocka_unit_test(retargeting_keeps_limb_directions_and_scales_travel),
        cmocka_unit_test(a_live_pose_holds_lost_points_without_allocating),
        cmocka_unit_test(uneven_frames_are_planted_as_they_will_be_written),
        cmocka_unit_test(live_feet_stand_still_on_the_floor),
        cmocka_unit_test(from_the_front_the_blue_left_arm_is_on_the_right),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
