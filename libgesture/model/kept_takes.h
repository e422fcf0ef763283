/* A model's compact copy of what it learnt from, so that it can learn more without the files. */
#ifndef GESTURE_MODEL_KEPT_TAKES_H
#define GESTURE_MODEL_KEPT_TAKES_H

#include "libgesture/learn/training_set.h"

typedef struct kept_takes kept_takes;

/* Keeps the set's takes, examples and options, before mirror images are added. A set that is too
 * large gives a fair sample of its cut examples. NULL when memory runs out. */
kept_takes *kept_takes_create(const training_set *from);
void kept_takes_free(kept_takes *self);

/* Whether they lack any example, or the movement between examples that a spotter learnt from. */
bool kept_takes_are_partial(const kept_takes *self);
/* Sets those of the options that shape a model, other than its body. */
void kept_takes_get_options(const kept_takes *self, gesture_train_options *options);

/* The number of the take with these very frames, or SIZE_MAX. */
size_t kept_takes_find(const kept_takes *self, const training_take *take);

/* Starts a training set that has its body, and room for this many more takes and clips. Its classes
 * are the model's labels' numbers, or NONE_CLASS. It borrows times and names. False when memory
 * runs out. */
bool kept_takes_unpack(const kept_takes *self, size_t more_takes, size_t more_clips,
                       training_set *to);

void kept_takes_save(const kept_takes *self, archive_writer *writer);
/* False for damage, which is left in the reader, or when memory runs out. Free *out anyway. */
bool kept_takes_load(archive_reader *reader, const body *shape, size_t label_count,
                     kept_takes **out);

#endif
