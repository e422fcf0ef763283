/* Finding gestures in libmocap's frames, from senders and performers that come and go. */
#ifndef AIRBEND_WATCHER_H
#define AIRBEND_WATCHER_H

#include <gesture/spot.h>
#include <mocap/frame.h>

AIRBEND_BEGIN_DECLS

/** A spotter, or a listener, that obeys the frames' flags: a break ends the performance, and new
 *  names start another with those joints. It works on the calling thread. */
typedef struct airbend_watcher airbend_watcher;

typedef struct airbend_watcher_options {
    uint64_t struct_size;
    const gesture_spot_options *spotting; /**< They are copied. May be NULL. */
    /** A frame with the names to come, as a stream has before its first. Creating then fails if the
     *  model can't read them. May be NULL. */
    const mocap_frame *expected;
    /** Each is "LABEL=JOINT", as for gesture_spotter_follow. An event's `follower` counts them
     *  from 1. They are copied, and hold for every sender. */
    const char *const *follows;
    size_t follow_count;
    /** Nonzero: with no `follows`, a gesture called "track", if the model has one, switches
     *  following the right hand. */
    int32_t follows_hand;
    int32_t listens; /**< Nonzero: the classifier checks each label, as in a gesture_listener. */
} airbend_watcher_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void airbend_watcher_options_init(airbend_watcher_options *options, size_t size);

/** It borrows the model, and fails if that can't spot. You own *out. */
AIRBEND_API airbend_status airbend_watcher_create(const gesture_model *model,
                                                  const airbend_watcher_options *options,
                                                  airbend_watcher **out, airbend_error *error);
/** Makes one for another person, with the same model and options. You own *out. */
AIRBEND_API airbend_status airbend_watcher_create_like(const airbend_watcher *other,
                                                       airbend_watcher **out, airbend_error *error);
AIRBEND_API void airbend_watcher_free(airbend_watcher *watcher);

/** The joint that an event's `follower` stands for, or NULL for 0. It belongs to the watcher. */
AIRBEND_API const char *airbend_watcher_followed_joint(const airbend_watcher *watcher,
                                                       int32_t follower);

/** Takes a frame; then collect its events with airbend_watcher_next. `now` is the frame's moment on
 *  the clock that you want events on: frame->time, or your own where senders' clocks restart.
 *  If the model can't read a frame's new names, this fails once with AIRBEND_EINVAL and then passes
 *  over frames until the names change, so a live program may warn and carry on. */
AIRBEND_API airbend_status airbend_watcher_push(airbend_watcher *watcher, const mocap_frame *frame,
                                                double now, airbend_error *error);

/** Ends the performance, so that a gesture made in its last moments is reported too. */
AIRBEND_API airbend_status airbend_watcher_finish(airbend_watcher *watcher, airbend_error *error);

/** As gesture_spotter_get_scores. All are 0 while nobody is there or the frames can't be read. */
AIRBEND_API void airbend_watcher_get_scores(const airbend_watcher *watcher, float *scores,
                                            float *progress);

/** Takes the oldest waiting event, or returns false. None is dropped. Pass sizeof *event. */
AIRBEND_API bool airbend_watcher_next(airbend_watcher *watcher, gesture_event *event, size_t size);

AIRBEND_END_DECLS
#endif
