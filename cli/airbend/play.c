#include "cli/airbend/commands.h"
#include "cli/airbend/motion_files.h"
#include "cli/airbend/play/loop.h"
#include "cli/airbend/play/people.h"
#include "cli/support/events.h"
#include "cli/support/interrupt.h"
#include "cli/support/message.h"
#include "cli/support/motion.h"
#include "cli/support/scene_flags.h"
#include "common/os/path.h"
#include "common/strings.h"
#include "common/text/numbered.h"

#include <airbend/teacher.h>

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BACKDROP_CAMERA, BACKDROP_PLAIN };
enum { MIRROR_SIDE = 640 }; /* pixels along the longer one */

typedef struct request {
    const char *model, *output, *events, *stats, *folder;
    cli_list recordings, follows;
    people_flags people;
    int backdrop; /* -1 unless it is given */
    cli_source_options input;
    smoke_scene *scene;
    airbend_player_options playing;
} request;

/* 0 if the key is not set. */
static double scene_number(const smoke_scene *scene, const char *key) {
    char text[64] = "";
    smoke_scene_get(scene, key, text, sizeof text, NULL);
    return strtod(text, NULL);
}

/* Sides are even, as MP4 needs. */
static bool fit_to_camera(const playback *self, smoke_scene *scene) {
    mocap_rgb seen = cli_source_sighting(playback_source(self)).picture;
    double half = MIRROR_SIDE / 2.0 / fmax(seen.width, seen.height);
    char size[64];
    snprintf(size, sizeof size, "%.0fx%.0f", 2 * ceil(half * seen.width - 0.01),
             2 * ceil(half * seen.height - 0.01));
    airbend_error error;
    return cli_ok(smoke_scene_set(scene, "shot.size", size, &error), &error);
}

static bool take_scene(playback *self, smoke_scene *scene) {
    if (self->is_mirror && !smoke_scene_is_set(scene, "shot.size") && !fit_to_camera(self, scene))
        return false;
    smoke_scene_get_info(scene, NULL, &self->shot, sizeof self->shot);
    if (self->is_only_heard && self->shot.prop_count == 0)
        return cli_fail("there is nothing to hear, since the scene has no [prop]");
    self->tail = scene_number(scene, "shot.tail");
    self->is_on_fire = scene_number(scene, "actions.fuel") > 0;
    self->fuel = self->is_on_fire ? (float)scene_number(scene, "actions.fuel") : 1;
    if (self->frame_limit == 0)
        self->frame_limit = (int64_t)scene_number(scene, "shot.frames");
    airbend_error error;
    return cli_ok(smoke_scene_check(scene, NULL, NULL, NULL, &error), &error) &&
           picture_create(&self->canvas, self->shot.width, self->shot.height, 0);
}

static bool open_inputs(playback *self, const request *asked) {
    cli_source_options options = asked->input;
    for (size_t count = self->is_live ? 1 : asked->recordings.count; self->input_count < count;) {
        play_input *input = &self->inputs[self->input_count];
        *input = (play_input){self, .index = (uint32_t)self->input_count++};
        options.path = self->is_live ? NULL : asked->recordings.items[input->index];
        options.user = input;
        if (!(input->source = cli_source_open(&options)))
            return false;
    }
    return true;
}

/* A saved performance may be the only copy, wherever its frames came from. */
static bool declare_folder(const char *folder) {
    if (!cli_make_folder(folder))
        return false;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/timeline.csv", folder);
    cli_writes(path, CLI_RECORDING);
    snprintf(path, sizeof path, "%s/scene.ini", folder);
    cli_writes(path, CLI_RECORDING);
    for (int number = 1; number <= MOCAP_MAX_PEOPLE; number++) {
        snprintf(path, sizeof path, "%s/player-%d.csv", folder, number);
        cli_writes(path, CLI_RECORDING);
    }
    return true;
}

