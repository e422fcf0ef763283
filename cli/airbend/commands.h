/* The subcommands, one file each, but batch is in shot.c. */
#ifndef CLI_AIRBEND_COMMANDS_H
#define CLI_AIRBEND_COMMANDS_H

#include "cli/support/command.h"

extern const cli_command shot_command;
extern const cli_command takes_batch_command;
extern const cli_command play_command;
extern const cli_command teach_command;
extern const cli_command avatar_command;
extern const cli_command author_command;
extern const cli_command blend_command;
extern const cli_command follow_command;

#endif
