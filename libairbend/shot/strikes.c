/* Kicks and punches, known without training: a limb that shoots out fast, to nearly its length.
 * All lengths are in the limb's own, so a body's size and facing don't matter. */
#include "common/math/quantile.h"
#include "common/memory.h"
#include "libairbend/shot/cues.h"

#include <string.h>

enum { MEASURED_FRAMES = 255 };

/* Seconds. */
#define SAMPLE_STEP (1.0 / 64) /* faster takes are thinned to this */
#define PEAK_WINDOW 0.22       /* a peak is the highest for this long either side */
#define WIND_UP 0.45           /* the limb comes out within this */
#define SPEED_SPAN 0.09        /* speeds are measured over this, which evens out noise */
#define BALANCE_TIME 0.5       /* arms that fly out this near a kick only keep its balance */

typedef struct strike_kind {
    const char *name;
    role base; /* on the left; the tip is two joints on */
    float least_reach, least_rise, least_speed, usual_speed;
} strike_kind;

/* A leg's reach is its distance from hanging straight down, so 0.7 is 41 degrees up. An arm's is
 * its distance from the shoulder horizontally. */
static const strike_kind KICK = {"kick", ROLE_LEFT_HIP, 0.65f, 0.35f, 1.8f, 5};
static const strike_kind PUNCH = {"punch", ROLE_LEFT_SHOULDER, 0.72f, 0.25f, 2.2f, 6};

typedef struct limb_sample {
    size_t frame;
    double time;
    vec3 along; /* from the base to the tip */
    float reach;
} limb_sample;

typedef struct limb_path {
    const shot_take *take;
    const strike_kind *kind;
    role base, tip;
    float length;
    limb_sample *samples;
    size_t count;
} limb_path;

static vec3 between(const shot_take *take, size_t frame, role from, role to) {
    return vec3_sub(take_role_at(take, frame, to), take_role_at(take, frame, from));
}

static float measure_length(const limb_path *self) {
    float lengths[MEASURED_FRAMES];
    for (size_t i = 0; i < MEASURED_FRAMES; i++) {
        size_t frame = i * self->take->frame_count / MEASURED_FRAMES;
        lengths[i] = vec3_length(between(self->take, frame, self->base, self->base + 1)) +
                     vec3_length(between(self->take, frame, self->base + 1, self->tip));
    }
    return quantile_of_finite(lengths, MEASURED_FRAMES, 0.5f);
}

static float median_of(float a, float b, float c) {
    return fmaxf(fminf(a, b), fminf(fmaxf(a, b), c));
}

/* A tracker's glitch of one frame is no strike. */
static vec3 steady_limb(const limb_path *self, size_t frame) {
    const shot_take *take = self->take;
    vec3 now = between(take, frame, self->base, self->tip);
    if (frame == 0 || frame + 1 == take->frame_count ||
        take->times[frame + 1] - take->times[frame - 1] > SPEED_SPAN)
        return now;
    vec3 a = between(take, frame - 1, self->base, self->tip);
    vec3 b = between(take, frame + 1, self->base, self->tip);
    return vec3_is_finite(vec3_add(now, vec3_add(a, b)))
               ? (vec3){median_of(a.x, now.x, b.x), median_of(a.y, now.y, b.y),
                        median_of(a.z, now.z, b.z)}
               : now;
}

static void sample_limb(limb_path *self) {
    double last = -INFINITY;
    for (size_t frame = 0; frame < self->take->frame_count; frame++) {
        if (self->take->times[frame] - last < SAMPLE_STEP)
            continue;
        vec3 along = vec3_scale(steady_limb(self, frame), 1 / self->length);
        if (!vec3_is_finite(along))
            continue;
        last = self->take->times[frame];
        float reach = vec3_length((vec3){along.x, self->kind == &KICK ? along.y + 1 : 0, along.z});
        self->samples[self->count++] = (limb_sample){frame, last, along, reach};
    }
}

static bool is_peak(const limb_path *self, const limb_sample *at) {
    for (const limb_sample *each = at;
         each-- > self->samples && each->time > at->time - PEAK_WINDOW;)
        if (each->reach >= at->reach)
            return false;
    for (const limb_sample *each = at + 1;
         each < self->samples + self->count && each->time < at->time + PEAK_WINDOW; each++)
        if (each->reach > at->reach)
            return false;
    return true;
}

typedef struct wind_up {
    float rise, speed;
    float shortest, longest; /* from base to tip; the longest is near the peak */
} wind_up;

static wind_up measure_wind_up(const limb_path *self, const limb_sample *peak) {
    wind_up found = {.shortest = INFINITY};
    const limb_sample *later = peak;
    for (const limb_sample *each = peak + 1;
         each-- > self->samples && each->time >= peak->time - WIND_UP;) {
        while (later > each && later[-1].time - each->time >= SPEED_SPAN)
            later--;
        if (later->time - each->time >= SPEED_SPAN)
            found.speed = fmaxf(found.speed, vec3_distance(later->along, each->along) /
                                                 (float)(later->time - each->time));
        found.rise = fmaxf(found.rise, peak->reach - each->reach);
        found.shortest = fminf(found.shortest, vec3_length(each->along));
        if (each->time >= peak->time - SPEED_SPAN)
            found.longest = fmaxf(found.longest, vec3_length(each->along));
    }
    return found;
}

