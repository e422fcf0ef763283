#include "cli/support/shot.h"

#include "cli/support/interrupt.h"
#include "cli/support/message.h"
#include "cli/support/picture.h"
#include "common/strings.h"
#include "common/text/numbered.h"

#include <smoke/props.h>

#include <inttypes.h>
#include <limits.h>

static cli_progress bar;

/* ---- Callbacks ---- */

static int show_progress(void *call, uint64_t done, uint64_t total) {
    (void)call;
    return cli_progress_update(&bar, done, total);
}

static void show_note(void *call, const char *message) {
    (void)call;
    cli_note("%s", message);
}

/* Our picture code prints its failures, so these divert them into libsmoke's error. */
static airbend_status end_diversion(bool has_succeeded) {
    cli_divert_notes(NULL);
    return has_succeeded ? AIRBEND_OK : AIRBEND_EIO;
}

static airbend_status spare_inputs(void *call, const char *path, airbend_error *error) {
    cli_divert_notes(error);
    bool spares = cli_spares_inputs(path);
    if (!spares)
        ((cli_call *)call)->failure = EXIT_BAD_USAGE;
    return end_diversion(spares);
}

static airbend_status write_png(void *call, const char *path, const picture *frame,
                                airbend_error *error) {
    (void)call;
    cli_divert_notes(error);
    return end_diversion(picture_write_png(frame, path));
}

static airbend_status open_movie(void *call, const char *path, int32_t width, int32_t height,
                                 double fps, void **out, airbend_error *error) {
    (void)call;
    cli_divert_notes(error);
    *out = movie_open(path, width, height, fps, 1);
    return end_diversion(*out);
}

static airbend_status add_to_movie(void *open, const picture *frame, airbend_error *error) {
    cli_divert_notes(error);
    return end_diversion(movie_add(open, frame));
}

static airbend_status add_sound(void *open, const float *samples, size_t count,
                                airbend_error *error) {
    _Static_assert((int)MOVIE_SOUND_RATE == (int)SMOKE_SOUND_RATE, "movies don't resample");
    cli_divert_notes(error);
    return end_diversion(movie_add_sound(open, samples, count));
}

static airbend_status close_movie(void *open, bool keep, airbend_error *error) {
    cli_divert_notes(error);
    if (!keep)
        movie_discard(open);
    return end_diversion(!keep || movie_finish(open));
}

smoke_callbacks cli_smoke_callbacks(cli_call *call) {
    return (smoke_callbacks){.struct_size = sizeof(smoke_callbacks),
                             .user = call,
                             .progress = show_progress,
                             .warn = cli_warning,
                             .note = show_note,
                             .opening = cli_opening,
                             .replacing = spare_inputs,
                             .write_picture = write_png,
                             .open_movie = open_movie,
                             .add_to_movie = add_to_movie,
                             .close_movie = close_movie,
                             .add_sound = add_sound};
}

/* ---- A command's shot ---- */

cli_option cli_shot_group(cli_shot *self, bool is_resumable) {
    smoke_shot_options *options = &self->options;
    *self = (cli_shot){
        .is_resumable = is_resumable,
        .table = {
            {"-o,--output", CLI_LIST, &self->outputs, "OUT", "A file to write; may be repeated"},
            {0},
            {"--stats", CLI_OUTPUT, &options->stats, "FILE.csv",
             "Write each frame's mass, divergence and timings", .mark = SMOKE_STATS_HEADER},
            {"--resume", CLI_FLAG, &self->resumes, NULL,
             "Go on from where the same command stopped, and keep a\ncheckpoint until the end"},
            {"--checkpoint", CLI_OUTPUT, &options->checkpoint, "FILE",
             "Keep the checkpoint here, at the end too", .mark = "SMOKESIM"},
            {"--checkpoint-every", CLI_NUMBER, &options->checkpoint_seconds, "SECONDS",
             "The real time between checkpoints (2)", 0, 1e6}}};
    smoke_shot_options_init(options, sizeof *options);
    self->table[1] = scene_flags_group(&self->flags, NULL);
    if (!is_resumable)
        self->table[3] = (cli_option){0};
    return (cli_option){.kind = CLI_GROUP, .value = self->table};
}

