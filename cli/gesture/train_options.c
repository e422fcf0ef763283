#include "cli/gesture/train_options.h"

#include "cli/support/dataset.h"

#include <stdlib.h>
#include <string.h>

void train_choices_init(train_choices *self) {
    *self = (train_choices){
        .bar.label = "Learning", .templates = -1, .recurrence = -1, .training_set = -1};
    gesture_train_options_init(&self->options, sizeof self->options);
}

cli_option train_data_group(train_choices *self) {
    const cli_option table[] = {
        {"--method", CLI_CHOICE, &self->method, "hybrid|norm|dtw|svm", "The recogniser (hybrid)"},
        {"--joints", CLI_LIST, &self->joint_lists, "NAME[=WEIGHT],...",
         "Joints, channels or upper, arms, left_arm, legs... (all)"},
        {"--any-orientation", CLI_FLAG, &self->any_orientation, NULL,
         "An inertial sensor may be worn any way round"},
        {"--pattern", CLI_TEXT, &self->pattern, "PATTERN",
         "Labels and people from file names, as in {label}_{subject}_*"},
        {"--smoothing", CLI_NUMBER, &self->options.smoothing, "SECONDS",
         "norm, dtw, svm: the Gaussian's sigma (1/30)", 0, 10},
        {"--seed", CLI_INTEGER, &self->seed, "N", "For every random choice (0)", 0, 1e15},
        cli_motion_group(&self->motion),
        {0},
    };
    _Static_assert(sizeof table == sizeof self->data_table, "the choices hold the whole table");
    memcpy(self->data_table, table, sizeof table);
    return (cli_option){.kind = CLI_GROUP, .value = self->data_table};
}

cli_option train_method_group(train_choices *self) {
    gesture_train_options *options = &self->options;
    const cli_option table[] = {
        {"--mirror", CLI_FLAG, &self->mirror, NULL,
         "Also learn mirror images, swapping left and right in labels"},
        {"--templates", CLI_CHOICE, &self->templates, "kmeans|mean|dba",
         "norm, dtw: how templates are made (kmeans)"},
        {"--per-gesture", CLI_INTEGER, &self->per_gesture, "N",
         "norm, dtw: templates for each gesture (1)", 1, 1e6},
        {"--recurrence", CLI_CHOICE, &self->recurrence, "classic|skip", "dtw: its form (classic)"},
        {"--skip-cost", CLI_NUMBER, &options->skip_cost, "COST",
         "dtw: of a skipped frame (measured from the examples)", 1e-12, 1e12},
        {"--training-set", CLI_CHOICE, &self->training_set, "small|big",
         "svm: big adds examples joined end to end (small)"},
        {"--cost", CLI_NUMBER, &options->svm_cost, "C", "svm: the price of an error (10)", 1e-6,
         1e6},
        {"--gamma", CLI_NUMBER, &options->svm_gamma, "G", "svm: of the RBF kernel (1 / features)",
         1e-12, 1e6},
        {"--quantise", CLI_INTEGER, &self->levels, "LEVELS",
         "svm: round a sensor's channels to this many levels", 2, 256},
        {0},
    };
    _Static_assert(sizeof table == sizeof self->method_table, "the choices hold the whole table");
    memcpy(self->method_table, table, sizeof table);
    return (cli_option){.kind = CLI_GROUP, .value = self->method_table};
}

cli_option train_background_group(train_choices *self) {
    const cli_option table[] = {
        {"--background", CLI_LIST, &self->background, "DATA",
         "Movement with no gesture in it, for spotting to ignore"},
        {"--no-everyday", CLI_FLAG, &self->no_everyday, NULL,
         "Train the spotter without generated everyday movement"},
        {0},
    };
    _Static_assert(sizeof table == sizeof self->background_table,
                   "the choices hold the whole table");
    memcpy(self->background_table, table, sizeof table);
    return (cli_option){.kind = CLI_GROUP, .value = self->background_table};
}

