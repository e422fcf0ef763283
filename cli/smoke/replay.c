#include "cli/smoke/commands.h"
#include "cli/smoke/common.h"
#include "cli/smoke/outputs.h"
#include "cli/smoke/scene_flags.h"
#include "cli/support/file.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>

static bool set_key(smoke_scene *scene, const char *key, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static bool set_key(smoke_scene *scene, const char *key, const char *format, ...) {
    char value[128];
    airbend_error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    return succeeded(smoke_scene_set(scene, key, value, &error), &error);
}

static bool read_info(const char *pattern, int64_t number, smoke_volume_info *info) {
    smoke_volume *volume = NULL;
    airbend_error error;
    char *path = cli_numbered_path(pattern, number);
    if (!path)
        return !cli_out_of_memory();
    bool is_read = succeeded(smoke_volume_create(&volume, &error), &error) &&
                   succeeded(smoke_volume_read_npz(volume, path, &error), &error);
    if (is_read)
        smoke_volume_get_info(volume, info, sizeof *info);
    smoke_volume_free(volume);
    free(path);
    return is_read;
}

static int64_t count_frames(const char *pattern, int64_t first) {
    int64_t count = 0;
    while (cli_numbered_exists(pattern, first + count))
        count++;
    return count;
}

/* The next saved frame after one that is missing, or `missing` if there is none near. */
static int64_t next_frame(const char *pattern, int64_t missing) {
    enum { FARTHEST = 2000 };
    for (int64_t number = missing + 1; number <= missing + FARTHEST; number++)
        if (cli_numbered_exists(pattern, number))
            return number;
    return missing;
}

static bool check_no_gap(const char *pattern, int64_t missing, bool is_first) {
    int64_t next = next_frame(pattern, missing);
    if (next == missing)
        return true;
    return !cli_fail("%s: frame %" PRId64 " is missing, and the next is %" PRId64
                     "; choose a span with --start-frame%s",
                     pattern, missing, next, is_first ? "" : " and --frames");
}

/* The saved frames decide the domain, and the length and rate unless the options do. */
static bool fit_scene(smoke_scene *scene, const scene_flags *flags, const shot *of) {
    smoke_volume_info first, second = {.time = NAN};
    int64_t count = count_frames(of->replayed, of->first_replayed);
    if ((count == 0 || !scene_flags_has(flags, "--frames")) &&
        !check_no_gap(of->replayed, of->first_replayed + count, count == 0))
        return false;
    if (!read_info(of->replayed, of->first_replayed, &first) ||
        (count > 1 && !read_info(of->replayed, of->first_replayed + 1, &second)))
        return false;
    bool sets_rate = second.time > first.time && !scene_flags_has(flags, "--fps");
    return set_key(scene, "domain.grid", "%dx%dx%d", first.grid[0], first.grid[1], first.grid[2]) &&
           set_key(scene, "domain.cell_size", "%.9g", first.cell_size) &&
           set_key(scene, "domain.origin", "%.9g %.9g %.9g", first.origin.x, first.origin.y,
                   first.origin.z) &&
           set_key(scene, "shot.preroll", "0") &&
           (!sets_rate || set_key(scene, "shot.fps", "%.9g", 1 / (second.time - first.time))) &&
           (scene_flags_has(flags, "--frames") || set_key(scene, "shot.frames", "%" PRId64, count));
}

static int run(cli_call *call) {
    scene_flags flags;
    cli_progress bar = {.label = "Replaying"};
    shot of = {.progress = cli_progress_update, .user = &bar};
    const cli_option options[] = {
        {"-o,--output", CLI_LIST, &of.outputs, "OUT", "A file to write. May be repeated."},
        scene_flags_group(&flags),
        {"--stats", CLI_OUTPUT, &of.stats, "FILE.csv",
         "Mass, divergence and timings of each frame."},
        {0}};
    cli_parse(call, options, 1, 1);
    of.replayed = call->arguments.items[0];
    of.threads = call->threads;
    outputs_check_names(call, of.outputs);
    if (!cli_is_numbered(of.replayed))
        cli_usage_error(call, "expected numbered frames, such as coarse%%04d.npz");
    if (!of.outputs.count && !of.stats)
        cli_usage_error(call, "there is nothing to write; give -o");

    smoke_scene *scene = scene_flags_read(&flags, call);
    if (!scene)
        return EXIT_BAD_DATA;
    smoke_scene_info info;
    smoke_scene_get_info(scene, NULL, &info, sizeof info);
    of.scene = scene;
    of.first_replayed = info.start_frame;
    int status = fit_scene(scene, &flags, &of) ? shot_run(&of) : EXIT_BAD_DATA;
    smoke_scene_free(scene);
    return status;
}

const cli_command replay_command = {
    .name = "replay",
    .arguments = "FRAMES%04d.npz -o OUT... [options]",
    .summary = "Redo the detail, pictures and volumes of a saved run, without simulating.",
    .details =
        "The frames give the domain and the rate. The scene gives the detail, camera and light.\n",
    .examples = "smoke run moves.csv -o coarse%04d.npz\n"
                "smoke replay coarse%04d.npz --upsample 8 --set camera.yaw=40 -o final.mp4\n",
    .run = run,
};
