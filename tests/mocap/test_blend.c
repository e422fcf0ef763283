#include "tests/mocap/clips.h"

#include "common/memory.h"

enum { WALKS = 3, MOST_JOINTS = 64 };
static const float TURNS[WALKS] = {-60, 10, 60};

static airbend_error error;
static mocap_clip *walks[WALKS];
static mocap_registration *registration;
static size_t warning_count;

static void count_warning(void *user, const char *message) {
    (void)user;
    (void)message;
    warning_count++;
}

/* Kovar's closed form, written plainly. */
static float pose_cost(const vec3 *a, const vec3 *b, size_t count) {
    vec3 mean_a = {0}, mean_b = {0};
    for (size_t i = 0; i < count; i++) {
        mean_a = vec3_add(mean_a, vec3_scale((vec3){a[i].x, 0, a[i].z}, 1 / (float)count));
        mean_b = vec3_add(mean_b, vec3_scale((vec3){b[i].x, 0, b[i].z}, 1 / (float)count));
    }
    float squares = 0, along = 0, across = 0;
    for (size_t i = 0; i < count; i++) {
        vec3 p = vec3_sub(a[i], mean_a), q = vec3_sub(b[i], mean_b);
        squares += vec3_dot(p, p) + vec3_dot(q, q) - 2 * p.y * q.y;
        along += p.x * q.x + p.z * q.z;
        across += p.x * q.z - q.x * p.z;
    }
    return fmaxf(squares - 2 * hypotf(along, across), 0);
}

static airbend_status compare(void *user, const vec3 *a, size_t a_count, const vec3 *b,
                              size_t b_count, size_t points, float *costs, airbend_error *failure) {
    (void)user;
    (void)failure;
    for (size_t i = 0; i < a_count; i++)
        for (size_t j = 0; j < b_count; j++)
            costs[i * b_count + j] = pose_cost(a + i * points, b + j * points, points);
    return AIRBEND_OK;
}

static mocap_blend_options blending(void) {
    mocap_blend_options options;
    mocap_blend_options_init(&options, sizeof options);
    options.compare = compare;
    options.warn = count_warning;
    return options;
}

static mocap_clip *exercise(mocap_exercise kind, uint64_t person, uint64_t take, float turn) {
    mocap_exercise_options options;
    mocap_exercise_options_init(&options, sizeof options);
    options.exercise = kind;
    options.seed = person;
    options.take = take;
    options.steps = 4;
    options.turn = turn;
    mocap_clip *clip;
    assert_ok(mocap_exercise_create(&options, &clip, &error));
    return clip;
}

static airbend_status enrol(mocap_clip *const *clips, size_t count, mocap_registration **out) {
    mocap_blend_options options = blending();
    return mocap_registration_create((const mocap_clip *const *)clips, count, &options, out,
                                     &error);
}

static int set_up(void **state) {
    (void)state;
    for (size_t i = 0; i < WALKS; i++)
        walks[i] = exercise(MOCAP_EXERCISE_WALK, 1, i + 1, TURNS[i]);
    assert_ok(enrol(walks, WALKS, &registration));
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    mocap_registration_free(registration);
    for (size_t i = 0; i < WALKS; i++)
        mocap_clip_free(walks[i]);
    return 0;
}

static double heading(const mocap_clip *clip, size_t frame) {
    vec3 across = vec3_sub(joint_at(clip, frame, "left_hip"), joint_at(clip, frame, "right_hip"));
    return atan2f(-across.z, across.x) * 180 / PI;
}

static double turn_of(const mocap_clip *clip) {
    return heading(clip, info_of(clip).frame_count - 1) - heading(clip, 0);
}

static float longest_step(const mocap_clip *clip, const char *joint) {
    float longest = 0;
    for (size_t i = 1; i < info_of(clip).frame_count; i++)
        longest =
            fmaxf(longest, vec3_distance(joint_at(clip, i, joint), joint_at(clip, i - 1, joint)));
    return longest;
}

static mocap_clip *blend(const float *weights, size_t key_count) {
    mocap_clip *clip;
    assert_ok(mocap_registration_blend(registration, weights, key_count, &clip, &error));
    return clip;
}

static void one_weight_gives_its_example(void **state) {
    (void)state;
    for (size_t i = 0; i < WALKS; i++) {
        float weights[WALKS] = {0};
        weights[i] = 2;
        mocap_clip *made = blend(weights, 1);
        assert_int_equal(info_of(made).frame_count, info_of(walks[i]).frame_count);
        assert_near(worst_distance(made, walks[i]), 0, 0.02);
        mocap_clip_free(made);
    }
}

