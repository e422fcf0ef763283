/* What the first rows of a table settle: who is followed, the clock, and the sensors' units. */
#include "libmocap/formats/table/frames.h"

#include "common/memory.h"
#include "libmocap/formats/people/subjects.h"
#include "libmocap/formats/table/hands.h"
#include "libmocap/formats/table/inertial.h"
#include "libmocap/formats/table/timing.h"
#include "libmocap/formats/table/units.h"

/* The most values that are read ahead for one question. */
enum { VALUES_AHEAD = 1 << 21, ROWS_FOR_ZEROS = 256 };

/* *values is NULL past the end. */
static airbend_status peek_row(table_frames *self, size_t row, const double **values,
                               airbend_error *error) {
    enum { BATCH = 64 };
    if (row >= self->ahead.count)
        TRY(row_store_fill(&self->ahead, &self->table,
                           row + (self->may_look_ahead && row > BATCH ? BATCH : 1), error));
    *values = row < self->ahead.count ? stored_row(&self->ahead, &self->table.plan, row) : NULL;
    return AIRBEND_OK;
}

static size_t most_rows_ahead(const table_frames *self) {
    return self->may_look_ahead ? MAX(VALUES_AHEAD / self->table.plan.width, CLOCK_LONG_SAMPLE)
                                : MAX(self->ahead.count, 1);
}

static bool counts_up(const double *stamps, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (stamps[i] != stamps[i - 1] + 1)
            return false;
    return count > 1;
}

static airbend_status start_clock(table_frames *self, bool *settled, airbend_error *error) {
    track_table *table = &self->table;
    const table_plan *plan = &table->plan;
    table_timing timing = {.has_times = plan->time_column != NO_COLUMN,
                           .clock = clock_for_unit(plan->time_unit),
                           .stated_fps = table->header.fps,
                           .usual_fps = plan->usual_fps,
                           .joint_count = plan->shape->joint_count};
    double stamps[CLOCK_LONG_SAMPLE] = {0};
    size_t count = 0;
    for (*settled = false; !*settled && count < COUNT_OF(stamps);) {
        const double *values;
        TRY(peek_row(self, count, &values, error));
        if (!values)
            break;
        stamps[count++] = plan_stamp(plan, values);
        timing.clock.per_second = table->clock_is_text ? 1 : timing.clock.per_second;
        *settled = !timing.has_times || timing.clock.per_second > 0 || table->options.time_unit ||
                   clock_can_judge(stamps, self->may_look_ahead ? MIN(count, 2) : count);
    }
    /* The first column of a sensor's bare table may be either. */
    if (table->is_headless && timing.clock.per_second == 0 && !table->options.time_unit &&
        counts_up(stamps, count))
        timing.has_times = false;
    const producer *made_by = table->header.made_by;
    /* A step of this many is either 400 Hz, which no DOT gives, or 4 Hz. */
    enum { SHORTEST_IN_MICROSECONDS = 2500 };
    if ((made_by->traits & HAS_XSENS_TICKS) && timing.clock.per_second == 0 && count > 1)
        timing.clock.per_second =
            fabs(stamps[1] - stamps[0]) < SHORTEST_IN_MICROSECONDS ? 1e4 : 1e6;
    TRY(timing_settle(&timing, stamps, count, &table->options, csv_file(table->rows), error));
    self->clock = timing.clock;
    self->counts_frames = !timing.has_times;
    if (made_by->counter && !isnan(stamps[0]))
        self->clock.origin = stamps[0];
    if ((made_by->traits & HAS_SECTIONS) && stamps[0] >= 1 && self->counts_frames)
        self->clock.origin = 1;
    return AIRBEND_OK;
}

static airbend_status keep_one_subject(table_frames *self, subject_names naming, size_t *seen,
                                       bool *kept, airbend_error *error) {
    track_table *table = &self->table;
    table_plan *plan = &table->plan;
    size_t joints = plan->shape->joint_count, channels = plan->shape->channel_count;
    TRY(row_store_fill(&self->ahead, table, most_rows_ahead(self), error));
    for (size_t row = 0; row < self->ahead.count; row++)
        for (size_t i = 0; i < joints; i++)
            seen[i] += is_seen(plan_position(&plan->joints[i], stored_row(&self->ahead, plan, row),
                                             table->options.min_visibility));
    TRY(subjects_choose(plan->shape, naming, seen, &table->options, csv_file(table->rows), kept,
                        error));
    for (size_t from = 0, to = 0; from < joints; from++)
        if (kept[from])
            plan->joints[to++] = plan->joints[from];
    for (size_t from = 0, to = 0; from < channels; from++)
        if (kept[joints + from])
            plan->channels[to++] = plan->channels[from];
    return AIRBEND_OK;
}

