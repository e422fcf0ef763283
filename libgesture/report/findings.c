#include "libgesture/report/findings.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libgesture/input/set.h"
#include "libgesture/model/evaluation.h"
#include "libgesture/model/misspelt.h"

#include <stdio.h>

static void describe_split(gesture_report *self) {
    size_t folds = self->info.fold_count, size = sizeof self->split;
    if (self->info.split == GESTURE_SPLIT_TEST_SET)
        snprintf(self->split, size, "on the test set");
    else if (self->info.split == GESTURE_SPLIT_ONE_SHOT)
        snprintf(self->split, size, "from one example per gesture, by each of %zu people", folds);
    else if (self->info.split == GESTURE_SPLIT_EXAMPLES)
        snprintf(self->split, size, "over %zu folds of examples, not of people", folds);
    else if (folds < self->info.subject_count)
        snprintf(self->split, size, "over %zu folds of whole people", folds);
    else
        snprintf(self->split, size, "leaving out each of %zu people", folds);
}

static int compare_mistakes(const void *first, const void *second) {
    const gesture_verdict *a = *(const gesture_verdict *const *)first;
    const gesture_verdict *b = *(const gesture_verdict *const *)second;
    if (a->suspect != b->suspect)
        return a->suspect ? -1 : 1;
    if (a->confidence != b->confidence)
        return a->confidence > b->confidence ? -1 : 1;
    return (a > b) - (a < b);
}

static airbend_status sort_mistakes(gesture_report *self, airbend_error *error) {
    const gesture_verdict **wrong = alloc_array(self->verdict_count, sizeof(gesture_verdict *));
    if (!wrong)
        return fail_memory(error);
    for (size_t i = 0; i < self->verdict_count; i++)
        if (self->verdicts[i].answer != self->verdicts[i].label)
            wrong[self->mistake_count++] = &self->verdicts[i];
    qsort(wrong, self->mistake_count, sizeof(gesture_verdict *), compare_mistakes);
    for (size_t i = 0; i < self->mistake_count; i++)
        self->mistakes[i] = (size_t)(wrong[i] - self->verdicts);
    free(wrong);
    return AIRBEND_OK;
}

static gesture_source *sources_of(const gesture_set *set) {
    size_t count = gesture_set_example_count(set);
    gesture_source *sources = alloc_array(count, sizeof *sources);
    for (size_t i = 0; sources && i < count; i++) {
        gesture_example example;
        gesture_set_get_example(set, i, &example, sizeof example);
        sources[i] = (gesture_source){example.name, example.start, example.end};
    }
    return sources;
}

/* Examples are counted in the set, since a label that one person alone uses may have no verdict. */
static airbend_status find_misspelt_labels(gesture_report *self, airbend_error *error) {
    const names *labels = &self->evaluation->labels;
    size_t *counts = alloc_array(labels->count, sizeof *counts);
    self->meant = alloc_array(labels->count, sizeof *self->meant);
    for (size_t i = 0; counts && i < self->scored->example_count; i++) {
        size_t label = names_find(labels, self->scored->examples[i].label);
        if (label != SIZE_MAX)
            counts[label]++;
    }
    verdict_list trained = self->evaluation->trials[GESTURE_TRIAL_TRAINED_ON_ALL];
    for (size_t i = 0; counts && self->info.split == GESTURE_SPLIT_TEST_SET && i < trained.count;
         i++)
        counts[trained.items[i].label]++;
    bool fits = counts && self->meant;
    if (fits)
        find_misspelt(labels, counts, self->confusion, labels->count, self->meant);
    free(counts);
    return fits ? AIRBEND_OK : fail_memory(error);
}

/* A label that no model has learnt gives no scores to doubt, but its spelling may be doubted. */
static void suspect_misspelt(gesture_report *self) {
    for (size_t first = 0, end = 0; first < self->verdict_count; first = end) {
        gesture_verdict *chosen = NULL;
        bool has_suspect = false;
        for (; end < self->verdict_count &&
               self->verdicts[end].example == self->verdicts[first].example;
             end++) {
            gesture_verdict *next = &self->verdicts[end];
            has_suspect |= next->suspect != 0;
            chosen = next->answer == self->meant[next->label] ? next : chosen;
        }
        if (chosen && !has_suspect)
            chosen->suspect = true;
        self->suspect_count += chosen || has_suspect;
    }
}

