/* Teaching a model more, gestures with few examples, and labels that are probably wrong. */
#include "tests/support/testing.h"

#include "common/math/random.h"
#include "common/memory.h"
#include "tests/gesture/examples.h"

#include <stdio.h>

static airbend_error error;
static char heard[1000];

static void hear(void *user, const char *message) {
    (void)user;
    snprintf(heard + strlen(heard), sizeof heard - strlen(heard), "%s\n", message);
}

static gesture_set *empty_set(void) {
    gesture_set *set = NULL;
    assert_ok(gesture_set_create(&set, &error));
    return set;
}

/* With a label of NULL it keeps its own. */
static void copy_example(const gesture_set *from, size_t index, const char *label,
                         gesture_set *to) {
    gesture_example example;
    gesture_motion motion;
    gesture_set_get_example(from, index, &example, sizeof example);
    gesture_set_get_motion(from, index, &motion, sizeof motion);
    assert_ok(
        gesture_set_add_clip(to, &motion, label ? label : example.label, example.subject, &error));
}

/* By way of its bytes. It frees the model and the set. */
static gesture_model *grow(gesture_model *model, gesture_set *set, const char *label) {
    void *bytes;
    size_t size;
    assert_ok(gesture_model_save_memory(model, &bytes, &size, &error));
    gesture_model_free(model);
    assert_ok(gesture_model_load_memory(bytes, size, &model, &error));
    free(bytes);
    gesture_add_options options = {sizeof options, .threads.count = 1, .label = label};
    gesture_model *grown;
    assert_ok(gesture_model_add(model, set, &options, &grown, &error));
    gesture_model_free(model);
    gesture_set_free(set);
    return grown;
}

static void expect_gestures(const gesture_model *model, const char *expected) {
    gesture_model_info info;
    gesture_model_get_info(model, &info, sizeof info);
    char found[200] = "";
    for (size_t i = 0; i < info.label_count; i++)
        snprintf(found + strlen(found), sizeof found - strlen(found), "%s %u, ",
                 gesture_model_label(model, i), info.example_counts[i]);
    assert_string_equal(found, expected);
}

static void adding_is_like_training_on_both(void **state) {
    (void)state;
    enum { GESTURES = 4 };
    gesture_set *first = waves_set(1, 3, GESTURES), *test = waves_set(9, 9, GESTURES);
    for (int32_t method = 0; method <= GESTURE_METHOD_SVM; method++) {
        gesture_train_options options = classifier_options(method);
        options.templates = GESTURE_TEMPLATES_MEAN;
        options.svm_cost = 3;
        gesture_model *grown =
            grow(trained_model(first, &options), waves_set(4, 4, GESTURES), NULL);
        gesture_set *both = waves_set(1, 4, GESTURES);
        gesture_model *whole = trained_model(both, &options);
        gesture_model_info info;
        gesture_model_get_info(grown, &info, sizeof info);
        require(info.method == method && info.subject_count == 4 && info.can_add && !info.can_spot);
        expect_gestures(grown, "g0 4, g1 4, g2 4, g3 4, ");
        size_t labels[2][GESTURES];
        float chances[2][GESTURES];
        assert_ok(
            gesture_model_classify_set(grown, test, NULL, labels[0], chances[0], NULL, &error));
        assert_ok(
            gesture_model_classify_set(whole, test, NULL, labels[1], chances[1], NULL, &error));
        for (size_t i = 0; i < GESTURES; i++) {
            require(labels[0][i] == i && labels[1][i] == i);
            assert_near(chances[0][i], chances[1][i], 0.05);
        }
        gesture_model_free(grown);
        gesture_model_free(whole);
        gesture_set_free(both);
    }
    gesture_set_free(first);
    gesture_set_free(test);
}

static void a_new_gesture_is_classified_and_spotted(void **state) {
    (void)state;
    gesture_set *first = performed_set(1, 2, (const char *[]){"up", "left", NULL});
    gesture_train_options options = classifier_options(GESTURE_METHOD_HYBRID);
    options.spotting = options.mirror = 1;
    gesture_model *model = trained_model(first, &options);
    assert_ok(gesture_model_rename(model, 0, "rise", &error));
    model = grow(model, performed_set(3, 4, (const char *[]){"ball", NULL}), NULL);
    expect_gestures(model, "rise 4, left 2, right 2, ball 4, ");

    gesture_set *test = performed_set(5, 5, (const char *[]){"right", "ball", NULL});
    assert_near(share_right(model, test, false), 1, 0);
    gesture_motion ball;
    gesture_set_get_motion(test, 1, &ball, sizeof ball);
    gesture_spotter *spotter;
    assert_ok(gesture_spotter_create(model, ball.layout, NULL, &spotter, &error));
    for (size_t k = 0; k < ball.frame_count + 60; k++) {
        size_t frame = MIN(MAX(k, 30) - 30, ball.frame_count - 1);
        assert_ok(gesture_spotter_push(spotter, (double)k / 30,
                                       ball.values + frame * 3 * ball.layout->joint_count, &error));
    }
    gesture_spotter_finish(spotter);
    gesture_event event;
    require(gesture_spotter_next(spotter, &event, sizeof event));
    assert_string_equal(gesture_model_label(model, event.label), "ball");
    gesture_spotter_free(spotter);
    gesture_model_free(model);
    gesture_set_free(first);
    gesture_set_free(test);
}

