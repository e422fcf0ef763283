#include "cli/airbend/commands.h"

int main(int argc, char **argv) {
    // clang-format off
    static const cli_command *const commands[] = {
        &shot_command,
        &takes_batch_command,
        &play_command,
        &teach_command,
        &avatar_command,
        &author_command,
        &blend_command,
        &follow_command,
        NULL,
    };
    // clang-format on
    static const cli_program program = {"airbend", "Steer smoke and make motion with gestures.",
                                        commands};
    return cli_main(&program, argc, argv);
}
