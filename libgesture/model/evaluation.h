/* What a gesture_evaluation holds. */
#ifndef GESTURE_MODEL_EVALUATION_H
#define GESTURE_MODEL_EVALUATION_H

#include "libgesture/input/names.h"

#include <gesture/evaluate.h>

typedef struct verdict_list {
    gesture_verdict *items;
    size_t count, capacity;
} verdict_list;

struct gesture_evaluation {
    gesture_method method;
    int32_t split;
    bool scores_are_costs;
    size_t fold_count;
    names labels, subjects;
    verdict_list trials[2];
};

#endif
