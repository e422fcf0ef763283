#include "libgesture/report/spot_html.h"

#include "common/memory.h"
#include "libgesture/report/page.h"
#include "libgesture/report/svg.h"
#include "libgesture/report/take_plot.h"

#include <math.h>
#include <string.h>

/* The outcomes differ in more than colour: a miss is hollow, and what was not marked is dashed. */
static const char STYLE[] =
    "h3{margin:1.6em 0 0;font-size:1em;overflow-wrap:anywhere}h3+p{margin:0 0 .3em}\n"
    ".take{display:block;width:100%;min-width:720px}\n"
    ".take g text{fill:var(--ink);text-anchor:middle;font-weight:600}\n"
    ".take g rect{fill:var(--tint);stroke:var(--edge);stroke-width:1.5}\n"
    ".take g:hover rect{stroke-width:3}.trace{fill:var(--soft);opacity:.4}\n"
    ".lost{fill:var(--ink);opacity:.75}\n"
    ".found{--tint:#2f7ed833;--edge:#2f7ed866}.missed{--tint:#0000;--edge:#e5242b}\n"
    ".confused{--tint:#e0591b88;--edge:#e0591b}.mistimed{--tint:#e3b50577;--edge:#b58f00}\n"
    ".repeated{--tint:#17a39844;--edge:#17a398}.invented{--tint:#a44fd966;--edge:#a44fd9}\n"
    ".none{--tint:#8883;--edge:#0000}.repeated rect,.invented rect{stroke-dasharray:4 2}\n"
    ".key{padding:0 .45em;border:1.5px solid var(--edge);border-radius:4px;"
    "background:var(--tint);color:var(--ink);white-space:nowrap}\n"
    ".key.repeated,.key.invented{border-style:dashed}\n"
    ".keys{position:sticky;top:0;background:var(--page);padding:.4em 0;line-height:1.9}\n"
    ".faults{font-size:.9em;table-layout:fixed;min-width:640px}\n";

typedef struct tally {
    size_t outcomes[OUTCOME_COUNT];
    size_t marked, detected;
} tally;

static void put_key(output *page, gesture_outcome outcome) {
    const char *name = gesture_outcome_name(outcome);
    output_format(page, "<span class='key %s'>%s</span>", name, name);
}

static void put_summary(const gesture_spot_report *self, output *page) {
    const gesture_spot_score *score = &self->score;
    double minutes = score->seconds / 60;
    output_format(
        page,
        "<h1>Gesture spotting</h1>\n<p>%zu marked gestures in %.1f minutes, %s, at a sensitivity "
        "of %g.</p>\n<div class=tiles><div><b>%.1f%%</b>F1</div><div><b>%.1f%%</b>of the marks "
        "found</div><div><b>%.1f%%</b>of the detections right</div><div><b>%.2f</b>false alarms a "
        "minute</div>",
        score->marked, minutes,
        !self->is_held_out ? "in a test set"
        : self->clips_only ? "each spotted by a model of other people's cut clips"
                           : "each spotted by a model of other people's takes",
        self->sensitivity, 100 * score->f1, 100 * score->recall, 100 * score->precision,
        minutes > 0 ? (double)(score->detected - score->correct) / minutes : 0);
    if (score->correct > 0)
        output_format(page, "<div><b>%.2f s</b>median delay</div>", score->median_delay);
    output_text(page, "</div>\n");
}

static void open_tallies(output *page, const char *title, const char *note, const char *column) {
    output_format(page,
                  "<h2>%s</h2>\n<p>%s</p>\n<div class=wide><table><tr><th class=name>%s<th>Marked"
                  "<th colspan=2>F1",
                  title, note, column);
    for (gesture_outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        output_text(page, "<th>");
        put_key(page, outcome);
    }
    output_text(page, "\n");
}

static void put_tally(output *page, const tally *counts) {
    output_format(page, "<td>%zu", counts->marked);
    put_bar(page, 2 * (double)counts->outcomes[GESTURE_OUTCOME_FOUND] /
                      (double)(counts->marked + counts->detected));
    for (size_t outcome = 0; outcome < OUTCOME_COUNT; outcome++)
        if (counts->outcomes[outcome] > 0)
            output_format(page, "<td>%zu", counts->outcomes[outcome]);
        else
            output_text(page, "<td>&middot;");
    output_text(page, "\n");
}

