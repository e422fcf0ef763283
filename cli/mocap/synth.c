#include "cli/mocap/commands.h"
#include "cli/support/file.h"
#include "cli/support/message.h"

#include <mocap/mocap.h>

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Writes one performer's take and, if there is a manifest, its rows. */
static int write_take(const mocap_performance_options *options, const char *path, FILE *manifest) {
    airbend_error error;
    mocap_performance *performance;
    if (mocap_performance_create(options, &performance, &error))
        return cli_report(&error);
    mocap_performance_info take;
    mocap_performance_get_info(performance, &take, sizeof take);
    int status = mocap_clip_write(take.clip, path, NULL, &error) ? cli_report(&error) : 0;
    for (size_t i = 0; manifest && i < take.gesture_count; i++)
        fprintf(manifest, "%s,%s,synthetic_%02" PRIu64 ",%.3f,%.3f\n", strrchr(path, '/') + 1,
                take.labels[i], options->seed, take.starts[i], take.ends[i]);
    mocap_performance_free(performance);
    return status;
}

static int write_folder(mocap_performance_options options, const char *folder, int64_t people) {
    char path[PATH_MAX + 64];
    snprintf(path, sizeof path, "%s/manifest.csv", folder);
    cli_file manifest;
    if (!cli_make_folder(folder) || !cli_file_open(&manifest, path))
        return EXIT_BAD_DATA;
    fputs("file,label,subject,start,end\n", manifest.stream);
    int status = 0;
    for (int64_t person = 0; person < people && status == 0; person++, options.seed++) {
        snprintf(path, sizeof path, "%s/synthetic_%02" PRIu64 ".csv", folder, options.seed);
        status = write_take(&options, path, manifest.stream);
    }
    if (status == 0 && !cli_file_commit(&manifest))
        status = EXIT_BAD_DATA;
    cli_file_discard(&manifest);
    return status;
}

static int run(cli_call *call) {
    mocap_performance_options options;
    mocap_performance_options_init(&options, sizeof options);
    const char *output = "-";
    int64_t people = 0, seed = 1, repeats = 1;
    const cli_option table[] = {
        {"-o,--output", CLI_TEXT, &output, "OUT", "A motion file, or with --people a folder"},
        {"--people", CLI_INTEGER, &people, "N", "Write a take per person, and their manifest.csv",
         1, 10000},
        {"--repeats", CLI_INTEGER, &repeats, "N", "Times to go through the moves (default 1)", 1,
         MOCAP_MAX_PERFORMANCE_MOVES},
        {"--seed", CLI_INTEGER, &seed, "N", "The first performer's number (default 1)", 0,
         INT32_MAX},
        {"--fps", CLI_NUMBER, &options.fps, "RATE", "Frames per second (default 30)", 1, 240},
        {0}};
    cli_parse(call, table, 0, SIZE_MAX);
    if (people && strcmp(output, "-") == 0)
        cli_usage_error(call, "--people needs -o FOLDER");
    options.seed = (uint64_t)seed;
    options.repeats = (size_t)repeats;
    options.moves = call->arguments.items;
    options.move_count = call->arguments.count;
    return people ? write_folder(options, output, people) : write_take(&options, output, NULL);
}

const cli_command synth_command = {
    "synth",
    "[MOVE...] [-o OUT] [options]",
    "Make recordings of synthetic performers.",
    "The gestures are up, down, left, right, front, back, ball, shoot and track. The moves rest,\n"
    "fidget and wander are not gestures. With none named, it does them all in a shuffled order.\n",
    "mocap synth --people 6 --repeats 3 -o synthetic\n"
    "mocap synth ball shoot up --seed 7 -o take.csv\n",
    run};
