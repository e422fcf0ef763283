#include "cli/support/motion.h"

#include "cli/support/message.h"

#include <string.h>

cli_option cli_motion_group(cli_motion *motion) {
    mocap_read_options *read = &motion->read;
    mocap_read_options_init(read, sizeof *read);
    motion->offsets = read->bvh_offsets;
    motion->min_visibility = read->min_visibility;
    const cli_option table[] = {
        {"--fps", CLI_NUMBER, &read->fps, "FPS", "The rate of an input that states none", 0.001,
         1e6},
        {"--layout", CLI_TEXT, &read->layout, "SENSOR", "What wrote a table that has no header"},
        {"--min-visibility", CLI_NUMBER, &motion->min_visibility, "V",
         "Landmarks seen less well are untracked (0.5)", 0, 1},
        {"--skeleton", CLI_TEXT, &read->skeleton, "FILE.asf",
         "The skeleton of an AMC file (the ASF beside it)"},
        {"--offsets", CLI_CHOICE, &motion->offsets, "auto|replace|add",
         "What BVH position channels do to OFFSET (auto)"},
        {"--input-format", CLI_TEXT, &read->format, "FORMAT",
         "bvh, csv, c3d... (found from the content)"},
        {0},
    };
    _Static_assert(sizeof table == sizeof motion->table, "cli_motion holds the whole table");
    memcpy(motion->table, table, sizeof table);
    return (cli_option){.name = "", .kind = CLI_GROUP, .value = motion->table};
}

const mocap_read_options *cli_motion_options(cli_motion *motion, const cli_call *call) {
    motion->read.bvh_offsets = motion->offsets;
    motion->read.min_visibility = (float)motion->min_visibility;
    motion->read.threads = call->threads;
    motion->read.warn = cli_warning;
    return &motion->read;
}

mocap_clip *cli_motion_read(cli_motion *motion, const cli_call *call, const char *path) {
    mocap_clip *clip;
    airbend_error error;
    if (mocap_clip_read(path, cli_motion_options(motion, call), &clip, &error) != AIRBEND_OK)
        cli_note("%s", error.message);
    return clip;
}