/* How far the limb points to the performer's front, from -1 to 1; NaN if that can't be told. */
static float forwardness(const limb_path *self, const limb_sample *at) {
    vec3 right = between(self->take, at->frame, ROLE_LEFT_SHOULDER, ROLE_RIGHT_SHOULDER);
    return vec3_dot(vec3_normalize(at->along), vec3_normalize((vec3){right.z, 0, -right.x}));
}

/* Comparisons are written so that what is not tracked forbids nothing. */
static bool is_kick(const limb_path *self, const limb_sample *peak, wind_up way) {
    const shot_take *take = self->take;
    vec3 trunk =
        between(take, peak->frame, self->base, self->base - ROLE_LEFT_HIP + ROLE_LEFT_SHOULDER);
    vec3 standing =
        vec3_scale(between(take, peak->frame, role_mirror(self->base), role_mirror(self->tip)),
                   1 / self->length);
    bool is_tumbling = vec3_normalize(trunk).y < 0.1f;
    bool is_stride_or_jump = peak->along.y - standing.y < 0.22f;
    bool is_trailing = forwardness(self, peak) < -0.45f && peak->reach < 1.25f;
    /* A depth camera shortens a leg that points at it, so one that is high and out will do too. */
    bool is_out = way.longest > 0.8f || (peak->along.y - standing.y > 0.45f &&
                                         hypotf(peak->along.x, peak->along.z) > 0.38f);
    return is_out && !is_tumbling && !is_stride_or_jump && !is_trailing;
}

/* An arm that swings out straight, as in walking or a jumping jack, throws no punch. */
static bool is_punch(const limb_path *self, const limb_sample *peak, wind_up way) {
    return way.longest > 0.8f && way.longest - way.shortest > 0.2f &&
           !(forwardness(self, peak) < -0.5f);
}

static airbend_status add_strikes(const limb_path *self, cue_list *cues, airbend_error *error) {
    const strike_kind *kind = self->kind;
    for (const limb_sample *at = self->samples; at < self->samples + self->count; at++) {
        if (at->reach < kind->least_reach || !is_peak(self, at))
            continue;
        wind_up way = measure_wind_up(self, at);
        if (way.rise < kind->least_rise || way.speed < kind->least_speed ||
            !(kind == &KICK ? is_kick : is_punch)(self, at, way))
            continue;
        if (!RESERVE(cues->items, cues->capacity, cues->count + 1))
            return fail_memory(error);
        shot_cue *cue = &cues->items[cues->count++];
        *cue = (shot_cue){
            .start = at->time - WIND_UP, .end = at->time + PEAK_WINDOW, .is_kick = kind == &KICK};
        smoke_event_init(&cue->event, sizeof cue->event);
        cue->event.gesture = kind->name;
        cue->event.time = cue->event.peak = at->time;
        cue->event.strength = clampf(sqrtf(way.speed / kind->usual_speed), 0.7f, 1.3f);
        cue->event.joint = role_name(self->tip);
        cue->event.world_position = take_role_at(self->take, at->frame, self->tip);
        cue->event.world_direction = vec3_normalize(at->along);
    }
    return AIRBEND_OK;
}

static int compare_times(const void *left, const void *right) {
    const shot_cue *a = left, *b = right;
    return a->event.time != b->event.time ? (a->event.time > b->event.time ? 1 : -1)
                                          : strcmp(a->event.joint, b->event.joint);
}

/* Returns how many are left. */
static size_t remove_balancing_arms(shot_cue *cues, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (size_t j = i + 1; j < count && cues[j].event.time - cues[i].event.time < BALANCE_TIME;
             j++)
            if (cues[i].is_kick != cues[j].is_kick)
                cues[cues[i].is_kick ? j : i].is_dropped = true;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!cues[i].is_dropped)
            cues[kept++] = cues[i];
    return kept;
}

airbend_status find_strikes(const shot_take *take, cue_list *cues, airbend_error *error) {
    limb_sample *samples = alloc_array(take->frame_count, sizeof *samples);
    airbend_status status = samples ? AIRBEND_OK : fail_memory(error);
    size_t first = cues->count;
    for (int i = 0; i < 4 && status == AIRBEND_OK; i++) {
        const strike_kind *kind = i < 2 ? &KICK : &PUNCH;
        role base = i % 2 ? role_mirror(kind->base) : kind->base;
        limb_path path = {take, kind, base, take->of_role[base + 2] < 0 ? base + 3 : base + 2,
                          .samples = samples};
        path.length = measure_length(&path);
        if (!(path.length > 0))
            continue;
        sample_limb(&path);
        status = add_strikes(&path, cues, error);
    }
    free(samples);
    if (cues->count > first) {
        qsort(cues->items + first, cues->count - first, sizeof *cues->items, compare_times);
        cues->count = first + remove_balancing_arms(cues->items + first, cues->count - first);
    }
    return status;
}
