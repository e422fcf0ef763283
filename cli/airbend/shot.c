/* `airbend shot` and `airbend batch`, which are `smoke run` and `smoke batch` for takes. */
#include "cli/support/shot.h"
#include "cli/airbend/commands.h"
#include "cli/airbend/motion_files.h"
#include "cli/support/batch.h"
#include "cli/support/events.h"
#include "cli/support/file.h"
#include "cli/support/motion.h"
#include "common/memory.h"
#include "common/strings.h"

#include <airbend/props.h>
#include <airbend/shot.h>
#include <mocap/manifest.h>

#include <stdio.h>
#include <string.h>

/* ---- What both share ---- */

typedef struct take_flags {
    airbend_shot_options options;
    gesture_spot_options spotting;
    mocap_read_options read_others; /* for takes that the scene names */
    cli_motion motion;
    cli_list follows;
    gesture_model *model;
    smoke_scene *base;
    cli_option table[5];
} take_flags;

static cli_option take_flags_group(take_flags *self) {
    *self = (take_flags){
        .table = {{"--find", CLI_CHOICE, &self->options.find, "auto|gestures|strikes|both|none",
                   "What makes smoke; strikes are kicks and punches (auto)"},
                  {"--sensitivity", CLI_NUMBER, &self->spotting.sensitivity, "S",
                   "From 0, only the clearest gestures, to 1 (0.5)", 0, 1},
                  {"--follow", CLI_LIST, &self->follows, "LABEL=JOINT",
                   "That gesture starts and ends a line of smoke (track=right_hand)"}}};
    airbend_shot_options_init(&self->options, sizeof self->options);
    gesture_spot_options_init(&self->spotting, sizeof self->spotting);
    self->table[3] = cli_motion_group(&self->motion);
    /* Here --fps is the shot's rate, so an empty group takes the place of the reader's. */
    for (cli_option *option = self->motion.table; option->kind != CLI_END; option++)
        if (strcmp(option->name, "--fps") == 0)
            *option = (cli_option){.kind = CLI_GROUP};
    return (cli_option){.kind = CLI_GROUP, .value = self->table};
}

static void describe_fitted(scene_flags *flags) {
    scene_flags_describe(flags, "--grid", "The solver's cells (fitted to the take)");
    scene_flags_describe(flags, "--frames",
                         "How many frames (the take, and 1.5 s after the last gesture)");
    scene_flags_describe(flags, "--preroll", "Simulate this long before the take, unseen (0)");
    scene_flags_describe(flags, "--size", "The size of pictures (720x480)");
}

static void refuse_spotting_options(const cli_call *call, bool has_model, const char *reason) {
    if (has_model || cli_was_given(call, "--follow") || cli_was_given(call, "--sensitivity"))
        cli_usage_error(call, "%s, so leave out the model, --follow and --sensitivity", reason);
}

/* Takes any model off the front of the arguments, and gives `scene` its base. */
static bool take_flags_start(take_flags *self, cli_call *call, bool has_model, scene_flags *scene) {
    cli_list *words = &call->arguments;
    if (has_model && words->count == 1)
        cli_usage_error(call, "give a take after the model");
    cli_check_follows(call, self->follows);
    if (self->options.find == AIRBEND_FIND_STRIKES || self->options.find == AIRBEND_FIND_NONE)
        refuse_spotting_options(call, has_model, "this --find looks for no gestures");
    self->read_others = plain_reading(call->threads);
    airbend_error error;
    if ((has_model && !cli_ok(gesture_model_load(words->items[0], &self->model, &error), &error)) ||
        !cli_ok(smoke_scene_create(&self->base, &error), &error))
        return false;
    *words = (cli_list){words->items + has_model, words->count - has_model};
    airbend_scene_accept_motion(self->base, &self->read_others);
    airbend_scene_accept_props(self->base);
    scene->base = self->base;
    self->options.model = self->model;
    self->options.read = cli_motion_options(&self->motion, call);
    self->options.spotting = &self->spotting;
    self->options.follows = self->follows.items;
    self->options.follow_count = self->follows.count;
    return true;
}

