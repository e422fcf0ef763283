#include "cli/mocap/commands.h"
#include "cli/support/file.h"
#include "cli/support/numbers.h"

#include <mocap/mocap.h>

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <string.h>

enum { PATH_SIZE = PATH_MAX + 64 };

static const char *name_take(char path[PATH_SIZE], const char *folder, const char *kind,
                             uint64_t number, const char *extension) {
    snprintf(path, PATH_SIZE, "%s/%s_%02" PRIu64 ".%s", folder, kind, number, extension);
    return path;
}

/* Writes one performer's take and, if there is a manifest, its rows. */
static bool write_take(const mocap_performance_options *options, const char *path, FILE *manifest) {
    airbend_error error;
    mocap_performance *performance;
    if (mocap_performance_create(options, &performance, &error))
        return cli_report(&error);
    mocap_performance_info take;
    mocap_performance_get_info(performance, &take, sizeof take);
    bool is_written = cli_ok(mocap_clip_write(take.clip, path, NULL, &error), &error);
    for (size_t i = 0; manifest && i < take.gesture_count; i++)
        fprintf(manifest, "%s,%s,synthetic_%02" PRIu64 ",%.3f,%.3f\n", strrchr(path, '/') + 1,
                take.labels[i], options->seed, take.starts[i], take.ends[i]);
    mocap_performance_free(performance);
    return is_written;
}

static bool write_folder(mocap_performance_options options, const char *folder, int64_t people) {
    char path[PATH_SIZE], take[PATH_SIZE];
    snprintf(path, sizeof path, "%s/manifest.csv", folder);
    cli_writes(path, CLI_DERIVED);
    for (int64_t person = 0; person < people; person++)
        cli_writes(name_take(take, folder, "synthetic", options.seed + person, "csv"), CLI_DERIVED);
    cli_file manifest;
    if (!cli_make_folder(folder) || !cli_file_open(&manifest, path))
        return false;
    fputs("file,label,subject,start,end\n", manifest.stream);
    bool is_written = true;
    for (int64_t person = 0; person < people && is_written; person++, options.seed++)
        is_written = write_take(&options, name_take(take, folder, "synthetic", options.seed, "csv"),
                                manifest.stream);
    is_written = is_written && cli_file_commit(&manifest);
    cli_file_discard(&manifest);
    return is_written;
}

static const char *const EXERCISES[] = {"walk", "jump", "reach", NULL};

/* The exercise that the arguments name, or -1. */
static mocap_exercise find_exercise(const cli_call *call) {
    for (size_t word = 0; word < call->arguments.count; word++) {
        for (mocap_exercise index = 0; EXERCISES[index]; index++) {
            if (strcmp(call->arguments.items[word], EXERCISES[index]) != 0)
                continue;
            if (call->arguments.count > 1)
                cli_usage_error(call, "%s makes a clip of its own: name no other move",
                                EXERCISES[index]);
            return index;
        }
    }
    return -1;
}

static bool write_exercise(const mocap_exercise_options *options, const char *path) {
    mocap_write_options write;
    mocap_write_options_init(&write, sizeof write);
    write.format = strcmp(path, "-") == 0 ? "bvh" : NULL;
    airbend_error error;
    mocap_clip *clip;
    bool failed = mocap_exercise_create(options, &clip, &error) ||
                  mocap_clip_write(clip, path, &write, &error);
    mocap_clip_free(clip);
    return !failed || cli_report(&error);
}

static bool write_exercises(mocap_exercise_options options, const char *folder, int64_t takes) {
    const char *kind = EXERCISES[options.exercise];
    char path[PATH_SIZE];
    for (int64_t take = 0; take < takes; take++)
        cli_writes(name_take(path, folder, kind, options.take + take, "bvh"), CLI_DERIVED);
    bool is_written = cli_make_folder(folder);
    for (int64_t done = 0; done < takes && is_written; done++, options.take++)
        is_written = write_exercise(&options, name_take(path, folder, kind, options.take, "bvh"));
    return is_written;
}

static airbend_vec3 parse_target(const cli_call *call, const char *text) {
    double parts[3] = {NAN, NAN, NAN};
    if (text && cli_parse_numbers(text, parts, 3) != 3)
        cli_usage_error(call, "--target takes X,Y,Z, not '%s'", text);
    return (airbend_vec3){(float)parts[0], (float)parts[1], (float)parts[2]};
}

