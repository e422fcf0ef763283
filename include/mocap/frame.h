/* One moment of motion, as streams and live decoders hand it over. */
#ifndef MOCAP_FRAME_H
#define MOCAP_FRAME_H

#include <airbend/base.h>

AIRBEND_BEGIN_DECLS

enum {
    /** It does not continue the frame before: reset whatever remembers past frames. */
    MOCAP_FRAME_BREAK = 1,
    /** The names differ from the frame before, or it is the first: bind them again. */
    MOCAP_FRAME_NEW_NAMES = 2,
    /** The person left or the sender fell silent. Every value is NaN, and BREAK is set. */
    MOCAP_FRAME_GONE = 4,
    /** Handedness was declared, so the axes are right-handed whatever the body shows. */
    MOCAP_FRAME_RIGHT_HANDED = 8
};

enum { MOCAP_MAX_PEOPLE = 8 };

/** The arrays belong to whoever gave the frame, and change with the next one. */
typedef struct mocap_frame {
    uint64_t struct_size;
    double time;    /**< Seconds. */
    uint64_t flags; /**< MOCAP_FRAME_ bits. */
    size_t joint_count;
    const char *const *joint_names;
    const airbend_vec3 *positions; /**< In the world; NaN where untracked. */
    size_t channel_count;          /**< Values that are not positions: accel_x and the like. */
    const char *const *channel_names;
    const float *channels; /**< NaN where missing. */
    /** Who it is, where several are followed: under MOCAP_MAX_PEOPLE, and free for another once
     *  they have gone. Flags and times relate to the same person's last frame. Otherwise 0. */
    uint32_t person;
    uint32_t tracker; /**< People with the same number are in the same axes. */
} mocap_frame;

AIRBEND_END_DECLS
#endif
