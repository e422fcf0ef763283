/* The library's takes on the figure, end to end at CUE_RATE, and the templates cut from them. */
#ifndef MOCAP_AVATAR_REPERTOIRE_H
#define MOCAP_AVATAR_REPERTOIRE_H

#include "libmocap/avatar/cues.h"
#include "libmocap/avatar/figure.h"

/* Templates overlap, so that any window of frames lies within one. */
enum { TEMPLATE_LENGTH = 48, TEMPLATE_STEP = 28 };

/* How a frame stands on the floor. */
typedef struct footing {
    float height;     /* of the top joint */
    float planted[2]; /* per side, 0 to 1 */
} footing;

typedef struct passage {
    size_t first, count; /* frames of the repertoire */
    size_t take;
    double start; /* on the take's clock */
    bool mirrored;
} passage;

typedef struct repertoire {
    size_t joint_count, frame_count, frame_capacity;
    quat *rotations; /* [frame][joint], as if heading along +Z */
    footing *footings;
    quat *cues; /* [frame][cue] */
    passage *passages;
    size_t passage_count;

    size_t template_count;
    const quat **templates; /* into cues */
    size_t *template_lengths;
    const passage **template_passages;
} repertoire;

/* Whether a clip is a whole body and long enough. */
bool repertoire_accepts(const mocap_clip *take);

/* Uses the takes that it accepts, which must be at least one. Call repertoire_release either way.
 */
airbend_status repertoire_init(repertoire *self, const mocap_clip *const *takes, size_t take_count,
                               bool with_mirrors, figure *body, const role_set *tracked,
                               airbend_error *error);
void repertoire_release(repertoire *self);

static inline size_t template_first_frame(const repertoire *self, size_t index) {
    return (size_t)(self->templates[index] - self->cues) / CUE_COUNT;
}

#endif
