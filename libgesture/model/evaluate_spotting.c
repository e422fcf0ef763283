/* Scoring a spotter against marked takes. */
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libgesture/input/take_log.h"
#include "libgesture/model/model.h"
#include "libgesture/model/spot_findings.h"

#include <string.h>

enum { HALVES = 2 };

typedef struct scoring {
    const gesture_set *set;
    gesture_spot_options options;
    take_log problems; /* so that a warning is not given for every take */
    gesture_spot_report *report;
    size_t *halves; /* per take */
} scoring;

static airbend_status scoring_start(scoring *self, const gesture_set *set,
                                    const gesture_spot_options *options, airbend_error *error) {
    *self = (scoring){.set = set, .halves = alloc_array(set->take_count, sizeof *self->halves)};
    if (!self->halves)
        return fail_memory(error);
    gesture_spot_options_init(&self->options, sizeof self->options);
    TRY(sized_import(&self->options, sizeof self->options, options, "gesture_spot_options", error));
    self->problems.sink = (warning_sink){self->options.warn, self->options.user};
    self->options.warn = take_log_warnings(&self->problems).warn;
    self->options.user = &self->problems;
    TRY(findings_create(set, &self->report, error));
    self->report->sensitivity = self->options.sensitivity;
    return AIRBEND_OK;
}

static airbend_status scoring_finish(scoring *self, airbend_status status,
                                     gesture_spot_report **out, airbend_error *error) {
    take_log_finish(&self->problems, NULL);
    free(self->halves);
    if (status == AIRBEND_OK)
        status = findings_finish(self->report, error);
    *out = status == AIRBEND_OK ? self->report : NULL;
    if (!*out)
        gesture_spot_report_free(self->report);
    return status;
}

static airbend_status add_events(scoring *self, const gesture_model *model, size_t take,
                                 gesture_spotter *spotter, airbend_error *error) {
    for (gesture_event event; gesture_spotter_next(spotter, &event, sizeof event);)
        TRY(findings_add_detection(self->report, take, &event, model->labels.items[event.label],
                                   error));
    return AIRBEND_OK;
}

static airbend_status spot_in_take(scoring *self, const gesture_model *model, size_t take,
                                   gesture_spotter *spotter, airbend_error *error) {
    const motion *frames = &self->set->takes[take]->motion;
    for (size_t i = 0; i < frames->frame_count; i++) {
        airbend_status status = gesture_spotter_push(
            spotter, frames->times[i], frames->values + i * frames->layout.width, error);
        if (status != AIRBEND_OK && motion_file(frames))
            error_locate(error, frames->name, 0);
        TRY(status);
        TRY(add_events(self, model, take, spotter, error));
    }
    gesture_spotter_finish(spotter);
    return add_events(self, model, take, spotter, error);
}

static airbend_status score_take(scoring *self, const gesture_model *model, size_t take,
                                 airbend_error *error) {
    const motion *frames = &self->set->takes[take]->motion;
    gesture_spot_options options = self->options;
    options.name = motion_file(frames);
    gesture_spotter *spotter;
    TRY(gesture_spotter_create(model, &frames->layout.exported, &options, &spotter, error));
    size_t first = self->report->count;
    airbend_status status = spot_in_take(self, model, take, spotter, error);
    gesture_spotter_free(spotter);
    TRY(status);
    return findings_judge_take(self->report, take, first, error);
}

static airbend_status score_half(scoring *self, const gesture_model *model, size_t half,
                                 airbend_error *error) {
    for (size_t take = 0; take < self->set->take_count; take++)
        if (self->halves[take] == half)
            TRY(score_take(self, model, take, error));
    return AIRBEND_OK;
}

airbend_status gesture_spot_report_test(const gesture_model *model, const gesture_set *set,
                                        const gesture_spot_options *options,
                                        gesture_spot_report **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    scoring self;
    airbend_status status = scoring_start(&self, set, options, error);
    if (status == AIRBEND_OK)
        status = score_half(&self, model, 0, error);
    return scoring_finish(&self, status, out, error);
}

/* Frees the report. */
static airbend_status export_score(gesture_spot_report *report, gesture_spot_score *score,
                                   size_t size) {
    sized_export(score, size, &report->score, sizeof report->score);
    gesture_spot_report_free(report);
    return AIRBEND_OK;
}

