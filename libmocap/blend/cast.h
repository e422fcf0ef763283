/* A caller's clips, checked and put on one skeleton. */
#ifndef MOCAP_BLEND_CAST_H
#define MOCAP_BLEND_CAST_H

#include "common/error.h"
#include "libmocap/clip/clip.h"

#include <mocap/blend.h>

#define DEFAULT_TOLERANCE 0.28

typedef struct cast {
    mocap_blend_options options;
    size_t count;
    const mocap_clip **clips;
    mocap_clip **owned; /* per clip, the one that stands in for it, or NULL */
    char **names;
} cast;

/* Call cast_release either way. */
airbend_status cast_gather(cast *self, const mocap_clip *const *clips, size_t count,
                           const mocap_blend_options *options, airbend_error *error);
void cast_release(cast *self);

static inline warning_sink cast_warnings(const cast *self) {
    return (warning_sink){self->options.warn, self->options.user};
}

#endif
