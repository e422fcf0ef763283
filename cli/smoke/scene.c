#include "cli/smoke/commands.h"
#include "cli/support/message.h"
#include "cli/support/scene_flags.h"

static bool work(cli_call *call) {
    scene_flags flags;
    const char *output = "-";
    const cli_option options[] = {{"-o,--output", CLI_OUTPUT, &output, "OUT.ini",
                                   "Write here, with its meshes and keyframes",
                                   .mark = CLI_DERIVED},
                                  scene_flags_group(&flags, NULL),
                                  {0}};
    cli_parse(call, options, 0, 1);
    if (call->arguments.count && flags.path)
        cli_usage_error(call, "there are two scenes; give one");
    if (call->arguments.count)
        flags.path = call->arguments.items[0];
    smoke_scene *scene = scene_flags_read(&flags, call);
    airbend_error error;
    bool is_written = scene &&
                      cli_ok(smoke_scene_check(scene, NULL, cli_warning, NULL, &error), &error) &&
                      cli_ok(smoke_scene_write(scene, output, &error), &error);
    smoke_scene_free(scene);
    return is_written;
}

const cli_command scene_command = {
    .name = "scene",
    .arguments = "[SCENE.ini] [options]",
    .summary = "Check a scene and print all its keys, with their defaults and meanings.",
    .details = "Besides the sections printed, a scene may have any number of [gesture NAME],\n"
               "[source NAME], [obstacle NAME], [performer NAME], [prop NAME] and [change NAME].\n"
               "Set one key of such a section to see the rest.\n",
    .examples = "smoke scene > mine.ini\n"
                "smoke scene --set source.chimney.rate=5 --set gesture.wave.action=up\n",
    .run = work,
};
