/* Splitting a set, and training and scoring each fold. */
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libgesture/learn/algebra.h"
#include "libgesture/model/evaluation.h"
#include "libgesture/model/model.h"

enum { MOST_PEOPLE = 32, PEOPLE_FOLDS = 10, EXAMPLE_FOLDS = 5, MOST_CACHE_SLOTS = 2048 };

#define SUSPECT_CONFIDENCE 0.8f

static const gesture_evaluate_options defaults = {.struct_size = sizeof defaults};

void gesture_evaluate_options_init(gesture_evaluate_options *options, size_t size) {
    sized_export(options, size, &defaults, sizeof defaults);
}

/* An example's numbers in the evaluation. */
typedef struct numbered_example {
    size_t subject;
    size_t label; /* GESTURE_NONE for "none" */
    size_t rank;  /* among its label's examples, counted on from the label before */
} numbered_example;

typedef struct evaluator {
    gesture_evaluation *result;
    gesture_train_options training; /* without the progress callback, which counts folds */
    gesture_train_options given;
    training_job job;
    subset all;
    numbered_example *entries;
    size_t *learnt, *held_out; /* room for a fold's lists */
} evaluator;

static airbend_status number_examples(gesture_evaluation *result, const gesture_set *set,
                                      numbered_example *entries, airbend_error *error) {
    for (size_t i = 0; i < set->example_count; i++) {
        const set_example *example = &set->examples[i];
        const set_take *take = set->takes[example->take];
        if (!example->label[0])
            return fail_at(error, AIRBEND_EINVAL, motion_file(&take->motion), 0,
                           "the example has no label, so it cannot be scored");
        entries[i].label = GESTURE_NONE;
        if (!names_add_exactly(&result->subjects, take->subject, &entries[i].subject))
            return fail_memory(error);
        if (!is_none_label(example->label))
            TRY(add_label(&result->labels, example->label, &entries[i].label, error));
    }
    size_t rank = 0;
    for (size_t label = 0; label <= result->labels.count; label++)
        for (size_t i = 0; i < set->example_count; i++)
            if (MIN(entries[i].label, result->labels.count) == label)
                entries[i].rank = rank++;
    return AIRBEND_OK;
}

/* The scores are replaced by probabilities. `known` gives the model's labels' numbers. */
static void fill_verdict(const gesture_model *model, const size_t *known, float *scores,
                         gesture_verdict *verdict) {
    float costs[MOST_LABELS], others = 0, other_count = 0;
    size_t labels = model->labels.count, best = index_of_largest(scores, labels);
    for (size_t i = 0; i < labels; i++)
        costs[i] = scores[i] > NO_SCORE ? expf(-scores[i]) : NAN;
    softmax(scores, labels, model->calibration.sharpness, scores);
    const float *shown = model->classifier->scores_are_costs ? costs : scores;
    verdict->matching_score = NAN;
    for (size_t i = 0; i < labels; i++) {
        if (known[i] == verdict->label) {
            verdict->matching_score = shown[i];
        } else if (!isnan(shown[i])) {
            others += shown[i];
            other_count++;
        }
    }
    verdict->difference_score = other_count > 0 ? others / other_count : NAN;
    verdict->answer = known[best];
    verdict->confidence = scores[best];
    verdict->suspect = verdict->answer != verdict->label && !isnan(verdict->matching_score) &&
                       verdict->confidence >= SUSPECT_CONFIDENCE;
}

static airbend_status score_examples(evaluator *self, const gesture_model *model, subset examples,
                                     const numbered_example *entries, gesture_trial trial,
                                     airbend_error *error) {
    verdict_list *verdicts = &self->result->trials[trial];
    if (!RESERVE(verdicts->items, verdicts->capacity, verdicts->count + examples.count))
        return fail_memory(error);
    float *scores = alloc_array(examples.count, model->class_count * sizeof *scores);
    size_t *known = alloc_array(model->labels.count, sizeof *known);
    bool allocated = scores && known;
    for (size_t i = 0; allocated && i < model->labels.count; i++)
        allocated = names_add(&self->result->labels, model->labels.items[i], &known[i]);
    /* Training has warned of the set's own takes already. */
    warning_sink warnings = {examples.set == self->all.set ? NULL : self->given.warn,
                             self->given.user};
    airbend_status status =
        allocated ? model_score(model, examples, self->job.workers, warnings, scores, error)
                  : fail_memory(error);
    for (size_t i = 0; status == AIRBEND_OK && i < examples.count; i++) {
        const numbered_example *scored = &entries[subset_index(examples, i)];
        if (scored->label == GESTURE_NONE)
            continue;
        gesture_verdict *verdict = &verdicts->items[verdicts->count++];
        *verdict = (gesture_verdict){.example = subset_index(examples, i),
                                     .subject = scored->subject,
                                     .label = scored->label};
        fill_verdict(model, known, scores + i * model->class_count, verdict);
    }
    free(scores);
    free(known);
    return status;
}

