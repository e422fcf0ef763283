/* A take as a web keeps it: a few points at a fixed rate, on a body of standard size. */
#ifndef GESTURE_WEB_TAKE_H
#define GESTURE_WEB_TAKE_H

#include "common/geometry.h"
#include "libgesture/input/motion.h"
#include "libgesture/web/source.h"

enum { WEB_FPS = 30, BODY_POINTS = 12, MAX_POINTS = 64, CLOUD_FRAMES = 3 };

/* The points that all of a web's takes have. */
typedef struct point_set {
    size_t count;
    char **names; /* NULL for a human body's shoulders, elbows, wrists, hips, knees and ankles */
} point_set;

/* Chooses them from the first take. Release the set even after a failure. */
airbend_status point_set_choose(point_set *self, const motion *first, airbend_error *error);
void point_set_release(point_set *self);

typedef struct web_take {
    char *name;
    source_file source;
    double start, end; /* seconds */
    size_t frame_count;
    vec3 *centres;    /* per frame, in metres with Y up */
    int16_t *offsets; /* [frame][point][x,y,z] from the centre */
} web_take;

/* Leaves the source empty. Release the take even after a failure. */
airbend_status web_take_import(web_take *self, const point_set *points, const motion *input,
                               airbend_error *error);
void web_take_release(web_take *self);

static inline double web_take_time(const web_take *self, double frame) {
    return fmin(self->start + frame / WEB_FPS, self->end);
}

/* Writes the frame's points and those just before and after it: CLOUD_FRAMES * point_count x,y,z,
 * about the frame's centre. Returns its half of the scale by which squared distances are divided.
 */
float web_take_cloud(const web_take *self, size_t point_count, size_t frame, float *cloud);

/* How fast the points move at a frame, in metres a second; never quite 0. */
float web_take_activity(const web_take *self, size_t point_count, size_t frame);

#endif
