#include "libmocap/body/contacts.h"

#include "common/error.h"
#include "common/math/quantile.h"
#include "common/memory.h"

/* Contact fades out between these speeds and heights, in leg lengths. */
static const float STILL_SPEED = 0.4f, MOVING_SPEED = 1.2f, LOW = 0.1f, HIGH = 0.2f;
static const float SPEED_SECONDS = 0.03f; /* to each side */
static const float UNEVEN = 0.06f;        /* how far off a level floor can seem to be */
static const float LONGEST_FLIGHT = 1.2f; /* seconds */

float leg_length_of(const mocap_clip *clip) {
    float half = 0;
    /* A recording of points often starts before the performer is in view. */
    for (size_t frame = 0; frame < (clip->kind == MOCAP_POINTS ? clip->frame_count : 1); frame++) {
        stance pose;
        bounds box = BOUNDS_EMPTY;
        clip_locate_roles(clip, frame, pose.at, &box);
        float leg = vec3_distance(pose.at[ROLE_LEFT_HIP], pose.at[ROLE_LEFT_KNEE]) +
                    vec3_distance(pose.at[ROLE_LEFT_KNEE], pose.at[ROLE_LEFT_ANKLE]);
        if (leg > 0)
            return leg;
        half = half > 0 ? half : bounds_longest_side(&box) / 2;
    }
    return half > 0 ? half : 1;
}

/* 1 for a height that is the floor's, give or take, and 0 for a step's. */
static float nearness_to_floor(float height) {
    return 1 - smoothstep(fabsf(height) / UNEVEN - 1);
}

/* How far a flat foot's ankle is above its toes. The contacts are stillness alone so far. */
static float instep_of(const trail *path, const footing_frame *frames, size_t side, float *values) {
    size_t count = 0;
    for (size_t frame = 0; frame < path->count; frame++) {
        const float *still = frames[frame].feet[side].contacts;
        const vec3 *points = path->frames[frame].points + 2 * side;
        if (still[0] == 1 && still[1] == 1)
            values[count++] = points[0].y - points[1].y;
    }
    return count > 0 ? clampf(quantile(values, count, 0.5), 0, HIGH) : UNEVEN;
}

/* The lowest level that the feet rest on for a good part of the take. */
static float floor_of(const trail *path, const footing_frame *frames, float *values) {
    size_t count = 0, near = 0;
    for (size_t i = 0; i < FOOT_COUNT * path->count; i++) {
        const footing *foot = &frames[i / FOOT_COUNT].feet[i % FOOT_COUNT];
        if (footing_grip(foot) == 1 && isfinite(foot->height))
            values[count++] = foot->height;
    }
    if (count == 0)
        return NAN;
    float low = quantile(values, count, 0.05);
    while (near < count && values[near] <= low + LOW)
        near++;
    float floor = values[near / 2];
    /* Someone who lies with their feet up is still above it. */
    for (size_t frame = 0; frame < path->count; frame++)
        values[frame] = path->frames[frame].pelvis.y;
    return fminf(floor, quantile_of_finite(values, path->count, 0.1f) - UNEVEN);
}

/* A foot that rests a little over or under the floor belongs on it. The correction is smooth, since
 * a nearly straight knee would make much of any jolt. */
static void settle_on_floor(const trail *path, footing_frame *frames, size_t side, float *values) {
    for (size_t frame = 0; frame < path->count; frame++) {
        const footing *foot = &frames[frame].feet[side];
        values[2 * frame] = foot->bearing * foot->height * nearness_to_floor(foot->height);
        values[2 * frame + 1] = foot->bearing;
    }
    series_smooth((frame_series){values, 2, path->count, path->fps}, 2, 0.15f);
    for (size_t frame = 0; frame < path->count; frame++)
        frames[frame].feet[side].height -= values[2 * frame] / (values[2 * frame + 1] + 1e-3f);
}

/* `values` is room for two per frame. */
static float find(const trail *path, footing_frame *frames, float *values) {
    float insteps[FOOT_COUNT];
    for (size_t side = 0; side < FOOT_COUNT; side++) {
        for (size_t i = 0; i < 2 * path->count; i++) {
            float speed = vec3_length(trail_velocity(path, i / 2, 2 * side + i % 2, SPEED_SECONDS));
            frames[i / 2].feet[side].contacts[i % 2] =
                smoothstep((MOVING_SPEED - speed) / (MOVING_SPEED - STILL_SPEED));
        }
        insteps[side] = instep_of(path, frames, side, values);
        for (size_t frame = 0; frame < path->count; frame++) {
            const vec3 *points = path->frames[frame].points + 2 * side;
            frames[frame].feet[side].height = fminf(points[0].y - insteps[side], points[1].y);
        }
    }
    float floor = floor_of(path, frames, values);
    if (isnan(floor))
        return floor;

    /* What the lower foot keeps coming back to is the ground, be it a stair or a box. */
    frame_series grounds = {values, 1, path->count, path->fps}, least = grounds;
    least.first += path->count;
    for (size_t frame = 0; frame < path->count; frame++)
        values[frame] = fminf(frames[frame].feet[0].height, frames[frame].feet[1].height) - floor;
    series_least(grounds, least, LONGEST_FLIGHT / 2, 1);
    series_least(least, grounds, LONGEST_FLIGHT / 2, -1);
    for (size_t frame = 0; frame < path->count; frame++) {
        float ground = values[frame] * (1 - nearness_to_floor(values[frame]));
        frames[frame].lowest = fminf(ground, 0);
        for (size_t side = 0; side < FOOT_COUNT; side++) {
            footing *foot = &frames[frame].feet[side];
            for (size_t end = 0; end < 2; end++) {
                float above = path->frames[frame].points[2 * side + end].y -
                              (end == 0 ? insteps[side] : 0) - floor - ground;
                foot->contacts[end] *= smoothstep((HIGH - above) / (HIGH - LOW));
            }
            foot->bearing = footing_grip(foot);
            foot->height -= floor;
        }
    }
    for (size_t side = 0; side < FOOT_COUNT; side++)
        settle_on_floor(path, frames, side, values);
    return floor;
}

airbend_status footings_find(const trail *path, footing_frame *frames, float *floor,
                             airbend_error *error) {
    float *values = alloc_array(path->count, 2 * sizeof *values);
    if (!values)
        return fail_memory(error);
    *floor = find(path, frames, values);
    for (size_t frame = 0; isnan(*floor) && frame < path->count; frame++)
        frames[frame] = (footing_frame){0};
    free(values);
    return AIRBEND_OK;
}

airbend_status contacts_detect(const mocap_clip *clip, mocap_axis up_axis, float *strengths,
                               airbend_error *error) {
    trail path;
    TRY(trail_of_clip(&path, clip, up_axis, leg_length_of(clip), error));
    footing_frame *frames = alloc_array(path.count, sizeof *frames);
    float floor;
    airbend_status status =
        frames ? footings_find(&path, frames, &floor, error) : fail_memory(error);
    for (size_t point = 0; status == AIRBEND_OK && point < CONTACT_COUNT; point++) {
        bool is_there = clip_find_role(clip, CONTACT_ROLES[point]) != NO_JOINT;
        for (size_t frame = 0; frame < path.count; frame++)
            strengths[frame * CONTACT_COUNT + point] =
                is_there ? frames[frame].feet[point / 2].contacts[point % 2] : 0;
    }
    free(frames);
    free(path.frames);
    return status;
}
