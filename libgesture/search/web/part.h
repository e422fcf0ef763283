/* The part of a body that a search compares, and mirror images. */
#ifndef GESTURE_SEARCH_WEB_PART_H
#define GESTURE_SEARCH_WEB_PART_H

#include "libgesture/search/web/take.h"

typedef struct body_part {
    size_t count;
    /* The first base_count are what the rest hang from: hips, shoulders or nothing. */
    size_t points[MAX_POINTS], base_count;
    bool is_leg[MAX_POINTS];
    bool travels; /* whether the base's own movement counts, as it does for legs */
} body_part;

/* `words` is as in gesture_search_options.joints. */
airbend_status body_part_choose(body_part *self, const point_set *points, const char *words,
                                airbend_error *error);

/* Makes the take's mirror image, and moves the part, unless it is NULL, to the other side. Release
 * the image even after a failure. */
airbend_status mirror_query(const web_take *take, const point_set *points, web_take *image,
                            body_part *part, airbend_error *error);

#endif
