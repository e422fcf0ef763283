/* Teaching a model more: it is trained again on the takes that it kept, and the new ones. */
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libgesture/learn/mirror.h"
#include "libgesture/model/model.h"

#include <float.h>

/* Who made added takes that name nobody, if the model knows who made the rest. */
#define UNNAMED_USER "(user)"

static const gesture_add_options defaults = {.struct_size = sizeof defaults};

void gesture_add_options_init(gesture_add_options *options, size_t size) {
    sized_export(options, size, &defaults, sizeof defaults);
}

/* Two spans are one example if they share most of the shorter. */
static bool is_same_example(const clip *a, const clip *b) {
    size_t first = MAX(a->first, b->first);
    size_t end = MIN(a->first + a->frame_count, b->first + b->frame_count);
    return a->take == b->take && end > first &&
           2 * (end - first) > MIN(a->frame_count, b->frame_count);
}

/* A take that the model has already is not learnt twice: its examples move to the kept one. */
static void merge_takes(training_set *data, const kept_takes *kept, size_t kept_count,
                        size_t kept_clips) {
    size_t width = data->body->frame_width, count = kept_count;
    for (size_t index = kept_count; index < data->take_count; index++) {
        training_take added = data->takes[index];
        size_t place = kept_takes_find(kept, &added);
        if (place < kept_count) {
            free(added.frames);
        } else {
            place = count++;
            data->takes[place] = added;
        }
        for (clip *next = data->clips + kept_clips;
             place != index && next < data->clips + data->clip_count; next++) {
            if (next->take != index)
                continue;
            next->take = place;
            next->frames = data->takes[place].frames + next->first * width;
        }
    }
    data->take_count = count;
}

/* An example that is given again takes the place of the kept one, which may correct its label. */
static void drop_replaced_clips(training_set *data, size_t kept_clips) {
    size_t count = 0;
    for (size_t i = 0; i < data->clip_count; i++) {
        bool is_replaced = false;
        for (size_t other = kept_clips; i < kept_clips && other < data->clip_count; other++)
            is_replaced |= is_same_example(&data->clips[i], &data->clips[other]);
        if (!is_replaced)
            data->clips[count++] = data->clips[i];
    }
    data->clip_count = count;
}

/* Sets is_used[label] for those that an example has, or that its mirror image will. A label of the
 * second kind is paired with that example's, since its own opposite may go. */
static void find_used_labels(training_set *data, bool *is_used) {
    for (const clip *next = data->clips; next < data->clips + data->clip_count; next++)
        if (next->class_index != NONE_CLASS)
            is_used[next->class_index] = true;
    for (uint32_t label = 0; data->opposites && label < data->labels.count; label++) {
        uint32_t opposite = data->opposites[label];
        if (is_used[label] && !is_used[opposite]) {
            is_used[opposite] = true;
            data->opposites[opposite] = label;
        }
    }
}

static void drop_unused_labels(training_set *data) {
    bool is_used[MOST_LABELS] = {false};
    uint16_t numbers[MOST_LABELS] = {0}, count = 0;
    find_used_labels(data, is_used);
    for (size_t i = 0; i < data->labels.count; i++) {
        numbers[i] = count;
        if (is_used[i])
            data->labels.items[count++] = data->labels.items[i];
        else
            free(data->labels.items[i]);
    }
    for (size_t i = 0; data->opposites && i < data->labels.count; i++)
        if (is_used[i])
            data->opposites[numbers[i]] = numbers[data->opposites[i]];
    data->labels.count = count;
    for (clip *next = data->clips; next < data->clips + data->clip_count; next++)
        if (next->class_index != NONE_CLASS)
            next->class_index = numbers[next->class_index];
}

static void mark_added_takes(training_set *data, size_t first, const char *unnamed) {
    for (training_take *take = data->takes + first; take < data->takes + data->take_count; take++) {
        take->is_added = true;
        if (!take->subject_name[0])
            take->subject_name = unnamed;
    }
}

