#include "tests/support/testing.h"

#include "tests/gesture/examples.h"

static gesture_evaluation *evaluate(const gesture_set *set, int32_t method,
                                    gesture_evaluate_options options) {
    gesture_train_options training = classifier_options(method);
    gesture_evaluation *evaluation = NULL;
    airbend_error error;
    options.struct_size = sizeof options;
    assert_ok(gesture_evaluate(set, &training, &options, &evaluation, &error));
    return evaluation;
}

static gesture_verdict held_out(const gesture_evaluation *evaluation, size_t index) {
    gesture_verdict verdict;
    gesture_evaluation_get_verdict(evaluation, GESTURE_TRIAL_HELD_OUT, index, &verdict,
                                   sizeof verdict);
    return verdict;
}

static gesture_score score_of(const gesture_evaluation *evaluation, size_t subject, size_t label) {
    gesture_score score;
    gesture_evaluation_get_score(evaluation, GESTURE_TRIAL_HELD_OUT, subject, label, &score,
                                 sizeof score);
    return score;
}

/* The last person's verdicts must be those of a model that has never met them. It frees the sets.
 */
static void assert_nothing_leaks(gesture_set *everyone, gesture_set *others) {
    gesture_evaluation *evaluation =
        evaluate(everyone, GESTURE_METHOD_HYBRID, (gesture_evaluate_options){0});
    gesture_train_options options = classifier_options(GESTURE_METHOD_HYBRID);
    gesture_model *model = trained_model(others, &options);
    for (size_t i = gesture_set_example_count(others); i < gesture_set_example_count(everyone);
         i++) {
        gesture_motion motion;
        gesture_set_get_motion(everyone, i, &motion, sizeof motion);
        size_t label = 0;
        float chances[3];
        airbend_error error;
        assert_ok(gesture_model_classify(model, &motion, NULL, &label, NULL, chances, &error));
        gesture_verdict verdict = held_out(evaluation, i);
        double others_mean = (chances[(label + 1) % 3] + chances[(label + 2) % 3]) / 2;
        assert_int_equal(verdict.answer, label);
        assert_near(verdict.difference_score / others_mean, 1, 1e-3);
    }
    gesture_model_free(model);
    gesture_evaluation_free(evaluation);
    gesture_set_free(everyone);
    gesture_set_free(others);
}

static void folds_share_distances_but_nothing_fitted(void **state) {
    (void)state;
    static const char *const moves[] = {"up", "front", "shoot", NULL};
    assert_nothing_leaks(performed_set(1, 4, moves), performed_set(1, 3, moves));
    assert_nothing_leaks(waves_set(1, 4, 3), waves_set(1, 3, 3));
}

static void a_wrong_label_is_counted_and_pointed_at(void **state) {
    (void)state;
    gesture_set *set = waves_set(1, 10, 3);
    airbend_error error;
    assert_ok(gesture_set_mark(set, 2, "g0", NAN, NAN, &error)); /* p1's g2 again */
    gesture_evaluation *evaluation =
        evaluate(set, GESTURE_METHOD_HYBRID, (gesture_evaluate_options){0});
    for (size_t i = 0; i <= 30; i++)
        assert_int_equal(held_out(evaluation, i).suspect, i == 30);
    assert_near(score_of(evaluation, GESTURE_ALL, GESTURE_ALL).accuracy, 30.0 / 31, 1e-12);
    assert_near(score_of(evaluation, 0, GESTURE_ALL).accuracy, 3.0 / 4, 1e-12);
    assert_near(score_of(evaluation, GESTURE_ALL, 0).accuracy, 10.0 / 11, 1e-12);
    assert_near(score_of(evaluation, GESTURE_ALL, 2).precision, 10.0 / 11, 1e-12);
    assert_near(score_of(evaluation, GESTURE_ALL, GESTURE_ALL).f1, (1 + 40.0 / 21) / 3, 1e-12);
    gesture_evaluation_free(evaluation);
    gesture_set_free(set);
}

static void each_split_scores_what_it_should(void **state) {
    (void)state;
    gesture_set *set = waves_set(1, 4, 3), *test = waves_set(9, 9, 4);
    const struct {
        gesture_evaluate_options options;
        int32_t split;
        size_t folds, verdicts;
        double accuracy;
    } cases[] = {{{0}, GESTURE_SPLIT_PEOPLE, 4, 12, 1},
                 {{.folds = 2}, GESTURE_SPLIT_PEOPLE, 2, 12, 1},
                 {{.folds = 6}, GESTURE_SPLIT_EXAMPLES, 6, 12, 1},
                 {{.one_shot = 1}, GESTURE_SPLIT_ONE_SHOT, 4, 36, 1},
                 {{.test = test}, GESTURE_SPLIT_TEST_SET, 1, 4, 0.75}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        gesture_evaluation *evaluation = evaluate(set, GESTURE_METHOD_DTW, cases[i].options);
        gesture_evaluation_info info;
        gesture_evaluation_get_info(evaluation, &info, sizeof info);
        gesture_score score = score_of(evaluation, GESTURE_ALL, GESTURE_ALL);
        assert_int_equal(info.split, cases[i].split);
        assert_int_equal(info.fold_count, cases[i].folds);
        assert_int_equal(score.count, cases[i].verdicts);
        assert_near(score.accuracy, cases[i].accuracy, 0);
        assert_true(info.scores_are_costs && 4 * score.matching_score < score.difference_score);
        gesture_evaluation_free(evaluation);
    }
    gesture_set_free(set);
    gesture_set_free(test);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(folds_share_distances_but_nothing_fitted),
        cmocka_unit_test(a_wrong_label_is_counted_and_pointed_at),
        cmocka_unit_test(each_split_scores_what_it_should),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