static void warn_of_idle_options(const cli_shot *self, const cli_call *call) {
    bool has_vdb = false;
    for (size_t i = 0; i < self->outputs.count; i++)
        has_vdb |= text_ends_with(self->outputs.items[i], ".vdb") ||
                   text_ends_with(self->outputs.items[i], ".py");
    if (!has_vdb && cli_was_given(call, "--up"))
        cli_note("warning: --up does nothing, since no output is a VDB file");
}

smoke_scene *cli_shot_scene(cli_shot *self, cli_call *call) {
    smoke_shot_options *options = &self->options;
    airbend_error error;
    self->callbacks = cli_smoke_callbacks(call);
    options->callbacks = &self->callbacks;
    options->threads = call->threads;
    options->outputs = self->outputs.items;
    options->output_count = self->outputs.count;
    options->resume = self->resumes;
    options->force = cli_is_forced();
    if (smoke_shot_options_check(options, &error) != AIRBEND_OK)
        cli_usage_error(call, "%s", error.message);
    warn_of_idle_options(self, call);
    return scene_flags_read(&self->flags, call);
}

/* A sequence is declared by its first frame, and libsmoke asks about the others. */
void cli_shot_begin(cli_shot *self, const smoke_scene *scene, const char *label) {
    smoke_scene_info info;
    smoke_scene_get_info(scene, NULL, &info, sizeof info);
    for (size_t i = 0; i < self->outputs.count; i++) {
        char first[PATH_MAX];
        const char *name = self->outputs.items[i];
        bool is_movie = text_ends_with(name, ".gif") || text_ends_with(name, ".mp4");
        bool is_export = text_ends_with(name, ".exr") || text_ends_with(name, ".glb") ||
                         text_ends_with(name, ".gltf") || text_ends_with(name, ".py");
        cli_writes(is_movie ? name : numbered_path(first, sizeof first, name, info.start_frame),
                   is_export ? SMOKE_EXPORT_MARK : CLI_PICTURE);
    }
    bar = (cli_progress){.label = label};
    if (self->outputs.count || self->options.checkpoint || self->resumes)
        cli_catch_interrupts();
    else
        cli_catch_interrupts_as_filter(self->options.stats);
}

bool cli_shot_end(const cli_shot *self, cli_call *call, airbend_status status,
                  const airbend_error *error) {
    cli_progress_end();
    if (status != AIRBEND_ECANCELED)
        return cli_ok(status, error);
    call->failure = EXIT_INTERRUPTED;
    return cli_fail("%s; %s", error->message,
                    self->is_resumable ? "--resume makes the rest" : "the rest were not made");
}

enum { SUSPICIOUS_FRAME_COUNT = 100000 };

static void warn_if_endless(const smoke_scene *scene, const smoke_timeline *timeline) {
    smoke_scene_info info;
    smoke_scene_get_info(scene, timeline, &info, sizeof info);
    if (info.frames > SUSPICIOUS_FRAME_COUNT)
        cli_note("warning: this is %" PRId64 " frames; if the timeline's times are milliseconds, "
                 "name that column 'time (ms)', and if its clock starts late, set shot.start_time",
                 info.frames);
}

bool cli_shot_run(cli_shot *self, cli_call *call, const smoke_scene *scene,
                  const smoke_timeline *timeline) {
    airbend_error error;
    if (!cli_ok(smoke_scene_check(scene, timeline, cli_warning, NULL, &error), &error))
        return false;
    cli_shot_begin(self, scene, "Simulating");
    if (!cli_was_given(call, "--frames"))
        warn_if_endless(scene, timeline);
    return cli_shot_end(self, call, smoke_shot_run(scene, timeline, &self->options, &error),
                        &error);
}
