/* The subcommands, one file each. */
#ifndef CLI_SMOKE_COMMANDS_H
#define CLI_SMOKE_COMMANDS_H

#include "cli/support/command.h"

#endif