static bool synth(cli_call *call) {
    mocap_performance_options options;
    mocap_performance_options_init(&options, sizeof options);
    const char *output = "-", *target = NULL;
    int64_t people = 0, seed = 1, repeats = 1, takes = 0, take = 1, steps = 8;
    bool imu = false;
    double distance = NAN, turn = NAN, rise = NAN;
    const cli_option table[] = {
        {"-o,--output", CLI_OUTPUT, &output, "OUT",
         "A motion file, or with --people or --takes a folder"},
        {"--people", CLI_INTEGER, &people, "N", "Write a take per person, and their manifest.csv",
         1, 10000},
        {"--repeats", CLI_INTEGER, &repeats, "N", "Times to go through the moves (1)", 1,
         MOCAP_MAX_PERFORMANCE_MOVES},
        {"--seed", CLI_INTEGER, &seed, "N", "The first performer's number (1)", 0, INT32_MAX},
        {"--fps", CLI_NUMBER, &options.fps, "FPS", "Frames per second (30)", 1, 240},
        {"--imu", CLI_FLAG, &imu, NULL,
         "Record an inertial sensor in the right hand, not the body"},
        {"--takes", CLI_INTEGER, &takes, "N", "Write this many varied takes of an exercise", 1,
         10000},
        {"--take", CLI_INTEGER, &take, "N", "The first take's number (1)", 0, INT32_MAX},
        {"--steps", CLI_INTEGER, &steps, "N", "A walk's steps (8)", 2, MOCAP_MAX_EXERCISE_STEPS},
        {"--distance", CLI_NUMBER, &distance, "METRES", "A walk's or a jump's length", 0, 1000},
        {"--turn", CLI_NUMBER, &turn, "DEGREES", "A walk's or a jump's turn to the left", -360,
         360},
        {"--rise", CLI_NUMBER, &rise, "METRES", "How far a jump lifts the hips", 0.02, 1},
        {"--target", CLI_TEXT, &target, "X,Y,Z", "Where a reach takes the right wrist"},
        {0}};
    cli_parse(call, table, 0, SIZE_MAX);
    if ((people || takes) && strcmp(output, "-") == 0)
        cli_usage_error(call, "%s needs -o FOLDER", people ? "--people" : "--takes");
    if (!people && !takes)
        cli_writes(output, CLI_DERIVED);
    mocap_exercise_options exercise = {sizeof exercise,
                                       (uint64_t)seed,
                                       (uint64_t)take,
                                       (size_t)steps,
                                       options.fps,
                                       find_exercise(call),
                                       (float)distance,
                                       (float)turn,
                                       (float)rise,
                                       parse_target(call, target),
                                       0};
    if (exercise.exercise >= 0 && (people || repeats > 1 || imu))
        cli_usage_error(call,
                        "--people, --repeats and --imu are for gestures; an exercise has --takes");
    if (exercise.exercise >= 0)
        return takes ? write_exercises(exercise, output, takes) : write_exercise(&exercise, output);
    if (takes || take != 1 || steps != 8 || target || !isnan(distance) || !isnan(turn) ||
        !isnan(rise))
        cli_usage_error(call, "those options are for an exercise: name walk, jump or reach");
    options.seed = (uint64_t)seed;
    options.repeats = (size_t)repeats;
    options.imu = imu;
    options.moves = call->arguments.items;
    options.move_count = call->arguments.count;
    return people ? write_folder(options, output, people) : write_take(&options, output, NULL);
}

const cli_command synth_command = {
    "synth",
    "[MOVE...] [-o OUT] [options]",
    "Make recordings of synthetic performers.",
    "The gestures are up, down, left, right, front, back, ball, shoot and track. The moves rest,\n"
    "fidget and wander are not gestures. With none named, it does them all in a shuffled order.\n"
    "The strikes punch, kick and side_kick are gestures that it makes only when they are named.\n"
    "The exercises walk, jump and reach each make a skeleton's clip, in metres and facing +Z.\n"
    "What the options leave open varies from take to take.\n",
    "mocap synth --people 6 --repeats 3 -o synthetic\n"
    "mocap synth ball shoot up --seed 7 -o take.csv\n"
    "mocap synth --imu left up ball -o imu.csv\n"
    "mocap synth walk --turn 45 -o left.bvh\n"
    "mocap synth jump --takes 5 -o jumps\n",
    .run = synth};
