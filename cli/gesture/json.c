/* Where memory runs out, a value is NULL, and so is everything that is built from it. */
#include "cli/gesture/json.h"

#include "cli/support/json.h"
#include "cli/support/message.h"

#include <math.h>
#include <stdlib.h>

static json_t *number(double value) {
    if (!isfinite(value))
        return json_null();
    return value == trunc(value) && fabs(value) < 1e9 ? json_integer((json_int_t)value)
                                                      : json_real(value);
}

static json_t *rounded(double value, double steps_per_unit) {
    return isnan(value) ? json_null() : json_real(rint(value * steps_per_unit) / steps_per_unit);
}

/* These take the values that they are given. */
static json_t *appended(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static json_t *joined(json_t *object, json_t *members) {
    if (json_object_update_new(object, members) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static bool print(json_t *value, size_t indent) {
    char *text = json_dumps(value, JSON_INDENT(indent) | JSON_REAL_PRECISION(9));
    json_decref(value);
    if (!text)
        return cli_out_of_memory();
    puts(text);
    free(text);
    return true;
}

/* ---- Evaluations ---- */

typedef struct findings {
    const gesture_evaluation *evaluation;
    gesture_evaluation_info info;
    gesture_report_info report;
} findings;

static json_t *score(const findings *self, gesture_trial trial, size_t subject, size_t label) {
    gesture_score sums;
    gesture_evaluation_get_score(self->evaluation, trial, subject, label, &sums, sizeof sums);
    return json_pack("{sI so so so so so so}", "count", (json_int_t)sums.count, "accuracy",
                     number(sums.accuracy), "precision", number(sums.precision), "f1",
                     number(sums.f1), "matching_score", number(sums.matching_score),
                     "difference_score", number(sums.difference_score), "calibration_error",
                     number(sums.calibration_error));
}

/* The scores of both trials, and then other members. */
static json_t *scores(const findings *self, size_t subject, size_t label, json_t *others) {
    json_t *on_all = score(self, GESTURE_TRIAL_TRAINED_ON_ALL, subject, label);
    return joined(joined(score(self, GESTURE_TRIAL_HELD_OUT, subject, label),
                         json_pack("{so}", "trained_on_all", on_all)),
                  others);
}

static json_t *gestures(const findings *self, size_t subject) {
    json_t *list = json_array();
    for (size_t label = 0; label < self->info.label_count; label++) {
        json_t *name = json_pack("{so}", "label", cli_json_text(self->info.labels[label]));
        list = appended(list, scores(self, subject, label, name));
    }
    return list;
}

static json_t *people(const findings *self) {
    json_t *list = json_array();
    for (size_t subject = 0; subject < self->info.subject_count; subject++) {
        json_t *person =
            json_pack("{so so}", "subject", cli_json_text(self->info.subjects[subject]), "gestures",
                      gestures(self, subject));
        list = appended(list, scores(self, subject, GESTURE_ALL, person));
    }
    return list;
}

static json_t *confusion(const findings *self) {
    json_t *rows = json_array();
    const size_t *count = self->report.confusion;
    for (size_t label = 0; label < self->info.label_count; label++) {
        json_t *row = json_array();
        for (size_t answer = 0; answer < self->info.label_count; answer++)
            row = appended(row, json_integer((json_int_t)*count++));
        rows = appended(rows, row);
    }
    return rows;
}

static json_t *files(const findings *self) {
    json_t *list = json_array();
    size_t count = gesture_evaluation_verdict_count(self->evaluation, GESTURE_TRIAL_HELD_OUT);
    for (size_t i = 0; i < count; i++) {
        gesture_verdict verdict;
        gesture_evaluation_get_verdict(self->evaluation, GESTURE_TRIAL_HELD_OUT, i, &verdict,
                                       sizeof verdict);
        const gesture_source *source = &self->report.sources[verdict.example];
        json_t *file = json_pack(
            "{so so so so so so so so so sb}", "file", cli_json_text(source->file), "start",
            number(source->start), "end", number(source->end), "subject",
            cli_json_text(self->info.subjects[verdict.subject]), "label",
            cli_json_text(self->info.labels[verdict.label]), "answer",
            cli_json_text(self->info.labels[verdict.answer]), "confidence",
            number(verdict.confidence), "matching_score", number(verdict.matching_score),
            "difference_score", number(verdict.difference_score), "suspect", verdict.suspect);
        gesture_example example;
        gesture_set_get_example(self->report.scored, verdict.example, &example, sizeof example);
        if (example.line > 0)
            file = joined(file, json_pack("{so sI}", "manifest", cli_json_text(example.listing),
                                          "line", (json_int_t)example.line));
        list = appended(list, file);
    }
    return list;
}

static json_t *misspelt(const char *const *labels, const size_t *meant, size_t count) {
    json_t *list = json_array();
    for (size_t label = 0; label < count; label++)
        if (meant[label] != GESTURE_NONE)
            list = appended(list, json_pack("{so so}", "label", cli_json_text(labels[label]),
                                            "meant", cli_json_text(labels[meant[label]])));
    return list;
}

bool print_evaluation_json(const gesture_evaluation *evaluation, const gesture_report *report) {
    static const char *const splits[] = {"people", "examples", "test_set", "one_shot"};
    findings self = {.evaluation = evaluation};
    gesture_evaluation_get_info(evaluation, &self.info, sizeof self.info);
    gesture_report_get_info(report, &self.report, sizeof self.report);
    json_t *details =
        json_pack("{ss ss sI ss so so so so so}", "method", self.report.method_name, "split",
                  splits[self.info.split], "folds", (json_int_t)self.info.fold_count, "scores",
                  self.info.scores_are_costs ? "distances" : "probabilities", "gestures",
                  gestures(&self, GESTURE_ALL), "people", people(&self), "confusion",
                  confusion(&self), "files", files(&self), "misspelt",
                  misspelt(self.info.labels, self.report.meant, self.info.label_count));
    return print(scores(&self, GESTURE_ALL, GESTURE_ALL, details), 1);
}

bool print_spotting_json(const gesture_spot_report_info *info) {
    const gesture_spot_score *sums = info->score;
    json_t *all =
        json_pack("{so so so so sI sI sI so so}", "precision", rounded(sums->precision, 1e4),
                  "recall", rounded(sums->recall, 1e4), "f1", rounded(sums->f1, 1e4),
                  "median_delay", rounded(sums->median_delay, 1e3), "marked",
                  (json_int_t)sums->marked, "detected", (json_int_t)sums->detected, "correct",
                  (json_int_t)sums->correct, "seconds", rounded(sums->seconds, 10), "misspelt",
                  misspelt(info->labels, info->meant, info->label_count));
    for (gesture_outcome outcome = GESTURE_OUTCOME_MISSED; gesture_outcome_name(outcome); outcome++)
        all = joined(all, json_pack("{sI}", gesture_outcome_name(outcome),
                                    (json_int_t)info->outcome_counts[outcome]));
    return print(all, 0);
}

/* ---- Models ---- */

static json_t *names(const char *const *texts, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = appended(list, texts[i] ? cli_json_text(texts[i]) : json_null());
    return list;
}

bool print_model_json(const gesture_model *model) {
    gesture_model_info info;
    gesture_model_get_info(model, &info, sizeof info);
    json_t *list = json_array();
    for (size_t i = 0; i < info.label_count; i++) {
        gesture_motion mean;
        gesture_model_get_template(model, i, &mean, sizeof mean);
        list = appended(list, json_pack("{so sI so}", "label",
                                        cli_json_text(gesture_model_label(model, i)), "examples",
                                        (json_int_t)info.example_counts[i], "seconds",
                                        rounded((double)(mean.frame_count - 1) / mean.fps, 1e3)));
    }
    const gesture_layout *layout = info.layout;
    return print(json_pack("{ss sb sb sb sb sI sI so so so so}", "method",
                           gesture_method_name(info.method), "spotting", info.can_spot, "mirrored",
                           info.mirrored, "can_add", info.can_add, "any_orientation",
                           info.any_orientation, "people", (json_int_t)info.subject_count, "kept",
                           (json_int_t)info.kept_count, "joints",
                           names(layout->joint_names, layout->joint_count), "roles",
                           names(layout->joint_roles, layout->joint_count), "channels",
                           names(layout->channel_names, layout->channel_count), "gestures", list),
                 1);
}
