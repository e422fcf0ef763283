#include "libgesture/spot/wariness.h"

#include "common/math/geometry.h"
#include "common/memory.h"

/* Activity below this is a tracker's noise, or fidgeting. */
static const float IDLE_ACTIVITY = 0.3f;
static const float HIGHEST_SCORE = 0.8f;
/* So that a clear gesture is heard whatever came before it. */
static const float HIGHEST_RISE = 0.5f;

/* Movement is familiar when it scores this many thresholds, or else this much. */
static const float FAMILIAR_FACTOR = 1.9f, ALWAYS_FAMILIAR = 0.58f;
/* Against the familiar score. Movement below the first, such as a walk, is like no gesture at all,
 * so it threatens no false alarm and is not held against anyone. From the second it counts fully.
 */
static const float HARMLESS = 0.3f, NEAR_MISS = 0.42f;
/* Suspicion is in ticks of wholly unfamiliar movement. This much is overlooked, and familiar
 * movement can earn this much credit. */
static const float OVERLOOKED = 3.5f, MOST_CREDIT = 10, MOST_SUSPICION = 28;
/* What is kept of it with each tick. */
static const float MEMORY = 0.998f;
/* The rise for each unit of it, against the familiar score. */
static const float RISE = 0.07f;

void wariness_start(wariness *self, float threshold, bool is_from_first_release) {
    float familiar = is_from_first_release ? MIN(1.75f * threshold, 0.53f)
                                           : MIN(FAMILIAR_FACTOR * threshold, ALWAYS_FAMILIAR);
    *self = (wariness){.is_from_first_release = is_from_first_release, .familiar = familiar};
}

static size_t slot_aged(const wariness *self, size_t age) {
    return (self->ticks - 1 - age) % WARY_TICKS;
}

static size_t ticks_kept(const wariness *self) {
    return MIN(self->ticks, WARY_TICKS);
}

void wariness_tick(wariness *self, float activity) {
    size_t slot = self->ticks++ % WARY_TICKS;
    self->movement[slot] = clampf(activity - IDLE_ACTIVITY, 0, 1);
    self->explained[slot] = 0;
}

void wariness_explain(wariness *self, size_t ticks, float score) {
    for (size_t age = 0; age < MIN(ticks, ticks_kept(self)); age++) {
        float *best = &self->explained[slot_aged(self, age)];
        *best = MAX(*best, MIN(score, HIGHEST_SCORE));
    }
}

/* These models never saw everyday movement, so all that is unfamiliar counts against them. */
static float first_release_rise(const wariness *self, size_t ticks) {
    const float trusted_ticks = 12, memory = 0.995f, rise = 3.5f;
    float movement = trusted_ticks, explained = trusted_ticks * self->familiar, kept = 1;
    for (size_t age = ticks; age < ticks_kept(self); age++) {
        size_t slot = slot_aged(self, age);
        movement += kept * self->movement[slot];
        explained += kept * self->movement[slot] * self->explained[slot];
        kept *= memory;
    }
    return rise * (self->familiar - explained / movement);
}

static float suspicion(const wariness *self, size_t ticks) {
    float sum = 0;
    for (size_t age = ticks_kept(self); age-- > ticks;) {
        size_t slot = slot_aged(self, age);
        float likeness = self->explained[slot] / self->familiar;
        float counted = clampf((likeness - HARMLESS) / (NEAR_MISS - HARMLESS), 0, 1);
        sum = clampf(sum * MEMORY + self->movement[slot] * counted * (1 - likeness), -MOST_CREDIT,
                     MOST_SUSPICION);
    }
    return sum;
}

float wariness_rise(const wariness *self, size_t ticks) {
    float rise = self->is_from_first_release
                     ? first_release_rise(self, ticks)
                     : (suspicion(self, ticks) - OVERLOOKED) * RISE * self->familiar;
    return clampf(rise, 0, HIGHEST_RISE);
}
