#include "cli/airbend/backup.h"
#include "cli/airbend/commands.h"
#include "cli/airbend/motion_files.h"
#include "cli/support/dataset.h"
#include "cli/support/file.h"
#include "cli/support/interrupt.h"
#include "cli/support/message.h"
#include "cli/support/motion.h"
#include "cli/support/source.h"

#include <airbend/avatar.h>
#include <mocap/body.h>

#include <math.h>

static const double LIVE_CALIBRATION = 2, RECORDED_CALIBRATION = 600, POLL_SECONDS = 0.1;

typedef struct animation {
    const char *output_path, *rig_path, *track_path, *matches_path;
    double seconds, idle_seconds;
    airbend_avatar_options options;
    cli_source_options input;
    bool is_performance;

    airbend_clips *clips;
    airbend_clips_info library;
    mocap_clip *rig;
    cli_source *source;
    double latest_arrival; /* NaN before the first frame */
    airbend_avatar *avatar;
    mocap_recorder *track;
    cli_file match_file;
    backup backup;
    bool has_lost_output; /* the track or the matches failed, and were closed */
} animation;

static bool write_matches(animation *self, const mocap_avatar_pose *pose) {
    static const char *const names[] = {"legs", "abdomen", "head", "left_arm", "right_arm"};
    FILE *stream = self->match_file.stream;
    for (mocap_section section = 0; section < MOCAP_SECTION_COUNT; section++) {
        const mocap_avatar_source *source = &pose->sources[section];
        fprintf(stream, "%.4f,%s,%d,", pose->time, names[section], source->tracked);
        cli_put_csv(stream, self->library.files[source->take]);
        fprintf(stream, ",%.3f,%d,%.2f\n", self->library.starts[source->take] + source->time,
                source->mirrored, source->weight);
    }
    return !self->is_performance || cli_file_publish(&self->match_file);
}

static bool write_track(animation *self, const mocap_avatar_pose *pose) {
    mocap_frame frame;
    airbend_avatar_get_frame(self->avatar, pose, &frame, sizeof frame);
    airbend_error error;
    if (mocap_recorder_add(self->track, &frame, &error) == AIRBEND_OK)
        return true;
    mocap_recorder_free(self->track);
    self->track = NULL;
    return cli_report(&error);
}

/* The avatar is not told of a failure here, so that a performance's motion can still be saved. */
static airbend_status write_pose(void *user, const mocap_avatar_pose *pose, airbend_error *error) {
    (void)error;
    animation *self = user;
    self->has_lost_output |= self->match_file.stream && !write_matches(self, pose);
    self->has_lost_output |= self->track && !write_track(self, pose);
    return AIRBEND_OK;
}

static bool take_frame(void *user, const mocap_frame *frame, double moment) {
    animation *self = user;
    if (frame->flags & MOCAP_FRAME_GONE)
        return true;
    self->latest_arrival = moment;
    airbend_error error;
    return backup_add(&self->backup, frame) &&
           cli_ok(airbend_avatar_push(self->avatar, frame, &error), &error) &&
           !self->has_lost_output;
}

static bool follow(animation *self) {
    if (!cli_source_is_live(&self->input))
        return cli_source_advance(self->source, self->seconds);
    cli_source_announce(self->source, "Ctrl-C stops and saves");
    for (;;) {
        double moment = fmin(cli_source_now(self->source) + POLL_SECONDS, self->seconds);
        if (!cli_source_advance(self->source, moment))
            return false;
        if (cli_interrupted() || cli_source_has_ended(self->source) || moment >= self->seconds ||
            moment - self->latest_arrival >= self->idle_seconds)
            return true;
    }
}

static bool save_motion(animation *self) {
    mocap_clip *clip, *rigged = NULL;
    airbend_error error;
    bool saved =
        cli_ok(airbend_avatar_finish(self->avatar, &clip, &error), &error) &&
        (!self->rig || cli_ok(mocap_clip_retarget(clip, self->rig, &rigged, &error), &error)) &&
        (!self->output_path ||
         write_on_rig(rigged ? rigged : clip, self->output_path, self->rig, self->rig_path));
    mocap_clip_free(rigged);
    mocap_clip_free(clip);
    return saved;
}

