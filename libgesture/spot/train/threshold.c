#include "libgesture/spot/train/threshold.h"

#include "common/memory.h"

/* Where nothing can be held out there are few examples, which new performers match less well. */
static const float UNTRIED_THRESHOLD = 0.3f;
/* What is preferred among thresholds that do equally well. */
static const float USUAL_THRESHOLD = 0.42f;
/* The F1 that a threshold must gain to be preferred, per squared distance from the usual one. */
static const float PULL_TO_USUAL = 0.5f;
static const float LOWEST_THRESHOLD = 0.25f;
static const float THRESHOLD_STEP = 0.02f;
/* Thresholds are tried with a steady bar. In use it often rises a little, so it starts lower. */
static const float WARINESS_ALLOWANCE = 0.88f;
/* Of the gestures, those that must have examples in more than one fold. */
static const float LEAST_SHARED_LABELS = 0.9f;
/* With this many marks in real takes, spliced ones are not consulted. */
static const size_t ENOUGH_REAL_MARKS = 50;

enum { THRESHOLD_COUNT = 21, SMOOTHING_STEPS = 3, WINDOW_BUDGET = 36000 };

typedef struct tally {
    size_t correct[THRESHOLD_COUNT], detected[THRESHOLD_COUNT], marked;
    bool failed;
} tally;

typedef struct trial {
    const spot_model *model;
    const streams *from;
    size_t stream_count, stride; /* every stride-th of the first stream_count is tried */
    float *weights;              /* for each fold, from the others */
    tally *tallies;              /* per worker */
} trial;

static float threshold_at(size_t step) {
    return LOWEST_THRESHOLD + THRESHOLD_STEP * (float)step;
}

static size_t weight_count(const spot_model *model) {
    return model->label_count * model->anchors.count;
}

static void count_detections(stream *source, const sighting *sightings, size_t ticks, size_t step,
                             tally *sums) {
    for (size_t i = 0; i < source->mark_count; i++)
        source->marks[i].claimed = false;
    peak_picker picker;
    peaks_start(&picker, threshold_at(step), false);
    for (size_t tick = 0; tick <= ticks; tick++) {
        candidate found;
        if (tick < ticks ? !peaks_step(&picker, &sightings[tick], &found)
                         : !peaks_flush(&picker, &found))
            continue;
        sums->detected[step]++;
        double midpoint = (double)found.end - found.length / 2;
        if (marks_claim(source->marks, source->mark_count, found.label, midpoint))
            sums->correct[step]++;
    }
}

static void try_stream(void *context, size_t index, size_t worker) {
    const trial *self = context;
    stream *source = &self->from->items[index * self->stride];
    tally *sums = &self->tallies[worker];
    const float *weights = self->weights + source->fold * weight_count(self->model);
    size_t ticks = source->count / TICK_FRAMES;
    sighting *sightings = alloc_array(ticks, sizeof *sightings);
    lookout *scratch = lookout_create(self->model);
    if (sightings && scratch) {
        for (size_t tick = 0; tick < ticks; tick++) {
            size_t end = (tick + 1) * TICK_FRAMES;
            spot_model_look(self->model, weights, source->points, end, (int64_t)end, scratch,
                            &sightings[tick]);
        }
        for (size_t step = 0; step < THRESHOLD_COUNT; step++)
            count_detections(source, sightings, ticks, step, sums);
        sums->marked += source->mark_count;
    } else {
        sums->failed = true;
    }
    free(sightings);
    free(scratch);
}

static bool can_hold_out(const streams *from, size_t label_count) {
    size_t shared = 0;
    for (size_t label = 0; label < label_count; label++) {
        unsigned folds = 0;
        for (const stream *next = from->items; next < from->items + from->count; next++)
            for (size_t i = 0; i < next->mark_count; i++)
                folds |= (unsigned)(next->marks[i].label == label) << next->fold;
        shared += (folds & (folds - 1)) != 0;
    }
    return (float)shared >= LEAST_SHARED_LABELS * (float)label_count;
}

static void choose_streams(trial *self) {
    const streams *from = self->from;
    size_t real_marks = 0, frames = 0;
    for (size_t i = 0; i < from->real_count; i++)
        real_marks += from->items[i].mark_count;
    self->stream_count = real_marks >= ENOUGH_REAL_MARKS ? from->real_count : from->count;
    for (size_t i = 0; i < self->stream_count; i++)
        frames += from->items[i].count;
    self->stride = 1 + frames / TICK_FRAMES * self->model->scale_count / WINDOW_BUDGET;
}

static void add_tally(tally *sum, const tally *term) {
    for (size_t step = 0; step < THRESHOLD_COUNT; step++) {
        sum->correct[step] += term->correct[step];
        sum->detected[step] += term->detected[step];
    }
    sum->marked += term->marked;
    sum->failed |= term->failed;
}

/* F1 is pooled over neighbouring thresholds, since a few detections can swing it. */
static float best_threshold(const tally *sums) {
    double best_merit = -INFINITY;
    float best = USUAL_THRESHOLD;
    for (size_t step = 0; step < THRESHOLD_COUNT; step++) {
        size_t reach = MIN(SMOOTHING_STEPS, MIN(step, THRESHOLD_COUNT - 1 - step));
        size_t correct = 0, detected = 0, marked = 0;
        for (size_t near = step - reach; near <= step + reach; near++) {
            correct += sums->correct[near];
            detected += sums->detected[near];
            marked += sums->marked;
        }
        double away = threshold_at(step) - USUAL_THRESHOLD;
        double merit = f1_score(correct, detected, marked) - PULL_TO_USUAL * away * away;
        if (merit > best_merit) {
            best_merit = merit;
            best = threshold_at(step);
        }
    }
    return best;
}

static airbend_status run_trial(trial *self, const ridge *equations, const size_t *anchor_folds,
                                pool *workers, float *threshold, airbend_error *error) {
    for (size_t fold = 0; fold < FOLDS; fold++)
        TRY(ridge_solve(equations, anchor_folds, fold,
                        self->weights + fold * weight_count(self->model), error));
    choose_streams(self);
    pool_run(workers, (self->stream_count + self->stride - 1) / self->stride, try_stream, self);
    for (size_t worker = 1; worker < pool_workers(workers); worker++)
        add_tally(&self->tallies[0], &self->tallies[worker]);
    if (self->tallies[0].failed)
        return fail_memory(error);
    *threshold = WARINESS_ALLOWANCE * best_threshold(&self->tallies[0]);
    return AIRBEND_OK;
}

airbend_status choose_threshold(spot_model *model, const streams *from, const ridge *equations,
                                const size_t *anchor_folds, pool *workers, airbend_error *error) {
    model->threshold = UNTRIED_THRESHOLD;
    if (!can_hold_out(from, model->label_count))
        return AIRBEND_OK;
    trial self = {.model = model,
                  .from = from,
                  .weights = alloc_aligned(FOLDS * weight_count(model), sizeof(float)),
                  .tallies = alloc_array(pool_workers(workers), sizeof(tally))};
    airbend_status status =
        self.weights && self.tallies
            ? run_trial(&self, equations, anchor_folds, workers, &model->threshold, error)
            : fail_memory(error);
    free(self.weights);
    free(self.tallies);
    return status;
}
