/* Who is who by where they are: a body stays near to where it was a moment before. */
#ifndef MOCAP_FORMATS_TABLE_CONTINUITY_H
#define MOCAP_FORMATS_TABLE_CONTINUITY_H

#include "libmocap/formats/people/ids.h"
#include "libmocap/formats/table/table.h"
#include "libmocap/formats/table/zeros.h"

/* How far the joints of one pose are from those of another, on average, in sizes of the first; NaN
 * if they have too little in common. */
float pose_gap(const vec3 *first, const vec3 *second, size_t count);

/* The same for two rows. `poses` has room for both. */
float gap_between_rows(const track_table *table, const row_store *rows, size_t first, size_t second,
                       vec3 *poses);

/* Whether a row belongs to the frame of the one before. Rows of one frame, which `id_column` tells
 * apart, may each have a time of their own, a moment after the last. */
bool shares_frame(const table_plan *plan, const row_store *rows, size_t row, int id_column);

/* An id may be only a place in the tracker's list, whose order changes. Where bodies exchange ids
 * between two frames, this gives each its own again. There are `id_count` ids. */
airbend_status keep_ids_with_bodies(const track_table *table, row_store *rows, int id_column,
                                    size_t id_count, airbend_error *error);

/* Notices bodies that take turns in the rows. Starts zeroed. */
typedef struct turn_watch {
    vec3 *left; /* the last few poses that a row leapt away from */
    size_t leaps, returns;
    float size;
} turn_watch;

/* Sets *takes_turns once many rows in a row have each leapt back to an earlier body. */
airbend_status turn_watch_add(turn_watch *self, const vec3 *before, const vec3 *now, size_t count,
                              bool *takes_turns, airbend_error *error);

#endif