/* An option that the method would ignore is a mistake worth hearing of. */
static void check_methods(const train_choices *self, const cli_call *call) {
    gesture_train_options usual;
    gesture_train_options_init(&usual, sizeof usual);
    const gesture_train_options *chosen = &self->options;
    bool is_dtw = self->method == GESTURE_METHOD_DTW;
    if ((self->templates >= 0 || self->per_gesture > 0) && !is_dtw &&
        self->method != GESTURE_METHOD_NORM)
        cli_usage_error(call, "--templates and --per-gesture need --method norm or dtw");
    if ((self->recurrence >= 0 || chosen->skip_cost > 0) && !is_dtw)
        cli_usage_error(call, "--recurrence and --skip-cost need --method dtw");
    if (chosen->skip_cost > 0 && self->recurrence == GESTURE_RECURRENCE_CLASSIC)
        cli_usage_error(call, "--skip-cost needs --recurrence skip");
    if ((self->training_set >= 0 || chosen->svm_gamma > 0 || chosen->svm_cost != usual.svm_cost) &&
        self->method != GESTURE_METHOD_SVM)
        cli_usage_error(call, "--training-set, --cost and --gamma need --method svm");
    if (self->levels > 0 && self->method != GESTURE_METHOD_SVM)
        cli_usage_error(call, "--quantise needs --method svm");
    if (chosen->smoothing != usual.smoothing && self->method == GESTURE_METHOD_HYBRID)
        cli_usage_error(call, "--smoothing needs --method norm, dtw or svm");
}

static void add_joint(train_choices *self, const cli_call *call, char *item) {
    char *equals = strrchr(item, '='), *end = NULL;
    float weight = 1;
    if (equals) {
        *equals = '\0';
        weight = strtof(equals + 1, &end);
        if (end == equals + 1 || end[strspn(end, " ")] || !(weight >= 0 && weight <= 1e6f))
            cli_usage_error(call, "--joints: the weight of %s must be from 0 to 1e6, not \"%s\"",
                            item, equals + 1);
    }
    self->joint_names[self->options.joint_count] = item + strspn(item, " ");
    self->joint_weights[self->options.joint_count++] = weight;
}

static bool split_joints(train_choices *self, const cli_call *call) {
    size_t size = 1;
    for (size_t i = 0; i < self->joint_lists.count; i++)
        size += strlen(self->joint_lists.items[i]) + 1;
    char *text = self->joint_text = calloc(size, 1), *rest = NULL;
    self->options.joints = self->joint_names = calloc(size, sizeof *self->joint_names);
    self->options.joint_weights = self->joint_weights = calloc(size, sizeof *self->joint_weights);
    if (!text || !self->joint_names || !self->joint_weights)
        return cli_out_of_memory();
    for (size_t i = 0; i < self->joint_lists.count; i++)
        text = stpcpy(stpcpy(text, self->joint_lists.items[i]), ",");
    for (char *item = strtok_r(self->joint_text, ",", &rest); item;
         item = strtok_r(NULL, ",", &rest))
        add_joint(self, call, item);
    if (self->joint_lists.count > 0 && self->options.joint_count == 0)
        cli_usage_error(call, "--joints needs at least one name");
    return true;
}

bool train_choices_apply(train_choices *self, const cli_call *call) {
    check_methods(self, call);
    gesture_train_options *options = &self->options;
    options->method = self->method;
    options->mirror = self->mirror;
    options->everyday = !self->no_everyday;
    options->any_orientation = self->any_orientation;
    options->big_set = self->training_set == 1;
    options->svm_levels = (size_t)self->levels;
    options->seed = (uint64_t)self->seed;
    if (self->templates >= 0)
        options->templates = self->templates;
    if (self->per_gesture > 0)
        options->templates_per_gesture = (size_t)self->per_gesture;
    if (self->recurrence == GESTURE_RECURRENCE_SKIP || options->skip_cost > 0)
        options->recurrence = GESTURE_RECURRENCE_SKIP;
    options->threads = call->threads;
    options->warn = cli_warning;
    options->progress = cli_progress_update;
    options->user = &self->bar;
    self->read = cli_motion_options(&self->motion, call);
    return split_joints(self, call);
}

bool train_add_background(const train_choices *self, airbend_dataset *data) {
    cli_list paths = self->background;
    airbend_files_options options = cli_files_options(self->read);
    return paths.count == 0 || airbend_dataset_add_background(data, paths.items, paths.count,
                                                              &options, NULL) == AIRBEND_OK;
}

void train_choices_free(train_choices *self) {
    free(self->joint_text);
    free(self->joint_names);
    free(self->joint_weights);
}
