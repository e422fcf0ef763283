#include "cli/smoke/commands.h"
#include "cli/support/message.h"
#include "cli/support/shot.h"

#include <string.h>

static bool work(cli_call *call) {
    cli_shot shot;
    const cli_option options[] = {cli_shot_group(&shot, true), {0}};
    cli_parse(call, options, 1, 1);
    const char *path = call->arguments.items[0];
    if (shot.flags.path && strcmp(shot.flags.path, "-") == 0 && strcmp(path, "-") == 0)
        cli_usage_error(call, "the timeline and the scene can't both be standard input");

    smoke_scene *scene = cli_shot_scene(&shot, call);
    smoke_timeline *timeline = NULL;
    airbend_error error;
    bool is_well =
        scene && cli_ok(smoke_timeline_read(path, cli_warning, NULL, &timeline, &error), &error) &&
        cli_shot_run(&shot, call, scene, timeline);
    smoke_timeline_free(timeline);
    smoke_scene_free(scene);
    return is_well;
}

const cli_command run_command = {
    .name = "run",
    .arguments = "TIMELINE|- [-o OUT]... [options]",
    .summary = "Simulate the smoke that answers a timeline of gestures.",
    .details =
        "A timeline is CSV with the columns time and gesture, and optionally strength, x, y, z,\n"
        "dx, dy, dz, radius, duration, fuel, color, id and joint. The gestures are up, down,\n"
        "left, right, front, back, ball, shoot, strike, track and none, and any label that the\n"
        "scene binds to one. With a [performer], spotted gestures leave the limb at their peak.\n"
        "\n"
        "OUT is NAME.gif, NAME.mp4, or NAME%04d with .png, .exr, .vdb or .npz. Without %04d those\n"
        "four get the last frame. NAME.flipbook.png is an atlas for a game, NAME.glb the camera,\n"
        "and NAME.py builds the shot in Blender. With no OUT it only simulates.\n",
    .examples =
        "printf 'time,gesture\\n0,ball\\n1,shoot\\n' | smoke run - -o shot.gif\n"
        "gesture spot model take.csv | smoke run - --scene kicks.ini -o take.mp4\n"
        "smoke run spotted.csv --set performer.take=take.csv -o take.mp4\n"
        "smoke run moves.csv --upsample 4 --up z -o vdb/smoke_%04d.vdb -o preview.gif\n"
        "smoke run moves.csv --upsample 4 -o vdb/shot.py && blender --python vdb/shot.py\n"
        "smoke run moves.csv --set camera.keyframes=film.glb --size 1920x1080 -o f%04d.exr\n"
        "smoke run moves.csv --grid 64x128x64 --set smoke.buoyancy=1 --stats stats.csv\n",
    .run = work,
};
