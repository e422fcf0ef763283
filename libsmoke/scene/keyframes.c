#include "libsmoke/scene/keyframes.h"

#include "common/memory.h"
#include "libsmoke/scene/settings.h"

#define MOST_VALUE 1e9

airbend_status keyframes_add_row(keyframes *self, csv *table, const table_column *time_column,
                                 const table_column *columns, airbend_error *error) {
    double time;
    TRY(column_read(table, time_column, &time, error));
    bool is_empty = isnan(time);
    if (!RESERVE(self->times, self->time_capacity, self->count + 1) ||
        !RESERVE(self->values, self->value_capacity, (self->count + 1) * self->column_count))
        return fail_memory(error);

    for (size_t column = 0; column < self->column_count; column++) {
        double value;
        TRY(column_read(table, &columns[column], &value, error));
        if (fabs(value) > MOST_VALUE)
            return fail_at(error, AIRBEND_EPARSE, csv_file(table), csv_line(table),
                           "%s is too large",
                           csv_column_name(table, (size_t)columns[column].index));
        self->values[self->count * self->column_count + column] = (float)value;
        is_empty &= isnan(value) != 0;
    }
    if (is_empty)
        return AIRBEND_OK;
    if (!isfinite(time) || (self->count && time < self->times[self->count - 1]))
        return fail_at(error, AIRBEND_EPARSE, csv_file(table), csv_line(table),
                       "each row needs a time, no earlier than the row before");
    self->times[self->count++] = time;
    return AIRBEND_OK;
}

airbend_status keyframes_read(keyframes *self, csv *table, const table_column *time,
                              const table_column *columns, size_t count, airbend_error *error) {
    self->column_count = count;
    for (;;) {
        bool found;
        TRY(csv_next(table, &found, error));
        if (!found)
            break;
        TRY(keyframes_add_row(self, table, time, columns, error));
    }
    return self->count ? AIRBEND_OK
                       : fail_at(error, AIRBEND_EPARSE, csv_file(table), 0, "there are no rows");
}

static void fill_gaps(keyframes *self, size_t column, double longest, bool fills_opening) {
    float *values = self->values + column;
    const double *times = self->times;
    size_t stride = self->column_count;
    size_t gap_start = 0; /* the first row after the latest known one */
    for (size_t known = 0; known < self->count; known++) {
        if (isnan(values[known * stride]))
            continue;
        size_t before = gap_start ? gap_start - 1 : known;
        double length = times[known] - times[gap_start ? before : 0];
        bool is_filled = length <= longest && (gap_start > 0 || fills_opening);
        for (size_t row = gap_start; is_filled && row < known; row++) {
            float weight = length > 0 ? (float)((times[row] - times[before]) / length) : 0;
            values[row * stride] = values[before * stride] +
                                   weight * (values[known * stride] - values[before * stride]);
        }
        gap_start = known + 1;
    }
    if (gap_start > 0 && times[self->count - 1] - times[gap_start - 1] <= longest)
        for (size_t row = gap_start; row < self->count; row++)
            values[row * stride] = values[(row - 1) * stride];
}

void keyframes_fill_gaps(keyframes *self, double longest) {
    /* Where nothing at all is known at first, a performer has not come yet. */
    bool fills_opening = isinf(longest);
    for (size_t column = 0; self->count > 0 && column < self->column_count; column++)
        fills_opening |= !isnan(self->values[column]);
    for (size_t column = 0; column < self->column_count; column++)
        fill_gaps(self, column, longest, fills_opening);
}

quat row_quaternion(const float *row, size_t first_column) {
    const float *q = row + first_column;
    return (quat){value_or(q[0], 0), value_or(q[1], 0), value_or(q[2], 0), value_or(q[3], 0)};
}

void keyframes_align_quaternions(keyframes *self, size_t first_column) {
    quat last = {0};
    for (size_t row = 0; row < self->count; row++) {
        float *q = self->values + row * self->column_count + first_column;
        quat now = row_quaternion(q, 0);
        float sign = quat_dot(last, now) < 0 ? -1 : 1;
        for (int i = 0; i < 4; i++)
            q[i] *= sign;
        if (quat_dot(now, now) > 0)
            last = quat_add_scaled((quat){0}, now, sign);
    }
}

