#include "cli/airbend/motion_files.h"

#include "cli/support/motion.h"
#include "common/strings.h"

#include <gesture/model.h>

#include <string.h>

bool is_standard(const char *path) {
    return path && strcmp(path, "-") == 0;
}

bool is_model(const char *path) {
    gesture_model *model = NULL;
    bool is_one = text_ends_with(path, ".model") ||
                  (!cli_is_live(path) && gesture_model_load(path, &model, NULL) == AIRBEND_OK);
    gesture_model_free(model);
    return is_one;
}

mocap_read_options plain_reading(airbend_threads threads) {
    mocap_read_options options;
    mocap_read_options_init(&options, sizeof options);
    options.threads = threads;
    options.warn = cli_warning;
    options.opening = cli_opening;
    return options;
}

void check_motion_output(const cli_call *call, const char *path) {
    if (path && !is_standard(path) && !mocap_format_of_output(path))
        cli_usage_error(call, "-o needs a name that ends in .bvh, .glb or .csv");
}

bool write_motion(const mocap_clip *clip, const char *path) {
    return write_on_rig(clip, path, NULL, NULL);
}

bool write_on_rig(const mocap_clip *clip, const char *path, const mocap_clip *rig,
                  const char *rig_path) {
    mocap_write_options options;
    mocap_write_options_init(&options, sizeof options);
    options.format = is_standard(path) ? "bvh" : mocap_format_of_output(path);
    if (rig)
        cli_motion_keep_character(&options, rig, rig_path);
    options.warn = cli_warning;
    airbend_error error;
    return cli_ok(mocap_clip_write(clip, path, &options, &error), &error);
}
