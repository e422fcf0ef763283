#include "cli/smoke/commands.h"
#include "cli/support/message.h"

#include <smoke/batch.h>

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct browse_options {
    cli_list reached, avoided;
    const char *ranked_box, *output;
    int metric; /* -1 when none was chosen */
    double reach_percent, avoid_percent;
    int64_t top;
    bool reverse;
} browse_options;

/* "LOW:HIGH", where either may be left out, and then one of the `ends`. NULL if it is not that. */
static const char *parse_range(const char *text, const char *ends, double *low, double *high) {
    char *rest;
    if (*text != ':') {
        *low = strtod(text, &rest);
        text = rest;
    }
    if (*text++ != ':')
        return NULL;
    if (!strchr(",@", *text)) {
        *high = strtod(text, &rest);
        text = rest;
    }
    return *low <= *high && (*text ? strchr(ends, *text) != NULL : ends[0] != ',') ? text : NULL;
}

static smoke_region parse_region(const cli_call *call, const char *text, double percent) {
    smoke_region region;
    smoke_region_init(&region, sizeof region);
    double low[3] = {-INFINITY, -INFINITY, -INFINITY}, high[3] = {INFINITY, INFINITY, INFINITY};
    const char *rest = text;
    for (int axis = 0; axis < 3 && rest; axis++)
        rest = parse_range(rest + (axis > 0), axis < 2 ? "," : "@", &low[axis], &high[axis]);
    if (rest && *rest)
        rest = parse_range(rest + 1, "", &region.from, &region.to);
    if (!rest || low[0] == high[0] || low[1] == high[1] || low[2] == high[2])
        cli_usage_error(call,
                        "a box is X0:X1,Y0:Y1,Z0:Z1, and then perhaps @T0:T1, each from low "
                        "to high; not '%s'",
                        text);
    region.low = (airbend_vec3){(float)low[0], (float)low[1], (float)low[2]};
    region.high = (airbend_vec3){(float)high[0], (float)high[1], (float)high[2]};
    region.share = (float)(percent / 100);
    return region;
}

static airbend_status build_query(const browse_options *chosen, const cli_call *call,
                                  smoke_query **query, airbend_error *error) {
    airbend_status status = smoke_query_create(&call->threads, query, error);
    smoke_region region;
    for (size_t i = 0; i < chosen->avoided.count && status == AIRBEND_OK; i++) {
        region = parse_region(call, chosen->avoided.items[i], chosen->avoid_percent);
        status = smoke_query_avoid(*query, &region, error);
    }
    smoke_region_init(&region, sizeof region);
    for (size_t i = 0; i < chosen->reached.count && status == AIRBEND_OK; i++) {
        region = parse_region(call, chosen->reached.items[i], chosen->reach_percent);
        status = smoke_query_reach(*query, &region, error);
    }
    if (chosen->ranked_box)
        region = parse_region(call, chosen->ranked_box, chosen->reach_percent);
    if (status != AIRBEND_OK ||
        (chosen->metric < 0 && !chosen->ranked_box && !chosen->reached.count))
        return status;
    return smoke_query_rank(*query, chosen->metric < 0 ? SMOKE_METRIC_MASS : chosen->metric,
                            &region, chosen->reverse, error);
}

static bool spares_runs(const char *output, const char *folder, const smoke_catalog *runs) {
    const char *name;
    for (size_t i = 0; (name = smoke_catalog_name(runs, i)); i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s/summary.bin", folder, name);
        cli_reads(path);
        snprintf(path, sizeof path, "%s/%s/preview.gif", folder, name);
        cli_reads(path);
    }
    return cli_spares_inputs(output);
}

static bool spans_overlap(float low, float high, float origin, float size) {
    return low < origin + size && high > origin;
}

/* Such a box was probably typed in other units, and would match all runs or none. */
static void warn_of_boxes_outside(cli_list boxes, const cli_call *call, const smoke_catalog *runs) {
    for (size_t i = 0; i < boxes.count; i++) {
        smoke_region box = parse_region(call, boxes.items[i], 0);
        smoke_summary_info run = {0};
        bool is_inside = false;
        for (size_t index = 0; index < smoke_catalog_count(runs) && !is_inside; index++) {
            smoke_summary_get_info(smoke_catalog_summary(runs, index), &run, sizeof run);
            is_inside = spans_overlap(box.low.x, box.high.x, run.origin.x, run.size.x) &&
                        spans_overlap(box.low.y, box.high.y, run.origin.y, run.size.y) &&
                        spans_overlap(box.low.z, box.high.z, run.origin.z, run.size.z) &&
                        box.from <= run.end_time;
        }
        if (!is_inside)
            cli_note("warning: the box %s is outside the runs, which span %g:%g,%g:%g,%g:%g@0:%g",
                     boxes.items[i], run.origin.x, run.origin.x + run.size.x, run.origin.y,
                     run.origin.y + run.size.y, run.origin.z, run.origin.z + run.size.z,
                     run.end_time);
    }
}

