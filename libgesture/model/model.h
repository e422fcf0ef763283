/* What a gesture_model holds. */
#ifndef GESTURE_PRIVATE_MODEL_H
#define GESTURE_PRIVATE_MODEL_H

#include "libgesture/body/body.h"

#include <gesture/model.h>

struct gesture_model {
    body body;
    char **labels;
    size_t label_count;
    struct spot_model *spotting; /* NULL when trained without */
};

#endif
