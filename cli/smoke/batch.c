/* `smoke batch` and `smoke refine`. */
#include "cli/support/batch.h"
#include "cli/smoke/commands.h"
#include "cli/support/message.h"
#include "cli/support/scene_flags.h"
#include "common/strings.h"

#include <math.h>

/* A key that varies may mend a faulty scene, so then it is left to each run to fail. */
static bool check_scene(const smoke_scene *scene, const batch_flags *flags) {
    airbend_error error;
    bool varies_scene = false;
    for (size_t i = 0; i < flags->varied.count; i++)
        varies_scene |= !text_starts_with(flags->varied.items[i], "timeline.");
    return varies_scene ||
           cli_ok(smoke_scene_check(scene, NULL, cli_warning, NULL, &error), &error);
}

static bool work_on_timelines(cli_call *call) {
    batch_flags flags;
    scene_flags keys;
    const cli_option options[] = {batch_flags_group(&flags), scene_flags_group(&keys, NULL), {0}};
    cli_parse(call, options, 1, SIZE_MAX);
    if (!flags.folder)
        cli_usage_error(call, "-o DIR is needed");
    smoke_scene *scene = scene_flags_read(&keys, call);
    smoke_batch *batch = scene ? batch_flags_create(&flags, call, scene) : NULL;
    cli_list paths = call->arguments;
    airbend_error error;
    bool is_done =
        batch && batch_flags_vary(&flags, call, batch) && check_scene(scene, &flags) &&
        cli_ok(smoke_batch_read_timelines(batch, paths.items, paths.count, &error), &error) &&
        cli_batch_run(batch, &flags, call);
    smoke_batch_free(batch);
    smoke_scene_free(scene);
    return is_done;
}

static bool work_on_futures(cli_call *call) {
    batch_flags flags;
    double moment = NAN;
    const cli_option options[] = {
        {"--at", CLI_NUMBER, &moment, "SECONDS", "Keep the run up to this moment", 0, 1e6},
        batch_flags_group(&flags),
        {0}};
    flags.options.writes = 0;
    cli_parse(call, options, 1, 1);
    if (isnan(moment))
        cli_usage_error(call, "--at SECONDS is needed");
    smoke_batch *batch = batch_flags_create(&flags, call, NULL);
    airbend_error error;
    bool is_done =
        batch &&
        cli_ok(smoke_batch_refine(batch, call->arguments.items[0], moment, &error), &error) &&
        batch_flags_vary(&flags, call, batch) && cli_batch_run(batch, &flags, call);
    smoke_batch_free(batch);
    return is_done;
}

const cli_command batch_command = {
    .name = "batch",
    .arguments = "TIMELINE|FOLDER... -o DIR [options]",
    .summary = "Simulate many timelines, each under seeded variations.",
    .details =
        "Each run gets a folder with its scene, timeline, preview, summary and, unless --write\n"
        "says otherwise, VDB sequence. DIR/runs.csv lists them and DIR/index.html shows them.\n"
        "The same command again skips finished runs and resumes unfinished ones. Finished\n"
        "runs from other inputs are replaced only with --force.\n"
        "\n"
        "Any scene key may vary, and for each gesture timeline.time (seconds added),\n"
        "timeline.strength (a factor), timeline.direction (degrees turned) and timeline.x, .y, "
        ".z.\n"
        "Without --samples, each combination of the lists is run once.\n",
    .examples = "smoke batch timelines/ -o shots --write vdb,mp4 --up z\n"
                "smoke batch moves.csv -o worlds --write none --samples 200 --vary "
                "smoke.buoyancy=0:2 --vary timeline.direction=0:40\n"
                "parallel smoke batch timelines/ -o shots --threads 1 --shard {}/4 ::: 1 2 3 4\n",
    .run = work_on_timelines,
};

const cli_command refine_command = {
    .name = "refine",
    .arguments = "DIR/RUN --at SECONDS [options]",
    .summary = "Keep a batch's run up to a moment, and sample new futures from there.",
    .details =
        "The gestures that begin after the moment vary (timeline.*), and so may the air\n"
        "(smoke.*). There are 16 new runs unless --samples or a list says otherwise. They go\n"
        "beside the first unless -o is given, with previews only unless --write is.\n",
    .examples =
        "smoke refine worlds/moves-0042 --at 1.5\n"
        "smoke refine worlds/moves-0042 --at 1.5 --samples 50 --vary timeline.direction=0:60\n",
    .run = work_on_futures,
};
