#include "libmocap/formats/table/continuity.h"

#include "common/memory.h"

#include <string.h>

enum { MOST_IN_FRAME = 32, MOST_IN_TURN = 6, ENOUGH_RETURNS = 6 };

static float pose_size(const vec3 *pose, size_t count) {
    bounds box = BOUNDS_EMPTY;
    for (size_t i = 0; i < count; i++)
        if (is_seen(pose[i]))
            bounds_include(&box, pose[i]);
    return bounds_longest_side(&box);
}

float pose_gap(const vec3 *first, const vec3 *second, size_t count) {
    float sum = 0, size = pose_size(first, count);
    size_t shared = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_seen(first[i]) || !is_seen(second[i]))
            continue;
        sum += vec3_distance(first[i], second[i]);
        shared++;
    }
    return shared > 1 && size > 0 ? sum / (float)shared / size : NAN;
}

float gap_between_rows(const track_table *table, const row_store *rows, size_t first, size_t second,
                       vec3 *poses) {
    const table_plan *plan = &table->plan;
    size_t count = plan->shape->joint_count;
    plan_pose(plan, stored_row(rows, plan, first), table->options.min_visibility, poses);
    plan_pose(plan, stored_row(rows, plan, second), table->options.min_visibility, poses + count);
    return pose_gap(poses, poses + count, count);
}

static double step_to(const table_plan *plan, const row_store *rows, size_t row) {
    if (row == 0)
        return 0;
    const double *values = stored_row(rows, plan, row);
    return plan_stamp(plan, values) - plan_stamp(plan, values - plan->width);
}

/* The longest step in time from a row, going on (1) or back (-1), until its id or that of the row
 * behind it comes round. */
static double longest_step_in_round(const table_plan *plan, const row_store *rows, size_t row,
                                    int id_column, int way) {
    double own = stored_row(rows, plan, row)[id_column], longest = 0;
    double behind = way > 0 ? stored_row(rows, plan, row - 1)[id_column] : own;
    for (int i = 0; i < MOST_IN_TURN && (row += (size_t)way) < rows->count; i++) {
        longest = fmax(longest, step_to(plan, rows, row));
        double id = stored_row(rows, plan, row)[id_column];
        if (isnan(id) || id == own || id == behind)
            break;
    }
    return longest;
}

bool shares_frame(const table_plan *plan, const row_store *rows, size_t row, int id_column) {
    const double *values = stored_row(rows, plan, row), *before = values - plan->width;
    if (plan->frame_column != NO_COLUMN)
        return values[plan->frame_column] == before[plan->frame_column];
    double step = step_to(plan, rows, row);
    if (step == 0 || values[id_column] == before[id_column])
        return step == 0;
    /* The last frame has no wait after it to compare with. */
    bool is_near_end = rows->count - row <= MOST_IN_TURN;
    return step > 0 &&
           (5 * step < longest_step_in_round(plan, rows, row, id_column, 1) ||
            (is_near_end && 5 * step < longest_step_in_round(plan, rows, row, id_column, -1)));
}

typedef struct id_keeper {
    const track_table *table;
    row_store *rows;
    int column;
    size_t *bodies; /* per id of the file: the id that its body had at first */
    vec3 *poses;    /* room for two */
} id_keeper;

/* A frame's rows. Those of the frame before already have their bodies' ids. */
typedef struct row_span {
    size_t first, end;
} row_span;

static double *id_at(const id_keeper *self, size_t row) {
    return stored_row(self->rows, &self->table->plan, row) + self->column;
}

/* How far a row is from the one that its id goes on from; NaN if there is none. */
static float own_gap(const id_keeper *self, row_span before, size_t row) {
    double id = *id_at(self, row);
    for (size_t earlier = before.first; !isnan(id) && earlier < before.end; earlier++)
        if (*id_at(self, earlier) == (double)self->bodies[(size_t)id])
            return gap_between_rows(self->table, self->rows, earlier, row, self->poses);
    return NAN;
}

/* Gives a row the id of the body that was where it is, if either id has leapt and the other has not
 * stayed in place. */