static bool save_tables(animation *self) {
    airbend_error error;
    bool saved = !self->track || cli_ok(mocap_recorder_finish(self->track, &error), &error);
    saved &= !self->match_file.stream || cli_file_commit(&self->match_file);
    return saved && !self->has_lost_output;
}

/* A performance is saved as far as it went, whatever ended it. */
static bool perform(animation *self) {
    if (self->is_performance && (self->output_path || self->matches_path))
        cli_catch_interrupts();
    else if (self->is_performance)
        cli_catch_interrupts_as_filter(self->track_path);
    bool followed = follow(self) && cli_source_sum_up(self->source);
    bool is_saved = (followed || (self->is_performance && airbend_avatar_skeleton(self->avatar))) &&
                    save_motion(self);
    backup_close(&self->backup, !is_saved || (!self->output_path && self->has_lost_output));
    return is_saved && save_tables(self) && followed;
}

/* What would fail at the end is tried first, before a live take can be lost to it. */
static bool read_rig(animation *self) {
    airbend_error error;
    mocap_retargeter *trial = NULL;
    mocap_read_options reading = plain_reading(self->options.threads);
    reading.warn = NULL; /* only its skeleton matters */
    if (self->rig_path &&
        (mocap_clip_read(self->rig_path, &reading, &self->rig, &error) != AIRBEND_OK ||
         mocap_retargeter_create(self->rig, self->rig, &trial, &error) != AIRBEND_OK))
        return self->rig ? cli_fail("%s: a rig must be a skeleton with a body's joint names",
                                    self->rig_path)
                         : cli_report(&error);
    mocap_retargeter_free(trial);
    return true;
}

/* The options for reading motion describe the input, not the library. */
static bool read_library(animation *self, const char *path) {
    mocap_read_options read = plain_reading(self->options.threads);
    airbend_clips_options options = {.struct_size = sizeof options, .read = &read};
    options.on_error = cli_files_options(&read).on_error;
    if (airbend_clips_read(&path, 1, &options, &self->clips, NULL) != AIRBEND_OK)
        return false;
    airbend_clips_get_info(self->clips, &self->library, sizeof self->library);
    airbend_error error;
    return !airbend_avatar_create(self->clips, &self->options, &self->avatar, &error) ||
           cli_report(&error);
}

static bool open_outputs(animation *self) {
    airbend_error error;
    if (self->track_path &&
        (self->is_performance ? mocap_recorder_create_live : mocap_recorder_create)(
            self->track_path, &self->track, &error) != AIRBEND_OK)
        return cli_report(&error);
    if (self->matches_path && !cli_file_open(&self->match_file, self->matches_path))
        return false;
    if (self->matches_path)
        fputs("time,section,tracked,file,file_time,mirrored,weight\n", self->match_file.stream);
    /* A track alone needs a backup too, since it only starts once the performer is measured. */
    const char *result =
        self->output_path || is_standard(self->track_path) ? self->output_path : self->track_path;
    return !self->is_performance || !result || backup_open(&self->backup, result);
}

static bool animate(animation *self, const char *library_path) {
    /* The inputs come first, since finding an output among them ends the program. */
    bool done =
        read_rig(self) && read_library(self, library_path) && cli_can_write(self->output_path) &&
        (self->source = cli_source_open(&self->input)) && open_outputs(self) && perform(self);
    airbend_avatar_free(self->avatar);
    cli_source_close(self->source);
    airbend_clips_free(self->clips);
    mocap_clip_free(self->rig);
    mocap_recorder_free(self->track);
    cli_file_discard(&self->match_file);
    return done;
}

static void check_usage(const animation *self, const cli_call *call) {
    if (cli_source_is_live(&self->input) == (self->input.path != NULL))
        cli_usage_error(
            call, "give one input: a recording, - for standard input, --camera or --listen PORT");
    cli_check_source(call, &self->input);
    if (!self->output_path && (!(self->track_path || self->matches_path) || self->rig_path))
        cli_usage_error(call, "-o is missing; -o - writes BVH to standard output");
    check_motion_output(call, self->output_path);
    if (is_standard(self->output_path) + is_standard(self->track_path) +
            is_standard(self->matches_path) >
        1)
        cli_usage_error(call, "only one of -o, --track and --matches can be standard output");
}

