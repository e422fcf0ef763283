/* A take, placed in the room and on the shot's clock. */
#ifndef LIBSMOKE_SCENE_PERFORMER_H
#define LIBSMOKE_SCENE_PERFORMER_H

#include "libsmoke/scene/rotation.h"
#include "libsmoke/scene/scene.h"
#include "libsmoke/scene/take.h"

typedef struct performer {
    const take *take; /* borrowed; NULL for nobody */
    quat rotation;
    vec3 position;
    float scale;
    float height; /* metres */
    double offset;
    bool loops;
} performer;

performer performer_make(const take *of, const room_place *place);
/* Of a [performer] section. Without a scale, a body in centimetres or millimetres is known by its
 * size. */
performer performer_of(const section *from);
/* That it has a take, whose unit and up axis are known. */
airbend_status performer_check(const smoke_scene *scene, const section *from, airbend_error *error);
/* With no name, the one that has none or else the first, or NULL if it has none. */
airbend_status performer_find(const smoke_scene *scene, const char *name, const section **out,
                              airbend_error *error);
/* Fails with a message that suggests another. */
airbend_status performer_find_joint(const performer *self, const char *name, int *joint,
                                    airbend_error *error);

/* When its first and last rows are, on the shot's clock. */
double performer_start(const performer *self);
double performer_end(const performer *self);

keyframe_span performer_at(const performer *self, double time, moment_side side);
/* NaN while it is untracked. A joint waits out a cut in the take, and then is there at once. */
vec3 performer_joint(const performer *self, keyframe_span span, int joint);
/* The turn about Y from the performer's own axes, with -Z in front, to the room's. */
quat performer_heading(const performer *self, keyframe_span span);
/* From the shoulder or the hip to a joint, or else from the trunk. NaN without those. */
vec3 performer_limb(const performer *self, keyframe_span span, int joint);

/* Round all its joints, all through the take. */
typedef struct performer_reach {
    vec3 low, high;
    float floor; /* NaN for one that has no feet */
} performer_reach;

performer_reach performer_measure(const performer *self);

#endif
