#include "libmocap/avatar/selector.h"

#include "common/error.h"
#include "common/memory.h"

#include <string.h>

/* A match's score is its mean cost per cue and frame, in metres, plus these. */
#define CONTINUITY 0.05f /* for each radian that joints are from what now plays */
#define FOOTING 0.03f    /* for standing on the other foot */
#define SWITCH_FACTOR 1.1f
#define ENDING_FACTOR 1.2f /* for a take that is about to run out */

/* A kick shows in the trunk only briefly, so the past counts for less, and a raised leg may cut in
 * sooner. It is favoured too: steps far outnumber kicks, and some step is often as close by chance.
 */
#define KICK_MEMORY 14 /* frames */
#define KICK_FACTOR 0.8f
#define KICK_HASTE 0.4f /* the part of the continuity and of the wait that it is spared */
#define LOW_LIFT 0.25f  /* metres */
#define HIGH_LIFT 0.6f
enum { LIFT_FRAMES = 6 };

#define SLOWEST 0.75f
#define FASTEST 1.35f
#define PACE_STEP 0.18f
#define SAME_PLACE 4.0    /* frames within which a match carries on what is playing */
#define STEERING 6.0f     /* frames in which that catches up with it */
#define LEAST_FADED 0.45f /* before the next switch */

void selector_init(selector *self, const motion_library *library, const avatar_body *body,
                   float noise, const mocap_avatar_options *options) {
    *self = (selector){library, body, options->match, options->user,
                       .match_count = MIN(MOST_MATCHES, library->template_count)};
    for (int section = 0; section <= KICKS; section++) {
        if (section == KICKS && self->sections[0] == MOCAP_SECTION_LEGS)
            break;
        bool has_cues = false;
        for (size_t cue = 0; cue < CUE_COUNT; cue++) {
            bool is_known = !isnan(library->cues[cue].w);
            self->weights[self->search_count][cue] = is_known ? cue_weight(cue, section, noise) : 0;
            has_cues |= is_known && cue_section(cue) == section;
        }
        self->windows[self->search_count] = section == KICKS ? KICK_WINDOW : MATCH_WINDOW;
        if (has_cues)
            self->sections[self->search_count++] = section;
    }
    for (size_t step = 0; step < MATCH_WINDOW; step++)
        for (size_t cue = 0; cue < CUE_COUNT; cue++)
            self->recent[step][cue] = QUAT_IDENTITY;
}

/* The mean angle between the section's main joints, now and a moment later. */
static float pose_distance(const selector *self, mocap_section section, const playback *a,
                           const playback *b) {
    const motion_library *library = self->library;
    float sum = 0, count = 0;
    for (size_t later = 0; later <= 3; later += 3) {
        const quat *poses[2];
        for (int i = 0; i < 2; i++) {
            const playback *playing = i == 0 ? a : b;
            size_t frame = MIN((size_t)(playing->frame + 0.5) + later,
                               playing->from->first + playing->from->count - 1);
            poses[i] = library->rotations + frame * library->joint_count;
        }
        for (role which = 0; which < ROLE_COUNT; which++) {
            int32_t joint = self->body->joints.of[which];
            if (joint == NO_JOINT || section_of_role(which) != section)
                continue;
            sum += 2 * acosf(fminf(1, fabsf(quat_dot(poses[0][joint], poses[1][joint]))));
            count++;
        }
    }
    return count > 0 ? sum / count : 0;
}

/* How unlike they stand: to go from one foot to the other, both would have to move at once. */
static float footing_distance(const selector *self, const playback *a, const playback *b) {
    const float *own = self->library->contacts[(size_t)a->frame].planted;
    const float *other = self->library->contacts[(size_t)b->frame].planted;
    float either = fminf(fmaxf(own[0], own[1]), fmaxf(other[0], other[1]));
    return either - fmaxf(fminf(own[0], other[0]), fminf(own[1], other[1]));
}

static bool carries_on(const playback *playing, const playback *next) {
    return playing && playing->from == next->from &&
           fabs(playing->frame - next->frame) < SAME_PLACE;
}

/* A take laid beside the latest cues at a steady pace. */
typedef struct proposal {
    const library_take *from;
    size_t last; /* its frame at the newest cues */
    float pace, cost;
} proposal;

typedef struct shortlist {
    size_t search;
    proposal items[MOST_MATCHES];
} shortlist;

static bool seeks_kicks_in(const selector *self, size_t search) {
    return self->sections[search] == KICKS;
}

