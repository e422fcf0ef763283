/* libmocap's avatar, with libgesture's matchers doing its searches. It measures the performer from
 * their first frames, so it needs nothing but a library and the frames. */
#ifndef AIRBEND_AVATAR_H
#define AIRBEND_AVATAR_H

#include <airbend/clips.h>
#include <mocap/avatar.h>

AIRBEND_BEGIN_DECLS

typedef struct airbend_avatar airbend_avatar;

typedef struct airbend_avatar_options {
    uint64_t struct_size;
    /** Seconds over which the performer is measured. Their poses wait until then. Default 0: 2 with
     *  an `on_pose`, and otherwise 600. */
    double calibration;
    /** How the avatar moves, and its callbacks. Its `match` is not used, and its `take_names` are
     *  by default the library's files. May be NULL. */
    const mocap_avatar_options *motion;
    const mocap_read_options *read; /**< Only for the frames' unit and up axis. May be NULL. */
    airbend_threads threads;
    AIRBEND_PAD_32
} airbend_avatar_options;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void airbend_avatar_options_init(airbend_avatar_options *options, size_t size);

/** It borrows the library and any `take_names`, which must outlive it. You own *out. */
AIRBEND_API airbend_status airbend_avatar_create(const airbend_clips *library,
                                                 const airbend_avatar_options *options,
                                                 airbend_avatar **out, airbend_error *error);
AIRBEND_API void airbend_avatar_free(airbend_avatar *avatar);

/** As mocap_avatar_push. Until the performer is measured it keeps the frames, and new names start
 *  the measuring afresh. */
AIRBEND_API airbend_status airbend_avatar_push(airbend_avatar *avatar, const mocap_frame *frame,
                                               airbend_error *error);

/** As mocap_avatar_finish. A performer who is not measured yet is measured from what there is. out
 *  may be NULL, and otherwise you own *out. */
AIRBEND_API airbend_status airbend_avatar_finish(airbend_avatar *avatar, mocap_clip **out,
                                                 airbend_error *error);

/** The poses' skeleton, which belongs to the avatar. NULL until the performer is measured. */
AIRBEND_API const mocap_clip *airbend_avatar_skeleton(const airbend_avatar *avatar);

/** For `on_pose`: the pose as joints in the world, until the next call. Pass sizeof *frame. */
AIRBEND_API void airbend_avatar_get_frame(airbend_avatar *avatar, const mocap_avatar_pose *pose,
                                          mocap_frame *frame, size_t size);

AIRBEND_END_DECLS
#endif
