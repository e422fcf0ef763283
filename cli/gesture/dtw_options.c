#include "cli/gesture/dtw_options.h"

#include "cli/support/message.h"

cli_option dtw_option_group(dtw_choices *choices) {
    *choices =
        (dtw_choices){.band = -1,
                      .table = {
                          {"--metric", CLI_CHOICE, &choices->metric, "euclidean|kovar",
                           "kovar ignores facing and place on the floor"},
                          {"--band", CLI_INTEGER, &choices->band, "N",
                           "Keep within N frames of the diagonal", 0, GESTURE_DTW_MAX_FRAMES},
                          {"--window", CLI_INTEGER, &choices->window, "N",
                           "Compare N frames to each side too", 0, GESTURE_DTW_MAX_WINDOW},
                          {"--skip-cost", CLI_NUMBER, &choices->skip_cost, "C",
                           "Pair frames one to one, and pay C to skip one", 1e-30, 1e30},
                      }};
    return (cli_option){.kind = CLI_GROUP, .value = choices->table};
}

gesture_dtw_options dtw_chosen_options(const dtw_choices *choices, const cli_call *call) {
    if (choices->band == 0 && choices->skip_cost > 0)
        cli_usage_error(call, "--skip-cost needs a --band of at least 1");
    gesture_dtw_options options;
    gesture_dtw_options_init(&options, sizeof options);
    options.metric = choices->metric;
    options.has_band = choices->band >= 0;
    options.band = options.has_band ? (size_t)choices->band : 0;
    options.window = (size_t)choices->window;
    options.skip_cost = (float)choices->skip_cost;
    options.threads = call->threads;
    options.warn = cli_warning;
    return options;
}