static airbend_status choose_subject(table_frames *self, airbend_error *error) {
    const track_table *table = &self->table;
    const mocap_clip *shape = table->plan.shape;
    const subject_names naming = {&table->header.individuals,
                                  table->header.made_by->heading_labels != NULL};
    if (table->plan.body_column != NO_COLUMN ||
        !subjects_may_differ(shape, naming, &table->options))
        return AIRBEND_OK;
    size_t *seen = alloc_array(shape->joint_count, sizeof *seen);
    bool *kept = alloc_array(shape->joint_count + shape->channel_count, sizeof *kept);
    airbend_status status =
        seen && kept ? keep_one_subject(self, naming, seen, kept, error) : fail_memory(error);
    free(seen);
    free(kept);
    return status;
}

static airbend_status start_zeros(table_frames *self, airbend_error *error) {
    const track_table *table = &self->table;
    mocap_clip *shape = table->plan.shape;
    unsigned traits = table->header.made_by->traits;
    TRY(zero_filter_start(&self->zeros, shape, traits & ZEROS_ARE_LOST, error));
    if ((traits & UP_IS_A_SETTING) && zero_filter_sees_body(&self->zeros))
        shape->up_axis = MOCAP_AXIS_UNKNOWN;
    vec3 *pose = alloc_array(shape->joint_count, sizeof *pose);
    airbend_status status = pose ? AIRBEND_OK : fail_memory(error);
    for (size_t row = 0; status == AIRBEND_OK && row < MIN(most_rows_ahead(self), ROWS_FOR_ZEROS);
         row++) {
        const double *values;
        status = peek_row(self, row, &values, error);
        if (status != AIRBEND_OK || !values)
            break;
        plan_pose(&table->plan, values, table->options.min_visibility, pose);
        if (!zero_filter_preview(&self->zeros, pose))
            break;
    }
    free(pose);
    return status;
}

static airbend_status judge_sensors(table_frames *self, bool *settled, airbend_error *error) {
    track_table *table = &self->table;
    table_plan *plan = &table->plan;
    bool is_live = !self->may_look_ahead;
    if (!inertial_is_in_doubt(plan, self->ahead.values, is_live))
        return AIRBEND_OK;
    inertial_evidence evidence = inertial_start(plan);
    for (size_t row = 0, most = is_live ? CLOCK_SAMPLE : most_rows_ahead(self); row < most; row++) {
        const double *values;
        TRY(peek_row(self, row, &values, error));
        *settled &= values != NULL;
        if (!values)
            break;
        double stamp = plan_stamp(plan, values);
        if (!inertial_weigh(&evidence, plan,
                            clock_seconds(&self->clock, isnan(stamp) ? (double)row : stamp),
                            values))
            break;
    }
    return inertial_settle(&evidence, plan, is_live, warnings_of(&table->options),
                           csv_file(table->rows), error);
}

/* Apple's signs go with its unit. An app that converts to m/s^2 also turns them round. */
static void settle_signs(table_plan *plan, const producer *made_by) {
    const sensor_source *accel = plan_find_sensor(plan, SENSOR_ACCEL),
                        *gravity = plan_find_sensor(plan, SENSOR_GRAVITY),
                        *linear = plan_find_sensor(plan, SENSOR_LINEAR);
    const sensor_source *force = accel ? accel : gravity;
    bool points_down = (made_by->traits & HAS_APPLE_SIGNS) && force &&
                       plan->channels[force->channel].factor == STANDARD_GRAVITY;
    plan->shape->accel_points_down |= points_down && !plan->sums_accel;
    plan->sum_sign = points_down ? -1 : 1;
    plan->linear_channel = linear ? linear->channel : 0;
    plan->gravity_channel = gravity ? gravity->channel : 0;
}

airbend_status frames_start(table_frames *self, bool *settled, airbend_error *error) {
    track_table *table = &self->table;
    self->latest_time = -INFINITY;
    self->latest_stamp = NAN;
    self->usual_gap = UINT32_MAX;
    if (self->may_look_ahead) {
        TRY(people_choose(table, &self->ahead, error));
        TRY(hands_join(table, &self->ahead, error));
    } else {
        follower_start(table);
    }
    if (!(self->row = alloc_array(table->plan.width, sizeof *self->row)))
        return fail_memory(error);
    TRY(start_clock(self, settled, error));
    TRY(judge_sensors(self, settled, error));
    settle_signs(&table->plan, table->header.made_by);
    TRY(choose_subject(self, error));
    return start_zeros(self, error);
}

void frames_close(table_frames *self) {
    table_close(&self->table);
    row_store_free(&self->ahead);
    zero_filter_free(&self->zeros);
    free(self->turns.left);
    free(self->breaks.items);
    free(self->row);
}
