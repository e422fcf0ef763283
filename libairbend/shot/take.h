/* Any clip in the form that a shot takes: points in right-handed metres with Y up. */
#ifndef LIBAIRBEND_SHOT_TAKE_H
#define LIBAIRBEND_SHOT_TAKE_H

#include "common/math/geometry.h"
#include "common/roles.h"
#include "libairbend/base/reading.h"

typedef struct shot_take {
    const char *name; /* borrowed */
    size_t frame_count, joint_count;
    double fps;
    double *times;
    const char **joint_names;
    vec3 *positions;         /* [frame][joint] */
    int of_role[ROLE_COUNT]; /* the joint, or -1 */
    mocap_clip *converted;   /* holds the names and the channels */
} shot_take;

/* Says what it had to guess or change. Release it after a failure too. */
airbend_status take_prepare(shot_take *self, const mocap_clip *clip, const char *name,
                            warning_sink warnings, airbend_error *error);
void take_release(shot_take *self);

/* NaN where the take has no such joint. */
vec3 take_role_at(const shot_take *self, size_t frame, role which);

/* As libsmoke reads it, in new memory. */
airbend_status take_write_track(const shot_take *self, void **track, size_t *size,
                                airbend_error *error);

#endif
