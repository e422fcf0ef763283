/* Frames from a tracker, a camera or a recording, behind one loop; and recordings sent as a tracker
 * would send them. An address is PORT (on loopback), HOST:PORT or [IPV6]:PORT, over UDP, or "-"
 * for CSV rows on standard input or output. */
#ifndef MOCAP_SOURCE_H
#define MOCAP_SOURCE_H

#include <mocap/live.h>
#include <mocap/pose.h>
#include <mocap/stream.h>

AIRBEND_BEGIN_DECLS

typedef struct mocap_source mocap_source;

/** Receives a frame. `moment` is when it came, in seconds on the source's clock. That starts with a
 *  recording's first frame, and for a tracker with the first mocap_source_advance, before which it
 *  is negative. A failure ends the source, and is passed on. */
typedef airbend_status mocap_source_fn(void *user, const mocap_frame *frame, double moment,
                                       airbend_error *error);

typedef struct mocap_source_options {
    uint64_t struct_size;
    const char *address; /**< Where to listen for a tracker. Port 0 picks a free one. */
    const char *path;    /**< Or else a recording, as mocap_stream_open takes it. */
    /** For a recording, and as far as it applies for a tracker. Its texts must outlive the source.
     *  May be NULL. */
    const mocap_read_options *read;
    mocap_source_fn *on_frame;  /**< Required. */
    mocap_stop_fn *should_stop; /**< May be NULL. */
    void *user;                 /**< Passed to both callbacks. */
    mocap_protocol protocol;    /**< The only one to accept. Default MOCAP_PROTOCOL_DETECT. */
    int32_t mirror;             /**< Nonzero mirrors frames as mocap_clip_mirror does. */
    uint64_t people;            /**< As in mocap_decoder_options. 0 is 1. */
    /** In place of an address or a path: "" for the first camera, a number, a device, or a video
     *  that stands in for one at its own pace. It counts as a tracker, whose frames are those of
     *  <mocap/pose.h>, with none while nobody is in view; their `moment` is when the picture came.
     *  `mirror` flips the pictures. */
    const char *camera;
    AIRBEND_PAD_32
} mocap_source_options;

typedef struct mocap_source_info {
    uint64_t struct_size;
    double now;      /**< A tracker's clock. */
    uint64_t frames; /**< Handed over so far. */
    /** A tracker's counts, as in mocap_decoder_info. */
    uint64_t packets, malformed, stale, others;
    mocap_protocol protocol; /**< Of a tracker's latest frame. */
    int32_t has_ended;       /**< The recording, or standard input, is over. */
    /** "127.0.0.1:7110", the path, or "standard input". It lives as long as the source. */
    const char *name;
    AIRBEND_PAD_32
} mocap_source_info;

/** Whether the text has an address's form. It looks nothing up. Thread-safe. */
AIRBEND_API bool mocap_is_address(const char *text);

/** Whether the text names a camera, or a video by its extension. Thread-safe. */
AIRBEND_API bool mocap_is_camera(const char *text);

/** Fills in the defaults. Pass sizeof *options. Thread-safe. */
AIRBEND_API void mocap_source_options_init(mocap_source_options *options, size_t size);

/** Starts listening, or opens the camera or recording. You own *out. Thread-safe. */
AIRBEND_API airbend_status mocap_source_open(const mocap_source_options *options,
                                             mocap_source **out, airbend_error *error);

/** Hands over the frames up to a moment, which may be INFINITY. A recording does so at once. With a
 *  tracker it lasts until that moment, and leaves nothing waiting unless frames come faster than
 *  they are used. Being stopped is no failure: what had arrived by then is still handed over. */
AIRBEND_API airbend_status mocap_source_advance(mocap_source *source, double moment,
                                                airbend_error *error);

/** Ends the source. It hands over what has come from a tracker by now, even an unfinished frame. */
AIRBEND_API airbend_status mocap_source_finish(mocap_source *source, airbend_error *error);

/** Pass sizeof *info. The callbacks may call it. */
AIRBEND_API void mocap_source_get_info(const mocap_source *source, mocap_source_info *info,
                                       size_t size);

/** A camera's newest tracked picture as of the last mocap_source_advance, and valid until the next.
 *  Without one, its pixels are NULL, though a camera's size is known at once.
 *  Pass sizeof *sighting. */
AIRBEND_API void mocap_source_get_sighting(const mocap_source *source, mocap_sighting *sighting,
                                           size_t size);

AIRBEND_API void mocap_source_free(mocap_source *source);

typedef struct mocap_send_options {
    uint64_t struct_size;
    double speed;               /**< How much faster than it was recorded. Default 1. */
    mocap_stop_fn *should_stop; /**< May be NULL. */
    void *user;                 /**< Passed to should_stop. */
    /** By default VMC on ports 39539 and 39540, CSV on "-", and otherwise OSCeleton. */
    mocap_protocol protocol;
    int32_t loop; /**< Nonzero starts again at the end, until it is stopped. */
} mocap_send_options;

/** Fills in the defaults. Pass sizeof *options. Thread-safe. */
AIRBEND_API void mocap_send_options_init(mocap_send_options *options, size_t size);

/** Sends each frame at its time, in metres with Y up unless as CSV. That nobody listens is no
 *  failure. Being stopped gives AIRBEND_ECANCELED. Thread-safe. */
AIRBEND_API airbend_status mocap_clip_send(const mocap_clip *clip, const char *address,
                                           const mocap_send_options *options, airbend_error *error);

AIRBEND_END_DECLS
#endif
