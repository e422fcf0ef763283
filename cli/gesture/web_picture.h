/* Pictures of a match web, and of what a search found. They print their own failures. */
#ifndef CLI_GESTURE_WEB_PICTURE_H
#define CLI_GESTURE_WEB_PICTURE_H

#include <gesture/web.h>
#include <mocap/clip.h>

#include "cli/support/picture.h"

/* Every take against every other, with chains in blue and bridges in orange. */
bool write_web_picture(const gesture_web *web, const char *path);

/* A contact sheet has a strip of poses for each hit. A column shows one moment of the query. */
enum { SHEET_MOST_HITS = 60 };

bool sheet_create(picture *sheet, size_t hit_count);
bool sheet_draw_hit(picture *sheet, size_t rank, const gesture_hit *hit, const char *name,
                    const mocap_clip *clip, airbend_threads threads);

/* What follows a path's last slash. */
const char *base_name(const char *path);

#endif
