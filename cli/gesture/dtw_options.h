/* The options that `gesture distances` and `gesture align` share. */
#ifndef CLI_GESTURE_DTW_OPTIONS_H
#define CLI_GESTURE_DTW_OPTIONS_H

#include "cli/support/command.h"

#include <gesture/distance.h>

typedef struct dtw_choices {
    int metric;
    int64_t band, window;
    double skip_cost;
    cli_option table[5];
} dtw_choices;

/* A row for the command's option table. `choices` must not move afterwards. */
cli_option dtw_option_group(dtw_choices *choices);

/* After cli_parse. Warnings go to standard error. */
gesture_dtw_options dtw_chosen_options(const dtw_choices *choices, const cli_call *call);

#endif
