/* The streams that the spotter learns from: stretches of real takes, where they have background;
 * takes spliced together from the examples; and generated everyday movement. */
#ifndef GESTURE_SPOT_TRAIN_STREAMS_H
#define GESTURE_SPOT_TRAIN_STREAMS_H

#include "common/math/random.h"
#include "libgesture/learn/training_set.h"
#include "libgesture/spot/spot_model.h"

/* Streams are divided by performer, so that a threshold can be tried on unseen ones. */
enum { FOLDS = 3 };

typedef enum stream_kind {
    STREAM_MARKED,
    STREAM_BACKGROUND, /* from a take of the user's that has no example */
    STREAM_GENERATED
} stream_kind;

/* A gesture in a stream. */
typedef struct mark {
    size_t label;
    double start, peak, end; /* frames */
    bool is_added;           /* see training_take */
} mark;

typedef struct stream {
    stream_kind kind;
    point *points;
    size_t count, capacity;
    mark *marks;
    size_t mark_count, mark_capacity;
    size_t fold;
} stream;

typedef struct streams {
    stream *items;
    size_t count, capacity;
} streams;

/* Adds to the last stream. After memory has run out, calls do nothing and `failed` is set. */
typedef struct stream_writer {
    const training_set *data;
    const spot_model *model;
    streams *all;
    rng *random;
    bool has_several_performers;
    float *previous; /* the last pose written */
    float *features;
    size_t frames_written;
    bool failed;
} stream_writer;

void stream_begin(stream_writer *self, size_t fold, stream_kind kind);
void stream_add(stream_writer *self, const float *pose);
/* An example of no gesture leaves no mark. */
void stream_mark(stream_writer *self, const clip *example, double start, double peak, double end);
/* The frames in the last stream. */
size_t stream_length(const stream_writer *self);

size_t fold_of_take(const stream_writer *self, size_t take);
/* Of the examples. Takes of background may be anybody's. */
bool has_several_performers(const training_set *data);

void streams_release(streams *self);

#endif
