#include "libmocap/formats/table/frames.h"

#include "common/memory.h"
#include "common/text/number.h"

/* Loggers deliver the odd sample late. A longer step back is a different take. */
#define MAX_LATENESS_SECONDS 0.02

static airbend_status next_row(table_frames *self, const double **values, row_place *place,
                               bool *found, airbend_error *error) {
    track_table *table = &self->table;
    bool is_followed = !self->may_look_ahead && table->plan.body_column != NO_COLUMN;
    do {
        if ((*found = self->ahead_used < self->ahead.count)) {
            *values = stored_row(&self->ahead, &table->plan, self->ahead_used);
            *place = self->ahead.places[self->ahead_used++];
        } else {
            TRY(table_next_row(table, self->row, found, error));
            *values = self->row;
            *place = table->place;
        }
    } while (*found && is_followed &&
             !follower_admits(&self->following, table, *values, place->line));
    if (!*found && is_followed && !self->times_may_fall)
        return follower_finish(&self->following, table, error);
    return AIRBEND_OK;
}

static airbend_status report_step_back(table_frames *self, double time, uint64_t line,
                                       airbend_error *error) {
    const char *file = csv_file(self->table.rows);
    char from[NUMBER_TEXT_SIZE], to[NUMBER_TEXT_SIZE];
    number_format_fixed(from, self->latest_time, 6);
    number_format_fixed(to, time, 6);
    if (self->latest_time - time > MAX_LATENESS_SECONDS || self->frame_count == 1)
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

/* The odd repeat is a logger's hiccup. */
static bool repeats_often(const table_frames *self) {
    enum { LEAST_REPEATS = 4 };
    return self->repeated_times >= LEAST_REPEATS && 4 * self->repeated_times > self->frame_count;
}

static void warn_once(const table_frames *self, bool *told, uint64_t line, const char *message) {
    if (!*told)
        warn_at(warnings_of(&self->table.options), csv_file(self->table.rows), line, "%s", message);
    *told = true;
}

static double time_of_row(table_frames *self, const double *values, row_place place) {
    double stamp = plan_stamp(&self->table.plan, values), step = stamp - self->latest_stamp;
    self->empty_rows += place.empty_rows;
    if (isnan(stamp))
        return clock_seconds(&self->clock, (double)(self->frame_count + self->empty_rows));
    if (step < 0)
        self->overflows += clock_overflow(self->latest_stamp, stamp, self->latest_step);
    else if (step > 0)
        self->latest_step = step;
    self->latest_stamp = stamp;
    return clock_seconds(&self->clock, stamp + self->overflows) + self->restarts;
}

/* After a blank line, a new take may start, and its clock too. It then follows on from the last. */
static airbend_status note_break(table_frames *self, row_place place, double *time,
                                 airbend_error *error) {
    if (self->frame_count == 0)
        return AIRBEND_OK;
    self->usual_gap = MIN(self->usual_gap, place.skipped_lines);
    /* Among joints, an empty row is a frame in which nobody was seen. */
    size_t not_breaks = self->table.plan.shape->joint_count ? place.empty_rows : 0;
    if (place.skipped_lines <= self->usual_gap + not_breaks || self->times_may_fall)
        return AIRBEND_OK;
    bool restarts = *time < self->latest_time && self->latest_step > 0;
    if (restarts) {
        double next = self->latest_time + self->latest_step / self->clock.per_second;
        self->restarts += next - *time;
        *time = next;
        if (!self->is_read_whole)
            warn_once(self, &self->told_of_restarts, place.line,
                      "time starts again, so a new take follows on; --take picks one");
    }
    return self->is_read_whole
               ? takes_add_break(&self->breaks, (take_break){self->frame_count, restarts}, error)
               : AIRBEND_OK;
}

/* Rows of one moment that are far apart would be mixed into one body. */
static airbend_status check_repeat(table_frames *self, const vec3 *positions, uint64_t line,
                                   airbend_error *error) {
    self->repeated_times++;
    self->distant_repeats +=
        pose_gap(self->zeros.latest, positions, self->zeros.joint_count) > APART;
    if (!self->times_may_fall && self->distant_repeats > !self->counts_frames &&
        2 * self->distant_repeats > self->repeated_times)
        return fail_at(error, AIRBEND_EPARSE, csv_file(self->table.rows), line,
                       "two rows of one moment show different bodies, and nothing says whose each "
                       "is; add a column such as track_id or hand, and --person chooses");
    if (!self->is_read_whole && repeats_often(self))
        warn_once(self, &self->told_of_repeats, line,
                  "many rows repeat a time; a stream needs a finer clock");
    return AIRBEND_OK;
}

static airbend_status check_turns(table_frames *self, const vec3 *positions, uint64_t line,
                                  airbend_error *error) {
    bool takes_turns;
    TRY(turn_watch_add(&self->turns, self->zeros.latest, positions, self->zeros.joint_count,
                       &takes_turns, error));
    if (takes_turns && !self->times_may_fall)
        return fail_at(error, AIRBEND_EPARSE, csv_file(self->table.rows), line,
                       "different bodies take turns in the rows, and nothing says whose each is; "
                       "add a column such as track_id or hand, and --person chooses");
    return AIRBEND_OK;
}

static void fill_channels(const table_plan *plan, const double *values, float *channels) {
    for (size_t i = 0, count = plan->shape->channel_count; i < count; i++)
        channels[i] = plan_value(plan->channels[i], values);
    for (size_t axis = 0; plan->sums_accel && axis < 3; axis++)
        channels[axis] = plan->sum_sign * (channels[plan->linear_channel + axis] +
                                           channels[plan->gravity_channel + axis]);
}

airbend_status frames_next(table_frames *self, double *time, vec3 *positions, float *channels,
                           bool *found, airbend_error *error) {
    const double *values;
    row_place place;
    for (;;) {
        TRY(next_row(self, &values, &place, found, error));
        if (!*found)
            return AIRBEND_OK;
        *time = time_of_row(self, values, place);
        TRY(note_break(self, place, time, error));
        if (*time >= self->latest_time || self->times_may_fall)
            break;
        TRY(report_step_back(self, *time, place.line, error));
    }
    const table_plan *plan = &self->table.plan;
    self->frame_count++;
    plan_pose(plan, values, self->table.options.min_visibility, positions);
    if (*time == self->latest_time)
        TRY(check_repeat(self, positions, place.line, error));
    if (plan->shape->joint_count)
        TRY(check_turns(self, positions, place.line, error));
    self->latest_time = *time;
    if (plan->shape->joint_count && zero_filter_apply(&self->zeros, positions))
        warn_once(self, &self->told_of_zeros, place.line, ZEROS_WARNING);
    fill_channels(plan, values, channels);
    return AIRBEND_OK;
}

/* Rows that share a time are spread up to the next. The first and last runs may be incomplete, so
 * they go at the rate of the rest. */
static void spread_times(double *times, size_t count) {
    size_t second = 0, last = count - 1;
    while (times[second] == times[0])
        second++;
    while (times[last - 1] == times[count - 1])
        last--;
    size_t from = second < last ? second : 0;
    double usual = (times[last] - times[from]) / (double)(last - from);
    for (size_t first = from, next = first; first < last; first = next) {
        while (times[next] == times[first])
            next++;
        for (size_t i = first + 1; i < next; i++)
            times[i] += (times[next] - times[first]) * (double)(i - first) / (double)(next - first);
    }
    for (size_t i = 0; i < from; i++)
        times[i] = times[from] - usual * (double)(from - i);
    for (size_t i = last + 1; i < count; i++)
        times[i] = times[last] + usual * (double)(i - last);
}

static airbend_status mend_repeats(const table_frames *self, mocap_clip *clip,
                                   airbend_error *error) {
    const mocap_read_options *options = &self->table.options;
    const char *file = csv_file(self->table.rows);
    if (!repeats_often(self))
        return AIRBEND_OK;
    if (clip->times[clip->frame_count - 1] > clip->times[0]) {
        warn_at(warnings_of(options), file, 0,
                "%zu rows repeat a time, and are spread evenly; if they are other people's or "
                "sensors', give each its own file or columns",
                self->repeated_times);
        spread_times(clip->times, clip->frame_count);
    } else if (options->fps > 0) {
        clip_set_rate(clip, 0, options->fps);
    } else {
        return fail_at(error, AIRBEND_EPARSE, file, 0,
                       "every row has the same time, as when a spreadsheet rounds them; "
                       "--input-fps gives the rate");
    }
    return AIRBEND_OK;
}

/* A stated rate is more exact than printed times, if they bear it out. */
static double rate_of(const table_frames *self, const mocap_clip *clip) {
    if (self->counts_frames)
        return self->clock.per_second;
    double stated = self->table.header.fps, frames = (double)clip->frame_count - 1;
    return frames <= 0 || fabs(clip_duration(clip) * stated - frames) <= 0.01 * frames ? stated : 0;
}

airbend_status frames_read_all(table_frames *self, mocap_clip **out, airbend_error *error) {
    const track_table *table = &self->table;
    TRY(clip_new_like(table->plan.shape, out, error));
    mocap_clip *clip = *out;
    self->is_read_whole = true;
    size_t frame = 0;
    for (bool found = true; found; frame += found) {
        TRY(clip_resize(clip, frame + 1, error));
        TRY(frames_next(self, &clip->times[frame], clip_frame_positions(clip, frame),
                        clip_frame_channels(clip, frame), &found, error));
    }
    TRY(clip_resize(clip, frame, error));
    clip->fps = rate_of(self, clip);
    TRY(mend_repeats(self, clip, error));
    bool has_clock = table->plan.time_column != NO_COLUMN || table->plan.frame_column != NO_COLUMN;
    return takes_settle(&self->breaks, out, has_clock, &table->options, csv_file(table->rows),
                        error);
}
