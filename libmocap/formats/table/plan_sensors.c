#include "libmocap/formats/table/planner.h"

#include "common/memory.h"
#include "common/os/path.h"
#include "common/strings.h"
#include "common/text/number.h"
#include "libmocap/formats/table/units.h"

#include <string.h>

#define INERTIAL_FPS 100.0

static quantity quantity_of(sensor kind) {
    return kind == SENSOR_GYRO  ? QUANTITY_TURN_RATE
           : kind == SENSOR_MAG ? QUANTITY_FIELD
                                : QUANTITY_ACCELERATION;
}

/* "g,deg/s", or "0.061mg" for a sensor's counts. Factors that it doesn't give stay 0. */
static airbend_status parse_units(const char *list, double factors[QUANTITY_COUNT],
                                  airbend_error *error) {
    for (const char *at = list; at; at = *at ? at + 1 : NULL) {
        at += strspn(at, " ");
        const char *end = at + strcspn(at, ",");
        double times = 1;
        const char *rest = number_scan(at, end, &times);
        char text[WORD_SIZE] = "", unit[WORD_SIZE];
        at = rest ? rest : at;
        memcpy(text, at, MIN((size_t)(end - at), sizeof text - 1));
        text_fold(unit, sizeof unit, text);
        quantity of = QUANTITY_ACCELERATION;
        while (of < QUANTITY_COUNT && unit_factor(unit, of) == 0)
            of++;
        times = rest ? times : 1;
        if (of == QUANTITY_COUNT || !(fabs(times) > 1e-12 && fabs(times) < 10000) ||
            factors[of] != 0)
            return fail(error, AIRBEND_EINVAL,
                        "unknown sensor units \"%.80s\": give one for each sensor, such as g,deg/s "
                        "or m/s2,rad/s,uT, or 0.061mg for counts",
                        list);
        factors[of] = times * unit_factor(unit, of);
        at = end;
    }
    return AIRBEND_OK;
}

static bool has_group(const planner *self, sensor kind) {
    for (size_t i = 0; i < self->groups.count; i++)
        if (group_is_triple(&self->groups.items[i]) &&
            group_sensor(&self->groups.items[i], self->columns) == kind)
            return true;
    return false;
}

static sensor sensor_of(const planner *self, const column_group *group) {
    if (!group_is_triple(group) || self->columns[group->axes[0]].kind != COLUMN_COORDINATE)
        return SENSOR_NONE;
    /* Core Motion's acceleration is what is left without the gravity beside it. */
    if ((self->made_by->traits & HAS_APPLE_SIGNS) && text_equal(group->name, "acceleration") &&
        has_group(self, SENSOR_GRAVITY))
        return SENSOR_LINEAR;
    if (group->name[0])
        return group_sensor(group, self->columns);
    if (self->layout && self->layout->sensor_count == 1)
        return self->layout->first_sensor;
    /* Sensor Logger heads every sensor's file "x,y,z", and says which it is in the file's name. */
    const char *file = path_last_part(csv_file(self->rows));
    sensor named = sensor_named(file, strlen(file));
    return named != SENSOR_NONE ? named : group_sensor(group, self->columns);
}

/* From the column's name, as in "AccX (g)" or "acc_g_x", or else from its producer; or 0. */
static double stated_factor(const planner *self, const column_group *group, int axis, sensor kind) {
    quantity of = quantity_of(kind);
    const char *unit = self->columns[group->axes[axis]].unit;
    if (!*unit) /* the first axis may speak for all */
        unit = self->columns[group->axes[0]].unit;
    if (*unit && unit_factor(unit, of) == 0 && axis == 0)
        planner_warn_of_unit(self, group->axes[0]);
    if (*unit)
        return unit_factor(unit, of);
    word_list words;
    words_split(&words, group->name, strlen(group->name));
    for (size_t first = 1; first < words.count; first++) {
        char ending[WORD_SIZE];
        double factor = unit_factor(words_join(&words, first, words.count, ending), of);
        if (factor > 0)
            return factor;
    }
    unit = self->made_by->sensor_units[kind];
    return unit ? unit_factor(unit, of) : 0;
}

