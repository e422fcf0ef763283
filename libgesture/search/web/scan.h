/* Matches for a part of the body. A web only knows where whole bodies are alike, so these come from
 * subsequence DTW over the frames that it keeps. */
#ifndef GESTURE_SEARCH_WEB_SCAN_H
#define GESTURE_SEARCH_WEB_SCAN_H

#include "libgesture/search/web/part.h"
#include "libgesture/search/web/route.h"

typedef struct part_scan part_scan;

/* Distances are relative to that of holding still, in whichever of the query's poses is best. */
typedef struct scan_match {
    uint32_t take;
    frame_span span;
    float distance;
} scan_match;

typedef struct scan_matches {
    scan_match *items;
    size_t count, capacity;
} scan_matches;

/* The query is not needed afterwards. Free *out either way. */
airbend_status part_scan_create(const web_take *query, frame_span span, size_t point_count,
                                const body_part *part, const airbend_threads *threads,
                                part_scan **out, airbend_error *error);
void part_scan_free(part_scan *self);

/* Appends the matches that are within the limit and better than their neighbours, take by take.
 * They may overlap. False when memory runs out. */
bool part_scan_run(part_scan *self, const web_take *takes, size_t take_count, float limit,
                   scan_matches *found);

/* Gives each frame of the query its partner in a match's span. False when memory runs out. */
bool part_scan_align(part_scan *self, const web_take *take, frame_span span, uint32_t *partners);

#endif