static bool declare_outputs(const playback *self, const request *asked) {
    char first[PATH_MAX];
    const char *output = asked->output;
    cli_writes(output && (text_ends_with(output, ".png") || volumes_accept(output))
                   ? numbered_path(first, sizeof first, output, self->shot.start_frame)
                   : output,
               self->is_performance ? CLI_RECORDING : CLI_PICTURE);
    cli_writes(asked->events, self->is_performance ? CLI_RECORDING : CLI_DERIVED);
    return !asked->folder || declare_folder(asked->folder);
}

static bool open_outputs(playback *self, const request *asked) {
    const smoke_scene_info *shot = &self->shot;
    if (asked->output && volumes_accept(asked->output))
        volumes_open(&self->volumes, asked->output, shot->start_frame);
    else if (asked->output)
        self->movie = (self->is_performance ? movie_open_live : movie_open)(
            asked->output, shot->width, shot->height, shot->fps, shot->start_frame);
    else
        self->window = window_open("Airbend (H for help)", shot->width, shot->height);
    if (self->window && shot->prop_count)
        window_open_sound(self->window);
    return (self->movie || self->window || self->volumes.pattern) &&
           (!asked->events || cli_file_open(&self->events, asked->events)) &&
           (!asked->stats || cli_file_open(&self->stats, asked->stats));
}

/* Each is kept even if another fails. */
static bool finish_outputs(playback *self, bool replaces) {
    bool (*commit)(cli_file *) = replaces ? cli_file_commit : cli_file_commit_partial;
    bool finished = !self->events.stream || commit(&self->events);
    finished &= !self->stats.stream || commit(&self->stats);
    finished &= !self->movie || (replaces ? movie_finish : movie_finish_partial)(self->movie);
    self->movie = NULL;
    return finished;
}

static bool get_model(const request *asked, gesture_model **model) {
    airbend_error error;
    if (asked->model)
        return cli_ok(gesture_model_load(asked->model, model, &error), &error);
    cli_note("no model was given, so the built-in gestures are used; `airbend teach` makes a "
             "model of your own");
    gesture_train_options options = {.struct_size = sizeof options,
                                     .threads = asked->playing.threads};
    return cli_ok(airbend_builtin_model_create(&options, model, &error), &error);
}

static bool perform(playback *self, cli_call *call) {
    cli_catch_interrupts();
    if (self->is_live)
        cli_source_announce(playback_source(self), "Ctrl-C stops");
    bool ran = loop_run(self);
    /* A tracker may stay silent, but a file or pipe with nothing in it is bad data. */
    for (const play_input *each = self->inputs; each < self->inputs + self->input_count; each++)
        if (ran && !cli_source_sum_up(each->source) && cli_source_has_ended(each->source))
            return false;
    /* A performance can't be had again, so it is kept after a failure too. */
    if (!ran && !(self->is_performance && self->has_begun))
        return false;
    bool replaces =
        self->is_performance ? self->has_begun : !cli_interrupted() && !self->has_failed;
    if (!finish_outputs(self, replaces) || !ran || self->has_failed)
        return false;
    call->failure = EXIT_INTERRUPTED; /* for a file alone, Ctrl-C is not the natural end */
    return !cli_interrupted() || self->is_live || self->window;
}

static bool start_player(playback *self, const request *asked, const gesture_model *model) {
    airbend_error error;
    return cli_ok(airbend_player_create(model, &asked->playing, &self->player, &error), &error) &&
           people_flags_apply(&asked->people, self->player) &&
           (!asked->folder ||
            cli_ok(airbend_player_record(self->player, asked->folder, &error), &error));
}

