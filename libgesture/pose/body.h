/* From any tracker's frames to poses that can be compared, in two steps.
 *
 * 1. A tracker turns each input frame into a FRAME of the model's body: its joints in its order as
 *    x,y,z with Y up, then its channels. Nothing is missing; place and units are still the input's.
 * 2. body_normalise turns a run of frames into POSES, without position, facing or size: the joints
 *    relative to the root (+X to the performer's right, +Y up, -Z in front, in arm lengths), then
 *    the root's own travel if there are joints, then the standardised channels. */
#ifndef GESTURE_POSE_BODY_H
#define GESTURE_POSE_BODY_H

#include "common/error.h"
#include "common/io/archive.h"
#include "common/math/geometry.h"
#include "libgesture/input/motion.h"
#include "libgesture/pose/ranges.h"
#include "libgesture/pose/sensors.h"

/* The axis that points up in some input. Models store these numbers. */
typedef enum up_axis {
    UP_Y,
    UP_MINUS_Y,
    UP_X,
    UP_MINUS_X,
    UP_Z,
    UP_MINUS_Z,
    UP_AXIS_COUNT
} up_axis;

/* The joints and channels that a model knows. */
typedef struct body {
    size_t joint_count, channel_count;
    size_t frame_width, pose_width; /* floats in a frame and in a pose */
    size_t dimensions;              /* of the training data; with 2, every z is 0 */
    char **names;                   /* the joints', then the channels' */
    role *roles;
    int joint_of_role[ROLE_COUNT]; /* or -1 */
    float *weights;                /* per joint, then per channel; 0 for one that is not compared */
    vec3 *rest;                    /* the joints' mean normalised pose */
    float *covariance;             /* joint by joint, of those poses; it predicts missing joints */
    float *channel_means, *channel_scales;
    bool upright;     /* without a torso, whether matching the rest pose gives up and facing */
    up_axis usual_up; /* for an input that does not show its own */
    float least_size; /* of a lone point, whose size is that of its path */
    input_ranges ranges;
    sensors sensors; /* among the channels */
} body;

/* Where a run of frames stands. */
typedef struct body_placement {
    vec3 origin; /* the root's mean position */
    vec3 right;  /* a level unit vector to the performer's right */
    float size;  /* input units per body unit, which is about an arm's length */
} body_placement;

/* Between the hips, or else the shoulders, or else the middle of all joints. */
vec3 body_root(const body *self, const float *frame);
/* These neither allocate nor keep state, and take any count from 1. */
body_placement body_place(const body *self, const float *frames, size_t count);
/* Fills a cut clip's `count` poses, placed as by body_place, but even the smallest path of a lone
 * point is scaled up. Weights are applied. */
void body_normalise(const body *self, const float *frames, size_t count, float *poses);
/* A displacement among frames, in the performer's axes and body units. */
static inline vec3 body_turn(const body_placement *place, vec3 offset) {
    vec3 turned = {offset.x * place->right.x + offset.z * place->right.z, offset.y,
                   offset.z * place->right.x - offset.x * place->right.z};
    return vec3_scale(turned, 1 / place->size);
}

static inline bool body_has(const body *self, role which) {
    return self->joint_of_role[which] >= 0;
}

/* Side 0 is the left. */
static inline role on_side(role left, int side) {
    return side == 0 ? left : role_mirror(left);
}

/* The joint with this name or role, or -1. */
int body_find_joint(const body *self, const char *name);

/* How many channels, from this one on, are axes of one vector, like gyro_x, gyro_y and gyro_z. */
size_t body_vector_length(const body *self, size_t channel);

static inline vec3 joint_at(const float *frame, size_t joint) {
    return (vec3){frame[3 * joint], frame[3 * joint + 1], frame[3 * joint + 2]};
}

static inline void set_joint(float *frame, size_t joint, vec3 position) {
    frame[3 * joint] = position.x;
    frame[3 * joint + 1] = position.y;
    frame[3 * joint + 2] = position.z;
}

/* Makes the arrays of a zeroed body; call body_index_roles once the roles are filled in. */
bool body_allocate(body *self, size_t joint_count, size_t channel_count);
void body_index_roles(body *self);
void body_save(const body *self, archive_writer *writer);
/* Damage is left in the reader. Returns false then, or when memory runs out. */
bool body_load(body *self, archive_reader *reader);
void body_release(body *self);

typedef struct body_tracker body_tracker;

/* Pairs an input's joints and channels with the body's, which it borrows. It fails when too few
 * pair up, as with the wrong sensor, and warns of those it must predict. `file` may be NULL. */
airbend_status body_tracker_create(const body *target, const layout *input, const char *file,
                                   warning_sink warnings, body_tracker **out, airbend_error *error);
void body_tracker_free(body_tracker *self);
/* Forgets the performer. */
void body_tracker_reset(body_tracker *self);
/* Causal, and without allocation: one input frame in, one frame out. Untracked joints ride along
 * with the rest. Returns false, and leaves `frame` alone, when too little is tracked. */
bool body_tracker_push(body_tracker *self, const float *values, float *frame);
/* Fills in, by role, which of the body's joints an input frame tracks. */
void body_tracker_list_seen(const body_tracker *self, const float *values,
                            bool is_seen[ROLE_COUNT]);
/* Whether the latest frame showed that those before it were mirror images. */
bool body_tracker_has_changed_hands(const body_tracker *self);
/* Turns a place or a direction among its latest frames back into the input's own axes. */
vec3 body_tracker_restore(const body_tracker *self, vec3 value);

/* The same as pushing, for frames [first, first + count) of a whole recording, with gaps
 * interpolated from both sides. You free *frames, which holds `count` frames. */
airbend_status body_track(const body *target, const motion *input, size_t first, size_t count,
                          warning_sink warnings, float **frames, airbend_error *error);

#endif