static airbend_status gather(training_set *data, const gesture_model *model, const gesture_set *set,
                             const char *label, airbend_error *error) {
    bool fits = kept_takes_unpack(model->kept, set->take_count, set->example_count, data);
    for (size_t i = 0, number; fits && i < model->labels.count; i++)
        fits = names_add_exactly(&data->labels, model->labels.items[i], &number);
    if (!fits)
        return fail_memory(error);
    if (data->labels.count < model->labels.count)
        return fail(error, AIRBEND_EPARSE, "the model is damaged: two gestures have one name");
    size_t takes = data->take_count, clips = data->clip_count;
    TRY(training_set_append(data, whole_set(set), label, true, error));
    mark_added_takes(data, takes, model->subject_count > 0 ? UNNAMED_USER : "");
    merge_takes(data, model->kept, takes, clips);
    drop_replaced_clips(data, clips);
    if (data->options->mirror)
        TRY(pair_labels(data, model->opposites, model->opposites ? model->labels.count : 0, error));
    drop_unused_labels(data);
    return training_set_number(data) ? AIRBEND_OK : fail_memory(error);
}

static airbend_status check(const gesture_model *model, const gesture_set *set, const char *label,
                            airbend_error *error) {
    if (!model->kept)
        return fail(error, AIRBEND_EINVAL,
                    "the model has no takes to learn from again, being from release 1.0 or trained "
                    "without keeping them; train a new one on its recordings and these together");
    if (set->take_count == 0)
        return fail(error, AIRBEND_EINVAL, "there is nothing to add");
    bool needs_label = false;
    for (size_t i = 0; i < set->example_count; i++)
        needs_label |= !set->examples[i].label[0];
    if (label && !needs_label)
        return fail(error, AIRBEND_EINVAL, "no example needs the label \"%s\": each has its own",
                    label);
    return AIRBEND_OK;
}

/* Or a clip of a new gesture's length might be taken for one with a wrong clock. */
static void widen_lengths(input_ranges *ranges, const training_set *data) {
    for (size_t i = 0; !ranges->is_guessed && i < data->clip_count; i++) {
        float seconds = (float)fmin(clip_duration(&data->clips[i]), FLT_MAX);
        ranges->shortest = fminf(ranges->shortest, seconds);
        ranges->longest = fmaxf(ranges->longest, seconds);
    }
}

static airbend_status add(gesture_model *grown, const gesture_model *model, const gesture_set *set,
                          const char *label, const training_job *job, airbend_error *error) {
    TRY(model_copy_body(model, grown, error));
    if (kept_takes_are_partial(model->kept))
        warn_at(training_warnings(job->options), NULL, 0,
                "the model's takes were too large to keep whole, so it forgets part of them; "
                "training on all the recordings is better");
    training_set data = {job->options, job->workers, &grown->body};
    airbend_status status = gather(&data, model, set, label, error);
    if (status == AIRBEND_OK) {
        widen_lengths(&grown->body.ranges, &data);
        status = model_learn(grown, &data, set, job, error);
    }
    training_set_release(&data);
    return status;
}

airbend_status gesture_model_add(const gesture_model *model, const gesture_set *set,
                                 const gesture_add_options *theirs, gesture_model **out,
                                 airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    gesture_add_options given = defaults;
    TRY(sized_import(&given, sizeof given, theirs, "gesture_add_options", error));
    TRY(check(model, set, given.label, error));
    gesture_train_options wanted, options;
    gesture_train_options_init(&wanted, sizeof wanted);
    kept_takes_get_options(model->kept, &wanted);
    wanted.progress = given.progress;
    wanted.warn = given.warn;
    wanted.user = given.user;
    TRY(train_options_import(&options, &wanted, error));

    training_job job = {&options};
    TRY(pool_create(&given.threads, &job.workers, error));
    gesture_model *grown = alloc_array(1, sizeof *grown);
    airbend_status status =
        grown ? add(grown, model, set, given.label, &job, error) : fail_memory(error);
    pool_free(job.workers);
    if (status == AIRBEND_OK)
        *out = grown;
    else
        gesture_model_free(grown);
    return status;
}
