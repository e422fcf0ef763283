#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"

#include <airbend/teacher.h>
#include <gesture/evaluate.h>

#include <math.h>
#include <string.h>

/* One slip in many examples is chance. */
static const double TOO_ALIKE_SHARE = 0.15;

/* counts[label][answer] */
static void count_answers(const gesture_evaluation *results, size_t labels, size_t *counts) {
    for (size_t i = 0; i < gesture_evaluation_verdict_count(results, GESTURE_TRIAL_HELD_OUT); i++) {
        gesture_verdict verdict;
        gesture_evaluation_get_verdict(results, GESTURE_TRIAL_HELD_OUT, i, &verdict,
                                       sizeof verdict);
        if (verdict.answer < labels && !isnan(verdict.matching_score)) /* or it was the only one */
            counts[verdict.label * labels + verdict.answer]++;
    }
}

static size_t row_total(const size_t *counts, size_t labels, size_t label) {
    size_t total = 0;
    for (size_t answer = 0; answer < labels; answer++)
        total += counts[label * labels + answer];
    return total;
}

static airbend_status report_pairs(const gesture_evaluation *results, airbend_alike_fn *report,
                                   void *user, airbend_error *error) {
    gesture_evaluation_info info;
    gesture_evaluation_get_info(results, &info, sizeof info);
    size_t labels = info.label_count, *counts = alloc_array(labels * labels, sizeof *counts);
    if (!counts)
        return fail_memory(error);
    count_answers(results, labels, counts);
    for (size_t a = 0; a < labels; a++) {
        for (size_t b = a + 1; b < labels; b++) {
            size_t mixed = counts[a * labels + b] + counts[b * labels + a];
            size_t tried = row_total(counts, labels, a) + row_total(counts, labels, b);
            if ((double)mixed > TOO_ALIKE_SHARE * (double)tried)
                report(user, info.labels[a], info.labels[b], mixed, tried);
        }
    }
    free(counts);
    return AIRBEND_OK;
}

/* Evaluation leaves out whole people if it knows them, but each may have taught other gestures. */
static airbend_status forget_people(const gesture_set *set, gesture_set **out,
                                    airbend_error *error) {
    airbend_status status = gesture_set_create(out, error);
    for (size_t i = 0; i < gesture_set_example_count(set) && status == AIRBEND_OK; i++) {
        gesture_example example;
        gesture_motion motion;
        gesture_set_get_example(set, i, &example, sizeof example);
        gesture_set_get_motion(set, i, &motion, sizeof motion);
        status = gesture_set_add_clip(*out, &motion, example.label, NULL, error);
    }
    return status;
}

static bool has_two_labels(const gesture_set *set) {
    gesture_example first, other;
    gesture_set_get_example(set, 0, &first, sizeof first);
    for (size_t i = 1; i < gesture_set_example_count(set); i++) {
        gesture_set_get_example(set, i, &other, sizeof other);
        if (strcmp(first.label, other.label) != 0)
            return true;
    }
    return false;
}

airbend_status airbend_find_alike(const gesture_set *examples, const airbend_threads *threads,
                                  airbend_alike_fn *report, void *user, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    if (!has_two_labels(examples))
        return AIRBEND_OK;
    gesture_train_options options;
    gesture_train_options_init(&options, sizeof options);
    options.spotting = false;
    if (threads)
        options.threads = *threads;
    gesture_evaluation *results = NULL;
    gesture_set *clips;
    airbend_status status = forget_people(examples, &clips, error);
    if (status == AIRBEND_OK)
        status = gesture_evaluate(clips, &options, NULL, &results, error);
    if (status == AIRBEND_OK)
        status = report_pairs(results, report, user, error);
    gesture_evaluation_free(results);
    gesture_set_free(clips);
    return status;
}
