/* Frames from a tracker or from a recording, behind one loop. Calls that return false or NULL have
 * printed why. */
#ifndef CLI_SOURCE_H
#define CLI_SOURCE_H

#include <mocap/file.h>
#include <mocap/frame.h>

typedef struct cli_source cli_source;

/* `moment` is when the frame came, on the source's clock. That starts with a recording's first
 * frame, and for a tracker with the first cli_source_advance, before which it is negative. Return
 * false, having said why, to fail. */
typedef bool cli_source_fn(void *user, const mocap_frame *frame, double moment);

typedef struct cli_source_options {
    const char *address; /* a tracker's, as cli_udp_listen takes it; or NULL */
    const char *path;    /* otherwise a recording's */
    const mocap_read_options *read;
    bool mirror; /* exchange left and right */
    cli_source_fn *on_frame;
    void *user;
} cli_source_options;

cli_source *cli_source_open(const cli_source_options *options);
void cli_source_close(cli_source *self);

/* Hands over the frames up to a moment. A recording does so at once. With a tracker it lasts until
 * that moment or Ctrl-C, and leaves nothing waiting unless frames come faster than they are used.
 */
bool cli_source_advance(cli_source *self, double moment);

/* Whether the recording, or standard input, is over. */
bool cli_source_has_ended(const cli_source *self);
/* A tracker's clock now. */
double cli_source_now(const cli_source *self);
const char *cli_source_name(const cli_source *self);

/* For the end of a run. If no frame has come, it says what to do and returns false; otherwise it
 * mentions any packets that were skipped. */
bool cli_source_sum_up(const cli_source *self);

#endif
