/* Paths as CSV tables. */
#include "common/error.h"
#include "common/memory.h"
#include "common/os/floats.h"
#include "common/sized.h"
#include "common/text/csv.h"
#include "common/text/number.h"
#include "libmocap/clip/axes.h"
#include "libmocap/clip/clip.h"
#include "libmocap/formats/table/column.h"
#include "libmocap/formats/table/units.h"

#include <mocap/graph.h>

static const double FARTHEST = 1e5; /* metres: past this, a float no longer holds a centimetre */

typedef struct path_reader {
    mocap_read_options options;
    csv *rows;
    int columns[3]; /* per axis, or -1 */
    double units[3];
    vec3 *points;
    size_t count, capacity;
} path_reader;

static bool is_axis_column(column meaning) {
    return meaning.kind == COLUMN_COORDINATE && !meaning.tentative && meaning.axis < AXIS_W;
}

static csv_row_kind judge_row(void *user, const char *const *cells, size_t count) {
    (void)user;
    size_t axes = 0, numbers = 0, filled = 0;
    for (size_t i = 0; i < count; i++) {
        double value;
        axes += is_axis_column(column_describe(cells[i]));
        numbers += number_parse(cells[i], false, &value) || number_parse(cells[i], true, &value);
        filled += *cells[i] != '\0';
    }
    if (axes >= 2)
        return axes == filled ? CSV_SURE_HEADER : CSV_HEADER;
    return numbers >= 2 && numbers == filled ? CSV_DATA : CSV_TITLE;
}

static bool has_header(const csv *rows) {
    for (size_t i = 0; i < csv_column_count(rows); i++)
        if (*csv_column_name(rows, i))
            return true;
    return false;
}

static airbend_status find_columns(path_reader *self, airbend_error *error) {
    const csv *rows = self->rows;
    size_t count = csv_column_count(rows);
    for (size_t i = 0; i < count; i++) {
        const char *name = csv_column_name(rows, i);
        column meaning = column_describe(name);
        if (!is_axis_column(meaning))
            continue;
        if (self->columns[meaning.axis] >= 0)
            return fail_at(error, AIRBEND_EPARSE, csv_file(rows), csv_line(rows),
                           "'%.60s' is a second column of %c; a path has one point in a row", name,
                           "xyz"[meaning.axis]);
        self->columns[meaning.axis] = (int)i;
        self->units[meaning.axis] = unit_factor(meaning.unit, QUANTITY_LENGTH);
        if (*meaning.unit && self->units[meaning.axis] == 0 && self->options.metres_per_unit == 0)
            return fail_at(error, AIRBEND_EPARSE, csv_file(rows), csv_line(rows),
                           "'%.60s' is in no known unit of length; give the path's unit", name);
    }
    if (!has_header(rows) && count <= 3) {
        self->columns[0] = 0;
        self->columns[1] = count == 3 ? 1 : -1;
        self->columns[2] = (int)count - 1;
        warn_at((warning_sink){self->options.warn, self->options.user}, csv_file(rows), 0,
                "there is no header, so the columns are taken to be %s",
                count == 3 ? "x,y,z" : "x,z");
    }
    if (self->columns[0] < 0 || (self->columns[1] < 0 && self->columns[2] < 0))
        return fail_at(error, AIRBEND_EPARSE, csv_file(rows), csv_line(rows),
                       "a path needs a header with the columns x,z or x,y");
    double stated = fmax(fmax(self->units[0], self->units[1]), self->units[2]);
    for (int axis = 0; axis < 3; axis++)
        if (self->options.metres_per_unit > 0 || self->units[axis] == 0)
            self->units[axis] = self->options.metres_per_unit > 0 ? self->options.metres_per_unit
                                : stated > 0                      ? stated
                                                                  : 1;
    return AIRBEND_OK;
}

static airbend_status add_point(path_reader *self, airbend_error *error) {
    vec3 at = {0, 0, 0};
    for (int axis = 0; axis < 3; axis++) {
        double value = 0;
        if (self->columns[axis] >= 0)
            TRY(csv_number(self->rows, self->columns[axis], &value, error));
        if (!(fabs(value * self->units[axis]) < FARTHEST))
            return fail_at(error, AIRBEND_EPARSE, csv_file(self->rows), csv_line(self->rows),
                           "the point's %c is %s", "xyz"[axis],
                           isnan(value) ? "missing" : "over 100 km from the origin");
        *vec3_part(&at, axis) = (float)(value * self->units[axis]);
    }
    if (self->count == MOCAP_MAX_PATH_POINTS)
        return fail_at(error, AIRBEND_ELIMIT, csv_file(self->rows), csv_line(self->rows),
                       "more than the limit of %d points", MOCAP_MAX_PATH_POINTS);
    if (!RESERVE(self->points, self->capacity, self->count + 1))
        return fail_memory(error);
    self->points[self->count++] = at;
    return AIRBEND_OK;
}

static void lay_flat(path_reader *self) {
    float ys = 0, zs = 0;
    for (size_t i = 0; i < self->count; i++) {
        ys = fmaxf(ys, fabsf(self->points[i].y - self->points[0].y));
        zs = fmaxf(zs, fabsf(self->points[i].z - self->points[0].z));
    }
    bool is_plan = self->columns[2] < 0 || ys > zs;
    for (vec3 *at = self->points; at < self->points + self->count; at++)
        *at = (vec3){at->x, 0, is_plan ? 0 - at->y : at->z};
}

static airbend_status read_points(path_reader *self, input *from, airbend_error *error) {
    TRY(csv_open(from, judge_row, NULL, "a path's columns, x,z or x,y", &self->rows, error));
    if (has_header(self->rows))
        TRY(csv_read_units(self->rows, error));
    TRY(find_columns(self, error));
    for (bool found = true; found;) {
        TRY(csv_next(self->rows, &found, error));
        if (found)
            TRY(add_point(self, error));
    }
    if (self->count < 2)
        return fail_at(error, AIRBEND_EPARSE, csv_file(self->rows), 0,
                       "a path needs at least two points");
    lay_flat(self);
    return AIRBEND_OK;
}

airbend_status mocap_path_read(const char *file, const mocap_read_options *options, vec3 **points,
                               size_t *count, airbend_error *error) {
    USE_DEFAULT_FLOATS;
    *points = NULL;
    *count = 0;
    path_reader self = {.columns = {-1, -1, -1}};
    TRY(sized_import(&self.options, sizeof self.options, options, "mocap_read_options", error));
    TRY(clip_check_space(self.options.metres_per_unit, 0, error));
    if (self.options.opening)
        self.options.opening(self.options.user, file);
    input *from;
    TRY(input_open(file, &from, error));
    airbend_status status = read_points(&self, from, error);
    csv_close(self.rows);
    input_close(from);
    if (status != AIRBEND_OK) {
        free(self.points);
        return status;
    }
    *points = self.points;
    *count = self.count;
    return AIRBEND_OK;
}
