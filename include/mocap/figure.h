/* A live body as capsules, in a room of your choosing: to draw, or to stir smoke with. */
#ifndef MOCAP_FIGURE_H
#define MOCAP_FIGURE_H

#include <mocap/frame.h>

AIRBEND_BEGIN_DECLS

/** Takes frames in any unit and axes, and stands the performer on a floor, with Y up. They start at
 *  its place, facing about -Z, and walk and turn from there. It works on the calling thread, and
 *  allocates nothing once it is made. */
typedef struct mocap_figure mocap_figure;

typedef struct mocap_figure_options {
    uint64_t struct_size;
    airbend_vec3 place; /**< The point of the floor to start on, in metres. Default 0, 0, 0. */
    float height;       /**< Metres, however tall the performer is. Default 1.7. */
} mocap_figure_options;

typedef int32_t mocap_room_fit;
enum {
    /** A figure measures it at first sight, to the nearest quarter turn. It does so again if the
     *  tracker's unit, up axis or joints change. */
    MOCAP_ROOM_AUTOMATIC = 0,
    /** It stays as you set it. The floor's height and the sensor's tilt are still measured. */
    MOCAP_ROOM_FIXED = 1,
    /** The frames are the room's metres already, and are taken as they are. */
    MOCAP_ROOM_EXACT = 2
};

/** How a tracker's space lies in the room. Zero it and set what you know. */
typedef struct mocap_room {
    mocap_room_fit fit;
    airbend_vec3 home;  /**< On the floor, in the frames' axes and unit. */
    airbend_vec3 place; /**< The point of the room's floor where home is, in metres. */
    /** The way that becomes -Z, in degrees to the left of the frames' -Z once Y is up. */
    float turn;
    float scale; /**< The room's metres for each unit of the frames. 0 until it is measured. */
    /** An automatic room slides along with someone who would leave this part of its floor. Only X
     *  and Z count, and equal corners are no limit. */
    airbend_vec3 low, high;
} mocap_room;

/** A capsule, in metres. Its ends are NaN while it is untracked. */
typedef struct mocap_limb {
    airbend_vec3 from, to;
    float radius;
} mocap_limb;

enum { MOCAP_MAX_LIMBS = 64 };

/** Fills in the defaults. Pass sizeof *options. Thread-safe. */
AIRBEND_API void mocap_figure_options_init(mocap_figure_options *options, size_t size);

/** You own *out. Thread-safe. */
AIRBEND_API airbend_status mocap_figure_create(const mocap_figure_options *options,
                                               mocap_figure **out, airbend_error *error);
AIRBEND_API void mocap_figure_free(mocap_figure *figure);

/** Takes the next frame, which is not kept. After MOCAP_FRAME_BREAK it measures the body afresh,
 *  and keeps the room. */
AIRBEND_API void mocap_figure_update(mocap_figure *figure, const mocap_frame *frame);

/** From now on the figure reads and updates your room, which must outlive it, in place of its own.
 *  People of one tracker should share a room, and then stand as they do to each other. */
AIRBEND_API void mocap_figure_use_room(mocap_figure *figure, mocap_room *room);

/** Fixes the room so that the performer, as the last frame had them, is at `place`, faces -Z
 *  and has the figure's height. Returns false if nobody is there or the room is exact. */
AIRBEND_API bool mocap_figure_calibrate(mocap_figure *figure, airbend_vec3 place);

/** Where a point in the frames' axes and unit is in the room, or NaN if nobody is there.
 *  Thread-safe. */
AIRBEND_API airbend_vec3 mocap_figure_locate(const mocap_figure *figure, airbend_vec3 point);

/** Writes the limbs and returns their number. They keep their order until the joints' names change.
 *  Joints that form no body, such as loose markers, become balls, the first MOCAP_MAX_LIMBS of
 *  them. Thread-safe. */
AIRBEND_API size_t mocap_figure_limbs(const mocap_figure *figure,
                                      mocap_limb limbs[MOCAP_MAX_LIMBS]);

/** Where the joint with a role, such as "right_hand", is in the figure; NaN if it is untracked. A
 *  wrist and a hand stand in for each other. Thread-safe. */
AIRBEND_API airbend_vec3 mocap_figure_joint(const mocap_figure *figure, const char *role);

AIRBEND_END_DECLS
#endif