/* A model that mirrors two people's swipes to the left, and one's to the right if that is named. */
static gesture_model *mirrored_swipes(const char *left, const char *right) {
    gesture_set *swipes = performed_set(1, 2, (const char *[]){"left", "right", NULL});
    gesture_set *named = empty_set();
    copy_example(swipes, 0, left, named);
    copy_example(swipes, 2, left, named);
    if (right)
        copy_example(swipes, 1, right, named);
    gesture_train_options options = classifier_options(GESTURE_METHOD_HYBRID);
    options.mirror = 1;
    gesture_model *model = trained_model(named, &options);
    gesture_set_free(swipes);
    gesture_set_free(named);
    return model;
}

static void expect_with_one_more(gesture_model *model, const char *expected) {
    model = grow(model, performed_set(3, 3, (const char *[]){"up", NULL}), NULL);
    expect_gestures(model, expected);
    gesture_model_free(model);
}

static void opposite_gestures_stay_paired(void **state) {
    (void)state;
    expect_with_one_more(mirrored_swipes("anticlockwise", NULL),
                         "anticlockwise 2, clockwise 2, up 2, ");
    expect_with_one_more(mirrored_swipes("clockwise", "anticlockwise"),
                         "clockwise 3, anticlockwise 3, up 2, ");
    expect_with_one_more(mirrored_swipes("clockwise", "counter_clockwise"),
                         "clockwise 3, counter_clockwise 3, up 2, ");
    gesture_model *model = mirrored_swipes("left", NULL);
    assert_ok(gesture_model_rename(model, 0, "previous", &error));
    assert_ok(gesture_model_rename(model, 1, "next", &error));
    model = grow(model, performed_set(4, 4, (const char *[]){"ball", NULL}), NULL);
    expect_with_one_more(model, "previous 2, next 2, ball 2, up 2, ");
}

static void an_example_given_again_replaces_itself(void **state) {
    (void)state;
    gesture_set *first = waves_set(1, 2, 3), *more = empty_set();
    gesture_train_options options = classifier_options(GESTURE_METHOD_NORM);
    gesture_model *model = grow(trained_model(first, &options), waves_set(2, 3, 3), NULL);
    expect_gestures(model, "g0 3, g1 3, g2 3, ");
    copy_example(first, 0, "", more);
    copy_example(first, 3, "None", more);
    model = grow(model, more, "other");
    expect_gestures(model, "g0 1, g1 3, g2 3, other 1, ");
    gesture_set *third = waves_set(3, 3, 1);
    copy_example(third, 0, "G1", more = empty_set());
    model = grow(model, more, NULL);
    expect_gestures(model, "g1 4, g2 3, other 1, ");
    gesture_model_info info;
    gesture_model_get_info(model, &info, sizeof info);
    require(info.knows_none);
    gesture_model_free(model);
    gesture_set_free(first);
    gesture_set_free(third);
}

