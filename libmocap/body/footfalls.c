/* A foot is taken to be down unless it clearly goes somewhere, and a body to be on its feet unless
 * it clearly jumps. Lengths are in legs. */
#include "libmocap/body/footfalls.h"

#include "common/error.h"
#include "common/math/quantile.h"
#include "common/memory.h"

#define STILL_SPEED 0.6f
#define LOW 0.11f /* an ankle this far up may only have its heel raised */
#define LEAST_JUMP 0.04f
#define LEAST_LIFT 0.06f
#define LEAST_TREAD 0.03f
#define LEAST_STEP 0.11f
#define MOST_DRIFT 0.22f /* from where a foot has stood, before it takes a step to catch up */
#define LEAST_STAIR 0.15f
/* Seconds. */
#define LONGEST_FLIGHT 0.9f
#define SHORTEST_STANCE 0.1f
#define SHORTEST_STEP 0.17f
#define LONGEST_TREAD 0.6f
#define STAIR_STANCE 0.4f

enum { TREAD_NONE, TREAD_FAINT, TREAD_CLEAR };

typedef struct footfall_frame {
    float lowest, ground;    /* the lower ankle's height, and what it keeps coming back to */
    float rises[FOOT_COUNT]; /* in a step on the spot */
    float spare;
    int32_t is_flight, treads[FOOT_COUNT];
} footfall_frame;

typedef struct footfall_finder {
    trail *path;
    footing_frame *footings;
    footfall_frame *frames;
    float *values; /* room for two per frame */
    size_t count;
    float noise; /* the deviation of a standing ankle's height */
    bool is_treadmill;
} footfall_finder;

bool footing_next_run(const footing_frame *frames, size_t count, size_t side, bool touches,
                      frame_run *run) {
    size_t frame = run->end;
    while (frame < count && (footing_grip(&frames[frame].feet[side]) > 0) != touches)
        frame++;
    run->first = frame;
    while (frame < count && (footing_grip(&frames[frame].feet[side]) > 0) == touches)
        frame++;
    run->end = frame;
    return run->first < count;
}

static vec3 ankle_at(const footfall_finder *self, size_t frame, size_t side) {
    return self->path->frames[frame].points[2 * side];
}

static float level_distance(vec3 from, vec3 to) {
    return hypotf(from.x - to.x, from.z - to.z);
}

static bool is_down(const footfall_finder *self, size_t frame, size_t side) {
    return self->footings[frame].feet[side].contacts[0] > 0;
}

static void set_down(footfall_finder *self, frame_run run, size_t side, bool down) {
    for (size_t frame = run.first; frame < run.end; frame++)
        self->footings[frame].feet[side].contacts[0] = down;
}

static float seconds_of(const footfall_finder *self, frame_run run) {
    return (float)(run.end - run.first) / self->path->fps;
}

static void find_ground(footfall_finder *self) {
    trail *path = self->path;
    frame_series lowest = SERIES_OF(self->frames, lowest, self->count, path->fps);
    frame_series ground = SERIES_OF(self->frames, ground, self->count, path->fps);
    frame_series spare = SERIES_OF(self->frames, spare, self->count, path->fps);
    for (size_t frame = 0; frame < self->count; frame++)
        self->values[frame] = fminf(ankle_at(self, frame, 0).y, ankle_at(self, frame, 1).y);
    series_smooth(SERIES_OF(path->frames, points[0].x, self->count, path->fps),
                  (size_t)3 * CONTACT_COUNT, 0.035f);
    for (size_t frame = 0; frame < self->count; frame++) {
        self->frames[frame].lowest = fminf(ankle_at(self, frame, 0).y, ankle_at(self, frame, 1).y);
        self->values[frame] = fabsf(self->values[frame] - self->frames[frame].lowest);
    }
    self->noise = fminf(2.5f * quantile(self->values, self->count, 0.5), 0.02f);
    series_least(lowest, spare, LONGEST_FLIGHT / 2, 1);
    series_least(spare, ground, LONGEST_FLIGHT / 2, -1);
}