static bool play(playback *self, request *asked, gesture_spot_options *spotting, cli_call *call) {
    gesture_model *model = NULL;
    bool done = open_inputs(self, asked) && take_scene(self, asked->scene) &&
                declare_outputs(self, asked) && open_outputs(self, asked) &&
                get_model(asked, &model);
    if (done) {
        spotting->name = self->input_count == 1 ? cli_source_name(playback_source(self)) : NULL;
        self->words.gestures =
            (guide){model, .is_built_in = !asked->model, .is_shown = !asked->model};
        done = start_player(self, asked, model) && perform(self, call);
    }
    if (done && asked->folder && self->has_begun)
        cli_note("to render it again: %s %s/timeline.csv --scene %s/scene.ini -o OUT.mp4",
                 self->shot.prop_count ? "airbend shot --timeline" : "smoke run", asked->folder,
                 asked->folder);
    airbend_player_free(self->player);
    gesture_model_free(model);
    cli_file_discard(&self->stats);
    cli_file_discard(&self->events);
    movie_discard(self->movie);
    window_close(self->window);
    volumes_close(&self->volumes);
    for (size_t i = 0; i < self->input_count; i++)
        cli_source_close(self->inputs[i].source);
    picture_free(&self->canvas);
    return done;
}

/* Of the first of several words. Recordings have an extension. */
static bool is_meant_as_model(const char *path) {
    return !strchr(path_last_part(path), '.') || is_model(path);
}

static void assign_arguments(request *asked, const cli_call *call) {
    cli_list words = call->arguments;
    bool is_live = cli_source_is_live(&asked->input);
    cli_check_source(call, &asked->input);
    if (is_live && words.count > 1)
        cli_usage_error(call, "give a recording or a live input, not both");
    if (!is_live && (words.count == 0 || text_ends_with(words.items[words.count - 1], ".model")))
        cli_usage_error(call, "give a recording, or --listen PORT for a tracker, or --camera");
    if (is_live ? words.count == 1 : words.count > 1 && is_meant_as_model(words.items[0])) {
        asked->model = *words.items++;
        words.count--;
    }
    if (words.count > MOCAP_MAX_PEOPLE)
        cli_usage_error(call, "at most %d people can play", MOCAP_MAX_PEOPLE);
    for (size_t i = 0; i < words.count && words.count > 1; i++)
        if (cli_is_performance(words.items[i]))
            cli_usage_error(call,
                            "several recordings must be files; for several live, use --listen");
    asked->recordings = words;
    /* A window must not wait on a pipe, so there the pipe is a tracker. */
    if (!is_live && !asked->output && is_standard(words.items[0]) && cli_is_performance("-"))
        asked->input.address = "-";
}

/* A camera's pictures go into a file only when that is asked for. */
static void choose_backdrop(playback *self, request *asked, const cli_call *call) {
    bool can_mirror = asked->input.camera && asked->playing.body == AIRBEND_BODY_INSIDE &&
                      asked->people.rooms.count == 0;
    if (asked->backdrop == BACKDROP_CAMERA && !can_mirror)
        cli_usage_error(call, "--backdrop camera needs --camera, and takes no --body or --room");
    self->is_mirror =
        can_mirror && (asked->backdrop < 0 ? !asked->output : asked->backdrop == BACKDROP_CAMERA);
    if (self->is_mirror)
        asked->playing.body = AIRBEND_BODY_MIRRORED;
}