static airbend_status score_test_set(evaluator *self, const gesture_model *model,
                                     const gesture_set *test, airbend_error *error) {
    numbered_example *entries = alloc_array(test->example_count, sizeof *entries);
    airbend_status status =
        entries ? number_examples(self->result, test, entries, error) : fail_memory(error);
    if (status == AIRBEND_OK)
        status =
            score_examples(self, model, whole_set(test), entries, GESTURE_TRIAL_HELD_OUT, error);

    free(entries);
    return status;
}

static airbend_status train_on_all(evaluator *self, const gesture_set *test, airbend_error *error) {
    gesture_model *model = NULL;
    TRY(model_train(self->all, &self->job, &model, error));
    airbend_status status =
        score_examples(self, model, self->all, self->entries, GESTURE_TRIAL_TRAINED_ON_ALL, error);
    if (status == AIRBEND_OK && test)
        status = score_test_set(self, model, test, error);
    gesture_model_free(model);
    return status;
}

static void split_by_fold(const evaluator *self, size_t number, subset *learnt, subset *held_out) {
    for (size_t i = 0; i < self->all.count; i++) {
        const numbered_example *example = &self->entries[i];
        size_t key = self->result->split == GESTURE_SPLIT_PEOPLE ? example->subject : example->rank;
        subset *side = key % self->result->fold_count == number ? held_out : learnt;
        side->listed[side->count++] = i;
    }
}

/* Only the gestures that this person made are scored, and nothing unless there are two. */
static void split_one_shot(const evaluator *self, size_t subject, subset *learnt,
                           subset *held_out) {
    bool shown[MOST_LABELS] = {false};
    for (size_t i = 0; i < self->all.count; i++) {
        const numbered_example *example = &self->entries[i];
        if (example->subject == subject && example->label != GESTURE_NONE &&
            !shown[example->label]) {
            shown[example->label] = true;
            learnt->listed[learnt->count++] = i;
        }
    }
    for (size_t i = 0; learnt->count > 1 && i < self->all.count; i++) {
        const numbered_example *example = &self->entries[i];
        if (example->subject != subject && example->label != GESTURE_NONE && shown[example->label])
            held_out->listed[held_out->count++] = i;
    }
}

static airbend_status run_fold(evaluator *self, size_t number, airbend_error *error) {
    subset learnt = {self->all.set, 0, self->learnt}, held_out = {self->all.set, 0, self->held_out};
    if (self->result->split == GESTURE_SPLIT_ONE_SHOT)
        split_one_shot(self, number, &learnt, &held_out);
    else
        split_by_fold(self, number, &learnt, &held_out);
    if (held_out.count == 0)
        return AIRBEND_OK;

    gesture_model *model = NULL;
    airbend_error cause;
    airbend_status status = model_train(learnt, &self->job, &model, &cause);
    if (status != AIRBEND_OK)
        return fail(error, status, "in fold %zu of %zu, %s", number + 1, self->result->fold_count,
                    cause.message);
    status = score_examples(self, model, held_out, self->entries, GESTURE_TRIAL_HELD_OUT, error);
    gesture_model_free(model);
    return status;
}

static airbend_status choose_split(evaluator *self, const gesture_evaluate_options *options,
                                   airbend_error *error) {
    gesture_evaluation *result = self->result;
    size_t people = result->subjects.count, folds = options->folds;
    if ((folds > 0) + (options->test != NULL) + (options->one_shot != 0) > 1)
        return fail(error, AIRBEND_EINVAL, "choose only one of folds, a test set and one shot");
    if (folds == 1 || folds > self->all.count)
        return fail(error, AIRBEND_EINVAL, "%zu examples cannot make %zu fold%s", self->all.count,
                    folds, folds == 1 ? "" : "s");
    if (options->one_shot && people < 2)
        return fail(error, AIRBEND_EINVAL, "one shot needs examples from at least two subjects");
    if (options->test || options->one_shot) {
        result->split = options->test ? GESTURE_SPLIT_TEST_SET : GESTURE_SPLIT_ONE_SHOT;
        result->fold_count = options->test ? 1 : people;
    } else if (people > 1 && people >= folds) {
        result->split = GESTURE_SPLIT_PEOPLE;
        result->fold_count = folds > 0 ? folds : people > MOST_PEOPLE ? PEOPLE_FOLDS : people;
    } else {
        result->split = GESTURE_SPLIT_EXAMPLES;
        result->fold_count = folds > 0 ? folds : MIN(EXAMPLE_FOLDS, self->all.count);
    }
    return AIRBEND_OK;
}