/* Both feet rise in a jump, but so they do when a tracker loses them. The pelvis tells which. */
static void find_flights(footfall_finder *self) {
    const trail_frame *at = self->path->frames;
    for (size_t first = 1, end; first < self->count; first = end + 1) {
        float feet = 0, pelvis = 0;
        for (end = first; end + 1 < self->count; end++) {
            float above = self->frames[end].lowest - self->frames[end].ground;
            if (above < LEAST_JUMP / 2 + self->noise)
                break;
            feet = fmaxf(feet, above);
        }
        for (size_t frame = first; frame < end; frame++) {
            float along = (float)(frame - first + 1) / (float)(end - first + 1);
            float chord = vec3_lerp(at[first - 1].pelvis, at[end].pelvis, along).y;
            pelvis = fmaxf(pelvis, at[frame].pelvis.y - chord);
        }
        /* Free fall gives 1.4 legs times the square of the seconds. */
        float seconds = seconds_of(self, (frame_run){first, end});
        bool is_flight = feet > LEAST_JUMP + 2 * self->noise &&
                         pelvis > fmaxf(0.6f * LEAST_JUMP, 0.45f * seconds * seconds);
        for (size_t frame = first; frame < end; frame++)
            self->frames[frame].is_flight = is_flight;
    }
}

/* Nobody glides on both feet, so what they share with the pelvis is the tracker's error, such as a
 * video's guess at distance. It is undone at once, and let back in over seconds. */
static void undo_drift(footfall_finder *self) {
    trail_frame *at = self->path->frames;
    vec3 shift = {0, 0, 0};
    float kept = 1 - share_after(1 / self->path->fps, 3);
    for (size_t frame = 1; frame < self->count; frame++) {
        vec3 moved = vec3_sub(at[frame].pelvis, at[frame - 1].pelvis);
        moved.y = 0;
        float shared = self->frames[frame].is_flight ? 0 : 1,
              size = vec3_dot(moved, moved) + 1e-12f;
        for (size_t side = 0; side < FOOT_COUNT; side++) {
            vec3 own = vec3_sub(ankle_at(self, frame, side), ankle_at(self, frame - 1, side));
            bool is_low = ankle_at(self, frame, side).y < self->frames[frame].lowest + LOW / 2;
            shared = is_low ? clampf(vec3_dot(own, moved) / size, 0, shared) : 0;
        }
        float spread =
            level_distance(vec3_sub(ankle_at(self, frame, 0), ankle_at(self, frame - 1, 0)),
                           vec3_sub(ankle_at(self, frame, 1), ankle_at(self, frame - 1, 1)));
        shared *= 1 - smoothstep(spread / sqrtf(size) - 0.5f);
        shift = vec3_sub(vec3_scale(shift, kept), vec3_scale(moved, shared));
        self->footings[frame].shift = shift;
    }
    for (size_t frame = 0; frame < self->count; frame++) {
        /* Small drifts are left to the legs. */
        vec3 *own = &self->footings[frame].shift;
        *own = vec3_scale(*own, smoothstep(vec3_length(*own) / MOST_DRIFT));
        for (size_t point = 0; point < CONTACT_COUNT; point++)
            at[frame].points[point] = vec3_add(at[frame].points[point], *own);
    }
}

static bool is_still(const footfall_finder *self, size_t frame, size_t side) {
    return !self->frames[frame].is_flight &&
           vec3_length(trail_velocity(self->path, frame, 2 * side, 0.06f)) <
               STILL_SPEED + 15 * self->noise;
}

/* A foot on a stair is only the lower one for part of its stay, so each stay is followed to both
 * its ends. */
static void mark_still(footfall_finder *self, size_t side) {
    for (int pass = 0; pass < 2; pass++) {
        float level = NAN;
        for (size_t step = 0; step < self->count; step++) {
            size_t frame = pass ? self->count - 1 - step : step;
            float height = ankle_at(self, frame, side).y;
            if (!is_still(self, frame, side))
                level = NAN;
            else if (height - self->frames[frame].lowest < LOW + 2 * self->noise)
                level = height;
            if (fabsf(height - level) < LEAST_LIFT / 2 + self->noise)
                set_down(self, (frame_run){frame, frame + 1}, side, true);
        }
    }
}

static size_t lower_side(const footfall_finder *self, size_t frame) {
    return ankle_at(self, frame, 1).y < ankle_at(self, frame, 0).y;
}