static airbend_status add_sensor(planner *self, const column_group *group, sensor kind,
                                 double given_factor, bool has_usual_names, airbend_error *error) {
    table_plan *plan = self->plan;
    sensor_source *added = &plan->sensors[plan->sensor_count++];
    *added = (sensor_source){kind, plan->shape->channel_count};
    for (int axis = 0; axis < 3; axis++) {
        int index = group->axes[axis];
        double factor = given_factor != 0 ? given_factor : stated_factor(self, group, axis, kind);
        added->has_unit |= factor != 0 || self->columns[index].unit[0];
        planner_take(self, index, COLUMN_CHANNEL);
        char *name = has_usual_names
                         ? copy_text(sensor_channel(kind, axis))
                         : format_text("%s%s%c", group->name, *group->name ? "_" : "", "xyz"[axis]);
        airbend_status status =
            name ? planner_add_channel(self, (value_source){index, factor != 0 ? factor : 1}, name,
                                       error)
                 : fail_memory(error);
        free(name);
        TRY(status);
    }
    return AIRBEND_OK;
}

/* The only sensor of its kind gets the usual names, and so does the best; others keep their own. */
static airbend_status add_kind(planner *self, const sensor *kinds, sensor kind, size_t count,
                               double given_factor, airbend_error *error) {
    const char *preferred = self->made_by->preferred;
    for (size_t i = 0; i < self->groups.count; i++) {
        const column_group *group = &self->groups.items[i];
        if (kinds[i] != kind)
            continue;
        bool is_best = preferred && text_starts_with(group->name, preferred);
        preferred = is_best ? NULL : preferred;
        TRY(add_sensor(self, group, kind, given_factor, count == 1 || is_best, error));
    }
    return AIRBEND_OK;
}

static airbend_status add_sensors(planner *self, sensor *kinds, airbend_error *error) {
    table_plan *plan = self->plan;
    double given[QUANTITY_COUNT] = {0};
    TRY(parse_units(self->options->sensor_units, given, error));
    size_t counts[SENSOR_COUNT] = {0};
    for (size_t i = 0; i < self->groups.count; i++)
        if ((kinds[i] = sensor_of(self, &self->groups.items[i])) != SENSOR_NONE)
            counts[kinds[i]]++;
    plan->sums_accel = (self->made_by->traits & HAS_APPLE_SIGNS) && counts[SENSOR_ACCEL] == 0 &&
                       counts[SENSOR_LINEAR] == 1 && counts[SENSOR_GRAVITY] == 1;
    for (int axis = 0; plan->sums_accel && axis < 3; axis++)
        TRY(planner_add_channel(self, (value_source){NO_COLUMN}, sensor_channel(SENSOR_ACCEL, axis),
                                error));
    for (sensor kind = 0; kind < SENSOR_COUNT; kind++)
        if (counts[kind])
            TRY(add_kind(self, kinds, kind, counts[kind], given[quantity_of(kind)], error));
    return AIRBEND_OK;
}

airbend_status plan_sensors(planner *self, airbend_error *error) {
    table_plan *plan = self->plan;
    sensor *kinds = alloc_array(self->groups.count, sizeof *kinds);
    plan->sensors = alloc_array(self->groups.count, sizeof *plan->sensors);
    airbend_status status =
        kinds && plan->sensors ? add_sensors(self, kinds, error) : fail_memory(error);
    free(kinds);
    TRY(status);
    if (plan->sensor_count && !plan->shape->joint_count)
        plan->usual_fps = self->made_by->usual_fps > 0 ? self->made_by->usual_fps : INERTIAL_FPS;
    if (!plan->sensor_count && self->options->sensor_units)
        warn_at(warnings_of(self->options), csv_file(self->rows), 0,
                "--sensor-units does nothing here, since no columns are an inertial sensor's");
    return AIRBEND_OK;
}
