/* The subcommands, one file each. */
#ifndef CLI_MOCAP_COMMANDS_H
#define CLI_MOCAP_COMMANDS_H

#include "cli/support/command.h"

#endif
