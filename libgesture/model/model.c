#include "libgesture/model/model.h"

#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libgesture/spot/spotter.h"

bool model_export_layout(gesture_model *self) {
    const body *shape = &self->body;
    self->role_names = alloc_array(shape->joint_count, sizeof *self->role_names);
    if (!self->role_names)
        return false;
    for (size_t joint = 0; joint < shape->joint_count; joint++)
        self->role_names[joint] = role_name(shape->roles[joint]);
    const char *const *all_names = (const char *const *)shape->names;
    gesture_layout_init(&self->layout, sizeof self->layout);
    self->layout.joint_count = shape->joint_count;
    self->layout.joint_names = all_names;
    self->layout.joint_roles = self->role_names;
    self->layout.channel_count = shape->channel_count;
    self->layout.channel_names = all_names + shape->joint_count;
    return true;
}

void gesture_model_free(gesture_model *model) {
    if (!model)
        return;
    if (model->classifier)
        model->classifier->free(model->classifier_state);
    spot_model_free(model->spotting);
    kept_takes_free(model->kept);
    free(model->opposites);
    names_release(&model->labels);
    free(model->example_counts);
    free(model->durations);
    free(model->averages);
    free(model->role_names);
    body_release(&model->body);
    free(model);
}

size_t gesture_model_label_count(const gesture_model *model) {
    return model->labels.count;
}

const char *gesture_model_label(const gesture_model *model, size_t index) {
    return index < model->labels.count ? model->labels.items[index] : NONE_LABEL;
}

airbend_status gesture_model_rename(gesture_model *model, size_t index, const char *label,
                                    airbend_error *error) {
    if (index >= model->labels.count)
        return fail(error, AIRBEND_EINVAL, "there is no gesture %zu: the model has %zu", index,
                    model->labels.count);
    if (!label || !label[0] || is_none_label(label))
        return fail(error, AIRBEND_EINVAL, "a gesture needs a name, other than \"none\"");
    size_t other = names_find(&model->labels, label);
    if (other != SIZE_MAX && other != index)
        return fail(error, AIRBEND_EINVAL, "the model already has a gesture called \"%s\"", label);
    char *copy = copy_text(label);
    if (!copy)
        return fail_memory(error);
    free(model->labels.items[index]);
    model->labels.items[index] = copy;
    return AIRBEND_OK;
}

void gesture_model_get_info(const gesture_model *model, gesture_model_info *theirs, size_t size) {
    gesture_model_info ours = {.struct_size = sizeof ours,
                               .method = model->method,
                               .can_spot = model->spotting != NULL,
                               .mirrored = model->mirrored,
                               .knows_none = model->class_count > model->labels.count,
                               .label_count = model->labels.count,
                               .subject_count = model->subject_count,
                               .kept_count = model->classifier->kept_count(model->classifier_state),
                               .example_counts = model->example_counts,
                               .layout = &model->layout,
                               .can_add = model->kept != NULL,
                               .any_orientation = model->body.sensors.any_orientation};
    sized_export(theirs, size, &ours, sizeof ours);
}

void gesture_model_get_template(const gesture_model *model, size_t index, gesture_motion *theirs,
                                size_t size) {
    USE_DEFAULT_FLOATS;
    gesture_motion ours;
    gesture_motion_init(&ours, sizeof ours);
    if (index < model->labels.count) {
        ours.layout = &model->layout;
        ours.frame_count = AVERAGE_FRAMES;
        ours.values = model->averages + index * AVERAGE_FRAMES * model->body.frame_width;
        ours.fps = (AVERAGE_FRAMES - 1) / fmax(model->durations[index], 1e-3);
        ours.name = model->labels.items[index];
    }
    sized_export(theirs, size, &ours, sizeof ours);
}

airbend_status gesture_model_use_strokes(gesture_model *model, airbend_error *error) {
    if (!arms_can_follow(&model->body))
        return fail(error, AIRBEND_EINVAL, "strokes need both shoulders, elbows and wrists");
    uint32_t labels[ACTION_COUNT];
    for (stroke_action action = 0; action < ACTION_COUNT; action++) {
        size_t label = names_find(&model->labels, action_name(action));
        if (label == SIZE_MAX)
            return fail(error, AIRBEND_EINVAL, "strokes need a gesture called \"%s\"",
                        action_name(action));
        labels[action] = (uint32_t)label;
    }
    spot_model *spotting = spot_model_for_strokes(model->labels.count, labels);
    if (!spotting)
        return fail_memory(error);
    spot_model_free(model->spotting);
    model->spotting = spotting;
    kept_takes_free(model->kept); /* training again would lose the strokes */
    model->kept = NULL;
    return AIRBEND_OK;
}

airbend_status gesture_spotter_create(const gesture_model *model, const gesture_layout *input,
                                      const gesture_spot_options *options, gesture_spotter **out,
                                      airbend_error *error) {
    USE_DEFAULT_FLOATS;
    return spotter_create(model->spotting, &model->body, &model->labels, input, options, out,
                          error);
}
