#include "cli/support/motion.h"

#include "cli/support/message.h"

#include <string.h>

mocap_axis cli_motion_axis(int choice) {
    return choice < MOCAP_AXIS_Z ? choice + 1 : MOCAP_AXIS_Z - 1 - choice;
}

cli_option cli_motion_group(cli_motion *motion) {
    mocap_read_options *read = &motion->read;
    mocap_read_options_init(read, sizeof *read);
    motion->offsets = read->bvh_offsets;
    motion->handedness = read->handedness;
    motion->up = -1;
    motion->min_visibility = read->min_visibility;
    const cli_option table[] = {
        {"--input-fps", CLI_NUMBER, &read->fps, "FPS", "The rate of an input that states none",
         0.001, 1e6},
        {"--fps", CLI_NUMBER, &read->fps, "FPS", "The same", 0.001, 1e6},
        {"--layout", CLI_TEXT, &read->layout, "SENSOR", "What wrote a table that has no header"},
        {"--min-visibility", CLI_NUMBER, &motion->min_visibility, "V",
         "Landmarks seen less well are untracked (0.5)", 0, 1},
        {"--skeleton", CLI_INPUT, &read->skeleton, "FILE.asf",
         "The skeleton of an AMC file (the ASF beside it)"},
        {"--offsets", CLI_CHOICE, &motion->offsets, "auto|replace|add",
         "What BVH position channels do to OFFSET (auto)"},
        {"--input-unit", CLI_LENGTH, &read->metres_per_unit, CLI_MOTION_UNITS,
         "The input's unit (as stated, or guessed)"},
        {"--time-unit", CLI_TEXT, &read->time_unit, "UNIT",
         "A table's times: s, ms, us, ns, ticks or frames"},
        {"--sensor-units", CLI_TEXT, &read->sensor_units, "UNITS",
         "An IMU's units, as in g,deg/s (as stated, or guessed)"},
        {"--input-up", CLI_CHOICE, &motion->up, CLI_MOTION_AXES,
         "The input's up axis (as stated, or guessed)"},
        {"--input-handed", CLI_CHOICE, &motion->handedness, "auto|right|left",
         "The input's axes (as its body shows)"},
        {"--person", CLI_TEXT, &read->person, "NAME",
         "Whom to follow among several (the one seen most)"},
        {"--take", CLI_TEXT, &read->take, "NAME|N", "Which of a file's takes to read"},
        {"--input-format", CLI_TEXT, &read->format, "FORMAT",
         "bvh, csv, c3d... (found from the content)"},
        {0},
    };
    _Static_assert(sizeof table == sizeof motion->table, "cli_motion holds the whole table");
    memcpy(motion->table, table, sizeof table);
    return (cli_option){.name = "", .kind = CLI_GROUP, .value = motion->table};
}

static int show_tracking(void *unused, uint64_t done, uint64_t total) {
    (void)unused;
    static cli_progress bar = {.label = "Pictures tracked:"};
    if (total == 0)
        return cli_progress_update(&bar, done, 0);
    cli_progress_end();
    return 0;
}

const mocap_read_options *cli_motion_options(cli_motion *motion, const cli_call *call) {
    motion->read.bvh_offsets = motion->offsets;
    motion->read.min_visibility = (float)motion->min_visibility;
    motion->read.up_axis = cli_motion_axis(motion->up);
    motion->read.handedness = motion->handedness;
    motion->read.threads = call->threads;
    motion->read.warn = cli_warning;
    motion->read.opening = cli_opening;
    motion->read.progress = show_tracking;
    return &motion->read;
}

mocap_clip *cli_motion_read(cli_motion *motion, const cli_call *call, const char *path) {
    mocap_clip *clip;
    airbend_error error;
    if (mocap_clip_read(path, cli_motion_options(motion, call), &clip, &error) != AIRBEND_OK)
        cli_note("%s", error.message);
    return clip;
}

bool cli_motion_tell_handedness(const mocap_clip *clip, const char *path, bool is_put_right) {
    bool is_left = mocap_clip_guess_handedness(clip) == MOCAP_HANDED_LEFT;
    if (is_left)
        cli_note("warning: %s: the body shows left-handed axes, %s", path,
                 is_put_right ? "and is put right; --input-handed right keeps it as it is"
                              : "which are kept; --input-handed left puts it right");
    return is_left;
}

static bool is_gltf(const char *format) {
    return format && (strcmp(format, "glb") == 0 || strcmp(format, "gltf") == 0);
}

void cli_motion_keep_character(mocap_write_options *writing, const mocap_clip *rig,
                               const char *rig_path) {
    mocap_clip_info info;
    mocap_clip_get_info(rig, &info, sizeof info);
    if (is_gltf(writing->format) && is_gltf(info.format))
        writing->character = rig_path;
}
