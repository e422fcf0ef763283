#include "libmocap/tracks/table/frames.h"

#include "common/memory.h"
#include "common/number.h"

/* Loggers deliver the odd sample late. A longer step back is a different take. */
#define MAX_LATENESS_SECONDS 0.02

static bool counts_frames(const double *stamps, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (stamps[i] != stamps[i - 1] + 1)
            return false;
    return count > 1;
}

airbend_status frames_start(table_frames *self, bool *settled, airbend_error *error) {
    track_table *table = &self->table;
    const char *file = csv_file(table->rows);
    bool has_times = table->plan.time_column != NO_COLUMN;
    if (!(self->ahead = alloc_array(table->names.count * CLOCK_SAMPLE, sizeof *self->ahead)))
        return fail_memory(error);
    self->clock = clock_for_unit(table->plan.time_unit);
    self->latest_time = -INFINITY;

    double stamps[CLOCK_SAMPLE] = {0};
    for (*settled = false; !*settled;) {
        double *values = self->ahead + self->ahead_count * table->names.count;
        bool found;
        TRY(table_next_row(table, values, &found, error));
        if (!found)
            break;
        self->ahead_lines[self->ahead_count] = csv_line(table->rows);
        stamps[self->ahead_count++] = table_stamp(table, values);
        if (table->clock_is_text)
            self->clock.per_second = 1;
        *settled =
            !has_times || self->clock.per_second > 0 || clock_can_judge(stamps, self->ahead_count);
    }

    /* The first column of a sensor's bare table may be either. */
    bool is_counter = table->is_headless && self->clock.per_second == 0 &&
                      counts_frames(stamps, self->ahead_count);
    if (has_times && !is_counter)
        clock_start(&self->clock, stamps, self->ahead_count, warnings_of(&table->options), file);
    else
        self->clock =
            (track_clock){rate_without_times(&table->options, table->plan.usual_fps, file)};
    return AIRBEND_OK;
}

void frames_close(table_frames *self) {
    table_close(&self->table);
    free(self->ahead);
}

static airbend_status next_row(table_frames *self, const double **values, uint64_t *line,
                               bool *found, airbend_error *error) {
    if (self->row_count < self->ahead_count) {
        *values = self->ahead + self->row_count * self->table.names.count;
        *line = self->ahead_lines[self->row_count];
        *found = true;
    } else {
        TRY(table_next_row(&self->table, self->ahead, found, error));
        *values = self->ahead;
        *line = csv_line(self->table.rows);
    }
    self->row_count += *found;
    return AIRBEND_OK;
}

static airbend_status report_step_back(table_frames *self, double time, uint64_t line,
                                       airbend_error *error) {
    const char *file = csv_file(self->table.rows);
    char from[NUMBER_TEXT_SIZE], to[NUMBER_TEXT_SIZE];
    number_format_fixed(from, self->latest_time, 6);
    number_format_fixed(to, time, 6);
    if (self->latest_time - time > MAX_LATENESS_SECONDS || self->row_count == 2)
        return fail_at(
            error, AIRBEND_EPARSE, file, line,
            "time goes back from %s s to %s s; rows must be in order, with one take in a file",
            from, to);
    if (!self->told_of_disorder)
        warn_at(warnings_of(&self->table.options), file, line,
                "time goes back from %s s to %s s; rows that come late are left out", from, to);
    self->told_of_disorder = true;
    return AIRBEND_OK;
}

airbend_status frames_next(table_frames *self, double *time, vec3 *positions, float *channels,
                           bool *found, airbend_error *error) {
    const double *values;
    for (;;) {
        uint64_t line;
        TRY(next_row(self, &values, &line, found, error));
        if (!*found)
            return AIRBEND_OK;
        double stamp = table_stamp(&self->table, values);
        *time = clock_seconds(&self->clock, isnan(stamp) ? (double)(self->row_count - 1) : stamp);
        if (*time >= self->latest_time || self->times_may_fall)
            break;
        TRY(report_step_back(self, *time, line, error));
    }
    self->latest_time = *time;

    const table_plan *plan = &self->table.plan;
    for (size_t i = 0; i < plan->shape->joint_count; i++)
        positions[i] = table_position(&plan->joints[i], values, self->table.options.min_visibility);
    for (size_t i = 0; i < plan->shape->channel_count; i++)
        channels[i] = table_value(plan->channels[i], values);
    return AIRBEND_OK;
}

airbend_status frames_read_all(table_frames *self, mocap_clip **out, airbend_error *error) {
    TRY(clip_new_like(self->table.plan.shape, out, error));
    mocap_clip *clip = *out;
    clip->format = self->table.plan.shape->format;
    if (self->table.plan.time_column == NO_COLUMN)
        clip->fps = self->clock.per_second;
    for (size_t frame = 0;; frame++) {
        bool found;
        TRY(clip_resize(clip, frame + 1, error));
        TRY(frames_next(self, &clip->times[frame], clip_frame_positions(clip, frame),
                        clip_frame_channels(clip, frame), &found, error));
        if (!found)
            return clip_resize(clip, frame, error);
    }
}
