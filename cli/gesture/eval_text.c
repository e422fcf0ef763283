#include "cli/gesture/eval_text.h"

#include <math.h>
#include <stdio.h>
#include <uniwidth.h>

enum { MOST_MATRIX_LABELS = 32, MOST_SUSPECTS = 10 };

typedef struct evaluation_text {
    const gesture_evaluation *evaluation;
    gesture_evaluation_info info;
    gesture_report_info report;
} evaluation_text;

static gesture_score score_of(const evaluation_text *self, gesture_trial trial, size_t subject,
                              size_t label) {
    gesture_score score;
    gesture_evaluation_get_score(self->evaluation, trial, subject, label, &score, sizeof score);
    return score;
}

static int columns_of(const char *text) {
    return u8_strwidth((const uint8_t *)text, "UTF-8");
}

static int widest(const char *const *names, size_t count, const char *heading) {
    int width = columns_of(heading);
    for (size_t i = 0; i < count; i++)
        width = columns_of(names[i]) > width ? columns_of(names[i]) : width;
    return width;
}

/* printf would pad by bytes. */
static void print_padded(const char *name, int width) {
    printf("%s%*s", name, width - columns_of(name), "");
}

static void print_share(double share) {
    if (isnan(share))
        printf(" %10s", "-");
    else
        printf(" %9.1f%%", 100 * share);
}

static void print_scores(gesture_score score) {
    const double values[] = {score.matching_score, score.difference_score};
    for (size_t i = 0; i < 2; i++) {
        if (isnan(values[i]))
            printf(" %10s", "-");
        else
            printf(" %10.3f", values[i]);
    }
}

static void print_people(const evaluation_text *self) {
    int width = widest(self->info.subjects, self->info.subject_count, "(unnamed)");
    printf("\n%*s %8s   %-31s  %s\n", width, "", "", "held out", "trained on all");
    printf("%-*s %8s", width, "person", "scored");
    for (int trial = 0; trial < 2; trial++)
        printf(" %10s %10s %10s", "accuracy", "matching", "difference");
    for (size_t row = 0; row <= self->info.subject_count; row++) {
        size_t subject = row < self->info.subject_count ? row : GESTURE_ALL;
        gesture_score scores[] = {
            score_of(self, GESTURE_TRIAL_HELD_OUT, subject, GESTURE_ALL),
            score_of(self, GESTURE_TRIAL_TRAINED_ON_ALL, subject, GESTURE_ALL)};
        const char *name = subject == GESTURE_ALL ? "all" : self->info.subjects[subject];
        putchar('\n');
        print_padded(name[0] ? name : "(unnamed)", width);
        printf(" %8zu", scores[0].count);
        for (int trial = 0; trial < 2; trial++) {
            print_share(scores[trial].accuracy);
            print_scores(scores[trial]);
        }
    }
    printf("\n%s\n", self->report.scores_text);
}

static void print_gestures(const evaluation_text *self, int width) {
    printf("\n    %-*s %8s %10s %10s %10s %10s %10s\n", width, "gesture", "scored", "precision",
           "recall", "F1", "matching", "difference");
    for (size_t label = 0; label < self->info.label_count; label++) {
        gesture_score score = score_of(self, GESTURE_TRIAL_HELD_OUT, GESTURE_ALL, label);
        printf("%3zu ", label + 1);
        print_padded(self->info.labels[label], width);
        printf(" %8zu", score.count);
        print_share(score.precision);
        print_share(score.accuracy);
        print_share(score.f1);
        print_scores(score);
        putchar('\n');
    }
}

static void print_confusion(const evaluation_text *self, int width) {
    size_t labels = self->info.label_count, most = labels;
    for (size_t i = 0; i < labels * labels; i++)
        most = self->report.confusion[i] > most ? self->report.confusion[i] : most;
    int cell = snprintf(NULL, 0, " %zu", most);
    printf("\n    %-*s", width, "taken for");
    for (size_t answer = 0; answer < labels; answer++)
        printf("%*zu", cell, answer + 1);
    for (size_t label = 0; label < labels; label++) {
        printf("\n%3zu ", label + 1);
        print_padded(self->info.labels[label], width);
        for (size_t answer = 0; answer < labels; answer++) {
            size_t count = self->report.confusion[label * labels + answer];
            if (count > 0)
                printf("%*zu", cell, count);
            else
                printf("%*s", cell, ".");
        }
    }
    putchar('\n');
}

