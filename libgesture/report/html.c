#include "libgesture/report/html.h"

#include "common/memory.h"
#include "libgesture/report/page.h"
#include "libgesture/report/svg.h"

enum { MOST_MISTAKES = 50 };

static void put_scores(output *page, gesture_score score) {
    put_number(page, score.matching_score);
    put_number(page, score.difference_score);
}

static void put_summary(const gesture_report *self, output *page) {
    gesture_score score = held_out_score(self, GESTURE_ALL, GESTURE_ALL);
    output_format(
        page,
        "<h1>Gesture evaluation</h1>\n<p>The %s method, %s: %zu answers about %zu gestures.</p>\n"
        "<div class=tiles><div><b>%.1f%%</b>right</div><div><b>%.1f%%</b>mean F1</div>"
        "<div><b>%.1f%%</b>calibration error</div><div><b>%zu</b>possibly "
        "mislabelled</div></div>\n",
        self->method, self->split, score.count, self->info.label_count, 100 * score.accuracy,
        100 * score.f1, 100 * score.calibration_error, self->suspect_count);
}

static void open_verdicts(output *page) {
    output_text(page,
                "<div class=wide><table><tr><th class=name>File<th>Start<th class=name>Listed "
                "at<th class=name>Person<th class=name>Labelled<th class=name>Taken "
                "for<th>Confidence<th>Matching<th>Difference\n");
}

static void put_verdict(const gesture_report *self, output *page, const gesture_verdict *verdict) {
    const gesture_source *source = &self->sources[verdict->example];
    output_text(page, verdict->suspect ? "<tr class=suspect>" : "<tr>");
    put_name(page, source->file);
    put_number(page, source->start);
    gesture_example example = example_of(self, verdict);
    put_line(page, example.listing, example.line);
    put_name(page, self->info.subjects[verdict->subject]);
    put_name(page, self->info.labels[verdict->label]);
    put_name(page, self->info.labels[verdict->answer]);
    put_number(page, verdict->confidence);
    put_number(page, verdict->matching_score);
    put_number(page, verdict->difference_score);
    output_text(page, "\n");
}

/* With one shot an example has many verdicts, and its first mistake stands for them. */
static void put_mistakes(const gesture_report *self, output *page) {
    bool *is_listed = alloc_array(gesture_set_example_count(self->scored), sizeof *is_listed);
    if (!is_listed) {
        output_run_out_of_memory(page);
        return;
    }
    size_t shown[MOST_MISTAKES], count = 0;
    for (size_t i = 0; i < self->mistake_count; i++) {
        size_t example = self->verdicts[self->mistakes[i]].example;
        if (!is_listed[example] && count++ < MOST_MISTAKES)
            shown[count - 1] = self->mistakes[i];
        is_listed[example] = true;
    }
    free(is_listed);
    output_format(
        page,
        "<h2>Examples to check</h2>\n<p>%zu of the %zu that were mistaken%s, surest first. Those "
        "in colour look so much like another gesture that their label or span may be wrong.</p>\n",
        MIN(count, MOST_MISTAKES), count,
        self->info.split == GESTURE_SPLIT_ONE_SHOT ? " at least once" : "");
    open_verdicts(page);
    for (size_t i = 0; i < MIN(count, MOST_MISTAKES); i++)
        put_verdict(self, page, &self->verdicts[shown[i]]);
    output_text(page, "</table></div>\n");
}

static void put_people(const gesture_report *self, output *page) {
    output_format(
        page,
        "<h2>People</h2>\n<p>%s</p>\n<div class=wide><table>"
        "<tr><th colspan=2><th colspan=4>Held out<th colspan=3>Trained on all"
        "<tr><th class=name>Person<th>Scored<th colspan=2>Accuracy<th>Matching<th>Difference"
        "<th>Accuracy<th>Matching<th>Difference\n",
        self->scores_text);
    for (size_t row = 0; row <= self->info.subject_count; row++) {
        size_t subject = row < self->info.subject_count ? row : GESTURE_ALL;
        const char *name = subject == GESTURE_ALL ? "all" : self->info.subjects[subject];
        gesture_score held_out = held_out_score(self, subject, GESTURE_ALL);
        gesture_score on_all = trained_on_all_score(self, subject, GESTURE_ALL);
        output_text(page, "<tr>");
        put_name(page, name[0] ? name : "(unnamed)");
        output_format(page, "<td>%zu", held_out.count);
        put_bar(page, held_out.accuracy);
        put_scores(page, held_out);
        put_share(page, on_all.accuracy);
        put_scores(page, on_all);
        output_text(page, "\n");
    }
    output_text(page, "</table></div>\n");
}

static void put_gestures(const gesture_report *self, output *page) {
    output_text(page,
                "<h2>Gestures</h2>\n<div class=wide><table><tr><th class=name>Gesture<th>Scored"
                "<th colspan=2>F1<th>Precision<th>Recall<th>Matching<th>Difference\n");
    for (size_t label = 0; label < self->info.label_count; label++) {
        gesture_score score = held_out_score(self, GESTURE_ALL, label);
        output_text(page, "<tr>");
        put_name(page, self->info.labels[label]);
        output_format(page, "<td>%zu", score.count);
        put_bar(page, score.f1);
        put_share(page, score.precision);
        put_share(page, score.accuracy);
        put_scores(page, score);
        output_text(page, "\n");
    }
    output_text(page, "</table></div>\n");
}

void put_report_html(const gesture_report *self, output *page) {
    put_page_head(page, "");
    put_summary(self, page);
    put_misspelt(page, self->info.labels, self->meant, self->info.label_count);
    if (self->mistake_count > 0)
        put_mistakes(self, page);
    put_people(self, page);
    put_gestures(self, page);
    output_text(page,
                "<h2>Confusions</h2>\n<p>Rows are the labels, and columns the answers.</p>\n");
    plot_confusion(self->info.labels, self->info.label_count, self->confusion, page);
    output_text(
        page,
        "<h2>Every example</h2>\n<p>Orange ones were mistaken. Point at a dot for its file.</p>\n");
    plot_examples(self, page);
    output_text(
        page,
        "<h2>Confidence</h2>\n<p>It can be trusted where the dots lie on the diagonal. Larger dots "
        "hold more answers.</p>\n");
    plot_reliability(self, page);
    output_text(page, "<details><summary>All answers</summary>\n");
    open_verdicts(page);
    for (size_t i = 0; i < self->verdict_count; i++)
        put_verdict(self, page, &self->verdicts[i]);
    output_text(page, "</table></div></details>\n</html>\n");
}
