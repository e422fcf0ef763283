/* Human bodies, known by their joints' roles: bones to draw, skeletons for points, and retargeting.
 * For live input, make a one-frame clip of the first frame with mocap_clip_create. */
#ifndef MOCAP_BODY_H
#define MOCAP_BODY_H

#include <mocap/clip.h>

AIRBEND_BEGIN_DECLS

/** Two joints, by index. */
typedef struct mocap_bone {
    int32_t from, to;
} mocap_bone;

/** Lists the bones to draw and returns how many there are. `bones` needs room for one per joint. A
 *  skeleton has one from each joint's parent. Points are joined through their roles, so markers
 *  that form no body have none. Thread-safe. */
AIRBEND_API size_t mocap_clip_bones(const mocap_clip *clip, mocap_bone *bones);

/** Positions to rotations: gives a body's points, such as a Kinect's or MediaPipe's, a skeleton
 *  with fixed bone lengths and a T-pose at rest, and poses it to follow them in the same unit and
 *  axes. Joints keep their names. Gaps are filled, and points that are never tracked are dropped.
 *  You own *out. Thread-safe. */
AIRBEND_API airbend_status mocap_clip_fit_skeleton(const mocap_clip *points, mocap_clip **out,
                                                   airbend_error *error);

/** Whether two skeletons' limbs point the same way at rest, to within 15 degrees, so that their
 *  joints' rotations can be compared without retargeting. Limbs that either lacks are passed over.
 *  Thread-safe. */
AIRBEND_API bool mocap_clip_rests_like(const mocap_clip *clip, const mocap_clip *other);

/** What retargeting does with the feet. */
typedef int32_t mocap_feet;
enum {
    /** Levels a tilted sensor and stands the body on a floor at height 0. A studio's feet roll and
     *  slip only as the performer's did. A tracker's, which shake and drift, are locked. */
    MOCAP_FEET_PLANT = 0,
    MOCAP_FEET_LOCK = 1, /**< The same, but any source's feet lie flat and still while down. */
    MOCAP_FEET_FREE = 2  /**< The source's own leg directions, frames and heights, to scale. */
};

typedef struct mocap_retarget_options {
    uint64_t struct_size;
    /** The path of a CSV that says which bones are which, in two or three of the columns role,
     *  source and target. May be NULL. */
    const char *bone_map;
    /** A clip with the target's joints, or the source's, whose first frame stands upright with flat
     *  feet. It takes the place of that rig's rest pose. May be NULL. */
    const mocap_clip *reference_pose;
    mocap_feet feet;
    int32_t reserved;
} mocap_retarget_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void mocap_retarget_options_init(mocap_retarget_options *options, size_t size);

/** Plays a skeleton's or points' motion on the skeleton of `target`, in the target's unit and axes.
 *  Limbs point the same way, travel scales with the legs, and feet are planted on a floor at height
 *  0. For that, uneven frames are first made even at the source's rate, so their number may change.
 *  You own *out. Thread-safe. */
AIRBEND_API airbend_status mocap_clip_retarget(const mocap_clip *source, const mocap_clip *target,
                                               mocap_clip **out, airbend_error *error);

/** The same, with options, which may be NULL. */
AIRBEND_API airbend_status mocap_clip_retarget_with(const mocap_clip *source,
                                                    const mocap_clip *target,
                                                    const mocap_retarget_options *options,
                                                    mocap_clip **out, airbend_error *error);

/** The same, a pose at a time. */
typedef struct mocap_retargeter mocap_retargeter;

/** Measures both bodies, and the sensor's tilt if `source` lasts a second. Poses are taken to come
 *  at its rate. Neither clip is needed afterwards. You own *out. */
AIRBEND_API airbend_status mocap_retargeter_create(const mocap_clip *source,
                                                   const mocap_clip *target, mocap_retargeter **out,
                                                   airbend_error *error);

/** The same, with options, which may be NULL. */
AIRBEND_API airbend_status mocap_retargeter_create_with(const mocap_clip *source,
                                                        const mocap_clip *target,
                                                        const mocap_retarget_options *options,
                                                        mocap_retargeter **out,
                                                        airbend_error *error);

/** Turns the source's next pose into one of the target, both as mocap_clip_pose gives them. For
 *  points, the source's translations are their positions, its rotations may be NULL, and an
 *  untracked point stays where it last was on the body. Twist and planted feet carry on from the
 *  pose before. It allocates nothing. */
AIRBEND_API void mocap_retargeter_apply(mocap_retargeter *retargeter,
                                        const airbend_vec3 *source_translations,
                                        const airbend_quat *source_rotations,
                                        airbend_vec3 *translations, airbend_quat *rotations);

AIRBEND_API void mocap_retargeter_free(mocap_retargeter *retargeter);

AIRBEND_END_DECLS
#endif
