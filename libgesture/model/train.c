/* From a set to a model. Start at train(). */
#include "libgesture/spot/train/train.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "libgesture/classify/clusters.h"
#include "libgesture/learn/mirror.h"
#include "libgesture/model/averages.h"
#include "libgesture/model/doubts.h"

#include <stdio.h>

static airbend_status label_by_clusters(training_set *data, airbend_error *error) {
    size_t *clusters = alloc_array(data->clip_count, sizeof *clusters);
    airbend_status status = clusters ? cluster_clips(data, clusters, error) : fail_memory(error);
    for (size_t i = 0; status == AIRBEND_OK && i < data->clip_count; i++) {
        char label[32];
        snprintf(label, sizeof label, "cluster_%zu", clusters[i] + 1);
        status = add_label(&data->labels, label, &data->clips[i].class_index, error);
    }
    data->class_count = data->labels.count;
    free(clusters);
    return status;
}

/* Records what the model is learning from. */
static airbend_status describe(gesture_model *model, const training_set *data,
                               airbend_error *error) {
    model->method = data->options->method;
    model->classifier = classifier_for(model->method);
    model->mirrored = data->options->mirror != 0;
    model->class_count = data->class_count;
    model->subject_count = data->people_count;
    model->example_counts = alloc_array(data->class_count, sizeof *model->example_counts);
    if (!model->example_counts || !model_export_layout(model))
        return fail_memory(error);
    for (size_t i = 0; i < data->clip_count; i++)
        model->example_counts[data->clips[i].class_index]++;
    return AIRBEND_OK;
}

static airbend_status learn_sample(gesture_model *model, training_set *sample,
                                   const gesture_set *set, const training_job *job,
                                   airbend_error *error) {
    for (size_t i = 0; i < sample->clip_count; i++)
        sample->likelier_classes[i] = sample->clips[i].class_index;
    TRY(model->classifier->train(sample, job->cache, &model->classifier_state, &model->calibration,
                                 error));
    if (job->only_classifies)
        return AIRBEND_OK;
    if (job->options->clusters == 0)
        TRY(warn_of_doubts(sample, set, error));
    return average_gestures(model, sample, error);
}

/* The classifier and the averages learn from a fair sample, which is usually every clip. */
static airbend_status learn_clips(gesture_model *model, const training_set *data,
                                  const gesture_set *set, const training_job *job,
                                  airbend_error *error) {
    training_set sample = *data;
    sample.clip_count = MIN(data->clip_count, model->classifier->most_clips);
    if (sample.clip_count < data->clip_count)
        warn_at(training_warnings(data->options), NULL, 0,
                "the %s method learns from a sample of %zu of the %zu examples",
                model->classifier->name, sample.clip_count, data->clip_count);
    size_t *order = training_set_fair_order(data);
    sample.clips = order ? training_set_pick(data, order, sample.clip_count) : NULL;
    free(order);
    sample.likelier_classes = alloc_array(sample.clip_count, sizeof *sample.likelier_classes);
    airbend_status status = sample.clips && sample.likelier_classes
                                ? learn_sample(model, &sample, set, job, error)
                                : fail_memory(error);
    free(sample.clips);
    free(sample.likelier_classes);
    return status;
}

airbend_status model_learn(gesture_model *model, training_set *data, const gesture_set *set,
                           const training_job *job, airbend_error *error) {
    const gesture_train_options *options = job->options;
    if (options->keep_takes && !job->only_classifies) {
        model->kept = kept_takes_create(data);
        if (!model->kept)
            return fail_memory(error);
    }
    TRY(training_set_group(data, error));
    if (options->mirror)
        TRY(add_mirror_images(data, error));
    if (data->class_count < 2)
        return fail(
            error, AIRBEND_EINVAL,
            "every example is labelled \"%s\"; training needs at least two gestures, or one "
            "and examples labelled \"none\"",
            data->labels.count > 0 ? data->labels.items[0] : NONE_LABEL);

    TRY(describe(model, data, error));
    TRY(learn_clips(model, data, set, job, error));
    if (options->spotting && !job->only_classifies)
        TRY(spot_model_train(data, (average_performances){model->averages, AVERAGE_FRAMES},
                             &model->spotting, error));
    model->labels = data->labels;
    data->labels = (names){0};
    model->opposites = data->opposites;
    data->opposites = NULL;
    return AIRBEND_OK;
}

static airbend_status train(gesture_model *model, training_set *data, subset examples,
                            const training_job *job, airbend_error *error) {
    TRY(training_set_read(data, &model->body, examples, !job->only_classifies, error));
    if (job->options->clusters > 0)
        TRY(label_by_clusters(data, error));
    return model_learn(model, data, examples.set, job, error);
}

airbend_status model_train(subset examples, const training_job *job, gesture_model **out,
                           airbend_error *error) {
    gesture_model *model = alloc_array(1, sizeof *model);
    training_set data = {job->options, job->workers};
    airbend_status status = model ? train(model, &data, examples, job, error) : fail_memory(error);
    training_set_release(&data);
    *out = status == AIRBEND_OK ? model : NULL;
    if (!*out)
        gesture_model_free(model);
    return status;
}

airbend_status gesture_model_train(const gesture_set *set, const gesture_train_options *theirs,
                                   gesture_model **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    gesture_train_options options;
    TRY(train_options_import(&options, theirs, error));
    training_job job = {&options};
    TRY(pool_create(&options.threads, &job.workers, error));
    airbend_status status = model_train(whole_set(set), &job, out, error);
    pool_free(job.workers);
    return status;
}

airbend_status gesture_set_cluster(const gesture_set *set, const gesture_train_options *theirs,
                                   size_t *clusters, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    gesture_train_options options;
    TRY(train_options_import(&options, theirs, error));
    if (options.clusters == 0)
        return fail(error, AIRBEND_EINVAL, "the options ask for no clusters");
    training_set data = {&options};
    TRY(pool_create(&options.threads, &data.workers, error));
    body fitted = {0};
    airbend_status status = training_set_read(&data, &fitted, whole_set(set), false, error);
    if (status == AIRBEND_OK)
        status = cluster_clips(&data, clusters, error);
    training_set_release(&data);
    body_release(&fitted);
    pool_free(data.workers);
    return status;
}
