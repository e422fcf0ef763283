/* A pose by role, and the way that each part of the body faces in it. */
#ifndef MOCAP_BODY_STANCE_H
#define MOCAP_BODY_STANCE_H

#include "libmocap/clip/clip.h"

/* From ankle to toes, in a T-pose. */
#define FLAT_FOOT ((vec3){0, -0.42f, 0.91f})

/* World positions; NaN where the body has no such joint or it is untracked. */
typedef struct stance {
    vec3 at[ROLE_COUNT];
} stance;

/* The joint of each role, or NO_JOINT. */
typedef struct role_joints {
    int32_t of[ROLE_COUNT];
} role_joints;

role_joints role_joints_of(const mocap_clip *clip);

/* The role that `joints` gives a joint, or ROLE_NONE. */
role role_of_joint(const role_joints *joints, int32_t joint);

/* Whether there are enough roles to tell which way the body faces. */
bool is_body(const role_joints *joints);

stance stance_of(const role_joints *joints, const vec3 *positions);
/* With no joint turned. For points it is all NaN. */
stance stance_at_rest(const mocap_clip *clip);

/* These give NaN where the stance lacks what they need. */
vec3 stance_pelvis(const stance *self);
vec3 stance_shoulders(const stance *self);
vec3 stance_spine(const stance *self);

/* Each part's rotation from a T-pose that has Y up and faces +Z. Entries that come in as finite
 * are kept. The others are worked out from positions, and failing that follow their parent.
 * `upright` is the rotation of a body that gives no clue. */
void stance_orient(const stance *self, quat upright, quat parts[ROLE_COUNT]);

/* The same for the hips and chest alone. */
void stance_orient_trunk(const stance *self, quat upright, quat parts[ROLE_COUNT]);

/* An upper arm or thigh, known by the role of its shoulder or hip. It lies `along` in a T-pose, and
 * the joint below bends about `hinge`. It swings from `relaxed`, the middle of its range, so that
 * the one direction in which a swing is undefined is out of reach. */
typedef struct limb_axes {
    vec3 along, relaxed, hinge;
} limb_axes;

limb_axes limb_axes_of(role upper);
/* The forearm or shin. */
vec3 stance_lower_bone(const stance *self, role upper);

/* Three steps to a limb's rotation: its swing; the axis that it is seen to bend about, in the
 * world, with a length from 0 to 1 that says how surely; and the twist that this gives. */
quat limb_untwisted(const stance *pose, role upper, quat parent);
vec3 limb_hinge(const stance *pose, role upper, quat untwisted);
quat limb_twisted(quat untwisted, role upper, vec3 hinge);
/* The rotation of the forearm or shin, given the one above and its own direction. */
quat limb_lower(quat rotation, role upper, vec3 direction);

/* Sets every entry to NaN, for stance_orient. */
void forget_orientations(quat parts[ROLE_COUNT]);

/* Turns `rotation` as little as makes its local `axis` point along `direction`, if that is finite
 * and has a length. */
quat aim(quat rotation, vec3 axis, vec3 direction);

/* The turn about the local `axis` that brings the local `pointer` nearest to `direction`. */
float twist_angle(quat rotation, vec3 axis, vec3 pointer, vec3 direction);

/* `to`, or as near it as a turn of `most` radians gets from `from`. */
static inline quat quat_toward(quat from, quat to, float most) {
    float cosine = fabsf(quat_dot(from, to));
    return cosine < cosf(most / 2) ? quat_slerp(from, to, most / (2 * acosf(cosine))) : to;
}

#endif
