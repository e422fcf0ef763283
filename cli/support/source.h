/* A mocap_source with messages, which Ctrl-C stops. Calls that return false or NULL have printed
 * why. */
#ifndef CLI_SOURCE_H
#define CLI_SOURCE_H

#include "cli/support/command.h"

#include <mocap/source.h>

typedef struct cli_source cli_source;

/* As mocap_source_fn. Return false, having said why, to fail. */
typedef bool cli_source_fn(void *user, const mocap_frame *frame, double moment);

typedef struct cli_source_options {
    const char *address; /* a tracker's, or NULL */
    const char *path;    /* otherwise a recording's */
    const mocap_read_options *read;
    bool mirror; /* exchange left and right */
    cli_source_fn *on_frame;
    void *user;
    mocap_protocol protocol;
    const char *camera; /* in place of both, as in mocap_source_options */
    int64_t people;     /* to follow at once; 0 is 1 */
} cli_source_options;

static inline bool cli_source_is_live(const cli_source_options *options) {
    return options->address || options->camera;
}

/* --listen and --camera, as rows for the command's option table. */
cli_option cli_listen_option(const char **address);
cli_option cli_camera_option(const char **camera);

/* Exits if the address is none, or comes with a camera. */
void cli_check_source(const cli_call *call, const cli_source_options *options);
/* Exits unless it is NULL or an address. */
void cli_check_address(const cli_call *call, const char *address);
/* cli_interrupted, as the library's callback. */
mocap_stop_fn cli_should_stop;

cli_source *cli_source_open(const cli_source_options *options);
void cli_source_close(cli_source *self);

bool cli_source_advance(cli_source *self, double moment);
bool cli_source_finish(cli_source *self);

mocap_source_info cli_source_info(const cli_source *self);
/* Whether the recording, or standard input, is over. */
bool cli_source_has_ended(const cli_source *self);
/* A tracker's clock now. */
double cli_source_now(const cli_source *self);
const char *cli_source_name(const cli_source *self);
/* A camera's picture, until the next advance. Without one, its pixels are NULL. */
mocap_sighting cli_source_sighting(const cli_source *self);
/* "listening on NAME; " or "watching NAME; ", and then `advice`. */
void cli_source_announce(const cli_source *self, const char *advice);

/* For the end of a run. If no frame has come, it says what to do and returns false; otherwise it
 * mentions any packets that were skipped. */
bool cli_source_sum_up(const cli_source *self);

#endif
