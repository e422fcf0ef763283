/* A typical performance of each gesture, for people to look at. */
#ifndef GESTURE_PRIVATE_PORTRAITS_H
#define GESTURE_PRIVATE_PORTRAITS_H

#include "libgesture/model/model.h"

/* Fills the model's portraits and durations. The clips are in a fair order. */
airbend_status paint_portraits(gesture_model *model, const lesson *from, airbend_error *error);

#endif
