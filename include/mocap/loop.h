/* Clips for games: seamless loops, motion in place, and a chosen origin and heading. Each call
 * takes a skeleton or points in any unit and axes, leaves channels as they are, gives you a clip to
 * free, and is thread-safe. */
#ifndef MOCAP_LOOP_H
#define MOCAP_LOOP_H

#include <mocap/clip.h>

AIRBEND_BEGIN_DECLS

/** Cuts out the clip's best cycle that lasts at least `shortest` seconds, and closes its seam. 0
 *  takes any cycle, and INFINITY the whole clip. Fails if no pose comes round again.
 *
 *  The last frame repeats the first, moved on by a cycle, as game engines and glTF expect. A turn
 *  of under 25 degrees is straightened, and travel of under 0.15 leg lengths is taken out. `span`,
 *  unless it is NULL, gets the cycle's start and end on the clip's clock. */
AIRBEND_API airbend_status mocap_clip_loop(const mocap_clip *clip, double shortest, double span[2],
                                           mocap_clip **out, airbend_error *error);

typedef struct mocap_place_options {
    uint64_t struct_size;
    /** Degrees to the left of +Z, or of -Y if Z is up, that the body faces as it starts. A straight
     *  walk, backwards or sideways too, is lined up by its travel. Default NaN: as it is. */
    double heading;
    /** The point that the root starts over, in the clip's unit and axes. Its height is added to the
     *  clip's. NULL: where it is, or 0 for motion in place. */
    const airbend_vec3 *origin;
    /** Nonzero takes out the travel along the floor, and a loop's turn, and keeps the sway. */
    int32_t in_place;
    int32_t reserved;
    AIRBEND_PAD_32
} mocap_place_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void mocap_place_options_init(mocap_place_options *options, size_t size);

/** Moves and turns a clip on the floor. A loop stays seamless. */
AIRBEND_API airbend_status mocap_clip_place(const mocap_clip *clip,
                                            const mocap_place_options *options, mocap_clip **out,
                                            airbend_error *error);

AIRBEND_END_DECLS
#endif
