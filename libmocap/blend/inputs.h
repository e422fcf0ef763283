/* A caller's clips, checked and put on one skeleton. */
#ifndef MOCAP_BLEND_INPUTS_H
#define MOCAP_BLEND_INPUTS_H

#include "common/error.h"
#include "libmocap/clip/clip.h"

#include <mocap/blend.h>

#define DEFAULT_TOLERANCE 0.28

typedef struct blend_inputs {
    mocap_blend_options options;
    size_t count, retargeted;
    const mocap_clip **clips;
    mocap_clip **owned; /* per clip, the one that stands in for it, or NULL */
    char **names;
} blend_inputs;

/* Call inputs_release either way. */
airbend_status inputs_gather(blend_inputs *self, const mocap_clip *const *clips, size_t count,
                             const mocap_blend_options *options, airbend_error *error);
void inputs_release(blend_inputs *self);

static inline warning_sink inputs_warnings(const blend_inputs *self) {
    return (warning_sink){self->options.warn, self->options.user};
}

#endif