static bool work(cli_call *call) {
    animation self = {.seconds = INFINITY,
                      .idle_seconds = INFINITY,
                      .latest_arrival = NAN,
                      .input = {.on_frame = take_frame, .user = &self}};
    mocap_avatar_options settings;
    mocap_avatar_options_init(&settings, sizeof settings);
    airbend_avatar_options_init(&self.options, sizeof self.options);
    cli_motion motion;
    bool one_sided = false;
    const cli_option options[] = {
        {"-o,--output", CLI_OUTPUT, &self.output_path, "OUT.bvh", "The motion; also .glb or .csv"},
        {"--retarget", CLI_INPUT, &self.rig_path, "FILE",
         "Put it on this skeleton, in its unit and axes"},
        {"--resample", CLI_NUMBER, &settings.fps, "FPS", "Its frame rate (the input's)", 1, 1000},
        {"--track", CLI_OUTPUT, &self.track_path, "OUT.csv",
         "Joint positions, each row as it is made"},
        {"--matches", CLI_OUTPUT, &self.matches_path, "OUT.csv",
         "What each section plays, per frame"},
        {"--follow", CLI_NUMBER, &settings.follow, "AMOUNT",
         "1 meets the tracked joints; 0 plays the library as it is (1)", 0, 1},
        {"--fade", CLI_NUMBER, &settings.fade, "S", "The length of a cross-fade (0.25)", 0.05, 1},
        {"--delay", CLI_NUMBER, &settings.delay, "S",
         "How long a pose waits for later frames (0.4)", 0, 1},
        {"--as-recorded", CLI_FLAG, &one_sided, NULL, "Do not also play the library mirrored"},
        {"--mirror", CLI_FLAG, &self.input.mirror, NULL, "Exchange the performer's left and right"},
        cli_camera_option(&self.input.camera),
        cli_listen_option(&self.input.address),
        {"--calibrate", CLI_NUMBER, &self.options.calibration, "S",
         "Measure the performer over this long (600; live, 2)", 0.1, 1e6},
        {"--seconds", CLI_NUMBER, &self.seconds, "S", "Stop after this long", 0, 1e9},
        {"--idle", CLI_NUMBER, &self.idle_seconds, "S",
         "Stop once packets have ceased for this long", 0.01, 1e9},
        cli_motion_group(&motion),
        {0},
    };
    cli_parse(call, options, 1, 2);
    self.input.path = call->arguments.count > 1 ? call->arguments.items[1] : NULL;
    check_usage(&self, call);
    self.input.read = self.options.read = cli_motion_options(&motion, call);
    self.options.threads = call->threads;
    self.options.motion = &settings;
    settings.mirror_library = !one_sided;
    settings.keep_poses = self.output_path != NULL;
    settings.on_pose = write_pose;
    settings.warn = cli_warning;
    settings.user = &self;
    bool is_piped = is_standard(self.input.path);
    if (self.options.calibration == 0)
        self.options.calibration = cli_source_is_live(&self.input) || (is_piped && self.track_path)
                                       ? LIVE_CALIBRATION
                                       : RECORDED_CALIBRATION;
    self.is_performance = cli_source_is_live(&self.input) || cli_is_performance(self.input.path);
    const char *mark = self.is_performance ? CLI_RECORDING : CLI_DERIVED;
    cli_writes(self.output_path, mark);
    cli_writes(self.track_path, mark);
    cli_writes(self.matches_path, mark);
    return animate(&self, call->arguments.items[0]);
}

const cli_command avatar_command = {
    .name = "avatar",
    .arguments = "LIBRARY_DIR INPUT|--camera|--listen PORT -o OUT.bvh [options]",
    .summary = "Make rich motion from a noisy track, or from a head and hands.",
    .details = "Legs, abdomen, head and arms each play the parts of the library's takes that are\n"
               "most like the input. What is not tracked is filled in. The result has the\n"
               "library's skeleton, sized to the performer, in the input's unit. Options for\n"
               "reading motion apply to the input alone.\n",
    .examples = "airbend avatar takes/ kinect.csv -o rich.bvh\n"
                "airbend avatar takes/ headset.csv --retarget character.bvh -o rich.bvh\n"
                "airbend avatar takes/ --listen 7110 --delay 0.1 --track - -o live.bvh\n",
    .run = work,
};
