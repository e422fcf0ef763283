/* Rich motion from coarse input (after Pietroszek et al. 2017). An avatar follows a performer who
 * is tracked noisily or in part, down to a head and two hands. For each section of the body it
 * cross-fades between the parts of a library of takes that are most like the latest input, and
 * then bends that pose to meet the tracked joints.
 *
 * Searching is left to you, through plain arrays. libgesture's gesture_matcher does just that:
 *
 *   mocap_avatar_create, with a `match` callback;
 *   mocap_avatar_get_info, and a matcher for each of its searches;
 *   mocap_avatar_push for every frame; mocap_avatar_finish. */
#ifndef MOCAP_AVATAR_H
#define MOCAP_AVATAR_H

#include <mocap/clip.h>
#include <mocap/frame.h>

AIRBEND_BEGIN_DECLS

typedef struct mocap_avatar mocap_avatar;

typedef int32_t mocap_section;
enum {
    MOCAP_SECTION_LEGS = 0,
    MOCAP_SECTION_ABDOMEN = 1,
    MOCAP_SECTION_HEAD = 2,
    MOCAP_SECTION_LEFT_ARM = 3,
    MOCAP_SECTION_RIGHT_ARM = 4,
    MOCAP_SECTION_COUNT = 5
};

/** Where one template is most like the latest frames. */
typedef struct mocap_avatar_match {
    size_t index; /**< Of the template. */
    size_t frame; /**< Of it, that pairs with the newest. */
} mocap_avatar_match;

/** Adds a frame of cues to one search's stream, and fills matches[match_count] with the templates
 *  that are most like its latest `window` frames. A failure is passed on to the caller. */
typedef airbend_status mocap_avatar_match_fn(void *user, size_t search, const airbend_quat *cues,
                                             mocap_avatar_match *matches, airbend_error *error);

/** What one section plays most of. */
typedef struct mocap_avatar_source {
    size_t take; /**< Its index in the library. */
    AIRBEND_GAP_32
    double time;      /**< Seconds, on the take's clock. */
    float weight;     /**< Its share of the blend, 0 to 1. */
    int32_t mirrored; /**< Left and right are exchanged. */
    int32_t tracked;  /**< Matched on its own, and not filled in from the rest of the body. */
    int32_t reserved;
} mocap_avatar_source;

/** One frame of the result. The arrays last until the callback returns. */
typedef struct mocap_avatar_pose {
    uint64_t struct_size;
    double time; /**< Seconds, on the clock of the frames, less any pauses that were cut. */
    /** Per joint of mocap_avatar_info.skeleton, as mocap_clip_pose gives them. */
    const airbend_vec3 *translations;
    const airbend_quat *rotations;
    const mocap_avatar_source *sources; /**< Per mocap_section. */
    AIRBEND_PAD_32
} mocap_avatar_pose;

/** A failure is passed on to the caller. */
typedef airbend_status mocap_avatar_pose_fn(void *user, const mocap_avatar_pose *pose,
                                            airbend_error *error);

typedef struct mocap_avatar_options {
    uint64_t struct_size;
    double fps; /**< Of the result, 1 to 1000. Default 0: the sample's. */
    /** Seconds that a pose waits for later frames, 0 to 1. It is not shifted in time. Default 0.4,
     *  past which little is gained. */
    double delay;
    double fade; /**< Seconds that a cross-fade takes, 0.05 to 1. Default 0.25. */
    /** How closely tracked joints are followed, 0 to 1. At 0, the library's poses are only carried
     *  along the performer's path. Default 1. */
    double follow;
    int32_t mirror_library;        /**< Nonzero, the default, also plays every take mirrored. */
    int32_t keep_poses;            /**< Nonzero, the default, keeps them for mocap_avatar_finish. */
    const char *const *take_names; /**< For warnings. May be NULL. */
    mocap_avatar_match_fn *match;  /**< Required. */
    mocap_avatar_pose_fn *on_pose; /**< May be NULL. */
    airbend_warning_fn *warn;      /**< May be NULL. */
    void *user;                    /**< Passed to the three callbacks. */
    AIRBEND_PAD_32
} mocap_avatar_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void mocap_avatar_options_init(mocap_avatar_options *options, size_t size);

/** Takes may differ in skeleton, unit and rate; one that is no whole body is skipped with a
 *  warning. `sample` is the performer's recording, or its first second or two. It shows which
 *  joints are tracked, their unit, axes and noise, the floor and the body's size, and it is not
 *  pushed. No clip is needed afterwards. You own *out. Thread-safe. */
AIRBEND_API airbend_status mocap_avatar_create(const mocap_clip *const *takes, size_t take_count,
                                               const mocap_clip *sample,
                                               const mocap_avatar_options *options,
                                               mocap_avatar **out, airbend_error *error);
AIRBEND_API void mocap_avatar_free(mocap_avatar *avatar);

/** Its pointers belong to the avatar and last as long as it does. */
typedef struct mocap_avatar_info {
    uint64_t struct_size;
    /** The first usable take's, with the performer's proportions, in the input's unit, Y up. */
    const mocap_clip *skeleton;
    AIRBEND_GAP_32
    double fps;
    size_t cue_count; /**< Rotations in a frame that is searched. */
    size_t template_count;
    const airbend_quat *const *templates; /**< Each is [frame][cue]. */
    const size_t *template_lengths;       /**< Frames. */
    size_t search_count;
    const float *weights; /**< [search][cue]. */
    size_t window;        /**< Frames to match. */
    size_t match_count;   /**< Matches to give, at most template_count. */
    /** Per search, a number of frames to match in place of `window`, which catches kicks sooner. */
    const size_t *windows;
    AIRBEND_PAD_32
} mocap_avatar_info;

/** Pass sizeof *info. */
AIRBEND_API void mocap_avatar_get_info(const mocap_avatar *avatar, mocap_avatar_info *info,
                                       size_t size);

/** Adds a frame in the sample's unit and axes, and makes the poses that are now due. Joints are
 *  found by the sample's names, again whenever MOCAP_FRAME_NEW_NAMES is set. Frames may be
 *  irregular; one that is not later than the last is ignored, and a pause of over 10 s is cut to
 *  that. It allocates only to keep poses. */
AIRBEND_API airbend_status mocap_avatar_push(mocap_avatar *avatar, const mocap_frame *frame,
                                             airbend_error *error);

/** Makes the poses that were still waiting. With keep_poses, *out gets all of them as a clip that
 *  you own; otherwise out may be NULL. Only freeing may follow. */
AIRBEND_API airbend_status mocap_avatar_finish(mocap_avatar *avatar, mocap_clip **out,
                                               airbend_error *error);

AIRBEND_END_DECLS
#endif
