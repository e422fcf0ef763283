#include "libmocap/formats/table/timing.h"

#include "libmocap/formats/table/plan.h"

static double rate_without_times(const mocap_read_options *options, double usual_fps,
                                 const char *file) {
    if (options->fps > 0)
        return options->fps;
    warn_at(warnings_of(options), file, 0,
            "it has no times, so %d frames a second are assumed; --input-fps gives the rate",
            (int)usual_fps);
    return usual_fps;
}

airbend_status timing_settle(table_timing *self, const double *stamps, size_t count,
                             const mocap_read_options *options, const char *file,
                             airbend_error *error) {
    track_clock *clock = &self->clock;
    bool counts_frames = false, knows_rate = options->fps > 0 || self->stated_fps > 0;
    TRY(clock_take_unit(clock, options->time_unit, &counts_frames, error));
    if (!self->has_times && options->time_unit && !counts_frames)
        warn_at(warnings_of(options), file, 0,
                "--time-unit does nothing here, since the file has no times");
    clock->is_fast = self->usual_fps > CAMERA_FPS;
    clock->is_body = self->joint_count >= LEAST_BODY_JOINTS;
    size_t least = knows_rate || clock->is_body ? CLOCK_BODY_SAMPLE : CLOCK_SAMPLE;
    if (self->has_times && !counts_frames && clock_counts_frames(clock, stamps, count, least)) {
        if (!knows_rate)
            warn_at(warnings_of(options), file, 0,
                    "time has no unit and counts up by 1, so it is read as frames, at %d a second; "
                    "--input-fps gives the rate, and --time-unit another unit",
                    (int)self->usual_fps);
        self->stated_fps = knows_rate ? self->stated_fps : self->usual_fps;
        counts_frames = true;
    }
    self->has_times &= !counts_frames;
    if (self->has_times)
        clock_start(clock, stamps, count, warnings_of(options), file);
    else if (self->stated_fps > 0 && options->fps == 0)
        *clock = (track_clock){self->stated_fps};
    else
        *clock = (track_clock){rate_without_times(options, self->usual_fps, file)};
    return AIRBEND_OK;
}
