#include "cli/gesture/commands.h"
#include "cli/gesture/dtw_options.h"
#include "cli/support/dataset.h"
#include "cli/support/file.h"
#include "cli/support/message.h"
#include "cli/support/motion.h"
#include "common/strings.h"

#include <stdlib.h>
#include <string.h>

static bool write_distances(const airbend_dataset *data, gesture_dtw_options options,
                            const char *path, gesture_format format, bool has_names) {
    const gesture_set *examples = airbend_dataset_examples(data);
    size_t count = gesture_set_example_count(examples);
    float *distances = calloc(count, count * sizeof *distances);
    if (!distances)
        return cli_out_of_memory();
    cli_progress bar = {.label = "Comparing"};
    options.progress = cli_progress_update;
    options.user = &bar;
    airbend_error error;
    airbend_status status = gesture_set_distances(examples, &options, distances, &error);
    cli_progress_end();
    const gesture_source *names = has_names ? airbend_dataset_sources(data) : NULL;
    if (status == AIRBEND_OK)
        status = gesture_distances_write(distances, count, names, format, path, &error);
    free(distances);
    return cli_ok(status, &error);
}

static bool work(cli_call *call) {
    const char *path = "-";
    bool has_names = false;
    dtw_choices choices;
    cli_motion motion;
    const cli_option options[] = {
        {"-o,--output", CLI_OUTPUT, &path, "OUT.csv|OUT.npy", "The matrix (standard output)",
         .mark = CLI_DERIVED},
        {"--names", CLI_FLAG, &has_names, NULL, "Head the CSV's rows and columns with file names"},
        dtw_option_group(&choices),
        cli_motion_group(&motion),
        {0},
    };
    cli_parse(call, options, 1, SIZE_MAX);
    bool is_csv = strcmp(path, "-") == 0 || strncmp(path, "/dev/", strlen("/dev/")) == 0 ||
                  text_ends_with(path, ".csv");
    if (!is_csv && !text_ends_with(path, ".npy"))
        cli_usage_error(call, "cannot write %s: OUT must end in .csv or .npy", path);
    if (has_names && !is_csv)
        cli_usage_error(call, "--names needs CSV output");
    gesture_format format = text_ends_with(path, ".npy") ? GESTURE_FORMAT_NPY : GESTURE_FORMAT_CSV;
    gesture_dtw_options asked = dtw_chosen_options(&choices, call);
    const mocap_read_options *read = cli_motion_options(&motion, call);
    airbend_dataset *data = has_names ? cli_read_dataset(call->arguments, NULL, true, read)
                                      : cli_read_in_places(call->arguments, read);
    bool done = data && write_distances(data, asked, path, format, has_names);
    airbend_dataset_free(data);
    return done;
}

const cli_command distances_command = {
    .name = "distances",
    .arguments = "DATA... [-o OUT.csv|OUT.npy] [options]",
    .summary = "Write the DTW distance between every two recordings.",
    .details =
        "DATA is a manifest, a folder or recordings; rows and columns follow its order. The\n"
        "data is compared as it is. A distance is the square root of the least sum of squared\n"
        "frame distances along a warping path, as in tslearn.\n",
    .examples = "gesture distances manifest.csv -o distances.npy\n"
                "gesture distances takes/*.bvh --metric kovar --names -o distances.csv\n",
    .run = work,
};