static airbend_status gather(gesture_report *self, const gesture_set *scored,
                             airbend_error *error) {
    gesture_evaluation_get_info(self->evaluation, &self->info, sizeof self->info);
    describe_split(self);
    self->scores_text =
        self->info.scores_are_costs
            ? "Scores are distances to templates: matching should be low, and difference high."
            : "Scores are probabilities: matching should be high, and difference low.";
    size_t labels = self->info.label_count;
    self->verdict_count =
        gesture_evaluation_verdict_count(self->evaluation, GESTURE_TRIAL_HELD_OUT);
    self->verdicts = alloc_array(self->verdict_count, sizeof *self->verdicts);
    self->mistakes = alloc_array(self->verdict_count, sizeof *self->mistakes);
    self->confusion = alloc_array(labels * labels, sizeof *self->confusion);
    if (!self->sources)
        self->sources = self->own_sources = sources_of(scored);
    if (!self->verdicts || !self->mistakes || !self->confusion || !self->sources)
        return fail_memory(error);
    for (size_t i = 0; i < self->verdict_count; i++) {
        gesture_verdict *verdict = &self->verdicts[i];
        gesture_evaluation_get_verdict(self->evaluation, GESTURE_TRIAL_HELD_OUT, i, verdict,
                                       sizeof *verdict);
        if (verdict->example >= gesture_set_example_count(scored))
            return fail(error, AIRBEND_EINVAL, "the set is not the one that was scored");
        self->confusion[verdict->label * labels + verdict->answer]++;
    }
    TRY(find_misspelt_labels(self, error));
    suspect_misspelt(self);
    return sort_mistakes(self, error);
}

airbend_status gesture_report_create(const gesture_evaluation *evaluation,
                                     const gesture_set *scored, const gesture_source *sources,
                                     gesture_report **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    gesture_report *self = alloc_array(1, sizeof *self);
    if (!self)
        return fail_memory(error);
    self->evaluation = evaluation;
    self->method = gesture_method_name(evaluation->method);
    self->scored = scored;
    self->sources = sources;
    airbend_status status = gather(self, scored, error);
    if (status == AIRBEND_OK)
        *out = self;
    else
        gesture_report_free(self);
    return status;
}

void gesture_report_free(gesture_report *report) {
    if (!report)
        return;
    free(report->own_sources);
    free(report->verdicts);
    free(report->mistakes);
    free(report->confusion);
    free(report->meant);
    free(report);
}

void gesture_report_get_info(const gesture_report *report, gesture_report_info *info, size_t size) {
    gesture_report_info ours = {
        .method_name = report->method,
        .split_text = report->split,
        .scores_text = report->scores_text,
        .sources = report->sources,
        .confusion = report->confusion,
        .mistakes = report->mistakes,
        .mistake_count = report->mistake_count,
        .suspect_count = report->suspect_count,
        .meant = report->meant,
        .scored = report->scored,
    };
    sized_export(info, size, &ours, sizeof ours);
}

gesture_example example_of(const gesture_report *self, const gesture_verdict *verdict) {
    gesture_example example;
    gesture_set_get_example(self->scored, verdict->example, &example, sizeof example);
    return example;
}

static gesture_score score_of(const gesture_report *self, gesture_trial trial, size_t subject,
                              size_t label) {
    gesture_score score;
    gesture_evaluation_get_score(self->evaluation, trial, subject, label, &score, sizeof score);
    return score;
}

gesture_score held_out_score(const gesture_report *self, size_t subject, size_t label) {
    return score_of(self, GESTURE_TRIAL_HELD_OUT, subject, label);
}

gesture_score trained_on_all_score(const gesture_report *self, size_t subject, size_t label) {
    return score_of(self, GESTURE_TRIAL_TRAINED_ON_ALL, subject, label);
}
