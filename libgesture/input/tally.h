/* For going through many takes: every failure is reported, but only the first few warnings. */
#ifndef GESTURE_PRIVATE_TALLY_H
#define GESTURE_PRIVATE_TALLY_H

#include "common/error.h"

typedef struct tally {
    warning_sink sink;
    size_t warning_count;
    airbend_error failure; /* the latest; earlier ones have gone to the sink */
} tally;

/* Where the work should send its warnings. */
warning_sink tally_warnings(tally *self);
/* Notes one take's outcome, and returns whether it is worth going on to the next. */
bool tally_note(tally *self, airbend_status status, const airbend_error *error);
/* Says how many warnings were held back, and fails if any take did. */
airbend_status tally_finish(const tally *self, airbend_error *error);

#endif
