/* Small labelled sets to train on. Person N is called "pN". */
#ifndef TESTS_GESTURE_EXAMPLES_H
#define TESTS_GESTURE_EXAMPLES_H

#include <gesture/gesture.h>

/* Synthetic performers first to last, each making the moves, which end in NULL. */
gesture_set *performed_set(uint64_t first, uint64_t last, const char *const *moves);

/* A sensor's channels, with one clip per person and gesture. Gesture N is a sine of N + 1 half
 * waves, and is called "gN". Each person has their own speed, gain and noise. */
gesture_set *waves_set(uint64_t first, uint64_t last, size_t gestures);

/* Defaults, with this method, one thread and no spotter. */
gesture_train_options classifier_options(int32_t method);
gesture_model *trained_model(const gesture_set *set, const gesture_train_options *options);

/* The share of the set's examples that the model gives their own label. */
double share_right(const gesture_model *model, const gesture_set *set, bool reject);

#endif