static bool is_unsupported(const footfall_finder *self, size_t frame) {
    return !self->frames[frame].is_flight && !is_down(self, frame, 0) && !is_down(self, frame, 1);
}

/* Where neither foot seems still, the lower one is, unless that is the way of the whole take: a
 * treadmill, or a tracker whose origin goes along with the hips. */
static void mark_supports(footfall_finder *self) {
    size_t unsupported = 0;
    for (size_t frame = 0; frame < self->count; frame++)
        unsupported += is_unsupported(self, frame);
    float fastest = 3 * unsupported > self->count ? 2 * STILL_SPEED : INFINITY;
    for (size_t frame = 0; frame < self->count; frame++) {
        size_t side = lower_side(self, frame);
        vec3 velocity = trail_velocity(self->path, frame, 2 * side, 0.06f);
        if (is_unsupported(self, frame) && hypotf(velocity.x, velocity.z) < fastest)
            set_down(self, (frame_run){frame, frame + 1}, side, true);
    }
    self->is_treadmill = isfinite(fastest);
}

/* Whether the foot really left the floor between two stances. */
static bool is_step(const footfall_finder *self, frame_run gap, size_t side) {
    vec3 from = ankle_at(self, gap.first - 1, side), to = ankle_at(self, gap.end, side);
    float lift = 0, reach = 0;
    bool is_needed = true;
    for (size_t frame = gap.first; frame < gap.end; frame++) {
        if (self->frames[frame].is_flight)
            return true;
        vec3 at = ankle_at(self, frame, side);
        lift = fmaxf(lift, at.y - (from.y + to.y) / 2);
        reach = fmaxf(reach, level_distance(at, from));
        is_needed &= !is_down(self, frame, 1 - side) && lower_side(self, frame) == side;
    }
    if (is_needed || seconds_of(self, gap) < SHORTEST_STEP - 0.01f)
        return vec3_distance(from, to) > MOST_DRIFT;
    return vec3_distance(from, to) > LEAST_STEP + 2 * self->noise || reach > 1.5f * MOST_DRIFT ||
           lift > LEAST_LIFT + 2 * self->noise;
}

static void tidy(footfall_finder *self, size_t side) {
    for (frame_run gap = {0}; footing_next_run(self->footings, self->count, side, false, &gap);)
        if (gap.first > 0 && gap.end < self->count && !is_step(self, gap, side))
            set_down(self, gap, side, true);
    for (frame_run run = {0}; footing_next_run(self->footings, self->count, side, true, &run);)
        if (seconds_of(self, run) < SHORTEST_STANCE - 0.01f && run.first > 0 &&
            run.end < self->count)
            set_down(self, run, side, false);
}

/* A tracker that holds an ankle to the floor still shows the knee rising. */
static float shin_height(const footfall_finder *self, size_t frame, size_t side) {
    float ankle = ankle_at(self, frame, side).y, knee = self->path->frames[frame].knees[side].y;
    return isfinite(knee) ? (ankle + knee) / 2 : ankle;
}

/* Steps on the spot are low and slow, so they are known by a shin rising above the other and coming
 * down again soon. A clear one lifts the ankle as far. */
static void find_treads(footfall_finder *self, size_t side) {
    frame_series heights = {self->values, 1, self->count, self->path->fps}, grounds = heights;
    grounds.first += self->count;
    for (size_t frame = 0; frame < self->count; frame++)
        self->values[frame] = shin_height(self, frame, side);
    frame_series spare = SERIES_OF(self->frames, spare, self->count, self->path->fps);
    series_least(heights, spare, LONGEST_TREAD / 2, 1);
    series_least(spare, grounds, LONGEST_TREAD / 2, -1);
    float least = LEAST_TREAD + 3 * self->noise;
    for (frame_run run = {1, 1}; run.end + 1 < self->count; run.first = ++run.end) {
        float highest = 0, clearest = 0, start = ankle_at(self, run.first - 1, side).y;
        for (; run.end + 1 < self->count; run.end++) {
            float lift = heights.first[run.end] - grounds.first[run.end];
            float above = heights.first[run.end] - shin_height(self, run.end, 1 - side);
            if (lift < LEAST_TREAD / 3 || above < 0 || !is_down(self, run.end, 1 - side))
                break;
            highest = fmaxf(highest, fminf(lift, above));
            float under = fmaxf(start, ankle_at(self, run.end, 1 - side).y);
            clearest = fmaxf(clearest, ankle_at(self, run.end, side).y - under);
        }
        if (seconds_of(self, run) < 0.75f * SHORTEST_STEP || highest < 0.6f * least)
            continue;
        bool is_clear = fminf(highest, clearest) > least;
        for (size_t frame = run.first; frame < run.end; frame++)
            self->frames[frame].treads[side] = is_clear ? TREAD_CLEAR : TREAD_FAINT;
    }
}

