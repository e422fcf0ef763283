#include "cli/support/feed.h"

#include <stdlib.h>
#include <string.h>

bool cli_feed_bind(cli_feed *self, const mocap_frame *frame) {
    gesture_layout *layout = &self->layout;
    gesture_layout_init(layout, sizeof *layout);
    layout->joint_count = frame->joint_count;
    layout->joint_names = frame->joint_names;
    layout->channel_count = frame->channel_count;
    layout->channel_names = frame->channel_names;
    free(self->values);
    self->values = calloc(3 * frame->joint_count + frame->channel_count + 1, sizeof(float));
    return self->values != NULL;
}

const float *cli_feed_values(cli_feed *self, const mocap_frame *frame) {
    size_t joints = self->layout.joint_count, channels = self->layout.channel_count;
    if (joints > 0)
        memcpy(self->values, frame->positions, joints * sizeof *frame->positions);
    if (channels > 0)
        memcpy(self->values + 3 * joints, frame->channels, channels * sizeof *frame->channels);
    return self->values;
}

void cli_feed_release(cli_feed *self) {
    free(self->values);
    self->values = NULL;
}
