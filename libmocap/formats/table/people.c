#include "libmocap/formats/table/people.h"

#include "common/memory.h"
#include "common/strings.h"
#include "libmocap/formats/base/choice.h"

#include <string.h>

enum { ROWS_TO_DOUBT = 256 };

typedef struct chooser {
    track_table *table;
    row_store *rows;
    appearance *seen; /* per row */
    vec3 *poses;      /* room for two */
} chooser;

static double *row_at(const chooser *self, size_t row) {
    return stored_row(self->rows, &self->table->plan, row);
}

static double stamp_at(const chooser *self, size_t row) {
    const table_plan *plan = &self->table->plan;
    const double *values = row_at(self, row);
    return plan->frame_column != NO_COLUMN ? values[plan->frame_column] : plan_stamp(plan, values);
}

static bool shows_anything(const chooser *self, size_t row) {
    const table_plan *plan = &self->table->plan;
    size_t joints = plan->point_column != NO_COLUMN ? 1 : plan->shape->joint_count;
    for (size_t i = 0; i < joints; i++)
        if (is_seen(plan_position(&plan->joints[i], row_at(self, row), -INFINITY)))
            return true;
    return joints == 0;
}

static float gap_between(const chooser *self, size_t row, size_t other) {
    return gap_between_rows(self->table, self->rows, row, other, self->poses);
}

static float gap_for_ids(void *self, size_t row, size_t other) {
    return gap_between(self, row, other);
}

static void keep_row(const chooser *self, size_t from, size_t to, bool only_its_time) {
    const table_plan *plan = &self->table->plan;
    double *values = row_at(self, to);
    memmove(values, row_at(self, from), plan->width * sizeof *values);
    self->rows->places[to] = self->rows->places[from];
    for (int i = 0; only_its_time && i < (int)plan->width; i++)
        if (i != plan->time_column && i != plan->frame_column)
            values[i] = NAN;
}

static void keep_followed(const chooser *self) {
    const table_plan *plan = &self->table->plan;
    size_t count = self->rows->count, kept = 0;
    bool keeps_frames = plan->shape->joint_count || plan->point_column != NO_COLUMN;
    /* Not where the rows are sorted by person, or each has a time of its own. */
    bool shares_stamps = plan->frame_column != NO_COLUMN;
    for (size_t row = 1; row < count; row++) {
        keeps_frames &= stamp_at(self, row) >= stamp_at(self, row - 1);
        shares_stamps |= stamp_at(self, row) == stamp_at(self, row - 1);
    }
    keeps_frames &= shares_stamps || self->table->people.count == 1;
    for (size_t first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count && self->seen[end].moment == self->seen[first].moment;)
            end++;
        size_t kept_before = kept;
        for (size_t row = first; row < end; row++)
            if (self->seen[row].is_kept)
                keep_row(self, row, kept++, false);
        if (kept == kept_before && keeps_frames)
            keep_row(self, first, kept++, true);
    }
    self->rows->count = kept;
}

static airbend_status choose(chooser *self, airbend_error *error) {
    const track_table *table = self->table;
    const table_plan *plan = &table->plan;
    size_t count = self->rows->count, turns = 0;
    bool shows_anybody = false;
    for (size_t row = 0; row < count; row++) {
        double id = row_at(self, row)[plan->body_column];
        appearance *now = &self->seen[row];
        bool goes_on = row > 0 && shares_frame(plan, self->rows, row, plan->body_column);
        *now = (appearance){goes_on ? now[-1].moment : stamp_at(self, row),
                            isnan(id) ? NO_ID : (int32_t)id, !shows_anything(self, row)};
        turns += row > 0 && now->id != now[-1].id && now->id != NO_ID && now[-1].id != NO_ID;
        shows_anybody |= !now->is_empty;
    }
    /* People who are there together may have rows in turn, each with a time of its own. */
    bool has_bodies = plan->shape->joint_count || plan->point_column != NO_COLUMN;
    const cast people = {self->seen,
                         count,
                         (const char *const *)table->people.names,
                         table->people.count,
                         .may_be_one = has_bodies && turns <= 2 * table->people.count,
                         .gap = gap_for_ids,
                         .user = self};
    TRY(ids_follow(&people, &table->options, csv_file(table->rows), error));
    if (shows_anybody)
        keep_followed(self);
    return AIRBEND_OK;
}

/* A logger may give each kind of reading its own columns, and then its rows belong together. */
static bool fill_same_channels(const chooser *self, size_t row, size_t other) {
    const table_plan *plan = &self->table->plan;
    for (size_t i = 0; i < plan->shape->channel_count; i++)
        if (!isnan(plan_value(plan->channels[i], row_at(self, row))) &&
            !isnan(plan_value(plan->channels[i], row_at(self, other))))
            return true;
    return false;
}

