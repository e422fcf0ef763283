/* Sampling poses, and forward kinematics. */
#include "libmocap/clip/clip.h"

#include "common/memory.h"

/* A time this near a frame, as a part of the gap, is that frame. Rounding must not let an
 * untracked neighbour spoil it. */
#define ON_FRAME 1e-5

static clip_moment moment_of_frame(const mocap_clip *self, size_t frame) {
    frame = MIN(frame, self->frame_count - 1);
    return (clip_moment){frame, frame, 0};
}

clip_moment clip_moment_at(const mocap_clip *self, double time) {
    size_t before = 0, after = self->frame_count - 1;
    if (!(time > self->times[before]))
        return moment_of_frame(self, before);
    if (time >= self->times[after])
        return moment_of_frame(self, after);
    while (after - before > 1) {
        size_t middle = before + (after - before) / 2;
        if (self->times[middle] <= time)
            before = middle;
        else
            after = middle;
    }
    double weight = (time - self->times[before]) / (self->times[after] - self->times[before]);
    if (weight < ON_FRAME || weight > 1 - ON_FRAME)
        return moment_of_frame(self, weight < ON_FRAME ? before : after);
    return (clip_moment){before, after, (float)weight};
}

static quat rotation_at(const mocap_clip *self, clip_moment at, size_t joint) {
    if (self->kind != MOCAP_SKELETON)
        return QUAT_IDENTITY;
    quat before = clip_frame_rotations(self, at.before)[joint];
    if (at.before == at.after)
        return before;
    return quat_slerp(before, clip_frame_rotations(self, at.after)[joint], at.weight);
}

static void sample_pose(const mocap_clip *self, clip_moment at, vec3 *translations,
                        quat *rotations) {
    for (size_t joint = 0; translations && joint < self->joint_count; joint++) {
        translations[joint] = clip_translation(self, at.before, joint);
        if (at.before != at.after)
            translations[joint] =
                vec3_lerp(translations[joint], clip_translation(self, at.after, joint), at.weight);
    }
    for (size_t joint = 0; rotations && joint < self->joint_count; joint++)
        rotations[joint] = rotation_at(self, at, joint);
}

static void sample_positions(const mocap_clip *self, clip_moment at, vec3 *positions) {
    if (self->kind != MOCAP_SKELETON) {
        sample_pose(self, at, positions, NULL);
        return;
    }
    quat rotations[MOCAP_MAX_JOINTS];
    sample_pose(self, at, positions, rotations);
    mocap_clip_pose_to_world(self, positions, rotations);
}

void mocap_clip_pose_to_world(const mocap_clip *clip, vec3 *translations, quat *rotations) {
    for (size_t joint = 0; joint < clip->joint_count; joint++) {
        int32_t parent = clip->parents[joint];
        if (parent == NO_JOINT)
            continue;
        translations[joint] =
            vec3_add(translations[parent], quat_rotate(rotations[parent], translations[joint]));
        rotations[joint] = quat_mul(rotations[parent], rotations[joint]);
    }
}

void mocap_clip_pose(const mocap_clip *clip, size_t frame, vec3 *translations, quat *rotations) {
    sample_pose(clip, moment_of_frame(clip, frame), translations, rotations);
}

void mocap_clip_pose_at(const mocap_clip *clip, double time, vec3 *translations, quat *rotations) {
    sample_pose(clip, clip_moment_at(clip, time), translations, rotations);
}

void mocap_clip_positions(const mocap_clip *clip, size_t frame, vec3 *positions) {
    sample_positions(clip, moment_of_frame(clip, frame), positions);
}

void mocap_clip_positions_at(const mocap_clip *clip, double time, vec3 *positions) {
    sample_positions(clip, clip_moment_at(clip, time), positions);
}
