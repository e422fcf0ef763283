/* How far the bar for a report rises while someone is busy with something else, as they will now
 * and then pass through the shape of a gesture. */
#ifndef GESTURE_SPOT_WARINESS_H
#define GESTURE_SPOT_WARINESS_H

#include <airbend/base.h>

enum { WARY_TICKS = 512 };

typedef struct wariness {
    bool is_from_first_release; /* see spot_model.h */
    float familiar; /* the score of movement that is neither for nor against the performer */
    size_t ticks;
    /* Rings by tick: how much it moved, and the best score of a window that held it. */
    float movement[WARY_TICKS], explained[WARY_TICKS];
} wariness;

void wariness_start(wariness *self, float threshold, bool is_from_first_release);
/* Begins a tick. Its activity is the speed now, against that of a typical gesture. */
void wariness_tick(wariness *self, float activity);
/* A window of the last `ticks` got this score. */
void wariness_explain(wariness *self, size_t ticks, float score);
/* For a window of the last `ticks`, judged by the movement before it. */
float wariness_rise(const wariness *self, size_t ticks);

#endif
