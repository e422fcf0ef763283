/* Movement as libgesture takes it: your own arrays, and sets of labelled examples. */
#ifndef GESTURE_INPUT_H
#define GESTURE_INPUT_H

#include <airbend/base.h>

AIRBEND_BEGIN_DECLS

/** What a frame's values mean: first each joint's coordinates, then the plain channels. Joints may
 *  be in any unit with any axis up. Names pair them with a model's, so order is free. It only
 *  borrows its strings, and calls copy what they keep. */
typedef struct gesture_layout {
    uint64_t struct_size;
    size_t joint_count;
    size_t dimensions;                /**< Coordinates per joint: 3 (default) or 2. */
    const char *const *joint_names;   /**< NULL: they are called "0", "1" and so on. */
    const char *const *joint_roles;   /**< Such as "left_wrist", or NULL for a joint without one.
                                           NULL for all: they are worked out from the names. */
    size_t channel_count;             /**< Values that are not positions, such as an IMU's. */
    const char *const *channel_names; /**< NULL: they are called "0", "1" and so on. */
    /** 1, 2 or 3 for X, Y or Z, and negative for down that axis. Kovar's metric and searches use
     *  it. 0 (default): the way that a body stands, and otherwise Y. */
    int32_t up_axis;
    int32_t is_right_handed; /**< 0 (default): a body that shows left-handed axes is put right. */
} gesture_layout;

/** A run of frames in your memory. */
typedef struct gesture_motion {
    uint64_t struct_size;
    const gesture_layout *layout;
    size_t frame_count;
    const float *values; /**< Frame after frame. NaN is an untracked value. */
    const double *times; /**< Seconds, never falling, evenly spaced or not. May be NULL. */
    double fps;          /**< The rate when times is NULL, from time 0. Default 30. */
    const char *name;    /**< For messages and reports; usually the file. May be NULL. */
    AIRBEND_PAD_32
} gesture_motion;

/** Fill in the defaults. Pass sizeof the struct. */
AIRBEND_API void gesture_layout_init(gesture_layout *layout, size_t size);
AIRBEND_API void gesture_motion_init(gesture_motion *motion, size_t size);

/** Takes, and the examples marked in them. Takes may differ in layout, units and rate. Labels
 *  or subjects that differ only in case, punctuation or Unicode form are one, under the first
 *  spelling. */
typedef struct gesture_set gesture_set;

/** You own *out. */
AIRBEND_API airbend_status gesture_set_create(gesture_set **out, airbend_error *error);
AIRBEND_API void gesture_set_free(gesture_set *set);

/** Copies a recording into the set and gives its index in *take, which may be NULL. Whatever no
 *  example covers is background, which the spotter learns to ignore. subject names the performer,
 *  and may be NULL. */
AIRBEND_API airbend_status gesture_set_add_take(gesture_set *set, const gesture_motion *motion,
                                                const char *subject, size_t *take,
                                                airbend_error *error);

/** Marks an example from start to end, in the take's own seconds. NaN is that end of the take.
 *  label may be NULL for clustering. The label "none" is an example of what is not a gesture. */
AIRBEND_API airbend_status gesture_set_mark(gesture_set *set, size_t take, const char *label,
                                            double start, double end, airbend_error *error);

/** Copies a cut clip into the set: a take that is one example from end to end. */
AIRBEND_API airbend_status gesture_set_add_clip(gesture_set *set, const gesture_motion *motion,
                                                const char *label, const char *subject,
                                                airbend_error *error);

/** Says where the example with this index is listed, for messages and reports: `listing` is a file
 *  such as a manifest, and is copied. Lines count from 1. */
AIRBEND_API airbend_status gesture_set_cite(gesture_set *set, size_t index, const char *listing,
                                            uint64_t line, airbend_error *error);

/** An example. Its strings belong to the set, and are "" where none was given. */
typedef struct gesture_example {
    uint64_t struct_size;
    const char *name; /**< The take's. */
    const char *label;
    const char *subject;
    size_t take;
    double start, end; /**< Seconds. */
    uint64_t line;     /**< These two are from gesture_set_cite; the line is otherwise 0. */
    const char *listing;
    AIRBEND_PAD_32
} gesture_example;

/** Examples are numbered from 0 in the order in which they were added. */
AIRBEND_API size_t gesture_set_example_count(const gesture_set *set);
AIRBEND_API void gesture_set_get_example(const gesture_set *set, size_t index,
                                         gesture_example *example, size_t size);
/** The example's frames, which stay the set's and last as long as it does. */
AIRBEND_API void gesture_set_get_motion(const gesture_set *set, size_t index,
                                        gesture_motion *motion, size_t size);

AIRBEND_END_DECLS
#endif
