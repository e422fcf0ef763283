#include "tests/mocap/clips.h"

#include "common/math/random.h"
#include "common/memory.h"

#include <stdio.h>

static const char MENU[] = "[any]\nundo = undo\n"
                           "[start]\nlegs = group legs\narm = group Right Arm\nall = group body\n"
                           "hand = group forearm\n"
                           "[order legs]\nwalk = play walk.bvh\njump = play jump.bvh\n"
                           "veer = play veer.bvh\npace = play pace\n"
                           "[order]\nreach = play reach.bvh\nflail = play other.bvh\n"
                           "walk = play jump.bvh\n"
                           "[end]\nmore = more\nthen = then\ndone = finish\nfast = speed 2\n"
                           "long = length 3\nsmall = size 0,5\n"
                           "[motion pace]\nfile = walk.bvh\nscales = speed\n"
                           "[group forearm]\njoints = right_elbow, head\n";
static const char *const LEGS[] = {"hips",       "left_hip",    "left_knee",
                                   "left_ankle", "left_foot",   "right_hip",
                                   "right_knee", "right_ankle", "right_foot"};

static airbend_error error;
static mocap_menu *menu;
static mocap_clip *walk, *reach;

static mocap_clip *exercise(mocap_exercise kind, float turn, const char *name) {
    mocap_exercise_options options;
    mocap_exercise_options_init(&options, sizeof options);
    options.exercise = kind;
    options.turn = turn;
    mocap_clip *made;
    assert_ok(mocap_exercise_create(&options, &made, &error));
    mocap_clip *read = clip_through_file(made, name);
    mocap_clip_free(made);
    return read;
}

static int set_up(void **state) {
    (void)state;
    walk = exercise(MOCAP_EXERCISE_WALK, 0, "walk.bvh");
    reach = exercise(MOCAP_EXERCISE_REACH, NAN, "reach.bvh");
    mocap_clip_free(exercise(MOCAP_EXERCISE_WALK, 90, "veer.bvh"));
    mocap_clip_free(exercise(MOCAP_EXERCISE_JUMP, NAN, "jump.bvh"));
    mocap_clip *other = random_person(3, 40, 100, 0.5f);
    mocap_clip_free(clip_through_file(other, "other.bvh"));
    mocap_clip_free(other);
    assert_ok(mocap_menu_read(scratch_text("menu.ini", MENU), NULL, &menu, &error));
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    mocap_menu_free(menu);
    mocap_clip_free(walk);
    mocap_clip_free(reach);
    return 0;
}

static mocap_author_info state_of(const mocap_author *author) {
    mocap_author_info info;
    mocap_author_get_info(author, &info, sizeof info);
    return info;
}

/* Every gesture must be accepted. */
static mocap_clip *compose(const char *gestures, double magnitude) {
    mocap_author *author;
    assert_ok(mocap_author_create(menu, &author, &error));
    char word[16];
    for (int used; sscanf(gestures, "%15s%n", word, &used) == 1; gestures += used) {
        assert_ok(mocap_author_push(author, 0, word, 1, magnitude, &error));
        require(state_of(author).accepted);
    }
    mocap_clip *clip;
    assert_ok(mocap_author_compose(author, &clip, &error));
    mocap_author_free(author);
    return clip;
}

static size_t last_frame(const mocap_clip *clip) {
    return info_of(clip).frame_count - 1;
}

static vec3 travel(const mocap_clip *clip) {
    return vec3_sub(joint_at(clip, last_frame(clip), "hips"), joint_at(clip, 0, "hips"));
}

static quat rotation_of(const mocap_clip *clip, size_t frame, const char *name) {
    quat rotations[64];
    mocap_clip_pose(clip, frame, NULL, rotations);
    return rotations[mocap_clip_find_joint(clip, name)];
}

static bool turns_alike(const mocap_clip *a, const mocap_clip *b, const char *name) {
    for (size_t frame = 0; frame < MIN(last_frame(a), last_frame(b)) / 2; frame++)
        if (fabsf(quat_dot(rotation_of(a, frame, name), rotation_of(b, frame, name))) < 0.99999f)
            return false;
    return true;
}

static float longest_stride(const mocap_clip *clip, const char *name) {
    float longest = 0;
    for (size_t frame = 0; frame < last_frame(clip); frame++)
        longest = fmaxf(
            longest, vec3_distance(joint_at(clip, frame, name), joint_at(clip, frame + 1, name)));
    return longest;
}

