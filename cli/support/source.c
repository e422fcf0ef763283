#include "cli/support/source.h"

#include "cli/support/interrupt.h"
#include "cli/support/message.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define HINT_AFTER 5.0
#define CAMERA_ADVICE "face the camera in good light, with your head and shoulders in view"

struct cli_source {
    cli_source_options options;
    mocap_source *frames;
    bool is_listening, has_hinted;
};

void cli_check_address(const cli_call *call, const char *address) {
    if (address && !mocap_is_address(address))
        cli_usage_error(call, "'%s' is not a PORT or HOST:PORT", address);
}

cli_option cli_listen_option(const char **address) {
    return (cli_option){"--listen", CLI_TEXT, address, "[HOST:]PORT|-",
                        "Follow a tracker; a bare port is on loopback"};
}

cli_option cli_camera_option(const char **camera) {
    return (cli_option){"--camera",
                        CLI_OPTIONAL,
                        camera,
                        "[N|DEVICE|VIDEO]",
                        "Watch a webcam (the first), or a video in its place",
                        .is_value = mocap_is_camera};
}

void cli_check_source(const cli_call *call, const cli_source_options *options) {
    if (options->address && options->camera)
        cli_usage_error(call, "give --listen or --camera, not both");
    cli_check_address(call, options->address);
}

static airbend_status pass_on(void *user, const mocap_frame *frame, double moment,
                              airbend_error *unused) {
    (void)unused;
    const cli_source_options *options = user;
    return options->on_frame(options->user, frame, moment) ? AIRBEND_OK : AIRBEND_ECANCELED;
}

/* A callback that cancels has said why. */
static bool succeeded(airbend_status status, const airbend_error *error) {
    return status != AIRBEND_ECANCELED && cli_ok(status, error);
}

bool cli_should_stop(void *unused) {
    (void)unused;
    return cli_interrupted();
}

cli_source *cli_source_open(const cli_source_options *options) {
    cli_source *self = calloc(1, sizeof *self);
    if (!self) {
        cli_note("out of memory");
        return NULL;
    }
    self->options = *options;
    self->is_listening = options->address && strcmp(options->address, "-") != 0;
    if (!self->is_listening)
        cli_reads(options->address);
    if (options->camera && *options->camera)
        cli_reads(options->camera);
    mocap_source_options chosen = {.struct_size = sizeof chosen,
                                   .address = options->address,
                                   .path = cli_source_is_live(options) ? NULL : options->path,
                                   .camera = options->camera,
                                   .read = options->read,
                                   .on_frame = pass_on,
                                   .should_stop = cli_should_stop,
                                   .user = &self->options,
                                   .protocol = options->protocol,
                                   .people = (uint64_t)options->people,
                                   .mirror = options->mirror};
    airbend_error error;
    if (cli_ok(mocap_source_open(&chosen, &self->frames, &error), &error))
        return self;
    free(self);
    return NULL;
}

void cli_source_close(cli_source *self) {
    if (self)
        mocap_source_free(self->frames);
    free(self);
}

mocap_source_info cli_source_info(const cli_source *self) {
    mocap_source_info info;
    mocap_source_get_info(self->frames, &info, sizeof info);
    return info;
}

bool cli_source_advance(cli_source *self, double moment) {
    airbend_error error;
    if (!succeeded(mocap_source_advance(self->frames, moment, &error), &error))
        return false;
    mocap_source_info info = cli_source_info(self);
    if (self->has_hinted || info.frames > 0 || moment <= HINT_AFTER)
        return true;
    if (self->is_listening)
        cli_note("nothing yet: point the tracker at %s, or try `mocap send FILE %s`", info.name,
                 info.name);
    else if (self->options.camera)
        cli_note("nobody yet: " CAMERA_ADVICE);
    self->has_hinted = true;
    return true;
}

bool cli_source_finish(cli_source *self) {
    airbend_error error;
    return succeeded(mocap_source_finish(self->frames, &error), &error);
}

bool cli_source_has_ended(const cli_source *self) {
    return cli_source_info(self).has_ended;
}

double cli_source_now(const cli_source *self) {
    return cli_source_info(self).now;
}

const char *cli_source_name(const cli_source *self) {
    return cli_source_info(self).name;
}

mocap_sighting cli_source_sighting(const cli_source *self) {
    mocap_sighting sighting;
    mocap_source_get_sighting(self->frames, &sighting, sizeof sighting);
    return sighting;
}

void cli_source_announce(const cli_source *self, const char *advice) {
    cli_note("%s %s; %s", self->options.camera ? "watching" : "listening on", cli_source_name(self),
             advice);
}

bool cli_source_sum_up(const cli_source *self) {
    mocap_source_info info = cli_source_info(self);
    if (info.frames == 0 && self->options.camera)
        cli_note("nobody was seen by %s: " CAMERA_ADVICE, info.name);
    else if (info.frames == 0 && !self->is_listening)
        cli_note("%s held no frames: expected a track's header and rows", info.name);
    else if (info.frames == 0 && info.others > 0)
        cli_note("only others arrived on %s: check --person", info.name);
    else if (info.frames == 0 && info.packets > 0)
        cli_note("packets but no frames arrived on %s: set the tracker to send a body as OSCeleton "
                 "or VMC, or CSV rows after their header",
                 info.name);
    else if (info.frames == 0)
        cli_note("nothing arrived on %s: set the tracker to send OSCeleton or VMC there; for one "
                 "on another machine, use --listen 0.0.0.0:PORT",
                 info.name);
    else if (info.malformed + info.stale + info.others > 0)
        cli_note("skipped %" PRIu64 " malformed packets, %" PRIu64 " late or repeated and %" PRIu64
                 " about others",
                 info.malformed, info.stale, info.others);
    return info.frames > 0;
}
