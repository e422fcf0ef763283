/* The subcommands, one file each. */
#ifndef CLI_MODAL_COMMANDS_H
#define CLI_MODAL_COMMANDS_H

#include "cli/support/command.h"

#include <modal/modal.h>

#define MODEL_MARK "AIRBMODL"

extern const cli_command build_command;
extern const cli_command info_command;
extern const cli_command bend_command;
extern const cli_command strike_command;

#endif
