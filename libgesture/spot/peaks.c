#include "libgesture/spot/peaks.h"

#include "common/math/geometry.h"
#include "common/memory.h"

/* A peak must stand for this part of its length, within these limits in frames. */
static const float PATIENCE = 0.15f;
static const float LEAST_PATIENCE = 6;
static const float MOST_PATIENCE = 9;
/* How much a candidate may overlap a report of another gesture, and one of its own. */
static const float MOST_OVERLAP = 0.3f;
static const float MOST_OWN_OVERLAP = 0.15f;
/* A window holds a report when it covers this much of it. */
static const float HELD_PART = 0.7f;
/* A gesture goes on while windows that hold its report score this part of that, and this much. */
static const float CONTINUING_PART = 0.85f;
static const float CONTINUING_SCORE = 0.6f;

/* Someone whose gestures score well did not mean what scores under this part of theirs. */
static const float OWN_SHARE = 0.45f;
/* Half a gesture must score this many times the bar, as more could be mistaken for it. */
static const float EARLY_CAUTION = 1.4f;
/* A kick's score goes this part of the way to that of its first half. */
static const float KICK_CREDIT = 0.75f;

void peaks_start(peak_picker *self, float threshold, float strictness, bool is_from_first_release) {
    *self = (peak_picker){.threshold = threshold * strictness,
                          .own_share = is_from_first_release ? 0 : OWN_SHARE * MIN(strictness, 1)};
    wariness_start(&self->wary, self->threshold, is_from_first_release);
}

void peaks_restart(peak_picker *self) {
    self->pending = (candidate){0};
    self->report_count = 0;
    if (self->wary.is_from_first_release)
        wariness_start(&self->wary, self->threshold, true);
}

static size_t ticks_spanned(const candidate *which) {
    return (size_t)(which->length / TICK_FRAMES) + 1;
}

static size_t reports_kept(const peak_picker *self) {
    return MIN(self->report_count, PEAK_REPORTS_KEPT);
}

static float bar_for(const peak_picker *self, const candidate *which) {
    float own = 0;
    for (size_t i = 0; i < reports_kept(self); i++)
        own += MIN(self->reported[i].score, 1) / (float)reports_kept(self);
    return fmaxf(self->threshold + wariness_rise(&self->wary, ticks_spanned(which)),
                 self->own_share * own);
}

/* In frames; below 0 for a gap. */
static float overlap(const candidate *past, const candidate *next) {
    return MIN(next->length - (float)(next->end - past->end), past->length);
}

static bool holds(const candidate *next, const candidate *past) {
    return overlap(past, next) > HELD_PART * past->length;
}

/* A long gesture may hold a short one of another kind that was reported, if it scores more. */
static bool repeats_a_report(const peak_picker *self, const candidate *next) {
    for (const candidate *past = self->reported; past < self->reported + reports_kept(self);
         past++) {
        float allowed = next->label == past->label
                            ? MOST_OWN_OVERLAP * MIN(next->length, past->length)
                            : MOST_OVERLAP * next->length;
        if (overlap(past, next) > allowed || (holds(next, past) && next->score < past->score))
            return true;
    }
    return false;
}

/* A slow or cyclic gesture is often reported before it ends. Its report grows with it, so that the
 * rest is not taken for a second one. */
static void extend_reports(peak_picker *self, const candidate *next) {
    for (candidate *past = self->reported; past < self->reported + reports_kept(self); past++) {
        float needed = MAX(CONTINUING_PART * past->score, CONTINUING_SCORE);
        if (next->label != past->label || next->score <= needed || !holds(next, past))
            continue;
        past->length += (float)(next->end - past->end);
        past->end = next->end;
        if (self->pending.label == next->label)
            self->pending = (candidate){0};
    }
}

/* What a window holds from before the stream began is made up, and counts against it. */
static candidate discounted(candidate raw) {
    raw.score -= MAX(0, 1 - (float)raw.end / raw.length);
    return raw;
}

/* A clear kick counts, though the foot then lands somewhere new, as in a step forwards. */
static candidate credited(const peak_picker *self, candidate raw) {
    if (raw.kicked > fmaxf(raw.score, self->threshold))
        raw.score += KICK_CREDIT * (raw.kicked - raw.score);
    return raw;
}

bool peaks_step(peak_picker *self, const scan_result *seen, candidate *found) {
    wariness_tick(&self->wary, seen->activity);
    for (size_t i = 0; i < seen->count; i++) {
        candidate next = credited(self, seen->candidates[i]);
        wariness_explain(&self->wary, ticks_spanned(&next), next.score);
        next = discounted(next);
        extend_reports(self, &next);
        if (next.score > MAX(self->threshold, self->pending.score) &&
            !repeats_a_report(self, &next) && next.score > bar_for(self, &next))
            self->pending = next;
    }
    float patience = clampf(PATIENCE * self->pending.length, LEAST_PATIENCE, MOST_PATIENCE);
    float waited = (float)(seen->end - self->pending.end);
    /* It may be only the first part of something slower. */
    bool goes_on =
        seen->unfinished.score > self->pending.score && holds(&seen->unfinished, &self->pending);
    return waited + TICK_FRAMES / 2.0f > patience && !goes_on && peaks_flush(self, found);
}

bool peaks_flush(peak_picker *self, candidate *found) {
    if (self->pending.length == 0)
        return false;
    *found = self->reported[self->report_count++ % PEAK_REPORTS_KEPT] = self->pending;
    self->pending = (candidate){0};
    return true;
}

bool peaks_is_sure(const peak_picker *self, const candidate *struck) {
    if (struck->score <= self->threshold)
        return false;
    candidate next = discounted(*struck);
    const candidate *pending = &self->pending;
    /* An earlier gesture that is still undecided must be reported first. */
    bool waits = pending->length > 0 && overlap(pending, &next) < MOST_OVERLAP * pending->length;
    return !waits && !repeats_a_report(self, &next) &&
           next.score > EARLY_CAUTION * bar_for(self, &next);
}

void peaks_accept(peak_picker *self, const candidate *struck) {
    self->pending = *struck;
    peaks_flush(self, &(candidate){0});
}
