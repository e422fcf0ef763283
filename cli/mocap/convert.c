#include "cli/mocap/commands.h"
#include "cli/support/message.h"
#include "cli/support/motion.h"

static int run(cli_call *call) {
    cli_motion motion;
    const cli_option options[] = {cli_motion_group(&motion), {0}};
    cli_parse(call, options, 2, 2);
    mocap_clip *clip = cli_motion_read(&motion, call, call->arguments.items[0]);
    if (!clip)
        return EXIT_BAD_DATA;
    airbend_error error;
    airbend_status status = mocap_clip_write(clip, call->arguments.items[1], NULL, &error);
    mocap_clip_free(clip);
    return status == AIRBEND_OK ? 0 : cli_report(&error);
}

const cli_command convert_command = {
    .name = "convert",
    .arguments = "IN OUT [options]",
    .summary = "Write a motion file in the format that OUT's extension names.",
    .examples = "mocap convert walk.bvh walk.csv\n",
    .run = run,
};
