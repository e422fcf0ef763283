/* Rows of numbers over time, from a CSV file. */
#ifndef LIBSMOKE_SCENE_KEYFRAMES_H
#define LIBSMOKE_SCENE_KEYFRAMES_H

#include "common/math/geometry.h"
#include "libsmoke/scene/columns.h"

/* Sums of frame times miss round numbers by far less than this. */
#define TIME_SLACK 1e-7
/* Seconds. A shorter loop holds its last row. */
#define SHORTEST_LOOP 1e-3

typedef struct keyframes {
    double *times;
    float *values; /* a row of columns per time; NaN throughout a column that has no value */
    size_t count, column_count;
    size_t time_capacity, value_capacity;
} keyframes;

/* Which value counts at a moment when it jumps. */
typedef enum moment_side { JUST_BEFORE = -1, JUST_AFTER = 1 } moment_side;

/* Two neighbouring rows, and how far from the first to the second. */
typedef struct keyframe_span {
    const keyframes *of;
    size_t row;
    const float *from, *to;
    float weight;
    double left; /* seconds until it ends; INFINITY after the last row */
} keyframe_span;

/* Reads the rows that are left. Release it even on failure. */
airbend_status keyframes_read(keyframes *self, csv *table, const table_column *time,
                              const table_column *columns, size_t count, airbend_error *error);
/* Adds the table's current row, unless it is empty. column_count must be set. */
airbend_status keyframes_add_row(keyframes *self, csv *table, const table_column *time_column,
                                 const table_column *columns, airbend_error *error);
/* The four columns from `first_column`, with 0 for those that are empty. Not normalised. */
quat row_quaternion(const float *row, size_t first_column);
/* q and -q are one rotation, so this gives each row the one that is nearest to the row before. */
void keyframes_align_quaternions(keyframes *self, size_t first_column);
/* Fills empty cells from the rows on either side, where those are at most `longest` seconds apart.
 */
void keyframes_fill_gaps(keyframes *self, double longest);
void keyframes_release(keyframes *self);

/* Before the first row and after the last, that row holds, unless it loops. */
keyframe_span keyframes_at(const keyframes *self, double time, moment_side side, bool loop);

/* `otherwise` where the column has no value. */
float span_value(keyframe_span span, size_t column, float otherwise);
vec3 span_vector(keyframe_span span, size_t first_column, vec3 otherwise);
quat span_rotation(keyframe_span span, size_t first_column);
/* Along a curve through the rows that eases in and out; NaN where the column has no value. */
float span_smooth_value(keyframe_span span, size_t column);

/* What tells a cut in a recording from a movement. */
typedef struct jump_rule {
    float metres_per_unit, least_speed;
    int least_neighbours; /* steps of about the same length, of the four nearest */
} jump_rule;

/* Whether a point's step here is far faster than those round it, or faster than anything goes. */
bool span_is_jump(keyframe_span span, size_t first_column, jump_rule rule);

#endif