airbend_status gesture_spot_test(const gesture_model *model, const gesture_set *set,
                                 const gesture_spot_options *options, gesture_spot_score *score,
                                 size_t size, airbend_error *error) {
    gesture_spot_report *report;
    TRY(gesture_spot_report_test(model, set, options, &report, error));
    return export_score(report, score, size);
}

typedef struct subject_take {
    const char *subject;
    size_t take;
} subject_take;

static int compare_subjects(const void *a, const void *b) {
    const subject_take *first = a, *second = b;
    int order = strcmp(first->subject, second->subject);
    return order != 0 ? order : (first->take > second->take) - (first->take < second->take);
}

static airbend_status split_subjects(scoring *self, airbend_error *error) {
    size_t count = self->set->take_count, subjects = 0;
    subject_take *sorted = alloc_array(count, sizeof *sorted);
    if (!sorted)
        return fail_memory(error);
    for (size_t take = 0; take < count; take++)
        sorted[take] = (subject_take){self->set->takes[take]->subject, take};
    qsort(sorted, count, sizeof *sorted, compare_subjects);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || !*sorted[i].subject || strcmp(sorted[i].subject, sorted[i - 1].subject) != 0)
            subjects++;
        self->halves[sorted[i].take] = (subjects - 1) % HALVES;
    }
    free(sorted);
    if (subjects < HALVES)
        return fail(error, AIRBEND_EINVAL,
                    "spotting is scored on new people, so it needs takes of "
                    "at least two subjects, or a test set");
    return AIRBEND_OK;
}

static airbend_status copy_take(const gesture_spot_report *report, size_t take, bool clips_only,
                                gesture_set *to, airbend_error *error) {
    const gesture_set *from = report->set;
    const set_take *source = from->takes[take];
    size_t copy = 0;
    if (!clips_only) {
        gesture_motion whole = motion_export(&source->motion, 0, source->motion.frame_count);
        TRY(gesture_set_add_take(to, &whole, source->subject, &copy, error));
    }
    for (size_t i = report->first_example[take]; i != GESTURE_NONE; i = report->next_example[i]) {
        const set_example *example = &from->examples[i];
        gesture_motion cut = motion_export(&source->motion, example->first, example->count);
        TRY(clips_only
                ? gesture_set_add_clip(to, &cut, example->label, source->subject, error)
                : gesture_set_mark(to, copy, example->label, example->start, example->end, error));
        if (example->listing)
            TRY(gesture_set_cite(to, to->example_count - 1, example->listing, example->line,
                                 error));
    }
    return AIRBEND_OK;
}

static airbend_status hold_out_half(scoring *self, size_t half,
                                    const gesture_train_options *training, bool clips_only,
                                    airbend_error *error) {
    gesture_set *others;
    TRY(gesture_set_create(&others, error));
    airbend_status status = AIRBEND_OK;
    for (size_t take = 0; take < self->set->take_count && status == AIRBEND_OK; take++)
        if (self->halves[take] != half)
            status = copy_take(self->report, take, clips_only, others, error);
    gesture_model *model = NULL;
    if (status == AIRBEND_OK)
        status = gesture_model_train(others, training, &model, error);
    gesture_set_free(others);
    if (status == AIRBEND_OK)
        status = score_half(self, model, half, error);
    gesture_model_free(model);
    return status;
}

airbend_status gesture_spot_report_evaluate(const gesture_set *set,
                                            const gesture_train_options *training,
                                            const gesture_spot_options *options, bool clips_only,
                                            gesture_spot_report **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    scoring self;
    airbend_status status = scoring_start(&self, set, options, error);
    if (status == AIRBEND_OK) {
        self.report->is_held_out = true;
        self.report->clips_only = clips_only;
        status = split_subjects(&self, error);
    }
    for (size_t half = 0; half < HALVES && status == AIRBEND_OK; half++)
        status = hold_out_half(&self, half, training, clips_only, error);
    return scoring_finish(&self, status, out, error);
}

airbend_status gesture_spot_evaluate(const gesture_set *set, const gesture_train_options *training,
                                     const gesture_spot_options *options, bool clips_only,
                                     gesture_spot_score *score, size_t size, airbend_error *error) {
    gesture_spot_report *report;
    TRY(gesture_spot_report_evaluate(set, training, options, clips_only, &report, error));
    return export_score(report, score, size);
}
