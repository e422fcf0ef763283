/* Each side gives a cycle, or a pose if it stands. They are played in step, and their weights
 * cross. */
#include "libmocap/cycles/ramp.h"

#include "common/error.h"
#include "common/memory.h"
#include "libmocap/body/stance.h"
#include "libmocap/cycles/loop.h"
#include "libmocap/cycles/splice.h"
#include "libmocap/edit/time.h"

enum { PHASES = 32 };
/* Seconds: how much of a clip is searched for a cycle, and how long a standing pose is held. */
static const double CYCLE_SEARCH = 1.8, HOLD = 0.6, PACE_SECONDS = 0.2;
/* In leg lengths and seconds. People brake and speed up at about a third of gravity. */
static const double STANDING_SPEED = 0.5, MOST_ACCELERATION = 4;

typedef struct ramp_side {
    loose_take take;
    double seconds; /* of a cycle; 0 for a pose */
    placement move; /* in a cycle */
    double offset;  /* its own phase at the ramp's phase 0 */
} ramp_side;

/* Leaves *cycle NULL if the clip moves without one. */
static airbend_status cut_cycle(const ground *on, const mocap_clip *part, bool at_end,
                                mocap_clip **cycle, airbend_error *error) {
    placement *places;
    TRY(ground_trace(on, part, &places, error));
    size_t last = part->frame_count - 1, edge = at_end ? last : 0;
    size_t span = (size_t)fmin(ceil(PACE_SECONDS * part->fps), (double)last);
    double speed = placement_distance(places[edge], places[at_end ? last - span : span]) *
                   part->fps / (double)span;
    cycle_span found = {.mismatch = INFINITY};
    airbend_status status = speed < STANDING_SPEED * on->leg
                                ? ground_copy(on, part, edge, 1, cycle, error)
                                : find_cycle(on, part, places, 0, &found, error);
    free(places);
    if (status == AIRBEND_OK && found.mismatch <= WORST_MISMATCH)
        status = close_cycle(on, part, found, cycle, error);
    return status == AIRBEND_OK && *cycle ? clip_finish(*cycle, error) : status;
}

static airbend_status prepare_side(ramp_side *self, const ground *on, const mocap_clip *clip,
                                   bool at_end, airbend_error *error) {
    size_t count = (size_t)fmin(CYCLE_SEARCH * clip->fps + 2, (double)clip->frame_count);
    mocap_clip *part = NULL, *even = NULL, *cycle = NULL;
    airbend_status status =
        clip_copy_frames(clip, at_end ? clip->frame_count - count : 0, count, &part, error);
    if (status == AIRBEND_OK)
        status = clip_sample_evenly(part, part->fps, &even, error);
    if (status == AIRBEND_OK && even->frame_count > 1)
        status = cut_cycle(on, even, at_end, &cycle, error);
    if (status == AIRBEND_OK && cycle)
        status = loose_take_init(&self->take, on, cycle, true, error);
    if (status == AIRBEND_OK && cycle) {
        self->seconds = clip_duration(cycle);
        self->move =
            placement_between(self->take.places[0], self->take.places[cycle->frame_count - 1]);
    }
    mocap_clip_free(part);
    mocap_clip_free(even);
    mocap_clip_free(cycle);
    return status;
}

static take_moment moment_of(const ramp_side *self, double phase) {
    return (take_moment){&self->take, fmod(phase + self->offset, 1) * self->seconds};
}

/* From the right ankle to the left. */
static vec3 stride_at(const ramp_side *self, double phase) {
    stance pose;
    clip_locate_roles(self->take.poses,
                      clip_moment_at(self->take.poses, moment_of(self, phase).time).before, pose.at,
                      NULL);
    return vec3_sub(pose.at[ROLE_LEFT_ANKLE], pose.at[ROLE_RIGHT_ANKLE]);
}

static void bring_into_step(ramp_side sides[2]) {
    vec3 strides[2][PHASES];
    for (size_t i = 0; i < 2 * (size_t)PHASES; i++)
        strides[i / PHASES][i % PHASES] =
            stride_at(&sides[i / PHASES], (double)(i % PHASES) / PHASES);
    float least = INFINITY;
    for (size_t shift = 0; shift < PHASES; shift++) {
        float sum = 0;
        for (size_t i = 0; i < PHASES; i++)
            sum += vec3_distance(strides[0][i], strides[1][(i + shift) % PHASES]);
        if (sum < least) {
            least = sum;
            sides[1].offset = (double)shift / PHASES;
        }
    }
}

static double pace_of(const ramp_side *self, double along) {
    return self->seconds > 0 ? along / self->seconds : 0;
}

static airbend_status play(const ramp_side sides[2], const ground *on, const mocap_clip *model,
                           splicer *made, airbend_error *error) {
    const ramp_side *a = &sides[0], *b = &sides[1];
    double change = hypot(pace_of(a, a->move.x) - pace_of(b, b->move.x),
                          pace_of(a, a->move.z) - pace_of(b, b->move.z));
    /* An eased change is at its fastest half as fast again as on average. */
    double easing = fmax(1.5 * change / (MOST_ACCELERATION * on->leg), HOLD);
    /* A whole cycle at each end is sure to hold a place where the clip beside it can join. */
    double lead = fmax(a->seconds, HOLD), trail = fmax(b->seconds, HOLD), phase = 0;
    double frames = fmin(ceil((lead + easing + trail) * model->fps), MOCAP_MAX_FRAMES);
    TRY(splicer_start(made, on, model, (size_t)frames + 1, error));
    placement at = {0};
    for (size_t frame = 0; frame < made->clip->frame_count; frame++) {
        float weight = smoothstep((float)(((double)frame / model->fps - lead) / easing));
        splicer_put(made, frame, moment_of(a, phase), moment_of(b, phase), weight, at);
        double cycle = a->seconds > 0 && b->seconds > 0
                           ? a->seconds + (b->seconds - a->seconds) * weight
                           : fmax(a->seconds + b->seconds, 1e-3);
        double step = 1 / (cycle * model->fps);
        at =
            placement_then(at, placement_along_arc(placement_lerp(a->move, b->move, weight), step));
        phase += step;
    }
    return AIRBEND_OK;
}

airbend_status ramp_between(const mocap_clip *from, const mocap_clip *to, const mocap_clip *model,
                            mocap_clip **out, airbend_error *error) {
    *out = NULL;
    ground on;
    ramp_side sides[2] = {0};
    TRY(ground_measure(&on, from, error));
    on.carrier = find_carrier((const mocap_clip *[]){from, to}, 2, on.leg);
    airbend_status status = prepare_side(&sides[0], &on, from, true, error);
    if (status == AIRBEND_OK)
        status = prepare_side(&sides[1], &on, to, false, error);
    if (status == AIRBEND_OK && sides[0].take.poses && sides[1].take.poses) {
        splicer made = {0};
        bring_into_step(sides);
        status = splicer_finish(&made, play(sides, &on, model, &made, error), out, error);
    }
    loose_take_release(&sides[0].take);
    loose_take_release(&sides[1].take);
    return status;
}
