/* A live body as capsules, standing where you want it: to draw, or to stir smoke with. */
#ifndef MOCAP_FIGURE_H
#define MOCAP_FIGURE_H

#include <mocap/frame.h>

AIRBEND_BEGIN_DECLS

/** Takes frames in any unit and axes, and stands the performer on a floor, with Y up and facing
 *  -Z. Steps, turns and jumps show, and then the figure drifts back to its place. It works on the
 *  calling thread, and allocates nothing once it is made. */
typedef struct mocap_figure mocap_figure;

typedef struct mocap_figure_options {
    uint64_t struct_size;
    airbend_vec3 place; /**< The point of the floor to stand on, in metres. Default 0, 0, 0. */
    float height;       /**< Metres, however tall the performer is. Default 1.7. */
} mocap_figure_options;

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

/** Takes the next frame, which is not kept. After MOCAP_FRAME_BREAK it measures afresh. */
AIRBEND_API void mocap_figure_update(mocap_figure *figure, const mocap_frame *frame);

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
