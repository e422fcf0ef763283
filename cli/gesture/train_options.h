/* The options that train, eval and cluster share. */
#ifndef CLI_GESTURE_TRAIN_OPTIONS_H
#define CLI_GESTURE_TRAIN_OPTIONS_H

#include "cli/support/message.h"
#include "cli/support/motion.h"

#include <airbend/dataset.h>

typedef struct train_choices {
    /* What the work needs. They are complete after train_choices_apply. */
    gesture_train_options options;
    const mocap_read_options *read;
    const char *pattern;
    cli_progress bar;

    /* As they were typed; -1 or 0 where they were not. */
    cli_motion motion;
    int method, templates, recurrence, training_set;
    int64_t per_gesture, seed, levels;
    bool mirror, any_orientation, no_everyday;
    cli_list joint_lists, background;

    char *joint_text;
    const char **joint_names;
    float *joint_weights;
    cli_option data_table[8], method_table[10], background_table[3];
} train_choices;

/* Sets the defaults. `self` must not move afterwards. */
void train_choices_init(train_choices *self);
void train_choices_free(train_choices *self);

/* Rows for a command's option table. */
cli_option train_data_group(train_choices *self);
cli_option train_method_group(train_choices *self);
cli_option train_background_group(train_choices *self);

/* After cli_parse: exits if the choices contradict each other. Prints why it returns false. */
bool train_choices_apply(train_choices *self, const cli_call *call);

/* Reads the recordings that --background names into the data. Prints why it returns false. */
bool train_add_background(const train_choices *self, airbend_dataset *data);

#endif
