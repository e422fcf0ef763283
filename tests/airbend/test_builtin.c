/* The built-in gestures, on arms that are posed here and on the synthetic performers. */
#include "common/math/geometry.h"
#include "common/memory.h"
#include "tests/airbend/performers.h"

static gesture_model *model;

/* The right wrist from its shoulder, in arm lengths: outwards, up and forwards. It takes `seconds`
 * to get there, while the shoulders sink to `drop`. */
typedef struct key {
    float seconds;
    vec3 wrist;
    float drop;
} key;

typedef struct manner {
    bool uses[2];    /* the left hand, the right */
    bool mirrors;    /* both hands go outwards together, and not the same way */
    bool is_cropped; /* nothing is seen far below the shoulders, as by a laptop's camera */
    bool is_late;
    float slowness, fps, yaw;
} manner;

#define PATH(...) ((const key[]){__VA_ARGS__, {0}})
#define HANGING \
    { 0.1f, -0.95f, 0.1f }
#define LAP \
    { 0, -0.65f, 0.5f }
#define HOVER \
    { 0, 0, 0.6f }

enum { JOINT_COUNT = 9 };
static const char *const JOINTS[JOINT_COUNT] = {"head",        "left_shoulder", "left_elbow",
                                                "left_wrist",  "left_hip",      "right_shoulder",
                                                "right_elbow", "right_wrist",   "right_hip"};
static const manner RIGHT_HAND = {{false, true}, .slowness = 1, .fps = 30};

static void pose(const manner *how, vec3 reach, float drop, vec3 *joints) {
    joints[0] = (vec3){0, 0.35f, -0.4f}; /* a nose, further forward than up */
    for (int side = 0; side < 2; side++) {
        float out = side ? 1 : -1;
        vec3 wrist = how->uses[side] ? reach : (vec3)HANGING, *arm = joints + 1 + 4 * side;
        wrist = (vec3){wrist.x * (how->mirrors || !how->uses[side] ? out : 1), wrist.y, -wrist.z};
        float bulge = sqrtf(fmaxf(1 - vec3_dot(wrist, wrist), 0)) / 2;
        vec3 aside = vec3_normalize(vec3_cross(wrist, (vec3){-1, 0, 0}));
        arm[0] = (vec3){0.325f * out, 0, 0};
        arm[1] = vec3_add(arm[0], vec3_add(vec3_scale(wrist, 0.5f), vec3_scale(aside, bulge)));
        arm[2] = vec3_add(arm[0], wrist);
        arm[3] = (vec3){0.17f * out, -0.9f, 0};
    }
    quat facing = quat_from_axis_angle((vec3){0, 1, 0}, how->yaw);
    for (vec3 *joint = joints; joint < joints + JOINT_COUNT; joint++) {
        bool is_hidden = how->is_cropped && joint->y < -0.45f;
        joint->y += 2.6f - drop;
        *joint = is_hidden ? (vec3){NAN, NAN, NAN} : vec3_scale(quat_rotate(facing, *joint), 0.55f);
    }
}

static gesture_spotter *make_spotter(const gesture_model *with, const manner *how) {
    gesture_layout layout;
    gesture_layout_init(&layout, sizeof layout);
    layout.joint_count = JOINT_COUNT;
    layout.joint_names = JOINTS;
    layout.is_right_handed = true;
    gesture_spot_options options;
    gesture_spot_options_init(&options, sizeof options);
    options.early = !how->is_late;
    airbend_error error;
    gesture_spotter *spotter;
    assert_ok(gesture_spotter_create(with, &layout, &options, &spotter, &error));
    return spotter;
}

typedef struct outcome {
    char names[LOG_SIZE];
    gesture_event last;
    float top_score; /* of any gesture, before the first report */
} outcome;

