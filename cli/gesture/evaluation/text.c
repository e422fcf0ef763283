/* Findings for the terminal. */
#include "cli/gesture/evaluation/findings.h"

#include <math.h>
#include <string.h>

enum { MOST_MATRIX_LABELS = 32, MOST_SUSPECTS = 10 };

static int widest(const char *const *names, size_t count, const char *heading) {
    size_t width = strlen(heading);
    for (size_t i = 0; i < count; i++)
        width = strlen(names[i]) > width ? strlen(names[i]) : width;
    return (int)width;
}

static void put_share(FILE *stream, double share) {
    if (isnan(share))
        fprintf(stream, " %10s", "-");
    else
        fprintf(stream, " %9.1f%%", 100 * share);
}

static void put_scores(FILE *stream, gesture_score score) {
    const double values[] = {score.matching_score, score.difference_score};
    for (size_t i = 0; i < 2; i++) {
        if (isnan(values[i]))
            fprintf(stream, " %10s", "-");
        else
            fprintf(stream, " %10.3f", values[i]);
    }
}

static void put_people(const findings *self, FILE *stream) {
    int width = widest(self->info.subjects, self->info.subject_count, "(unnamed)");
    fprintf(stream, "\n%*s %8s   %-31s  %s\n", width, "", "", "held out", "trained on all");
    fprintf(stream, "%-*s %8s", width, "person", "scored");
    for (int trial = 0; trial < 2; trial++)
        fprintf(stream, " %10s %10s %10s", "accuracy", "matching", "difference");
    for (size_t row = 0; row <= self->info.subject_count; row++) {
        size_t subject = row < self->info.subject_count ? row : GESTURE_ALL;
        gesture_score scores[] = {held_out_score(self, subject, GESTURE_ALL),
                                  trained_on_all_score(self, subject, GESTURE_ALL)};
        fprintf(stream, "\n%-*s %8zu", width, subject_title(self, subject), scores[0].count);
        for (int trial = 0; trial < 2; trial++) {
            put_share(stream, scores[trial].accuracy);
            put_scores(stream, scores[trial]);
        }
    }
    fprintf(stream, "\n%s\n", scores_explained(self));
}

static void put_gestures(const findings *self, FILE *stream, int width) {
    fprintf(stream, "\n    %-*s %8s %10s %10s %10s %10s %10s\n", width, "gesture", "scored",
            "precision", "recall", "F1", "matching", "difference");
    for (size_t label = 0; label < self->info.label_count; label++) {
        gesture_score score = held_out_score(self, GESTURE_ALL, label);
        fprintf(stream, "%3zu %-*s %8zu", label + 1, width, self->info.labels[label], score.count);
        put_share(stream, score.precision);
        put_share(stream, score.accuracy);
        put_share(stream, score.f1);
        put_scores(stream, score);
        fputc('\n', stream);
    }
}

static void put_confusion(const findings *self, FILE *stream, int width) {
    size_t labels = self->info.label_count, most = labels;
    for (size_t i = 0; i < labels * labels; i++)
        most = self->confusion[i] > most ? self->confusion[i] : most;
    int cell = snprintf(NULL, 0, " %zu", most);
    fprintf(stream, "\n    %-*s", width, "taken for");
    for (size_t answer = 0; answer < labels; answer++)
        fprintf(stream, "%*zu", cell, answer + 1);
    for (size_t label = 0; label < labels; label++) {
        fprintf(stream, "\n%3zu %-*s", label + 1, width, self->info.labels[label]);
        for (size_t answer = 0; answer < labels; answer++) {
            size_t count = self->confusion[label * labels + answer];
            if (count > 0)
                fprintf(stream, "%*zu", cell, count);
            else
                fprintf(stream, "%*s", cell, ".");
        }
    }
    fputc('\n', stream);
}

static void put_suspects(const findings *self, FILE *stream) {
    fprintf(stream, "\nPossibly mislabelled:\n");
    for (size_t i = 0; i < self->suspect_count && i < MOST_SUSPECTS; i++) {
        const gesture_verdict *verdict = self->mistakes[i];
        mocap_manifest_entry entry = verdict_entry(self, verdict);
        fprintf(stream, "  %s", entry.file);
        if (isfinite(entry.start))
            fprintf(stream, " at %g s", entry.start);
        fprintf(stream, " is labelled %s but looks like %s (%.2f)\n",
                self->info.labels[verdict->label], self->info.labels[verdict->answer],
                verdict->confidence);
    }
    if (self->suspect_count > MOST_SUSPECTS)
        fprintf(stream, "  and %zu more\n", self->suspect_count - MOST_SUSPECTS);
}

void write_text(const findings *self, FILE *stream) {
    gesture_score score = held_out_score(self, GESTURE_ALL, GESTURE_ALL);
    fprintf(stream, "%s: %.1f%% right (%zu of %zu), %s\n", self->method, 100 * score.accuracy,
            score.count - self->mistake_count, score.count, self->split);
    fprintf(stream, "mean F1 %.1f%%, calibration error %.1f%%\n", 100 * score.f1,
            100 * score.calibration_error);
    put_people(self, stream);
    int width = widest(self->info.labels, self->info.label_count, "taken for");
    put_gestures(self, stream, width);
    if (self->info.label_count <= MOST_MATRIX_LABELS)
        put_confusion(self, stream, width);
    if (self->suspect_count > 0 && self->info.split != GESTURE_SPLIT_ONE_SHOT)
        put_suspects(self, stream);
}
