/* A recording's clock, from all that is said of it: by the caller, the file and its stamps. */
#ifndef MOCAP_FORMATS_TABLE_TIMING_H
#define MOCAP_FORMATS_TABLE_TIMING_H

#include "libmocap/formats/base/format.h"
#include "libmocap/formats/table/clock.h"

typedef struct table_timing {
    bool has_times; /* and not frame numbers, whose clock.per_second is their rate */
    track_clock clock;
    double stated_fps; /* or 0 */
    double usual_fps;
    size_t joint_count;
} table_timing;

/* Starts the clock. `has_times` becomes false where the stamps turn out to count frames. */
airbend_status timing_settle(table_timing *self, const double *stamps, size_t count,
                             const mocap_read_options *options, const char *file,
                             airbend_error *error);

#endif