/* The mean over cues. For kicks, it is their root mean square, in which one can stand out. */
static float cue_distance(const selector *self, size_t search, const quat *a, const quat *b) {
    const float *weights = self->weights[search];
    float sum = 0, total = 0;
    for (size_t cue = 0; cue < CUE_COUNT; cue++)
        if (weights[cue] > 0) {
            quat apart = quat_add_scaled(a[cue], b[cue], -1);
            float square = quat_dot(apart, apart);
            sum += weights[cue] * (seeks_kicks_in(self, search) ? square : sqrtf(square));
            total += weights[cue];
        }
    return 2 * (seeks_kicks_in(self, search) ? sqrtf(sum / total) : sum / total);
}

/* From 0 to 1, in the frames that are still to be shown. */
static float kick_in(const selector *self, size_t search, proposal one) {
    float lift = 0;
    if (!seeks_kicks_in(self, search))
        return 0;
    for (size_t back = 0; back <= MIN(LIFT_FRAMES, one.last - one.from->first); back += 3)
        lift = fmaxf(lift, self->library->contacts[one.last - back].lift);
    return smoothstep((lift - LOW_LIFT) / (HIGH_LIFT - LOW_LIFT));
}

/* The mean over every other frame, most of all those that are still to be shown. */
static proposal weigh(const selector *self, size_t search, proposal one) {
    float memory = seeks_kicks_in(self, search) ? KICK_MEMORY : MATCH_WINDOW, sum = 0, total = 0;
    size_t end = one.from->first + one.from->count;
    one.last = MIN(MAX(one.last, one.from->first), end - 1);
    for (size_t age = 0; age < MIN(self->step_count, (size_t)memory); age += 2) {
        size_t back = MIN((size_t)((float)age * one.pace + 0.5f), one.last - one.from->first);
        float share = fminf(1, 2 - 2 * (float)age / memory);
        sum += share * cue_distance(self, search,
                                    self->recent[(self->step_count - 1 - age) % MATCH_WINDOW],
                                    self->library->cues + (one.last - back) * CUE_COUNT);
        total += share;
    }
    one.cost = sum / total * (one.last + 2 >= end ? ENDING_FACTOR : 1) *
               (1 + (KICK_FACTOR - 1) * kick_in(self, search, one));
    return one;
}

static proposal cheaper(proposal a, proposal b) {
    return b.cost < a.cost ? b : a;
}

/* Time warping may pair a whole stride with one pose, but playing it so would drag the feet. So a
 * match is slid to where it fits best at a steady pace, and judged there. */
static proposal settle(const selector *self, size_t search, proposal one, size_t reach) {
    proposal best = weigh(self, search, one);
    for (; reach > 0; reach /= 2) {
        one = best;
        one.last = best.last + reach;
        proposal later = weigh(self, search, one);
        one.last = best.last - MIN(reach, best.last);
        best = cheaper(cheaper(best, later), weigh(self, search, one));
    }
    one = best;
    for (int way = -1; way <= 1; way += 2) {
        proposal paced = one;
        paced.pace = clampf(one.pace + (float)way * PACE_STEP, SLOWEST, FASTEST);
        best = cheaper(best, weigh(self, search, paced));
    }
    return best;
}

static playback playback_of(const selector *self, size_t search, proposal one, float lead) {
    double frame = fmax((double)one.last - lead * CUE_RATE * one.pace, (double)one.from->first);
    return (playback){one.from, frame, one.pace, .tracked = self->sections[search] < WHOLE_BODY};
}

static void choose(selector *self, mocap_section section, const shortlist *found, float lead,
                   bool is_shown) {
    blend_branch *branch = &self->tree.branches[section];
    branch->count = is_shown ? branch->count : 0;
    playback *playing = blend_branch_lead(branch);
    proposal best = {.cost = INFINITY};
    if (playing) {
        float pace = clampf(playing->pace, SLOWEST, FASTEST);
        size_t last = (size_t)(playing->frame + lead * CUE_RATE * pace + 0.5);
        best = settle(self, found->search, (proposal){playing->from, last, pace}, 1);
    }
    for (size_t i = 0; i < self->match_count; i++) {
        proposal one = found->items[i];
        playback next = playback_of(self, found->search, one, lead);
        if (playing && !carries_on(playing, &next)) {
            float change = CONTINUITY * pose_distance(self, section, playing, &next);
            if (seeks_kicks_in(self, found->search))
                change += FOOTING * footing_distance(self, playing, &next);
            one.cost = one.cost * SWITCH_FACTOR +
                       change * (1 - KICK_HASTE * kick_in(self, found->search, one));
        }
        best = best.from ? cheaper(best, one) : one;
    }
    if (!best.from)
        return;
    playback next = playback_of(self, found->search, best, lead);
    if (carries_on(playing, &next)) {
        float pace = next.pace + (float)(next.frame - playing->frame) / STEERING;
        playing->pace +=
            (clampf(pace, SLOWEST - PACE_STEP, FASTEST + PACE_STEP) - playing->pace) / 2;
        playing->tracked = next.tracked;
    } else if (!playing ||
               playing->faded >=
                   LEAST_FADED * (1 - KICK_HASTE * kick_in(self, found->search, best))) {
        blend_branch_play(branch, next);
    }
}

