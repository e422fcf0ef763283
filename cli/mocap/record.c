#include "cli/mocap/commands.h"
#include "cli/support/file.h"
#include "cli/support/source.h"
#include "common/strings.h"

#include <mocap/stream.h>

#include <inttypes.h>
#include <math.h>

#define POLL_SECONDS 0.05

typedef struct recording {
    mocap_recorder *recorder;
    int64_t frame_limit;
    double seconds, idle_seconds;
    bool is_piped, is_camera;

    int64_t frames;
    double origin, latest_time, latest_moment;
} recording;

static bool save_frame(void *user, const mocap_frame *frame, double moment) {
    recording *self = user;
    if (self->frames >= self->frame_limit || (frame->flags & MOCAP_FRAME_GONE))
        return true;
    if (self->frames == 0)
        self->origin = self->is_piped ? 0 : frame->time;
    else if (frame->flags & MOCAP_FRAME_NEW_NAMES)
        cli_note(
            "warning: the sender's joints have changed; only those of the first frame are saved");
    mocap_frame shifted = *frame;
    shifted.time = self->latest_time = frame->time - self->origin;
    self->latest_moment = moment;
    airbend_error error;
    if (mocap_recorder_add(self->recorder, &shifted, &error) != AIRBEND_OK)
        return self->frames == 0 ? cli_report(&error)
                                 : cli_fail("%s; the first %" PRId64 " frames are kept",
                                            error.message, self->frames);
    self->frames++;
    return true;
}

static bool is_over(const recording *self, double now) {
    return cli_interrupted() || self->frames >= self->frame_limit || now >= self->seconds ||
           (self->frames > 0 && now - self->latest_moment >= self->idle_seconds);
}

static bool follow(recording *self, cli_source *source) {
    if (!self->is_piped)
        cli_source_announce(source, "Ctrl-C stops and saves");
    double now;
    do {
        now = fmin(cli_source_now(source) + POLL_SECONDS, self->seconds);
        if (!cli_source_advance(source, now))
            return false;
    } while (!cli_source_has_ended(source) && !is_over(self, now));
    airbend_error error;
    if (!cli_source_finish(source) || (self->frames == 0 && !cli_source_sum_up(source)) ||
        !cli_ok(mocap_recorder_finish(self->recorder, &error), &error))
        return false;
    mocap_source_info info = cli_source_info(source);
    if (self->is_camera)
        cli_note("saved %" PRId64 " frames (%.1f s) of a body, and no pictures", self->frames,
                 self->latest_time);
    else
        cli_note("saved %" PRId64 " frames (%.1f s) of %s; skipped %" PRIu64 " malformed, %" PRIu64
                 " late or repeated and %" PRIu64 " about others",
                 self->frames, self->latest_time, mocap_protocol_name(info.protocol),
                 info.malformed, info.stale, info.others);
    return true;
}

static bool record(cli_call *call) {
    recording self = {.frame_limit = INT64_MAX, .seconds = INFINITY, .idle_seconds = INFINITY};
    mocap_read_options reading;
    mocap_read_options_init(&reading, sizeof reading);
    reading.warn = cli_warning;
    cli_source_options input = {.read = &reading, .on_frame = save_frame, .user = &self};
    const char *path = NULL;
    int protocol = MOCAP_PROTOCOL_DETECT, handedness = MOCAP_HANDED_AUTO;
    const cli_option options[] = {
        cli_camera_option(&input.camera),
        {"--listen", CLI_TEXT, &input.address, "[HOST:]PORT|-",
         "Where to listen; a bare port is on loopback"},
        {"-o,--output", CLI_OUTPUT, &path, "OUT.csv", "The track to write", .mark = CLI_RECORDING},
        {"--protocol", CLI_CHOICE, &protocol, "auto|osceleton|vmc|csv",
         "Accept only this one (auto)"},
        {"--frames", CLI_INTEGER, &self.frame_limit, "N", "Stop after this many frames", 1, 1e15},
        {"--seconds", CLI_NUMBER, &self.seconds, "S", "Stop after listening this long", 0, 1e9},
        {"--idle", CLI_NUMBER, &self.idle_seconds, "S",
         "Stop once frames have ceased for this long", 0.01, 1e9},
        {"--mirror", CLI_FLAG, &input.mirror, NULL, "Exchange the performer's left and right"},
        {"--person", CLI_TEXT, &reading.person, "ID", "The tracker's user to follow (the first)"},
        {"--input-handed", CLI_CHOICE, &handedness, "auto|right|left",
         "left: negate X, so that the track is right-handed"},
        {"--layout", CLI_TEXT, &reading.layout, "SENSOR", "What sends CSV rows with no header"},
        {"--input-fps", CLI_NUMBER, &reading.fps, "FPS", "The rate of CSV rows that have no time",
         0.001, 1e6},
        {"--fps", CLI_NUMBER, &reading.fps, "FPS", "The same", 0.001, 1e6},
        {0},
    };
    cli_parse(call, options, 0, 1);
    reading.handedness = handedness;
    input.protocol = protocol;
    if (cli_source_is_live(&input) == (call->arguments.count > 0))
        cli_usage_error(
            call, "give one place to listen: --camera, --listen PORT, or - for standard input");
    if (call->arguments.count > 0)
        input.address = call->arguments.items[0];
    self.is_camera = input.camera != NULL;
    self.is_piped = input.address && text_equal(input.address, "-");
    cli_reads(self.is_piped ? input.address : NULL);
    cli_check_source(call, &input);
    if (!path)
        cli_usage_error(call, "-o is missing; -o - writes to standard output");
    if (text_ends_with(path, ".bvh") || text_ends_with(path, ".glb"))
        cli_usage_error(call,
                        "a recording is a CSV track; `mocap convert` makes other formats of it");

    cli_catch_interrupts_as_filter(path);
    cli_source *source = cli_source_open(&input);
    airbend_error error;
    bool saved = source &&
                 cli_ok(mocap_recorder_create_live(path, &self.recorder, &error), &error) &&
                 follow(&self, source);
    mocap_recorder_free(self.recorder);
    cli_source_close(source);
    return saved;
}

const cli_command record_command = {
    .name = "record",
    .arguments = "--camera|--listen PORT -o OUT.csv [options]",
    .summary = "Save a body from a webcam, or an OSCeleton, VMC or CSV stream, as a track.",
    .details =
        "It runs until Ctrl-C or a limit, and keeps what it has. OSCeleton usually sends to\n"
        "port 7110 and VMC to 39539. OSCeleton without -r probably needs --mirror.\n",
    .examples = "mocap record --listen 7110 -o take.csv\n"
                "mocap record --camera --seconds 10 -o take.csv\n"
                "mocap record --listen 39539 -o - | gesture spot moves.model -\n",
    .run = record,
};
