/* The model for a first run. */
#ifndef CLI_AIRBEND_STARTER_H
#define CLI_AIRBEND_STARTER_H

#include <gesture/model.h>

/* Learns the actions' own gestures from synthetic performers, and says so. NULL after a message. */
gesture_model *starter_model(airbend_threads threads);

#endif
