/* A loop is closed as its body sees it, from a point that goes evenly from start to end. The gap in
 * pose is spread over the whole cycle, and the one in velocity over the frames beside the seam. */
#include "libmocap/cycles/loop.h"

#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "libmocap/body/plant.h"
#include "libmocap/clip/axes.h"
#include "libmocap/edit/time.h"

#include <mocap/edit.h>
#include <mocap/loop.h>

#include <string.h>

enum { LEAST_FRAMES = 4, COPIES = 3 };
static const double EASING_SECONDS = 0.15, LEAST_TURN = 25 * RADIANS_PER_DEGREE;
static const double LEAST_TRAVEL = 0.15; /* leg lengths */

/* Makes values[last] `sign` times values[0], and the step into it that of the step out. */
static void close_series(float *values, size_t stride, size_t last, size_t easing, float sign) {
    float gap = sign * values[0] - values[last * stride];
    for (size_t i = 0; i <= last; i++) {
        float part = (float)i / (float)last;
        values[i * stride] += gap * (part - (1 - part) * sign) / 2;
    }
    values[last * stride] = sign * values[0];
    float kink =
        values[stride] - values[0] - sign * (values[last * stride] - values[(last - 1) * stride]);
    for (size_t i = 1; i < easing; i++) {
        float left = (float)(easing - i) / (float)(easing - 1);
        float change = kink / 2 * (float)i * left * left;
        values[i * stride] -= change;
        values[(last - i) * stride] -= sign * change;
    }
}

static void close_poses(mocap_clip *clip) {
    size_t last = clip->frame_count - 1, joints = clip->joint_count;
    size_t easing = (size_t)fmin(fmax(EASING_SECONDS * clip->fps, 2), (double)(last + 1) / 2);
    for (size_t i = 0; i < 3 * clip->slot_count; i++)
        close_series((float *)clip->positions + i, 3 * clip->slot_count, last, easing, 1);
    for (size_t joint = 0; clip->kind == MOCAP_SKELETON && joint < joints; joint++) {
        quat *own = clip->rotations + joint;
        for (size_t frame = 1; frame <= last; frame++)
            own[frame * joints] = quat_nearest_sign(own[frame * joints], own[(frame - 1) * joints]);
        /* After a somersault, the same rotation has the other sign. */
        float sign = quat_dot(own[0], own[last * joints]) < 0 ? -1 : 1;
        for (size_t part = 0; part < 4; part++)
            close_series((float *)own + part, 4 * joints, last, easing, sign);
        for (size_t frame = 0; frame <= last; frame++)
            own[frame * joints] = quat_normalize(own[frame * joints]);
    }
}

/* Takes each frame from one place to another, and closes the poses in between. */
static void close_between(const ground *on, mocap_clip *clip, const placement *from,
                          const placement *to) {
    for (size_t frame = 0; frame < clip->frame_count; frame++)
        ground_move(on, clip, frame, placement_inverse(from[frame]), 0);
    close_poses(clip);
    for (size_t frame = 0; frame < clip->frame_count; frame++)
        ground_move(on, clip, frame, to[frame], 0);
}

static void copy_pose(const mocap_clip *from, size_t frame, mocap_clip *to, size_t to_frame) {
    memcpy(clip_frame_positions(to, to_frame), clip_frame_positions(from, frame),
           from->slot_count * sizeof(vec3));
    memcpy(clip_frame_rotations(to, to_frame), clip_frame_rotations(from, frame),
           from->joint_count * sizeof(quat));
}

/* A stance may span the seam, so the feet are planted with a cycle before and another after. */
static airbend_status plant_cycle(const ground *on, mocap_clip *clip, const placement *places,
                                  airbend_error *error) {
    size_t last = clip->frame_count - 1;
    placement onward = placement_then(places[last], placement_inverse(places[0]));
    const placement moves[COPIES] = {placement_inverse(onward), {0}, onward};
    mocap_clip *row = NULL;
    airbend_status status = clip_new_like(clip, &row, error);
    if (status == AIRBEND_OK)
        status = clip_resize(row, COPIES * last + 1, error);
    for (size_t frame = 0; status == AIRBEND_OK && frame <= COPIES * last; frame++) {
        size_t copy = MIN(frame / last, COPIES - 1);
        copy_pose(clip, frame - copy * last, row, frame);
        ground_move(on, row, frame, moves[copy], 0);
    }
    if (status == AIRBEND_OK) {
        clip_set_rate(row, 0, clip->fps);
        status = clip_finish(row, error);
    }
    if (status == AIRBEND_OK)
        status = clip_plant_feet(row, NULL, error);
    for (size_t frame = 0; status == AIRBEND_OK && frame <= last; frame++)
        copy_pose(row, last + frame, clip, frame);
    mocap_clip_free(row);
    return status;
}

