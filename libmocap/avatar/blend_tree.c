#include "libmocap/avatar/blend_tree.h"

#include "common/memory.h"
#include "libmocap/clip/axes.h"

#include <string.h>

/* Frames over which a voice slows to a halt at the end of its passage. */
#define BRAKING_FRAMES 1.5

/* A voice between its frames, as a cubic through four of them. */
typedef struct taps {
    size_t frames[4];
    float weights[4];
} taps;

voice *blend_branch_lead(blend_branch *self) {
    return self->count > 0 ? &self->voices[self->count - 1] : NULL;
}

void blend_branch_play(blend_branch *self, voice next) {
    next.faded = self->count == 0;
    if (self->count < MOST_VOICES)
        self->voices[self->count++] = next;
}

static double last_frame(const voice *playing) {
    return (double)(playing->from->first + playing->from->count - 1);
}

void blend_tree_advance(blend_tree *self, float seconds, float fade_seconds) {
    for (mocap_section section = 0; section < MOCAP_SECTION_COUNT; section++) {
        blend_branch *branch = &self->branches[section];
        size_t first_heard = 0;
        for (size_t i = 0; i < branch->count; i++) {
            voice *playing = &branch->voices[i];
            double left = last_frame(playing) - playing->frame;
            playing->frame +=
                fmin(left, playing->pace * seconds * CUE_RATE * fmin(1, left / BRAKING_FRAMES));
            playing->faded = fminf(1, playing->faded + seconds / fade_seconds);
            first_heard = playing->faded == 1 ? i : first_heard;
        }
        branch->count -= first_heard;
        memmove(branch->voices, branch->voices + first_heard, branch->count * sizeof(voice));
    }
}

/* Catmull-Rom, so that speeds do not step from frame to frame. */
static taps taps_of(const voice *playing) {
    double whole = floor(playing->frame);
    float t = (float)(playing->frame - whole), u = 1 - t;
    taps at = {.weights = {-t * u * u / 2, 1 + t * t * (1.5f * t - 2.5f),
                           1 + u * u * (1.5f * u - 2.5f), -u * t * t / 2}};
    for (int i = 0; i < 4; i++)
        at.frames[i] =
            (size_t)fmin(fmax(whole + i - 1, (double)playing->from->first), last_frame(playing));
    return at;
}

static quat sample(const repertoire *library, const taps *at, size_t joint) {
    quat nearest = library->rotations[at->frames[1] * library->joint_count + joint], sum = {0};
    for (int i = 0; i < 4; i++) {
        quat tap = library->rotations[at->frames[i] * library->joint_count + joint];
        sum = quat_add_scaled(sum, quat_nearest_sign(tap, nearest), at->weights[i]);
    }
    return quat_normalize(sum);
}

static void fade_footing(footing *mix, const repertoire *library, const taps *at, float share) {
    footing next = {0};
    for (int i = 0; i < 4; i++) {
        const footing *tap = &library->footings[at->frames[i]];
        next.height += at->weights[i] * tap->height;
        for (int side = 0; side < 2; side++)
            next.planted[side] += at->weights[i] * tap->planted[side];
    }
    mix->height += share * (next.height - mix->height);
    for (int side = 0; side < 2; side++)
        mix->planted[side] += share * (clampf(next.planted[side], 0, 1) - mix->planted[side]);
}

static mocap_avatar_source source_of(const voice *playing, float weight) {
    const passage *from = playing->from;
    return (mocap_avatar_source){from->take,
                                 from->start + (playing->frame - (double)from->first) / CUE_RATE,
                                 weight, from->mirrored, playing->tracked};
}

footing blend_tree_mix(const blend_tree *self, const repertoire *library,
                       const mocap_section *sections, quat *rotations,
                       mocap_avatar_source sources[MOCAP_SECTION_COUNT]) {
    footing mix = {0};
    for (mocap_section section = 0; section < MOCAP_SECTION_COUNT; section++)
        for (size_t i = 0; i < self->branches[section].count; i++) {
            const voice *playing = &self->branches[section].voices[i];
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
