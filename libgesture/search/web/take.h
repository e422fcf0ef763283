/* A take as a web keeps it: a few points at a fixed rate, on a body of standard size. */
#ifndef GESTURE_SEARCH_WEB_TAKE_H
#define GESTURE_SEARCH_WEB_TAKE_H

#include "common/math/geometry.h"
#include "libgesture/input/motion.h"
#include "libgesture/search/web/source.h"

enum { WEB_FPS = 30, BODY_POINTS = 12, MAX_POINTS = 64 };
/* The points come in groups that fill a vector. Some joints are repeated to make up the last. */
enum { POINT_GROUP = 4 };
#define METRES_PER_STEP (1.0f / 4096)

/* The points that all of a web's takes have. */
typedef struct point_set {
    size_t count;
    char **names; /* NULL for a human body's shoulders, elbows, wrists, hips, knees and ankles */
} point_set;

/* Chooses them from the first take. Release the set even after a failure. */
airbend_status point_set_choose(point_set *self, const motion *first, airbend_error *error);
const char *point_set_name(const point_set *self, size_t point);
void point_set_roles(const point_set *self, role *roles);
void point_set_release(point_set *self);

typedef struct web_take {
    char *name;
    source_file source;
    double start, end; /* seconds */
    size_t frame_count;
    vec3 *centres;    /* per frame, in metres with Y up */
    int16_t *offsets; /* [frame][x,y,z][point], in steps from the centre */
} web_take;

/* Leaves the source empty. Release the take even after a failure. */
airbend_status web_take_import(web_take *self, const point_set *points, const motion *input,
                               airbend_error *error);
void web_take_release(web_take *self);

static inline double web_take_time(const web_take *self, double frame) {
    return fmin(self->start + frame / WEB_FPS, self->end);
}

/* From the frame's centre, in metres. */
static inline vec3 web_take_offset(const web_take *self, size_t point_count, size_t frame,
                                   size_t point) {
    const int16_t *x = self->offsets + 3 * frame * point_count + point;
    return vec3_scale((vec3){x[0], x[point_count], x[2 * point_count]}, METRES_PER_STEP);
}

/* How fast the points move at a frame, in metres a second; never quite 0. */
float web_take_activity(const web_take *self, size_t point_count, size_t frame);

#endif
