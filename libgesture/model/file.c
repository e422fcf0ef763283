/* The model file: chunks for the body, the labels, the classifier and, if it has them, the spotter
 * and its takes. */
#include "common/memory.h"
#include "common/os/floats.h"
#include "libgesture/input/stored.h"
#include "libgesture/model/model.h"
#include "libgesture/pose/fit_ranges.h"
#include "libgesture/upgrade/upgrade.h"

static const archive_format format = {"AIRBGEST", 2, "gesture model", {upgrade_model_v1}};

static size_t averages_size(const gesture_model *model) {
    return model->labels.count * AVERAGE_FRAMES * model->body.frame_width;
}

static void put_body(archive_writer *writer, const void *object) {
    archive_begin(writer, "BODY");
    body_save(object, writer);
    archive_end(writer);
}

static void put_labels(archive_writer *writer, const gesture_model *model) {
    size_t count = model->labels.count;
    archive_put_u64(writer, count);
    for (size_t i = 0; i < count; i++)
        archive_put_text(writer, model->labels.items[i]);
    archive_put_u32(writer, model->class_count > count);
    archive_put_u32(writer, model->mirrored);
    archive_put_u64(writer, model->subject_count);
    archive_put_array(writer, model->example_counts, count, sizeof *model->example_counts);
    put_floats(writer, model->durations, count);
    put_floats(writer, model->averages, averages_size(model));
}

static void put_takes(archive_writer *writer, const gesture_model *model) {
    kept_takes_save(model->kept, writer);
    if (model->opposites) {
        archive_begin(writer, "oppo");
        archive_put_array(writer, model->opposites, model->labels.count, sizeof *model->opposites);
        archive_end(writer);
    }
}

static void put_model(archive_writer *writer, const void *object) {
    const gesture_model *model = object;
    put_body(writer, &model->body);

    archive_begin(writer, "LABL");
    put_labels(writer, model);
    archive_end(writer);

    archive_begin(writer, "CLAS");
    archive_put_u32(writer, (uint32_t)model->method);
    archive_put_float(writer, model->calibration.sharpness);
    archive_put_float(writer, model->calibration.least_score);
    model->classifier->save(model->classifier_state, writer);
    archive_end(writer);

    if (model->spotting && model->spotting->reads_strokes) {
        archive_begin(writer, "STRK");
        for (stroke_action action = 0; action < ACTION_COUNT; action++)
            archive_put_u32(writer, model->spotting->action_labels[action]);
        archive_end(writer);
    } else if (model->spotting) {
        archive_begin(writer, "SPOT");
        spot_model_save(model->spotting, writer);
        archive_end(writer);
    }

    if (model->kept) {
        archive_begin(writer, "take");
        put_takes(writer, model);
        archive_end(writer);
    }
}

airbend_status gesture_model_save(const gesture_model *model, const char *path,
                                  airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return archive_save(TO_PATH(path), &format, put_model, model, error);
}

airbend_status gesture_model_save_memory(const gesture_model *model, void **data, size_t *size,
                                         airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return archive_save(TO_MEMORY(data, size), &format, put_model, model, error);
}

/* These give false for damage, which is left in the reader, or when memory runs out. */

static bool get_body(archive_reader *reader, body *shape) {
    archive_expect(reader, "BODY");
    if (!body_load(shape, reader) || !body_guess_ranges(shape))
        return false;
    archive_leave(reader);
    return true;
}

static bool get_labels(archive_reader *reader, gesture_model *model) {
    if (!names_load(&model->labels, reader) ||
        !archive_require(reader, model->labels.count <= MOST_LABELS))
        return false;
    size_t count = model->labels.count;
    model->class_count = count + (archive_get_u32(reader) != 0);
    model->mirrored = archive_get_u32(reader) != 0;
    model->subject_count = (size_t)archive_get_u64(reader);
    model->example_counts = archive_get_array(reader, count, sizeof *model->example_counts);
    model->durations = get_floats(reader, count);
    model->averages = get_floats(reader, averages_size(model));
    return archive_require(reader, model->class_count > 1);
}

static bool get_classifier(archive_reader *reader, gesture_model *model) {
    model->method = (gesture_method)archive_get_u32(reader);
    model->classifier = classifier_for(model->method);
    model->calibration.sharpness = get_finite(reader);
    model->calibration.least_score = get_finite(reader);
    return archive_require(reader, model->classifier && model->calibration.sharpness > 0) &&
           model->classifier &&
           model->classifier->load(reader, &model->body, model->class_count,
                                   &model->classifier_state);
}

static bool get_strokes(archive_reader *reader, gesture_model *model) {
    uint32_t labels[ACTION_COUNT];
    for (stroke_action action = 0; action < ACTION_COUNT; action++) {
        labels[action] = archive_get_u32(reader);
        archive_require(reader, labels[action] < model->labels.count);
    }
    return archive_require(reader, arms_can_follow(&model->body)) &&
           (model->spotting = spot_model_for_strokes(model->labels.count, labels));
}

static bool get_takes(archive_reader *reader, gesture_model *model) {
    size_t count = model->labels.count;
    if (!kept_takes_load(reader, &model->body, count, &model->kept))
        return false;
    if (!archive_enter(reader, "oppo"))
        return true;
    model->opposites = get_indices(reader, count, count);
    archive_leave(reader);
    return model->opposites != NULL;
}

static bool get_model(archive_reader *reader, gesture_model *model) {
    if (!get_body(reader, &model->body) || !model_export_layout(model))
        return false;

    archive_expect(reader, "LABL");
    if (!get_labels(reader, model))
        return false;
    archive_leave(reader);

    archive_expect(reader, "CLAS");
    if (!get_classifier(reader, model))
        return false;
    archive_leave(reader);

    if (archive_enter(reader, "STRK")) {
        if (!get_strokes(reader, model))
            return false;
        archive_leave(reader);
    } else if (archive_enter(reader, "SPOT")) {
        if (!spot_model_load(reader, &model->body, model->labels.count,
                             (average_performances){model->averages, AVERAGE_FRAMES},
                             &model->spotting))
            return false;
        archive_leave(reader);
    }

    if (archive_enter(reader, "take")) {
        if (!get_takes(reader, model))
            return false;
        archive_leave(reader);
    }
    return true;
}

airbend_status model_copy_body(const gesture_model *from, gesture_model *to, airbend_error *error) {
    void *data = NULL;
    size_t size = 0;
    TRY(archive_save(TO_MEMORY(&data, &size), &format, put_body, &from->body, error));
    archive_reader *reader;
    airbend_status status = archive_load(FROM_MEMORY(data, size), &format, &reader, error);
    if (status == AIRBEND_OK)
        status = finish_reading(reader, get_body(reader, &to->body), error);
    free(data);
    return status;
}

static airbend_status load(input_place place, gesture_model **out, airbend_error *error) {
    *out = NULL;
    TRY(cpu_check_cap(error));
    archive_reader *reader;
    TRY(archive_load(place, &format, &reader, error));
    gesture_model *model = alloc_array(1, sizeof *model);
    airbend_status status = finish_reading(reader, model && get_model(reader, model), error);
    if (status == AIRBEND_OK)
        *out = model;
    else
        gesture_model_free(model);
    return status;
}

airbend_status gesture_model_load(const char *path, gesture_model **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return load(FROM_PATH(path), out, error);
}

airbend_status gesture_model_load_memory(const void *data, size_t size, gesture_model **out,
                                         airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return load(FROM_MEMORY(data, size), out, error);
}