/* The mean distance that the stillest ankle or toe moves along the floor in a frame. */
static float sliding(const mocap_clip *clip) {
    float sum = 0;
    static const char *const feet[] = {"left_ankle", "left_foot", "right_ankle", "right_foot"};
    for (size_t i = 0; i < last_frame(clip); i++) {
        float least = INFINITY;
        for (size_t foot = 0; foot < COUNT_OF(feet); foot++) {
            vec3 step = vec3_sub(joint_at(clip, i + 1, feet[foot]), joint_at(clip, i, feet[foot]));
            least = fminf(least, hypotf(step.x, step.z));
        }
        sum += least;
    }
    return sum / (float)last_frame(clip);
}

static void a_typical_gesture_plays_the_clip_as_recorded(void **state) {
    (void)state;
    mocap_clip *made = compose("legs walk done", 1);
    assert_int_equal(last_frame(made), last_frame(walk));
    assert_near(worst_distance(made, walk), 0, 1e-4);
    mocap_clip_free(made);
}

static void an_opening_t_pose_is_left_out(void **state) {
    (void)state;
    static vec3 translations[256 * 32];
    static quat rotations[256 * 32];
    mocap_clip_info info = info_of(walk);
    for (size_t joint = 0; joint < info.joint_count; joint++) {
        translations[joint] = info.offsets[joint];
        rotations[joint] = QUAT_IDENTITY;
    }
    for (size_t frame = 0; frame < info.frame_count; frame++)
        mocap_clip_pose(walk, frame, translations + (frame + 1) * info.joint_count,
                        rotations + (frame + 1) * info.joint_count);
    mocap_clip_arrays arrays = {sizeof arrays,
                                .frame_count = info.frame_count + 1,
                                .fps = info.fps,
                                .joint_count = info.joint_count,
                                .joint_names = info.joint_names,
                                .parents = info.parents,
                                .offsets = info.offsets,
                                .positions = translations,
                                .rotations = rotations};
    mocap_clip *posed;
    assert_ok(mocap_clip_create(&arrays, &posed, &error));
    mocap_clip_free(clip_through_file(posed, "posed.bvh"));
    mocap_menu *usual = menu;
    const char *text = "[start]\nlegs = group legs\n[order]\nwalk = play posed.bvh\n"
                       "[end]\ndone = finish\n";
    assert_ok(mocap_menu_read(scratch_text("posed.ini", text), NULL, &menu, &error));
    mocap_clip *made = compose("legs walk done", 1);
    mocap_menu_free(menu);
    menu = usual;
    assert_near(worst_distance(made, walk), 0, 1e-3);
    mocap_clip_free(made);
    mocap_clip_free(posed);
}

static void each_joint_follows_the_last_group_that_has_it(void **state) {
    (void)state;
    mocap_clip *made = compose("legs walk more arm reach", 1);
    require(turns_alike(made, reach, "right_shoulder") &&
            !turns_alike(made, walk, "right_shoulder"));
    require(turns_alike(made, walk, "left_shoulder") && turns_alike(made, walk, "chest"));
    mocap_clip_free(made);
    made = compose("all reach more legs walk", 1);
    require(turns_alike(made, reach, "left_shoulder") && turns_alike(made, walk, "left_knee"));
    mocap_clip_free(made);
    made = compose("legs walk more hand reach", 1);
    require(turns_alike(made, reach, "right_elbow") && turns_alike(made, reach, "head"));
    require(turns_alike(made, walk, "right_shoulder"));
    mocap_clip_free(made);
}

static void changing_an_arm_leaves_the_legs_identical(void **state) {
    (void)state;
    static const char *const scripts[] = {
        "legs veer long then arm reach then legs jump",
        "arm flail fast more legs veer long then arm flail then legs jump more arm reach small",
        "legs veer more arm reach long then arm walk small then legs jump more hand flail"};
    mocap_clip *first = compose(scripts[0], 1.2);
    for (size_t i = 1; i < COUNT_OF(scripts); i++) {
        mocap_clip *other = compose(scripts[i], 1.2);
        assert_int_equal(last_frame(other), last_frame(first));
        require(worst_distance(first, other) > 0.1f);
        for (size_t frame = 0; frame <= last_frame(first); frame++)
            for (size_t joint = 0; joint < COUNT_OF(LEGS); joint++)
                require(vec3_distance(joint_at(first, frame, LEGS[joint]),
                                      joint_at(other, frame, LEGS[joint])) == 0);
        mocap_clip_free(other);
    }
    mocap_clip_free(first);
}

