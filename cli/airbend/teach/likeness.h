/* Which gestures are too alike. */
#ifndef CLI_AIRBEND_LIKENESS_H
#define CLI_AIRBEND_LIKENESS_H

#include <gesture/input.h>

/* Classifies each example without having learnt it, and prints a line for each pair of gestures
 * that is mixed up. Returns false after a message. */
bool likeness_report(const gesture_set *set, airbend_threads threads);

#endif
