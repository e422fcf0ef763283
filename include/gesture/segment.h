/* Cutting movement at its pauses, without a model. */
#ifndef GESTURE_SEGMENT_H
#define GESTURE_SEGMENT_H

#include <gesture/input.h>

AIRBEND_BEGIN_DECLS

/** Finds where movement starts and stops. Units don't matter: it compares speed with the quietest
 *  and the briskest that it has seen. Its memory is fixed, and it works on the calling thread. */
typedef struct gesture_segmenter gesture_segmenter;

typedef struct gesture_segment_options {
    uint64_t struct_size;
    double sensitivity; /**< From 0, only brisk movement, to 1, the slightest. Default 0.5. */
    double min_pause;   /**< Seconds of rest that end a segment. Default 0.4. */
    double min_length;  /**< Seconds. Shorter movement is dropped. Default 0.25. */
    double margin;      /**< Seconds of rest kept at each end, up to min_pause / 2. Default 0.1. */
} gesture_segment_options;

/** Seconds on the clock of the frames. */
typedef struct gesture_span {
    double start, end;
} gesture_span;

/** Fills in the defaults. Pass sizeof *options. */
AIRBEND_API void gesture_segment_options_init(gesture_segment_options *options, size_t size);

/** Makes a segmenter for frames of this layout. You own *out. */
AIRBEND_API airbend_status gesture_segmenter_create(const gesture_layout *input,
                                                    const gesture_segment_options *options,
                                                    gesture_segmenter **out, airbend_error *error);
AIRBEND_API void gesture_segmenter_free(gesture_segmenter *segmenter);

/** Takes one frame, without allocating. Returns true, and fills *span, when it completes a segment,
 *  which is min_pause after the movement stops. NaN values are untracked, and a frame whose time
 *  does not advance is ignored. It needs half a second of rest to learn the sensor's noise. */
AIRBEND_API bool gesture_segmenter_push(gesture_segmenter *segmenter, double time,
                                        const float *values, gesture_span *span);

/** Whether a segment is under way. */
AIRBEND_API bool gesture_segmenter_moving(const gesture_segmenter *segmenter);

/** Ends the stream. Returns true, and fills *span, if a segment was under way. The next frame
 *  starts a new stream on any clock; what was learnt of noise and speed is kept. */
AIRBEND_API bool gesture_segmenter_finish(gesture_segmenter *segmenter, gesture_span *span);

/** Cuts a whole recording, judging noise and speed from all of it, so it need not start at rest.
 *  *count is the number of segments, of which the first `capacity` are stored. There are fewer
 *  than the recording has frames. Thread-safe. */
AIRBEND_API airbend_status gesture_segment(const gesture_motion *recording,
                                           const gesture_segment_options *options,
                                           gesture_span *spans, size_t capacity, size_t *count,
                                           airbend_error *error);

AIRBEND_END_DECLS
#endif
