#include "cli/smoke/commands.h"

int main(int argc, char **argv) {
    // clang-format off
    static const cli_command *const commands[] = {
        &run_command,
        &replay_command,
        &scene_command,
        &batch_command,
        &browse_command,
        &refine_command,
        NULL,
    };
    // clang-format on
    static const cli_program program = {"smoke", "Simulate and render smoke.", commands};
    return cli_main(&program, argc, argv);
}
