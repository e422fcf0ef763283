#include "cli/modal/commands.h"

int main(int argc, char **argv) {
    // clang-format off
    static const cli_command *const commands[] = {
        &build_command,
        &info_command,
        &bend_command,
        &strike_command,
        NULL,
    };
    // clang-format on
    static const cli_program program = {"modal", "Make solid objects vibrate, bend and ring.",
                                        commands};
    return cli_main(&program, argc, argv);
}
