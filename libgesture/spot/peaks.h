/* From the scores of overlapping windows to one report per gesture.
 *
 * A candidate that clears the bar is reported once it has gone unbeaten for a moment. */
#ifndef GESTURE_SPOT_PEAKS_H
#define GESTURE_SPOT_PEAKS_H

#include "libgesture/spot/wariness.h"

enum {
    TICK_FRAMES = 3, /* frames from one scan of the stream to the next */
    MAX_SCALES = 24, /* window lengths in each scan */
    PEAK_REPORTS_KEPT = 4
};

typedef struct candidate {
    int64_t end;  /* frames since the stream began */
    float length; /* frames */
    uint32_t label;
    float score;  /* about 1 for a perfect match and 0 for none */
    float kicked; /* for a kick, its score as far as its peak; else 0 */
} candidate;

/* What one scan of the stream found: the best gesture for each window length that has one. */
typedef struct scan_result {
    int64_t end;
    float activity; /* the speed now, against that of a typical gesture */
    size_t count;
    candidate candidates[MAX_SCALES];
    candidate struck;     /* the window most like a gesture that has reached its peak */
    candidate unfinished; /* and most like one that is still far from its end */
} scan_result;

typedef struct peak_picker {
    float threshold;
    float own_share; /* of the latest reports' scores, which the next must reach too */
    wariness wary;
    candidate pending; /* none while its length is 0 */
    candidate reported[PEAK_REPORTS_KEPT];
    size_t report_count;
} peak_picker;

/* `strictness` multiplies the model's threshold. */
void peaks_start(peak_picker *self, float threshold, float strictness, bool is_from_first_release);
/* Forgets the candidates and reports, but stays as wary as it was. */
void peaks_restart(peak_picker *self);
/* Each returns whether it has filled *found. */
bool peaks_step(peak_picker *self, const scan_result *seen, candidate *found);
bool peaks_flush(peak_picker *self, candidate *found);

/* Whether the last scan's `struck` is sure enough to be reported at once. If it is, accept it, so
 * that the rest of the gesture is not reported again. */
bool peaks_is_sure(const peak_picker *self, const candidate *struck);
void peaks_accept(peak_picker *self, const candidate *struck);

#endif
