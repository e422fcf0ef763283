/* Findings for programs: JSON, and a CSV row per verdict. */
#include "cli/gesture/entries.h"
#include "cli/gesture/evaluation/findings.h"
#include "cli/support/file.h"

#include <math.h>

/* These write a member after others. */
static void put_number(FILE *stream, const char *key, double value) {
    if (isfinite(value))
        fprintf(stream, ", \"%s\": %.9g", key, value);
    else
        fprintf(stream, ", \"%s\": null", key);
}

static void put_text(FILE *stream, const char *key, const char *text) {
    fprintf(stream, ", \"%s\": ", key);
    cli_put_json(stream, text);
}

static void put_score(FILE *stream, gesture_score score) {
    fprintf(stream, "\"count\": %zu", score.count);
    put_number(stream, "accuracy", score.accuracy);
    put_number(stream, "precision", score.precision);
    put_number(stream, "f1", score.f1);
    put_number(stream, "matching_score", score.matching_score);
    put_number(stream, "difference_score", score.difference_score);
    put_number(stream, "calibration_error", score.calibration_error);
}

static void put_trials(const findings *self, FILE *stream, size_t subject, size_t label) {
    put_score(stream, held_out_score(self, subject, label));
    fputs(", \"trained_on_all\": {", stream);
    put_score(stream, trained_on_all_score(self, subject, label));
    fputc('}', stream);
}

static void put_gestures(const findings *self, FILE *stream, size_t subject, const char *indent) {
    fputs("\"gestures\": [", stream);
    for (size_t label = 0; label < self->info.label_count; label++) {
        fprintf(stream, "%s\n%s{", label ? "," : "", indent);
        put_trials(self, stream, subject, label);
        put_text(stream, "label", self->info.labels[label]);
        fputc('}', stream);
    }
    fputc(']', stream);
}

static void put_people(const findings *self, FILE *stream) {
    fputs("\"people\": [", stream);
    for (size_t subject = 0; subject < self->info.subject_count; subject++) {
        fputs(subject ? ",\n  {" : "\n  {", stream);
        put_trials(self, stream, subject, GESTURE_ALL);
        put_text(stream, "subject", self->info.subjects[subject]);
        fputs(", ", stream);
        put_gestures(self, stream, subject, "   ");
        fputc('}', stream);
    }
    fputc(']', stream);
}

static void put_confusion(const findings *self, FILE *stream) {
    size_t labels = self->info.label_count;
    fputs("\"confusion\": [", stream);
    for (size_t label = 0; label < labels; label++) {
        fputs(label ? ",\n  [" : "\n  [", stream);
        for (size_t answer = 0; answer < labels; answer++)
            fprintf(stream, "%s%zu", answer ? ", " : "", self->confusion[label * labels + answer]);
        fputc(']', stream);
    }
    fputc(']', stream);
}

static void put_files(const findings *self, FILE *stream) {
    fputs("\"files\": [", stream);
    for (size_t i = 0; i < self->verdict_count; i++) {
        const gesture_verdict *verdict = &self->verdicts[i];
        mocap_manifest_entry entry = verdict_entry(self, verdict);
        fputs(i ? ",\n  {\"file\": " : "\n  {\"file\": ", stream);
        cli_put_json(stream, entry.file);
        put_number(stream, "start", entry.start);
        put_number(stream, "end", entry.end);
        put_text(stream, "subject", entry.subject);
        put_text(stream, "label", self->info.labels[verdict->label]);
        put_text(stream, "answer", self->info.labels[verdict->answer]);
        put_number(stream, "confidence", verdict->confidence);
        put_number(stream, "matching_score", verdict->matching_score);
        put_number(stream, "difference_score", verdict->difference_score);
        fprintf(stream, ", \"suspect\": %s}", verdict->suspect ? "true" : "false");
    }
    fputc(']', stream);
}

void write_json(const findings *self, FILE *stream) {
    static const char *const splits[] = {"people", "examples", "test_set", "one_shot"};
    fputc('{', stream);
    put_trials(self, stream, GESTURE_ALL, GESTURE_ALL);
    put_text(stream, "method", self->method);
    put_text(stream, "split", splits[self->info.split]);
    put_number(stream, "folds", (double)self->info.fold_count);
    put_text(stream, "scores", self->info.scores_are_costs ? "distances" : "probabilities");
    fputs(",\n ", stream);
    put_gestures(self, stream, GESTURE_ALL, "  ");
    fputs(",\n ", stream);
    put_people(self, stream);
    fputs(",\n ", stream);
    put_confusion(self, stream);
    fputs(",\n ", stream);
    put_files(self, stream);
    fputs("}\n", stream);
}

void write_csv(const findings *self, FILE *stream) {
    fputs(
        "file,label,subject,start,end,answer,confidence,matching_score,difference_score,suspect\n",
        stream);
    for (size_t i = 0; i < self->verdict_count; i++) {
        const gesture_verdict *verdict = &self->verdicts[i];
        put_entry_file(stream, self->scored->manifest, verdict->example);
        fputc(',', stream);
        cli_put_csv(stream, self->info.labels[verdict->label]);
        fputc(',', stream);
        cli_put_csv(stream, self->info.subjects[verdict->subject]);
        put_entry_span(stream, self->scored->manifest, verdict->example);
        fputc(',', stream);
        cli_put_csv(stream, self->info.labels[verdict->answer]);
        const float scores[] = {verdict->confidence, verdict->matching_score,
                                verdict->difference_score};
        for (size_t score = 0; score < sizeof scores / sizeof *scores; score++) {
            fputc(',', stream);
            if (isfinite(scores[score]))
                fprintf(stream, "%.4g", scores[score]);
        }
        fprintf(stream, ",%d\n", verdict->suspect != 0);
    }
}
