/* A recording in memory: a skeleton or loose points, and plain numeric channels, over time.
 * Clips never change once made, so any number of threads may share one. Lengths are in the clip's
 * own unit and axes, which mocap_clip_info reports. */
#ifndef MOCAP_CLIP_H
#define MOCAP_CLIP_H

#include <airbend/base.h>

AIRBEND_BEGIN_DECLS

typedef struct mocap_clip mocap_clip;

enum {
    MOCAP_MAX_JOINTS = 4096, /**< Also the deepest hierarchy. */
    MOCAP_MAX_CHANNELS = 65536,
    MOCAP_MAX_FRAMES = 100000000
};

typedef int32_t mocap_kind;
enum {
    MOCAP_CHANNELS = 0, /**< No joints, only channels. */
    MOCAP_POINTS = 1,   /**< Joints are world positions with no hierarchy; NaN is untracked. */
    MOCAP_SKELETON = 2  /**< Joints have parents, offsets and rotations. */
};

/** Negate one for the opposite direction: -MOCAP_AXIS_Y is "Y down". */
typedef int32_t mocap_axis;
enum { MOCAP_AXIS_UNKNOWN = 0, MOCAP_AXIS_X = 1, MOCAP_AXIS_Y = 2, MOCAP_AXIS_Z = 3 };

typedef int32_t mocap_handedness;
enum {
    MOCAP_HANDED_AUTO = 0, /**< As the body shows. */
    MOCAP_HANDED_RIGHT = 1,
    MOCAP_HANDED_LEFT = 2
};

/** Its pointers belong to the clip and last as long as it does. */
typedef struct mocap_clip_info {
    uint64_t struct_size;
    mocap_kind kind;
    mocap_axis up_axis;     /**< As the file states it. See also mocap_clip_guess_space. */
    double metres_per_unit; /**< As the file states it, or 0. */
    size_t frame_count;     /**< At least 1. */
    size_t joint_count;
    size_t channel_count;
    AIRBEND_GAP_32
    double fps;          /**< As stated, or else the mean rate without pauses and lost frames. */
    double duration;     /**< Seconds from the first frame to the last. */
    const double *times; /**< Seconds, per frame. They never decrease, and need not start at 0. */
    const char *format;  /**< What it was read from: "bvh", "csv"... Empty if it was not read. */
    const char *scheme;  /**< The joints' naming scheme. Empty if none is recognised. */
    const char *const *joint_names;
    const char *const *joint_roles; /**< Per joint, a role such as "left_wrist", or NULL. */
    const int32_t *parents;         /**< Per joint, an earlier joint, or -1 for a root or point. */
    const airbend_vec3 *offsets;    /**< Per joint, its rest position in its parent's axes. */
    const airbend_vec3 *end_sites;  /**< Per joint, its bone's tip in its own axes, or NaN. */
    const char *const *channel_names;
    const float *channels; /**< [frame][channel]. NaN is a missing value. */
    /** 1, unless it was read from a table that holds several repetitions, one after another. */
    size_t take_count;
    const size_t *take_starts; /**< Per take, its first frame. */
    /** MOCAP_HANDED_RIGHT once it is declared or put right, and otherwise MOCAP_HANDED_AUTO. */
    mocap_handedness handedness;
    int32_t reserved;
} mocap_clip_info;

/** Pass sizeof *info. */
AIRBEND_API void mocap_clip_get_info(const mocap_clip *clip, mocap_clip_info *info, size_t size);

/** The joint with this name, or failing that this role, or -1. An exact name wins; otherwise
 *  letter case is ignored. */
AIRBEND_API int32_t mocap_clip_find_joint(const mocap_clip *clip, const char *name_or_role);

