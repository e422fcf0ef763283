/* The library's takes on the avatar, end to end at CUE_RATE, and the templates cut from them. */
#ifndef MOCAP_AVATAR_LIBRARY_H
#define MOCAP_AVATAR_LIBRARY_H

#include "libmocap/avatar/body.h"
#include "libmocap/avatar/cues.h"

/* Templates overlap, so that any window of frames lies within one. */
enum { TEMPLATE_LENGTH = 48, TEMPLATE_STEP = 28 };

/* How a frame stands on the floor. */
typedef struct foot_contact {
    float height;     /* of the top joint */
    float planted[2]; /* per side, 0 to 1 */
    float lift;       /* of one ankle over the other, while that is planted */
} foot_contact;

typedef struct library_take {
    size_t first, count; /* frames of the library */
    size_t take;
    double start; /* on the take's clock */
    bool mirrored;
} library_take;

typedef struct motion_library {
    size_t joint_count, frame_count, frame_capacity;
    quat *rotations; /* [frame][joint], as if heading along +Z */
    foot_contact *contacts;
    quat *cues; /* [frame][cue] */
    library_take *takes;
    size_t take_count;

    size_t template_count;
    const quat **templates; /* into cues */
    size_t *template_lengths;
    const library_take **template_takes;
} motion_library;

/* Whether a clip is a whole body and long enough. */
bool library_accepts(const mocap_clip *take);

/* Uses the takes that it accepts, which must be at least one. Call library_release either way.
 */
airbend_status library_init(motion_library *self, const mocap_clip *const *takes, size_t take_count,
                            bool with_mirrors, avatar_body *body, const role_set *tracked,
                            airbend_error *error);
void library_release(motion_library *self);

static inline size_t template_first_frame(const motion_library *self, size_t index) {
    return (size_t)(self->templates[index] - self->cues) / CUE_COUNT;
}

#endif
