/* How a clip's body goes over the floor, and moving it there. */
#ifndef MOCAP_CYCLES_GROUND_H
#define MOCAP_CYCLES_GROUND_H

#include "libmocap/clip/clip.h"
#include "libmocap/cycles/placement.h"

typedef struct ground {
    mocap_axis up_axis;
    quat upright;    /* from the clip's axes to Y up */
    int32_t carrier; /* the joint that carries a skeleton about; NO_JOINT for points */
    float leg;
    bool is_left_handed;
} ground;

/* Some rigs hang the hips from a joint that stays at the origin. The clips have the same joints. */
int32_t find_carrier(const mocap_clip *const *clips, size_t count, float leg_length);

/* Many BVH files begin with one frame of a T-pose that is no part of the motion. */
bool starts_with_reference_pose(const mocap_clip *clip);

/* Fails if there are no joints. */
airbend_status ground_measure(ground *self, const mocap_clip *clip, airbend_error *error);

/* (*places)[frame], for the caller to free: under the hips, and facing as they and the shoulders
 * do. Headings are not wrapped. */
airbend_status ground_trace(const ground *self, const mocap_clip *clip, placement **places,
                            airbend_error *error);

/* Smooths over about this many frames to each side, and keeps steady motion, also at the ends.
 * False when memory runs out. */
bool places_smooth(placement *places, size_t count, double position_reach, double yaw_reach);

/* Puts the places on an even arc from the first to the last, with their mean heading. Without
 * `turns`, that is a straight line. */
void places_even_out(placement *places, size_t count, bool turns);

/* An unfinished copy of some frames, from time 0, that can be moved. Free *out either way. */
airbend_status ground_copy(const ground *self, const mocap_clip *clip, size_t first, size_t count,
                           mocap_clip **out, airbend_error *error);

/* Turns a frame of such a copy about the origin, and then shifts and lifts it. */
void ground_move(const ground *self, mocap_clip *clip, size_t frame, placement by, float lift);

#endif
