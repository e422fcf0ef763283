/* libmocap's frames in the form that libgesture's spotters and segmenters take. */
#ifndef CLI_FEED_H
#define CLI_FEED_H

#include <gesture/input.h>
#include <mocap/frame.h>

/* Start from zero. */
typedef struct cli_feed {
    gesture_layout layout; /* borrows the frame's names */
    float *values;
} cli_feed;

/* Takes on this frame's joints and channels. False when memory runs out. */
bool cli_feed_bind(cli_feed *self, const mocap_frame *frame);
/* The values of a frame with those names, until the next call. */
const float *cli_feed_values(cli_feed *self, const mocap_frame *frame);
void cli_feed_release(cli_feed *self);

#endif
