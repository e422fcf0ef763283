#include "libgesture/input/motion.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/sized.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const gesture_layout default_layout = {.struct_size = sizeof default_layout,
                                              .dimensions = 3};
static const gesture_motion default_motion = {.struct_size = sizeof default_motion, .fps = 30};

void gesture_layout_init(gesture_layout *theirs, size_t size) {
    sized_export(theirs, size, &default_layout, sizeof default_layout);
}

void gesture_motion_init(gesture_motion *theirs, size_t size) {
    sized_export(theirs, size, &default_motion, sizeof default_motion);
}

static airbend_status copy_names(char **copies, const char *const *names, size_t count,
                                 airbend_error *error) {
    for (size_t i = 0; i < count; i++) {
        char number[24];
        snprintf(number, sizeof number, "%zu", i);
        copies[i] = copy_text(names && names[i] ? names[i] : number);
        if (!copies[i])
            return fail_memory(error);
    }
    return AIRBEND_OK;
}

static airbend_status read_roles(layout *self, const char *const *given, airbend_error *error) {
    bool taken[ROLE_COUNT] = {false};
    for (size_t joint = 0; joint < self->joint_count; joint++) {
        self->roles[joint] = ROLE_NONE;
        if (!given[joint] || !given[joint][0])
            continue;
        role which = role_from_name(given[joint]);
        if (which == ROLE_NONE)
            return fail(error, AIRBEND_EINVAL, "\"%s\" is not a role, such as left_wrist",
                        given[joint]);
        if (taken[which])
            return fail(error, AIRBEND_EINVAL, "two joints have the role %s", role_name(which));
        taken[which] = true;
        self->roles[joint] = which;
    }
    return AIRBEND_OK;
}

static airbend_status fill_layout(layout *self, const gesture_layout *given, airbend_error *error) {
    size_t joints = given->joint_count, channels = given->channel_count;
    if (joints > 0 && given->dimensions != 2 && given->dimensions != 3)
        return fail(error, AIRBEND_EINVAL, "joints have 2 or 3 coordinates, not %zu",
                    given->dimensions);
    if (joints == 0 && channels == 0)
        return fail(error, AIRBEND_EINVAL, "the layout has no joints and no channels");
    if (joints > LAYOUT_MAX_JOINTS || channels > LAYOUT_MAX_CHANNELS)
        return fail(error, AIRBEND_ELIMIT, "a frame may hold %d joints and %d channels",
                    LAYOUT_MAX_JOINTS, LAYOUT_MAX_CHANNELS);
    if (given->up_axis < -3 || given->up_axis > 3)
        return fail(error, AIRBEND_EINVAL, "a layout's up_axis must be from -3 to 3");

    self->joint_count = joints;
    self->channel_count = channels;
    self->dimensions = joints > 0 ? given->dimensions : 3;
    self->width = joints * self->dimensions + channels;
    self->names = alloc_array(joints + channels, sizeof *self->names);
    self->roles = alloc_array(joints, sizeof *self->roles);
    self->role_names = alloc_array(joints, sizeof *self->role_names);
    if (!self->names || !self->roles || !self->role_names)
        return fail_memory(error);
    TRY(copy_names(self->names, given->joint_names, joints, error));
    TRY(copy_names(self->names + joints, given->channel_names, channels, error));

    const char *const *names = (const char *const *)self->names;
    if (given->joint_roles)
        TRY(read_roles(self, given->joint_roles, error));
    else
        roles_detect(names, joints, self->roles);
    for (size_t joint = 0; joint < joints; joint++)
        self->role_names[joint] = role_name(self->roles[joint]);
    self->exported = (gesture_layout){.struct_size = sizeof self->exported,
                                      .joint_count = joints,
                                      .dimensions = self->dimensions,
                                      .joint_names = names,
                                      .joint_roles = self->role_names,
                                      .channel_count = channels,
                                      .channel_names = names + joints,
                                      .up_axis = given->up_axis,
                                      .is_right_handed = given->is_right_handed};
    return AIRBEND_OK;
}

airbend_status layout_import(layout *self, const gesture_layout *theirs, airbend_error *error) {
    *self = (layout){0};
    if (!theirs)
        return fail(error, AIRBEND_EINVAL, "no layout was given");
    gesture_layout given = default_layout;
    TRY(sized_import(&given, sizeof given, theirs, "gesture_layout", error));
    airbend_status status = fill_layout(self, &given, error);
    if (status != AIRBEND_OK)
        layout_release(self);
    return status;
}

