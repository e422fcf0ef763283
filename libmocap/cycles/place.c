/* A chosen origin and heading, and motion in place. */
#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "libmocap/clip/axes.h"
#include "libmocap/cycles/ground.h"

#include <mocap/loop.h>

#include <string.h>

/* Leg lengths. */
static const double WIDEST_SWAY = 0.15, LEAST_TRAVEL = 0.5, SAME_POSE = 0.005;
static const double FACING_SECONDS = 0.5, SWAY_SECONDS = 0.35;
/* How far off square a straight walk may face. */
static const double MOST_SKEW = 25 * RADIANS_PER_DEGREE;

static const mocap_place_options DEFAULTS = {.struct_size = sizeof DEFAULTS, .heading = NAN};

void mocap_place_options_init(mocap_place_options *options, size_t size) {
    sized_export(options, size, &DEFAULTS, sizeof DEFAULTS);
}

typedef struct placer {
    const mocap_clip *clip;
    ground on;
    size_t first, count;   /* the frames of motion: no reference pose, nor empty ones at the ends */
    placement *raw, *even; /* per frame of the clip */
    bool is_loop;
    bool is_steady; /* whether the root only sways about its even way */
} placer;

static bool ends_as_it_starts(const placer *self) {
    const size_t frames[2] = {self->first, self->first + self->count - 1};
    for (int32_t joint = 0; joint < (int32_t)self->clip->joint_count; joint++) {
        vec3 seen[2];
        for (int end = 0; end < 2; end++) {
            placement at = self->raw[frames[end]];
            vec3 world = self->clip->kind == MOCAP_POINTS
                             ? clip_translation(self->clip, frames[end], (size_t)joint)
                             : clip_locate_joint(self->clip, frames[end], joint).position;
            seen[end] =
                quat_rotate(yaw_rotation(-at.yaw), vec3_sub(quat_rotate(self->on.upright, world),
                                                            (vec3){(float)at.x, 0, (float)at.z}));
        }
        bool is_carried = self->clip->kind == MOCAP_POINTS || joint >= self->on.carrier;
        if (is_carried && vec3_distance(seen[0], seen[1]) > SAME_POSE * self->on.leg)
            return false;
    }
    return true;
}

static bool is_empty(const mocap_clip *clip, size_t frame) {
    for (size_t joint = 0; joint < clip->joint_count; joint++)
        if (vec3_is_finite(clip_translation(clip, frame, joint)))
            return false;
    return true;
}

static void find_motion(placer *self) {
    size_t first = starts_with_reference_pose(self->clip), last = self->clip->frame_count - 1;
    while (first < last && is_empty(self->clip, first))
        first++;
    while (first < last && is_empty(self->clip, last))
        last--;
    self->first = first;
    self->count = last - first + 1;
}

static airbend_status study(placer *self, airbend_error *error) {
    const mocap_clip *clip = self->clip;
    TRY(ground_measure(&self->on, clip, error));
    TRY(ground_trace(&self->on, clip, &self->raw, error));
    self->even = copy_array(self->raw, clip->frame_count, sizeof *self->even);
    if (!self->even)
        return fail_memory(error);
    find_motion(self);
    self->is_loop = ends_as_it_starts(self);
    places_even_out(self->even + self->first, self->count, self->is_loop);
    self->is_steady = true;
    for (size_t frame = self->first; frame < self->first + self->count; frame++)
        self->is_steady &=
            placement_distance(self->raw[frame], self->even[frame]) < WIDEST_SWAY * self->on.leg;
    return AIRBEND_OK;
}