/* It starts at the first key, and stays at the last for two seconds. */
static outcome perform(const gesture_model *with, manner how, const key *path) {
    gesture_spotter *spotter = make_spotter(with, &how);
    outcome seen = {0};
    int frame = 0;
    float began = 0;
    for (key from = *path, to; from.seconds > 0; from = to, path += to.seconds > 0) {
        to = *path;
        key aim = to.seconds > 0 ? to : from;
        float seconds = to.seconds > 0 ? to.seconds * how.slowness : 2;
        for (; (float)frame / how.fps < began + seconds; frame++) {
            float part = smoothstep(((float)frame / how.fps - began) / seconds), scores[9];
            vec3 joints[JOINT_COUNT];
            pose(&how, vec3_lerp(from.wrist, aim.wrist, part),
                 from.drop + (aim.drop - from.drop) * part, joints);
            airbend_error error;
            assert_ok(gesture_spotter_push(spotter, (float)frame / how.fps, &joints->x, &error));
            while (gesture_spotter_next(spotter, &seen.last, sizeof seen.last))
                log_word(seen.names, gesture_model_label(with, seen.last.label));
            gesture_spotter_get_scores(spotter, scores, NULL);
            for (size_t label = 0; label < COUNT_OF(scores) && !seen.names[0]; label++)
                seen.top_score = fmaxf(seen.top_score, scores[label]);
        }
        began += seconds;
    }
    gesture_spotter_free(spotter);
    return seen;
}

enum { ONE_HAND = 1, BOTH_HANDS = 2, MIRRORED = 4 };

/* In every manner: each hand, early and late, whole and cropped, and at three tempos and rates. */
static void expect(const char *name, const char *wanted, int hands, const key *path) {
    static const float paces[][3] = {{1, 30, 0}, {0.7f, 60, 2.5f}, {1.5f, 15, -1}};
    for (int used = 1; used <= 3; used++)
        for (int kind = 0; (hands & (used == 3 ? BOTH_HANDS : ONE_HAND)) && kind < 12; kind++) {
            const float *pace = paces[kind / 4];
            manner how = {{used & 1, used & 2},
                          hands & MIRRORED,
                          kind & 1,
                          kind & 2,
                          pace[0],
                          pace[1],
                          pace[2]};
            outcome seen = perform(model, how, path);
            if (strcmp(seen.names, wanted) != 0)
                print_error("%s with hands %d in manner %d gave '%s'\n", name, used, kind,
                            seen.names);
            assert_string_equal(seen.names, wanted);
        }
}

static void swipes_are_told_from_their_wind_ups_and_returns(void **state) {
    (void)state;
    const int any = ONE_HAND | BOTH_HANDS;
    expect("from hanging", "left ", any,
           PATH({1, HANGING}, {0.5f, {0.6f, 0, 0.6f}}, {0.4f, {-0.6f, 0, 0.6f}}, {0.6f, HANGING}));
    expect(
        "small, from the lap", "right ", any,
        PATH({1, LAP}, {0.5f, {-0.2f, -0.1f, 0.55f}}, {0.3f, {0.25f, -0.1f, 0.55f}}, {0.6f, LAP}));
    expect("a flick of the arm held out", "left ", ONE_HAND,
           PATH({1, LAP}, {0.5f, {0, 0.2f, 0.85f}}, {0.12f, {-0.26f, 0.2f, 0.8f}},
                {0.2f, {-0.26f, 0.2f, 0.8f}}, {0.7f, LAP}));
    expect("wound up and returned at one height", "left ", any,
           PATH({1, HOVER}, {0.4f, {0.35f, 0, 0.6f}}, {0.35f, {-0.4f, 0, 0.6f}}, {0.5f, HOVER}));
    expect("returned after a pause", "right ", any,
           PATH({1, HOVER}, {0.3f, {0.6f, 0, 0.6f}}, {0.6f, {0.6f, 0, 0.6f}}, {0.4f, HOVER}));
    expect("returned faster than it went", "left ", any,
           PATH({1, HANGING}, {0.5f, {0.1f, 0, 0.9f}}, {0.5f, {-0.6f, 0, 0.6f}},
                {0.3f, {0.25f, 0, 0.9f}}, {0.4f, HANGING}));
    expect("twice", "left left ", any,
           PATH({1, {0.4f, 0, 0.6f}}, {0.3f, {-0.4f, 0, 0.6f}}, {0.7f, {0.4f, 0, 0.6f}},
                {0.3f, {-0.4f, 0, 0.6f}}, {0.6f, HANGING}));
    expect("one each way", "left right ", any,
           PATH({1, HANGING}, {0.5f, {0.5f, 0, 0.6f}}, {0.4f, {-0.5f, 0, 0.6f}}, {0.5f, HANGING},
                {0.5f, {-0.5f, 0, 0.6f}}, {0.4f, {0.5f, 0, 0.6f}}, {0.5f, HANGING}));
}

