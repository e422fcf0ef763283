#include "libmocap/cycles/ground.h"

#include "common/error.h"
#include "common/memory.h"
#include "libmocap/body/contacts.h"
#include "libmocap/body/stance.h"
#include "libmocap/clip/axes.h"

#include <string.h>

/* In leg lengths. */
static const float STILL_JOINT = 1e-3f, REFERENCE_POSE_LEAP = 0.4f;
static const double WIDEST_SMOOTHING = 1000; /* frames */

static bool strays(const mocap_clip *clip, size_t joint, float distance) {
    vec3 first = clip_translation(clip, 0, joint);
    for (size_t frame = 1; frame < clip->frame_count; frame++)
        if (vec3_distance(clip_translation(clip, frame, joint), first) > distance)
            return true;
    return false;
}

int32_t find_carrier(const mocap_clip *const *clips, size_t count, float leg_length) {
    int32_t top = MAX(clip_find_role(clips[0], ROLE_HIPS), 0), moving = NO_JOINT;
    for (int32_t joint = top; joint != NO_JOINT; joint = clips[0]->parents[joint]) {
        top = joint;
        for (size_t i = 0; i < count && moving != joint; i++)
            if (strays(clips[i], (size_t)joint, STILL_JOINT * leg_length))
                moving = joint;
    }
    return moving == NO_JOINT ? top : moving;
}

static float leap_after(const mocap_clip *clip, size_t frame) {
    stance before, after;
    clip_locate_roles(clip, frame, before.at, NULL);
    clip_locate_roles(clip, frame + 1, after.at, NULL);
    float farthest =
        vec3_distance(clip_translation(clip, frame, 0), clip_translation(clip, frame + 1, 0));
    for (role which = 0; which < ROLE_COUNT; which++)
        farthest = fmaxf(farthest, vec3_distance(before.at[which], after.at[which]));
    return farthest;
}

bool starts_with_reference_pose(const mocap_clip *clip) {
    return clip->frame_count >= 4 && clip->kind == MOCAP_SKELETON &&
           leap_after(clip, 0) >=
               fmaxf(REFERENCE_POSE_LEAP * leg_length_of(clip), 5 * leap_after(clip, 1));
}

airbend_status ground_measure(ground *self, const mocap_clip *clip, airbend_error *error) {
    if (clip->kind == MOCAP_CHANNELS)
        return fail(error, AIRBEND_EINVAL, "there are no joints to move");
    double unit;
    *self = (ground){.carrier = NO_JOINT, .leg = leg_length_of(clip)};
    mocap_clip_guess_space(clip, &unit, &self->up_axis);
    self->upright = turn_between_axes(self->up_axis, MOCAP_AXIS_Y);
    self->is_left_handed = mocap_clip_guess_handedness(clip) == MOCAP_HANDED_LEFT;
    if (clip->kind == MOCAP_SKELETON)
        self->carrier = find_carrier(&clip, 1, self->leg);
    return AIRBEND_OK;
}

static vec3 middle_of_points(const mocap_clip *clip, size_t frame) {
    vec3 sum = {0, 0, 0};
    float count = 0;
    for (size_t point = 0; point < clip->joint_count; point++)
        if (vec3_is_finite(clip_translation(clip, frame, point))) {
            sum = vec3_add(sum, clip_translation(clip, frame, point));
            count++;
        }
    return count > 0 ? vec3_scale(sum, 1 / count) : VEC3_NAN;
}

/* NaN where the frame doesn't tell. */
static placement place_of(const ground *self, const mocap_clip *clip, size_t frame) {
    stance pose;
    clip_locate_roles(clip, frame, pose.at, NULL);
    vec3 root = vec3_is_finite(pose.at[ROLE_HIPS]) ? pose.at[ROLE_HIPS] : stance_pelvis(&pose);
    vec3 across = {0, 0, 0};
    for (int i = 0; i < 2; i++) {
        role left = i == 0 ? ROLE_LEFT_HIP : ROLE_LEFT_SHOULDER;
        vec3 line = vec3_sub(pose.at[left], pose.at[role_mirror(left)]);
        if (vec3_is_finite(line))
            across =
                vec3_add(across, vec3_scale(vec3_normalize(line), self->is_left_handed ? -1 : 1));
    }
    if (self->carrier != NO_JOINT) {
        joint_pose carrier = clip_locate_joint(clip, frame, self->carrier);
        root = vec3_is_finite(root) ? root : carrier.position;
        if (vec3_length(across) == 0)
            across = quat_rotate(quat_mul(carrier.rotation, quat_conjugate(self->upright)),
                                 (vec3){1, 0, 0});
    } else if (clip_find_role(clip, ROLE_HIPS) == NO_JOINT &&
               clip_find_role(clip, ROLE_LEFT_HIP) == NO_JOINT) {
        root = middle_of_points(clip, frame);
    }
    root = quat_rotate(self->upright, root);
    across = quat_rotate(self->upright, across);
    return (placement){root.x, root.z, vec3_length(across) > 0 ? atan2f(-across.z, across.x) : NAN};
}

/* What a frame lacks comes from the one before, or at the start from the first that has it. */
static void hold_values(placement *places, size_t count) {
    placement known = {0};
    for (size_t frame = count; frame-- > 0;) {
        placement own = places[frame];
        known = (placement){isfinite(own.x + own.z) ? own.x : known.x,
                            isfinite(own.x + own.z) ? own.z : known.z,
                            isfinite(own.yaw) ? own.yaw : known.yaw};
    }
    for (placement *own = places; own < places + count; known = *own++) {
        if (!isfinite(own->x + own->z))
            *own = (placement){known.x, known.z, own->yaw};
        own->yaw = known.yaw + (isfinite(own->yaw) ? remainder(own->yaw - known.yaw, 2 * PI) : 0);
    }
}

