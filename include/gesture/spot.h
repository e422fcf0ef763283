/* Finding gestures in a stream of frames, as they happen. */
#ifndef GESTURE_SPOT_H
#define GESTURE_SPOT_H

#include <gesture/model.h>

AIRBEND_BEGIN_DECLS

/** Watches one performer. Its memory is fixed when it is created, and it works on the calling
 *  thread. Spotters may share a model and run on different threads. */
typedef struct gesture_spotter gesture_spotter;

typedef struct gesture_spot_options {
    uint64_t struct_size;
    /** From 0, only the clearest gestures, to 1, anything like one. The default, 0.5, is the
     *  balance of misses and false alarms that training found. */
    double sensitivity;
    /** Seconds without a tracked frame after which the performer has left. Default 0.5. */
    double max_gap;
    const char *name; /**< Of the input, for messages. May be NULL. */
    /** Hears of joints that are missing or never tracked, also during a push. May be NULL. */
    airbend_warning_fn *warn;
    void *user;
    AIRBEND_PAD_32
    /** The tempos to look for, against the examples': from 1/3 (default) to 1, and from 1 to 2
     *  (default). A narrower range costs less, and lets less through by mistake. Models from
     *  release 1.0 know only their examples' own tempos. */
    double slowest, fastest;
    /** Nonzero: report a gesture just after its peak if it is sure by then, instead of after its
     *  end. The event's end is then the moment of the report. */
    int32_t early;
    int32_t reserved;
} gesture_spot_options;

typedef int32_t gesture_event_kind;
enum {
    GESTURE_EVENT_GESTURE = 0, /**< A gesture has been made. Each is reported once. */
    GESTURE_EVENT_TRACK = 1    /**< Where a followed joint is now; see gesture_spotter_follow. */
};

/** Times are on the clock of the frames. Axes are the performer's, as in a timeline: +X to their
 *  right, +Y up, -Z in front. The world's axes and units are those of the frames as pushed. */
typedef struct gesture_event {
    uint64_t struct_size;
    gesture_event_kind kind; /**< Skip kinds that you don't know. */
    /** Which one this gesture switches or this position is from, counted from 1 in the order of the
     *  calls to gesture_spotter_follow; or 0. */
    int32_t follower;
    size_t label; /**< For gesture_model_label. In a track event, the gesture that began it. */
    AIRBEND_GAP_32
    double time; /**< When it was decided: the time of the last frame pushed. */
    double start, end;
    float confidence; /**< From 0 to 1; over 0.5 for all that the default sensitivity reports. */
    float strength;   /**< Speed against the gesture's typical example, held to 0.25 to 3. */
    /** A unit vector along the arm that acted, at full stretch; along the leg for a kick. Without
     *  limbs, the way that the most active joint went. Zero without joints. */
    airbend_vec3 direction;
    /** Of the followed joint, else of the one that acted. An arm's reach either side of the chest
     *  is 0 to 1 on each axis, and it is held to that. 0.5 without joints. */
    airbend_vec3 position;
    /** When the limb was at full stretch, between start and end. Without limbs, when the most
     *  active joint, or the channels, were farthest from where they began. */
    double peak;
    double take_start; /**< The time of the first frame since the spotter was made or reset. */
    /** The joint's top speed on its way to the peak: in arm lengths, and in the world's units, a
     *  second. */
    float speed, world_speed;
    airbend_vec3 world_position;  /**< Of the joint at the peak. */
    airbend_vec3 world_direction; /**< The same unit vector as direction. */
    /** The role of the joint that acted, such as "left_ankle", or its name if it has none. In a
     *  track event it is the followed joint, and peak is now. It lasts as long as the model. NULL
     *  without joints, and then the four fields above are zero. */
    const char *joint;
    AIRBEND_PAD_32
} gesture_event;

/** Makes a model of a body spot "up", "down", "left", "right", "front", "back", "ball", "shoot" and
 *  "track" from the geometry of the arms' strokes, at any tempo, instead of from its examples. It
 *  must have those labels, and no spotter may be using it. It can't be added to afterwards. */
AIRBEND_API airbend_status gesture_model_use_strokes(gesture_model *model, airbend_error *error);

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void gesture_spot_options_init(gesture_spot_options *options, size_t size);

