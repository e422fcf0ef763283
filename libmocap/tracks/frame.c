#include "libmocap/tracks/frame.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/sized.h"

#include <string.h>

airbend_status frame_buffer_create(frame_buffer *self, const mocap_clip *names,
                                   airbend_error *error) {
    self->positions = alloc_array(names->joint_count, sizeof *self->positions);
    self->channels = alloc_array(names->channel_count, sizeof *self->channels);
    if (!self->positions || !self->channels)
        return fail_memory(error);
    self->frame = (mocap_frame){.struct_size = sizeof(mocap_frame),
                                .joint_count = names->joint_count,
                                .joint_names = (const char *const *)names->joint_names,
                                .positions = self->positions,
                                .channel_count = names->channel_count,
                                .channel_names = (const char *const *)names->channel_names,
                                .channels = self->channels};
    frame_buffer_clear(self);
    return AIRBEND_OK;
}

void frame_buffer_clear(frame_buffer *self) {
    for (size_t i = 0; i < self->frame.joint_count; i++)
        self->positions[i] = VEC3_NAN;
    for (size_t i = 0; i < self->frame.channel_count; i++)
        self->channels[i] = NAN;
}

void frame_buffer_load(frame_buffer *self, const mocap_clip *clip, size_t index) {
    self->frame.time = clip->times[index];
    if (clip->joint_count)
        mocap_clip_positions(clip, index, self->positions);
    if (clip->channel_count)
        memcpy(self->channels, clip_frame_channels(clip, index),
               clip->channel_count * sizeof *self->channels);
}

void frame_buffer_free(frame_buffer *self) {
    free(self->positions);
    free(self->channels);
    *self = (frame_buffer){0};
}

airbend_status frame_import(mocap_frame *ours, const mocap_frame *theirs, airbend_error *error) {
    *ours = (mocap_frame){.struct_size = sizeof *ours};
    TRY(sized_import(ours, sizeof *ours, theirs, "mocap_frame", error));
    if (ours->joint_count > MOCAP_MAX_JOINTS || ours->channel_count > MOCAP_MAX_CHANNELS)
        return fail(error, AIRBEND_ELIMIT, "a frame may have %d joints and %d channels",
                    MOCAP_MAX_JOINTS, MOCAP_MAX_CHANNELS);
    if (!isfinite(ours->time) || (!ours->joint_count && !ours->channel_count) ||
        (ours->joint_count && (!ours->joint_names || !ours->positions)) ||
        (ours->channel_count && (!ours->channel_names || !ours->channels)))
        return fail(error, AIRBEND_EINVAL,
                    "a frame needs a time, and joints or channels with their names");
    return AIRBEND_OK;
}

static airbend_status fix_columns(fixed_columns *self, const mocap_frame *frame,
                                  airbend_error *error) {
    TRY(clip_new(MOCAP_POINTS, "", &self->names, error));
    for (size_t i = 0; i < frame->joint_count; i++)
        TRY(clip_add_joint(self->names, frame->joint_names[i], NO_JOINT, error));
    for (size_t i = 0; i < frame->channel_count; i++)
        TRY(clip_add_channel(self->names, frame->channel_names[i], error));
    return frame_buffer_create(&self->buffer, self->names, error);
}

/* Looks first where it was in the first frame. Returns `count` if it is nowhere. */
static size_t find_name(const char *const *names, size_t count, const char *name, size_t hint) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(names[(hint + i) % count], name) == 0)
            return (hint + i) % count;
    return count;
}

airbend_status fixed_columns_take(fixed_columns *self, const mocap_frame *frame,
                                  airbend_error *error) {
    airbend_status status = self->names ? AIRBEND_OK : fix_columns(self, frame, error);
    if (status != AIRBEND_OK) {
        fixed_columns_free(self);
        return status;
    }
    frame_buffer *buffer = &self->buffer;
    buffer->frame.time = frame->time;
    for (size_t i = 0; i < buffer->frame.joint_count; i++) {
        size_t found =
            find_name(frame->joint_names, frame->joint_count, buffer->frame.joint_names[i], i);
        buffer->positions[i] = found < frame->joint_count ? frame->positions[found] : VEC3_NAN;
    }
    for (size_t i = 0; i < buffer->frame.channel_count; i++) {
        size_t found = find_name(frame->channel_names, frame->channel_count,
                                 buffer->frame.channel_names[i], i);
        buffer->channels[i] = found < frame->channel_count ? frame->channels[found] : NAN;
    }
    return AIRBEND_OK;
}

void fixed_columns_free(fixed_columns *self) {
    mocap_clip_free(self->names);
    self->names = NULL;
    frame_buffer_free(&self->buffer);
}
