#include "cli/smoke/commands.h"
#include "cli/support/shot.h"
#include "common/text/numbered.h"

static bool work(cli_call *call) {
    cli_shot shot;
    const cli_option options[] = {cli_shot_group(&shot, false), {0}};
    cli_parse(call, options, 1, 1);
    const char *pattern = call->arguments.items[0];
    if (!is_numbered(pattern))
        cli_usage_error(call, "expected numbered frames, such as coarse%%04d.npz");
    if (!shot.outputs.count && !shot.options.stats)
        cli_usage_error(call, "there is nothing to write; give -o");
    shot.options.use_scene_frames = cli_was_given(call, "--frames");
    shot.options.use_scene_fps = cli_was_given(call, "--fps");

    smoke_scene *scene = cli_shot_scene(&shot, call);
    if (!scene)
        return false;
    airbend_error error;
    cli_shot_begin(&shot, scene, "Replaying");
    airbend_status status = smoke_shot_replay(scene, pattern, &shot.options, &error);
    smoke_scene_free(scene);
    return cli_shot_end(&shot, call, status, &error);
}

const cli_command replay_command = {
    .name = "replay",
    .arguments = "FRAMES%04d.npz -o OUT... [options]",
    .summary = "Redo the detail, pictures and volumes of a saved run, without simulating.",
    .details =
        "The frames give the domain and the rate. The scene gives the detail, camera and light.\n"
        "It takes the options of `smoke run`, but those for the solver change nothing.\n",
    .examples = "smoke run moves.csv -o coarse%04d.npz\n"
                "smoke replay coarse%04d.npz --upsample 8 --set camera.yaw=40 -o final.mp4\n",
    .run = work,
};