static void mend_row(const id_keeper *self, row_span before, row_span now, size_t row,
                     size_t id_count) {
    float gap = own_gap(self, before, row), least = fmaxf(APART, gap / 4);
    if (gap <= APART || isnan(*id_at(self, row)))
        return;
    size_t found = SIZE_MAX;
    for (size_t earlier = before.first; earlier < before.end; earlier++) {
        float other = gap_between_rows(self->table, self->rows, earlier, row, self->poses);
        if (other < least && !isnan(*id_at(self, earlier))) {
            least = other;
            found = (size_t)*id_at(self, earlier);
        }
    }
    size_t holder = 0, *own = &self->bodies[(size_t)*id_at(self, row)];
    while (holder < id_count && self->bodies[holder] != found)
        holder++;
    if (holder == id_count)
        return;
    bool is_free = gap > APART;
    for (size_t other = now.first; other < now.end; other++)
        if (*id_at(self, other) == (double)holder)
            is_free = own_gap(self, before, other) > APART;
    if (!is_free)
        return;
    self->bodies[holder] = *own;
    *own = found;
}

static void mend_ids(const id_keeper *self, size_t id_count) {
    for (size_t id = 0; id < id_count; id++)
        self->bodies[id] = id;
    for (row_span before = {0}, now; before.end < self->rows->count; before = now) {
        now = (row_span){before.end, before.end + 1};
        while (now.end < self->rows->count && now.end - now.first < MOST_IN_FRAME &&
               shares_frame(&self->table->plan, self->rows, now.end, self->column))
            now.end++;
        /* Somebody who was alone has nobody to exchange with, unless another has come. */
        bool has_rivals = before.end - before.first > 1 || now.end - now.first > 1;
        for (size_t row = now.first; has_rivals && row < now.end; row++)
            mend_row(self, before, now, row, id_count);
        for (size_t row = now.first; row < now.end; row++)
            if (!isnan(*id_at(self, row)))
                *id_at(self, row) = (double)self->bodies[(size_t)*id_at(self, row)];
    }
}

airbend_status keep_ids_with_bodies(const track_table *table, row_store *rows, int id_column,
                                    size_t id_count, airbend_error *error) {
    size_t joints = table->plan.shape->joint_count;
    /* Places in a list are few. */
    if (id_count < 2 || id_count > MOST_IN_FRAME || joints < 2)
        return AIRBEND_OK;
    size_t bodies[MOST_IN_FRAME];
    id_keeper self = {table, rows, id_column, bodies, alloc_array(2 * joints, sizeof(vec3))};
    if (!self.poses)
        return fail_memory(error);
    mend_ids(&self, id_count);
    free(self.poses);
    return AIRBEND_OK;
}

/* One joint rules out nearly every row, so that the others need not be looked at. */
static bool may_have_leapt(const turn_watch *self, const vec3 *before, const vec3 *now,
                           size_t count) {
    for (size_t i = 0; i < count; i++)
        if (is_seen(before[i]) && is_seen(now[i]))
            return self->returns > 0 || vec3_distance(before[i], now[i]) > APART / 3 * self->size;
    return false;
}

airbend_status turn_watch_add(turn_watch *self, const vec3 *before, const vec3 *now, size_t count,
                              bool *takes_turns, airbend_error *error) {
    *takes_turns = false;
    if (count < 2 || !may_have_leapt(self, before, now, count))
        return AIRBEND_OK;
    self->size = pose_size(now, count);
    float gap = pose_gap(before, now, count);
    if (!(gap > APART)) {
        self->leaps = self->returns = 0;
        return AIRBEND_OK;
    }
    if (!self->left && !(self->left = alloc_array(MOST_IN_TURN * count, sizeof *self->left)))
        return fail_memory(error);
    bool is_return = false;
    for (size_t i = 0; i < MIN(self->leaps, (size_t)MOST_IN_TURN); i++)
        is_return |= pose_gap(self->left + i * count, now, count) < MIN(APART, gap / 4);
    memcpy(self->left + self->leaps++ % MOST_IN_TURN * count, before, count * sizeof *before);
    self->returns = is_return ? self->returns + 1 : 0;
    *takes_turns = self->returns >= ENOUGH_RETURNS;
    return AIRBEND_OK;
}
