/* The part of a model that finds gestures in a stream. A window's score for a gesture is a weighted
 * sum of its similarities to the anchors; docs/spotting.md describes the method. */
#ifndef GESTURE_SPOT_SPOT_MODEL_H
#define GESTURE_SPOT_SPOT_MODEL_H

#include "libgesture/learn/algebra.h"
#include "libgesture/spot/anchors.h"
#include "libgesture/spot/peaks.h"
#include "libgesture/spot/projection.h"
#include "libgesture/spot/strike.h"
#include "libgesture/spot/strokes/action.h"

enum { SHORTEST_WINDOW = 6, LONGEST_WINDOW = 1350 }; /* frames */

/* The tempos that windows cover, against the examples'. */
#define SLOWEST_TEMPO (1.0f / 3)
#define FASTEST_TEMPO 2.0f
/* From one window length to the next, and half of that step. */
#define SCALE_STEP 1.25f
#define SCALE_SLACK 1.12f

/* What the model says of a window, for each gesture. Each is about 1 for yes and 0 for no. */
typedef enum spot_output {
    OUTPUT_WHOLE,     /* it holds the gesture from start to end */
    OUTPUT_STRUCK,    /* from the start to the peak, or further */
    OUTPUT_UNDER_WAY, /* from the start to anywhere */
    OUTPUT_PROGRESS,  /* the last one, times the part of the gesture that is done */
    OUTPUT_COUNT
} spot_output;

typedef struct typical_gesture {
    float spread, active_speed; /* the median over its examples; see window.h */
    float shortest, longest;    /* frames that it usually takes */
    float boost;                /* of its scores, to make up for having fewer examples */
    limb_use limbs;             /* not stored, but taken from its average performance */
} typical_gesture;

/* Each gesture's average performance, as [label][length][frame_width], in arm lengths. */
typedef struct average_performances {
    const float *frames;
    size_t length;
} average_performances;

typedef struct spot_model {
    double rate;           /* frames a second that streams are resampled to */
    double input_interval; /* the usual seconds between the training data's own frames */
    projection projection;
    size_t scale_count;
    float scales[MAX_SCALES]; /* window lengths in frames, rising */
    anchors anchors;
    size_t label_count;
    float *weights; /* [output][label][anchor] */
    typical_gesture *typical;
    float typical_speed; /* the mean of points_speed over a typical example */
    float threshold;
    /* As release 1.0 trained them: with only the first output, and for the examples' own tempo. */
    bool is_from_first_release;
    /* It reads the arms' strokes, and so has only its rates, its label count and these labels. */
    bool reads_strokes;
    uint32_t action_labels[ACTION_COUNT];
} spot_model;

static inline float spot_model_boost(const spot_model *self, size_t label, float score) {
    return multiply_odds(score, self->typical[label].boost);
}

/* NULL when memory runs out. */
spot_model *spot_model_for_strokes(size_t label_count, const uint32_t action_labels[ACTION_COUNT]);
void spot_model_free(spot_model *self);

void spot_model_note_limbs(spot_model *self, const body *shape, average_performances averages);

void spot_model_save(const spot_model *self, archive_writer *writer);
/* False when memory runs out, or the file is damaged, which is left in the reader. */
bool spot_model_load(archive_reader *reader, const body *shape, size_t label_count,
                     average_performances averages, spot_model **out);

#endif