static void what_cannot_be_added_is_refused(void **state) {
    (void)state;
    gesture_set *waves = waves_set(1, 1, 2), *empty = empty_set();
    gesture_set *bodies = performed_set(1, 1, (const char *[]){"up", NULL});
    gesture_train_options options = classifier_options(GESTURE_METHOD_NORM);
    gesture_model *model = trained_model(waves, &options), *grown;
    gesture_add_options labelled = {sizeof labelled, .label = "x"};
    assert_fails(gesture_model_add(model, empty, NULL, &grown, &error), AIRBEND_EINVAL, "nothing");
    assert_fails(gesture_model_add(model, waves, &labelled, &grown, &error), AIRBEND_EINVAL,
                 "its own");
    assert_fails(gesture_model_add(model, bodies, NULL, &grown, &error), AIRBEND_EINVAL, "gyro_x");
    gesture_model_free(model);
    options.keep_takes = 0;
    model = trained_model(waves, &options);
    assert_fails(gesture_model_add(model, waves, NULL, &grown, &error), AIRBEND_EINVAL, "no takes");
    gesture_model_free(model);
    assert_ok(gesture_model_load("tests/stored/v1/hybrid.model", &model, &error));
    assert_fails(gesture_model_add(model, waves, NULL, &grown, &error), AIRBEND_EINVAL,
                 "release 1.0");
    assert_null(grown);
    gesture_model_free(model);
    gesture_set_free(waves);
    gesture_set_free(empty);
    gesture_set_free(bodies);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    gesture_set *first = waves_set(1, 1, 2), *more = waves_set(1, 2, 3);
    gesture_train_options options = classifier_options(GESTURE_METHOD_NORM);
    gesture_model *model = trained_model(first, &options), *grown = NULL;
    gesture_add_options adding = {sizeof adding, .threads.count = 1};
    airbend_status status = AIRBEND_ENOMEM;
    for (long failing = 0; status == AIRBEND_ENOMEM; failing++) {
        fail_allocation(failing);
        status = gesture_model_add(model, more, &adding, &grown, &error);
        fail_allocation(-1);
    }
    assert_ok(status);
    expect_gestures(grown, "g0 2, g1 2, g2 2, ");
    gesture_model_free(grown);
    gesture_model_free(model);
    gesture_set_free(first);
    gesture_set_free(more);
}

/* A gesture is a random sum of slow waves, and each performance strays from it by another. */
static void add_performances(gesture_set *set, size_t gesture, size_t count, rng *random) {
    enum { FRAMES = 24, CHANNELS = 6, WAVES = 4 };
    for (size_t i = 0; i < count; i++) {
        rng own = {100 + gesture};
        float values[FRAMES][CHANNELS] = {{0}};
        for (size_t term = 0; term < (size_t)CHANNELS * WAVES; term++) {
            size_t wave = term / CHANNELS + 1;
            float height = rng_normal(&own) + 1.1f * rng_normal(random);
            for (size_t k = 0; k < FRAMES; k++)
                values[k][term % CHANNELS] +=
                    height * sinf(3.14f * (float)(wave * k) / (FRAMES - 1));
        }
        gesture_layout layout = {sizeof layout, .channel_count = CHANNELS};
        gesture_motion motion = {sizeof motion, &layout, FRAMES, values[0], .fps = 30};
        assert_ok(
            gesture_set_add_clip(set, &motion, (char[]){(char)('a' + gesture), 0}, NULL, &error));
    }
}

static void one_example_beside_many_is_recognised(void **state) {
    (void)state;
    enum { GESTURES = 4 };
    for (int32_t method = 0; method <= GESTURE_METHOD_SVM; method++) {
        gesture_train_options options = classifier_options(method);
        double rare_right = 0, common_right = 0;
        for (size_t rare = 0; rare < GESTURES; rare++) {
            rng random = {rare};
            gesture_set *training = empty_set(), *rares = empty_set(), *commons = empty_set();
            for (size_t gesture = 0; gesture < GESTURES; gesture++) {
                add_performances(training, gesture, gesture == rare ? 1 : 20, &random);
                add_performances(gesture == rare ? rares : commons, gesture, 15, &random);
            }
            gesture_model *model = trained_model(training, &options);
            rare_right += share_right(model, rares, false) / GESTURES;
            common_right += share_right(model, commons, false) / GESTURES;
            gesture_model_free(model);
            gesture_set_free(training);
            gesture_set_free(rares);
            gesture_set_free(commons);
        }
        require(rare_right > 0.85 && common_right > 0.85);
    }
}

static void a_wrong_label_is_pointed_out(void **state) {
    (void)state;
    gesture_set *right = waves_set(1, 5, 4), *wrong = empty_set();
    for (size_t i = 0; i < gesture_set_example_count(right); i++)
        copy_example(right, i, i == 9 ? "g3" : NULL, wrong);
    assert_ok(gesture_set_cite(wrong, 9, "set.csv", 11, &error));
    gesture_train_options options = classifier_options(GESTURE_METHOD_HYBRID);
    options.warn = hear;
    gesture_model_free(trained_model(right, &options));
    assert_string_equal(heard, "");
    gesture_model_free(trained_model(wrong, &options));
    assert_string_equal(heard,
                        "set.csv:11: the example is labelled \"g3\", but looks like \"g1\"\n");
    gesture_set_free(right);
    gesture_set_free(wrong);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(adding_is_like_training_on_both),
        cmocka_unit_test(a_new_gesture_is_classified_and_spotted),
        cmocka_unit_test(opposite_gestures_stay_paired),
        cmocka_unit_test(an_example_given_again_replaces_itself),
        cmocka_unit_test(what_cannot_be_added_is_refused),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(one_example_beside_many_is_recognised),
        cmocka_unit_test(a_wrong_label_is_pointed_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
