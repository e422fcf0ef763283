#include "common/sized.h"
#include "libgesture/classify/quantise.h"
#include "libgesture/model/model.h"

static const gesture_train_options defaults = {.struct_size = sizeof defaults,
                                               .spotting = 1,
                                               .templates_per_gesture = 1,
                                               .smoothing = 1.0 / 30,
                                               .svm_cost = 10,
                                               .keep_takes = 1,
                                               .everyday = 1};

void gesture_train_options_init(gesture_train_options *options, size_t size) {
    sized_export(options, size, &defaults, sizeof defaults);
}

static airbend_status check_range(const char *name, double value, double low, double high,
                                  airbend_error *error) {
    if (value >= low && value <= high)
        return AIRBEND_OK;
    return fail(error, AIRBEND_EINVAL, "%s is %g, but must be from %g to %g", name, value, low,
                high);
}

airbend_status train_options_import(gesture_train_options *ours,
                                    const gesture_train_options *theirs, airbend_error *error) {
    *ours = defaults;
    TRY(sized_import(ours, sizeof *ours, theirs, "gesture_train_options", error));
    TRY(check_range("method", ours->method, 0, GESTURE_METHOD_SVM, error));
    TRY(check_range("templates", ours->templates, 0, GESTURE_TEMPLATES_DBA, error));
    TRY(check_range("recurrence", ours->recurrence, 0, GESTURE_RECURRENCE_SKIP, error));
    TRY(check_range("templates_per_gesture", (double)ours->templates_per_gesture, 1, 1e6, error));
    TRY(check_range("clusters", (double)ours->clusters, 0, MOST_LABELS, error));
    TRY(check_range("skip_cost", ours->skip_cost, 0, 1e12, error));
    TRY(check_range("smoothing", ours->smoothing, 0, MOST_SMOOTHING, error));
    TRY(check_range("svm_cost", ours->svm_cost, 1e-6, 1e6, error));
    if (ours->svm_levels != 0)
        TRY(check_range("svm_levels", (double)ours->svm_levels, 2, MOST_QUANTISE_LEVELS, error));
    return check_range("svm_gamma", ours->svm_gamma, 0, 1e6, error);
}