static bool work(cli_call *call) {
    playback self = {0};
    request asked = {.backdrop = -1,
                     .input = {.on_frame = playback_take_frame, .people = MOCAP_MAX_PEOPLE}};
    airbend_player_options *playing = &asked.playing;
    airbend_player_options_init(playing, sizeof *playing);
    gesture_spot_options spotting;
    gesture_spot_options_init(&spotting, sizeof spotting);
    bool is_early = false, is_late = false;
    scene_flags flags;
    cli_motion motion;
    const cli_option options[] = {
        cli_listen_option(&asked.input.address),
        cli_camera_option(&asked.input.camera),
        {"--backdrop", CLI_CHOICE, &asked.backdrop, "camera|plain",
         "Behind the smoke (camera in a window, plain with -o)"},
        {"-o,--output", CLI_OUTPUT, &asked.output, "OUT",
         "In place of a window: NAME.gif, NAME.mp4, NAME%04d.png,\nNAME%04d.vdb, NAME.wav, or the "
         "last frame as NAME.png"},
        {"--save", CLI_TEXT, &asked.folder, "FOLDER",
         "Keep bodies and gestures, for `smoke run` to render again"},
        {"--frames", CLI_INTEGER, &self.frame_limit, "N", "Stop after this many pictures", 1, 1e15},
        {"--events", CLI_OUTPUT, &asked.events, "FILE.csv", "Write the gestures as a timeline"},
        {"--stats", CLI_OUTPUT, &asked.stats, "FILE.csv", "Write each frame's time and quality",
         .mark = STATS_MARK},
        {"--mirror", CLI_FLAG, &asked.input.mirror, NULL,
         "Exchange the performer's left and right"},
        {"--body", CLI_CHOICE, &playing->body, "inside|beside|hidden",
         "Where figures stand; inside, they walk and stir (inside)"},
        {"--players", CLI_INTEGER, &asked.input.people, "N",
         "Follow at most this many people live (8)", 1, MOCAP_MAX_PEOPLE},
        people_flags_group(&asked.people),
        {"--sensitivity", CLI_NUMBER, &spotting.sensitivity, "S",
         "From 0, only the clearest gestures, to 1 (0.5)", 0, 1},
        {"--early", CLI_FLAG, &is_early, NULL,
         "Answer a gesture just after its peak (the default)"},
        {"--late", CLI_FLAG, &is_late, NULL, "Wait for its end, which makes fewer mistakes"},
        {"--follow", CLI_LIST, &asked.follows, "LABEL=JOINT",
         "That gesture starts and ends tracking (track=right_hand)"},
        scene_flags_group(&flags, "--grid --size"),
        cli_motion_group(&motion),
        {0},
    };
    scene_flags_describe(&flags, "--grid",
                         "The cells of a plain domain, in place of the open stage");
    scene_flags_describe(&flags, "--size", "The size of pictures (512x512, or the camera's shape)");
    cli_parse(call, options, 0, MOCAP_MAX_PEOPLE + 1);
    assign_arguments(&asked, call);
    self.is_only_heard = asked.output && text_ends_with(asked.output, ".wav");
    if (asked.output && !movie_accepts(asked.output) && !volumes_accept(asked.output) &&
        !self.is_only_heard)
        cli_usage_error(
            call,
            "-o takes NAME.gif, NAME.mp4, NAME%%04d.png, NAME.png, NAME%%04d.vdb or NAME.wav");
    people_flags_check(&asked.people, call);
    cli_check_follows(call, asked.follows);
    asked.input.read = cli_motion_options(&motion, call);
    self.is_live = cli_source_is_live(&asked.input);
    choose_backdrop(&self, &asked, call);
    /* In a window, the keys perform. */
    self.is_performance =
        self.is_live || !asked.output || cli_is_performance(asked.recordings.items[0]);
    if (is_early && is_late)
        cli_usage_error(call, "give --early or --late, not both");
    spotting.early = !is_late;
    playing->spotting = &spotting;
    playing->follows = asked.follows.items;
    playing->follow_count = asked.follows.count;
    playing->live = self.is_live;
    playing->threads = call->threads;
    playing->on_event = playback_take_event;
    playing->warn = spotting.warn = cli_warning;
    playing->user = &self;
    smoke_scene *scene = scene_flags_read(&flags, call);
    playing->scene = asked.scene = scene;
    bool done = scene && play(&self, &asked, &spotting, call);
    smoke_scene_free(scene);
    return done;
}

const cli_command play_command = {
    .name = "play",
    .arguments = "[MODEL] RECORDING...|--listen PORT|--camera [options]",
    .summary = "Show people and the smoke that their gestures steer, as they happen.",
    .details = "Without a model, it uses the built-in gestures, which the window shows. A\n"
               "tracker may speak OSCeleton (usually to port 7110), VMC (39539) or CSV. Each\n"
               "of its users, each sender and each recording is a player. In the window, H lists\n"
               "the keys. Ctrl-C keeps what has been written.\n",
    .examples = "airbend play --camera\n"
                "airbend play --listen 7110 --fire\n"
                "airbend play moves.model --listen 39539 --save tonight\n"
                "airbend play moves.model ann.csv bo.csv -o both.gif\n",
    .run = work,
};
