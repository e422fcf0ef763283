/* Findings as one page that needs no other file and runs no script. */
#include "cli/gesture/evaluation/plots.h"
#include "cli/support/file.h"

#include <math.h>

enum { MOST_MISTAKES = 50 };

static const char head[] =
    "<!doctype html>\n<html lang=en><meta charset=utf-8>\n"
    "<meta name=viewport content='width=device-width,initial-scale=1'>\n"
    "<title>Gesture evaluation</title>\n<style>\n"
    ":root{color-scheme:light dark;--page:#fff;--ink:#1c2128;--soft:#59636e;--rule:#dde2e7;"
    "--right:#2f7ed8;--wrong:#e0591b}\n"
    "@media(prefers-color-scheme:dark){:root{--page:#14181d;--ink:#e6eaee;--soft:#9aa5b1;"
    "--rule:#323a44}}\n"
    "body{font:15px/1.5 system-ui,sans-serif;color:var(--ink);background:var(--page);"
    "max-width:960px;margin:2em auto;padding:0 1em}\n"
    "h1{margin:0}h2{margin:2em 0 0}p{color:var(--soft);margin:.3em 0 1em}\n"
    ".tiles{display:flex;flex-wrap:wrap;gap:1em}\n"
    ".tiles div{flex:1;border:1px solid var(--rule);border-radius:8px;padding:.6em 1em;"
    "color:var(--soft);white-space:nowrap}\n"
    ".tiles b{display:block;font-size:2em;color:var(--ink)}\n"
    ".wide{overflow-x:auto}table{border-collapse:collapse;width:100%;"
    "font-variant-numeric:tabular-nums}\n"
    "td,th{padding:.2em .6em;border-bottom:1px solid var(--rule);text-align:right}\n"
    "th{color:var(--soft);font-weight:500}.name{text-align:left}\n"
    ".suspect td{color:var(--wrong);font-weight:600}\n"
    ".bar{width:25%}.bar i{display:block;height:.7em;border-radius:2px;background:var(--right)}\n"
    "text{fill:var(--soft);font-size:12px;dominant-baseline:middle}\n"
    ".count{fill:var(--ink);text-anchor:middle}.rule{stroke:var(--rule)}\n"
    ".right{fill:var(--right);fill-opacity:.55}.wrong{fill:var(--wrong)}\n"
    "td.name{white-space:normal;overflow-wrap:anywhere;min-width:6em}\n"
    "summary{cursor:pointer;margin:2em 0 1em}\n"
    "</style>\n";

static void put_name(FILE *stream, const char *text) {
    fputs("<td class=name>", stream);
    cli_put_html(stream, text);
}

static void put_share(FILE *stream, double share) {
    if (isnan(share))
        fputs("<td>&ndash;", stream);
    else
        fprintf(stream, "<td>%.1f%%", 100 * share);
}

static void put_number(FILE *stream, double value) {
    if (isfinite(value))
        fprintf(stream, "<td>%.3f", value);
    else
        fputs("<td>&ndash;", stream);
}

static void put_bar(FILE *stream, double share) {
    fprintf(stream, "<td class=bar><i style='width:%.1f%%'></i>", isnan(share) ? 0 : 100 * share);
    put_share(stream, share);
}

static void put_scores(FILE *stream, gesture_score score) {
    put_number(stream, score.matching_score);
    put_number(stream, score.difference_score);
}

static void put_summary(const findings *self, FILE *stream) {
    gesture_score score = held_out_score(self, GESTURE_ALL, GESTURE_ALL);
    fprintf(
        stream,
        "<h1>Gesture evaluation</h1>\n<p>The %s method, %s: %zu answers about %zu gestures.</p>\n"
        "<div class=tiles><div><b>%.1f%%</b>right</div><div><b>%.1f%%</b>mean F1</div>"
        "<div><b>%.1f%%</b>calibration error</div><div><b>%zu</b>possibly "
        "mislabelled</div></div>\n",
        self->method, self->split, score.count, self->info.label_count, 100 * score.accuracy,
        100 * score.f1, 100 * score.calibration_error, self->suspect_count);
}

static void open_verdicts(FILE *stream) {
    fputs(
        "<div class=wide><table><tr><th class=name>File<th>Start<th class=name>Person"
        "<th class=name>Labelled<th class=name>Taken for<th>Confidence<th>Matching<th>Difference\n",
        stream);
}