static void turns_mix_by_their_weights_and_bones_keep_their_length(void **state) {
    (void)state;
    float shin =
        vec3_distance(joint_at(walks[0], 0, "left_knee"), joint_at(walks[0], 0, "left_ankle"));
    for (int step = -1; step <= 11; step++) {
        float left = (float)step / 10;
        mocap_clip *made = blend((float[WALKS]){1 - left, 0, left}, 1);
        assert_near(turn_of(made), (1 - left) * turn_of(walks[0]) + left * turn_of(walks[2]), 3);
        for (size_t i = 0; i < info_of(made).frame_count; i++)
            assert_near(
                vec3_distance(joint_at(made, i, "left_knee"), joint_at(made, i, "left_ankle")),
                shin, 1e-5);
        mocap_clip_free(made);
    }
}

static void weights_may_change_as_it_plays(void **state) {
    (void)state;
    mocap_clip *made = blend((float[]){1, 0, 0, 0, 0, 1}, 2);
    size_t last = info_of(made).frame_count - 1;
    require(heading(made, last / 2) < heading(made, 0) - 5);
    require(heading(made, last) > heading(made, last / 2) + 5);
    require(longest_step(made, "left_ankle") < 1.2f * fmaxf(longest_step(walks[0], "left_ankle"),
                                                            longest_step(walks[2], "left_ankle")));
    mocap_clip_free(made);
}

static void a_mixer_plays_the_same_blend_without_allocating(void **state) {
    (void)state;
    const float weights[WALKS] = {0.2f, 0.3f, 0.5f};
    mocap_clip *whole = blend(weights, 1);
    mocap_mixer *mixer;
    assert_ok(mocap_mixer_create(registration, &mixer, &error));
    vec3 positions[MOST_JOINTS];
    quat rotations[MOST_JOINTS];
    size_t before = allocation_count(), frames = 1;
    while (mocap_mixer_step(mixer, weights, 1.0 / 30, positions, rotations))
        frames++;
    assert_int_equal(allocation_count(), before);
    assert_near((double)frames, (double)info_of(whole).frame_count, 1);
    mocap_clip_pose_to_world(whole, positions, rotations);
    assert_near(vec3_distance(positions[mocap_clip_find_joint(whole, "head")],
                              joint_at(whole, info_of(whole).frame_count - 1, "head")),
                0, 0.005);
    mocap_mixer_free(mixer);
    mocap_clip_free(whole);
}

static void a_join_goes_on_from_where_the_first_clip_ends(void **state) {
    (void)state;
    mocap_blend_options options = blending();
    mocap_clip *made;
    assert_ok(
        mocap_clip_join((const mocap_clip *[]){walks[2], walks[2]}, 2, &options, &made, &error));
    require(turn_of(made) > 1.3 * turn_of(walks[2]));
    assert_near(vec3_distance(joint_at(made, 3, "head"), joint_at(walks[2], 3, "head")), 0, 0.01);
    require(longest_step(made, "hips") < 1.2f * longest_step(walks[2], "hips"));
    mocap_clip_free(made);
}

static void measure_duration(void *user, const mocap_clip *clip, float *values) {
    (void)user;
    values[0] = (float)info_of(clip).duration;
}

static mocap_blend_space_options by_turn(size_t samples, size_t threads) {
    static const mocap_parameter turn = MOCAP_PARAMETER_TURN;
    mocap_blend_space_options options;
    mocap_blend_space_options_init(&options, sizeof options);
    options.parameters = &turn;
    options.parameter_count = 1;
    options.samples = samples;
    options.threads.count = threads;
    options.warn = count_warning;
    return options;
}

static mocap_clip *request(const mocap_blend_space *space, float target) {
    mocap_clip *made;
    assert_ok(mocap_blend_space_request(space, &target, NULL, NULL, &made, &error));
    return made;
}

static void requests_are_met_or_warned_of(void **state) {
    (void)state;
    mocap_blend_space_options options = by_turn(100, 2);
    mocap_blend_space *space;
    assert_ok(mocap_blend_space_create(registration, &options, &space, &error));
    warning_count = 0;
    for (int degrees = -45; degrees <= 45; degrees += 15) {
        mocap_clip *made = request(space, (float)degrees);
        assert_near(turn_of(made), degrees, 1);
        mocap_clip_free(made);
    }
    assert_int_equal(warning_count, 0);
    mocap_clip *made = request(space, 170);
    assert_near(turn_of(made), turn_of(walks[2]), 20);
    assert_int_equal(warning_count, 1);
    mocap_clip_free(made);
    assert_fails(mocap_blend_space_request(space, &(float){NAN}, NULL, NULL, &made, &error),
                 AIRBEND_EINVAL, "not finite");
    mocap_blend_space_free(space);
}

