/* Many trackers write 0,0,0 for a point that they have lost. But the origin is also where a root
 * may stay, and a place that anything may pass through. */
#ifndef MOCAP_FORMATS_TABLE_ZEROS_H
#define MOCAP_FORMATS_TABLE_ZEROS_H

#include "common/error.h"
#include "libmocap/clip/clip.h"

static inline bool is_zero(vec3 at) {
    return at.x == 0 && at.y == 0 && at.z == 0;
}

/* What other trackers write for a lost point, on every axis that they have. */
static inline bool is_marked(vec3 at) {
    return at.x == at.y && (at.z == at.x || at.z == 0) &&
           (at.x == -1 || at.x == -999 || at.x == -9999 || at.x == -99999 || at.x == 9999999);
}

static inline bool may_be_lost(vec3 at) {
    return at.x == at.y && (is_zero(at) || is_marked(at));
}

static inline bool is_seen(vec3 at) {
    return !isnan(at.x) && !may_be_lost(at);
}

typedef struct zero_filter {
    size_t joint_count;
    uint8_t *marks;         /* per joint */
    vec3 *latest, *earlier; /* the last two frames, as they were given */
    const char *const *names;
    role *roles; /* found only when they are needed, which is seldom */
    bool has_roles, is_body, all_are_lost;
} zero_filter;

/* The names are borrowed. `self` starts zeroed; free it after a failure too. */
airbend_status zero_filter_start(zero_filter *self, const mocap_clip *shape, bool all_are_lost,
                                 airbend_error *error);
void zero_filter_free(zero_filter *self);

/* Whether the joints have limbs. */
bool zero_filter_sees_body(zero_filter *self);

/* What is at the origin from the start is judged by where it is first seen. Show it the first
 * frames in order, for as long as it returns true. */
bool zero_filter_preview(zero_filter *self, const vec3 *positions);

/* Makes a frame's lost points untracked, and returns whether there were any. */
bool zero_filter_apply(zero_filter *self, vec3 *positions);

/* All of that for a clip of points, with a warning. */
airbend_status zeros_mend_clip(mocap_clip *clip, warning_sink warnings, const char *file,
                               airbend_error *error);

#define ZEROS_WARNING "joints at exactly 0,0,0 are read as untracked, as are those at -1 or -999"

#endif