/* Whether a few values of the column take turns, as the ids of people or devices do. */
static bool tells_people_apart(const chooser *self) {
    const table_plan *plan = &self->table->plan;
    if (self->table->options.person)
        return true;
    size_t ids = self->table->people.count, turns = 0;
    if (2 * ids > self->rows->count)
        return false;
    for (size_t row = 1; row < self->rows->count; row++) {
        if (row_at(self, row)[plan->body_column] == row_at(self, row - 1)[plan->body_column])
            continue;
        if (plan->shape->joint_count && stamp_at(self, row) == stamp_at(self, row - 1))
            return true;
        turns += plan->shape->joint_count ? gap_between(self, row - 1, row) > APART
                                          : fill_same_channels(self, row - 1, row);
    }
    return turns > 2 * ids && (!plan->shape->joint_count || 4 * turns > self->rows->count);
}

/* A column such as "label" may turn out to hold the sides of two hands. */
static bool take_as_hands(track_table *table) {
    table_plan *plan = &table->plan;
    roster *names = &table->people;
    if (!plan->body_is_doubtful || plan->part_column != NO_COLUMN || names->count != 2 ||
        !name_among(names->names[0], "left right") || !name_among(names->names[1], "left right") ||
        !plan->shape->joint_count || table->options.person)
        return false;
    for (size_t i = 0; i < names->count; i++)
        for (char *at = names->names[i]; *at; at++)
            *at = to_lower(*at);
    roster unused = table->parts;
    table->parts = *names;
    *names = unused;
    plan->part_column = plan->body_column;
    plan->body_column = NO_COLUMN;
    return true;
}

/* Trackers write -1 for everybody whom they have not yet told apart. */
static void clear_unknown_ids(const chooser *self) {
    int32_t unknown = roster_find(&self->table->people, "-1", strlen("-1"));
    for (size_t row = 0; unknown != NO_MATCH && row < self->rows->count; row++) {
        double *id = row_at(self, row) + self->table->plan.body_column;
        *id = *id == unknown ? NAN : *id;
    }
}

static airbend_status choose_among_rows(chooser *self, airbend_error *error) {
    track_table *table = self->table;
    table_plan *plan = &table->plan;
    if (plan->body_is_doubtful) {
        TRY(row_store_fill(self->rows, table, ROWS_TO_DOUBT, error));
        if (!tells_people_apart(self)) {
            table_ignore_column(table, &plan->body_column);
            return AIRBEND_OK;
        }
    }
    TRY(row_store_fill(self->rows, table, SIZE_MAX, error));
    if (take_as_hands(table))
        return AIRBEND_OK;
    clear_unknown_ids(self);
    if (plan->part_column == NO_COLUMN)
        TRY(keep_ids_with_bodies(table, self->rows, plan->body_column, table->people.count, error));
    self->seen = alloc_array(self->rows->count, sizeof *self->seen);
    TRY(self->seen ? choose(self, error) : fail_memory(error));
    table->options.person = NULL;
    return AIRBEND_OK;
}

airbend_status people_choose(track_table *table, row_store *rows, airbend_error *error) {
    if (table->plan.body_column == NO_COLUMN)
        return AIRBEND_OK;
    chooser self = {table, rows,
                    .poses = alloc_array(2 * table->plan.shape->joint_count, sizeof(vec3))};
    airbend_status status = self.poses ? choose_among_rows(&self, error) : fail_memory(error);
    free(self.seen);
    free(self.poses);
    return status;
}

void follower_start(track_table *table) {
    table_plan *plan = &table->plan;
    if (plan->body_is_doubtful && !table->options.person)
        table_ignore_column(table, &plan->body_column);
    /* A pipe's joints are fixed before a second hand shows itself, so one hand is followed. */
    if (plan->body_column == NO_COLUMN) {
        plan->body_column = plan->part_column;
        plan->part_column = NO_COLUMN;
    }
    table_ignore_column(table, &plan->part_column);
}

bool follower_admits(follower *self, const track_table *table, const double *values,
                     uint64_t line) {
    double body = values[table->plan.body_column];
    if (isnan(body))
        return !table->options.person;
    if (table->options.person) {
        bool is_them = text_equal(table->people.names[(size_t)body], table->options.person);
        self->has_chosen |= is_them;
        return is_them;
    }
    if (!self->has_chosen || body == self->body || self->frames_without_body >= PATIENCE_FRAMES) {
        *self = (follower){true, self->told_of_others, body, NAN};
        return true;
    }
    double stamp = plan_stamp(&table->plan, values);
    self->frames_without_body += stamp != self->other_stamp;
    self->other_stamp = stamp;
    if (!self->told_of_others)
        warn_at(warnings_of(&table->options), csv_file(table->rows), line,
                "there is more than one person; \"%.80s\" came first, and is followed for as long "
                "as they stay; --person chooses",
                table->people.names[(size_t)self->body]);
    self->told_of_others = true;
    return false;
}

airbend_status follower_finish(const follower *self, const track_table *table,
                               airbend_error *error) {
    size_t count = table->people.count, chosen;
    if (self->has_chosen || !table->options.person || count == 0)
        return AIRBEND_OK;
    candidate *everyone = alloc_array(count, sizeof *everyone);
    if (!everyone)
        return fail_memory(error);
    for (size_t i = 0; i < count; i++)
        everyone[i].name = table->people.names[i];
    airbend_status status =
        find_person(everyone, count, &table->options, csv_file(table->rows), &chosen, error);
    free(everyone);
    return status;
}