static void take_flags_release(take_flags *self) {
    gesture_model_free(self->model);
    smoke_scene_free(self->base);
}

/* ---- One shot ---- */

static void check_one_take(const cli_call *call, const char *scene, const char *timeline) {
    cli_list words = call->arguments;
    const char *take = words.count ? words.items[words.count - 1] : NULL;
    if (!take && !timeline && !scene && !cli_was_given(call, "--set"))
        cli_usage_error(call, "give a take, or else a --timeline or a --scene");
    if (words.count > 2 || (take && mocap_is_manifest(take)))
        cli_usage_error(call, "a shot has one take; `airbend batch` makes one from each of many");
    const char *inputs[] = {take, scene, timeline, words.count > 1 ? words.items[0] : NULL};
    int piped = 0;
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        piped += is_standard(inputs[i]);
    if (piped > 1)
        cli_usage_error(call, "only one input can be standard input");
}

static bool read_take(const take_flags *flags, const char *path, const char *given_path,
                      smoke_scene *scene, smoke_timeline **timeline) {
    airbend_error error;
    smoke_timeline *given = NULL;
    if (given_path &&
        !cli_ok(smoke_timeline_read(given_path, cli_warning, NULL, &given, &error), &error))
        return false;
    if (!path) {
        *timeline = given;
        return given || cli_ok(smoke_timeline_create(timeline, &error), &error);
    }
    airbend_shot_options options = flags->options;
    options.timeline = given;
    airbend_status status = airbend_shot_read(path, &options, scene, timeline, &error);
    smoke_timeline_free(given);
    return cli_ok(status, &error);
}

static bool work_on_one(cli_call *call) {
    cli_shot shot;
    take_flags flags;
    const char *given = NULL, *events = NULL;
    const cli_option options[] = {
        cli_shot_group(&shot, true),
        {"--events", CLI_OUTPUT, &events, "FILE.csv", "Write the gestures as a timeline",
         .mark = CLI_DERIVED},
        {"--timeline", CLI_INPUT, &given, "FILE.csv", "Use these gestures, and look for none"},
        take_flags_group(&flags),
        {0}};
    describe_fitted(&shot.flags);
    cli_parse(call, options, 0, SIZE_MAX);
    check_one_take(call, shot.flags.path, given);
    bool has_take = call->arguments.count > 0;
    bool has_model = call->arguments.count == 2 || (has_take && is_model(call->arguments.items[0]));
    if (!has_take && cli_was_given(call, "--find"))
        cli_usage_error(call, "there is no take, so leave out --find");
    if (!has_take)
        refuse_spotting_options(call, false, "there is no take");
    if (given && cli_was_given(call, "--find"))
        cli_usage_error(call, "--timeline gives the gestures, so leave out --find");
    if (given)
        refuse_spotting_options(call, has_model, "--timeline gives the gestures");
    bool simulates = !events || shot.outputs.count || shot.options.stats || shot.options.checkpoint;

    smoke_scene *scene = NULL;
    smoke_timeline *timeline = NULL;
    airbend_error error;
    bool is_done =
        take_flags_start(&flags, call, has_model, &shot.flags) &&
        (scene = cli_shot_scene(&shot, call)) &&
        read_take(&flags, has_take ? call->arguments.items[0] : NULL, given, scene, &timeline) &&
        cli_can_write(events) && (!simulates || cli_shot_run(&shot, call, scene, timeline)) &&
        (!events || cli_ok(smoke_timeline_write(timeline, events, &error), &error));
    smoke_timeline_free(timeline);
    smoke_scene_free(scene);
    take_flags_release(&flags);
    return is_done;
}

/* ---- A batch ---- */

