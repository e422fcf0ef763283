/* The subcommands, one file each. */
#ifndef CLI_MOCAP_COMMANDS_H
#define CLI_MOCAP_COMMANDS_H

#include "cli/support/command.h"

extern const cli_command info_command;
extern const cli_command convert_command;
extern const cli_command render_command;
extern const cli_command attitude_command;
extern const cli_command record_command;
extern const cli_command send_command;

extern const cli_command synth_command;
#endif
