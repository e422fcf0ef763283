#include "libmocap/avatar/director.h"

#include "common/error.h"
#include "common/memory.h"

#include <string.h>

/* A match's score is its mean cost per cue and frame, in metres, plus these. */
#define CONTINUITY 0.05f /* for each radian that joints are from what now plays */
#define SWITCH_FACTOR 1.1f
#define ENDING_FACTOR 1.2f /* for a passage that is about to run out */

#define SAME_PLACE 4.0    /* frames within which a match carries on what is playing */
#define STEERING 6.0f     /* frames in which that catches up with it */
#define LEAST_FADED 0.45f /* before the next switch */

void director_init(director *self, const repertoire *library, const figure *body,
                   const mocap_avatar_options *options) {
    *self = (director){library, body, options->match, options->user,
                       .match_count = MIN(MOST_MATCHES, library->template_count)};
    for (int section = 0; section <= WHOLE_BODY; section++) {
        bool has_cues = false;
        for (size_t cue = 0; cue < CUE_COUNT; cue++) {
            bool is_known = !isnan(library->cues[cue].w);
            self->weights[self->search_count][cue] = is_known ? cue_weight(cue, section) : 0;
            has_cues |= is_known && cue_section(cue) == section;
        }
        if (has_cues)
            self->sections[self->search_count++] = section;
    }
    for (size_t step = 0; step < MATCH_WINDOW; step++)
        for (size_t cue = 0; cue < CUE_COUNT; cue++)
            self->recent[step][cue] = QUAT_IDENTITY;
}

/* The mean angle between the section's main joints, now and a moment later. */
static float pose_distance(const director *self, mocap_section section, const voice *a,
                           const voice *b) {
    const repertoire *library = self->library;
    float sum = 0, count = 0;
    for (size_t later = 0; later <= 3; later += 3) {
        const quat *poses[2];
        for (int i = 0; i < 2; i++) {
            const voice *playing = i == 0 ? a : b;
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

static bool carries_on(const voice *playing, const voice *next) {
    return playing && playing->from == next->from &&
           fabs(playing->frame - next->frame) < SAME_PLACE;
}

typedef struct candidate {
    voice next;
    float cost;
} candidate;

static void choose(director *self, mocap_section section, const candidate *candidates,
                   bool is_shown) {
    blend_branch *branch = &self->tree.branches[section];
    branch->count = is_shown ? branch->count : 0;
    voice *playing = blend_branch_lead(branch);
    const voice *best = &candidates[0].next;
    float least = INFINITY;
    for (const candidate *one = candidates; one < candidates + self->match_count; one++) {
        float score = one->cost;
        if (playing && !carries_on(playing, &one->next))
            score = score * SWITCH_FACTOR +
                    CONTINUITY * pose_distance(self, section, playing, &one->next);
        if (score < least) {
            least = score;
            best = &one->next;
        }
    }
    if (carries_on(playing, best)) {
        float pace = best->pace + (float)(best->frame - playing->frame) / STEERING;
        playing->pace += (clampf(pace, 0.3f, 1.7f) - playing->pace) / 2;
        playing->tracked = best->tracked;
    } else if (!playing || playing->faded >= LEAST_FADED) {
        blend_branch_play(branch, *best);
    }
}

static airbend_status search(director *self, size_t index, float lead, candidate *candidates,
                             airbend_error *error) {
    const repertoire *library = self->library;
    mocap_avatar_match matches[MOST_MATCHES] = {0};
    uint64_t *sent = &self->steps_sent[index], length = MIN(self->step_count, MATCH_WINDOW);
    for (*sent = MAX(*sent, self->step_count - length); *sent < self->step_count; ++*sent)
        TRY(self->match(self->user, index, self->recent[*sent % MATCH_WINDOW], matches, error));
    float total_weight = 0;
    for (size_t cue = 0; cue < CUE_COUNT; cue++)
        total_weight += self->weights[index][cue];

    for (size_t i = 0; i < self->match_count; i++) {
        mocap_avatar_match found = matches[i];
        if (found.index >= library->template_count || found.first > found.last ||
            found.last >= library->template_lengths[found.index])
            return fail(error, AIRBEND_EINVAL, "the match callback gave frames of no template");
        const passage *from = library->template_passages[found.index];
        size_t last = template_first_frame(library, found.index) + found.last;
        float pace = clampf((float)(found.last - found.first + 1) / (float)length, 0.75f, 1.35f);
        double frame = fmax((double)last - lead * CUE_RATE * pace, (double)from->first);
        bool is_ending = frame + 8 >= (double)(from->first + from->count);
        candidates[i] = (candidate){
            {from, frame, pace, .tracked = self->sections[index] != WHOLE_BODY},
            (float)found.cost / (total_weight * (float)length) * (is_ending ? ENDING_FACTOR : 1)};
    }
    return AIRBEND_OK;
}

/* Stores the cues, and counts the sections that they show. One that is lost for now fades to what
 * the legs' passage has, which keeps it out of the way of the others. */
static void take_cues(director *self, const stance *pose, bool is_seen[MOST_SEARCHES]) {
    quat *cues = self->recent[self->step_count++ % MATCH_WINDOW];
    cue_reader_next(&self->reader, pose, cues);
    const voice *playing = blend_branch_lead(&self->tree.branches[MOCAP_SECTION_LEGS]);
    for (size_t cue = 0; cue < CUE_COUNT; cue++) {
        is_seen[cue_section(cue)] |= !isnan(cues[cue].w);
        if (isnan(cues[cue].w) && playing && is_seen[WHOLE_BODY])
            cues[cue] = self->library->cues[(size_t)playing->frame * CUE_COUNT + cue];
        if (isnan(cues[cue].w))
            cues[cue] = QUAT_IDENTITY;
    }
}

airbend_status director_step(director *self, const stance *pose, float lead, bool is_shown,
                             airbend_error *error) {
    bool is_seen[MOST_SEARCHES] = {0}, is_chosen[MOCAP_SECTION_COUNT] = {0};
    take_cues(self, pose, is_seen);
    candidate candidates[MOST_MATCHES];
    size_t chosen = 0, whole = self->search_count - 1;
    for (size_t index = 0; index < whole; index++) {
        int section = self->sections[index];
        if (!is_seen[section])
            continue;
        TRY(search(self, index, lead, candidates, error));
        choose(self, section, candidates, is_shown);
        is_chosen[section] = true;
        chosen++;
    }
    if (chosen < MOCAP_SECTION_COUNT)
        TRY(search(self, whole, lead, candidates, error));
    for (mocap_section section = 0; section < MOCAP_SECTION_COUNT; section++)
        if (!is_chosen[section])
            choose(self, section, candidates, is_shown);
    return AIRBEND_OK;
}
