/* Contacts for a tracker's trail, whose feet shake and drift even while they stand. */
#ifndef MOCAP_BODY_FOOTFALLS_H
#define MOCAP_BODY_FOOTFALLS_H

#include "libmocap/body/contacts.h"

/* Fills a zeroed frame for each of the trail's, which must be whole and which it smooths. A foot is
 * either down, with the contact of its heel at 1, or up. */
airbend_status footfalls_find(trail *path, footing_frame *frames, airbend_error *error);

/* Frames `first` to `end` - 1. */
typedef struct frame_run {
    size_t first, end;
} frame_run;

/* Moves on to the next run in which the foot touches, or in which it doesn't. Start from zero. */
bool footing_next_run(const footing_frame *frames, size_t count, size_t side, bool touches,
                      frame_run *run);

#endif