/** Makes a spotter for frames of this layout. It borrows the model, which must outlive it. Fails if
 *  the layout is of another kind of sensor, or the model was trained without spotting. You own
 *  *out. */
AIRBEND_API airbend_status gesture_spotter_create(const gesture_model *model,
                                                  const gesture_layout *input,
                                                  const gesture_spot_options *options,
                                                  gesture_spotter **out, airbend_error *error);
AIRBEND_API void gesture_spotter_free(gesture_spotter *spotter);

enum { GESTURE_MAX_FOLLOWERS = 8 };

/** Makes the gesture with this label a switch. From one time that it is made to the next, or until
 *  the performer leaves, every tracked frame gives a track event for the joint. That is a name or
 *  a role, such as "right_hand", among the model's joints. Other gestures are still reported. */
AIRBEND_API airbend_status gesture_spotter_follow(gesture_spotter *spotter, const char *label,
                                                  const char *joint, airbend_error *error);

/** Takes one frame, without allocating; then collect its events with gesture_spotter_next. Times
 *  are seconds at any rate, even or not, and NaN values are untracked. A frame that is repeated or
 *  late is ignored. After max_gap without tracking, or a clock that falls by more than that, it
 *  starts afresh. values may be NULL to say that time passes with nobody there. Fails if the time
 *  is not finite, and once if the stream's rate or scale proves to be nothing like the examples'.
 *  An IMU's g or deg/s is converted, with a warning. */
AIRBEND_API airbend_status gesture_spotter_push(gesture_spotter *spotter, double time,
                                                const float *values, airbend_error *error);

/** Ends the stream, so that a gesture made in its last moments is reported too. The next frame
 *  starts a new one, on any clock. */
AIRBEND_API void gesture_spotter_finish(gesture_spotter *spotter);

/** Forgets the performer, along with undecided gestures and uncollected events, and switches the
 *  followers off. Call it when the tracker changes person. */
AIRBEND_API void gesture_spotter_reset(gesture_spotter *spotter);

/** Takes the oldest waiting event, or returns false. The latest 64 are kept. Pass sizeof *event. */
AIRBEND_API bool gesture_spotter_next(gesture_spotter *spotter, gesture_event *event, size_t size);

/** How things stand after the last push, for building up an effect before its gesture is reported.
 *  Each array gets a value from 0 to 1 per label, and may be NULL. A score says how much the latest
 *  movement looks like that gesture under way. Progress is the part of it that is done, and means
 *  little while the score is under about 0.3. A model from release 1.0 scores only gestures that
 *  are nearly over, with a progress of 1. */
AIRBEND_API void gesture_spotter_get_scores(const gesture_spotter *spotter, float *scores,
                                            float *progress);

/** How well gestures were spotted. A detection is right if its midpoint lies in a marked gesture
 *  with its label that no earlier detection has claimed. */
typedef struct gesture_spot_score {
    uint64_t struct_size;
    size_t marked, detected, correct;
    AIRBEND_GAP_32
    double precision, recall, f1; /**< From 0 to 1. */
    double median_delay; /**< Seconds from the marked end to the decision; NaN if none was right. */
    double seconds;      /**< Of the takes that were searched. */
} gesture_spot_score;

/** Spots in every take of the set, and scores that against its marks. Pass sizeof *score. */
AIRBEND_API airbend_status gesture_spot_test(const gesture_model *model, const gesture_set *set,
                                             const gesture_spot_options *options,
                                             gesture_spot_score *score, size_t size,
                                             airbend_error *error);

/** Scores spotting on new people: sorts the subjects, trains on every other one, spots in the takes
 *  of the rest, and swaps. A take without a subject is a subject of its own. With clips_only,
 *  training gets the examples cut out of their takes. Pass sizeof *score. */
AIRBEND_API airbend_status gesture_spot_evaluate(const gesture_set *set,
                                                 const gesture_train_options *training,
                                                 const gesture_spot_options *options,
                                                 bool clips_only, gesture_spot_score *score,
                                                 size_t size, airbend_error *error);

AIRBEND_END_DECLS
#endif
