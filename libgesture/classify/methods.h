/* The classifier behind each GESTURE_METHOD_ constant. */
#ifndef GESTURE_CLASSIFY_METHODS_H
#define GESTURE_CLASSIFY_METHODS_H

#include "libgesture/classify/classifier.h"

/* NULL for a number that is no method. */
const classifier *classifier_for(gesture_method method);

#endif