/** A caller's recording. With `parents` it is a skeleton; without, its joints are points. */
typedef struct mocap_clip_arrays {
    uint64_t struct_size;
    size_t frame_count;
    AIRBEND_GAP_32
    double fps;          /**< Needed only when times is NULL. */
    const double *times; /**< Seconds, per frame, or NULL. */
    size_t joint_count;
    const char *const *joint_names;
    const char *const *joint_roles; /**< NULL: roles are detected from the names. */
    const int32_t *parents;         /**< As in mocap_clip_info. */
    const airbend_vec3 *offsets;    /**< Skeletons only. */
    const airbend_vec3 *end_sites;  /**< Skeletons only. May be NULL. */
    /** [frame][joint]. Points: world positions. Skeletons: translations from the parent, which
     *  stand in place of the offsets, or NULL if no joint leaves its offset. */
    const airbend_vec3 *positions;
    const airbend_quat *rotations; /**< [frame][joint], from the parent. NULL: the rest pose. */
    size_t channel_count;
    const char *const *channel_names;
    const float *channels;  /**< [frame][channel]. */
    double metres_per_unit; /**< Default 1. 0 is unknown. */
    mocap_axis up_axis;     /**< Default MOCAP_AXIS_Y. */
    int32_t reserved;
    /** Nonzero: the axes are right-handed, whatever the body shows. */
    int32_t is_right_handed;
    int32_t reserved_2;
} mocap_clip_arrays;

/** Fills in the defaults. Pass sizeof *arrays. */
AIRBEND_API void mocap_clip_arrays_init(mocap_clip_arrays *arrays, size_t size);

/** Checks and copies the arrays. You own *out. */
AIRBEND_API airbend_status mocap_clip_create(const mocap_clip_arrays *arrays, mocap_clip **out,
                                             airbend_error *error);

AIRBEND_API void mocap_clip_free(mocap_clip *clip);

/* Poses. Arrays hold one item per joint and belong to the caller; none of these calls allocates.
 * A frame or time outside the clip gives its nearest end. Between frames, rotations are slerped
 * and positions are linear; a point is NaN unless both frames have it. */

/** World positions at a frame, counted from 0. */
AIRBEND_API void mocap_clip_positions(const mocap_clip *clip, size_t frame,
                                      airbend_vec3 *positions);

/** World positions at a time in seconds, on the clock of mocap_clip_info.times. */
AIRBEND_API void mocap_clip_positions_at(const mocap_clip *clip, double time,
                                         airbend_vec3 *positions);

/** Each joint's translation and rotation from its parent at a frame. Either may be NULL. Points
 *  are roots that never turn. */
AIRBEND_API void mocap_clip_pose(const mocap_clip *clip, size_t frame, airbend_vec3 *translations,
                                 airbend_quat *rotations);

/** The same at a time in seconds. */
AIRBEND_API void mocap_clip_pose_at(const mocap_clip *clip, double time, airbend_vec3 *translations,
                                    airbend_quat *rotations);

/** Forward kinematics: turns any parent-relative pose of the clip's skeleton into world positions
 *  and rotations, in place. */
AIRBEND_API void mocap_clip_pose_to_world(const mocap_clip *clip, airbend_vec3 *translations,
                                          airbend_quat *rotations);

/** The unit and the up axis: those that the file states, and otherwise a guess from the size and
 *  posture of the body. With nothing to go on, it gives 1 and MOCAP_AXIS_Y. */
AIRBEND_API void mocap_clip_guess_space(const mocap_clip *clip, double *metres_per_unit,
                                        mocap_axis *up_axis);

/** MOCAP_HANDED_LEFT if nothing was declared and the body's limbs bend the wrong way, as in Unity's
 *  axes, and otherwise MOCAP_HANDED_RIGHT. It takes shoulders and arms, or legs, in three
 *  dimensions. Fitting a skeleton, retargeting and sending allow for it by themselves. */
AIRBEND_API mocap_handedness mocap_clip_guess_handedness(const mocap_clip *clip);

/** The part of all joint positions that is missing, from 0 to 1. Only points can be untracked. */
AIRBEND_API double mocap_clip_untracked_part(const mocap_clip *clip);

AIRBEND_END_DECLS
#endif