static void plan_course(const ground *on, const placement *even, size_t count, placement *course) {
    placement first = even[0], last = even[count - 1];
    bool turns = fabs(last.yaw - first.yaw) > LEAST_TURN;
    first.yaw = last.yaw = (first.yaw + last.yaw) / 2;
    if (placement_distance(first, last) < LEAST_TRAVEL * on->leg)
        last = first;
    for (size_t frame = 0; frame < count; frame++)
        course[frame] =
            turns ? even[frame] : placement_lerp(first, last, (double)frame / (double)(count - 1));
}

airbend_status close_cycle(const ground *on, const mocap_clip *clip, cycle_span span,
                           mocap_clip **out, airbend_error *error) {
    size_t count = span.last - span.first + 1;
    TRY(ground_copy(on, clip, span.first, count, out, error));
    placement *even;
    TRY(ground_trace(on, *out, &even, error));
    placement *course = alloc_array(count, sizeof *course);
    airbend_status status = course ? AIRBEND_OK : fail_memory(error);
    if (course) {
        places_even_out(even, count, true);
        plan_course(on, even, count, course);
        close_between(on, *out, even, course);
    }
    if (course && clip->kind == MOCAP_SKELETON) {
        status = plant_cycle(on, *out, course, error);
        close_between(on, *out, course, course);
    }
    free(even);
    free(course);
    return status;
}

static airbend_status choose_span(const ground *on, const mocap_clip *clip, double shortest,
                                  cycle_span *span, airbend_error *error) {
    size_t first = starts_with_reference_pose(clip);
    if (clip->frame_count < LEAST_FRAMES + first)
        return fail(error, AIRBEND_EINVAL, "a loop needs at least %d frames", LEAST_FRAMES);
    *span = (cycle_span){first, clip->frame_count - 1, 0};
    if (shortest >= clip_duration(clip))
        return AIRBEND_OK;
    placement *places = NULL;
    mocap_clip *moving = NULL;
    airbend_status status =
        clip_copy_frames(clip, first, clip->frame_count - first, &moving, error);
    if (status == AIRBEND_OK)
        status = ground_trace(on, moving, &places, error);
    if (status == AIRBEND_OK)
        status = find_cycle(on, moving, places, shortest, span, error);
    free(places);
    mocap_clip_free(moving);
    TRY(status);
    *span = (cycle_span){span->first + first, span->last + first, span->mismatch};
    if (span->mismatch > WORST_MISMATCH)
        return fail(error, AIRBEND_EINVAL,
                    "it holds no cycle, since no pose comes round again; '--loop all' closes the "
                    "whole clip even so");
    return AIRBEND_OK;
}

airbend_status mocap_clip_loop(const mocap_clip *clip, double shortest, double span[2],
                               mocap_clip **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    if (!(shortest >= 0))
        return fail(error, AIRBEND_EINVAL, "a loop's least length must be 0 or more");
    mocap_clip *filled = NULL, *even = NULL, *made = NULL;
    ground on;
    cycle_span found = {0};
    airbend_status status = AIRBEND_OK;
    if (clip->kind == MOCAP_POINTS)
        status = mocap_clip_fill_gaps(clip, INFINITY, &filled, error);
    clip = filled ? filled : clip;
    if (status == AIRBEND_OK && !clip_is_regular(clip))
        status = clip_sample_evenly(clip, clip->fps, &even, error);
    clip = even ? even : clip;
    if (status == AIRBEND_OK)
        status = ground_measure(&on, clip, error);
    if (status == AIRBEND_OK)
        status = choose_span(&on, clip, shortest, &found, error);
    if (status == AIRBEND_OK)
        status = close_cycle(&on, clip, found, &made, error);
    if (status == AIRBEND_OK && span) {
        span[0] = clip->times[found.first];
        span[1] = clip->times[found.last];
    }
    mocap_clip_free(filled);
    mocap_clip_free(even);
    return clip_deliver(made, status, out, error);
}