static void put_verdict(const findings *self, FILE *stream, const gesture_verdict *verdict) {
    mocap_manifest_entry entry = verdict_entry(self, verdict);
    fputs(verdict->suspect ? "<tr class=suspect>" : "<tr>", stream);
    put_name(stream, entry.file);
    put_number(stream, entry.start);
    put_name(stream, entry.subject);
    put_name(stream, self->info.labels[verdict->label]);
    put_name(stream, self->info.labels[verdict->answer]);
    put_number(stream, verdict->confidence);
    put_number(stream, verdict->matching_score);
    put_number(stream, verdict->difference_score);
    fputc('\n', stream);
}

static void put_mistakes(const findings *self, FILE *stream) {
    size_t shown = self->mistake_count < MOST_MISTAKES ? self->mistake_count : MOST_MISTAKES;
    fprintf(stream,
            "<h2>Examples to check</h2>\n<p>%zu of the %zu mistakes, surest first. Those in colour "
            "look so much like another gesture that their label or span may be wrong.</p>\n",
            shown, self->mistake_count);
    open_verdicts(stream);
    for (size_t i = 0; i < shown; i++)
        put_verdict(self, stream, self->mistakes[i]);
    fputs("</table></div>\n", stream);
}

static void put_people(const findings *self, FILE *stream) {
    fprintf(stream,
            "<h2>People</h2>\n<p>%s</p>\n<div class=wide><table>"
            "<tr><th colspan=2><th colspan=4>Held out<th colspan=3>Trained on all"
            "<tr><th class=name>Person<th>Scored<th colspan=2>Accuracy<th>Matching<th>Difference"
            "<th>Accuracy<th>Matching<th>Difference\n",
            scores_explained(self));
    for (size_t row = 0; row <= self->info.subject_count; row++) {
        size_t subject = row < self->info.subject_count ? row : GESTURE_ALL;
        gesture_score held_out = held_out_score(self, subject, GESTURE_ALL);
        gesture_score on_all = trained_on_all_score(self, subject, GESTURE_ALL);
        fputs("<tr>", stream);
        put_name(stream, subject_title(self, subject));
        fprintf(stream, "<td>%zu", held_out.count);
        put_bar(stream, held_out.accuracy);
        put_scores(stream, held_out);
        put_share(stream, on_all.accuracy);
        put_scores(stream, on_all);
        fputc('\n', stream);
    }
    fputs("</table></div>\n", stream);
}

static void put_gestures(const findings *self, FILE *stream) {
    fputs("<h2>Gestures</h2>\n<div class=wide><table><tr><th class=name>Gesture<th>Scored"
          "<th colspan=2>F1<th>Precision<th>Recall<th>Matching<th>Difference\n",
          stream);
    for (size_t label = 0; label < self->info.label_count; label++) {
        gesture_score score = held_out_score(self, GESTURE_ALL, label);
        fputs("<tr>", stream);
        put_name(stream, self->info.labels[label]);
        fprintf(stream, "<td>%zu", score.count);
        put_bar(stream, score.f1);
        put_share(stream, score.precision);
        put_share(stream, score.accuracy);
        put_scores(stream, score);
        fputc('\n', stream);
    }
    fputs("</table></div>\n", stream);
}

void write_html(const findings *self, FILE *stream) {
    fputs(head, stream);
    put_summary(self, stream);
    if (self->mistake_count > 0)
        put_mistakes(self, stream);
    put_people(self, stream);
    put_gestures(self, stream);
    fputs("<h2>Confusions</h2>\n<p>Rows are the labels, and columns the answers.</p>\n", stream);
    plot_confusion(self, stream);
    fputs(
        "<h2>Every example</h2>\n<p>Orange ones were mistaken. Point at a dot for its file.</p>\n",
        stream);
    plot_examples(self, stream);
    fputs(
        "<h2>Confidence</h2>\n<p>It can be trusted where the dots lie on the diagonal. Larger dots "
        "hold more answers.</p>\n",
        stream);
    plot_reliability(self, stream);
    fputs("<details><summary>All answers</summary>\n", stream);
    open_verdicts(stream);
    for (size_t i = 0; i < self->verdict_count; i++)
        put_verdict(self, stream, &self->verdicts[i]);
    fputs("</table></div></details>\n</html>\n", stream);
}