static void magnitude_scales_the_stride_and_keeps_feet_planted(void **state) {
    (void)state;
    static const double magnitudes[] = {0.35, 0.7, 1.3, 3}, sizes[] = {0.5, 0.7, 1.3, 1.5};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        mocap_clip *made = compose("legs walk", magnitudes[i]);
        assert_int_equal(last_frame(made), last_frame(walk));
        assert_near(vec3_length(travel(made)) / vec3_length(travel(walk)), sizes[i], 0.1);
        assert_near(sliding(made), sliding(walk), 0.003);
        mocap_clip_free(made);
    }
}

static void magnitude_and_options_scale_the_speed(void **state) {
    (void)state;
    mocap_clip *made = compose("legs pace fast", 1.25);
    assert_near(info_of(made).duration, info_of(walk).duration / 2.5, 1.0 / 30);
    assert_near(vec3_length(travel(made)), vec3_length(travel(walk)), 0.15);
    mocap_clip_free(made);
}

static void loops_and_steps_go_on_smoothly_from_where_they_are(void **state) {
    (void)state;
    mocap_clip *looped = compose("legs walk long", 1);
    assert_near(vec3_length(travel(looped)) / vec3_length(travel(walk)), 3, 0.15);
    assert_near(sliding(looped), sliding(walk), 0.001);
    /* After a quarter turn to the left from +Z, the walk heads along +X. */
    mocap_clip *veer = compose("legs veer", 1), *joined = compose("legs veer then legs walk", 1);
    vec3 onward = vec3_normalize(vec3_sub(travel(joined), travel(veer)));
    assert_near(onward.x, 1, 0.03);
    assert_near(info_of(joined).duration, info_of(veer).duration + info_of(walk).duration - 0.3,
                1e-3);
    for (size_t joint = 0; joint < COUNT_OF(LEGS); joint++) {
        float usual = fmaxf(longest_stride(walk, LEGS[joint]), longest_stride(veer, LEGS[joint]));
        require(longest_stride(looped, LEGS[joint]) < 1.1f * usual);
        require(longest_stride(joined, LEGS[joint]) < 1.5f * usual);
    }
    mocap_clip_free(looped);
    mocap_clip_free(veer);
    mocap_clip_free(joined);
}

static void undo_takes_back_one_action_at_a_time(void **state) {
    (void)state;
    mocap_clip *direct = compose("legs walk", 1);
    mocap_clip *undone =
        compose("arm undo legs jump undo walk fast then arm reach undo undo undo undo", 1);
    assert_int_equal(last_frame(undone), last_frame(direct));
    assert_near(worst_distance(direct, undone), 0, 0);
    mocap_clip_free(direct);
    mocap_clip_free(undone);
}

static void every_gesture_gets_an_outcome(void **state) {
    (void)state;
    static const struct {
        double time;
        const char *gesture;
        double confidence, magnitude;
        const char *outcome;
    } story[] = {{0, "undo", 1, 1, "ignored: there is nothing to undo"},
                 {1, "legs", 0.4, 1, "ignored: confidence under 0.5"},
                 {2, "legs", 0.9, 0.25, "ignored: magnitude under 0.3"},
                 {3, "walk", 1, 1, "ignored: not on offer here"},
                 {4, "LEGS", 1, 1, "chose legs"},
                 {35, "walk", 1, 1, "ignored: not on offer here"}, /* the legs have timed out */
                 {36, "arm", 1, 1, "chose Right Arm"},
                 {65, "walk", 1, 1.1, "Right Arm: jump.bvh at size 1.1 and speed 1"},
                 {200, "small", 1, 3, "Right Arm: jump.bvh at size 0.55 and speed 1"},
                 {201, "undo", 1, 1, "undid size 0,5"},
                 {202, "done", 1, 1, "finished"},
                 {203, "undo", 1, 1, "ignored: already finished"}};
    mocap_author *author;
    mocap_clip *clip;
    assert_ok(mocap_author_create(menu, &author, &error));
    assert_fails(mocap_author_compose(author, &clip, &error), AIRBEND_EINVAL, "no group");
    assert_fails(mocap_author_push(author, 0, "legs", NAN, 1, &error), AIRBEND_EINVAL, "finite");
    assert_string_equal(state_of(author).choices, "legs = group legs, arm = group Right Arm, "
                                                  "all = group body, hand = group forearm");
    for (size_t i = 0; i < COUNT_OF(story); i++) {
        assert_ok(mocap_author_push(author, story[i].time, story[i].gesture, story[i].confidence,
                                    story[i].magnitude, &error));
        assert_string_equal(state_of(author).outcome, story[i].outcome);
    }
    assert_int_equal(state_of(author).state, MOCAP_MENU_FINISHED);
    mocap_author_free(author);
}

