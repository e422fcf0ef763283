#include "cli/mocap/commands.h"

int main(int argc, char **argv) {
    // clang-format off
    static const cli_command *const commands[] = {
        &info_command,
        &convert_command,
        &render_command,
        &attitude_command,
        &record_command,
        &send_command,
        &synth_command,
        NULL,
    };
    // clang-format on
    static const cli_program program = {"mocap", "Read, convert, draw and record motion.",
                                        commands};
    return cli_main(&program, argc, argv);
}