static void print_suspects(const evaluation_text *self) {
    printf("\nPossibly mislabelled:\n");
    for (size_t i = 0; i < self->report.suspect_count && i < MOST_SUSPECTS; i++) {
        gesture_verdict verdict;
        gesture_evaluation_get_verdict(self->evaluation, GESTURE_TRIAL_HELD_OUT,
                                       self->report.mistakes[i], &verdict, sizeof verdict);
        const gesture_source *source = &self->report.sources[verdict.example];
        printf("  %s", source->file);
        if (isfinite(source->start))
            printf(" at %g s", source->start);
        gesture_example example;
        gesture_set_get_example(self->report.scored, verdict.example, &example, sizeof example);
        if (example.line > 0)
            printf(" (%s:%llu)", example.listing, (unsigned long long)example.line);
        printf(" is labelled %s but looks like %s (%.2f)\n", self->info.labels[verdict.label],
               self->info.labels[verdict.answer], verdict.confidence);
    }
    if (self->report.suspect_count > MOST_SUSPECTS)
        printf("  and %zu more\n", self->report.suspect_count - MOST_SUSPECTS);
}

static void print_misspelt(const char *const *labels, const size_t *meant, size_t count) {
    for (size_t label = 0; label < count; label++)
        if (meant[label] != GESTURE_NONE)
            printf("\nThe label \"%s\" is probably a misspelling of \"%s\".\n", labels[label],
                   labels[meant[label]]);
}

void print_evaluation(const gesture_evaluation *evaluation, const gesture_report *report) {
    evaluation_text self = {.evaluation = evaluation};
    gesture_evaluation_get_info(evaluation, &self.info, sizeof self.info);
    gesture_report_get_info(report, &self.report, sizeof self.report);
    gesture_score score = score_of(&self, GESTURE_TRIAL_HELD_OUT, GESTURE_ALL, GESTURE_ALL);
    printf("%s: %.1f%% right (%zu of %zu), %s\n", self.report.method_name, 100 * score.accuracy,
           score.count - self.report.mistake_count, score.count, self.report.split_text);
    printf("mean F1 %.1f%%, calibration error %.1f%%\n", 100 * score.f1,
           100 * score.calibration_error);
    print_people(&self);
    int width = widest(self.info.labels, self.info.label_count, "taken for");
    print_gestures(&self, width);
    if (self.info.label_count <= MOST_MATRIX_LABELS)
        print_confusion(&self, width);
    print_misspelt(self.info.labels, self.report.meant, self.info.label_count);
    if (self.report.suspect_count > 0)
        print_suspects(&self);
}

void print_spotting(const gesture_spot_report_info *info) {
    const gesture_spot_score *score = info->score;
    printf("precision     %5.1f%%  (%zu of %zu detections)\n", 100 * score->precision,
           score->correct, score->detected);
    printf("recall        %5.1f%%  (%zu of %zu marked gestures)\n", 100 * score->recall,
           score->correct, score->marked);
    printf("F1            %5.1f%%\n", 100 * score->f1);
    if (!isnan(score->median_delay))
        printf("median delay  %5.2f s\n", score->median_delay);
    double false_alarms = (double)(score->detected - score->correct);
    printf("false alarms  %5.2f a minute, over %.1f minutes\n",
           score->seconds > 0 ? false_alarms * 60 / score->seconds : 0, score->seconds / 60);
    for (gesture_outcome outcome = GESTURE_OUTCOME_MISSED; gesture_outcome_name(outcome); outcome++)
        printf("%-13s %5zu\n", gesture_outcome_name(outcome), info->outcome_counts[outcome]);
    print_misspelt(info->labels, info->meant, info->label_count);
}