static airbend_status report_progress(const evaluator *self, size_t done, airbend_error *error) {
    return training_progress(&self->given, done, self->result->fold_count + 1, error);
}

/* Ties are broken so that the order does not depend on qsort. */
static int compare_verdicts(const void *first, const void *second) {
    const gesture_verdict *a = first, *b = second;
    if (a->example != b->example)
        return a->example < b->example ? -1 : 1;
    return (a->confidence > b->confidence) - (a->confidence < b->confidence);
}

/* One example is a poor teacher, so it takes most of the trainers to cast doubt on a label. The
 * surest of their verdicts then stands for them. */
static void agree_on_suspects(verdict_list *verdicts) {
    gesture_verdict *all = verdicts->items;
    for (size_t first = 0, end = 0; first < verdicts->count; first = end) {
        while (end < verdicts->count && all[end].example == all[first].example)
            end++;
        size_t chosen = end;
        for (size_t i = end; chosen == end && i-- > first;) {
            size_t votes = 0;
            for (size_t other = first; all[i].suspect && other < end; other++)
                votes += all[other].suspect && all[other].answer == all[i].answer;
            if (2 * votes > end - first)
                chosen = i;
        }
        for (size_t i = first; i < end; i++)
            all[i].suspect = i == chosen;
    }
}

static airbend_status run(evaluator *self, const gesture_evaluate_options *options,
                          airbend_error *error) {
    gesture_evaluation *result = self->result;
    TRY(number_examples(result, self->all.set, self->entries, error));
    TRY(choose_split(self, options, error));
    const classifier *method = classifier_for(self->given.method);
    result->method = self->given.method;
    result->scores_are_costs = method->scores_are_costs;
    size_t slots = self->all.count * (self->given.mirror ? 2 : 1);
    if (method->create_cache && !options->test && !options->one_shot && slots <= MOST_CACHE_SLOTS) {
        self->job.cache = method->create_cache(slots);
        if (!self->job.cache)
            return fail_memory(error);
    }

    TRY(report_progress(self, 0, error));
    if (!options->one_shot)
        TRY(train_on_all(self, options->test, error));
    for (size_t number = 0; !options->test && number < result->fold_count; number++) {
        if (!options->one_shot || number > 0)
            self->training.warn = NULL;
        TRY(report_progress(self, number + 1, error));
        TRY(run_fold(self, number, error));
    }
    verdict_list *verdicts = &result->trials[GESTURE_TRIAL_HELD_OUT];
    if (verdicts->count == 0)
        return fail(error, AIRBEND_EINVAL, "no example could be held out and scored");
    qsort(verdicts->items, verdicts->count, sizeof *verdicts->items, compare_verdicts);
    agree_on_suspects(verdicts);
    return AIRBEND_OK;
}

airbend_status gesture_evaluate(const gesture_set *set, const gesture_train_options *training,
                                const gesture_evaluate_options *theirs, gesture_evaluation **out,
                                airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    gesture_evaluate_options options = defaults;
    TRY(sized_import(&options, sizeof options, theirs, "gesture_evaluate_options", error));
    evaluator self = {.all = whole_set(set), .job = {&self.training, .only_classifies = true}};
    TRY(train_options_import(&self.given, training, error));
    if (self.given.clusters > 0)
        return fail(error, AIRBEND_EINVAL, "clusters have no labels to be scored against");
    self.training = self.given;
    self.training.progress = NULL;

    self.result = alloc_array(1, sizeof *self.result);
    self.entries = alloc_array(set->example_count, sizeof *self.entries);
    self.learnt = alloc_array(set->example_count, sizeof *self.learnt);
    self.held_out = alloc_array(set->example_count, sizeof *self.held_out);
    airbend_status status = self.result && self.entries && self.learnt && self.held_out
                                ? pool_create(&self.given.threads, &self.job.workers, error)
                                : fail_memory(error);
    if (status == AIRBEND_OK)
        status = run(&self, &options, error);
    if (status == AIRBEND_OK)
        *out = self.result;
    else
        gesture_evaluation_free(self.result);
    pool_free(self.job.workers);
    if (self.job.cache)
        classifier_for(self.given.method)->free_cache(self.job.cache);
    free(self.entries);
    free(self.learnt);
    free(self.held_out);
    return status;
}
