#include "libgesture/learn/mirror.h"

#include "common/memory.h"
#include "libgesture/pose/words.h"

#include <string.h>

/* For each item, the one on the other side, or else itself. */
static bool find_twins(const body *target, size_t *twins) {
    size_t joints = target->joint_count, items = joints + target->channel_count;
    for (size_t item = 0; item < items; item++) {
        twins[item] = item;
        if (item < joints && target->roles[item] != ROLE_NONE) {
            int twin = target->joint_of_role[role_mirror(target->roles[item])];
            twins[item] = twin < 0 ? item : (size_t)twin;
            continue;
        }
        char *name = mirror_name(target->names[item]);
        if (!name)
            return false;
        for (size_t other = 0; other < items; other++)
            if ((other < joints) == (item < joints) && strcmp(name, target->names[other]) == 0)
                twins[item] = other;
        free(name);
    }
    return true;
}

static void mirror_frame(const body *target, const size_t *twins, const float *frame,
                         float *image) {
    size_t joints = target->joint_count;
    for (size_t joint = 0; joint < joints; joint++) {
        vec3 twin = joint_at(frame, twins[joint]);
        set_joint(image, joint, (vec3){-twin.x, twin.y, twin.z});
    }
    for (size_t item = joints; item < joints + target->channel_count; item++)
        image[2 * joints + item] = frame[2 * joints + twins[item]];
}

static bool mirror_takes(training_set *data) {
    const body *target = data->body;
    size_t takes = data->take_count, width = target->frame_width;
    size_t *twins = alloc_array(target->joint_count + target->channel_count, sizeof *twins);
    bool fits = twins && find_twins(target, twins);
    for (size_t i = 0; fits && i < takes; i++) {
        training_take *image = &data->takes[data->take_count++];
        *image = data->takes[i];
        image->frames = alloc_array(image->frame_count, width * sizeof *image->frames);
        fits = image->frames != NULL;
        for (size_t frame = 0; fits && frame < image->frame_count; frame++)
            mirror_frame(target, twins, data->takes[i].frames + frame * width,
                         image->frames + frame * width);
    }
    free(twins);
    return fits;
}

#define UNPAIRED UINT32_MAX

static bool find_opposite(const names *labels, size_t label, uint32_t *opposite) {
    char *name = mirror_name(labels->items[label]);
    if (!name)
        return false;
    *opposite = (uint32_t)MIN(names_find(labels, name), UNPAIRED);
    free(name);
    return true;
}

/* A name may have several opposites, so one that is there is preferred to a new one: "clockwise"
 * goes with "anticlockwise" as well as with "counterclockwise". */
static airbend_status add_opposite(training_set *data, size_t label, airbend_error *error) {
    size_t count = data->labels.count, other = 0;
    while (other < count && data->opposites[other] != label)
        other++;
    if (other == count) {
        char *name = mirror_name(data->labels.items[label]);
        airbend_status status =
            name ? add_label(&data->labels, name, &other, error) : fail_memory(error);
        free(name);
        TRY(status);
    }
    data->opposites[label] = (uint32_t)other;
    if (other == count)
        data->opposites[other] = (uint32_t)label;
    return AIRBEND_OK;
}

airbend_status pair_labels(training_set *data, const uint32_t *known, size_t known_count,
                           airbend_error *error) {
    size_t count = data->labels.count;
    data->opposites = alloc_array(2 * count, sizeof *data->opposites);
    if (!data->opposites)
        return fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        if (i < known_count)
            data->opposites[i] = known[i];
        else if (!find_opposite(&data->labels, i, &data->opposites[i]))
            return fail_memory(error);
    }
    for (size_t i = 0; i < count; i++)
        if (data->opposites[i] == UNPAIRED)
            TRY(add_opposite(data, i, error));
    return AIRBEND_OK;
}

/* "none" was the class after the first `labels`, and stays after the last. */
static void mirror_clips(training_set *data, size_t labels) {
    data->class_count += data->labels.count - labels;
    for (size_t i = 0, clips = data->clip_count; i < clips; i++) {
        clip *original = &data->clips[i], *image = &data->clips[data->clip_count++];
        *image = *original;
        image->slot += data->example_total;
        image->take += data->take_count / 2;
        image->frames = data->takes[image->take].frames + image->first * data->body->frame_width;
        if (original->class_index == labels)
            image->class_index = original->class_index = data->labels.count;
        else
            image->class_index = data->opposites[original->class_index];
    }
}

airbend_status add_mirror_images(training_set *data, airbend_error *error) {
    if (data->body->joint_count == 0)
        return fail(error, AIRBEND_EINVAL, "only joints can be mirrored, and these are channels");
    size_t labels = data->labels.count;
    if (!data->opposites)
        TRY(pair_labels(data, NULL, 0, error));
    if (!mirror_takes(data))
        return fail_memory(error);
    mirror_clips(data, labels);
    return AIRBEND_OK;
}
