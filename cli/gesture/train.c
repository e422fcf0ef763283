#include "cli/gesture/commands.h"
#include "cli/gesture/train_options.h"
#include "cli/support/dataset.h"
#include "cli/support/file.h"
#include "common/os/clock.h"

static bool train(const gesture_set *examples, const gesture_train_options *options,
                  const char *path) {
    double started = clock_now();
    gesture_model *model;
    airbend_error error;
    bool done = cli_ok(gesture_model_train(examples, options, &model, &error), &error);
    cli_progress_end();
    done = done && cli_ok(gesture_model_save(model, path, &error), &error);
    if (done)
        cli_note("learnt %zu gestures from %zu examples in %.1f s",
                 gesture_model_label_count(model), gesture_set_example_count(examples),
                 clock_now() - started);
    gesture_model_free(model);
    return done;
}

static bool work(cli_call *call) {
    train_choices choices;
    train_choices_init(&choices);
    const char *output = NULL;
    int64_t clusters = 0;
    bool no_spotting = false, no_takes = false;
    const cli_option options[] = {
        {"-o,--output", CLI_OUTPUT, &output, "MODEL", "The file to write", .mark = MODEL_MARK},
        {"--clusters", CLI_INTEGER, &clusters, "K", "Ignore the labels, and find K gestures", 2,
         1000},
        {"--no-spotting", CLI_FLAG, &no_spotting, NULL, "Train only to classify cut clips"},
        {"--no-takes", CLI_FLAG, &no_takes, NULL,
         "Keep no takes for `gesture add`, for a smaller model"},
        train_background_group(&choices),
        train_method_group(&choices),
        train_data_group(&choices),
        {0},
    };
    cli_parse(call, options, 1, SIZE_MAX);
    if (!output)
        cli_usage_error(call, "name the model with -o");
    if (no_spotting && (choices.background.count > 0 || choices.no_everyday))
        cli_usage_error(call, "--background and --no-everyday do not go with --no-spotting");
    choices.options.clusters = (size_t)clusters;
    choices.options.spotting = !no_spotting;
    choices.options.keep_takes = !no_takes;

    airbend_dataset *data = NULL;
    if (cli_can_write(output) && train_choices_apply(&choices, call))
        data = cli_read_dataset(call->arguments, choices.pattern, clusters > 0, choices.read);
    bool done = data && train_add_background(&choices, data) &&
                train(airbend_dataset_examples(data), &choices.options, output);
    airbend_dataset_free(data);
    train_choices_free(&choices);
    return done;
}

const cli_command train_command = {
    .name = "train",
    .arguments = "DATA... -o MODEL [options]",
    .summary = "Learn gestures from examples.",
    .details =
        "DATA is a manifest (file,label[,subject,start,end]) or a folder with a subfolder for\n"
        "each label. The label \"none\" marks what is not a gesture.\n",
    .examples =
        "gesture train takes/manifest.csv -o moves.model\n"
        "gesture train takes/manifest.csv --background chores/ -o quiet.model\n"
        "gesture train clips/ --joints arms --mirror -o arms.model\n"
        "gesture train clips/ --method dtw --templates dba --joints all,hands=4 -o dtw.model\n"
        "gesture train unsorted/ --clusters 8 -o found.model\n",
    .run = work,
};
