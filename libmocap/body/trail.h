/* Where a body's feet and trunk go over a take, and the floor that this shows. */
#ifndef MOCAP_BODY_TRAIL_H
#define MOCAP_BODY_TRAIL_H

#include "libmocap/body/series.h"
#include "libmocap/body/stance.h"

enum { FOOT_COUNT = 2, CONTACT_COUNT = 2 * FOOT_COUNT };

/* The left ankle and toes, then the right. */
extern const role CONTACT_ROLES[CONTACT_COUNT];

/* In leg lengths, with Y up. Toes that the body lacks are at the ankle. */
typedef struct trail_frame {
    vec3 points[CONTACT_COUNT];
    vec3 knees[FOOT_COUNT], pelvis, shoulders;
} trail_frame;

typedef struct trail {
    trail_frame *frames; /* for the owner to free */
    size_t count;
    float fps;
    bool is_rough;      /* see clip_is_rough */
    bool has_own_floor; /* at 0, as a skeleton has and a tracker need not */
} trail;

/* Whether the motion is a depth camera's or a video's, whose points shake and whose feet drift, and
 * not a studio's. */
bool clip_is_rough(const mocap_clip *clip);

/* Makes room for as many frames as the clip has. */
airbend_status trail_create(trail *self, const mocap_clip *clip, bool is_rough,
                            airbend_error *error);
/* `upright` turns the pose to Y up. */
void trail_set(trail *self, size_t frame, const stance *pose, quat upright, float leg_length);
/* Both of the above, for every frame of a clip. */
airbend_status trail_of_clip(trail *self, const mocap_clip *clip, mocap_axis up_axis,
                             float leg_length, airbend_error *error);

/* Whether both ankles and the pelvis are there throughout. */
bool trail_is_whole(const trail *self);

/* In leg lengths a second, over this long to each side. */
vec3 trail_velocity(const trail *self, size_t frame, size_t point, float seconds);

/* Takes out a sensor's tilt, and returns the turn that did so. Ramps and stairs are left. */
quat trail_level(trail *self);

#endif
