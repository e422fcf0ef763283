/* A contact sheet: a strip of poses for each hit of a search. */
#ifndef LIBAIRBEND_GESTURES_SHEET_H
#define LIBAIRBEND_GESTURES_SHEET_H

#include <gesture/web.h>
#include <mocap/clip.h>

airbend_status sheet_create(airbend_picture *sheet, size_t hit_count, airbend_error *error);
airbend_status sheet_draw_hit(airbend_picture *sheet, size_t rank, const gesture_hit *hit,
                              const char *file, const mocap_clip *clip, airbend_threads threads,
                              airbend_error *error);

#endif