/* Hips swing with every step, so a walk's own course says better which way it goes. */
static double first_heading(const placer *self) {
    const placement *raw = self->raw + self->first, *even = self->even + self->first;
    size_t count = (size_t)fmin(ceil(FACING_SECONDS * self->clip->fps), (double)self->count);
    double facing = 0;
    for (size_t frame = 0; frame < count; frame++)
        facing += raw[frame].yaw / (double)count;
    placement move = placement_between(even[0], even[self->count - 1]);
    double length = hypot(move.x, move.z),
           course = even[0].yaw + atan2(move.x, move.z) - move.yaw / 2;
    for (size_t frame = 0; !self->is_steady && frame < self->count; frame++)
        if (fabs(placement_between((placement){raw[0].x, raw[0].z, course}, raw[frame]).x) >
            2 * WIDEST_SWAY * self->on.leg)
            return facing;
    double skew = remainder(course - facing, PI / 2);
    return length > LEAST_TRAVEL * self->on.leg && fabs(skew) < MOST_SKEW ? facing + skew : facing;
}

/* Bends the even way to follow the root, less its sway, and to meet it at both ends. A loop is
 * smoothed with a cycle to each side. False when memory runs out. */
static bool find_course(placer *self) {
    placement *raw = self->raw + self->first, *even = self->even + self->first;
    if (self->is_steady)
        return true;
    size_t last = self->count - 1, margin = self->is_loop ? last : 0, count = last + 2 * margin + 1;
    placement *offsets = alloc_array(count, sizeof *offsets);
    for (size_t i = 0; offsets && i < count; i++)
        offsets[i] = placement_between(even[i % last], raw[i % last]);
    bool has_memory = offsets && places_smooth(offsets, count, SWAY_SECONDS * self->clip->fps, 0);
    for (size_t frame = 0; has_memory && frame <= last; frame++) {
        const placement *own = offsets + margin;
        placement gap = placement_lerp(own[0], own[last], (double)frame / (double)last);
        even[frame] =
            placement_then(even[frame], (placement){own[frame].x - gap.x, own[frame].z - gap.z, 0});
    }
    free(offsets);
    return has_memory;
}

static airbend_status place(placer *self, const mocap_place_options *options, mocap_clip **out,
                            airbend_error *error) {
    const mocap_clip *clip = self->clip;
    TRY(study(self, error));
    placement start = self->raw[self->first];
    start.yaw = first_heading(self);
    placement goal = start;
    vec3 origin = options->origin ? quat_rotate(self->on.upright, *options->origin) : (vec3){0};
    if (options->origin || options->in_place)
        goal = (placement){origin.x, origin.z, start.yaw};
    if (!isnan(options->heading))
        goal.yaw = options->heading * RADIANS_PER_DEGREE;
    if (options->in_place && !find_course(self))
        return fail_memory(error);
    TRY(ground_copy(&self->on, clip, 0, clip->frame_count, out, error));
    memcpy((*out)->times, clip->times, clip->frame_count * sizeof *clip->times);
    for (size_t frame = 0; frame < clip->frame_count; frame++) {
        placement from = start, own = self->even[frame];
        if (frame < self->first)
            from = (placement){own.x, own.z, isnan(options->heading) ? start.yaw : own.yaw};
        else if (options->in_place)
            from = (placement){own.x, own.z, start.yaw + own.yaw - self->even[self->first].yaw};
        ground_move(&self->on, *out, frame, placement_then(goal, placement_inverse(from)),
                    origin.y);
    }
    return AIRBEND_OK;
}

airbend_status mocap_clip_place(const mocap_clip *clip, const mocap_place_options *options,
                                mocap_clip **out, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *out = NULL;
    mocap_place_options ours = DEFAULTS;
    TRY(sized_import(&ours, sizeof ours, options, "mocap_place_options", error));
    if (isinf(ours.heading) || (ours.origin && !vec3_is_finite(*ours.origin)))
        return fail(error, AIRBEND_EINVAL, "the origin and the heading must be finite");
    placer self = {.clip = clip};
    mocap_clip *made = NULL;
    airbend_status status = place(&self, &ours, &made, error);
    free(self.raw);
    free(self.even);
    return clip_deliver(made, status, out, error);
}
