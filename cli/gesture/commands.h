/* The subcommands, one file each. */
#ifndef CLI_GESTURE_COMMANDS_H
#define CLI_GESTURE_COMMANDS_H

#include "cli/support/command.h"

#endif
