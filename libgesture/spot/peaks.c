#include "libgesture/spot/peaks.h"

#include "common/geometry.h"
#include "common/memory.h"

/* A peak must stand for this part of its length, within these limits in frames. */
static const float PATIENCE = 0.15f;
static const float LEAST_PATIENCE = 6;
static const float MOST_PATIENCE = 9;
static const float MOST_OVERLAP = 0.3f;

/* Activity below this is a tracker's noise, or fidgeting. */
static const float IDLE_ACTIVITY = 0.3f;
/* Movement is familiar when windows that held it scored, on average, this many thresholds... */
static const float FAMILIAR_FACTOR = 1.55f;
/* ...or this much. */
static const float ALWAYS_FAMILIAR = 0.53f;
static const float HIGHEST_SCORE = 0.8f;
/* The benefit of the doubt, in ticks of familiar movement. */
static const float INITIAL_TRUST = 12;
/* What is kept of a tick's evidence with each later tick. */
static const float MEMORY = 0.995f;
/* The rise of the bar for each unit of familiarity that is lacking. */
static const float WARINESS = 3.5f;
/* So that a clear gesture is heard whatever came before it. */
static const float HIGHEST_RISE = 0.5f;

void peaks_start(peak_picker *self, float threshold, bool wary) {
    float familiar = wary ? MIN(FAMILIAR_FACTOR * threshold, ALWAYS_FAMILIAR) : 0;
    *self = (peak_picker){.threshold = threshold, .familiar = familiar};
}

static size_t slot_aged(const peak_picker *self, size_t age) {
    return (self->ticks - 1 - age) % PEAK_HISTORY_TICKS;
}

static size_t ticks_kept(const peak_picker *self) {
    return MIN(self->ticks, PEAK_HISTORY_TICKS);
}

static size_t ticks_spanned(const candidate *which) {
    return (size_t)(which->length / TICK_FRAMES) + 1;
}

static void note_explanation(peak_picker *self, const candidate *by) {
    float score = MIN(by->score, HIGHEST_SCORE);
    for (size_t age = 0; age < MIN(ticks_spanned(by), ticks_kept(self)); age++) {
        float *best = &self->explained[slot_aged(self, age)];
        *best = MAX(*best, score);
    }
}

/* Judged by the movement before the candidate began. */
static float bar_for(const peak_picker *self, const candidate *which) {
    float familiar = self->familiar;
    float movement = INITIAL_TRUST, explained = INITIAL_TRUST * familiar, kept = 1;
    for (size_t age = ticks_spanned(which); age < ticks_kept(self); age++) {
        size_t slot = slot_aged(self, age);
        movement += kept * self->movement[slot];
        explained += kept * self->movement[slot] * self->explained[slot];
        kept *= MEMORY;
    }
    float lacking = familiar - explained / movement;
    return self->threshold + clampf(WARINESS * lacking, 0, HIGHEST_RISE);
}

/* A long gesture may hold a short one of another kind that has been reported already. */
static bool repeats_a_report(const peak_picker *self, const candidate *next) {
    for (size_t i = 0; i < MIN(self->report_count, PEAK_REPORTS_KEPT); i++) {
        const candidate *past = &self->reported[i];
        float overlap = MIN(next->length - (float)(next->end - past->end), past->length);
        float whole = next->label == past->label ? MIN(next->length, past->length) : next->length;
        if (overlap > MOST_OVERLAP * whole)
            return true;
    }
    return false;
}

bool peaks_step(peak_picker *self, const sighting *seen, candidate *found) {
    size_t slot = self->ticks++ % PEAK_HISTORY_TICKS;
    self->movement[slot] = clampf(seen->activity - IDLE_ACTIVITY, 0, 1);
    self->explained[slot] = 0;
    for (const candidate *next = seen->candidates; next < seen->candidates + seen->count; next++) {
        note_explanation(self, next);
        if (next->score > MAX(self->threshold, self->pending.score) &&
            !repeats_a_report(self, next) && next->score > bar_for(self, next))
            self->pending = *next;
    }
    float patience = clampf(PATIENCE * self->pending.length, LEAST_PATIENCE, MOST_PATIENCE);
    float waited = (float)(seen->end - self->pending.end);
    return waited + TICK_FRAMES / 2.0f > patience && peaks_flush(self, found);
}

bool peaks_flush(peak_picker *self, candidate *found) {
    if (self->pending.length == 0)
        return false;
    *found = self->reported[self->report_count++ % PEAK_REPORTS_KEPT] = self->pending;
    self->pending = (candidate){0};
    return true;
}
