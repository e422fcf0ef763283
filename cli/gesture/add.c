#include "cli/gesture/commands.h"
#include "cli/gesture/model_change.h"
#include "cli/support/dataset.h"
#include "cli/support/file.h"
#include "cli/support/message.h"
#include "cli/support/motion.h"
#include "common/os/clock.h"

typedef struct addition {
    const cli_call *call;
    const char *label, *pattern;
    const mocap_read_options *read;
} addition;

static bool learn(gesture_model **model, const gesture_set *examples, const addition *job) {
    cli_progress bar = {.label = "Learning"};
    gesture_add_options options;
    gesture_add_options_init(&options, sizeof options);
    options.label = job->label;
    options.threads = job->call->threads;
    options.progress = cli_progress_update;
    options.warn = cli_warning;
    options.user = &bar;
    double started = clock_now();
    gesture_model *grown;
    airbend_error error;
    bool done = cli_ok(gesture_model_add(*model, examples, &options, &grown, &error), &error);
    cli_progress_end();
    if (!done)
        return false;
    size_t count = gesture_set_example_count(examples);
    cli_note("learnt %zu example%s in %.1f s; the model had %zu gestures, and has %zu", count,
             count == 1 ? "" : "s", clock_now() - started, gesture_model_label_count(*model),
             gesture_model_label_count(grown));
    gesture_model_free(*model);
    *model = grown;
    return true;
}

static bool add_examples(gesture_model **model, void *context) {
    const addition *job = context;
    cli_list paths = job->call->arguments;
    paths.items++;
    paths.count--;
    airbend_dataset *data = cli_read_dataset(paths, job->pattern, job->label != NULL, job->read);
    if (!data && !job->label && !job->pattern)
        cli_note("to add recordings that no manifest lists, name their gesture with --label");
    bool done = data && learn(model, airbend_dataset_examples(data), job);
    airbend_dataset_free(data);
    return done;
}

static bool work(cli_call *call) {
    addition job = {call};
    const char *output = NULL;
    cli_motion motion;
    const cli_option options[] = {
        {"-o,--output", CLI_OUTPUT, &output, "MODEL", "The file to write (the same one)"},
        {"--label", CLI_TEXT, &job.label, "NAME", "The gesture in recordings that have no label"},
        {"--pattern", CLI_TEXT, &job.pattern, "PATTERN",
         "Labels and people from file names, as in {label}_{subject}_*"},
        cli_motion_group(&motion),
        {0},
    };
    cli_parse(call, options, 2, SIZE_MAX);
    job.read = cli_motion_options(&motion, call);
    return change_model(call->arguments.items[0], output, add_examples, &job);
}

const cli_command add_command = {
    .name = "add",
    .arguments = "MODEL DATA... [options]",
    .summary = "Teach a model your own takes, or a new gesture.",
    .details = "DATA is as for `gesture train`, or recordings of the gesture that --label names.\n"
               "The model's earlier recordings are not needed, and its settings stay.\n",
    .examples = "gesture add moves.model mine/manifest.csv\n"
                "gesture add moves.model bow1.csv bow2.csv --label bow -o more.model\n",
    .run = work,
};