/* A foot that comes down where it was keeps its stance, and only rises from it. A step that is
 * already known is not drawn out on faint signs. */
static void take_tread(footfall_finder *self, frame_run run, size_t side) {
    bool is_new = true;
    for (size_t frame = run.first - 1; frame <= run.end; frame++)
        is_new &= is_down(self, frame, side);
    if (!is_new && self->frames[run.first].treads[side] == TREAD_FAINT)
        return;
    vec3 from = ankle_at(self, run.first - 1, side), to = ankle_at(self, run.end, side);
    bool stays = is_new && level_distance(from, to) < LEAST_STEP / 2;
    set_down(self, run, side, stays);
    for (size_t frame = run.first; stays && frame < run.end; frame++)
        self->frames[frame].rises[side] = LEAST_LIFT * sinf(PI_F * (float)(frame + 1 - run.first) /
                                                            (float)(run.end + 1 - run.first));
}

/* A faint one may be a heel's pivot or noise, unless the feet take turns. */
static void mark_treads(footfall_finder *self, size_t side) {
    size_t reach = frames_in(SHORTEST_STEP, self->path->fps);
    for (frame_run run = {0}; run.end < self->count; run.first = ++run.end) {
        while (run.end < self->count && self->frames[run.end].treads[side] != TREAD_NONE)
            run.end++;
        if (run.end == run.first)
            continue;
        const footfall_frame *before = &self->frames[run.first - MIN(run.first, reach)];
        const footfall_frame *after = &self->frames[MIN(run.end + reach, self->count) - 1];
        if (self->frames[run.first].treads[side] == TREAD_CLEAR ||
            before->treads[1 - side] != TREAD_NONE || after->treads[1 - side] != TREAD_NONE)
            take_tread(self, run, side);
    }
}

/* The step goes where the foot was fastest of late. Returns its end. */
static size_t insert_step(footfall_finder *self, frame_run stance_so_far, size_t side) {
    size_t length = frames_in(SHORTEST_STEP, self->path->fps), best = stance_so_far.end - 1;
    float fastest = 0;
    size_t first = MAX(stance_so_far.first + length, best - MIN(best, 3 * length));
    for (size_t frame = first; frame < stance_so_far.end; frame++) {
        vec3 velocity = trail_velocity(self->path, frame, 2 * side, SHORTEST_STEP / 2);
        float speed = hypotf(velocity.x, velocity.z) * (is_down(self, frame, 1 - side) ? 3.f : 1.f);
        best = speed > fastest ? frame : best;
        fastest = fmaxf(fastest, speed);
    }
    frame_run step = {best - MIN(best, length / 2), MIN(best + (length + 1) / 2, self->count)};
    set_down(self, step, side, false);
    return step.end;
}

static void split_drifting(footfall_finder *self, size_t side) {
    vec3 mean = {0, 0, 0};
    for (size_t frame = 0, first = 0; frame < self->count; frame++) {
        if (!is_down(self, frame, side)) {
            first = frame + 1;
            continue;
        }
        vec3 at = ankle_at(self, frame, side);
        mean = vec3_lerp(mean, at, 1 / (float)(frame - first + 1));
        if (level_distance(mean, at) > MOST_DRIFT * (is_down(self, frame, 1 - side) ? 1 : 1.5f)) {
            first = insert_step(self, (frame_run){first, frame + 1}, side);
            frame = first - 1;
        }
    }
}

/* Sets each stance's height to its mean, and returns how many frames the long ones have, whose
 * heights are then in `values`. */
