/* The subcommands, one file each. */
#ifndef CLI_MOCAP_COMMANDS_H
#define CLI_MOCAP_COMMANDS_H

#include "cli/support/command.h"
#include "cli/support/interrupt.h"
#include "cli/support/message.h"

extern const cli_command info_command;
extern const cli_command convert_command;
extern const cli_command render_command;
extern const cli_command attitude_command;
extern const cli_command record_command;
extern const cli_command send_command;
extern const cli_command synth_command;

/* cli_ok for a call that Ctrl-C cancels, which needs no message. */
static inline bool ran_through(cli_call *call, airbend_status status, const airbend_error *error) {
    if (status == AIRBEND_ECANCELED)
        call->failure = EXIT_INTERRUPTED;
    return status != AIRBEND_ECANCELED && cli_ok(status, error);
}

#endif
