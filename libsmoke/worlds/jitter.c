#include "libsmoke/worlds/jitter.h"

#include "common/math/random.h"
#include "common/memory.h"
#include "libsmoke/scene/action_table.h"
#include "libsmoke/scene/timeline.h"

#define LEAST_PAUSE 1e-3 /* seconds */

/* What a row was before any was changed. */
typedef struct known_row {
    timed_action timed; /* first, so that an action_table leads to the row */
    size_t leader;      /* the row whose draw it shares */
    double earliest;    /* that a leader may be moved to */
} known_row;

double draw_between(double unit, double low, double high) {
    if (high <= low)
        return low;
    double steps_per_unit = pow(10, 4 - ceil(log10(high - low)));
    double value = round((low + unit * (high - low)) * steps_per_unit) / steps_per_unit;
    return isfinite(value) ? fmin(fmax(value, low), high) : low;
}

/* A hand's row that follows on from an earlier one moves with it. One after a pause must stay clear
 * of a row that is kept, or the two would be joined and the past would change. */
static void find_leader(known_row *rows, size_t index, const action_table *hands, double from) {
    known_row *row = &rows[index];
    row->leader = index;
    row->earliest = from;
    if (row->timed.action != ACTION_TRACK)
        return;
    timed_action **latest = action_table_slot(hands, row->timed.id);
    const known_row *earlier = (const known_row *)*latest;
    *latest = &row->timed;
    if (!earlier)
        return;
    double end = earlier->timed.start + earlier->timed.duration;
    if (row->timed.start <= end + 1e-7)
        row->leader = earlier->leader;
    else if (rows[earlier->leader].timed.start < from)
        row->earliest = fmax(from, fmin(end + LEAST_PAUSE, row->timed.start));
    else
        row->earliest = rows[earlier->leader].earliest;
}

static vec3 turned(vec3 direction, double degrees, rng *random) {
    vec3 any = {rng_normal(random), rng_normal(random), rng_normal(random)};
    vec3 axis = vec3_normalize(vec3_cross(direction, any));
    return quat_rotate(quat_from_axis_angle(axis, (float)(degrees * PI / 180)), direction);
}

static void shift(const domain_box *domain, const timed_action *resolved, jitter_kind kind,
                  float amount, smoke_event *event) {
    vec3 offset = vec3_sub(resolved->position, domain->origin);
    if (kind == JITTER_X)
        event->position.x = clampf(offset.x / domain->size.x + amount, 0, 1);
    else if (kind == JITTER_Y)
        event->position.y = clampf(offset.y / domain->size.y + amount, 0, 1);
    else
        event->position.z = clampf(offset.z / domain->size.z + amount, 0, 1);
}

/* Returns the amount that was drawn. */
static double vary_row(const jitter *self, const domain_box *domain, const known_row *rows,
                       size_t index, smoke_event *event) {
    const timed_action *resolved = &rows[index].timed;
    size_t leader = rows[index].leader;
    rng random = {self->seed + leader};
    random.state = rng_next(&random);
    double amount = draw_between(rng_unit(&random), self->low, self->high);
    if (self->kind == JITTER_TIME) {
        amount = fmax(amount, rows[leader].earliest - rows[leader].timed.start);
        event->time = fmin(fmax(event->time + amount, isnan(event->peak) ? self->from : 0),
                           TIMELINE_MAX_SECONDS);
        if (!isnan(event->peak))
            event->peak = fmin(event->peak + amount, TIMELINE_MAX_SECONDS);
    } else if (self->kind == JITTER_STRENGTH) {
        event->strength = fminf(event->strength * (float)amount, TIMELINE_MAX_STRENGTH);
    } else if (self->kind == JITTER_DIRECTION) {
        event->tilt = vec3_sub(turned(resolved->direction, amount, &random), resolved->aim);
    } else {
        shift(domain, resolved, self->kind, (float)amount, event);
    }
    return amount;
}

static airbend_status vary_rows(const jitter *self, const smoke_scene *scene, known_row *rows,
                                action_table *hands, smoke_timeline *timeline, double *mean,
                                airbend_error *error) {
    domain_box domain = domain_of(scene);
    double sum = 0, count = 0;
    action_table_reset(hands, timeline->count);
    for (size_t i = 0; i < timeline->count; i++) {
        smoke_event *event = &timeline->rows[i].event;
        TRY(action_resolve(scene, &domain, event, &rows[i].timed, error));
        find_leader(rows, i, hands, self->from);
        if (rows[rows[i].leader].timed.start < self->from || rows[i].timed.action == ACTION_NONE)
            continue;
        double amount = vary_row(self, &domain, rows, i, event);
        sum += rows[i].leader == i ? amount : 0;
        count += rows[i].leader == i;
    }
    *mean = count > 0 ? sum / count : NAN;
    return AIRBEND_OK;
}

airbend_status jitter_apply(const jitter *self, const smoke_scene *scene, smoke_timeline *timeline,
                            double *mean, airbend_error *error) {
    TRY(scene_check_timeline(scene, timeline, error));
    known_row *rows = alloc_array(timeline->count, sizeof *rows);
    action_table hands = {0};
    airbend_status status = rows && action_table_reserve(&hands, timeline->count)
                                ? vary_rows(self, scene, rows, &hands, timeline, mean, error)
                                : fail_memory(error);
    free(hands.slots);
    free(rows);
    timeline_sort(timeline);
    return status;
}
