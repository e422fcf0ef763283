#include "libmocap/avatar/blend_tree.h"

#include "common/memory.h"
#include "libmocap/clip/axes.h"

#include <string.h>

/* Frames over which a playback slows to a halt at the end of its take. */
#define BRAKING_FRAMES 1.5

/* A playback between its frames, as a cubic through four of them. */
typedef struct taps {
    size_t frames[4];
    float weights[4];
} taps;

playback *blend_branch_lead(blend_branch *self) {
    return self->count > 0 ? &self->playbacks[self->count - 1] : NULL;
}

void blend_branch_play(blend_branch *self, playback next) {
    next.faded = self->count == 0;
    if (self->count < MOST_PLAYBACKS)
        self->playbacks[self->count++] = next;
}

static double last_frame(const playback *playing) {
    return (double)(playing->from->first + playing->from->count - 1);
}

void blend_tree_advance(blend_tree *self, float seconds, float fade_seconds) {
    for (mocap_section section = 0; section < MOCAP_SECTION_COUNT; section++) {
        blend_branch *branch = &self->branches[section];
        size_t first_heard = 0;
        for (size_t i = 0; i < branch->count; i++) {
            playback *playing = &branch->playbacks[i];
            double left = last_frame(playing) - playing->frame;
            playing->frame +=
                fmin(left, playing->pace * seconds * CUE_RATE * fmin(1, left / BRAKING_FRAMES));
            playing->faded = fminf(1, playing->faded + seconds / fade_seconds);
            first_heard = playing->faded == 1 ? i : first_heard;
        }
        branch->count -= first_heard;
        memmove(branch->playbacks, branch->playbacks + first_heard,
                branch->count * sizeof(playback));
    }
}

/* Catmull-Rom, so that speeds do not step from frame to frame. */
static taps taps_of(const playback *playing) {
    double whole = floor(playing->frame);
    float t = (float)(playing->frame - whole), u = 1 - t;
    taps at = {.weights = {-t * u * u / 2, 1 + t * t * (1.5f * t - 2.5f),
                           1 + u * u * (1.5f * u - 2.5f), -u * t * t / 2}};
    for (int i = 0; i < 4; i++)
        at.frames[i] =
            (size_t)fmin(fmax(whole + i - 1, (double)playing->from->first), last_frame(playing));
    return at;
}

static quat sample(const motion_library *library, const taps *at, size_t joint) {
    quat nearest = library->rotations[at->frames[1] * library->joint_count + joint], sum = {0};
    for (int i = 0; i < 4; i++) {
        quat tap = library->rotations[at->frames[i] * library->joint_count + joint];
        sum = quat_add_scaled(sum, quat_nearest_sign(tap, nearest), at->weights[i]);
    }
    return quat_normalize(sum);
}

static void fade_footing(foot_contact *mix, const motion_library *library, const taps *at,
                         float share) {
    foot_contact next = {0};
    for (int i = 0; i < 4; i++) {
        const foot_contact *tap = &library->contacts[at->frames[i]];
        next.height += at->weights[i] * tap->height;
        next.lift += at->weights[i] * tap->lift;
        for (int side = 0; side < 2; side++)
            next.planted[side] += at->weights[i] * tap->planted[side];
    }
    mix->height += share * (next.height - mix->height);
    mix->lift += share * (next.lift - mix->lift);
    float support = fmaxf(mix->planted[0], mix->planted[1]);
    support += share * (clampf(fmaxf(next.planted[0], next.planted[1]), 0, 1) - support);
    for (int side = 0; side < 2; side++)
        mix->planted[side] += share * (clampf(next.planted[side], 0, 1) - mix->planted[side]);
    /* Between two poses that each stand on something, one foot stays down. */
    mix->planted[mix->planted[1] > mix->planted[0]] = support;
}

static mocap_avatar_source source_of(const playback *playing, float weight) {
    const library_take *from = playing->from;
    return (mocap_avatar_source){from->take,
                                 from->start + (playing->frame - (double)from->first) / CUE_RATE,
                                 weight, from->mirrored, playing->tracked};
}

foot_contact blend_tree_mix(const blend_tree *self, const motion_library *library,
                            const mocap_section *sections, quat *rotations,
                            mocap_avatar_source sources[MOCAP_SECTION_COUNT]) {
    foot_contact mix = {0};
    for (mocap_section section = 0; section < MOCAP_SECTION_COUNT; section++)
        for (size_t i = 0; i < self->branches[section].count; i++) {
            const playback *playing = &self->branches[section].playbacks[i];
            taps at = taps_of(playing);
            float share = smoothstep(playing->faded);
            for (size_t joint = 0; joint < library->joint_count; joint++)
                if (sections[joint] == section) {
                    quat next = sample(library, &at, joint);
                    rotations[joint] = i == 0 ? next : quat_slerp(rotations[joint], next, share);
                }
            if (section == MOCAP_SECTION_LEGS)
                fade_footing(&mix, library, &at, share);
            sources[section].weight *= 1 - share;
            if (share >= sources[section].weight)
                sources[section] = source_of(playing, share);
        }
    return mix;
}
