/* `gesture eval --spot`. */
#ifndef CLI_GESTURE_EVAL_SPOT_H
#define CLI_GESTURE_EVAL_SPOT_H

#include <gesture/spot.h>

/* Prints how well gestures are spotted in the test set or, where that is NULL, in each half of the
 * set's subjects after training on the other. Returns the exit status. */
int eval_spot(const gesture_set *set, const gesture_set *test,
              const gesture_train_options *training, double sensitivity, bool clips_only,
              bool json);

#endif