static bool run_takes(smoke_batch *batch, const smoke_scene *scene, const take_flags *takes,
                      const batch_flags *flags, cli_call *call) {
    cli_list paths = call->arguments;
    size_t skipped;
    airbend_error error;
    return cli_ok(airbend_batch_read_takes(batch, scene, paths.items, paths.count, &takes->options,
                                           &skipped, &error),
                  &error) &&
           cli_batch_run(batch, flags, call) &&
           (skipped == 0 ||
            cli_fail("%zu take%s could not be used", skipped, skipped == 1 ? "" : "s"));
}

static bool work_on_many(cli_call *call) {
    batch_flags flags;
    scene_flags keys;
    take_flags takes;
    const cli_option options[] = {
        batch_flags_group(&flags), scene_flags_group(&keys, NULL), take_flags_group(&takes), {0}};
    describe_fitted(&keys);
    cli_parse(call, options, 1, SIZE_MAX);
    if (!flags.folder)
        cli_usage_error(call, "-o DIR is needed");
    for (size_t i = 0; i < flags.varied.count; i++)
        if (text_starts_with(flags.varied.items[i], "performer.take"))
            cli_usage_error(call,
                            "give the takes as arguments, so that each gets its own gestures");

    smoke_scene *scene = NULL;
    smoke_batch *batch = NULL;
    bool is_done = take_flags_start(&takes, call, is_model(call->arguments.items[0]), &keys) &&
                   (scene = scene_flags_read(&keys, call)) &&
                   (batch = batch_flags_create(&flags, call, scene)) &&
                   batch_flags_vary(&flags, call, batch) &&
                   run_takes(batch, scene, &takes, &flags, call);
    smoke_batch_free(batch);
    smoke_scene_free(scene);
    take_flags_release(&takes);
    return is_done;
}

const cli_command shot_command = {
    .name = "shot",
    .arguments = "[MODEL] [TAKE] -o OUT... [options]",
    .summary = "Make a finished shot of a recorded performer and the smoke that answers.",
    .details =
        "The take is any motion file. The domain and the camera are fitted to it, the whole body\n"
        "stirs the air, and each gesture leaves its limb at full stretch. Without a model, kicks,\n"
        "punches and the built-in gestures make smoke.\n"
        "\n"
        "OUT is NAME.gif, NAME.mp4, NAME%04d with .png, .exr, .vdb or .npz, NAME.flipbook.png,\n"
        "the camera as NAME.glb, or NAME.py, which builds the shot in Blender. Volumes are in\n"
        "the take's own world and clock, in metres with Y up. With only --events, nothing is\n"
        "simulated.\n"
        "\n"
        "The scene's props bend, and are heard in NAME.mp4 and NAME.wav. Without a take, it is\n"
        "`smoke run` for a scene that has them.\n",
    .examples =
        "airbend shot karate.bvh -o karate.mp4\n"
        "airbend shot moves.model take.csv --upsample 4 --up z -o vdb/smoke_%04d.vdb\n"
        "airbend shot take.fbx --set performer.mode=solid --set source.joint=head -o a.gif\n"
        "airbend shot --timeline gust.csv --set prop.model=plant.modal -o gust.mp4\n"
        "airbend shot take.csv --events found.csv\n"
        "airbend shot take.csv --timeline found.csv --resume -o frames/%04d.png\n",
    .run = work_on_one,
};

const cli_command takes_batch_command = {
    .name = "batch",
    .arguments = "[MODEL] TAKE|FOLDER|MANIFEST... -o DIR [options]",
    .summary = "Make a shot from each of many takes, under seeded variations.",
    .details = "Each take is prepared as by `airbend shot`, and run as by `smoke batch`: the same\n"
               "command again skips finished runs and resumes the others. `smoke browse` and\n"
               "`smoke refine` work on DIR. A take with a fault is reported, and stops no other.\n",
    .examples = "airbend batch takes/ -o shots --write vdb,mp4\n"
                "airbend batch moves.model kick.bvh -o tries --samples 20 --vary "
                "actions.speed=0.5:2\n",
    .run = work_on_many,
};