static void put_numbered(output *page, const gesture_spot_report *self, size_t label) {
    output_format(page, "<b>%zu</b>&nbsp;", label + 1);
    output_html(page, self->labels.items[label]);
}

/* `tallies` is zeroed, with one for each label. */
static void put_gestures(const gesture_spot_report *self, tally *tallies, output *page) {
    for (size_t i = 0; i < self->count; i++) {
        const gesture_finding *next = &self->findings[i];
        bool is_marked = next->label != GESTURE_NONE;
        tallies[is_marked ? next->label : next->answer].outcomes[next->outcome]++;
        if (is_marked)
            tallies[next->label].marked++;
        if (next->answer != GESTURE_NONE)
            tallies[next->answer].detected++;
    }
    open_tallies(
        page, "Gestures",
        "A mark is confused if it was taken for another gesture, and mistimed if the right "
        "one was spotted with its midpoint outside it. A detection is repeated if its mark "
        "has another, and invented if it has no mark.",
        "Gesture");
    for (size_t label = 0; label < self->labels.count; label++) {
        output_text(page, "<tr><td class=name>");
        put_numbered(page, self, label);
        put_tally(page, &tallies[label]);
    }
    output_text(page, "</table></div>\n");
}

static const char *subject_of(const gesture_spot_report *self, const take_findings *take) {
    return self->set->takes[take->take]->subject;
}

static void put_people(const gesture_spot_report *self, const take_findings *takes, output *page) {
    size_t count = self->set->take_count;
    names people = {0};
    tally *tallies = alloc_array(count, sizeof *tallies);
    bool fits = tallies != NULL;
    for (size_t take = 0, person; fits && take < count; take++) {
        fits = names_add_exactly(&people, subject_of(self, &takes[take]), &person);
        for (size_t i = 0; fits && i < takes[take].count; i++) {
            const gesture_finding *next = &takes[take].items[i];
            tallies[person].outcomes[next->outcome]++;
            tallies[person].marked += next->label != GESTURE_NONE;
            tallies[person].detected += next->answer != GESTURE_NONE;
        }
    }
    if (!fits)
        output_run_out_of_memory(page);
    if (fits && people.count > 1) {
        open_tallies(page, "People", "One who stands out may move, or be tracked, differently.",
                     "Person");
        for (size_t person = 0; person < people.count; person++) {
            output_text(page, "<tr>");
            put_name(page, *people.items[person] ? people.items[person] : "(unnamed)");
            put_tally(page, &tallies[person]);
        }
        output_text(page, "</table></div>\n");
    }
    names_release(&people);
    free(tallies);
}

static void put_label_cell(output *page, const gesture_spot_report *self, size_t label) {
    output_text(page, label == GESTURE_NONE ? "<td class=name>&ndash;" : "<td class=name>");
    if (label != GESTURE_NONE)
        put_numbered(page, self, label);
}

static void put_faults(const gesture_spot_report *self, const take_findings *take, output *page) {
    enum { MOST_OPEN = 6 };
    if (take->faults > MOST_OPEN)
        output_format(page, "<details><summary style='margin:0'>The %zu faults</summary>",
                      take->faults);
    output_text(page, "<div class=wide><table class=faults><tr><th width=10%>At<th class=name "
                      "width=13%>Outcome<th class=name>Marked<th class=name>Spotted<th "
                      "width=13%>Confidence<th class=name>Listed at\n");
    for (const gesture_finding *next = take->items; next < take->items + take->count; next++) {
        if (next->outcome == GESTURE_OUTCOME_FOUND)
            continue;
        output_format(page, "<tr><td>%.1f s<td class=name>", finding_start(self, next));
        put_key(page, next->outcome);
        put_label_cell(page, self, next->label);
        put_label_cell(page, self, next->answer);
        put_number(page, next->confidence);
        set_example marked = {0};
        if (next->example != GESTURE_NONE)
            marked = self->set->examples[next->example];
        put_line(page, marked.listing, marked.line);
        output_text(page, "\n");
    }
    output_text(page, take->faults > MOST_OPEN ? "</table></div></details>\n" : "</table></div>\n");
}

