#include "cli/gesture/commands.h"
#include "cli/gesture/eval_text.h"
#include "cli/gesture/json.h"
#include "cli/gesture/train_options.h"
#include "cli/support/dataset.h"
#include "cli/support/file.h"

typedef struct eval_request {
    train_choices training;
    const char *test, *html, *scores;
    int64_t folds;
    gesture_spot_options spotting;
    bool json, one_shot, spot, clips_only;
} eval_request;

static bool write_report(const gesture_report *report, gesture_format format, const char *path) {
    airbend_error error;
    return !path || cli_ok(gesture_report_write(report, format, path, &error), &error);
}

static bool present(const eval_request *asked, const gesture_evaluation *evaluation,
                    const airbend_dataset *scored) {
    gesture_report *report;
    airbend_error error;
    if (gesture_report_create(evaluation, airbend_dataset_examples(scored),
                              airbend_dataset_sources(scored), &report, &error) != AIRBEND_OK)
        return cli_report(&error);
    bool done = write_report(report, GESTURE_FORMAT_HTML, asked->html) &&
                write_report(report, GESTURE_FORMAT_CSV, asked->scores);
    if (done && asked->json)
        done = print_evaluation_json(evaluation, report);
    else if (done)
        print_evaluation(evaluation, report);
    gesture_report_free(report);
    return done;
}

static bool evaluate_classifying(const eval_request *asked, const airbend_dataset *data,
                                 const airbend_dataset *test) {
    gesture_evaluate_options options;
    gesture_evaluate_options_init(&options, sizeof options);
    options.folds = (size_t)asked->folds;
    options.test = test ? airbend_dataset_examples(test) : NULL;
    options.one_shot = asked->one_shot;
    gesture_evaluation *evaluation;
    airbend_error error;
    airbend_status status = gesture_evaluate(
        airbend_dataset_examples(data), &asked->training.options, &options, &evaluation, &error);
    cli_progress_end();
    bool done = cli_ok(status, &error) && present(asked, evaluation, test ? test : data);
    gesture_evaluation_free(evaluation);
    return done;
}

static bool write_spot_report(const gesture_spot_report *report, gesture_format format,
                              const char *path) {
    airbend_error error;
    return !path || cli_ok(gesture_spot_report_write(report, format, path, &error), &error);
}

static bool present_spotting(const eval_request *asked, const gesture_spot_report *report) {
    gesture_spot_report_info info;
    gesture_spot_report_get_info(report, &info, sizeof info);
    if (!write_spot_report(report, GESTURE_FORMAT_HTML, asked->html) ||
        !write_spot_report(report, GESTURE_FORMAT_CSV, asked->scores))
        return false;
    if (asked->json)
        return print_spotting_json(&info);
    print_spotting(&info);
    return true;
}

/* In the test set or, without one, in each half of the people after training on the other. */
static bool evaluate_spotting(const eval_request *asked, const airbend_dataset *data,
                              const airbend_dataset *test) {
    const gesture_set *examples = airbend_dataset_examples(data);
    const gesture_train_options *training = &asked->training.options;
    gesture_model *model = NULL;
    gesture_spot_report *report = NULL;
    airbend_error error;
    airbend_status status = test
                                ? gesture_model_train(examples, training, &model, &error)
                                : gesture_spot_report_evaluate(examples, training, &asked->spotting,
                                                               asked->clips_only, &report, &error);
    if (test && status == AIRBEND_OK)
        status = gesture_spot_report_test(model, airbend_dataset_examples(test), &asked->spotting,
                                          &report, &error);
    gesture_model_free(model);
    cli_progress_end();
    bool done = cli_ok(status, &error) && present_spotting(asked, report);
    gesture_spot_report_free(report);
    return done;
}

/* Both sets are read whatever happens, so that every bad file is named. */
static bool evaluate(eval_request *asked, cli_list paths) {
    const train_choices *choices = &asked->training;
    airbend_dataset *data = cli_read_dataset(paths, choices->pattern, false, choices->read);
    airbend_dataset *test = NULL;
    if (asked->test)
        test =
            cli_read_dataset((cli_list){&asked->test, 1}, choices->pattern, false, choices->read);
    bool done = data && (test || !asked->test) && cli_can_write(asked->html) &&
                cli_can_write(asked->scores) && train_add_background(choices, data) &&
                (asked->spot ? evaluate_spotting : evaluate_classifying)(asked, data, test);
    airbend_dataset_free(data);
    airbend_dataset_free(test);
    return done;
}

