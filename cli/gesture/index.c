#include "cli/gesture/commands.h"
#include "cli/support/dataset.h"
#include "cli/support/file.h"
#include "cli/support/lock.h"
#include "cli/support/message.h"
#include "cli/support/motion.h"
#include "cli/support/picture.h"
#include "common/strings.h"

#include <airbend/search.h>

static bool build(gesture_web *web, const cli_call *call) {
    cli_progress bar = {.label = "Indexing"};
    gesture_web_options options;
    gesture_web_options_init(&options, sizeof options);
    options.threads = call->threads;
    options.progress = cli_progress_update;
    options.user = &bar;
    airbend_error error;
    airbend_status status = gesture_web_build(web, &options, &error);
    cli_progress_end();
    return cli_ok(status, &error);
}

static bool write_plot(const gesture_web *web, const char *path) {
    picture plot;
    airbend_error error;
    bool done =
        cli_ok(gesture_web_draw(web, &plot, &error), &error) && picture_write_png(&plot, path);
    picture_free(&plot);
    return done;
}

static bool work(cli_call *call) {
    const char *path = NULL, *picture_path = NULL;
    bool adds = false, skips = false;
    cli_motion motion;
    const cli_option options[] = {
        {"-o,--output", CLI_OUTPUT, &path, "INDEX", "The index to write", .mark = "AIRBWEB"},
        {"--add", CLI_FLAG, &adds, NULL, "Keep INDEX's takes, and bring them up to date"},
        {"--skip-bad", CLI_FLAG, &skips, NULL, "Report files that cannot be used, and go on"},
        {"--plot", CLI_OUTPUT, &picture_path, "WEB.png", "Draw the chains and bridges",
         .mark = CLI_PICTURE},
        cli_motion_group(&motion),
        {0},
    };
    cli_parse(call, options, 0, SIZE_MAX);
    if (!path)
        cli_usage_error(call, "-o INDEX is needed");
    if (call->arguments.count == 0 && !adds)
        cli_usage_error(call, "no files were given");
    if (picture_path && !text_ends_with(picture_path, ".png"))
        cli_usage_error(call, "--plot needs a name that ends in .png");
    if (!cli_can_write(path) || !cli_can_write(picture_path))
        return false;

    airbend_files_options files = cli_files_options(cli_motion_options(&motion, call));
    files.skip_bad = skips;
    file_lock lock = {0};
    if (!cli_is_live(path) && !cli_lock_take(&lock, path))
        return false;
    gesture_web *web;
    airbend_error error;
    airbend_status status =
        adds ? gesture_web_load(path, &web, &error) : gesture_web_create(&web, &error);
    cli_list paths = call->arguments;
    size_t added = 0;
    bool done =
        cli_ok(status, &error) &&
        airbend_web_update(web, paths.items, paths.count, &files, &added, NULL) == AIRBEND_OK &&
        build(web, call) && (!picture_path || write_plot(web, picture_path)) &&
        cli_ok(gesture_web_save(web, path, &error), &error);
    cli_lock_release(&lock);
    if (done) {
        size_t count = gesture_web_take_count(web);
        cli_note("%s: %zu take%s, %zu new", path, count, count == 1 ? "" : "s", added);
    }
    gesture_web_free(web);
    return done;
}

const cli_command index_command = {
    .name = "index",
    .arguments = "FILE... -o INDEX [options]",
    .summary = "Build a match web of a library of takes, for gesture search.",
    .details =
        "A FILE may also be a folder or a manifest. Skeletons, units and rates may differ.\n"
        "With --add, only new and changed takes are compared, and missing ones are dropped.\n",
    .examples = "gesture index takes/*.bvh -o takes.index\n"
                "gesture index --add monday/ -o takes.index\n"
                "gesture index walk.bvh run.bvh -o pair.index --plot pair.png\n",
    .run = work,
};
