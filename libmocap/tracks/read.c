/* A whole CSV track. */
#include "libmocap/tracks/points.h"

static airbend_status read_table(table_frames *frames, input *from,
                                 const mocap_read_options *options, mocap_clip **out,
                                 airbend_error *error) {
    TRY(table_open(&frames->table, from, options, error));
    if (frames->table.plan.point_column != NO_COLUMN)
        return points_read_table(&frames->table, out, error);
    bool settled;
    TRY(frames_start(frames, &settled, error));
    return frames_read_all(frames, out, error);
}

airbend_status tracks_read_csv(input *from, const mocap_read_options *options, mocap_clip **out,
                               airbend_error *error) {
    table_frames frames = {0};
    airbend_status status = read_table(&frames, from, options, out, error);
    frames_close(&frames);
    return status;
}
