/* A clip from a caller's arrays. */
#include "libmocap/clip/clip.h"

#include "common/error.h"
#include "common/os/floats.h"
#include "common/sized.h"

#include <string.h>

static const mocap_clip_arrays default_arrays = {
    .struct_size = sizeof default_arrays, .metres_per_unit = 1, .up_axis = MOCAP_AXIS_Y};

void mocap_clip_arrays_init(mocap_clip_arrays *arrays, size_t size) {
    sized_export(arrays, size, &default_arrays, sizeof default_arrays);
}

static const char *find_fault(const mocap_clip_arrays *from) {
    if (from->frame_count == 0)
        return "at least one frame";
    if (from->joint_count == 0 && from->channel_count == 0)
        return "joints or channels";
    if (!isfinite(from->fps) || from->fps < 0 || (!from->times && from->fps == 0))
        return "times, or an fps above 0";
    if (from->joint_count > 0 && !from->joint_names)
        return "joint_names";
    if (from->joint_count > 0 && !(from->parents ? from->offsets : from->positions))
        return "either parents and offsets, or positions";
    if (from->channel_count > 0 && (!from->channel_names || !from->channels))
        return "channel_names and channels";
    return NULL;
}

static bool leaves_offset(const mocap_clip_arrays *from, size_t joint) {
    vec3 offset = from->offsets[joint];
    for (size_t frame = 0; from->positions && frame < from->frame_count; frame++) {
        vec3 at = from->positions[frame * from->joint_count + joint];
        if (at.x != offset.x || at.y != offset.y || at.z != offset.z)
            return true;
    }
    return false;
}

static airbend_status add_joint(mocap_clip *self, const mocap_clip_arrays *from, size_t joint,
                                airbend_error *error) {
    const char *name = from->joint_names[joint];
    int32_t parent = from->parents ? from->parents[joint] : NO_JOINT;
    if (!name)
        return fail(error, AIRBEND_EINVAL, "joint %zu has no name", joint);
    if (parent < NO_JOINT || parent >= (int32_t)joint)
        return fail(error, AIRBEND_EINVAL, "the parent of '%s' must be -1 or an earlier joint",
                    name);
    TRY(clip_add_joint(self, name, parent, error));

    const char *given = from->joint_roles ? from->joint_roles[joint] : NULL;
    if (given && *given) {
        role which = role_from_name(given);
        if (which == ROLE_NONE || clip_find_role(self, which) != NO_JOINT)
            return fail(error, AIRBEND_EINVAL, "the role '%s' is unknown or given twice", given);
        self->roles[joint] = which;
    }
    if (!from->parents)
        return AIRBEND_OK;
    if (!vec3_is_finite(from->offsets[joint]))
        return fail(error, AIRBEND_EINVAL, "the offset of '%s' is not finite", name);
    self->offsets[joint] = from->offsets[joint];
    if (from->end_sites && vec3_is_finite(from->end_sites[joint]))
        self->end_sites[joint] = from->end_sites[joint];
    if (leaves_offset(from, joint))
        clip_let_move(self, joint);
    return AIRBEND_OK;
}

static airbend_status copy_pose(mocap_clip *self, const mocap_clip_arrays *from, size_t frame,
                                airbend_error *error) {
    for (size_t joint = 0; joint < self->joint_count; joint++) {
        size_t index = frame * self->joint_count + joint;
        bool finite = true;
        if (self->slots[joint] != NO_SLOT) {
            finite = vec3_is_finite(from->positions[index]);
            clip_frame_positions(self, frame)[self->slots[joint]] =
                finite ? from->positions[index] : VEC3_NAN;
        }
        if (self->kind != MOCAP_SKELETON)
            continue;
        quat rotation = from->rotations ? from->rotations[index] : QUAT_IDENTITY;
        if (!finite || !isfinite(quat_dot(rotation, rotation)))
            return fail(error, AIRBEND_EINVAL, "the pose of '%s' in frame %zu is not finite",
                        self->joint_names[joint], frame);
        self->rotations[index] = quat_normalize(rotation);
    }
    return AIRBEND_OK;
}

static airbend_status fill(mocap_clip *self, const mocap_clip_arrays *from, airbend_error *error) {
    self->metres_per_unit = from->metres_per_unit;
    self->up_axis = from->up_axis;
    self->is_right_handed = from->is_right_handed != 0;
    for (size_t joint = 0; joint < from->joint_count; joint++)
        TRY(add_joint(self, from, joint, error));
    for (size_t channel = 0; channel < from->channel_count; channel++) {
        if (!from->channel_names[channel])
            return fail(error, AIRBEND_EINVAL, "channel %zu has no name", channel);
        TRY(clip_add_channel(self, from->channel_names[channel], error));
    }
    TRY(clip_resize(self, from->frame_count, error));
    for (size_t frame = 0; frame < from->frame_count; frame++)
        TRY(copy_pose(self, from, frame, error));
    if (from->channel_count > 0)
        memcpy(self->channels, from->channels,
               from->frame_count * from->channel_count * sizeof(float));
    if (!from->times) {
        clip_set_rate(self, 0, from->fps);
        return AIRBEND_OK;
    }
    self->fps = from->fps;
    for (size_t frame = 0; frame < from->frame_count; frame++) {
        self->times[frame] = from->times[frame];
        if (!isfinite(from->times[frame]) ||
            (frame > 0 && from->times[frame] < from->times[frame - 1]))
            return fail(error, AIRBEND_EINVAL, "the time of frame %zu is out of order", frame);
    }
    return AIRBEND_OK;
}

airbend_status mocap_clip_create(const mocap_clip_arrays *arrays, mocap_clip **out,
                                 airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    mocap_clip_arrays from = default_arrays;
    TRY(sized_import(&from, sizeof from, arrays, "mocap_clip_arrays", error));
    const char *fault = find_fault(&from);
    if (fault)
        return fail(error, AIRBEND_EINVAL, "a clip needs %s", fault);
    TRY(clip_check_space(from.metres_per_unit, from.up_axis, error));
    mocap_clip *self;
    TRY(clip_new(from.parents ? MOCAP_SKELETON : MOCAP_POINTS, "", &self, error));
    return clip_deliver(self, fill(self, &from, error), out, error);
}
