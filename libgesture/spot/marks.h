/* Marked gestures, and the rule by which a detection counts as right. */
#ifndef GESTURE_SPOT_MARKS_H
#define GESTURE_SPOT_MARKS_H

#include <airbend/base.h>

typedef struct mark {
    size_t label;
    double start, end;
    bool claimed;
} mark;

/* Claims the first unclaimed mark with this label that holds the detection's midpoint, or gives
 * NULL. */
static inline const mark *marks_claim(mark *marks, size_t count, size_t label, double midpoint) {
    for (mark *next = marks; next < marks + count; next++)
        if (!next->claimed && next->label == label && midpoint >= next->start &&
            midpoint <= next->end) {
            next->claimed = true;
            return next;
        }
    return NULL;
}

static inline double f1_score(size_t correct, size_t detected, size_t marked) {
    return correct > 0 ? 2.0 * (double)correct / (double)(detected + marked) : 0;
}

#endif