void keyframes_release(keyframes *self) {
    free(self->times);
    free(self->values);
    *self = (keyframes){0};
}

keyframe_span keyframes_at(const keyframes *self, double time, moment_side side, bool loop) {
    double first = self->times[0], length = self->times[self->count - 1] - first;
    double nudge = (int)side * TIME_SLACK;
    if (loop && length >= SHORTEST_LOOP)
        time -= length * floor((time + nudge - first) / length);

    size_t low = 0, high = self->count; /* the last row not after the moment is in [low, high) */
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(self->times[middle] <= time + nudge ? &low : &high) = middle;
    }
    bool has_begun = time + nudge >= first, has_ended = has_begun && low + 1 == self->count;
    size_t next = has_begun && !has_ended ? low + 1 : low;
    double gap = self->times[next] - self->times[low];
    return (keyframe_span){self,
                           low,
                           self->values + low * self->column_count,
                           self->values + next * self->column_count,
                           gap > 0 ? clampf((float)((time - self->times[low]) / gap), 0, 1) : 0,
                           has_ended ? INFINITY : fmax(self->times[next] - time, TIME_SLACK)};
}

float span_value(keyframe_span span, size_t column, float otherwise) {
    float from = span.from[column];
    return isnan(from) ? otherwise : from + span.weight * (span.to[column] - from);
}

vec3 span_vector(keyframe_span span, size_t first_column, vec3 otherwise) {
    return (vec3){span_value(span, first_column, otherwise.x),
                  span_value(span, first_column + 1, otherwise.y),
                  span_value(span, first_column + 2, otherwise.z)};
}

quat span_rotation(keyframe_span span, size_t first_column) {
    return quat_slerp(quat_normalize(row_quaternion(span.from, first_column)),
                      quat_normalize(row_quaternion(span.to, first_column)), span.weight);
}

static double step_time(const keyframes *self, size_t row) {
    return self->times[row + 1] - self->times[row];
}

/* The harmonic mean of the slopes to either side, which never overshoots. It is 0 at the ends, at
 * a cut and where the value turns. */
static double smooth_slope(const keyframes *self, size_t row, size_t column) {
    if (row == 0 || row + 1 == self->count || step_time(self, row - 1) <= 0 ||
        step_time(self, row) <= 0)
        return 0;
    const float *value = self->values + row * self->column_count + column;
    double before = (*value - *(value - self->column_count)) / step_time(self, row - 1);
    double after = (value[self->column_count] - *value) / step_time(self, row);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

float span_smooth_value(keyframe_span span, size_t column) {
    if (span.from == span.to)
        return span.from[column];
    double t = span.weight, u = 1 - t, length = step_time(span.of, span.row);
    double from = span.from[column], to = span.to[column];
    return (float)(from + (to - from) * t * t * (3 - 2 * t) +
                   length * t * u *
                       (u * smooth_slope(span.of, span.row, column) -
                        t * smooth_slope(span.of, span.row + 1, column)));
}

static double step_speed(const keyframes *self, size_t row, size_t first_column) {
    const float *from = self->values + row * self->column_count + first_column;
    double squared = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        double way = (double)from[self->column_count + axis] - from[axis];
        squared += isnan(way) ? 0 : way * way;
    }
    return sqrt(squared) / fmax(step_time(self, row), TIME_SLACK);
}

bool span_is_jump(keyframe_span span, size_t first_column, jump_rule rule) {
    const double longest_step = 0.11, instant = 1.5e-3, impossible_speed = 100, contrast = 5;
    const keyframes *self = span.of;
    if (span.from == span.to)
        return false;
    double time = step_time(self, span.row), speed = step_speed(self, span.row, first_column);
    if (time > longest_step || speed * rule.metres_per_unit < rule.least_speed)
        return false;
    if (time < instant && speed * rule.metres_per_unit > impossible_speed)
        return true;
    int neighbours = 0, fast = 0;
    for (size_t row = span.row - MIN(span.row, 2); row <= span.row + 2 && row + 1 < self->count;
         row++)
        if (row != span.row && step_time(self, row) < 3 * time) {
            neighbours++;
            fast += step_speed(self, row, first_column) * contrast > speed;
        }
    /* A glitch goes out and back, so one of them may be as fast. */
    return neighbours >= rule.least_neighbours && fast <= (neighbours == 4);
}