static void each_other_gesture_is_reported_alone(void **state) {
    (void)state;
    const int any = ONE_HAND | BOTH_HANDS | MIRRORED;
    expect("reach", "up ", any,
           PATH({1, LAP}, {0.5f, {0.1f, 0.85f, 0.35f}}, {0.4f, {0.1f, 0.85f, 0.35f}}, {0.6f, LAP}));
    expect("press", "down ", any,
           PATH({1, HANGING}, {1.3f, {0.1f, 0.4f, 0.6f}}, {0.5f, {0.1f, -0.7f, 0.6f}}));
    expect("press from overhead", "down ", any,
           PATH({1, HANGING}, {1.8f, {0.1f, 0.7f, 0.5f}}, {0.5f, {0.1f, -0.7f, 0.6f}}));
    expect("push", "front ", any,
           PATH({1, LAP}, {0.6f, {0, -0.15f, 0.3f}}, {0.6f, {0, -0.1f, 0.95f}},
                {0.7f, {0, -0.15f, 0.3f}}, {0.6f, LAP}));
    expect("pull", "back ", any,
           PATH({1, HANGING}, {0.7f, {0, 0, 0.95f}}, {0.2f, {0, 0, 0.95f}},
                {0.4f, {0.1f, -0.1f, 0.3f}}, {0.6f, HANGING}));
    expect("clap", "ball ", BOTH_HANDS | MIRRORED,
           PATH({1, LAP}, {0.5f, {0.5f, -0.1f, 0.6f}}, {0.4f, {-0.28f, -0.1f, 0.6f}}, {0.6f, LAP}));
    expect("throw", "shoot ", ONE_HAND | MIRRORED,
           PATH({1, HANGING}, {0.6f, {0.2f, 0.4f, 0}}, {0.3f, {0, 0.1f, 0.95f}}, {0.6f, HANGING}));
#define SWINGS                     \
    {0.25f, {0.4f, 0.4f, 0.4f}}, { \
        0.25f, {                   \
            0, 0.4f, 0.4f          \
        }                          \
    }
    expect("a long wave", "track ", ONE_HAND | MIRRORED,
           PATH({1, HANGING}, {0.5f, {0, 0.4f, 0.4f}}, SWINGS, SWINGS, SWINGS, SWINGS, SWINGS,
                {0.6f, HANGING}));
    expect("two waves", "track track ", ONE_HAND | MIRRORED,
           PATH({1, {0, 0.4f, 0.4f}}, SWINGS, SWINGS, {1, {0, 0.4f, 0.4f}}, SWINGS, SWINGS));
}

static void a_short_punch_counts_and_a_recoil_is_no_pull(void **state) {
    (void)state;
    const key *jab = PATH({1, {0, 0, 0.62f}}, {0.1f, {0, 0, 0.94f}});
    outcome seen = perform(model, RIGHT_HAND, jab);
    assert_string_equal(seen.names, "shoot ");
    const key *recoil = PATH({1, HANGING}, {0.25f, {0, 0, 0.95f}}, {0.1f, {0, 0, 0.95f}},
                             {0.3f, {0, -0.1f, 0.3f}}, {0.6f, HANGING});
    seen = perform(model, RIGHT_HAND, recoil);
    assert_null(strstr(seen.names, "back"));
}

static void a_wave_of_the_whole_arm_is_one_wave(void **state) {
    (void)state;
    key path[26] = {{1, {0.85f, -0.25f, 0.3f}}};
    for (int i = 1; i <= 24; i++) { /* three arcs, from below the shoulder to over the head */
        float angle = 0.75f - 1.05f * cosf((float)i * PI_F / 4);
        path[i] = (key){0.11f, {0.9f * cosf(angle), 0.9f * sinf(angle), 0.3f}};
    }
    expect("arcs", "track ", ONE_HAND | MIRRORED, path);
}

static void everyday_movement_is_no_gesture(void **state) {
    (void)state;
    const int any = ONE_HAND | BOTH_HANDS | MIRRORED;
    expect("scratching", "", any,
           PATH({1, LAP}, {0.6f, {-0.2f, 0.3f, 0.25f}}, {1, {-0.2f, 0.3f, 0.25f}}, {0.6f, LAP}));
    expect("swinging", "", any,
           PATH({1, HANGING}, {0.5f, {0.1f, -0.8f, 0.55f}}, {0.5f, {0.1f, -0.9f, -0.4f}},
                {0.5f, HANGING}));
    expect("sitting down with an arm flung out", "", any,
           PATH({1, HOVER}, {0.6f, {0.7f, 0, 0.5f}, 0.8f}, {0.6f, LAP, 0.8f}));
}

