/* Closing a span of a clip into a seamless loop. */
#ifndef MOCAP_CYCLES_LOOP_H
#define MOCAP_CYCLES_LOOP_H

#include "libmocap/cycles/recurrence.h"

/* Makes an unfinished loop of a span of at least four even frames. Free *out either way. */
airbend_status close_cycle(const ground *on, const mocap_clip *clip, cycle_span span,
                           mocap_clip **out, airbend_error *error);

#endif