static void any_gestures_give_a_whole_body(void **state) {
    (void)state;
    static const char *const words[] = {"undo", "legs",  "arm",   "all",  "hand", "walk", "jump",
                                        "pace", "reach", "flail", "more", "then", "fast", "small"};
    float shin = vec3_distance(joint_at(walk, 0, "left_knee"), joint_at(walk, 0, "left_ankle"));
    for (uint64_t seed = 1; seed <= 12; seed++) {
        rng random = {seed};
        mocap_author *author;
        assert_ok(mocap_author_create(menu, &author, &error));
        for (int i = 0; i < 80 || state_of(author).motion_count == 0; i++)
            assert_ok(mocap_author_push(author, i, words[rng_below(&random, COUNT_OF(words))], 1,
                                        0.4 + 0.02 * (i % 80), &error));
        mocap_clip *made;
        assert_ok(mocap_author_compose(author, &made, &error));
        for (size_t frame = 0; frame <= last_frame(made); frame++) {
            require(vec3_is_finite(joint_at(made, frame, "right_hand")));
            assert_near(vec3_distance(joint_at(made, frame, "left_knee"),
                                      joint_at(made, frame, "left_ankle")),
                        shin, 1e-4);
        }
        mocap_clip_free(made);
        mocap_author_free(author);
    }
}

#define CHOOSES "[start]\na = group legs\n"
#define PLAYS(motion) CHOOSES "[order]\na = play " motion "\n"
#define SOUND PLAYS("walk.bvh") "[end]\na = finish\n"

static void a_faulty_menu_names_its_line_and_cause(void **state) {
    (void)state;
    scratch_text("imu.csv", "time,gyro_x\n0,1\n1,2\n");
    scratch_text("stick.bvh",
                 "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nCHANNELS 1 Xrotation\n"
                 "End Site\n{\nOFFSET 0 1 0\n}\n}\nMOTION\nFrames: 1\nFrame Time: 1\n0\n");
    static const struct {
        const char *text, *words;
    } faults[] = {
        {"", "bad.ini: dead end: no gesture chooses a group"},
        {CHOOSES "[any]\nb = finish\n", "bad.ini:2: dead end: the group 'legs' has no motion"},
        {PLAYS("walk.bvh") "[end]\na = more\nb = undo\n", "bad.ini:2: dead end: nothing leads"},
        {SOUND "b = group arms\n[end arms]\na = speed 2\n",
         ":7: dead end: nothing leads from the group 'arms'"},
        {SOUND "[order]\nb = play stroll\n", ":8: motion 'stroll': it has no clip"},
        {SOUND "[motion x]\nfile = imu.csv\n", "imu.csv has no joints"},
        {SOUND "[motion x]\nfile = walk.bvh\nstart = 99\n", ":8: motion 'x': no frame lies in"},
        {SOUND "b = group leg\n", ":7: group 'leg': expected legs, left_arm"},
        {SOUND "[group legs]\njoints = tail\n",
         ":8: group 'legs': the skeleton has no joint called 'tail'"},
        {SOUND "a = undo\n", ":7: 'a' already has an action here, on line 6"},
        {SOUND "bb = undo\n", ":7: the model has no gesture called 'bb'"},
        {SOUND "b = speed 0\n", ":7: speed takes a number from 0.1 to 10, not '0'"},
        {SOUND "b = stop\n", ":7: unknown action 'stop'; expected group, play,"},
        {SOUND "b = undo all\n", ":7: expected nothing after 'undo'"},
        {CHOOSES "b = play walk.bvh\n", ":3: 'play' belongs in [order] or [end], not in [start]"},
        {"[menu]\nfaed = 1\n", ":2: unknown setting 'faed'"},
        {"[begin]\n", ":1: unknown section 'begin'"},
        {"a = undo\n", ":1: 'a' comes before any [section]"},
    };
    mocap_menu_options options;
    mocap_menu_options_init(&options, sizeof options);
    options.gestures = (const char *const[]){"a", "b"};
    options.gesture_count = 2;
    mocap_menu *bad;
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_fails(
            mocap_menu_read(scratch_text("bad.ini", faults[i].text), &options, &bad, &error),
            AIRBEND_EPARSE, faults[i].words);
    const char *path = scratch_text("bad.ini", SOUND "b = play lost.bvh\n");
    assert_fails(mocap_menu_read(path, NULL, &bad, &error), AIRBEND_EIO, ":7: motion 'lost.bvh'");
    path = scratch_text("bad.ini", SOUND "b = play stick.bvh\n");
    assert_fails(mocap_menu_read(path, NULL, &bad, &error), AIRBEND_EINVAL,
                 ":7: motion 'stick.bvh' does not fit the skeleton of 'walk.bvh'");
}

