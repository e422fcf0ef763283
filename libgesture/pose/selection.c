#include "libgesture/pose/selection.h"

#include "common/memory.h"
#include "common/strings.h"
#include "libgesture/pose/joint_groups.h"
#include "libgesture/pose/pairing.h"
#include "libgesture/pose/words.h"

#include <string.h>

/* Fingers and face points together may weigh this much against the joints that have roles. */
#define EXTRAS_SHARE 0.5f

static bool is_any_of(word at, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (word_is(at, words[i]))
            return true;
    return false;
}

/* Whether a channel's name says that it is about the recording and not the movement. */
static bool is_bookkeeping(const char *name) {
    static const char *const anywhere[] = {
        "frame",   "frames",     "frameno", "framenumber", "frameid",    "frameindex",
        "time",    "timestamp",  "ticks",   "millis",      "packet",     "counter",
        "unnamed", "visibility", "visible", "presence",    "confidence", "likelihood",
        "tracked", "subject",    "label",   "trackingid",  "id",         "idx"};
    static const char *const last[] = {"vis",    "conf",  "score", "state",
                                       "status", "valid", "sample"};
    static const char *const alone[] = {"index", "row",   "seq", "sequence",
                                        "class", "trial", "user"};
    for (size_t i = 0; i < COUNT_OF(alone); i++)
        if (same_name(name, alone[i]))
            return true;
    bool ends_so = false;
    for (word at = {name, 0}; next_word(&at);) {
        if (is_any_of(at, anywhere, COUNT_OF(anywhere)))
            return true;
        ends_so = is_any_of(at, last, COUNT_OF(last)) && at.start[at.length] == '\0';
    }
    return ends_so;
}

/* Whether a channel counts frames, whatever it is called. */
static bool counts_frames(const motion *recording, size_t item) {
    const float *values = recording->values + layout_column(&recording->layout, item);
    size_t width = recording->layout.width;
    for (size_t frame = 1; frame < recording->frame_count; frame++)
        if (values[frame * width] - values[(frame - 1) * width] != 1)
            return false;
    return recording->frame_count >= 8;
}

static void weigh_by_default(const motion *recording, float *weights) {
    const layout *items = &recording->layout;
    size_t with_role = 0;
    for (size_t joint = 0; joint < items->joint_count; joint++)
        with_role += items->roles[joint] != ROLE_NONE;
    float extras = (float)(items->joint_count - with_role);
    bool is_body = with_role >= 6 && extras > 0;
    float extra_weight = is_body ? fminf(1, EXTRAS_SHARE * (float)with_role / extras) : 1;
    for (size_t joint = 0; joint < items->joint_count; joint++)
        weights[joint] = items->roles[joint] == ROLE_NONE ? extra_weight : 1;
    for (size_t i = items->joint_count; i < items->joint_count + items->channel_count; i++)
        weights[i] = is_bookkeeping(items->names[i]) || counts_frames(recording, i) ? 0 : 1;
}

/* "gyro" and "gyro_" both stand for gyro_x, gyro_y and gyro_z. */
static bool is_stem_of(const char *stem, const char *name) {
    if (!stem[0] || !text_starts_with(name, stem))
        return false;
    const char *rest = name + strlen(stem);
    return rest[0] == '_' || rest[-1] == '_';
}

static bool answers_to(const layout *items, size_t item, const char *wanted) {
    if (same_name(items->names[item], wanted))
        return true;
    if (item >= items->joint_count)
        return is_stem_of(wanted, items->names[item]);
    role which = items->roles[item];
    return which != ROLE_NONE && which == role_from_name(wanted);
}

/* "LeftArm" is a joint in a skeleton that spells one so, while "left_arm" is the whole arm. */
static bool is_spelt_as_an_item(const layout *items, const char *wanted) {
    for (size_t i = 0; i < items->joint_count + items->channel_count; i++)
        if (text_equal(items->names[i], wanted))
            return true;
    return false;
}

static airbend_status weigh_chosen(const layout *items, const char *wanted, float weight,
                                   float *weights, airbend_error *error) {
    size_t count = items->joint_count + items->channel_count, found = 0;
    size_t grouped = is_spelt_as_an_item(items, wanted) ? 0 : items->joint_count;
    for (size_t i = 0; i < count; i++) {
        if (answers_to(items, i, wanted) || (i < grouped && is_in_group(items->roles[i], wanted))) {
            weights[i] = weight;
            found++;
        }
    }
    if (found > 0)
        return AIRBEND_OK;
    const char *near = text_suggest(wanted, (const char *const *)items->names, count);
    return fail(error, AIRBEND_EINVAL, "there is no joint or channel \"%s\"; %s %s%s", wanted,
                near ? "did you mean" : "the first is", near ? near : items->names[0],
                near ? "?" : "");
}

airbend_status select_items(const motion *recording, const gesture_train_options *options,
                            float *weights, airbend_error *error) {
    const layout *items = &recording->layout;
    weigh_by_default(recording, weights);
    float others = options->joint_count == 0;
    for (size_t i = 0; i < options->joint_count; i++) {
        float weight = options->joint_weights ? options->joint_weights[i] : 1;
        if (!options->joints || !options->joints[i] || !(weight >= 0 && weight <= 1e6f))
            return fail(error, AIRBEND_EINVAL,
                        "each joint needs a name and a weight from 0 to 1e6");
        if (text_equal(options->joints[i], "all"))
            others = weight;
    }
    for (size_t i = 0; i < items->joint_count + items->channel_count; i++)
        weights[i] *= others;
    for (size_t i = 0; i < options->joint_count; i++)
        if (!text_equal(options->joints[i], "all"))
            TRY(weigh_chosen(items, options->joints[i],
                             options->joint_weights ? options->joint_weights[i] : 1, weights,
                             error));
    return AIRBEND_OK;
}