static void an_event_tells_the_hand_its_aim_and_its_speed(void **state) {
    (void)state;
    const key *punch = PATH({1, {0, 0, 0.1f}}, {0.3f, {0, 0.3f, 0.93f}});
    outcome quick = perform(model, (manner){{true, false}, .slowness = 1, .fps = 30}, punch);
    assert_string_equal(quick.last.joint, "left_wrist");
    assert_near(quick.last.direction.y, 0.3, 0.05);
    assert_near(quick.last.direction.z, -0.95, 0.05);
    assert_near(quick.last.peak, 1.3, 0.1);
    require(quick.last.time < 1.55 && quick.last.confidence > 0.9f && quick.top_score > 0.8f);
    outcome slow = perform(model, (manner){{false, true}, .slowness = 2, .fps = 30}, punch);
    assert_string_equal(slow.last.joint, "right_wrist");
    assert_near(quick.last.strength / slow.last.strength, 2, 0.4);
}

static void the_model_can_be_renamed_and_stored(void **state) {
    (void)state;
    airbend_error error;
    gesture_model *renamed, *loaded;
    assert_ok(airbend_builtin_model_create(NULL, &renamed, &error));
    const key *swipe = PATH({1, HOVER}, {0.3f, {-0.7f, 0, 0.6f}});
    assert_ok(gesture_model_rename(renamed, perform(model, RIGHT_HAND, swipe).last.label,
                                   "previous", &error));
    assert_int_equal(gesture_model_use_strokes(renamed, &error), AIRBEND_EINVAL);
    require(strstr(error.message, "\"left\""));
    void *bytes;
    size_t size;
    assert_ok(gesture_model_save_memory(renamed, &bytes, &size, &error));
    assert_ok(gesture_model_load_memory(bytes, size, &loaded, &error));
    outcome seen = perform(loaded, RIGHT_HAND, swipe);
    assert_string_equal(seen.names, "previous ");
    free(bytes);
    gesture_model_free(renamed);
    gesture_model_free(loaded);
}

static airbend_status push(void *user, const mocap_frame *frame, double now, airbend_error *error) {
    return airbend_watcher_push(user, frame, now, error);
}

static void synthetic_performers_are_understood(void **state) {
    (void)state;
    int right = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        airbend_error error;
        airbend_watcher *watcher;
        const airbend_watcher_options options = {sizeof options, .follows_hand = 1};
        assert_ok(airbend_watcher_create(model, &options, &watcher, &error));
        const char *take = write_moves("take.csv", seed, false,
                                       MOVES("up", "down", "left", "right", "fidget", "front",
                                             "back", "ball", "shoot", "track", "wander", "track"));
        assert_ok(replay_frames(take, push, watcher, &error));
        char names[LOG_SIZE] = "";
        for (gesture_event event; airbend_watcher_next(watcher, &event, sizeof event);)
            if (event.kind == GESTURE_EVENT_GESTURE)
                log_word(names, gesture_model_label(model, event.label));
        right += strcmp(names, "up down left right front back ball shoot track track ") == 0;
        airbend_watcher_free(watcher);
    }
    assert_in_range(right, 16, 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(swipes_are_told_from_their_wind_ups_and_returns),
        cmocka_unit_test(each_other_gesture_is_reported_alone),
        cmocka_unit_test(a_short_punch_counts_and_a_recoil_is_no_pull),
        cmocka_unit_test(a_wave_of_the_whole_arm_is_one_wave),
        cmocka_unit_test(everyday_movement_is_no_gesture),
        cmocka_unit_test(an_event_tells_the_hand_its_aim_and_its_speed),
        cmocka_unit_test(the_model_can_be_renamed_and_stored),
        cmocka_unit_test(synthetic_performers_are_understood),
    };
    if (airbend_builtin_model_create(NULL, &model, NULL) != AIRBEND_OK)
        return 1;
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    gesture_model_free(model);
    return failed;
}