static void limits_are_refused(void **state) {
    (void)state;
    char text[16384] = "[any]\n", *end = text + strlen(text);
    for (int i = 0; i <= 512; i++)
        end += sprintf(end, "g%d = undo\n", i);
    mocap_menu *big;
    assert_fails(mocap_menu_read(scratch_text("big.ini", text), NULL, &big, &error), AIRBEND_ELIMIT,
                 "limit of 512 actions");
    const char *path = scratch_text("big.ini", SOUND "b = length 2\n[menu]\nseconds = 3000\n");
    assert_ok(mocap_menu_read(path, NULL, &big, &error));
    mocap_author *author;
    assert_ok(mocap_author_create(big, &author, &error));
    for (int i = 0; i < 3; i++)
        assert_ok(mocap_author_push(author, i, i < 2 ? "a" : "b", 1, 1, &error));
    mocap_clip *clip;
    assert_fails(mocap_author_compose(author, &clip, &error), AIRBEND_ELIMIT, "6000 s");
    mocap_author_free(author);
    mocap_menu_free(big);
}

static airbend_status author_a_little(const char *path) {
    mocap_read_options reading;
    mocap_read_options_init(&reading, sizeof reading);
    reading.threads.count = 1;
    mocap_menu_options options;
    mocap_menu_options_init(&options, sizeof options);
    options.reading = &reading;
    mocap_menu *own = NULL;
    mocap_author *author = NULL;
    mocap_clip *clip = NULL;
    airbend_status status = mocap_menu_read(path, &options, &own, &error);
    if (status == AIRBEND_OK)
        status = mocap_author_create(own, &author, &error);
    for (const char *next = "aabaac"; status == AIRBEND_OK && *next; next++)
        status = mocap_author_push(author, 0, (char[]){*next, '\0'}, 1, 1.2, &error);
    if (status == AIRBEND_OK)
        status = mocap_author_compose(author, &clip, &error);
    mocap_clip_free(clip);
    mocap_author_free(author);
    mocap_menu_free(own);
    return status;
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    const char *path =
        scratch_text("small.ini", PLAYS("w") "[end]\nb = then\nc = play other.bvh\nd = finish\n"
                                             "[motion w]\nfile = walk.bvh\nend = 0.3\n");
    size_t before = allocation_count();
    assert_ok(author_a_little(path));
    size_t count = allocation_count() - before;
    for (size_t i = 0; i < count; i++) {
        fail_allocation((long)i);
        airbend_status status = author_a_little(path);
        fail_allocation(-1);
        require(status == AIRBEND_ENOMEM || status == AIRBEND_OK);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_typical_gesture_plays_the_clip_as_recorded),
        cmocka_unit_test(an_opening_t_pose_is_left_out),
        cmocka_unit_test(each_joint_follows_the_last_group_that_has_it),
        cmocka_unit_test(changing_an_arm_leaves_the_legs_identical),
        cmocka_unit_test(magnitude_scales_the_stride_and_keeps_feet_planted),
        cmocka_unit_test(magnitude_and_options_scale_the_speed),
        cmocka_unit_test(loops_and_steps_go_on_smoothly_from_where_they_are),
        cmocka_unit_test(undo_takes_back_one_action_at_a_time),
        cmocka_unit_test(every_gesture_gets_an_outcome),
        cmocka_unit_test(any_gestures_give_a_whole_body),
        cmocka_unit_test(a_faulty_menu_names_its_line_and_cause),
        cmocka_unit_test(limits_are_refused),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