static size_t measure_stances(footfall_finder *self) {
    size_t count = 0;
    for (size_t side = 0; side < FOOT_COUNT; side++)
        for (frame_run run = {0};
             footing_next_run(self->footings, self->count, side, true, &run);) {
            double sum = 0;
            for (size_t frame = run.first; frame < run.end; frame++)
                sum += ankle_at(self, frame, side).y;
            bool is_long = seconds_of(self, run) >= STAIR_STANCE;
            for (size_t frame = run.first; frame < run.end; frame++) {
                footing *foot = &self->footings[frame].feet[side];
                foot->height = (float)(sum / (double)(run.end - run.first));
                foot->bearing = is_long;
                if (is_long)
                    self->values[count++] = foot->height;
            }
        }
    return count;
}

/* Trackers drift up and down too, so other levels are believed only if both feet get to one, by a
 * step from a foot that stays below or by a long way, and the pelvis goes with them. */
static bool has_stairs(const footfall_finder *self, float floor) {
    bool has_step = false, has_both = false;
    float low = INFINITY, high = -INFINITY;
    for (size_t frame = 0; frame < self->count; frame++) {
        const footing *feet = self->footings[frame].feet;
        low = fminf(low, self->path->frames[frame].pelvis.y);
        high = fmaxf(high, self->path->frames[frame].pelvis.y);
        if (feet[0].bearing == 0 || feet[1].bearing == 0)
            continue;
        float apart = fabsf(ankle_at(self, frame, 0).y - ankle_at(self, frame, 1).y);
        float off = fminf(fabsf(feet[0].height - floor), fabsf(feet[1].height - floor));
        has_step |= (apart > LEAST_STAIR && fabsf(feet[0].height - feet[1].height) > LEAST_STAIR) ||
                    off > 3 * LEAST_STAIR;
        has_both |= off > LEAST_STAIR;
    }
    return has_step && has_both && high - low > 0.8f * LEAST_STAIR;
}

static void settle_heights(footfall_finder *self) {
    size_t count = measure_stances(self);
    float floor = count > 0 ? quantile(self->values, count, 0.1) : 0, ground = 0;
    bool has_levels = count > 0 && has_stairs(self, floor);
    for (size_t frame = 0; frame < self->count; frame++) {
        footing_frame *now = &self->footings[frame];
        for (size_t side = 0; side < FOOT_COUNT; side++) {
            footing *foot = &now->feet[side];
            float height = foot->height - floor;
            foot->bearing = foot->contacts[0];
            foot->height = has_levels && fabsf(height) > 0.8f * LEAST_STAIR ? height : 0;
            if (foot->bearing > 0)
                ground = foot->height;
            else
                foot->height = ground;
            now->lowest = fminf(now->lowest, foot->height);
            if (foot->bearing > 0 && self->frames[frame].rises[side] > 0) {
                foot->height += self->frames[frame].rises[side];
                foot->bearing = 0;
            }
        }
        if (self->is_treadmill && is_unsupported(self, frame))
            now->feet[lower_side(self, frame)].bearing = 1;
    }
}

airbend_status footfalls_find(trail *path, footing_frame *frames, airbend_error *error) {
    footfall_finder self = {path, frames, alloc_array(path->count, sizeof *self.frames),
                            alloc_array(path->count, 2 * sizeof *self.values), path->count};
    bool allocated = self.frames && self.values;
    if (allocated) {
        find_ground(&self);
        find_flights(&self);
        undo_drift(&self);
        for (size_t side = 0; side < FOOT_COUNT; side++)
            mark_still(&self, side);
        mark_supports(&self);
        for (size_t side = 0; side < FOOT_COUNT; side++)
            tidy(&self, side);
        for (size_t side = 0; side < FOOT_COUNT; side++)
            find_treads(&self, side);
        for (size_t side = 0; side < FOOT_COUNT; side++)
            mark_treads(&self, side);
        for (size_t side = 0; side < FOOT_COUNT; side++)
            split_drifting(&self, side);
        settle_heights(&self);
    }
    free(self.frames);
    free(self.values);
    return allocated ? AIRBEND_OK : fail_memory(error);
}