/* `named_in` has, for each label, one more than the last take whose caption named it. */
static void put_take(const gesture_spot_report *self, const take_findings *take, double row_seconds,
                     size_t *named_in, output *page) {
    const char *name = self->set->takes[take->take]->motion.name;
    output_text(page, "<h3>");
    if (*name)
        output_html(page, name);
    else
        output_format(page, "Take %zu", take->take);
    output_text(page, "</h3>\n<p>");
    output_html(page, subject_of(self, take));
    const char *before = *subject_of(self, take) ? ": " : "";
    for (size_t i = 0; i < 2 * take->count; i++) {
        size_t label = i % 2 ? take->items[i / 2].answer : take->items[i / 2].label;
        if (label == GESTURE_NONE || named_in[label] == take->take + 1)
            continue;
        named_in[label] = take->take + 1;
        output_text(page, before);
        put_numbered(page, self, label);
        before = ", ";
    }
    output_text(page, "</p>\n");
    plot_take(self, take, row_seconds, page);
    if (take->faults > 0)
        put_faults(self, take, page);
}

static int compare_takes(const void *first, const void *second) {
    const take_findings *a = first, *b = second;
    if (a->faults != b->faults)
        return a->faults > b->faults ? -1 : 1;
    return (a->take > b->take) - (a->take < b->take);
}

static void put_takes(const gesture_spot_report *self, take_findings *takes, size_t *named_in,
                      output *page) {
    size_t count = self->set->take_count, faulty = 0;
    qsort(takes, count, sizeof *takes, compare_takes);
    while (faulty < count && takes[faulty].faults > 0)
        faulty++;
    output_format(page,
                  "<section><h2 id=takes>Takes</h2>\n<p>%zu of the %zu have faults, and the worst "
                  "come first. Boxes show their gestures' numbers; point at one for more. Between "
                  "them is how fast things moved, or a solid bar where nothing was tracked.</p>\n"
                  "<div class=keys>",
                  faulty, count);
    for (gesture_outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        put_key(page, outcome);
        output_format(page, "&nbsp;%zu &ensp;", self->outcome_counts[outcome]);
    }
    output_text(page, "</div>\n");
    double row_seconds = plot_row_seconds(self->set);
    for (size_t i = 0; i < count; i++) {
        if (i == faulty && faulty > 0)
            output_format(page, "<details><summary>Takes without a fault: %zu</summary>\n",
                          count - i);
        put_take(self, &takes[i], row_seconds, named_in, page);
    }
    output_text(page, faulty > 0 && faulty < count ? "</details></section>\n" : "</section>\n");
}

static void group_by_take(const gesture_spot_report *self, take_findings *takes) {
    for (size_t take = 0; take < self->set->take_count; take++)
        takes[take].take = take;
    for (size_t i = self->count; i-- > 0;) {
        take_findings *take = &takes[self->findings[i].take];
        take->items = &self->findings[i];
        take->count++;
        take->faults += self->findings[i].outcome != GESTURE_OUTCOME_FOUND;
    }
}

void put_spot_report_html(const gesture_spot_report *self, output *page) {
    size_t labels = self->labels.count;
    take_findings *takes = alloc_array(self->set->take_count, sizeof *takes);
    tally *tallies = alloc_array(labels, sizeof *tallies);
    size_t *named_in = alloc_array(labels, sizeof *named_in);
    const char **sides = alloc_array(labels + 1, sizeof *sides);
    if (takes && tallies && named_in && sides) {
        for (size_t i = 0; i <= labels; i++)
            sides[i] = i < labels ? self->labels.items[i] : "(nothing)";
        group_by_take(self, takes);
        put_page_head(page, STYLE);
        put_summary(self, page);
        put_misspelt(page, sides, self->meant, labels);
        put_gestures(self, tallies, page);
        put_people(self, takes, page);
        output_text(page, "<h2>Confusions</h2>\n<p>Rows are what was marked, and columns what was "
                          "spotted.</p>\n");
        plot_confusion(sides, labels + 1, self->confusion, page);
        put_takes(self, takes, named_in, page);
        output_text(page, "</html>\n");
    } else {
        output_run_out_of_memory(page);
    }
    free(takes);
    free(tallies);
    free(named_in);
    free(sides);
}
