/* The options of every command that reads motion: --input-fps, --layout and the like. */
#ifndef CLI_MOTION_H
#define CLI_MOTION_H

#include "cli/support/command.h"

#include <mocap/file.h>

#define CLI_MOTION_UNITS "m|dm|cm|mm|in|ft|METRES" /* for a CLI_LENGTH */
/* The placeholder for a CLI_CHOICE, and what its index means. An index of -1 gives 0. */
#define CLI_MOTION_AXES "x|y|z|-x|-y|-z"
mocap_axis cli_motion_axis(int choice);

typedef struct cli_motion {
    mocap_read_options read;
    int offsets, up, handedness;
    double min_visibility;
    cli_option table[15];
} cli_motion;

/* A row for the command's option table. `motion` must not move afterwards. */
cli_option cli_motion_group(cli_motion *motion);

/* After cli_parse: the options that were chosen. Warnings go to standard error. */
const mocap_read_options *cli_motion_options(cli_motion *motion, const cli_call *call);

/* Reads a file with those options, or prints why not and returns NULL. */
mocap_clip *cli_motion_read(cli_motion *motion, const cli_call *call, const char *path);

/* If the rig is a glTF character and `writing` has such a format, makes it write that character. */
void cli_motion_keep_character(mocap_write_options *writing, const mocap_clip *rig,
                               const char *rig_path);

/* Warns if the clip seems left-handed, and returns whether it does. */
bool cli_motion_tell_handedness(const mocap_clip *clip, const char *path, bool is_put_right);

#endif