static bool search(const browse_options *chosen, cli_call *call, smoke_query *query,
                   smoke_catalog *runs) {
    const char *folder = call->arguments.items[0];
    size_t total = smoke_catalog_count(runs);
    if (total == 0)
        return cli_fail("%s: there are no finished runs in this folder", folder);
    if (chosen->output && !spares_runs(chosen->output, folder, runs)) {
        call->failure = EXIT_BAD_USAGE;
        return false;
    }
    warn_of_boxes_outside(chosen->reached, call, runs);
    warn_of_boxes_outside(chosen->avoided, call, runs);
    const char *ranked_box = chosen->ranked_box;
    warn_of_boxes_outside((cli_list){&ranked_box, ranked_box != NULL}, call, runs);
    airbend_error error;
    size_t count = smoke_catalog_select(runs, query);
    if (smoke_catalog_write(runs, chosen->output ? chosen->output : "-", (size_t)chosen->top,
                            cli_is_forced(), &error) != AIRBEND_OK)
        return cli_report(&error);
    cli_note("%zu of %zu runs match", count, total);
    return true;
}

static bool work(cli_call *call) {
    smoke_region usual;
    smoke_region_init(&usual, sizeof usual);
    browse_options chosen = {
        .metric = -1, .reach_percent = 100 * usual.share, .avoid_percent = 100 * usual.share};
    const cli_option options[] = {
        {"--reach", CLI_LIST, &chosen.reached, "BOX", "Smoke must get in here; may be repeated"},
        {"--avoid", CLI_LIST, &chosen.avoided, "BOX", "Smoke must stay out; may be repeated"},
        {"--reach-percent", CLI_NUMBER, &chosen.reach_percent, "P",
         "How much of the run's smoke must be in a --reach box at once (2)", 0, 100},
        {"--avoid-percent", CLI_NUMBER, &chosen.avoid_percent, "P",
         "How much of it may be in an --avoid box (2)", 0, 100},
        {"--rank", CLI_CHOICE, &chosen.metric, "mass|height|swirl|arrival",
         "Largest or earliest first (mass, if there is a box)"},
        {"--in", CLI_TEXT, &chosen.ranked_box, "BOX", "Where and when to rank (the last --reach)"},
        {"--reverse", CLI_FLAG, &chosen.reverse, NULL, "Smallest or latest first"},
        {"--top", CLI_INTEGER, &chosen.top, "N", "Only the best N (all; 200 in a page)", 1, 1e9},
        {"-o,--output", CLI_OUTPUT, &chosen.output, "OUT.csv|OUT.html",
         "A list, or a page to choose from"},
        {0}};
    cli_parse(call, options, 1, 1);
    if (chosen.metric == SMOKE_METRIC_ARRIVAL && !chosen.ranked_box && !chosen.reached.count)
        cli_usage_error(call, "--rank arrival needs a box, from --in or --reach");

    smoke_query *query;
    smoke_catalog *runs = NULL;
    airbend_error error;
    bool is_done = cli_ok(build_query(&chosen, call, &query, &error), &error) &&
                   cli_ok(smoke_catalog_open(call->arguments.items[0], &call->threads, cli_warning,
                                             NULL, &runs, &error),
                          &error) &&
                   search(&chosen, call, query, runs);
    smoke_catalog_free(runs);
    smoke_query_free(query);
    return is_done;
}

const cli_command browse_command = {
    .name = "browse",
    .arguments = "DIR [options]",
    .summary = "Filter and rank a batch's runs by where their smoke goes.",
    .details =
        "A BOX is X0:X1,Y0:Y1,Z0:Z1 in metres, and then perhaps @T0:T1 in seconds. Any bound\n"
        "may be left out: :,1.5:,:@:2 is all that is above 1.5 m, for the first two seconds.\n",
    .examples = "smoke browse worlds --reach 0.6:1,1.4:1.8,: --avoid 0.3:0.7,0.9:1.2,: --top 5\n"
                "smoke browse worlds --rank swirl -o best.html\n",
    .run = work,
};