airbend_status ground_trace(const ground *self, const mocap_clip *clip, placement **places,
                            airbend_error *error) {
    *places = alloc_array(clip->frame_count, sizeof **places);
    if (!*places)
        return fail_memory(error);
    for (size_t frame = 0; frame < clip->frame_count; frame++)
        (*places)[frame] = place_of(self, clip, frame);
    hold_values(*places, clip->frame_count);
    return AIRBEND_OK;
}

/* The straight line that best fits the places near a frame, at that frame. */
static placement fit_line(const placement *places, size_t count, size_t frame, double reach) {
    double radius = fmin(reach, WIDEST_SMOOTHING) + 1, moments[3] = {0};
    placement sums[2] = {0};
    size_t last = MIN(frame + (size_t)radius, count - 1);
    for (size_t other = frame - MIN(frame, (size_t)radius); other <= last; other++) {
        double apart = (double)other - (double)frame;
        double weight = smoothstep((float)(1 - fabs(apart) / radius));
        for (int power = 0; power < 2; power++) {
            moments[power] += weight;
            sums[power] = (placement){sums[power].x + weight * places[other].x,
                                      sums[power].z + weight * places[other].z,
                                      sums[power].yaw + weight * places[other].yaw};
            weight *= apart;
        }
        moments[2] += weight;
    }
    double determinant = moments[0] * moments[2] - moments[1] * moments[1];
    if (!(determinant > 1e-9))
        return places[frame];
    double level = moments[2] / determinant, slope = moments[1] / determinant;
    return (placement){level * sums[0].x - slope * sums[1].x, level * sums[0].z - slope * sums[1].z,
                       level * sums[0].yaw - slope * sums[1].yaw};
}

bool places_smooth(placement *places, size_t count, double position_reach, double yaw_reach) {
    placement *raw = copy_array(places, count, sizeof *places);
    if (!raw)
        return false;
    for (size_t frame = 0; frame < count; frame++) {
        places[frame] = fit_line(raw, count, frame, position_reach);
        places[frame].yaw = fit_line(raw, count, frame, yaw_reach).yaw;
    }
    free(raw);
    return true;
}

void places_even_out(placement *places, size_t count, bool turns) {
    placement first = places[0], move = placement_between(first, places[count - 1]);
    double lead = 0;
    move.yaw = turns ? remainder(move.yaw, 2 * PI) : 0;
    for (size_t frame = 0; frame < count; frame++) {
        double part = (double)frame / (double)MAX(count - 1, 1);
        placement even = placement_then(first, placement_along_arc(move, part));
        lead += (places[frame].yaw - even.yaw) / (double)count;
        places[frame] = even;
    }
    for (size_t frame = 0; frame < count; frame++)
        places[frame].yaw += lead;
}

/* The carrier takes its own tree along, and any other tree moves by its root. */
static bool is_moved(const ground *self, const mocap_clip *clip, int32_t joint) {
    int32_t top = self->carrier;
    if (joint == top || clip->parents[joint] != NO_JOINT)
        return joint == top;
    while (top != NO_JOINT && clip->parents[top] != NO_JOINT)
        top = clip->parents[top];
    return joint != top;
}

airbend_status ground_copy(const ground *self, const mocap_clip *clip, size_t first, size_t count,
                           mocap_clip **out, airbend_error *error) {
    TRY(clip_new_like(clip, out, error));
    mocap_clip *to = *out;
    for (size_t joint = 0; clip->kind == MOCAP_SKELETON && joint < clip->joint_count; joint++)
        if (is_moved(self, clip, (int32_t)joint))
            clip_let_move(to, joint);
    TRY(clip_resize(to, count, error));
    for (size_t frame = 0; frame < count; frame++) {
        to->times[frame] = clip->times[first + frame] - clip->times[first];
        for (size_t joint = 0; joint < to->joint_count; joint++)
            if (to->slots[joint] != NO_SLOT)
                clip_frame_positions(to, frame)[to->slots[joint]] =
                    clip_translation(clip, first + frame, joint);
    }
    if (clip->kind == MOCAP_SKELETON)
        memcpy(to->rotations, clip_frame_rotations(clip, first),
               count * to->joint_count * sizeof(quat));
    if (clip->channel_count > 0)
        memcpy(to->channels, clip_frame_channels(clip, first),
               count * to->channel_count * sizeof(float));
    return AIRBEND_OK;
}

void ground_move(const ground *self, mocap_clip *clip, size_t frame, placement by, float lift) {
    quat back = quat_conjugate(self->upright);
    quat turn =
        quat_from_axis_angle(axis_direction(self->up_axis), (float)remainder(by.yaw, 4 * PI));
    vec3 shift = quat_rotate(back, (vec3){(float)by.x, lift, (float)by.z});
    for (int32_t joint = 0; joint < (int32_t)clip->joint_count; joint++) {
        if (!is_moved(self, clip, joint))
            continue;
        joint_pose above = clip->parents[joint] == NO_JOINT
                               ? (joint_pose){{0, 0, 0}, QUAT_IDENTITY}
                               : clip_locate_joint(clip, frame, clip->parents[joint]);
        quat inward = quat_conjugate(above.rotation);
        vec3 *at = &clip_frame_positions(clip, frame)[clip->slots[joint]];
        vec3 world = vec3_add(above.position, quat_rotate(above.rotation, *at));
        *at = quat_rotate(inward,
                          vec3_sub(vec3_add(quat_rotate(turn, world), shift), above.position));
        if (clip->kind == MOCAP_SKELETON) {
            quat *own = &clip_frame_rotations(clip, frame)[joint];
            *own = quat_normalize(quat_mul(quat_mul(inward, quat_mul(turn, above.rotation)), *own));
        }
    }
}