static void check_request(const eval_request *asked, const cli_call *call) {
    if ((asked->folds > 0) + (asked->test != NULL) + asked->one_shot > 1)
        cli_usage_error(call, "choose only one of --folds, --test and --one-shot");
    if (asked->spot && (asked->folds > 0 || asked->one_shot))
        cli_usage_error(call, "--folds and --one-shot do not go with --spot");
    if (!asked->spot &&
        (cli_was_given(call, "--sensitivity") || asked->spotting.early || asked->clips_only))
        cli_usage_error(call, "--sensitivity, --early and --clips-only need --spot");
    if (!asked->spot && asked->training.no_everyday)
        cli_usage_error(call, "--no-everyday needs --spot");
    /* Without a test set, background would be dealt to the halves, and scored. */
    if (asked->training.background.count > 0 && !(asked->spot && asked->test))
        cli_usage_error(call, "--background needs --spot and --test");
    if (asked->test && asked->clips_only)
        cli_usage_error(
            call,
            "--clips-only does not go with a test set: give it cut clips to train on instead");
}

static bool work(cli_call *call) {
    eval_request asked = {0};
    train_choices_init(&asked.training);
    asked.training.bar.label = "Evaluating";
    gesture_spot_options_init(&asked.spotting, sizeof asked.spotting);
    asked.spotting.warn = cli_warning;
    bool early = false;
    const cli_option options[] = {
        {"--json", CLI_FLAG, &asked.json, NULL, "Print JSON"},
        {"-o,--html", CLI_OUTPUT, &asked.html, "FILE.html", "Also write a report with plots",
         .mark = "<title>Gesture evaluation</title>"},
        {"--scores", CLI_OUTPUT, &asked.scores, "FILE.csv",
         "Also write each example's scores, or with --spot its outcome", .mark = CLI_DERIVED},
        {"--folds", CLI_INTEGER, &asked.folds, "N", "Make N folds, of whole people if it can", 2,
         1e6},
        {"--test", CLI_INPUT, &asked.test, "DATA", "Train on all, and score these examples"},
        {"--one-shot", CLI_FLAG, &asked.one_shot, NULL,
         "Train on one example per gesture, and score other people"},
        {"--spot", CLI_FLAG, &asked.spot, NULL, "Score spotting in the continuous takes instead"},
        {"--sensitivity", CLI_NUMBER, &asked.spotting.sensitivity, "S", "With --spot: 0 to 1 (0.5)",
         0, 1},
        {"--early", CLI_FLAG, &early, NULL, "With --spot: report just after each peak"},
        {"--clips-only", CLI_FLAG, &asked.clips_only, NULL,
         "With --spot: train on cut clips alone"},
        train_background_group(&asked.training),
        train_method_group(&asked.training),
        train_data_group(&asked.training),
        {0},
    };
    cli_parse(call, options, 1, SIZE_MAX);
    asked.spotting.early = early;
    check_request(&asked, call);
    bool done = train_choices_apply(&asked.training, call) && evaluate(&asked, call->arguments);
    train_choices_free(&asked.training);
    return done;
}

const cli_command eval_command = {
    .name = "eval",
    .arguments = "DATA... [options]",
    .summary = "Measure how well new people's gestures are recognised.",
    .details =
        "Leaves out each subject in turn, or makes five folds where there are none. It shows\n"
        "accuracy and scores per person and gesture, confusions, and doubtful labels. With\n"
        "--spot, the report shows each take's marks and detections on a time line.\n",
    .examples = "gesture eval takes/manifest.csv --html report.html\n"
                "gesture eval clips/ --pattern '{label}_{subject}_*' --method svm --json\n"
                "gesture eval takes/manifest.csv --spot --html spotting.html\n",
    .run = work,
};