static void a_loaded_space_answers_as_a_new_one_on_any_threads(void **state) {
    (void)state;
    mocap_blend_space_options one = by_turn(200, 1), three = by_turn(200, 3);
    mocap_blend_space *saved, *loaded, *fresh;
    assert_ok(mocap_blend_space_create(registration, &one, &saved, &error));
    assert_ok(mocap_blend_space_save(saved, scratch_path("walks.space"), &error));
    assert_ok(mocap_blend_space_load(scratch_path("walks.space"), NULL, &loaded, &error));
    assert_ok(mocap_blend_space_create(registration, &three, &fresh, &error));
    mocap_clip *first = request(loaded, 33), *second = request(fresh, 33);
    assert_near(worst_distance(first, second), 0, 0);
    mocap_clip_free(first);
    mocap_clip_free(second);
    mocap_blend_space_free(saved);
    mocap_blend_space_free(loaded);
    mocap_blend_space_free(fresh);
}

static void a_caller_may_measure_its_own_parameter(void **state) {
    (void)state;
    mocap_blend_space_options options = by_turn(100, 1);
    options.parameter_count = 0;
    options.measure = measure_duration;
    options.measure_count = 1;
    mocap_blend_space *space;
    assert_ok(mocap_blend_space_create(registration, &options, &space, &error));
    mocap_blend_space_info info;
    mocap_blend_space_get_info(space, &info, sizeof info);
    require(info.high[0] - info.low[0] > 0.1f);
    float middle = (info.low[0] + info.high[0]) / 2;
    mocap_clip *made = request(space, middle);
    assert_near(info_of(made).duration, middle, 1.0 / 30);
    mocap_clip_free(made);
    mocap_blend_space_free(space);
}

static void another_body_is_retargeted_and_another_action_refused(void **state) {
    (void)state;
    mocap_clip *clips[] = {walks[0], exercise(MOCAP_EXERCISE_WALK, 5, 1, 0)}, *made;
    mocap_registration *pair;
    warning_count = 0;
    assert_ok(enrol(clips, 2, &pair));
    assert_int_equal(warning_count, 1);
    assert_fails(mocap_registration_blend(pair, (float[]){1, -1}, 1, &made, &error), AIRBEND_EINVAL,
                 "add up");
    mocap_registration_free(pair);
    mocap_clip_free(clips[1]);
    clips[1] = exercise(MOCAP_EXERCISE_REACH, 1, 1, NAN);
    assert_fails(enrol(clips, 2, &pair), AIRBEND_EINVAL, "too unlike");
    mocap_clip_free(clips[1]);
}

static airbend_status give_up(void *user, const vec3 *a, size_t a_count, const vec3 *b,
                              size_t b_count, size_t points, float *costs, airbend_error *failure) {
    compare(user, a, a_count, b, b_count, points, costs, failure);
    return AIRBEND_EIO;
}

static void a_callers_mistakes_get_messages(void **state) {
    (void)state;
    mocap_registration *made;
    assert_fails(enrol((mocap_clip *[]){walks[0], NULL}, 2, &made), AIRBEND_EINVAL, "clip 2");
    mocap_blend_options options = blending();
    options.compare = give_up;
    assert_fails(
        mocap_registration_create((const mocap_clip *const *)walks, 2, &options, &made, &error),
        AIRBEND_EIO, "a callback failed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_weight_gives_its_example),
        cmocka_unit_test(turns_mix_by_their_weights_and_bones_keep_their_length),
        cmocka_unit_test(weights_may_change_as_it_plays),
        cmocka_unit_test(a_mixer_plays_the_same_blend_without_allocating),
        cmocka_unit_test(a_join_goes_on_from_where_the_first_clip_ends),
        cmocka_unit_test(requests_are_met_or_warned_of),
        cmocka_unit_test(a_loaded_space_answers_as_a_new_one_on_any_threads),
        cmocka_unit_test(a_caller_may_measure_its_own_parameter),
        cmocka_unit_test(another_body_is_retargeted_and_another_action_refused),
        cmocka_unit_test(a_callers_mistakes_get_messages),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
