/* The options that train, eval and cluster share. */
#ifndef CLI_GESTURE_LEARNING_H
#define CLI_GESTURE_LEARNING_H

#include "cli/support/message.h"
#include "cli/support/recording.h"

#include <gesture/model.h>

typedef struct learning {
    gesture_train_options options;
    cli_motion motion;
    cli_progress bar;
    const char *pattern;

    int method, templates, recurrence, training_set;
    int64_t per_gesture, seed, levels;
    bool mirror;
    cli_list joint_lists;
    char *joint_text;
    const char **joint_names;
    float *joint_weights;
    cli_option data_table[7], recogniser_table[10];
} learning;

/* Rows for a command's option table. The first sets `self` up, which must not move afterwards. */
cli_option learning_data_group(learning *self);
cli_option learning_recogniser_group(learning *self);

/* After cli_parse: completes self->options, and reads the arguments as examples. Prints its own
 * message when it returns false. Free both either way. */
bool learning_start(learning *self, const cli_call *call, bool unlabelled, cli_data *data);
void learning_free(learning *self);

const char *method_name(int32_t method);

#endif
