/* A fixed time per frame. You report how long each frame's work took, and get the quality at which
 * to do the next one:
 *
 *     view.quality = smoke_budget_report(budget, seconds_of_work);
 *     smoke_detail_set_quality(detail, view.quality);
 *
 * Quality falls within a few late frames and climbs back slowly. The simulation never changes. */
#ifndef SMOKE_BUDGET_H
#define SMOKE_BUDGET_H

#include <airbend/base.h>

AIRBEND_BEGIN_DECLS

typedef struct smoke_budget smoke_budget;

/** frame_seconds is 1 / the frame rate. The quality starts at 1. You own *out. */
AIRBEND_API airbend_status smoke_budget_create(double frame_seconds, smoke_budget **out,
                                               airbend_error *error);
AIRBEND_API void smoke_budget_free(smoke_budget *budget);

/** Takes the seconds that a frame took, less any spent waiting for its turn, and returns the next
 *  frame's quality, from 0 to 1. It reads no clock. One thread at a time. */
AIRBEND_API float smoke_budget_report(smoke_budget *budget, double seconds);

AIRBEND_END_DECLS
#endif