static airbend_status search(selector *self, size_t index, shortlist *found, airbend_error *error) {
    const motion_library *library = self->library;
    mocap_avatar_match matches[MOST_MATCHES] = {0};
    uint64_t *sent = &self->steps_sent[index], length = MIN(self->step_count, MATCH_WINDOW);
    for (*sent = MAX(*sent, self->step_count - length); *sent < self->step_count; ++*sent) {
        airbend_error cause = {0};
        const quat *cues = self->recent[*sent % MATCH_WINDOW];
        TRY(fail_callback(error, self->match(self->user, index, cues, matches, &cause), &cause));
    }
    found->search = index;
    for (size_t i = 0; i < self->match_count; i++) {
        mocap_avatar_match match = matches[i];
        if (match.index >= library->template_count ||
            match.frame >= library->template_lengths[match.index])
            return fail(error, AIRBEND_EINVAL, "the match callback gave a frame of no template");
        proposal one = {library->template_takes[match.index],
                        template_first_frame(library, match.index) + match.frame, 1};
        found->items[i] = settle(self, index, one, 4);
    }
    return AIRBEND_OK;
}

/* Stores the cues, and counts the sections that they show. One that is lost for now fades to what
 * the legs' take has, which keeps it out of the way of the others. */
static void take_cues(selector *self, const stance *pose, bool is_seen[MOST_SEARCHES]) {
    quat *cues = self->recent[self->step_count++ % MATCH_WINDOW];
    cue_reader_next(&self->reader, pose, cues);
    const playback *playing = blend_branch_lead(&self->tree.branches[MOCAP_SECTION_LEGS]);
    for (size_t cue = 0; cue < CUE_COUNT; cue++) {
        is_seen[cue_section(cue)] |= !isnan(cues[cue].w);
        if (isnan(cues[cue].w) && playing && is_seen[WHOLE_BODY])
            cues[cue] = self->library->cues[(size_t)playing->frame * CUE_COUNT + cue];
        if (isnan(cues[cue].w))
            cues[cue] = QUAT_IDENTITY;
    }
}

/* Whether a leg is up, or about to be, in what plays or in the best match for the trunk's signs. */
static bool is_kicking(selector *self, const shortlist *found) {
    proposal best = found->items[0];
    for (size_t i = 1; i < self->match_count; i++)
        best = cheaper(best, found->items[i]);
    best.last = MIN(best.last + LIFT_FRAMES, best.from->first + best.from->count - 1);
    const playback *playing = blend_branch_lead(&self->tree.branches[MOCAP_SECTION_LEGS]);
    return kick_in(self, found->search, best) > 0.5f ||
           (playing &&
            self->library->contacts[(size_t)playing->frame].lift > (LOW_LIFT + HIGH_LIFT) / 2);
}

airbend_status selector_step(selector *self, const stance *pose, float lead, bool is_shown,
                             airbend_error *error) {
    bool is_seen[MOST_SEARCHES] = {0}, is_chosen[MOCAP_SECTION_COUNT] = {0};
    take_cues(self, pose, is_seen);
    shortlist found;
    size_t chosen = 0, whole = 0;
    for (size_t index = 0; index < self->search_count; index++) {
        int section = self->sections[index] == KICKS ? MOCAP_SECTION_LEGS : self->sections[index];
        if (section == WHOLE_BODY)
            whole = index;
        if (section == WHOLE_BODY || is_chosen[section] || !is_seen[self->sections[index]])
            continue;
        TRY(search(self, index, &found, error));
        if (seeks_kicks_in(self, index) && !is_kicking(self, &found))
            continue;
        choose(self, section, &found, lead, is_shown);
        is_chosen[section] = true;
        chosen++;
    }
    if (chosen < MOCAP_SECTION_COUNT)
        TRY(search(self, whole, &found, error));
    for (mocap_section section = 0; section < MOCAP_SECTION_COUNT; section++)
        if (!is_chosen[section])
            choose(self, section, &found, lead, is_shown);
    return AIRBEND_OK;
}