void layout_release(layout *self) {
    for (size_t i = 0; self->names && i < self->joint_count + self->channel_count; i++)
        free(self->names[i]);
    free(self->names);
    free(self->roles);
    free(self->role_names);
    *self = (layout){0};
}

static airbend_status copy_times(motion *self, const gesture_motion *given, airbend_error *error) {
    if (!given->times && !(given->fps > 0 && isfinite(given->fps)))
        return fail(error, AIRBEND_EINVAL, "frames need times or a rate above 0");
    for (size_t frame = 0; frame < self->frame_count; frame++) {
        double time = given->times ? given->times[frame] : (double)frame / given->fps;
        if (!isfinite(time))
            return fail(error, AIRBEND_EINVAL, "frame %zu's time is not a number", frame);
        if (frame > 0 && time < self->times[frame - 1])
            return fail(error, AIRBEND_EINVAL, "time runs backwards at frame %zu", frame);
        self->times[frame] = time;
    }
    if (self->times[self->frame_count - 1] == self->times[0])
        return fail(error, AIRBEND_EINVAL, "every frame has the same time");
    return AIRBEND_OK;
}

static airbend_status copy_values(motion *self, const float *values, airbend_error *error) {
    bool any_tracked = false;
    for (size_t i = 0; i < self->frame_count * self->layout.width; i++) {
        bool tracked = fabsf(values[i]) <= LARGEST_VALUE;
        self->values[i] = tracked ? values[i] : NAN;
        any_tracked |= tracked;
    }
    if (!any_tracked)
        return fail(error, AIRBEND_EINVAL, "nothing is tracked: every value is empty or NaN");
    return AIRBEND_OK;
}

static airbend_status fill_motion(motion *self, const gesture_motion *given, airbend_error *error) {
    TRY(layout_import(&self->layout, given->layout, error));
    if (given->frame_count < 2 || !given->values)
        return fail(error, AIRBEND_EINVAL, "it has %s, and a movement needs at least two",
                    given->frame_count == 1 ? "only one frame" : "no frames");
    self->frame_count = given->frame_count;
    self->name = copy_text(given->name ? given->name : "");
    self->times = alloc_array(self->frame_count, sizeof *self->times);
    self->values = alloc_array(self->frame_count, self->layout.width * sizeof *self->values);
    if (!self->name || !self->times || !self->values)
        return fail_memory(error);
    TRY(copy_times(self, given, error));
    return copy_values(self, given->values, error);
}

airbend_status motion_import(motion *self, const gesture_motion *theirs, airbend_error *error) {
    *self = (motion){0};
    if (!theirs)
        return fail(error, AIRBEND_EINVAL, "no motion was given");
    gesture_motion given = default_motion;
    TRY(sized_import(&given, sizeof given, theirs, "gesture_motion", error));
    airbend_status status = fill_motion(self, &given, error);
    if (status != AIRBEND_OK) {
        motion_release(self);
        if (given.name && given.name[0])
            error_locate(error, given.name, 0);
    }
    return status;
}

void motion_release(motion *self) {
    layout_release(&self->layout);
    free(self->name);
    free(self->values);
    free(self->times);
    *self = (motion){0};
}

gesture_motion motion_export(const motion *self, size_t first, size_t count) {
    gesture_motion part = default_motion;
    part.layout = &self->layout.exported;
    part.frame_count = count;
    part.values = self->values + first * self->layout.width;
    part.times = self->times + first;
    part.name = self->name;
    return part;
}

bool motion_tracks(const motion *self, size_t item, size_t first, size_t count) {
    size_t column = layout_column(&self->layout, item);
    size_t columns = item < self->layout.joint_count ? self->layout.dimensions : 1;
    for (size_t frame = first; frame < first + count; frame++) {
        const float *values = self->values + frame * self->layout.width + column;
        size_t tracked = 0;
        while (tracked < columns && !isnan(values[tracked]))
            tracked++;
        if (tracked == columns)
            return true;
    }
    return false;
}

size_t times_before(const double *times, size_t count, double time) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (times[middle] < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
