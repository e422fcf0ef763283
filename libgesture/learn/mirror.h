/* Learning each example on the other side of the body too. */
#ifndef GESTURE_LEARN_MIRROR_H
#define GESTURE_LEARN_MIRROR_H

#include "libgesture/learn/training_set.h"

/* Sets the set's opposites. Those of the first `known_count` labels are given. Any other's is its
 * name with the sides swapped, which is added as a label unless it is there. */
airbend_status pair_labels(training_set *data, const uint32_t *known, size_t known_count,
                           airbend_error *error);

/* Doubles the takes and clips. An image is in its original's group, and has the opposite label. It
 * pairs the labels unless that has been done. */
airbend_status add_mirror_images(training_set *data, airbend_error *error);

#endif
